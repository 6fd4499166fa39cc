"""Buying both armies for a computer game, to their points and within the force chart (E1)."""

import math
from collections import Counter
from collections.abc import Sequence

from kit.bots import firefight
from kit.core import words
from kit.core.errors import KitError
from kit.rules import forces
from kit.rules.position import MOST_UNITS
from kit.rulesets.evacuation.rules import army
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, SLOTS, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Example, Squad


def _choices(settings: EvacuationSettings, units: Sequence[Squad], names: set[str]) -> list[Squad]:
    """Every unit that the chart has room for, in the order of buying.

    First what the chart demands, then the list, then repeats. The slots take turns, to keep the list's mix.
    """
    ranked = []
    for slot, (fewest, most) in settings.chart.items():
        listed = [unit for unit in units if unit.slot == slot]
        if fewest and not listed:
            raise KitError(f"The {units[0].side}'s list has no {SLOTS[slot]}, which the chart demands (E1).")
        for number in range(most if listed else 0):
            repeat, place = divmod(number, len(listed))
            unit = listed[place]
            rank = (-1, 0) if number < fewest else (repeat, place)
            order = units.index(unit)
            if repeat:
                unit = unit.but(name=forces.spare_name(unit.name[:36], names), placed=False)
                names.add(unit.name)
            ranked.append((rank, order, unit))
    return [unit for *_, unit in sorted(ranked, key=lambda entry: entry[:2])][: MOST_UNITS // 2]


def _part(unit: Squad, points: float) -> Squad:
    """A unit cut to the models that are paid for, with their share of its weapons."""
    (part,) = firefight.mustered([unit], points)
    weapons, bombs = (count * part.size // unit.size for count in (unit.weapons, unit.bombs))
    return part.but(weapon=unit.weapon if weapons else "none", weapons=max(1, weapons), bombs=bombs)


def _bought(settings: EvacuationSettings, side: str, units: list[Squad], names: set[str]) -> list[Squad]:
    if not units or not all(unit.points for unit in units):
        return units  # without prices, an army plays as it is listed
    choices, left = _choices(settings, units, names), settings.allowance(side)
    if (most := sum(unit.points for unit in choices)) < left - 1e-6:
        raise KitError(
            f"The {side}'s stand-in list fills the force chart at {words.points(most)}, "
            f"so it cannot spend {left:g} (E1)."
        )
    force, demanded = [], Counter({slot: fewest for slot, (fewest, _) in settings.chart.items()})
    for unit in choices:
        if left + 1e-9 >= unit.points / unit.size:
            force.append(unit if left + 1e-9 >= unit.points else _part(unit, left + 1e-10))
            left -= force[-1].points
            demanded[unit.slot] -= 1
    if +demanded:
        raise KitError(
            f"{words.points(settings.allowance(side))} cannot buy the {side} what the force chart demands (E1)."
        )
    order = {unit.name: place for place, unit in enumerate(units)}
    return sorted(force, key=lambda unit: order.get(unit.name, len(order)))


def as_listed(settings: EvacuationSettings, view: Evacuation) -> dict[str, object]:
    listed = {"attacker_list": "mixed", "attacker_costs": 100}
    defender, attacker = (forces.spent(view, side) for side in (DEFENDER, ATTACKER))
    if not defender or not all(unit.points for unit in view.units):
        return listed
    return listed | {
        "points": defender,
        "attacker_bonus": math.ceil(1000 * attacker / defender - 1000 - 1e-9) / 10,
    }


def muster(settings: EvacuationSettings, example: Example) -> Example:
    name = settings.attacker_list
    listed = example.force(ATTACKER) if name == "mixed" else example.lists.get(name)
    if listed is None:
        raise KitError(f"This scenario has no '{name}' list under [example.lists].")
    priced = [unit.but(points=unit.points * settings.attacker_costs / 100) for unit in listed]
    lists = {DEFENDER: example.force(DEFENDER), ATTACKER: priced}
    names = {unit.name for units in lists.values() for unit in units}
    units = tuple(unit for side, units in lists.items() for unit in _bought(settings, side, units, names))
    mustered = example.but(units=units)
    if fault := next(army.faults(settings, mustered), ""):
        raise KitError(f"{fault} Change the example's armies (E1).")
    return mustered
