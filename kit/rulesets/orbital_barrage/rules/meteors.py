"""What a meteor does (B7 to B10). The referee and the odds both run these."""

import math
from collections.abc import Iterable

from kit.rules import geometry, plane
from kit.rules.dice import Dice, d
from kit.rules.geometry import Point, within
from kit.rules.position import Terrain
from kit.rulesets.antares.rules import base_game
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.state import Q
from kit.rulesets.orbital_barrage.rules import grid
from kit.rulesets.orbital_barrage.settings import BarrageSettings, Weight
from kit.rulesets.orbital_barrage.state import Meteor


def called(settings: BarrageSettings, meteor: Meteor) -> str:
    return f"{meteor.weight} meteor at {grid.told(settings, meteor.aim)}"


def weights(settings: BarrageSettings) -> list[Weight]:
    """Each meteor of one barrage, heavy first (B4)."""
    return [weight for weight, count in settings.meteors.items() for _ in range(count)]


def nearest_threat(settings: BarrageSettings, unit: Squad, meteors: Iterable[Meteor]) -> Meteor | None:
    """The nearest declared meteor, if it is near enough to dash from (B7)."""
    if not unit.on_table:
        return None
    centre, spread = plane.circle(unit.models)
    beyond = settings.dash_range + spread + unit.radius + geometry.SLACK
    if not (near := [meteor for meteor in meteors if math.dist(meteor.aim, centre) < beyond]):
        return None
    nearest = min(near, key=lambda meteor: unit.gap(meteor.aim))
    return nearest if within(unit.gap(nearest.aim), settings.dash_range) else None


def dash_needs(unit: Squad) -> int:
    return base_game.needs(unit.init - unit.pins)


def dashes(unit: Squad, dice: Dice) -> bool:
    """Whether the unit passes its test to dash (B7)."""
    needs = dash_needs(unit)
    why = f"{unit.name} dashes on {needs} or less"
    return bool(dice.roll(base_game.passes(needs), 1, why, kind="Dashes made", by=unit.side, good="high"))


def halving_note(top: int) -> str:
    """How a roll of 1 to `top` is read, if it takes a larger die."""
    return "" if d(top).sides == top else f" (a {d(top).name} halved, rounding up)"


def roll_name(top: int) -> str:
    return f"D{top}{halving_note(top)}"


def _roll(dice: Dice, top: int, why: str, **about: str) -> int:
    return dice.roll(d(top), 1, why if d(top).sides == top else f"{why}, halved", **about)


def scattered(start: Point, die: int, dice: Dice, what: str, **about: str) -> Point:
    """Where something lands. One die gives both the distance and the direction (B2, B8)."""
    length = _roll(dice, die, f"{what}, inches of scatter", **about)
    return geometry.towards(start, dice.bearing(what, start), length)


def reach(settings: BarrageSettings, weight: Weight, base_radius: float) -> float:
    """How near to a model's centre a meteor must land to cover part of its base (B9)."""
    return settings.rock(weight).radius + base_radius


def under(settings: BarrageSettings, weight: Weight, landing: Point, unit: Squad) -> list[Point]:
    """The unit's models that are struck (B9)."""
    limit = reach(settings, weight, unit.radius)
    return [model for model in unit.models if unit.placed and within(math.dist(model, landing), limit)]


def struck(settings: BarrageSettings, weight: Weight, landing: Point, units: Iterable[Q]) -> list[Q]:
    """Of some units on the table, those that have a model under the template (B9)."""
    radius, found = settings.rock(weight).radius, []
    for unit in units:
        centre, spread = plane.circle(unit.models)
        if math.dist(centre, landing) - spread - radius < 2 * unit.radius and under(
            settings, weight, landing, unit
        ):
            found.append(unit)
    return found


def nearest_first(landing: Point, units: Iterable[Squad]) -> list[str]:
    ranked = sorted(units, key=lambda unit: min(math.dist(model, landing) for model in unit.models))
    return [unit.name for unit in ranked]


def roll_hits(settings: BarrageSettings, weight: Weight, dice: Dice) -> int:
    """The hits that a meteor does (B10)."""
    top, why = settings.rock(weight).most_hits, f"Hits from the {weight} meteor"
    return _roll(dice, top, why, kind="Hits from meteors", by="defender", good="high")


def shares(settings: BarrageSettings, hits: int, units: int, dice: Dice) -> tuple[int, ...]:
    """Each struck unit's hits, nearest unit first (B10)."""
    each, spare = divmod(hits, units)
    if settings.spare_hits == "dropped":
        spare = 0
    first = 0
    if spare and settings.spare_hits == "diced":
        why = "Which struck unit takes the first spare hit"
        first = _roll(dice, units, why, kind="Rolls for a spare hit", by="nobody") - 1
    return tuple(each + ((unit - first) % units < spare) for unit in range(units))


def save_parts(
    settings: BarrageSettings, weight: Weight, unit: Squad, terrain: Iterable[Terrain]
) -> dict[str, int]:
    """The parts that add up to a unit's save against a meteor (B10)."""
    return {
        "Res": unit.res,
        "dug in": settings.dug_in_res * unit.dug_in,
        "cover": base_game.cover(unit, terrain) * settings.cover_counts,
        "SV": -settings.rock(weight).strike_value,
    }


def pins(settings: BarrageSettings, hits: int) -> int:
    """The pins for a struck unit (B10)."""
    return int(hits > 0 or settings.pin_without_hit == "one")
