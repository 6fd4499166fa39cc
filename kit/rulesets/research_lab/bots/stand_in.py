"""The kit's own model of moving and shooting in The Research Lab. It is only for computer games."""

import math
from collections.abc import Iterable
from functools import cache, partial

from kit.bots import firefight, ground
from kit.bots.firefight import MODEL
from kit.core import words
from kit.rules import forces, geometry
from kit.rules.actions import owned_by, unit_owner
from kit.rules.dice import D10, Die
from kit.rules.geometry import Point
from kit.rulesets.antares.bots import stand_in
from kit.rulesets.research_lab.rules import battle, corners, lab, shooting
from kit.rulesets.research_lab.rules.combat import LabCombat
from kit.rulesets.research_lab.settings import LabSettings, Ref
from kit.rulesets.research_lab.state import Bearer, Race, building


class LabStandIn(stand_in.StandIn, LabCombat):
    """Units move once a go, in straight lines, and no faster than a run."""

    fastest_pace = "a run"

    def furthest_move(self, settings: LabSettings, unit: Bearer) -> float:
        return unit.move * settings.run_moves

    def reach(self, settings: LabSettings, state: Race, unit: Bearer, start: Point, towards: Point) -> float:
        run = unit.move * settings.run_moves
        return ground.reach(state.ground(settings), start, towards, run, settings.rough_going)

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


def _lose(state: Race, ref: Ref, unit: str, models: int) -> Race:
    """Remove the models furthest from the lab, as their owner would. It treats both corners alike."""
    hit, middle = state.unit(unit), building(ref.settings).at
    left, bottom, right, top = ref.settings.lab

    def outermost(model: Point) -> tuple[bool, float]:
        return not (left <= model[0] <= right and bottom <= model[1] <= top), math.dist(model, middle)

    if models < len(hit.models):
        lost = sorted(hit.models, key=outermost)[-models:]
        state = state.with_unit(hit.but(models=tuple(sorted(hit.models, key=lost.__contains__))))
    return battle.lose(state, ref, unit, models)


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
    line = f"from {firer.name} to {enemy.name}"
    through = partial(shooting.through_fields, state, ref, firer.centre, enemy.centre, named_line=line)
    return stand_in.fire(state, ref, unit, target, _lose, through)


@owned_by(unit_owner())
def assault(state: Race, ref: Ref, unit: str, target: str) -> Race:
    return stand_in.charge(state, ref, unit, target, _lose)


def why_lab_is_safe(settings: LabSettings, state: Race, unit: Bearer) -> str:
    """Why a unit on the table cannot shoot at the lab's nearest wall. Empty if it can."""
    gun, wall = settings.gun(unit), lab.door(settings, unit.centre)
    if lab.destroyed(settings, state):
        return "The lab has already been destroyed."
    if not gun.shots:
        return f"{unit.name} has no gun."
    if lab.inside(settings, unit):
        return f"{unit.name} is in the lab, and can shoot at it only from outside."
    if not geometry.within(away := math.dist(unit.centre, wall), gun.reach):
        return f"The lab is {words.inches(away)} away, and guns reach {words.inches(gun.reach)}."
    piece = firefight.screen(settings, state.terrain, unit.centre, wall)
    return f"{piece.name} hides the lab from {unit.name}." if piece else ""


@cache
def damage_die(sv: int, threshold: int) -> Die:
    """The model's damage from one hit on the lab: what a D10 and the strike value beat its threshold by."""
    return D10.worth(lambda face: max(0, face + sv - threshold))


@owned_by(unit_owner())
def fire_at_lab(state: Race, ref: Ref, unit: str) -> Race:
    """Shoot at the lab's nearest wall (L13)."""
    settings, firer = ref.settings, forces.standing(state.unit(unit))
    stand_in.require_go(state, ref, firer)
    why = why_lab_is_safe(settings, state, firer)
    ref.require(not why, why, MODEL)
    gun, wall = settings.gun(firer), lab.door(settings, firer.centre)
    shots, line = len(firer.models) * gun.shots, f"from {firer.name} to the lab"
    shots = shooting.through_fields(state, ref, firer.centre, wall, shots, line)
    if shots and (
        hits := firefight.roll_to_hit(ref, firer, building(settings), shots, gun.hits_on - firer.pins)
    ):
        each = f"Each hit does a D10 plus {gun.sv}, less the lab's threshold of {settings.damage_threshold}"
        die = damage_die(gun.sv, settings.damage_threshold)
        damage = ref.dice.roll(die, hits, each, kind="Damage to the lab", by=firer.side, good="high")
        ref.say(f"{each}: {damage} in all.", MODEL)
        state = lab.damaged(state, ref, damage) if damage else state
    return stand_in.end_go(state, ref, unit)


@owned_by(unit_owner())
def hold_fire(state: Race, ref: Ref, unit: str) -> Race:
    """End a unit's go without a shot, or without entering."""
    squad = forces.living(state.unit(unit))
    stand_in.require_go(state, ref, squad)
    why = f"{squad.name} cannot wait: {squad.side} needs it for its first wave."
    ref.require(may_wait(ref.settings, state, squad), why, "L5")
    return stand_in.hold_fire(state, ref, unit)
