"""The kit's model of a turn: the fleets take goes, a squadron at a time. It is only for computer games."""

import math
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from kit.bots import ground
from kit.bots.firefight import MODEL
from kit.core import words
from kit.core.errors import KitError, unknown
from kit.rules import crowding
from kit.rules.actions import EITHER, owned_by
from kit.rules.dice import D6
from kit.rules.geometry import MM_PER_INCH, Point, within
from kit.rules.position import MOST_UNITS, Terrain
from kit.rulesets.agent_extraction.rules import boarding, fleets, set_up, ships
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import (
    ATTACKER,
    DEFENDER,
    MOST_DICE,
    SIDES,
    ExtractionSettings,
    Ref,
    Side,
    other,
)
from kit.rulesets.agent_extraction.state import Booking, Extraction

_ONLY_MODELLED = "Goes are only for games against the computer."
_ACROSS = 2 * MM_PER_INCH  # turns a gap between centres into the sum of two bases that fill it
_CALLED: dict[str, str] = {DEFENDER: "defending", ATTACKER: "attacking"}


def still_to_go(state: Extraction, side: str) -> list[Ship]:
    return [s for s in state.units if s.side == side and s.go != "over" and s.models and not s.captured]


def may_go(state: Extraction, side: str) -> list[Ship]:
    """The squadron that has begun its go, or else every one that is still to go."""
    left = still_to_go(state, side)
    for ship in left:
        if ship.go == "moved":
            return [mate for mate in left if mate.squadron == ship.squadron]
    return left


def whose(state: Extraction) -> Side | None:
    """The side that deploys or goes now. None before the turn's initiative test, and after its last go."""
    if state.phase == "deploy":
        return state.going or DEFENDER
    for side in (state.going, other(state.going)) if state.going else ():
        if still_to_go(state, side):
            return side
    return None


def suspects(settings: ExtractionSettings, state: Extraction) -> list[Ship]:
    """The ships that, for all the defender knows, could still be boarded for the agent."""
    if not state.revealed:
        return ships.candidates(settings, state)
    ship = state.unit(state.agent)
    return [] if state.mission.success or state.barred or not ship.models else [ship]


def mission_is_decided(settings: ExtractionSettings, state: Extraction) -> bool:
    """Whether everybody can see that no attempt can follow."""
    if not suspects(settings, state):
        return True
    for ship in reversed(state.units):
        if ship.side == ATTACKER and ship.models and boarding.has_marines(settings, ship):
            return False
    return True


def awaited(settings: ExtractionSettings, state: Extraction) -> Side | None:
    """The side that play waits for. Once the mission is decided, a turn may end without its goes."""
    return None if state.turn and mission_is_decided(settings, state) else whose(state)


def helps(settings: ExtractionSettings, ship: Ship, target: Ship) -> bool:
    return ship.name != target.name and within(ship.range_to(target), settings.help_range)


def with_help(settings: ExtractionSettings, target: Ship, helpers: int) -> int:
    return min(MOST_DICE, target.anti_boarding + helpers * settings.help_dice)


def speed_of(settings: ExtractionSettings, ship: Ship) -> float:
    return ship.move or settings.speed


def move_taken(settings: ExtractionSettings, state: Extraction, ship: Ship, to: Point) -> float:
    """How much of a ship's move the straight way to a place takes."""
    return ground.going(state.terrain, ship.centre, to, settings.rough_going)


def in_the_way(settings: ExtractionSettings, state: Extraction, start: Point, end: Point) -> Terrain | None:
    """A piece that boarders could not see their target through."""
    return ground.screen(state.terrain, start, end) if settings.terrain_blocks else None


class StandIn(Combat):
    """Fleets take goes, ships have a speed and help their neighbours, terrain hinders, and nobody shoots."""

    has_other_attacks = False
    misplaced = "out of place"

    def keeps_roles(self, ref: Ref, swap: bool) -> bool:
        if swap:  # it would hand a computer player the other fleet
            raise KitError(
                "In a game against the computer, each fleet keeps the role that it is listed under."
            )
        ref.say("Each fleet keeps the role that it is listed under: the orange fleet attacks.", MODEL)
        return True

    def left_alone(self, settings: ExtractionSettings, side: str) -> tuple[float, float, float, float]:
        return settings.zone(side)  # a computer player cannot ask the other side to redeploy

    def require_other_attacks(self, ref: Ref) -> None:
        why = "A game against the computer has no shooting, kills or shunting out: only the mission counts."
        ref.require(False, why, MODEL)

    def require_go(self, state: Extraction, ref: Ref, side: str) -> None:
        if whose(state) != side:
            ref.require(False, f"It is not the {side}'s {'go' if state.turn else 'turn to deploy'}.", MODEL)

    def require_squadron(self, state: Extraction, ref: Ref, ship: Ship) -> None:
        _require_still_to_go(ref, ship)
        begun = [each.squadron for each in still_to_go(state, ship.side) if each.go]
        if begun and begun[0] != ship.squadron:
            ref.require(False, f"{begun[0]} must finish its go first.", MODEL)

    def require_sight(self, state: Extraction, ref: Ref, ship: Ship, target: Ship) -> None:
        if piece := in_the_way(ref.settings, state, ship.centre, target.centre):
            ref.require(False, f"{ship.name} cannot see {target.name}: {piece.name} is in the way.", MODEL)

    def require_all_gone(self, state: Extraction, ref: Ref) -> None:
        if not mission_is_decided(ref.settings, state):
            left = still_to_go(state, DEFENDER) or still_to_go(state, ATTACKER)
            ref.require(not left, "Some squadrons are still to have their go.", MODEL)

    def require_as_shown(self, ref: Ref, as_shown: bool) -> None:
        ref.require(
            as_shown, "Against the computer, the dice and the range are as they stand on screen.", MODEL
        )

    def new_turn(self, state: Extraction, ref: Ref) -> Extraction:
        return roll_to_go_first(super().new_turn(state, ref), ref)

    def moved(self, state: Extraction, ref: Ref, before: Ship, after: Ship) -> Extraction:
        """Check a move. A go ends by itself once the squadron has nothing left to do."""
        settings, after = ref.settings, after.but(go="moved")
        self.require_go(state, ref, before.side)
        if not state.turn:
            return state.with_unit(after)
        state.during("battle")
        self.require_squadron(state, ref, before)
        _require_move(state, ref, before, after.centre)
        state = state.with_unit(after)
        squadron = [ship for ship in still_to_go(state, after.side) if ship.squadron == after.squadron]
        if not all(ship.go for ship in squadron) or _might_board(settings, state, squadron):
            return state
        return _go_ended(state, after.side, after.squadron)

    def free_to_board(self, settings: ExtractionSettings, state: Extraction) -> Extraction:
        free, goal = may_go(state, ATTACKER), state.unit(state.agent).centre
        return state.but(units=tuple([s for s in free if not in_the_way(settings, state, s.centre, goal)]))

    def defence(self, settings: ExtractionSettings, state: Extraction, target: Ship) -> int:
        helpers = sum(helps(settings, ship, target) for ship in ships.fleet(state, DEFENDER))
        return with_help(settings, target, helpers)

    def tell_help(self, ref: Ref, target: Ship, dice: int) -> None:
        if dice > 0:
            ref.say(f"Ships near {target.name} add {words.count(dice, 'die', 'dice')}.", MODEL)

    def boarded(self, state: Extraction, squadron: str) -> Extraction:
        return _go_ended(state, ATTACKER, squadron)

    def kills(self, state: Extraction, ref: Ref) -> Iterator[Booking]:
        for side in SIDES if ref.settings.kill_dice else ():
            why = f"Kills by the {_CALLED[side]} fleet"
            points = ref.dice.roll(D6, ref.settings.kill_dice, why, kind="Kills", by=side, good="high")
            yield Booking(turn=state.turn, side=side, points=points, reason="Rolled for kills", rule=MODEL)


STAND_IN = StandIn()


@owned_by(EITHER)
def roll_to_go_first(state: Extraction, ref: Ref) -> Extraction:
    """Make a turn's initiative test. It is an action only for a turn that began before the model did."""
    state.during("battle")
    ref.require(state.modelled, _ONLY_MODELLED, MODEL)
    ref.require(not state.going, "This turn's initiative test has been made.", MODEL)
    first = set_up.initiative_winner(ref, _CALLED, (0, 0), MODEL)
    ref.say(f"The {first} goes first.", MODEL)
    return state.but(going=first)


def _require_still_to_go(ref: Ref, ship: Ship) -> None:
    if ship.captured:
        ref.require(False, f"{ship.name} has been captured, and takes no more goes.", MODEL)
    if ship.go == "over":
        ref.require(False, f"{ship.name} has had its go this turn.", MODEL)


def _require_move(state: Extraction, ref: Ref, ship: Ship, to: Point) -> None:
    if ship.go == "moved":
        ref.require(False, f"{ship.name} has moved in this go.", MODEL)
    speed, taken = speed_of(ref.settings, ship), move_taken(ref.settings, state, ship, to)
    if not within(taken, speed):
        rough = "" if within(taken, math.dist(ship.centre, to)) else ", counting the terrain that slows it"
        ref.require(
            False, f'{ship.name} can move {words.inches(speed)}, and that is {taken:.2f}"{rough}.', MODEL
        )


def _touches(state: Extraction, ship: Ship) -> bool:
    """Whether a ship's base meets another. It is far quicker to ask than the rule against overlapping."""
    here, size = ship.centre, ship.base_mm
    for each in state.units:
        if (
            each.models
            and math.dist(here, each.models[0]) * _ACROSS < size + each.base_mm
            and each is not ship
        ):
            return True
    return False


def _might_board(settings: ExtractionSettings, state: Extraction, squadron: list[Ship]) -> bool:
    """Whether it is in range of any suspect. A go that stayed open for one ship alone would give it away."""
    armed = [ship for ship in squadron if ship.side == ATTACKER and boarding.has_marines(settings, ship)]
    targets = suspects(settings, state) if armed else []
    return any(boarding.in_range(settings, ship, target) for ship in armed for target in targets)


def _go_ended(state: Extraction, side: str, squadron: str = "") -> Extraction:
    """The state with one squadron's go over, or with none named, the whole fleet's."""
    units = [s.but(go="over") if s.side == side and squadron in ("", s.squadron) else s for s in state.units]
    return state.but(units=tuple(units), going=state.going and other(side))


@owned_by(lambda settings, state, args: whose(state) or EITHER)
def end_go(state: Extraction, ref: Ref, squadron: str = "") -> Extraction:
    """End a squadron's go, or with none named, the whole fleet's. It also ends the defender's deployment."""
    state.during("battle", "deploy")
    ref.require(state.modelled, _ONLY_MODELLED, MODEL)
    if not state.turn:
        STAND_IN.require_go(state, ref, DEFENDER)
        ref.side = DEFENDER
        ref.say("The defender has deployed.", MODEL)
        return state.but(going=ATTACKER)
    if not (side := whose(state)):
        raise KitError("It is nobody's go.")
    ref.side = side
    if not squadron:
        ref.say(f"The {side} makes no more moves this turn.", MODEL)
        return _go_ended(state, side)
    squadrons = ships.squadrons(still_to_go(state, side))
    if squadron not in squadrons:
        raise unknown("squadron still to go", squadron, squadrons)
    STAND_IN.require_squadron(state, ref, squadrons[squadron][0])
    ref.say(f"The {side}'s {squadron} ends its go.", MODEL)
    return _go_ended(state, side, squadron)


@owned_by(lambda settings, state, args: whose(state) or EITHER)
def move_ships(
    state: Extraction,
    ref: Ref,
    places: Annotated[dict[str, Point], Field(min_length=1, max_length=MOST_UNITS)],
) -> Extraction:
    """Move ships, all at once. In battle they are one squadron, whose go ends unless it might board."""
    state.during("battle", "deploy")
    ref.require(state.modelled, _ONLY_MODELLED, MODEL)
    first, *_ = moving = [state.unit(name) for name in places]
    if state.turn and any((ship.side, ship.squadron) != (first.side, first.squadron) for ship in moving):
        raise KitError("Those ships are not all of one squadron.")
    moved = {
        ship.name: fleets.shifted(state, ref, ship, places[ship.name]).but(go="moved") for ship in moving
    }
    after = state.but(units=tuple([moved.get(ship.name, ship) for ship in state.units]))
    for side in {ship.side for ship in moving}:
        STAND_IN.require_go(state, ref, side)
    for ship in moving:
        if _touches(after, moved[ship.name]):
            crowding.check_room(after.with_unit(ship), ref, moved[ship.name])
    if not state.turn:
        return after
    STAND_IN.require_squadron(state, ref, first)
    for ship in moving:
        _require_still_to_go(ref, ship)
        _require_move(state, ref, ship, places[ship.name])
    left = [ship for ship in still_to_go(after, first.side) if ship.squadron == first.squadron]
    return after if _might_board(ref.settings, after, left) else _go_ended(after, first.side, first.squadron)
