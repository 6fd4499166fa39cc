"""Objectives that units pick up and carry."""

import math
from collections.abc import Iterator

from kit.core import words
from kit.core.errors import KitError
from kit.rules.actions import Move, unit_owner
from kit.rulesets.custom.parts import objectives
from kit.rulesets.custom.parts.block import Offer, Plan, Ref, acts, mission_of
from kit.rulesets.custom.parts.objectives import ObjectiveAction
from kit.rulesets.custom.parts.slots import length, whole
from kit.rulesets.custom.state import Battle, Marker, Troop


def _rule_for(mission: Plan, marker: Marker, side: str) -> "Carry":
    if marker.zone or not isinstance(block := objectives.rule_for(mission, "fetch", marker, side), Carry):
        raise KitError(f"{words.capital(mission.called(side))} cannot carry {marker.name}.")
    return block


def limit(mission: Plan, state: Battle, unit: Troop) -> float:
    """How far what a unit carries lets it move in a turn."""
    most, name = math.inf, unit.name
    for marker in state.markers:
        if marker.carrier == name:
            most = min(most, _rule_for(mission, marker, unit.side).move or math.inf)
    return most


@acts(unit_owner())
def pick_up(state: Battle, ref: Ref, unit: str, objective: str) -> Battle:
    mission, marker, troop = mission_of(ref), state.marker(objective), state.unit(unit)
    block = _rule_for(mission, marker, troop.side)
    rule = mission.rule(block)
    objectives.require_reach(mission, state, ref, marker, troop, block, "fetch")
    ref.require(not marker.carrier, f"{marker.carrier} is carrying {objective}.", rule)
    ref.require(block.has_room(state, troop), f"{unit} can carry only {block.load} at a time.", rule)
    ref.say(f"{unit} picks up {objective}.", rule)
    return state.with_marker(marker.but(carrier=unit))


@acts(unit_owner())
def put_down(state: Battle, ref: Ref, unit: str, objective: str) -> Battle:
    mission, marker, troop = mission_of(ref), state.marker(objective), state.unit(unit)
    if marker.carrier != unit or marker.gone:
        raise KitError(f"{unit} is not carrying {objective} on the table.")
    rule, ref.side = mission.rule(_rule_for(mission, marker, troop.side)), troop.side
    objectives.require_go(mission, state, ref, troop.side, rule)
    ref.say(f"{unit} puts down {objective} at {words.place(marker.at)}.", rule)
    return state.with_marker(marker.but(carrier=""))


class Carry(ObjectiveAction):
    """A unit may pick an objective up. It drops it if destroyed, and takes it along if it leaves the table."""

    kind, heading, rank, most = "carry", "Carrying", 5, 4
    asked_as = "carry, pick up, drop, loot, relic, grab"
    actions = (pick_up, put_down)
    does = "fetch"
    load: int = whole("Most that a unit carries", 1, 12, 1)
    move: float = length("Longest move with one, or 0 for any")

    def wording(self, mission: Plan) -> str:
        return (
            f"{words.capital(self.who())} may pick it up, and carry {{load}} at a time. "
            "It drops them if it is destroyed.[ Only {tag} may.][ A carrier moves {move} a turn at most.]"
        )

    def has_room(self, state: Battle, unit: Troop) -> bool:
        return sum(marker.carrier == unit.name for marker in state.markers) < self.load

    def _mine(self, mission: Plan, state: Battle, side: str) -> list[Marker]:
        movable = (marker for marker in state.markers if not (marker.gone or marker.zone))
        return [marker for marker in movable if objectives.rule_for(mission, "fetch", marker, side) is self]

    def offers(self, mission: Plan, view: Battle, side: str) -> Iterator[Offer]:
        if view.real_table or side not in mission.each(self.side):
            return
        units, rule = [u for u in view.force(side) if u.on_table and u.has(self.tag)], mission.rule(self)
        for marker in self._mine(mission, view, side):
            for unit in units:
                if marker.carrier == unit.name:
                    move = Move(put_down, unit=unit.name, objective=marker.name)
                    yield Offer(f"{unit.name}: put down {marker.name}", move, rule, wise=False)
                elif (
                    not marker.carrier
                    and objectives.within_reach(mission, view, marker, unit, self.within)
                    and self.has_room(view, unit)
                ):
                    move = Move(pick_up, unit=unit.name, objective=marker.name)
                    yield Offer(f"{unit.name}: pick up {marker.name}", move, rule)

    def settle(self, mission: Plan, state: Battle, ref: Ref) -> Battle:
        for marker in state.markers:
            if marker.gone or not marker.carrier:
                continue
            unit = state.unit(marker.carrier)
            if unit.escaped:
                ref.say(f"{unit.name} carries {marker.name} off the table.", mission.rule(self))
                state = state.with_marker(marker.but(gone=True))
            elif not unit.on_table:
                ref.say(f"{marker.name} is dropped at {words.place(marker.at)}.", mission.rule(self))
                state = state.with_marker(marker.but(carrier=""))
            elif marker.at != unit.centre:
                state = state.with_marker(marker.but(at=unit.centre))
        return state
