"""Small tables: the armies against the force chart, and the reserves."""

from kit.display.prompts import Board
from kit.rules import forces
from kit.rulesets.evacuation.rules import army, reserves
from kit.rulesets.evacuation.settings import ATTACKER, SIDES, SLOTS, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad


def armies(settings: EvacuationSettings, view: Evacuation) -> Board:
    def marked(count: int, fewest: int, most: int) -> str:
        return f"{count}{' (too few)' * (count < fewest)}{' (too many)' * (count > most)}"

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
    """This turn's, with those that arrive first."""
    rolled = sorted(
        (unit for unit in view.units if unit.rolled is not None), key=lambda u: u in view.reserves
    )
    rows = (
        (
            u.name,
            str(reserves.need(settings, u, view.turn)) if u.rolled else "–",
            str(u.rolled or "–"),
            _whereabouts(u),
        )
        for u in rolled
    )
    return Board(("Unit", "Needed", "Rolled", "Result"), tuple(rows))


def arrived(view: Evacuation) -> Board:
    units = sorted((unit for unit in view.force(ATTACKER) if unit.placed), key=lambda unit: unit.arrived)
    rows = (
        (
            u.name,
            str(u.arrived or "–"),
            f"{u.edge} edge" if u.edge else "Deep Strike" if u.arrived else "Lead Element",
        )
        for u in units
    )
    return Board(("Arrived", "Turn", "By"), tuple(rows))


def edges(settings: EvacuationSettings) -> Board:
    faces = reserves.edge_faces(settings)
    return Board(("Roll", *faces.values()), (("Edge", *faces),))
