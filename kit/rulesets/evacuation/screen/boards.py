"""Small tables: the armies against the force chart, and the reserves."""

from kit.display.prompts import Board
from kit.rules import forces
from kit.rulesets.evacuation.rules import army, reserves
from kit.rulesets.evacuation.settings import ATTACKER, SIDES, SLOTS, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad


def armies(settings: EvacuationSettings, view: Evacuation) -> Board:
    def marked(count: int, fewest: int, most: int) -> str:
        return (
            str(count) if fewest <= count <= most else f"{count} (too {'few' if count < fewest else 'many'})"
        )

    points = (f"{forces.spent(view, side):g} of {settings.allowance(side):g}" for side in SIDES)
    slots = (
        (SLOTS[slot], f"{low}–{high}", *(marked(army.taken(view, side, slot), low, high) for side in SIDES))
        for slot, (low, high) in settings.chart.items()
    )
    return Board(("", "Allowed", *(side.title() for side in SIDES)), (("Points", "", *points), *slots))


def needs(settings: EvacuationSettings, view: Evacuation, turn: int) -> Board:
    wanted = ((unit, reserves.need(settings, unit, turn)) for unit in view.reserves)
    return Board(("Unit", "Needs", "Why"), tuple((unit.name, str(need), need.why) for unit, need in wanted))


def _whereabouts(unit: Squad) -> str:
    if not unit.models:
        return "destroyed"
    if unit.waiting:
        return "arrives by Deep Strike" if unit.landing else "still in reserve"
    return f"enters by the {unit.edge} edge" if unit.edge else "has landed"


def rolls(settings: EvacuationSettings, view: Evacuation) -> Board:
    """This turn's reserve rolls, with the units that arrive first."""
    rows = []
    for unit in sorted(view.units, key=view.reserves.__contains__):
        if unit.rolled is not None:
            needed = reserves.need(settings, unit, view.turn) if unit.rolled else "–"
            rows.append((unit.name, str(needed), str(unit.rolled or "–"), _whereabouts(unit)))
    return Board(("Unit", "Needed", "Rolled", "Result"), tuple(rows))


def arrived(view: Evacuation) -> Board:
    rows = []
    for unit in sorted(view.force(ATTACKER), key=lambda unit: unit.arrived):
        if unit.placed:
            by = f"{unit.edge} edge" if unit.edge else "Deep Strike" if unit.arrived else "Lead Element"
            rows.append((unit.name, str(unit.arrived or "–"), by))
    return Board(("Arrived", "Turn", "By"), tuple(rows))


def edges(settings: EvacuationSettings) -> Board:
    faces = reserves.edge_faces(settings)
    return Board(("Roll", *faces.values()), (("Edge", *faces),))
