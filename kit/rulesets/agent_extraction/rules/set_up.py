"""The initiative test, the choice of roles, the secret pick and deployment (A1, A2)."""

from typing import Annotated

from pydantic import Field

from kit.bots.firefight import MODEL
from kit.core import words
from kit.core.errors import KitError
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rulesets.agent_extraction.bots import stand_in
from kit.rulesets.agent_extraction.rules import initiative, ships
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, Ref, Side, other
from kit.rulesets.agent_extraction.state import Extraction

# Until roles are chosen, a fleet goes by the colour of the side that it is listed under.
COLOURS: dict[str, str] = {DEFENDER: "blue", ATTACKER: "orange"}
MOST_BONUS = 6
Bonus = Annotated[int, Field(ge=0, le=MOST_BONUS)]
Tapped = str | tuple[str, ...]  # a ship's name, alone or as the table's taps give it


def fleet_name(view: Extraction, side: str) -> str:
    return f"{COLOURS[side]} fleet" if view.phase in ("initiative", "roles") else side


def tapped(state: Extraction, ship: Tapped) -> Ship:
    names = [ship] if isinstance(ship, str) else ship
    if len(names) != 1:
        raise KitError("Choose one ship: tap it on the table, or type its name.")
    return state.unit(names[0])


def roll_initiative(state: Extraction, ref: Ref, blue: Bonus = 0, orange: Bonus = 0) -> Extraction:
    """A1. `blue` and `orange` are the fleets' Fleet Tactics Bonuses."""
    state.during("initiative")
    winner = initiative.winner(ref, COLOURS, (blue, orange), "A1")
    ref.say(f"The {COLOURS[winner]} fleet wins the test, and chooses who attacks.", "A1")
    return state.but(phase="roles", initiative=winner)


def choose_attacker(state: Extraction, ref: Ref, swap: bool = False, real_table: bool = False) -> Extraction:
    """A1. The orange fleet attacks, or with `swap` the blue one. `real_table`: the test was made there."""
    state.during("initiative", "roles")
    if state.modelled:  # a computer player has one role, and a swap would hand it the other fleet
        if swap:
            raise KitError(
                "In a game against the computer, each fleet keeps the role that it is listed under."
            )
        ref.say("Each fleet keeps the role that it is listed under: the orange fleet attacks.", MODEL)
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

    def opposite(at: Point) -> Point:
        return ref.settings.width - at[0], ref.settings.depth - at[1]

    units = (
        ship.but(side=other(ship.side), models=tuple(map(opposite, ship.models))) for ship in state.units
    )
    terrain = (piece.but(at=opposite(piece.at), turned=piece.turned % 360 - 180) for piece in state.terrain)
    return state.but(phase="pick", units=tuple(units), terrain=tuple(terrain))


def pick(state: Extraction, ref: Ref, ship: Tapped) -> Extraction:
    """A2."""
    state.during("pick")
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
    inside = geometry.bases_inside(ship.models, 0, *ref.settings.zone(ship.side))
    zone = words.inches(ref.settings.zone_depth)
    ref.require(inside, f"{ship.name} must deploy within {zone} of its own edge, on the stand-in map.", "A1")


def start_battle(state: Extraction, ref: Ref) -> Extraction:
    state.during("deploy")
    ref.require(bool(state.force(ATTACKER)), "The attacker has no ships. Add a squadron.", "A1")
    stand_in.require_side(state, ref, ATTACKER)
    for ship in state.standing():
        table = 0, 0, ref.settings.width, ref.settings.depth
        # The table may have shrunk since it was placed. And a computer player cannot ask the other side to redeploy.
        if geometry.bases_inside(
            ship.models, 0, *(ref.settings.zone(ship.side) if state.modelled else table)
        ):
            require_deployed(ref, ship)
        else:
            state = state.with_unit(ships.berthed(ref.settings, state, ship))
            where = "out of place" if state.modelled else "off the table"
            ref.say(f"{ship.name} was {where}, so it deploys in its zone.", "A1")
    ref.say("Both fleets have deployed.", "A1")
    ref.say("Turn 1 begins.")
    return stand_in.new_turn(state.but(phase="battle", turn=1), ref)
