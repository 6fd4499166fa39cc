"""The kit's model of a turn: the fleets take goes, a squadron at a time. It is only for computer games."""

from typing import Annotated

from pydantic import Field

from kit.bots.firefight import MODEL
from kit.core import words
from kit.core.errors import KitError, unknown
from kit.rules.actions import EITHER, owned_by
from kit.rules.geometry import Point, within
from kit.rules.position import MOST_UNITS
from kit.rulesets.agent_extraction.rules import boarding, fleets, set_up, ships
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import (
    ATTACKER,
    DEFENDER,
    MOST_DICE,
    ExtractionSettings,
    Ref,
    Side,
    other,
)
from kit.rulesets.agent_extraction.state import Extraction

_ONLY_MODELLED = "Goes are only for games against the computer."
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
    return not (suspects(settings, state) and boarding.ready(settings, state))


def helps(settings: ExtractionSettings, ship: Ship, target: Ship) -> bool:
    return ship.name != target.name and within(ship.range_to(target), settings.help_range)


class StandIn(Combat):
    """Fleets take goes, ships have a speed and help their neighbours, and nobody shoots."""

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
        ref.require(not ship.captured, f"{ship.name} has been captured, and takes no more goes.", MODEL)
        ref.require(ship.go != "over", f"{ship.name} has had its go this turn.", MODEL)
        free = may_go(state, ship.side)
        if free and not any(each.squadron == ship.squadron for each in free):
            ref.require(False, f"{free[0].squadron} must finish its go first.", MODEL)

    def require_all_gone(self, state: Extraction, ref: Ref) -> None:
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
        ref.require(before.go != "moved", f"{before.name} has moved in this go.", MODEL)
        if not within(length := before.range_to(after), settings.speed):
            why = f'{before.name} can move {words.inches(settings.speed)}, and that is {length:.2f}".'
            ref.require(False, why, MODEL)
        state = state.with_unit(after)
        squadron = [ship for ship in still_to_go(state, after.side) if ship.squadron == after.squadron]
        if not all(ship.go for ship in squadron) or _might_board(settings, state, squadron):
            return state
        return _go_ended(state, after.side, after.squadron)

    def free_to_board(self, state: Extraction) -> Extraction:
        return state.but(units=tuple(may_go(state, ATTACKER)))

    def defence(self, settings: ExtractionSettings, state: Extraction, target: Ship) -> int:
        helpers = sum(helps(settings, ship, target) for ship in ships.fleet(state, DEFENDER))
        return min(MOST_DICE, target.anti_boarding + helpers * settings.help_dice)

    def tell_help(self, ref: Ref, target: Ship, dice: int) -> None:
        if dice > 0:
            ref.say(f"Ships near {target.name} add {words.count(dice, 'die', 'dice')}.", MODEL)

    def boarded(self, state: Extraction, squadron: str) -> Extraction:
        return _go_ended(state, ATTACKER, squadron)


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
    """Move ships, each to its place in turn. In battle they are one squadron, whose go ends unless it might board."""
    state.during("battle", "deploy")
    ref.require(state.modelled, _ONLY_MODELLED, MODEL)
    first, *others = map(state.unit, places)
    if state.turn and any((ship.side, ship.squadron) != (first.side, first.squadron) for ship in others):
        raise KitError("Those ships are not all of one squadron.")
    for name, to in places.items():
        state = fleets.move(state, ref, name, to)
    left = ships.squadrons(still_to_go(state, first.side)).get(first.squadron)
    if not (state.turn and left) or _might_board(ref.settings, state, left):
        return state
    return _go_ended(state, first.side, first.squadron)
