"""The score, and who wins by it."""

from dataclasses import replace

from kit.core import words
from kit.core.caching import by_identities
from kit.core.errors import cite
from kit.rules.ledger import DRAW, Entry, Ledger
from kit.rulesets.custom.blocks.score import Score
from kit.rulesets.custom.blocks.score_by_hand import ScoreByHand
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import TABLE_RULE, Block
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle


@by_identities
def score(settings: MissionSettings, state: Battle) -> Ledger:
    """What has been scored, and what the end of the game would add as things stand."""
    mission = settings.mission
    entries = [
        Entry(p.side, p.points, f"Turn {p.turn}. {p.reason}" if p.turn else p.reason, p.rule)
        for p in state.paid
    ]
    entries += [entry for block in mission.having(Block.entries) for entry in block.entries(mission, state)]
    ledger, cap, rule = (
        Ledger(mission.sides, tuple(entries)),
        mission.victory.cap,
        mission.rule(mission.victory),
    )
    entries += [
        Entry(s, cap - ledger[s], f"Capped at {cap:g}", rule) for s in mission.sides if 0 < cap < ledger[s]
    ]
    ledger = replace(ledger, entries=tuple(entries))
    winner = state.winner or mission.victory.winner({side: ledger[side] for side in mission.sides})
    hidden = (
        ("Points for a secret pick are added when the game ends.",)
        if state.secrets and not state.over
        else ()
    )
    counted = bool(entries or mission.every(Score) or mission.every(ScoreByHand))
    verdict = _verdict(mission, state, ledger, winner)
    return replace(ledger, winner=winner, verdict=verdict, notes=hidden, counted=counted)


def _verdict(mission: Mission, state: Battle, ledger: Ledger, winner: str) -> str:
    rule = mission.rule(mission.victory) or TABLE_RULE
    if winner == DRAW:
        first, second = (ledger[side] for side in mission.sides)
        short = f": it takes a lead of {mission.victory.margin:g}" if first != second else ""
        return cite(f"A draw at {first:g} VP to {second:g}{short}.", rule)
    wins = f"{words.capital(mission.called(winner))} {'wins' if state.over else 'would win'}"
    mine, theirs = ledger[winner], ledger[mission.enemy(winner)]
    if state.winner:
        return cite(f"{wins} outright. {state.ending}.", state.ending_rule)
    if mine <= theirs or mine - theirs < mission.victory.margin:
        return cite(f"{wins} at {mine:g} VP to {theirs:g}, as the enemy is not far enough ahead.", rule)
    return cite(f"{wins} by {mine:g} VP to {theirs:g}.", rule)
