"""The computer players of every mission, and whose move it is."""

from collections.abc import Iterator
from functools import partial
from random import Random

from kit.bots.players import RANDOM, Due, Style
from kit.rules.actions import Move
from kit.rulesets.custom.blocks.exit import leave
from kit.rulesets.custom.blocks.secret import Picked
from kit.rulesets.custom.blocks.turns import set_up_order
from kit.rulesets.custom.bots import aims, assaults, movement, stand_in, wants
from kit.rulesets.custom.bots.aims import Aim, Plan
from kit.rulesets.custom.bots.survey import Piece, Survey
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import groups
from kit.rulesets.custom.parts.block import Block, Offer
from kit.rulesets.custom.rules import deployment, set_up, turns
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle

USUAL = Plan()
MOST_PUSHES, MOST_ASSAULTS = 4, 2  # that the search tries


def due(settings: MissionSettings, view: Battle) -> Due:
    mission = settings.mission
    if view.over:
        return None
    if view.phase == "play":
        return (turns.mover(mission, view) or view.first,)
    if view.phase == "choose" and (awaited := set_up.awaited(mission, view)):
        return awaited[1]
    if view.phase == "deploy":
        sides = [side for side in set_up_order(mission, view.first) if side not in view.deployed]
        return (sides[0],) if sides else Move(set_up.start_battle)
    return Move(
        {"roll": set_up.roll_set_up, "arrivals": turns.roll_reserves, "ask": turns.report}[view.phase]
    )


def _by_blocks(mission: Mission, view: Battle, side: str) -> Iterator[Offer]:
    return (offer for block in mission.having(Block.offers) for offer in block.offers(mission, view, side))


def offers(mission: Mission, view: Battle, side: str) -> list[Offer]:
    """All that a side's units may do now, besides moving."""
    return [*_by_blocks(mission, view, side), *assaults.offers(mission, view, side)]


def wise_move(mission: Mission, view: Battle, side: str) -> Move | None:
    for offer in _by_blocks(mission, view, side):
        if offer.wise:
            return offer.move
        if offer.move.action is leave:
            unit = view.unit(offer.move.args["unit"])
            if any(wants.wants_to_leave(view, unit, want) for want in wants.wants_of(mission, view, side)):
                return offer.move
    return None


def _is_divided(mission: Mission, view: Battle, side: str) -> bool:
    """Whether a side's units are in groups that it may finish deploying with."""
    shares = groups.divided(mission, view.force(side), side)[0]
    return not any(
        share.breach(mission, side) or not all(unit.group for unit in share.units) for share in shares
    )


def _goals(survey: Survey, plan: Plan | None, rng: Random) -> list[tuple[Piece, Aim]]:
    if plan:
        return aims.assigned(survey, plan, rng)
    width, depth = survey.settings.width, survey.settings.depth
    return [(piece, Aim("stand", (rng.uniform(0, width), rng.uniform(0, depth)))) for piece in survey.friends]


def _play(side: str, plan: Plan | None, settings: MissionSettings, view: Battle, rng: Random) -> Move:
    """With no plan, every goal is a random spot."""
    mission = settings.mission
    if awaited := set_up.awaited(mission, view) if view.phase == "choose" else None:
        block = awaited[0]
        return (
            block.choose(mission, view, side, rng) if plan else rng.choice(block.choices(mission, view, side))
        )
    if view.phase == "deploy":
        if not _is_divided(mission, view, side):
            return Move(deployment.finish_deploying, side=side, afresh=True)
        survey = Survey(settings, view, side)
        at = movement.deployed(survey, _goals(survey, plan, rng), rng) if survey.friends else {}
        return Move(deployment.finish_deploying, side=side, at=at)
    if move := wise_move(mission, view, side):
        return move
    if not view.marched:
        survey = Survey(settings, view, side)
        if survey.friends and (to := movement.marched(survey, _goals(survey, plan, rng), plan or USUAL)):
            return Move(stand_in.march, side=side, to=to)
    return (assaults.best(mission, view, side) if plan else None) or Move(turns.end_turn)


def styles(side: str) -> dict[str, Style[MissionSettings, Battle]]:
    return {
        "balanced": Style(
            "Shares its units out by what each task is worth and who opposes it, and fights while there is time.",
            partial(_play, side, USUAL),
        ),
        "rush": Style(
            "Runs straight for whatever scores, and fights only once it is there.",
            partial(_play, side, Plan(fight=0.3, hurry=True)),
        ),
        "hunt": Style(
            "Goes for the enemy first, and turns to what scores only just in time.",
            partial(_play, side, Plan(fight=2, hunt=True)),
        ),
        RANDOM: Style("Sends each unit to a random spot.", partial(_play, side, None)),
    }


def candidates(settings: MissionSettings, view: Battle, side: str) -> Iterator[Move]:
    """Other places and picks, a push for each chief objective, holding still, and assaulting or not."""
    mission = settings.mission
    if view.phase == "choose":
        yield from (
            awaited[0].choices(mission, view, side) if (awaited := set_up.awaited(mission, view)) else ()
        )
    elif view.phase == "play" and wise_move(mission, view, side):
        return
    elif view.phase == "play" and view.marched:
        if close := sorted(assaults.weighed(mission, view, side, -1), key=lambda each: -each[0]):
            yield from (Move(turns.end_turn), *(move for _, move in close[:MOST_ASSAULTS]))
    else:
        chief = [want.marker for want in sorted(wants.wants_of(mission, view, side), key=lambda w: -w.worth)]
        pushes = [Plan(focus=name) for name in dict.fromkeys(chief) if name][:MOST_PUSHES]
        moves = [_play(side, plan, settings, view, Random(0)) for plan in (*pushes, Plan(fight=10))]
        yield from {repr(move): move for move in (*moves, passes(settings, view, side)) if move}.values()


def passes(settings: MissionSettings, view: Battle, side: str) -> Move | None:
    """A side that does nothing stands where the kit put it."""
    if view.phase == "deploy":
        afresh = not _is_divided(settings.mission, view, side)
        return Move(deployment.finish_deploying, side=side, afresh=afresh)
    return Move(turns.end_turn) if view.phase == "play" else None


def sample_hidden(settings: MissionSettings, view: Battle, rng: Random) -> Battle:
    """A view with each pick that it does not show guessed."""
    mission, secrets = settings.mission, []
    for secret in view.secrets:
        block = mission.numbered(secret.rule)
        guess = rng.choice(block.candidates(view)).name if isinstance(block, Picked) else ""
        secrets.append(secret if secret.objective else secret.but(objective=guess))
    return view.but(secrets=tuple(secrets))
