"""The prompts about the agent's ship: declaring, rolling the assault, and other attacks (A3 to A8)."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from kit.core import words
from kit.core.errors import Refusal
from kit.core.frozen import arguments_of, checked
from kit.display.prompts import Ask, Board, Choice, Number, Preview, Prompt, Switch, Taps, Ticks
from kit.rules.dice_sources import SimulatedDice
from kit.rules.referee import Referee
from kit.rulesets.agent_extraction.bots.stand_in import STAND_IN
from kit.rulesets.agent_extraction.odds import pools
from kit.rulesets.agent_extraction.rules import agent, boarding, ships
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.screen.scene import HALO, boarding_lines
from kit.rulesets.agent_extraction.settings import (
    ATTACKER,
    DEFENDER,
    MOST_CREW,
    MOST_DICE,
    ExtractionSettings,
)
from kit.rulesets.agent_extraction.state import Extraction

_ATTACKS = {"Fire on it": "weapons", "Ordinary boarding": "boarding", "Ordinary capture": "capture"}
_DECLARE = (Choice("Declare the extraction", "declare"),)


def tap_a_ship(label: str, among: list[Ship]) -> Taps:
    return Taps("ship", label, 1, {s.name: s.centre for s in among}, HALO + max(s.radius for s in among))


def attacks(ship: Ship | None) -> tuple[Choice, ...]:
    """A button for each ordinary attack on `ship`, or on the one that is tapped."""
    target = {"ship": ship.name} if ship else {}
    return tuple(Choice(label, "attack", {**target, "how": how}) for label, how in _ATTACKS.items())


def between_people(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    ship, targets = view.carrying, ships.fleet(view, DEFENDER)
    if not ship:
        board = _options(settings, view) if view.agent else None
        yield _declare_in_secret(settings, "Declare the extraction, or check any other attack,", board=board)
        if targets:
            text = "Tap the target. Only you see a refusal. An attack that is allowed goes in the log."
            asks, title = (tap_a_ship("Target", targets),), "Attack or board another way"
            yield Prompt(text, "A5", attacks(None), asks, secret_to=ATTACKER, folded=title)
    elif view.mission.success:
        shunt = Choice(f"{ship.name} shunts out", "shunt_out", {"unit": ship.name})
        yield _recovered(settings, ship, "it shunts out or the game ends", shunt)
    else:
        yield Prompt(
            choices=() if agent.no_extraction(settings, view) else _DECLARE, board=_options(settings, view)
        )
        if view.mission.tried and ship in targets:
            yield Prompt(choices=attacks(ship), folded=f"Attack {ship.name} another way")


def against_the_computer(settings: ExtractionSettings, view: Extraction) -> Prompt:
    if not view.carrying:
        lead = f"{_whether_in_range(settings, view)} " if view.agent else ""
        return _declare_in_secret(settings, "Declare the extraction", lead)
    if view.mission.success:
        return _recovered(settings, view.carrying, "the game ends")
    choices = () if agent.no_extraction(settings, view) else _DECLARE
    return Prompt(_whether_in_range(settings, view), "A3", choices)


def _declare_in_secret(
    settings: ExtractionSettings, what: str, lead: str = "", board: Board | None = None
) -> Prompt:
    text, reach = (
        f"{lead}Declaring the extraction tells everybody the ship.",
        words.inches(settings.boarding_range),
    )
    meanwhile = f"Attacker: get within {reach} of your agent's ship. {what} in private."
    return Prompt(
        text, "A3", _DECLARE, secret_to=ATTACKER, meanwhile=meanwhile, board=board, for_side=ATTACKER
    )


def _recovered(settings: ExtractionSettings, ship: Ship, when: str, *choices: Choice) -> Prompt:
    if not ship.models:
        return Prompt(agent.left_with_agent(ship), "A8")
    has = "is captured, with" if ship.captured else "has"
    return Prompt(
        f"{ship.name} {has} the agent. That is worth {settings.success} when {when}.", "A8", choices
    )


def _best_odds(settings: ExtractionSettings, view: Extraction, combat: Combat) -> str:
    """The dice and the chance of the strongest party in range of the agent's ship. Empty if there is none."""
    target = view.unit(view.agent)
    if not (party := boarding.best_party(settings, combat.free_to_board(view), target)):
        return ""
    dice, defence = boarding.dice_of(party), combat.defence(settings, view, target)
    chance = words.percent(pools.success(settings, dice, defence))
    return f"{words.dice(dice)} in range against {defence}, {chance} on the assumed dice"


def _options(settings: ExtractionSettings, view: Extraction) -> Board:
    """What the attacker may still do to the agent's ship."""
    ship, reach = view.unit(view.agent), words.inches(settings.boarding_range)
    if why := agent.no_extraction(settings, view):
        extract = f"No. {why[0].removesuffix('.')} ({why[1]})"
    elif odds := _best_odds(settings, view, Combat()):
        extract = f"Yes: {odds} (A3)"
    else:
        extract = f"Yes, once a boarder is within {reach}. On screen, none is (A3)"
    if ship not in ships.fleet(view, DEFENDER):
        attack = "No. The defender no longer has it"
    elif view.barred:
        attack = "Yes (A6)"
    elif view.mission.tried:
        attack = "Yes, but then no extraction can ever follow (A6)"
    else:
        attack = "Not before the first attempt (A5)"
    return Board(
        ("Attacker", f"Against {ship.name}, the agent's ship"), (("Extract", extract), ("Attack", attack))
    )


def _whether_in_range(settings: ExtractionSettings, view: Extraction) -> str:
    """Whether the agent's ship can be boarded in this go, and at what odds."""
    aboard, reach = f"The agent is aboard {view.agent}.", words.inches(settings.boarding_range)
    if why := agent.no_extraction(settings, view):
        return f"{aboard} {why[0]}"
    if odds := _best_odds(settings, view, STAND_IN):
        return f"{aboard} The attacker can board now, with {odds}."
    return f"{aboard} To extract, a boarder must be within {reach} of it, and none is yet."


def assault(settings: ExtractionSettings, view: Extraction, combat: Combat) -> Prompt:
    target, free = view.unit(view.agent), combat.free_to_board(view)
    party = tuple(ship.name for ship in boarding.best_party(settings, free, target))
    text = f"Tick the ships of one squadron that board {target.name}."
    asks: list[Ask] = [
        Ticks("ships", "Boarders", party, tuple(s.name for s in boarding.ready(settings, free)))
    ]
    if combat is not STAND_IN:
        text += " Add any help to its anti-boarding dice."
        asks += [
            Number("extra", "Extra assault dice", 0, -agent.MOST_EXTRA, agent.MOST_EXTRA),
            Number("defence", "Anti-boarding dice", target.anti_boarding, 0, MOST_DICE),
            Number("crew", "Its Crew Points", target.crew, 0, MOST_CREW),
            Switch("measured", "In range on our real table", False),
        ]
    choices = (
        Choice("Roll the assault", "extract", main=True),
        Choice("Call it off", "call_off", answers=False),
    )
    preview = partial(_assault_preview, settings, view, combat)
    return Prompt(text, "A3", choices, tuple(asks), preview=preview, for_side=ATTACKER)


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
