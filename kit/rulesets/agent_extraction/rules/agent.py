"""What the attacker does about the agent's ship (A3 to A6)."""

from typing import Annotated, Literal

from pydantic import Field

from kit.core import words
from kit.core.errors import KitError
from kit.rules.actions import owned_by
from kit.rules.position import MOST_UNITS
from kit.rules.referee import ASSAULTS
from kit.rulesets.agent_extraction.rules import boarding
from kit.rulesets.agent_extraction.rules.boarding import Crew, Pool
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.rules.set_up import Tapped, tapped
from kit.rulesets.agent_extraction.rules.ships import Fate, Ship, fleet, in_play, squadrons
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, MOST_DICE, ExtractionSettings, Ref
from kit.rulesets.agent_extraction.state import Extraction

How = Literal["weapons", "boarding", "capture"]
MOST_EXTRA = 30

DOES: dict[How, str] = {
    "weapons": "attacks {} with weapons or SRS",
    "boarding": "boards {}, and not to extract the agent",
    "capture": "captures {} in an ordinary boarding",
}


def _begin_attack(state: Extraction, ref: Ref) -> None:
    """Mark an action as the attacker's. While the ship is secret, so is a refusal, and all else is a clue."""
    state.during("battle")
    ref.side = ATTACKER
    if not (state.revealed or state.real_table):
        ref.in_secret(ATTACKER)
        ref.reveals = True


def _agents_ship(state: Extraction) -> tuple[str, Fate]:
    """What the ship with the agent is called, and what has become of it."""
    if state.real_table:
        return "the ship", state.reported_fate
    ship = state.unit(state.carrier or state.agent)
    return ship.name, ship.fate


def left_with_agent(state: Extraction) -> str:
    name, fate = _agents_ship(state)
    name = words.capital(name) if state.real_table else name
    return f"{name} {'has' if fate == 'shunted out' else 'was'} {fate} with the agent aboard."


def no_extraction(settings: ExtractionSettings, state: Extraction) -> tuple[str, str] | None:
    """Why no extraction can be declared, and the rule. `state` must be one that knows the agent's ship."""
    name, fate = _agents_ship(state)
    if state.mission.success:
        return "The attacker already has the agent.", "A4" if state.rescuers else "A3"
    if state.barred:
        return f"The attacker has attacked {name}, so can never attempt the extraction again.", "A6"
    if fate != "in play":
        return left_with_agent(state), "A3"
    if not (state.real_table or boarding.ready(settings, state)):
        return "The attacker has no ship left that can board.", "A3"
    return None


@owned_by(ATTACKER)
def declare(state: Extraction, ref: Ref) -> Extraction:
    """Declare the extraction (A3). It takes no target, so there is no wrong ship to be refused for."""
    _begin_attack(state, ref)
    Combat.of(ref).require_go(state, ref, ATTACKER)
    if why := no_extraction(ref.settings, state):
        ref.require(False, *why)
    if state.mission.success:
        raise KitError("The attacker already has the agent.")
    if state.real_table:
        shown = "" if state.mission.tried else " Open the paper, and show which ship has the agent."
        ref.say(f"The attacker declares an extraction.{shown}", "A3")
        return state.but(phase="assault")
    ship = in_play(state.unit(state.agent))
    ref.say(f"The attacker declares an extraction from {ship.name}, which has the agent aboard.", "A3")
    return state.but(phase="assault", revealed=True)


@owned_by(ATTACKER)
def call_off(state: Extraction, ref: Ref) -> Extraction:
    state.during("assault")
    ref.side = ATTACKER
    ref.say("The extraction is called off before any dice are rolled. It is not an attempt.", "A3")
    return state.but(phase="battle")


def party(state: Extraction, ref: Ref, names: tuple[str, ...], measured: bool) -> list[Ship]:
    """The ships that board together, if they may."""
    settings, target = ref.settings, state.unit(state.agent)
    ships = [in_play(state.unit(name)) for name in dict.fromkeys(names)]
    if not ships:
        raise KitError("Choose at least one ship to board with.")
    for ship in ships:
        if ship.side != ATTACKER:
            raise KitError(f"{ship.name} is not one of the attacker's ships.")
        Combat.of(ref).require_squadron(state, ref, ship)
        spent = "has already boarded in this game" if ship.assault else "has no Assault Points"
        ref.require(boarding.has_marines(settings, ship), f"{ship.name} {spent}.", "A3")
        far = (
            f'{ship.name} is {ship.range_to(target):.2f}" from {target.name}, '
            f"and boarding reaches {words.inches(settings.boarding_range)}."
        )
        ref.require(measured or boarding.in_range(settings, ship, target), far, "A3")
        Combat.of(ref).require_sight(state, ref, ship, target)
    ref.require(len(squadrons(ships)) == 1, "Only ships of one squadron board together.", "A4")
    return ships


def assault_dice(ships: list[Ship], extra: int) -> int:
    count = boarding.pool(ships) + extra
    if not 1 <= count <= MOST_DICE:
        raise KitError(f"That makes {count} assault dice. There must be from 1 to {MOST_DICE}.")
    return count


@owned_by(ATTACKER)
def extract(
    state: Extraction,
    ref: Ref,
    ships: Annotated[tuple[str, ...], Field(max_length=MOST_UNITS)],
    extra: Annotated[int, Field(ge=-MOST_EXTRA, le=MOST_EXTRA)] = 0,
    defence: Pool | None = None,
    crew: Crew | None = None,
    measured: bool = False,
) -> Extraction:
    """Roll the assault (A3, A4). `defence` and `crew` default to the target's. `measured`: on a real table."""
    state.during("assault")
    state.on_screen()
    ref.side, settings, target = ATTACKER, ref.settings, state.unit(state.agent)
    boarders = party(state, ref, ships, measured)
    assault = assault_dice(boarders, extra)
    combat = Combat.of(ref)
    usual = combat.defence(settings, state, target)
    defence, crew = usual if defence is None else defence, target.crew if crew is None else crew
    combat.require_as_shown(ref, (extra, defence, crew, measured) == (0, usual, target.crew, False))

    ref.blame(ASSAULTS)
    hits = boarding.successes(settings, assault, ref.dice, "Assault")
    ref.say(
        f"Assault by {words.listed(ship.name for ship in boarders)}: {_successes_from(hits, assault)}.", "A3"
    )
    combat.tell_help(ref, target, usual - target.anti_boarding)
    stopped = boarding.successes(settings, defence, ref.dice, "Anti-boarding", by=target.side)
    ref.say(f"Anti-boarding by {target.name}: {_successes_from(stopped, defence)}.", "A3")
    result = boarding.result(settings, hits - stopped, crew)

    for ship in boarders:
        state = state.with_unit(ship.but(boarded=True))
    state = combat.boarded(state, boarders[0].squadron)
    state = state.but(phase="battle", mission=state.mission.after_attempt(result != "repelled"))
    left = f"{words.count(hits - stopped, 'success', 'successes')} left"
    needed = f"a capture is assumed to take {boarding.to_capture(settings, crew)}"
    if result == "repelled":
        ref.say("No success is left: the boarders are repelled.", "A4")
        if combat.has_other_attacks:
            ref.say(f"The attacker may now attack {target.name}, but can never try again if it does.", "A6")
        return state
    if result == "captured":
        ref.say(f"{left}, and {needed}: {target.name} is captured, and the agent stays aboard.", "A3")
        return state.with_unit(target.but(captured=True))
    ref.say(f"{left}, and {needed}: the agent is out, and no damage is done.", "A4")
    state = state.but(phase="carrier", rescuers=boarders[0].squadron)
    only, *others = may_carry(state)
    return state if others else carry(state, ref, only.name)


def _successes_from(successes: int, dice: int) -> str:
    return f"{words.count(successes, 'success', 'successes')} from {words.count(dice, 'die', 'dice')}"


def may_carry(state: Extraction) -> list[Ship]:
    return [ship for ship in fleet(state, ATTACKER) if ship.squadron == state.rescuers]


@owned_by(ATTACKER)
def carry(state: Extraction, ref: Ref, ship: str) -> Extraction:
    """Name the ship that carries the agent (A4)."""
    state.during("carrier")
    ref.side, chosen = ATTACKER, in_play(state.unit(ship))
    why = f"{chosen.name} is not in the squadron that boarded, {state.rescuers}."
    ref.require(chosen in may_carry(state), why, "A4")
    ref.say(f"{chosen.name} now carries the agent.", "A4")
    return state.but(phase="battle", carrier=chosen.name)


@owned_by(ATTACKER)
def attack(state: Extraction, ref: Ref, ship: Tapped, how: How = "weapons") -> Extraction:
    """Allow or refuse any attack but an extraction (A5, A6). The players resolve it from their rulebook."""
    Combat.of(ref).require_other_attacks(ref)
    state.on_screen()
    _begin_attack(state, ref)
    target, mission = in_play(tapped(state, ship)), state.mission
    if target not in fleet(state, DEFENDER):
        raise KitError(f"{target.name} is not in the defender's hands.")
    banned = how != "weapons" and ref.settings.boarding_ban == "every-ship" and not mission.tried
    ref.require(not banned, "No ship may be boarded for another purpose before the first attempt.", "A5")
    has_agent = target.name == state.agent and not mission.success
    why = f"{target.name} has the agent aboard, and may not be attacked before the first attempt."
    ref.require(mission.tried or not has_agent, why, "A5")
    ref.say(f"The attacker {DOES[how].format(target.name)}.", "A6" if has_agent else "A5")
    state = state.with_unit(target.but(captured=how == "capture"))
    return attacked(state, ref, target.name, how).but(revealed=True) if has_agent else state


def attacked(state: Extraction, ref: Ref, name: str, how: How) -> Extraction:
    """What any attack but an extraction on the agent's ship does to the mission (A6, A8)."""
    mission = state.mission
    if not state.barred:
        ref.say(f"The agent is aboard {name}, so no extraction can be attempted from now on.", "A6")
    if how == "capture" and mission.tried:
        counts = ref.settings.ordinary_capture == "counts"
        ref.say(f"By the ruling in use, this {'counts' if counts else 'does not count'} as a success.", "A8")
        mission = mission.after_attempt(counts)
    return state.but(barred=True, mission=mission)
