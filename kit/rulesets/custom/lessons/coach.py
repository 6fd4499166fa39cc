"""The coach of a first game of any mission. What it says comes from what the mission's blocks want."""

import math
from collections.abc import Iterator, Mapping

from kit.bots import ground
from kit.core import words
from kit.core.errors import Refusal
from kit.display import drawing
from kit.display.prompts import Preview
from kit.display.scene import Disc, Path, Shape
from kit.lessons.coaching import Coach
from kit.rules.actions import Move
from kit.rules.geometry import Point, within
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.objective_test import try_objective
from kit.rulesets.custom.blocks.place import place_objective
from kit.rulesets.custom.blocks.secret import pick_objective
from kit.rulesets.custom.bots import stand_in, styles
from kit.rulesets.custom.bots.wants import wants_of
from kit.rulesets.custom.lessons.positions import outlined
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.odds.questions import MissionOdds
from kit.rulesets.custom.parts import groups, places
from kit.rulesets.custom.parts.block import Want
from kit.rulesets.custom.rules import deployment, scoring, turns
from kit.rulesets.custom.screen import prompts
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle

NAMED = 3  # objectives, in one sentence
_VERBS = {"hold": "hold", "fetch": "carry", "test": "test"}


def _aim(mission: Mission, view: Battle, side: str) -> str:
    """What matters most to a side now, to follow "to"."""
    wants = sorted(wants_of(mission, view, side), key=lambda want: -want.worth)
    return _told(mission, wants[0], wants) if wants else "keep your units alive"


def _told(mission: Mission, want: Want, wants: list[Want]) -> str:
    if want.do in _VERBS:
        best = [each.marker for each in wants if each.do == want.do and each.worth >= want.worth - 1e-9]
        return f"{_VERBS[want.do]} {words.listed(best) if len(best) < NAMED else 'objectives'}"
    if want.do == "stand":
        return f"get units into {mission.names('place')[want.place].replace('its own', 'your own')}"
    enemies = "enemy units" if want.tag == "any" else f"enemy {mission.names('tag')[want.tag]}"
    return {"leave": "get units off the table", "attack": f"destroy {enemies}"}.get(
        want.do, "keep your units alive"
    )


def explains(settings: MissionSettings, view: Battle, side: str) -> str:
    mission = settings.mission
    if view.phase == "roll":
        return f"You are {mission.called(side)}. The computer plays {mission.called(mission.enemy(side))}."
    if view.phase == "choose":
        if view.to_place:
            return "An objective near your own edge is easier for you to reach."
        return "Pick one that you can reach. The computer cannot see your pick."
    if view.phase == "arrivals":
        return "A unit that fails its roll tries again next turn."
    aim = f"What counts most is to {_aim(mission, view, side)}."
    if not view.turn:
        return f"You are {mission.called(side)}. {aim}"
    score = scoring.score(settings, view)
    standing = f"It stands {score[side]:g} to {score[mission.enemy(side)]:g}." if score.entries else ""
    return " ".join(filter(None, (aim, prompts.outlook(mission, view)[0] or standing)))


def _ghosts(view: Battle, spots: Mapping[str, Point]) -> Iterator[Shape]:
    for name, to in spots.items():
        unit = view.unit(name)
        yield from (Disc(model, unit.radius, "ghost", unit.side) for model in unit.moved(to).models)
        if unit.placed and math.dist(unit.centre, to) > unit.per_inch:
            yield Path((unit.centre, to), "measure", arrow=True)


def advises(settings: MissionSettings, view: Battle, move: Move) -> Preview:
    mission, args, size = settings.mission, move.args, settings.width / 40
    if move.action is place_objective:
        told = f"Place it at {words.place(args['to'])}, which is within the limits and on your way."
        return Preview(told, (Disc(args["to"], size, "chosen"),))
    if move.action is pick_objective:
        told = f"Pick {args['objective']}. It was drawn at random, so that the enemy cannot guess it."
        return Preview(told, (Disc(view.marker(args["objective"]).at, size, "chosen"),))
    if move.action is deployment.finish_deploying:
        if not args.get("at"):
            return Preview("Say that you are ready. There is nothing to move.")
        told = f"Deploy as shown, ready to {_aim(mission, view, args['side'])}."
        return Preview(told, tuple(_ghosts(view, args["at"])))
    if move.action is stand_in.march:
        units = [(view.unit(name), to) for name, to in args["to"].items()]
        run = sum(
            not within(
                stand_in.distance_moved(mission, view, u, to), stand_in.paces(mission, view, u)[0] + 1e-6
            )
            for u, to in units
        )
        cost = "They walk, so they may shoot." if not run else f"Running costs {run} of them their shots."
        told = (
            f"Move {words.count(len(units), 'unit')} as shown, to {_aim(mission, view, args['side'])}. {cost}"
        )
        return Preview(told, tuple(_ghosts(view, args["to"])))
    side = turns.mover(mission, view)
    for offer in styles.offers(mission, view, side):
        if (offer.move.action, offer.move.args) == (move.action, args):
            told = f"{offer.label}."
            if move.action is try_objective:
                chance = MissionOdds(settings).test(1, offer.rule).get(True, 0)
                told += f" It passes {words.percent(chance)} of the time (exact)."
            elif move.action is stand_in.assault:
                told += " Both units strike at once, and the loser loses more. It should do better than by shooting."
            return Preview(
                told, (Disc(view.unit(args["unit"]).centre, 2 * size, "chosen"),) if "unit" in args else ()
            )
    return Preview("End your go. Your units are where they should be, and any that did not run will shoot.")


def shows(settings: MissionSettings, view: Battle, move: Move, refusal: Refusal) -> Iterator[Shape]:
    mission = settings.mission
    if not (move.args.get("unit") and (unit := view.unit(move.args["unit"])).models):
        return
    if not view.turn:
        for block in groups.groups_of(mission, unit.side):
            if isinstance(block, Deploy) and unit.has(block.tag):
                yield from outlined(places.drawn(block.area(mission, unit.side, view.map), "clear"))
    elif unit.placed and "objective" in move.args:
        yield from drawing.measure_gap(view.marker(move.args["objective"]).at, unit, mission.measured)
    elif unit.placed and view.modelled and "to" in move.args and unit.pace == "still":
        run, slow = stand_in.paces(mission, view, unit)[1], mission.model.rough_going
        edge = ground.ring(view.terrain, unit.centre, run, slow)
        yield Path((*edge, edge[0]), "clear")
        yield from drawing.measure(unit.centre, move.args["to"], told=mission.measured)


def coach(mission: Mission) -> Coach[MissionSettings, Battle]:
    return Coach(mission.sides[0], explains, advises, shows)
