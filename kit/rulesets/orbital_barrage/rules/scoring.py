"""Who holds what, and what it is worth (B12 to B14)."""

from collections.abc import Iterator
from dataclasses import replace

from kit.core import words
from kit.rules import break_point, holding
from kit.rules.holding import Control
from kit.rules.ledger import DRAW, Entry, Ledger
from kit.rulesets.antares.rules import base_game
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Objective


def control(settings: BarrageSettings, state: Barrage, objective: Objective) -> Control:
    if objective.tagged:
        return Control(objective.tagged, "tagged")
    if objective.ticked != "measured":
        return holding.as_ticked(objective.ticked)
    units = () if state.real_table else state.units
    return base_game.control(holding.near(objective.at, units, settings.control_range))


def attacker_broken(settings: BarrageSettings, state: Barrage) -> bool:
    if state.real_table:
        return bool(state.broken)
    lost, started = base_game.order_dice(state.force(ATTACKER))
    return break_point.broken(lost, started, settings.break_percent)


def _entries(settings: BarrageSettings, side: str, held: list[str], broke_attacker: bool) -> Iterator[Entry]:
    yield from (Entry(side, settings.objective_vp, reason, "B13") for reason in held)
    total = settings.objective_vp * len(held)
    if len(held) >= settings.goal:
        yield Entry(
            side, settings.goal_vp, f"Holds at least {words.count(settings.goal, 'objective')}", "B13"
        )
        total += settings.goal_vp
    most = settings.most_vp if settings.three_objectives == "capped" else max(settings.most_vp, total)
    if broke_attacker:
        yield Entry(side, settings.break_vp, "The attacker is broken", "B13")
        total += settings.break_vp
    if total > most:
        yield Entry(side, most - total, f"Capped at {most} VP", "B13")


def _losses(state: Barrage, side: str) -> str:
    lost, started = base_game.order_dice(state.force(side))
    return f"{side} {lost} of {started} ({lost / max(started, 1):.0%})"


def score(settings: BarrageSettings, state: Barrage) -> Ledger:
    controls = {objective.name: control(settings, state, objective) for objective in state.objectives}
    held = {side: [f"{name}: {c.why}" for name, c in controls.items() if c.side == side] for side in SIDES}
    broken = attacker_broken(settings, state)
    entries = [e for side in SIDES for e in _entries(settings, side, held[side], broken and side == DEFENDER)]
    ledger = Ledger(SIDES, tuple(entries))
    winner = ledger.leader
    if settings.winner == "goal":
        enough = [side for side in SIDES if len(held[side]) >= settings.goal]
        winner = enough[0] if len(enough) == 1 else winner if enough else DRAW
    if winner == DRAW:
        level = ledger[DEFENDER] == ledger[ATTACKER]
        short = "" if level else f": nobody holds {words.count(settings.goal, 'objective')}"
        verdict = f"A draw at {ledger[DEFENDER]} VP to {ledger[ATTACKER]}{short} (B13)."
    else:
        other = ledger[ATTACKER if winner == DEFENDER else DEFENDER]
        wins = "wins" if state.over else "would win"
        verdict = f"The {winner} {wins} by {ledger[winner]} VP to {other}, a margin of {ledger[winner] - other} (B13)."
    losses = f"Order dice lost: {_losses(state, DEFENDER)}, {_losses(state, ATTACKER)} (B14)."
    if state.real_table:
        losses = "Report it with the share of its order dice that each side lost (B14)."
    return replace(ledger, winner=winner, verdict=verdict, notes=(losses,))
