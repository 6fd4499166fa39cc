"""The prompts about the agent's ship: the pick, declaring, the assault, and other attacks (A2 to A8)."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from kit.core import words
from kit.core.errors import Refusal
from kit.core.frozen import arguments_of, checked
from kit.display.prompts import Ask, Choice, Number, Preview, Prompt, Switch, Taps, Ticks
from kit.rules.dice_sources import SimulatedDice
from kit.rules.referee import Referee
from kit.rulesets.agent_extraction.bots.stand_in import STAND_IN
from kit.rulesets.agent_extraction.odds import pools
from kit.rulesets.agent_extraction.rules import agent, boarding, ships
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.screen.scene import HALO, boarding_lines
from kit.rulesets.agent_extraction.screen.wording import party_odds
from kit.rulesets.agent_extraction.settings import ATTACKER, MOST_CREW, MOST_DICE, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

_ATTACKS = {"Fire on it": "weapons", "Ordinary boarding": "boarding", "Ordinary capture": "capture"}
DECLARE = Choice("Declare the extraction", "declare")
MOST_BUTTONS = 3


def pick(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    """Between people, the attacker sees the pick before the private view closes."""
    among = ships.candidates(settings, view)
    ask = Taps("ship", "Agent", 1, {s.name: s.centre for s in among}, HALO + max(s.radius for s in among))
    secret = partial(Prompt, secret_to=ATTACKER, for_side=ATTACKER)
    text = f"Tap a ringed Tier {settings.agent_tier} ship, to put your agent aboard."
    yield secret(text, "A2", (Choice("Lock in the pick", "pick", main=True),), (ask,), instant=view.modelled)
    if view.modelled:
        middle = min(among, key=lambda ship: (ship.anti_boarding, abs(ship.centre[0] - settings.width / 2)))
        yield secret(choices=(Choice("Pick one for me", "pick", {"ship": middle.name}, main=True),))


def carrier(view: Extraction) -> Iterator[Prompt]:
    first, *others = (Choice(ship.name, "carry", {"ship": ship.name}) for ship in agent.may_carry(view))
    choices = (replace(first, main=True), *others)
    text = f"The agent is out! Attacker: which ship of {view.rescuers} carries the agent?"
    yield Prompt(text, "A4", choices[:MOST_BUTTONS], for_side=ATTACKER)
    if choices[MOST_BUTTONS:]:
        yield Prompt(choices=choices[MOST_BUTTONS:], folded="Another carrier", for_side=ATTACKER)


def attacks(ship: Ship) -> tuple[Choice, ...]:
    """A button for each ordinary attack on a ship."""
    return tuple(Choice(label, "attack", {"ship": ship.name, "how": how}) for label, how in _ATTACKS.items())


def between_people(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    ship = view.carrying
    if not ship:
        reach = words.inches(settings.boarding_range)
        meanwhile = f"Attacker: to board from within {reach}, take the screen."
        text = _chance(settings, view) if view.agent else ""
        yield Prompt(text, "A3", (DECLARE,), secret_to=ATTACKER, meanwhile=meanwhile, for_side=ATTACKER)
    elif view.mission.success and ship.models:
        text = f"{ship.name} has the agent, worth {settings.success} when it shunts out or the game ends."
        yield Prompt(text, "A8", (Choice(f"{ship.name} shunts out", "shunt_out", {"unit": ship.name}),))
    elif view.mission.success:
        yield Prompt(agent.left_with_agent(view), "A8")
    elif why := agent.no_extraction(settings, view):
        yield Prompt(*why)
    else:
        text = f"Any other attack on {ship.name} ends the extraction." if view.mission.tried else ""
        yield Prompt(text or _chance(settings, view), "A6" if text else "A3", (DECLARE,), for_side=ATTACKER)


def _chance(settings: ExtractionSettings, view: Extraction) -> str:
    """Whether the agent's ship can be boarded now, and at what odds."""
    if why := agent.no_extraction(settings, view):
        return why[0]
    if party := boarding.best_party(settings, view, view.unit(view.agent)):
        return f"Boarding {view.agent}: {party_odds(settings, view, Combat(), party)}."
    return f"Spare {view.agent}, and get a boarder within {words.inches(settings.boarding_range)} of it."


def assault(settings: ExtractionSettings, view: Extraction, combat: Combat) -> Iterator[Prompt]:
    """The strongest party in range, ready to roll. Any other is chosen in the sheet."""
    target, free = view.unit(view.agent), combat.free_to_board(settings, view)
    party = tuple(ship.name for ship in boarding.best_party(settings, free, target))
    roll, call_off = (
        Choice("Roll the assault", "extract", main=True),
        Choice("Call it off", "call_off", answers=False),
    )
    preview = partial(_assault_preview, settings, view, combat)
    usual: tuple[Ask, ...] = ()
    rare: tuple[Ask, ...] = ()
    if combat is not STAND_IN:
        usual = (
            Number("defence", "Its dice, with any help", min(MOST_DICE, target.anti_boarding), 0, MOST_DICE),
        )
        rare = (
            Number("extra", "Extra assault dice", 0, -agent.MOST_EXTRA, agent.MOST_EXTRA),
            Number("crew", "Its Crew Points", target.crew, 0, MOST_CREW),
            Switch("measured", "Count them as in range", False),
        )
    if party:
        who = words.listed(party) if len(party) <= MOST_BUTTONS else words.count(len(party), "ship")
        yield Prompt(
            f"Board {target.name} with {who}?",
            "A3",
            (replace(roll, args={"ships": party}), call_off),
            usual,
            preview=lambda answers: preview({"ships": party, **answers}),
            for_side=ATTACKER,
        )
    else:
        text = f"No boarder is within {words.inches(settings.boarding_range)} of {target.name}."
        yield Prompt(text, "A3", (replace(call_off, main=True),), for_side=ATTACKER)
    boarders = Ticks("ships", "Boarders", party, tuple(s.name for s in boarding.ready(settings, free)), False)
    yield Prompt(
        "Only ships of one squadron board together.",
        "A3",
        (roll,),
        (boarders, *usual, *rare),
        folded="Choose the boarders and dice",
        preview=preview,
        for_side=ATTACKER,
    )


def _assault_preview(
    settings: ExtractionSettings, view: Extraction, combat: Combat, answers: Mapping[str, Any]
) -> Preview:
    given: Any = checked(arguments_of(agent.extract, 2), dict(answers))
    target, ticked = view.unit(view.agent), [view.unit(name) for name in given.ships]
    lines = () if given.measured else tuple(boarding_lines(settings, ticked, target))
    try:
        party = agent.party(
            view, Referee(settings, SimulatedDice(0), stand_in=combat), given.ships, given.measured
        )
    except Refusal as refusal:
        return Preview(str(refusal), lines)
    dice = agent.assault_dice(party, given.extra)
    defence = combat.defence(settings, view, target) if given.defence is None else given.defence
    odds = pools.results(settings, dice, defence, target.crew if given.crew is None else given.crew)
    chances = ", ".join(f"{result} {words.percent(p)}" for result, p in odds.items())
    return Preview(f"{words.dice(dice)} against {defence}: {chances}. Exact, on the assumed dice.", lines)
