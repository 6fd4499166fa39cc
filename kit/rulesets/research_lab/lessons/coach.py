"""The coach of a first game of The Research Lab, played as blue."""

import math
from collections.abc import Iterator

from kit.core import words
from kit.core.errors import Refusal
from kit.display import drawing
from kit.display.prompts import Preview
from kit.display.scene import Area, Disc, Label, Path, Shape
from kit.lessons.coaching import Coach
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import fighting
from kit.rulesets.antares.lessons import coach as antares
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.screen.prompts import next_unit
from kit.rulesets.research_lab.bots.stand_in import combat_in, fire_at_lab, open_fire
from kit.rulesets.research_lab.odds.questions import chance_through
from kit.rulesets.research_lab.rules import battle, corners, fields, generators, lab, scoring
from kit.rulesets.research_lab.rules.fields import Field
from kit.rulesets.research_lab.screen import previews
from kit.rulesets.research_lab.settings import BLUE, SIDES, LabSettings
from kit.rulesets.research_lab.state import Bearer, Race


def explains(settings: LabSettings, view: Race, side: str) -> str:
    if not view.corners_settled:
        return (
            f"You are {side}. Race for the generators and the lab, and hold them for {settings.turns} turns."
        )
    if not view.turn:
        return "Units go one at a time. A die drawn from a bag says whose go it is."
    if unit := next_unit(settings, view):
        return _explains_go(settings, view, unit)
    score, other = scoring.score(settings, view), next(each for each in SIDES if each != side)
    return f"If the game ended now, you would have {score[side]} VP and {other} {score[other]}. Only the end counts."


def _explains_go(settings: LabSettings, view: Race, unit: Bearer) -> str:
    if not unit.placed:
        if owed := corners.owed(settings, view, unit.side):
            return f"You must bring on {corners.counted(settings, owed)} this turn. The rest wait for turn 2."
        return "A unit that enters late may be too late for a generator, but can still reach the lab."
    if fighting.assault_targets(settings, view, unit):
        return antares.explains_shot(settings, view, unit)
    targets = [attack.target for attack in fighting.attacks(settings, view, unit)]
    if targets and (met := _fields_between(settings, view, unit, targets[0])):
        through = words.percent(chance_through(met))
        crosses = f"Its line to {targets[0].name} crosses {words.count(len(met), 'field')}"
        return f"{crosses}, so only {through} of its shots get through."
    if unit.name == view.acting:
        reach = words.inches(settings.gun(unit).reach)
        return (
            antares.explains_shot(settings, view, unit)
            or f"Its guns reach {reach}, if nothing is in the way."
        )
    if unit.carrying:
        return (
            f"Its generator is worth {settings.held_vp} VP held, or a safe {settings.carried_vp} carried off "
            "by your corner. But then the unit is gone."
        )
    if lab.inside(settings, unit):
        return f"The lab is worth {settings.lab_vp} VP, but only if no enemy contests it at the end."
    if loose := view.loose():
        prize = min(loose, key=lambda each: unit.gap(each.at))
        away = words.inches(unit.gap(prize.at))
        return f"{prize.name} is {away} away. Touch it to pick it up, for {settings.held_vp} VP."
    return f"Every generator is taken. Destroy a carrier to make it drop one, or take the lab for {settings.lab_vp} VP."


def _fields_between(settings: LabSettings, view: Race, firer: Bearer, target: Squad) -> list[Field]:
    return fields.crossed(settings, fields.working(settings, view), firer.centre, target.centre)


def advises(settings: LabSettings, view: Race, move: Move) -> Preview:
    if move.action is battle.enter:
        return Preview(f"Bring on {words.listed(move.args['units'])}, wherever your corner has room.")
    unit = view.unit(move.args["unit"])
    ring = (Disc(unit.centre, unit.circle[1], "chosen"),) if unit.placed else ()
    if move.action is battle.move:
        return antares.advises_move(settings, view, move, _heading(settings, view, unit, move.args["to"]))
    if move.action is generators.pick_up:
        text = (
            f"Have {unit.name} pick up {move.args['generator']}, for {settings.held_vp} VP. It keeps its go."
        )
        return Preview(text, ring)
    if move.action is generators.drop:
        text = f"Have {unit.name} drop its generator. It can then enter the lab, which is worth {settings.lab_vp} VP."
        return Preview(text, ring)
    if move.action is generators.carry_off:
        way = Path((unit.centre, generators.way_out(settings, view, unit)), "clear", arrow=True)
        return Preview(f"Take {unit.name} off the table, for a certain {settings.carried_vp} VP.", (way,))
    if move.action is fire_at_lab:
        way = Path((unit.centre, lab.door(settings, unit.centre)), "aim", arrow=True)
        return Preview(f"Shoot the lab with {unit.name}. If it falls, nobody scores it.", (way,))
    advice = antares.advises_fire(settings, view, move)
    if move.action is open_fire and (
        met := _fields_between(settings, view, unit, view.unit(move.args["target"]))
    ):
        text = f"{advice.text} That allows for {words.count(len(met), 'field')} in the way."
        return Preview(text, (*advice.shapes, *previews.ringed(met)))
    return advice


def _heading(settings: LabSettings, view: Race, unit: Bearer, to: Point) -> str:
    """What a move is for, judged by where it points."""
    there, own = unit.moved(to), corners.edges(settings, view, unit.side)
    if unit.carrying:
        homeward = corners.from_gate(own, to) < corners.from_gate(own, unit.centre)
        return "towards your corner" if homeward else "towards the enemy"
    if lab.inside(settings, there):
        return "into the lab"
    if touched := generators.in_contact(settings, view, there):
        return f"to pick up {touched[0].name}"
    if near := fighting.assault_targets(settings, view, there):
        return f"towards {near[0].name}"
    start = unit.centre if unit.placed else corners.gate(own, to)
    goals = {each.name: each.at for each in view.loose()} | {"the lab": lab.door(settings, start)}
    gains = {name: math.dist(start, at) - math.dist(to, at) for name, at in goals.items()}
    return f"towards {max(gains, key=lambda name: gains[name])}"


def shows(settings: LabSettings, view: Race, move: Move, refusal: Refusal) -> Iterator[Shape]:
    if "unit" not in move.args or not view.turn:
        return
    unit = view.unit(move.args["unit"])
    own, combat = corners.edges(settings, view, unit.side), combat_in(view)
    if refusal.rule == "L12":
        yield Area(geometry.rectangle(*settings.lab), "forbidden")
    elif refusal.rule == "L4" and "to" in move.args:
        yield Area(combat.entry_zone(settings, view, unit), "clear")
        yield from drawing.measure(corners.gate(own, move.args["to"]), move.args["to"])
    elif refusal.rule == "L7" and unit.on_table and "generator" in move.args:
        yield Disc(at := view.generator(move.args["generator"]).at, settings.contact, "clear")
        yield from drawing.measure_gap(at, unit)
    elif refusal.rule == "L7" and unit.on_table:
        yield Path(own, "clear")
        yield Label(own[0], "Your way off", "measure", sits="above")
        yield from drawing.measure_gap(generators.way_out(settings, view, unit), unit)
    elif view.modelled and refusal.rule != "L5":
        yield from antares.shows_go(settings, view, move)


COACH = Coach(BLUE, explains, advises, shows)
