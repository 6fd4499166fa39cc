"""The tabs beside the table: units, terrain, the score, and the umpire's corrections."""

from collections.abc import Iterator
from functools import partial

from kit.core import words
from kit.display.common_tabs import strength_prompts, terrain_tab, units_tab
from kit.display.prompts import (
    Choice,
    Number,
    Pick,
    Prompt,
    SideTab,
    Spot,
    Words,
    correction,
    instant,
    pick_name,
    pick_side,
    turn_prompts,
)
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import groups, objectives
from kit.rulesets.custom.parts.slots import MOST_POINTS
from kit.rulesets.custom.rules.battle import MEASURED
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle, Troop


def _unit_prompts(mission: Mission, view: Battle, unit: Troop) -> Iterator[Prompt]:
    mine = [group for group in groups.groups_of(mission, unit.side) if unit.has(group.tag)]
    if view.phase == "deploy" and len(mine) > 1 and unit.models:
        options = {"": "Whichever has room"} | {mission.rule(group): group.title(mission) for group in mine}
        yield instant("assign", Pick("rule", "It comes on by", unit.group, options), {"unit": unit.name})


def _score_prompts(mission: Mission, view: Battle) -> Iterator[Prompt]:
    for marker in view.markers if view.turn and not view.modelled else ():
        if mission.reach(marker.group, "hold") and not marker.gone:
            question = objectives.holder_question(mission, view, marker, "")
            options = {MEASURED: "Not said" if view.real_table else "As measured", **(question.options or {})}
            holder = Pick("holder", question.label, str(view.report(question.key) or MEASURED), options)
            yield instant("hold", holder, {"objective": marker.name})
    points = Number("points", "Points", 1, -MOST_POINTS, MOST_POINTS, whole=False)
    asks = pick_side("Side", mission.sides), points, Words("reason", "For", "Entered by hand")
    yield Prompt(asks=asks, choices=(Choice("Add", "add_points"),), folded="Add points by hand")


def side_tabs(settings: MissionSettings, view: Battle) -> Iterator[SideTab]:
    mission = settings.mission
    yield units_tab(view, Troop, mission.sides, partial(_unit_prompts, mission, view))
    yield terrain_tab(view)
    yield SideTab("Score", prompts=tuple(_score_prompts(mission, view)))
    edits = [*strength_prompts(view), *turn_prompts(view.turn, mission.last_turn)]
    if names := [marker.name for marker in view.markers if not marker.zone]:
        spot = Spot("to", words.capital(f"its place, in {mission.header.measure}"), mission.centre)
        edits.append(
            correction(
                "Move an objective", "move_objective", pick_name("objective", "Objective", names), spot
            )
        )
    yield SideTab("Umpire", prompts=tuple(edits), umpire=True)
