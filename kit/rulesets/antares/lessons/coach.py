"""What a coach says of a unit's go, in any Antares scenario."""

import math
from collections.abc import Iterator
from typing import Any

from kit.bots import firefight
from kit.core import words
from kit.display import drawing
from kit.display.prompts import Preview
from kit.display.scene import Disc, Shape
from kit.rules.actions import Move
from kit.rules.geometry import Point, within
from kit.rulesets.antares.odds.shots import models_shot
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement


def explains_shot(settings: AntaresSettings, view: Engagement[Any], unit: Squad) -> str:
    """Why a unit would shoot. Empty if it has no target."""
    if not (unit.placed and firefight.targets(settings, view, unit.side, unit.centre)):
        return ""
    if unit.pins:
        return f"Its {words.count(unit.pins, 'pin')} will spoil its aim. One pin comes off after each go."
    return "Even a hit that is saved gives the target a pin, which spoils its aim."


def draw_move(unit: Squad, to: Point) -> tuple[Shape, ...]:
    """Where a unit would stand, and how far that is."""
    ghosts = (Disc(model, unit.radius, "chosen") for model in unit.moved(to).models)
    return *ghosts, *(drawing.measure(unit.centre, to, arrow=True) if unit.placed else ())


def advises_move(settings: AntaresSettings, view: Engagement[Any], move: Move, goal: str) -> Preview:
    """A move in the battle. `goal` says where to, such as "towards the lab"."""
    unit, to = view.unit(move.args["unit"]), move.args["to"]
    length = math.dist(unit.centre, to)
    if not unit.placed:
        text = f"Bring {unit.name} on {goal}. That is its whole go."
    elif not within(length, unit.move):
        text = f"Run {unit.name} {words.inches(length)} {goal}. It gives up its shot, to get there in time."
    else:
        then = "It can then shoot." if firefight.targets(settings, view, unit.side, to) else ""
        text = f"Move {unit.name} {words.inches(length)} {goal}. {then}"
    return Preview(text.strip(), draw_move(unit, to))


def advises_fire(settings: AntaresSettings, view: Engagement[Any], move: Move) -> Preview:
    """An `open_fire` or a `hold_fire`."""
    unit = view.unit(move.args["unit"])
    if "target" not in move.args:
        if not unit.placed:
            return Preview(f"Keep {unit.name} waiting. It has no good way on just now.")
        in_range = firefight.targets(settings, view, unit.side, unit.centre)
        why = "It has no shot worth taking" if in_range else "No enemy is in range"
        reach = Disc(unit.centre, settings.gun_range, "range", unit.side)
        return Preview(f"Keep {unit.name} where it is. {why}.", (reach,))
    target, lost = view.unit(move.args["target"]), models_shot(settings, view, move)
    chance = words.a(words.percent(1 - lost[0]))
    text = f"Shoot {target.name} with {unit.name}: {chance} chance of removing at least one model (exact)."
    return Preview(text, tuple(drawing.measure(unit.centre, target.centre, "aim", arrow=True)))


def shows_go(settings: AntaresSettings, view: Engagement[Any], move: Move) -> Iterator[Shape]:
    """The range or the run that a unit's go went past, or else the units whose go it is."""
    unit, ready = view.unit(move.args["unit"]), view.to_order()
    if unit not in ready or (unit.name == view.acting and "to" in move.args):
        yield from (Disc(each.centre, each.move / 2, "clear") for each in ready if each.placed)
    elif unit.placed and "target" in move.args:
        yield Disc(unit.centre, settings.gun_range, "clear")
        yield from drawing.measure(unit.centre, view.unit(move.args["target"]).centre)
    elif unit.placed and "to" in move.args:
        yield Disc(unit.centre, unit.move * settings.run_moves, "clear")
        yield from drawing.measure(unit.centre, move.args["to"])
