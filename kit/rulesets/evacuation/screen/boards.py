"""Small tables: the armies against the force chart, and the reserves."""

from kit.display.prompts import Board
from kit.rules import forces
from kit.rulesets.evacuation.rules import army, reserves
from kit.rulesets.evacuation.settings import ATTACKER, SIDES, SLOTS, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation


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


def needs_by_kind(settings: EvacuationSettings, turn: int) -> Board:
    """The roll that any unit needs, by its slot and its special rules."""
    rows = (
        (name, *(str(reserves.need(settings, unit, turn)) for unit in units))
        for name, units in reserves.kinds().items()
    )
    return Board(("", "Plain", "Transport", "Scout or MTC", "Both"), tuple(rows))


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
