"""What Agent Extraction's players may do next.

Button labels, fold titles and a Pick's value are widget state, which a notebook can save. So while the agent's
ship is secret, only a prompt's text, board or preview may depend on it, and ships are chosen by Taps.
"""

from collections.abc import Iterator
from dataclasses import replace

from kit.bots.firefight import MODEL
from kit.core import words
from kit.display.prompts import Choice, Number, Pick, Prompt, Words, verdict_prompts
from kit.rulesets.agent_extraction.bots import stand_in
from kit.rulesets.agent_extraction.rules import agent, scoring, ships
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.rules.fleets import MOST_SHIPS
from kit.rulesets.agent_extraction.rules.set_up import COLOURS, MOST_BONUS, fleet_name
from kit.rulesets.agent_extraction.screen import agent_prompts
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, SIDES, ExtractionSettings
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
_SQUADRONS = ("Alpha", "Beta", "Gamma", "Delta", "Kappa", "Sigma", "Theta", "Zeta", "Omega")


def status(settings: ExtractionSettings, view: Extraction) -> str:
    if view.over:
        return f"Game over after turn {view.turn}"
    return f"{f'Turn {view.turn}' if view.turn else 'Set-up'}: {_STATUS[view.phase]}"


def prompts(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif not view.turn and (empty := [side for side in SIDES if not view.force(side)]):
        text = f"The {fleet_name(view, empty[0])} has no ships. Add a squadron. You can add more under Ships."
        yield replace(add_squadron(view, empty[0]), text=text, rule="A1")
    elif view.phase == "pick":
        yield _pick(settings, view)
    elif view.phase == "carrier":
        choices = (Choice(s.name, "carry", {"ship": s.name}, main=True) for s in agent.may_carry(view))
        text = f"The agent is out! Attacker: which ship of {view.rescuers} carries the agent?"
        yield Prompt(text, "A4", tuple(choices), for_side=ATTACKER)
    else:
        yield from (_against_the_computer if view.modelled else _between_people)(settings, view)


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


def _pick(settings: ExtractionSettings, view: Extraction) -> Prompt:
    tier, candidates = settings.agent_tier, ships.candidates(settings, view)
    if not candidates:
        text = f"The defender has no Tier {tier} ship for the agent to be aboard. Add a squadron of them."
        return replace(add_squadron(view), text=text, rule="A2")
    text = f"Tap the ship that has your agent aboard: one of the defender's ringed Tier {tier} ships."
    choice, ask = Choice("Lock in the pick", "pick", main=True), agent_prompts.tap_a_ship("Agent", candidates)
    return Prompt(text, "A2", (choice,), (ask,), secret_to=ATTACKER, for_side=ATTACKER)


def _between_people(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    if view.phase == "initiative":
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
        yield Prompt(text, "A1", choices, for_side=view.initiative)
    elif view.phase == "deploy":
        text = "Drag each fleet's ships inside its own zone, and the terrain wherever you like."
        yield Prompt(text, "A1", (Choice("Deployment is done", "start_battle", main=True),))
    elif view.phase == "assault":
        yield agent_prompts.assault(settings, view, Combat())
    else:
        yield from _battle(settings, view)


def _ending(settings: ExtractionSettings, turn: int) -> str:
    """A sentence on whether the game may end after this turn. Empty while it cannot."""
    if turn < settings.turns:
        return ""
    if settings.length.is_last(turn):
        return "This is the last turn."
    highest = settings.ends_on + settings.taken_off(turn)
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
    if view.agent and not view.revealed:  # a private view, in which no green button should tempt anybody
        yield from (*agent_prompts.between_people(settings, view), replace(turn, folded="End the turn"))
    else:
        yield from (turn, *agent_prompts.between_people(settings, view))


def _against_the_computer(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    side = stand_in.whose(view)
    if view.phase in ("initiative", "roles"):
        text = "Against the computer, the orange fleet attacks and the blue fleet defends. Only the mission counts."
        yield Prompt(text, MODEL, (Choice("Begin", "choose_attacker", main=True),))
    elif view.phase == "deploy":
        done = Choice("Deployment is done", "end_go" if side == DEFENDER else "start_battle", main=True)
        text = f"{str(side).title()}: drag your ships to where you want them in your zone."
        yield Prompt(text, "A1", (done,), for_side=side)
    elif view.phase == "assault":
        yield agent_prompts.assault(settings, view, stand_in.STAND_IN)
    elif not view.going:
        roll = Choice("Roll for initiative", "roll_to_go_first", main=True)
        yield Prompt("The winner has the first go of this turn.", MODEL, (roll,))
    elif not side:
        end = Choice(f"End turn {view.turn}", "end_turn", main=True)
        yield Prompt(f"Every squadron has had its go. {_ending(settings, view.turn)}".strip(), MODEL, (end,))
    else:
        yield _go(settings, view, side)
        if side == ATTACKER or view.mission.success:
            yield agent_prompts.against_the_computer(settings, view)


def _go(settings: ExtractionSettings, view: Extraction, side: str) -> Prompt:
    free, speed = stand_in.may_go(view, side), words.inches(settings.speed)
    if any(ship.go for ship in free):
        rest = words.listed(ship.name for ship in free if not ship.go)
        moves = "has moved" if all(ship.go for ship in free) else f"may still move {rest}, up to {speed}"
        text = f"{free[0].squadron} {moves}."
        choices = [Choice("End its go", "end_go", {"squadron": free[0].squadron})]
    else:
        text = f"{side.title()}: give one squadron its go. Drag each of its ships up to {speed}."
        choices = [Choice(f"{name} stays", "end_go", {"squadron": name}) for name in ships.squadrons(free)]
        if len(choices) > 1:
            choices.append(Choice("All stay", "end_go"))
    return Prompt(text, MODEL, tuple(choices), for_side=side)
