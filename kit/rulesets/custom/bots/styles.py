"""The computer players of every mission, and whose move it is."""

from collections.abc import Iterator
from functools import partial
from random import Random

from kit.bots.players import RANDOM, Due, Style
from kit.rules.actions import Move
from kit.rulesets.custom.blocks.exit import leave
from kit.rulesets.custom.blocks.secret import Picked
from kit.rulesets.custom.blocks.turns import set_up_order
from kit.rulesets.custom.bots import aims, movement, stand_in
from kit.rulesets.custom.bots.aims import Aim
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import groups
from kit.rulesets.custom.parts.block import Block, Offer
from kit.rulesets.custom.rules import deployment, set_up, turns
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle, Troop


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


def offers(mission: Mission, view: Battle, side: str) -> Iterator[Offer]:
    return (offer for block in mission.having(Block.offers) for offer in block.offers(mission, view, side))


def wise_move(mission: Mission, view: Battle, side: str) -> Move | None:
    for offer in offers(mission, view, side):
        if offer.wise:
            return offer.move
        if offer.move.action is leave:
            unit = view.unit(offer.move.args["unit"])
            if aims.wants_to_leave(mission, view, unit, aims.wants_of(mission, view, side)):
                return offer.move
    return None


def _is_divided(mission: Mission, view: Battle, side: str) -> bool:
    """Whether a side's units are in groups that it may finish deploying with."""
    shares = groups.divided(mission, view.force(side), side)[0]
    return not any(
        share.breach(mission, side) or not all(unit.group for unit in share.units) for share in shares
    )


def _play(
    side: str, fight: float | None, hurry: bool, settings: MissionSettings, view: Battle, rng: Random
) -> Move:
    """`fight` weighs attacking against the mission's other wants. With none, every goal is a random spot."""
    mission = settings.mission

    def goals(units: list[Troop]) -> Iterator[tuple[Troop, Aim]]:
        if fight is not None:
            return aims.assigned(mission, view, side, units, fight, rng)
        spots = ((rng.uniform(0, settings.width), rng.uniform(0, settings.depth)) for _ in units)
        return zip(units, (Aim("stand", spot) for spot in spots), strict=True)

    if awaited := set_up.awaited(mission, view) if view.phase == "choose" else None:
        return awaited[0].choose(mission, view, side, rng)
    units = [unit for unit in view.standing() if unit.side == side]
    if view.phase == "deploy":
        if not _is_divided(mission, view, side):
            return Move(deployment.finish_deploying, side=side, afresh=True)
        return Move(
            deployment.finish_deploying, side=side, at=movement.deployed(mission, view, goals(units), rng)
        )
    if move := wise_move(mission, view, side):
        return move
    ready = [] if view.marched else [unit for unit in units if unit.pace == "still"]
    if ready and (to := movement.marched(settings, view, goals(ready), hurry)):
        return Move(stand_in.march, side=side, to=to)
    return Move(turns.end_turn)


def styles(side: str) -> dict[str, Style[MissionSettings, Battle]]:
    return {
        "balanced": Style(
            "Shares its units out by what each task is worth, and shoots on the way if there is time.",
            partial(_play, side, 1, False),
        ),
        "rush": Style(
            "Runs straight for whatever scores, and fights only once it is there.",
            partial(_play, side, 0.3, True),
        ),
        RANDOM: Style("Sends each unit to a random spot.", partial(_play, side, None, False)),
    }


def passes(settings: MissionSettings, view: Battle, side: str) -> Move | None:
    return Move(turns.end_turn) if view.phase == "play" else None


def sample_hidden(settings: MissionSettings, view: Battle, rng: Random) -> Battle:
    """A view with each pick that it does not show guessed."""
    mission, secrets = settings.mission, []
    for secret in view.secrets:
        block = mission.numbered(secret.rule)
        guess = rng.choice(block.candidates(view)).name if isinstance(block, Picked) else ""
        secrets.append(secret if secret.objective else secret.but(objective=guess))
    return view.but(secrets=tuple(secrets))
