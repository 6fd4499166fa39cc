"""The initiative test, the choice of roles, the secret pick and deployment (A1, A2)."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules import geometry
from kit.rules.actions import EITHER, owned_by
from kit.rules.dice import D6
from kit.rules.geometry import Point
from kit.rules.referee import UMPIRE
from kit.rulesets.agent_extraction.rules import ships
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import (
    ATTACKER,
    DEFENDER,
    SIDES,
    ExtractionSettings,
    Ref,
    Side,
    other,
)
from kit.rulesets.agent_extraction.state import Extraction

# Until roles are chosen, a fleet goes by the colour of the side that it is listed under.
COLOURS: dict[str, str] = {DEFENDER: "blue", ATTACKER: "orange"}
MOST_BONUS = 6
Bonus = Annotated[int, Field(ge=0, le=MOST_BONUS)]
Tapped = str | tuple[str, ...]  # a ship's name, alone or as the table's taps give it


def fleet_name(view: Extraction, side: str) -> str:
    return f"{COLOURS[side]} fleet" if view.phase in ("initiative", "roles") and not view.real_table else side


def tapped(state: Extraction, ship: Tapped) -> Ship:
    names = [ship] if isinstance(ship, str) else ship
    if len(names) != 1:
        raise KitError("Choose one ship: tap it on the table, or type its name.")
    return state.unit(names[0])


def initiative_winner(ref: Ref, called: Mapping[str, str], bonuses: tuple[int, int], rule: str) -> Side:
    """The side that is ahead on 2D6 and its bonus. A tie is rolled again."""
    while True:
        totals, told = {}, []
        for side, bonus in zip(SIDES, bonuses, strict=True):
            why = f"Initiative for the {called[side]} fleet"
            roll = ref.dice.roll(D6, 2, why, kind="Initiative rolls", by=side, good="high")
            totals[side] = roll + bonus
            if ref.logs:
                told.append(f"{called[side]} fleet {f'{roll} + {bonus} = ' if bonus else ''}{totals[side]}")
        ref.say(f"Initiative: {', '.join(told)}.", rule)
        if totals[DEFENDER] != totals[ATTACKER]:
            return DEFENDER if totals[DEFENDER] > totals[ATTACKER] else ATTACKER
        ref.say("That is a tie, so both roll again.", rule)


@owned_by(EITHER)
def roll_initiative(state: Extraction, ref: Ref, blue: Bonus = 0, orange: Bonus = 0) -> Extraction:
    """Make the initiative test (A1). `blue` and `orange` are the fleets' Fleet Tactics Bonuses."""
    state.during("initiative")
    winner = initiative_winner(ref, COLOURS, (blue, orange), "A1")
    ref.say(f"The {COLOURS[winner]} fleet wins the test, and chooses who attacks.", "A1")
    return state.but(phase="roles", initiative=winner)


def _chooser(settings: ExtractionSettings, state: Extraction, args: Mapping[str, Any]) -> str:
    """The initiative test's winner. Neither seat may skip the test by saying that it was made elsewhere."""
    return state.initiative or (UMPIRE if args.get("real_table") and not state.real_table else EITHER)


@owned_by(_chooser)
def choose_attacker(state: Extraction, ref: Ref, swap: bool = False, real_table: bool = False) -> Extraction:
    """Let the orange fleet attack, or with `swap` the blue one (A1). `real_table`: the test was made there."""
    state.during("initiative", "roles")
    if Combat.of(ref).keeps_roles(ref, swap):
        return state.but(phase="pick")
    if state.real_table:
        ref.say("The players have settled who attacks.", "A1")
        return state.but(phase="pick")
    ref.require(state.phase == "roles" or real_table, "The initiative test comes first.", "A1")
    attacking: Side = DEFENDER if swap else ATTACKER
    if state.initiative:
        role = "attack" if state.initiative == attacking else "defend"
        ref.say(f"The {COLOURS[state.initiative]} fleet chooses to {role}.", "A1")
    else:
        ref.say(f"The players made their own initiative test: the {COLOURS[attacking]} fleet attacks.", "A1")
    if not swap:
        return state.but(phase="pick")
    ref.say(
        "The attacker is always shown in orange at the top, so the table turns round and the colours swap."
    )
    ref.say("Each player keeps their own fleet, so the players swap seats too.")

    def opposite(at: Point) -> Point:
        return ref.settings.width - at[0], ref.settings.depth - at[1]

    units = (
        ship.but(side=other(ship.side), models=tuple(map(opposite, ship.models))) for ship in state.units
    )
    terrain = (piece.but(at=opposite(piece.at), turned=piece.turned % 360 - 180) for piece in state.terrain)
    return state.but(phase="pick", units=tuple(units), terrain=tuple(terrain), swapped=True)


@owned_by(ATTACKER)
def pick(state: Extraction, ref: Ref, ship: Tapped) -> Extraction:
    """Choose the agent's ship, in secret (A2)."""
    state.during("pick")
    state.on_screen()
    if not ship and not ships.candidates(ref.settings, state):
        raise KitError(
            f"The defender has no Tier {ref.settings.agent_tier} ship for the agent to be aboard (A2)."
        )
    ref.in_secret(ATTACKER)
    chosen, tier = tapped(state, ship), ref.settings.agent_tier
    why = f"{chosen.name} is not a ship of a defending Tier {tier} squadron."
    ref.require(chosen in ships.candidates(ref.settings, state), why, "A2")
    if chosen.side != DEFENDER:
        raise KitError("The agent must be on one of the defender's ships (A2).")
    ref.say("The attacker has picked the agent's ship, in secret.", "A2")
    ref.say(f"Secret: the agent is aboard {chosen.name}.", "A2", ATTACKER)
    return state.but(phase="deploy", agent=chosen.name)


def require_deployed(ref: Ref, ship: Ship) -> None:
    if not geometry.bases_inside(ship.models, 0, *ref.settings.zone(ship.side)):
        zone = words.inches(ref.settings.zone_depth)
        ref.require(
            False, f"{ship.name} must deploy within {zone} of its own edge, on the stand-in map.", "A1"
        )


@owned_by(lambda settings, state, args: state.going or EITHER)
def start_battle(state: Extraction, ref: Ref) -> Extraction:
    state.during("deploy")
    has_ships = state.real_table or bool(state.force(ATTACKER))
    ref.require(has_ships, "The attacker has no ships. Add a squadron.", "A1")
    combat = Combat.of(ref)
    combat.require_go(state, ref, ATTACKER)
    for ship in () if state.real_table else state.standing():
        if geometry.bases_inside(ship.models, 0, *combat.left_alone(ref.settings, ship.side)):
            require_deployed(ref, ship)
        else:
            state = state.with_unit(ships.placed_in_zone(ref.settings, state, ship))
            ref.say(f"{ship.name} was {combat.misplaced}, so it deploys in its zone.", "A1")
    ref.say("Both fleets have deployed.", "A1")
    ref.say("Turn 1 begins.")
    return combat.new_turn(state.but(phase="battle", turn=1), ref)
