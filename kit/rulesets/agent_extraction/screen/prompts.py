"""What Agent Extraction's players may do next.

Button labels, fold titles and a Pick's value are widget state, which a notebook can save. So while the agent's
ship is secret from a person, only a prompt's text or preview may depend on it, and it is picked by Taps.
"""

from collections.abc import Iterator
from dataclasses import replace

from kit.bots.firefight import MODEL
from kit.core import words
from kit.display.prompts import Choice, Number, Pick, Prompt, Words, verdict_prompts
from kit.rulesets.agent_extraction.bots import stand_in
from kit.rulesets.agent_extraction.rules import scoring, ships
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.rules.fleets import MOST_SHIPS
from kit.rulesets.agent_extraction.rules.set_up import COLOURS, MOST_BONUS, fleet_name
from kit.rulesets.agent_extraction.screen import agent_prompts, go_prompts, real_table
from kit.rulesets.agent_extraction.screen.wording import end_turn, ending
from kit.rulesets.agent_extraction.settings import DEFENDER, SIDES, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

_STATUS = {
    "initiative": "the initiative test",
    "roles": "who attacks?",
    "pick": "the attacker picks a ship",
    "deploy": "deployment",
    "battle": "the battle",
    "assault": "an extraction is declared",
    "carrier": "the agent is out",
    "tally": "kills and losses",
}
_SQUADRONS = ("Alpha", "Beta", "Gamma", "Delta", "Kappa", "Sigma", "Theta", "Zeta", "Omega")


def status(settings: ExtractionSettings, view: Extraction) -> str:
    if view.over:
        return f"Game over after turn {view.turn}"
    return f"{f'Turn {view.turn}' if view.turn else 'Set-up'}: {_STATUS[view.phase]}"


def prompts(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif view.real_table:
        yield from real_table.prompts(settings, view)
    elif not view.turn and (empty := [side for side in SIDES if not view.force(side)]):
        yield _first_squadron(view, empty[0], f"The {fleet_name(view, empty[0])} has no ships.", "A1")
    elif view.phase == "pick" and not ships.candidates(settings, view):
        lacks = f"The defender has no Tier {settings.agent_tier} ship for the agent to be aboard."
        yield _first_squadron(view, DEFENDER, lacks, "A2")
    elif view.phase == "pick":
        yield from agent_prompts.pick(settings, view)
    elif view.phase == "carrier":
        yield from agent_prompts.carrier(view)
    elif view.phase == "assault":
        yield from agent_prompts.assault(settings, view, stand_in.STAND_IN if view.modelled else Combat())
    else:
        yield from (_against_the_computer if view.modelled else _between_people)(settings, view)


def add_squadron(view: Extraction) -> Prompt:
    kinds = {str(kind): f"{kind.capitalize()} (Tier {ship['tier']})" for kind, ship in ships.TYPICAL.items()}
    asks = (
        Pick("side", "Fleet", DEFENDER, {each: words.capital(fleet_name(view, each)) for each in SIDES}),
        Words("name", "Name", _spare_name(view)),
        Pick("kind", "Typical profile", "cruiser", kinds),
        Number("ships", "Ships", 3, 1, MOST_SHIPS),
    )
    return Prompt(asks=asks, choices=(Choice("Add the squadron", "add_squadron", main=True),))


def _spare_name(view: Extraction) -> str:
    return next(n for n in _SQUADRONS if n == _SQUADRONS[-1] or n not in ships.squadrons(view.units))


def _first_squadron(view: Extraction, side: str, lacks: str, rule: str) -> Prompt:
    """The form for a squadron that a fleet cannot do without, with its side and name already settled."""
    form, settled = add_squadron(view), {"side": side, "name": _spare_name(view)}
    return Prompt(
        f"{lacks} Add a squadron. More can be added under Menu, Ships.",
        rule,
        (replace(form.choices[0], args=settled),),
        tuple(ask for ask in form.asks if ask.name not in settled),
    )


def _between_people(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    if view.phase == "initiative":
        yield from _initiative()
    elif view.phase == "roles":
        yield from _roles(view)
    elif view.phase == "deploy":
        text = "Drag your ships inside your own zone, and the terrain wherever you both like."
        yield Prompt(text, "A1", (Choice("Deployment is done", "start_battle", main=True, together=True),))
    else:
        last = ending(settings, view.turn)
        text = (
            f"{last or 'Drag ships to move them. Tap one that is lost.'} Enter kills under Menu, Battle Logs."
        )
        yield Prompt(text, "A12" if last else "", (end_turn(view),))
        yield from agent_prompts.between_people(settings, view)


def _initiative() -> Iterator[Prompt]:
    roll = Choice("Roll for initiative", "roll_initiative", main=True)
    yield Prompt(
        "Each fleet rolls 2D6, and the winner chooses who attacks. Any bonuses go under Menu, Other choices.",
        "A1",
        (roll,),
    )
    bonuses = tuple(Number(c, f"{c.title()} bonus", 2, 0, MOST_BONUS) for c in COLOURS.values())
    with_them = replace(roll, label="Roll with these bonuses")
    yield Prompt(choices=(with_them,), asks=bonuses, folded="Add Fleet Tactics Bonuses")
    told = tuple(
        Choice(f"{colour.title()} attacks", "choose_attacker", {"swap": side == DEFENDER, "real_table": True})
        for side, colour in COLOURS.items()
    )
    yield Prompt(choices=told, folded="Already made the test at your table?")


def _roles(view: Extraction) -> Iterator[Prompt]:
    """The winner's choice. Both seats are told first that one answer changes their seats."""
    keep, change = ("Defend", "Attack") if view.initiative == DEFENDER else ("Attack", "Defend")
    choices = (
        Choice(keep, "choose_attacker", {"swap": False}, main=True),
        Choice(f"{change}, and swap seats", "choose_attacker", {"swap": True}),
    )
    winner = fleet_name(view, str(view.initiative))
    yield Prompt(
        f"The {winner} won. If blue attacks, you both keep your fleets, and swap colours and seats.", "A1"
    )
    yield Prompt("Attack or defend?", choices=choices, for_side=view.initiative)


def _against_the_computer(settings: ExtractionSettings, view: Extraction) -> Iterator[Prompt]:
    side = stand_in.awaited(settings, view)
    if view.phase in ("initiative", "roles"):
        text = "Against the computer, the orange fleet attacks and the blue fleet defends. Only the mission counts."
        yield Prompt(text, MODEL, (Choice("Begin", "choose_attacker", main=True),), automatic=True)
    elif view.phase == "deploy":
        yield go_prompts.deployment(settings, view, str(side))
    elif not view.going:
        roll = Choice("Roll for initiative", "roll_to_go_first", main=True)
        yield Prompt("The winner has the first go of this turn.", MODEL, (roll,), automatic=True)
    elif not side:
        decided = stand_in.mission_is_decided(settings, view)
        text = "No attempt can follow, so nobody need move." if decided else "Every squadron has had its go."
        yield Prompt(f"{text} {ending(settings, view.turn)}".strip(), MODEL, (end_turn(view),))
    else:
        yield from go_prompts.prompts(settings, view, side)
