"""What Agent Extraction's players may do next.

Button labels, fold titles and a Pick's value are widget state, which a notebook can save. So while the agent's
ship is secret, only a prompt's text, board or preview may depend on it, and ships are chosen by Taps.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from kit.bots.firefight import MODEL
from kit.core import words
from kit.core.errors import Refusal
from kit.core.frozen import arguments_of, checked
from kit.display.prompts import (
    Ask,
    Board,
    Choice,
    Number,
    Pick,
    Preview,
    Prompt,
    Switch,
    Taps,
    Ticks,
    Words,
    verdict_prompts,
)
from kit.rules.dice_sources import SimulatedDice
from kit.rules.referee import Referee
from kit.rulesets.agent_extraction.bots import stand_in
from kit.rulesets.agent_extraction.odds import pools
from kit.rulesets.agent_extraction.rules import agent, boarding, scoring, ships
from kit.rulesets.agent_extraction.rules.fleets import MOST_SHIPS
from kit.rulesets.agent_extraction.rules.set_up import COLOURS, MOST_BONUS, fleet_name
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.screen.scene import HALO, boarding_lines
from kit.rulesets.agent_extraction.settings import (
    ATTACKER,
    DEFENDER,
    MOST_CREW,
    MOST_DICE,
    SIDES,
    ExtractionSettings,
)
from kit.rulesets.agent_extraction.state import Extraction

_STATUS = {
    "initiative": "the initiative test",
    "roles": "who attacks?",
    "pick": "the attacker picks a ship",
    "deploy": "deployment",
    "battle": "the battle",
    "assault": "an extraction is declared",
    "carrier": "the agent is out",
}
_ATTACKS = {"Fire on it": "weapons", "Ordinary boarding": "boarding", "Ordinary capture": "capture"}
_DECLARE = Choice("Declare the extraction", "declare")


def status(settings: ExtractionSettings, view: Extraction) -> str:
    if view.over:
        return f"Game over after turn {view.turn}"
    return f"{f'Turn {view.turn}' if view.turn else 'Set-up'}: {_STATUS[view.phase]}"


def prompts(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif not view.turn:
        yield from _set_up(settings, view)
    elif view.phase == "assault":
        yield _assault(settings, view)
    elif view.phase == "carrier":
        choices = (
            Choice(ship.name, "carry", {"ship": ship.name}, main=True) for ship in agent.may_carry(view)
        )
        text = f"The agent is out! Attacker: which ship of {view.rescuers} carries the agent?"
        yield Prompt(text, "A4", tuple(choices))
    else:
        yield from (_goes if view.modelled else _battle)(settings, view)


def add_squadron(view: Extraction, side: str = DEFENDER) -> Prompt:
    name = next(n for n in _SQUADRONS if n == _SQUADRONS[-1] or n not in ships.squadrons(view.units))
    kinds = {str(kind): f"{kind.capitalize()} (Tier {ship['tier']})" for kind, ship in ships.TYPICAL.items()}
    asks = (
        Pick("side", "Fleet", side, {each: words.capital(fleet_name(view, each)) for each in SIDES}),
        Words("name", "Name", name),
        Pick("kind", "Typical profile", "cruiser", kinds),
        Number("ships", "Ships", 3, 1, MOST_SHIPS),
    )
    return Prompt(asks=asks, choices=(Choice("Add the squadron", "add_squadron", main=True),))


_SQUADRONS = ("Alpha", "Beta", "Gamma", "Delta", "Kappa", "Sigma", "Theta", "Zeta", "Omega")


def _set_up(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    tier, candidates = settings.agent_tier, ships.candidates(settings, view)
    if empty := [side for side in SIDES if not view.force(side)]:
        text = f"The {fleet_name(view, empty[0])} has no ships. Add a squadron. You can add more under Ships."
        yield replace(add_squadron(view, empty[0]), text=text, rule="A1")
    elif view.modelled and view.phase in ("initiative", "roles"):
        text = "Against the computer, the orange fleet attacks and the blue fleet defends. Only the mission counts."
        yield Prompt(text, MODEL, (Choice("Begin", "choose_attacker", main=True),))
    elif view.modelled and view.phase == "deploy":
        side = str(stand_in.whose(view))
        done = Choice("Deployment is done", "end_go" if side == DEFENDER else "start_battle", main=True)
        yield Prompt(f"{side.title()}: drag your ships to where you want them in your zone.", "A1", (done,))
    elif view.phase == "initiative":
        text = "Each fleet rolls 2D6 and adds its Fleet Tactics Bonus. The winner chooses who attacks."
        bonuses = tuple(Number(c, f"{c.title()} bonus", 2, 0, MOST_BONUS) for c in COLOURS.values())
        yield Prompt(text, "A1", (Choice("Roll for initiative", "roll_initiative", main=True),), bonuses)
        told = tuple(
            Choice(
                f"{colour.title()} attacks", "choose_attacker", {"swap": side == DEFENDER, "real_table": True}
            )
            for side, colour in COLOURS.items()
        )
        yield Prompt(choices=told, folded="Already made the test at your table?")
    elif view.phase == "roles":
        blue = view.initiative == DEFENDER
        choices = (
            Choice("Attack", "choose_attacker", {"swap": blue}, main=not blue),
            Choice("Defend", "choose_attacker", {"swap": not blue}, main=blue),
        )
        text = f"The {fleet_name(view, str(view.initiative))} won the test. Will it attack or defend?"
        yield Prompt(text, "A1", choices)
    elif view.phase == "deploy":
        text = "Drag each fleet's ships inside its own zone, and the terrain wherever you like."
        yield Prompt(text, "A1", (Choice("Deployment is done", "start_battle", main=True),))
    elif candidates:
        text = f"Tap the ship that has your agent aboard: one of the defender's ringed Tier {tier} ships."
        choice = Choice("Lock in the pick", "pick", main=True)
        yield Prompt(text, "A2", (choice,), (_taps("Agent", candidates),), secret_to=ATTACKER)
    else:
        text = f"The defender has no Tier {tier} ship for the agent to be aboard. Add a squadron of them."
        yield replace(add_squadron(view), text=text, rule="A2")


def _taps(label: str, among: list[Ship]) -> Taps:
    return Taps("ship", label, 1, {s.name: s.centre for s in among}, HALO + max(s.radius for s in among))


def attacks(ship: Ship | None) -> tuple[Choice, ...]:
    """On `ship`, or on the one that is tapped."""
    target = {"ship": ship.name} if ship else {}
    return tuple(Choice(label, "attack", {**target, "how": how}) for label, how in _ATTACKS.items())


def _ending(settings: ExtractionSettings, turn: int) -> str:
    """What follows a turn that may be the last. Empty for any other."""
    if turn < settings.turns:
        return ""
    if settings.length.is_last(turn):
        return "This is the last turn."
    highest = settings.ends_on + settings.end_modifier * (turn - settings.turns)
    if highest < 1:
        return "No roll can end the game after this turn."
    return f"This turn may be the last: a D6 is rolled, and {min(6, highest)} or less ends the game."


def _battle(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    rule = ""
    text = "Play the turn. Drag a ship to move it. Tap one that is destroyed or shunts out. Kills go in Battle Logs."
    if view.turn >= settings.turns:
        before = "Enter any kills, and your bands, in Battle Logs before you end it."
        text, rule = f"{_ending(settings, view.turn)} {before}", "A12"
    turn = Prompt(text, rule, (Choice(f"End turn {view.turn}", "end_turn", main=True),))
    if view.revealed:
        yield from (turn, *_known(settings, view))
    elif view.agent:  # a private view, in which no green button should tempt anybody to play on
        yield from _secret(settings, view)
        yield replace(turn, folded="End the turn")
    else:
        yield from (turn, *_secret(settings, view))


def _goes(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    """The battle, under the kit's model."""
    if not view.going:
        roll = Choice("Roll for initiative", "roll_to_go_first", main=True)
        yield Prompt("The winner has the first go of this turn.", MODEL, (roll,))
        return
    if not (side := stand_in.whose(view)):
        end = Choice(f"End turn {view.turn}", "end_turn", main=True)
        yield Prompt(f"Every squadron has had its go. {_ending(settings, view.turn)}".strip(), MODEL, (end,))
        return
    free, speed = stand_in.may_go(view, side), words.inches(settings.speed)
    if any(ship.go for ship in free):
        rest = words.listed(ship.name for ship in free if not ship.go)
        moves = "has moved" if all(ship.go for ship in free) else f"may still move {rest}, up to {speed}"
        text = f"{free[0].squadron} {moves}."
        choices = [Choice("End its go", "end_go", {"squadron": free[0].squadron})]
    else:
        text = f"{side.title()}: give one squadron its go. Drag each of its ships up to {speed}."
        choices = [Choice(f"{name} stays", "end_go", {"squadron": name}) for name in ships.squadrons(free)]
        choices += [Choice("All stay", "end_go")] * (len(choices) > 1)
    yield Prompt(text, MODEL, tuple(choices))
    if side == ATTACKER or view.mission.success:
        yield from (_known if view.revealed else _secret)(settings, view)


def _prospect(settings: ExtractionSettings, view: Extraction) -> str:
    """Whether the agent's ship can be boarded now, and at what odds."""
    if why := agent.no_extraction(settings, view):
        return f"No. {why[0].removesuffix('.')} ({why[1]})"
    if odds := _best_odds(settings, view):
        return f"Yes: {odds} (A3)"
    return f"Yes, once a boarder is within {words.inches(settings.boarding_range)}. On screen, none is (A3)"


def _best_odds(settings: ExtractionSettings, view: Extraction) -> str:
    """Of the strongest party in range of the agent's ship, if there is one."""
    target = view.unit(view.agent)
    if not (party := boarding.best_party(settings, agent.on_hand(view), target)):
        return ""
    dice, defence = boarding.dice_of(party), boarding.defence(settings, view, target)
    chance = words.percent(pools.success(settings, dice, defence))
    return f"{words.dice(dice)} in range against {defence}, {chance} on the assumed dice"


def _options(settings: ExtractionSettings, view: Extraction) -> Board:
    """What the attacker may still do to the agent's ship."""
    ship = view.unit(view.agent)
    if ship not in ships.fleet(view, DEFENDER):
        otherwise = "No. The defender no longer has it"
    elif view.barred:
        otherwise = "Yes (A6)"
    elif view.mission.tried:
        otherwise = "Yes, but then no extraction can ever follow (A6)"
    else:
        otherwise = "Not before the first attempt (A5)"
    rows = (("Extract", _prospect(settings, view)), ("Attack", otherwise))
    return Board(("Attacker", f"Against {ship.name}, the agent's ship"), rows)


def _only_option(settings: ExtractionSettings, view: Extraction) -> str:
    """The same as a sentence, for the kit's model, in which there is no other attack."""
    aboard = f"The agent is aboard {view.agent}."
    if why := agent.no_extraction(settings, view):
        return f"{aboard} {why[0]}"
    if odds := _best_odds(settings, view):
        return f"{aboard} The attacker can board now, with {odds}."
    reach = words.inches(settings.boarding_range)
    return f"{aboard} To extract, a boarder must be within {reach} of it, and none is yet."


def _secret(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    lead = f"{_only_option(settings, view)} " if view.agent and view.modelled else ""
    yield Prompt(
        f"{lead}Declaring the extraction tells everybody the ship.",
        "A3",
        (_DECLARE,),
        secret_to=ATTACKER,
        meanwhile=f"Attacker: get within {words.inches(settings.boarding_range)} of your agent's ship. "
        f"Declare the extraction{'' if view.modelled else ', or check any other attack,'} in private.",
        board=_options(settings, view) if view.agent and not view.modelled else None,
    )
    if not view.modelled and (targets := ships.fleet(view, DEFENDER)):
        text = "Tap the target. Only you see a refusal. An attack that is allowed goes in the log."
        asks = (_taps("Target", targets),)
        yield Prompt(
            text, "A5", attacks(None), asks, secret_to=ATTACKER, folded="Attack or board another way"
        )


def _known(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    ship = view.unit(view.carrier or view.agent)
    has = f"{ship.name} {'is captured, with' if ship.captured else 'has'} the agent"
    if not view.mission.success:
        choices = () if agent.no_extraction(settings, view) else (_DECLARE,)
        if view.modelled:
            yield Prompt(_only_option(settings, view), "A3", choices)
        else:
            yield Prompt(choices=choices, board=_options(settings, view))
        if view.mission.tried and not view.modelled and ship in ships.fleet(view, DEFENDER):
            yield Prompt(choices=attacks(ship), folded=f"Attack {ship.name} another way")
    elif ship.models and view.modelled:
        yield Prompt(f"{has}. That is worth {settings.success} when the game ends.", "A8")
    elif ship.models:
        text = f"{has}. That is worth {settings.success} when it shunts out or the game ends."
        yield Prompt(text, "A8", (Choice(f"{ship.name} shunts out", "shunt_out", {"unit": ship.name}),))
    else:
        yield Prompt(agent.gone(ship), "A8")


def _assault(settings: ExtractionSettings, view: Extraction) -> Prompt:
    target, free = view.unit(view.agent), agent.on_hand(view)
    party = tuple(ship.name for ship in boarding.best_party(settings, free, target))
    asks: tuple[Ask, ...] = (
        Ticks("ships", "Boarders", party, tuple(ship.name for ship in boarding.ready(settings, free))),
        Number("extra", "Extra assault dice", 0, -agent.MOST_EXTRA, agent.MOST_EXTRA),
        Number("defence", "Anti-boarding dice", target.anti_boarding, 0, MOST_DICE),
        Number("crew", "Its Crew Points", target.crew, 0, MOST_CREW),
        Switch("measured", "In range on our real table", False),
    )
    choices = (
        Choice("Roll the assault", "extract", main=True),
        Choice("Call it off", "call_off", answers=False),
    )
    text = f"Tick the ships of one squadron that board {target.name}."
    if view.modelled:
        asks = asks[:1]
    else:
        text += " Add any help to its anti-boarding dice."
    return Prompt(text, "A3", choices, asks, preview=partial(_foresee, settings, view))


def _foresee(settings: ExtractionSettings, view: Extraction, answers: Mapping[str, Any]) -> Preview:
    given: Any = checked(arguments_of(agent.extract, 2), dict(answers))
    target, ticked = view.unit(view.agent), [view.unit(name) for name in given.ships]
    lines = () if given.measured else tuple(boarding_lines(settings, ticked, target))
    try:
        party = agent.party(view, Referee(settings, SimulatedDice(0)), given.ships, given.measured)
    except Refusal as refusal:
        return Preview(str(refusal), lines)
    dice = agent.assault_dice(party, given.extra)
    defence = boarding.defence(settings, view, target) if given.defence is None else given.defence
    odds = pools.results(settings, dice, defence, target.crew if given.crew is None else given.crew)
    chances = ", ".join(f"{result} {words.percent(p)}" for result, p in odds.items())
    return Preview(f"{words.dice(dice)} against {defence}: {chances}. Exact, on the assumed dice.", lines)
