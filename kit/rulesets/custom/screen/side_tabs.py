"""The tabs beside the table: units, objectives, terrain, points by hand, and the umpire's corrections."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kit.core import words
from kit.display.common_tabs import strength_prompts, terrain_tab, units_tab
from kit.display.drawing import terrain_piece
from kit.display.prompts import (
    Card,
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
from kit.rulesets.custom.bots import styles
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import groups, objectives
from kit.rulesets.custom.parts.slots import MOST_POINTS
from kit.rulesets.custom.rules.battle import MEASURED
from kit.rulesets.custom.screen.prompts import as_choice
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Battle, Marker, Troop


def side_tabs(settings: MissionSettings, view: Battle) -> Iterator[SideTab]:
    mission, measure = settings.mission, settings.mission.header.measure
    yield units_tab(view, Troop, mission.sides, partial(_unit, mission, view), measure)
    cards = tuple(
        Card(objectives.marker_piece(m.name), m.name, tuple(_objective(mission, view, m)))
        for m in view.markers
    )
    if cards:
        yield SideTab("Objectives", cards)
    if not view.real_table:
        terrain, fixed = terrain_tab(view, cover=view.modelled, measure=measure), mission.fixed_terrain
        free = (
            card for card in terrain.cards if card.piece not in (terrain_piece(each.name) for each in fixed)
        )
        yield replace(terrain, cards=tuple(free))
    edits = [*strength_prompts(view), *turn_prompts(view.turn, mission.last_turn)]
    if names := [marker.name for marker in view.markers if not marker.zone]:
        spot = Spot("to", f"Its place, in {measure}", mission.centre)
        edits.append(
            correction(
                "Move an objective", "move_objective", pick_name("objective", "Objective", names), spot
            )
        )
    points = Number("points", "Points", 1, -MOST_POINTS, MOST_POINTS, whole=False)
    edits.append(
        correction(
            "Add points by hand",
            "add_points",
            pick_side("Side", mission.sides),
            points,
            Words("reason", "For", "Entered by hand"),
        )
    )
    yield SideTab("Umpire", prompts=tuple(edits), umpire=True)


def _unit(mission: Mission, view: Battle, unit: Troop) -> Iterator[Prompt]:
    mine = [group for group in groups.groups_of(mission, unit.side) if unit.has(group.tag)]
    if view.phase == "deploy" and len(mine) > 1 and unit.models:
        options = {"": "Whichever has room"} | {mission.rule(group): group.title(mission) for group in mine}
        yield instant("assign", Pick("rule", "It comes on by", unit.group, options), {"unit": unit.name})
    elif unit.escaped:
        yield Prompt("It has left the table.")
    elif unit.waiting and (group := mission.numbered(unit.group)):
        yield Prompt(f"{group.title(mission)}.", unit.group)
    elif view.phase == "play" and not view.over and view.playing in ("", unit.side):
        own = (
            each
            for each in styles.offers(mission, view, unit.side)
            if each.move.args.get("unit") == unit.name
        )
        yield from (Prompt(choices=(as_choice(each.label, each.move),)) for each in own)


def _objective(mission: Mission, view: Battle, marker: Marker) -> Iterator[Prompt]:
    held = mission.reach(marker.group, "hold") and not marker.gone
    side, why = objectives.control(mission, view, marker)[0]
    facts = {
        "It is no longer on the table.": marker.gone,
        f"It belongs to {mission.called(marker.owner)}.": marker.owner,
        f"{marker.carrier} carries it.": marker.carrier and not marker.gone,
        f"{words.capital(words.listed(map(mission.called, marker.passed)))} passed its test.": marker.passed,
        f"{words.capital(mission.called(side))} holds it." if side else f"It is {why}.": held and view.turn,
    }
    yield Prompt(
        " ".join(fact for fact, true in facts.items() if true) or f"It is at {words.place(marker.at)}."
    )
    if held and view.turn and not view.modelled:
        question = objectives.holder_question(mission, view, marker, "")
        options = {MEASURED: "Not said" if view.real_table else "As measured", **(question.options or {})}
        holder = Pick("holder", "Held by", str(view.report(question.key) or MEASURED), options)
        yield instant("hold", holder, {"objective": marker.name})
