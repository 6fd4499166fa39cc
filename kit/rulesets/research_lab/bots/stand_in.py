"""The kit's own model of moving and shooting in The Research Lab. It is only for computer games."""

from collections.abc import Iterable
from functools import partial

from kit.rules import forces, geometry
from kit.rules.actions import owned_by, unit_owner
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.antares.rules import base_game
from kit.rulesets.research_lab.rules import battle, corners, lab, shooting
from kit.rulesets.research_lab.rules.combat import LabCombat
from kit.rulesets.research_lab.settings import LabSettings, Ref
from kit.rulesets.research_lab.state import Bearer, Race


class LabStandIn(stand_in.StandIn, LabCombat):
    """Units move once a go, in straight lines, and no faster than a run."""

    fastest_pace = "a run"

    def furthest_move(self, settings: LabSettings, unit: Bearer) -> float:
        return unit.move * settings.run_moves

    def may_still_move(self, state: Race, unit: Bearer) -> bool:
        return unit.name != state.acting

    def cuts_through_lab(
        self, settings: LabSettings, state: Race, unit: Bearer, ends: Iterable[Point]
    ) -> bool:
        crosses = partial(_crosses, settings.lab)
        return not lab.destroyed(settings, state) and any(map(crosses, unit.models, ends))

    def entered(self, state: Race, ref: Ref, unit: Bearer) -> Race:
        """Once a side's first wave is on, the order dice of the rest leave the bag."""
        if state.turn == 1:
            if not state.ready():  # an edit has left the first wave short, with no die to use
                return state
            if not corners.owed(ref.settings, state, unit.side):
                for each in state.waiting(unit.side):
                    if corners.weight(ref.settings, each):
                        state = state.with_unit(each.but(order="used"))
        return self.moved(state, ref, unit, 0)


STAND_IN = LabStandIn()


def combat_in(view: Race) -> LabCombat:
    """The stand-in if the game has been given it, or else the players' rulebook."""
    return STAND_IN if view.modelled else LabCombat()


def _crosses(walls: tuple[float, float, float, float], start: Point, end: Point) -> bool:
    (left, bottom, right, top), (x, y), (u, v) = walls, start, end
    if max(y, v) < bottom or max(x, u) < left or min(x, u) > right or min(y, v) > top:
        return False
    turns = [(u - x) * (b - y) - (v - y) * (a - x) for a, b in geometry.rectangle(*walls)]
    return min(turns) <= 0 <= max(turns)  # there are corners on both sides of the line


def lab_shelters(settings: LabSettings, state: Race, unit: Bearer) -> bool:
    return base_game.mostly(lab.models_inside(settings, unit), unit) and not lab.destroyed(settings, state)


def lab_cover(settings: LabSettings, state: Race, unit: Bearer) -> int:
    return settings.lab_cover if lab_shelters(settings, state, unit) else 0


def may_wait(settings: LabSettings, state: Race, unit: Bearer) -> bool:
    """L5: whether enough others are still to go, to make up the first wave."""
    if unit.placed or not corners.weight(settings, unit):
        return True
    others = (each for each in state.waiting(unit.side) if each.order != "used" and each.name != unit.name)
    return sum(corners.weight(settings, each) for each in others) >= corners.owed(settings, state, unit.side)


@owned_by(unit_owner())
def open_fire(state: Race, ref: Ref, unit: str, target: str) -> Race:
    """Shoot from centre to centre. The fields test it as they do any other."""
    firer, enemy = forces.living(state.unit(unit)), forces.living(state.unit(target))
    through = partial(shooting.through_fields, state, ref, firer.centre, enemy.centre, quiet=True)
    return stand_in.fire(state, ref, unit, target, battle.lose, through)


@owned_by(unit_owner())
def assault(state: Race, ref: Ref, unit: str, target: str) -> Race:
    return stand_in.charge(state, ref, unit, target, battle.lose)


@owned_by(unit_owner())
def hold_fire(state: Race, ref: Ref, unit: str) -> Race:
    """End a unit's go without a shot, or without entering."""
    squad = forces.living(state.unit(unit))
    stand_in.require_go(state, ref, squad)
    why = f"{squad.name} cannot wait: {squad.side} needs it for its first wave."
    ref.require(may_wait(ref.settings, state, squad), why, "L5")
    return stand_in.hold_fire(state, ref, unit)
