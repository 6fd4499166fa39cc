"""What a coach says of a unit's go, in any Antares scenario."""

import math
from collections.abc import Iterator
from typing import Any

from kit.bots import firefight
from kit.core import words
from kit.display import drawing
from kit.display.prompts import Preview
from kit.display.scene import Area, Disc, Shape
from kit.rules.actions import Move
from kit.rules.geometry import Point, bearing_of, nearest, towards, within
from kit.rulesets.antares.bots import fighting
from kit.rulesets.antares.bots.shot_odds import models_shot
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.screen.prompts import why_no_shot
from kit.rulesets.antares.screen.scene import draw_hidden, draw_reach
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement


def explains_shot(settings: AntaresSettings, view: Engagement[Any], unit: Squad) -> str:
    """Why a unit would shoot or assault. Empty if it has no target."""
    if fighting.assault_targets(settings, view, unit):
        return "In an assault both squads strike, with no cover, and the loser loses more. Numbers and pins tell."
    if not fighting.targets(settings, view, unit):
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
    elif not within(fighting.going(settings, view, unit.centre, to), unit.move):
        text = f"Run {unit.name} {words.inches(length)} {goal}. It gives up its shot, to get there in time."
    else:
        best = fighting.attacks(settings, view, unit.moved(to))[:1]
        then = f"It can then {'assault' if best[0].assaults else 'shoot'}." if best else ""
        text = f"Move {unit.name} {words.inches(length)} {goal}. {then}"
    return Preview(text.strip(), draw_move(unit, to))


def advises_fire(settings: AntaresSettings, view: Engagement[Any], move: Move) -> Preview:
    """An `open_fire`, an `assault` or a `hold_fire`."""
    unit = view.unit(move.args["unit"])
    if "target" not in move.args:
        if not unit.placed:
            return Preview(f"Keep {unit.name} waiting. It has no good way on just now.")
        armed = fighting.targets(settings, view, unit)
        why = "it has no shot worth taking" if armed else why_no_shot(settings, view, unit)
        reach = Disc(unit.centre, settings.gun(unit).reach, "range", unit.side)
        return Preview(f"Keep {unit.name} where it is: {why}.", (reach,))
    target = view.unit(move.args["target"])
    if move.name == "assault":
        mine, theirs = fighting.assault_losses(settings, unit, target)
        costs = f"on average it removes {theirs:.1f} models and loses {mine:.1f}"
        text = f"Assault {target.name} with {unit.name}: {costs} (exact)."
    else:
        chance = words.a(words.percent(1 - models_shot(settings, view, move)[0]))
        text = (
            f"Shoot {target.name} with {unit.name}: {chance} chance of removing at least one model (exact)."
        )
    return Preview(text, tuple(drawing.measure(unit.centre, target.centre, "aim", arrow=True)))


def shows_go(settings: AntaresSettings, view: Engagement[Any], move: Move) -> Iterator[Shape]:
    """The range or the run that a unit's go went past, or else the units whose go it is."""
    unit, ready = view.unit(move.args["unit"]), view.to_order()
    if unit not in ready or (unit.name == view.acting and "to" in move.args):
        yield from (Disc(each.centre, each.move / 2, "clear") for each in ready if each.placed)
    elif unit.placed and "target" in move.args:
        yield from _shows_attack(settings, view, unit, view.unit(move.args["target"]), move.name == "assault")
    elif unit.placed and "to" in move.args:
        yield draw_reach(settings, view, unit, unit.move * settings.run_moves, "clear")
        yield from drawing.measure(unit.centre, move.args["to"])


def _shows_attack(
    settings: AntaresSettings, view: Engagement[Any], unit: Squad, target: Squad, assaults: bool
) -> Iterator[Shape]:
    if assaults:
        model = min(unit.models, key=target.gap)
        yield Disc(model, unit.radius + settings.assault_range, "clear")
        edge = towards(model, bearing_of(model, nearest(model, target.models)), unit.radius)
        yield from drawing.measure_gap(edge, target)
    elif piece := firefight.screen(settings, view.ground(settings), unit.centre, target.centre):
        yield Area(piece.outline, "blocked")
        yield from draw_hidden(unit, target)
    else:
        yield Disc(unit.centre, settings.gun(unit).reach, "clear")
        yield from drawing.measure(unit.centre, target.centre)
