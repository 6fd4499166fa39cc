"""Objectives that a unit rolls for: to search, hack or blow up."""

from collections.abc import Iterator, Mapping
from typing import Any

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.rules.actions import Move, named_side
from kit.rules.dice import Dice, d
from kit.rulesets.custom.parts import objectives
from kit.rulesets.custom.parts.block import Fault, Offer, Plan, Ref, acts, mission_of
from kit.rulesets.custom.parts.moments import TURN_START
from kit.rulesets.custom.parts.objectives import ObjectiveAction, among
from kit.rulesets.custom.parts.slots import SINGLE_DICE, choice, whole
from kit.rulesets.custom.state import Battle, Marker, Step

_THEN = {
    "stays": "each side can pass it once",
    "claimed": "only the first side to pass it does",
    "resets": "each side can pass it once in every turn",
    "removed": "once passed, it is removed",
}


def _tester(settings: Any, state: Battle, args: Mapping[str, Any]) -> str:
    return state.unit(args["unit"]).side if args.get("unit") else named_side(settings, state, args)


@acts(_tester)
def try_objective(state: Battle, ref: Ref, objective: str, unit: str = "", side: str = "") -> Battle:
    """Roll an objective's test. On a real table, name the side in place of the unit."""
    mission, marker = mission_of(ref), state.marker(objective)
    side = state.unit(unit).side if unit or not state.real_table else side
    if side not in mission.sides:
        raise unknown("side", side, mission.sides)
    if not isinstance(block := objectives.rule_for(mission, "test", marker, side), Tested):
        raise KitError(f"{words.capital(mission.called(side))} has no test for {objective}.")
    rule, ref.side, who = mission.rule(block), side, unit or words.capital(mission.called(side))
    objectives.require_go(mission, state, ref, side, rule)
    if unit:
        troop = state.unit(unit)
        objectives.require_reach(mission, state, ref, marker, troop, block, "test")
        ref.require(not troop.busy, f"{unit} has tried an objective this turn.", rule)
        state = state.with_unit(troop.but(busy=True))
    ref.require(block.is_open(marker, side), f"{objective} has been passed already.", rule)
    passed = block.passes(ref.dice, who, side)
    ref.say(f"{who} tests {objective}, needing {block.needs}+: it {'passes' if passed else 'fails'}.", rule)
    if not passed:
        return state
    return state.with_marker(marker.but(passed=(*marker.passed, side), gone=block.then == "removed"))


class Tested(ObjectiveAction):
    """A unit at an objective may roll for it, once a turn. Needing 1 takes no roll."""

    kind, heading, rank, most = "test", "Testing", 6, 4
    asked_as = "test, search, hack, activate, destroy objective, interact"
    actions = (try_objective,)
    does = "test"
    needs: int = whole("Passes on", 1, 20, 4, "+")
    die: str = choice("Die", {name: name for name in SINGLE_DICE})
    then: str = choice("Afterwards", _THEN)

    def wording(self, mission: Plan) -> str:
        return (
            f"Once a turn, {self.who()} may test it, "
            "and passes on {needs} on a {die}. {then}.[ Only {tag} may.]"
        )

    def faults(self, mission: Plan) -> Iterator[Fault]:
        yield from super().faults(mission)
        if self.needs > SINGLE_DICE[self.die]:
            yield Fault(f"A {self.die} cannot roll {self.needs}.", "needs")

    def lets(self, side: str, do: str) -> bool:
        return (do == "pass again" and self.then == "resets") or super().lets(side, do)

    def happen(self, mission: Plan, state: Battle, ref: Ref, step: Step) -> Battle:
        for marker in state.markers if self.then == "resets" and step.moment == TURN_START else ():
            if marker.passed and among(self.objectives, marker):
                state = state.with_marker(marker.but(passed=()))
        return state

    def is_open(self, marker: Marker, side: str) -> bool:
        return not (marker.gone or side in marker.passed or (marker.passed and self.then == "claimed"))

    def passes(self, dice: Dice, who: str = "", side: str = "") -> bool:
        die, why = d(SINGLE_DICE[self.die]), f"{who} passes on {self.needs}+"
        return (
            self.needs == 1
            or dice.roll(die, 1, why, kind="Objective tests", by=side, good="high") >= self.needs
        )

    def offers(self, mission: Plan, view: Battle, side: str) -> Iterator[Offer]:
        units = [unit for unit in view.force(side) if unit.on_table and unit.has(self.tag) and not unit.busy]
        for marker in view.markers:
            if objectives.rule_for(mission, "test", marker, side) is not self or not self.is_open(
                marker, side
            ):
                continue
            if view.real_table:
                move = Move(try_objective, objective=marker.name, side=side)
                yield Offer(f"{side.title()}: test {marker.name}", move, mission.rule(self))
                continue
            for unit in units:
                if objectives.within_reach(mission, view, marker, unit, self.within):
                    move = Move(try_objective, objective=marker.name, unit=unit.name)
                    yield Offer(f"{unit.name}: test {marker.name}", move, mission.rule(self))
