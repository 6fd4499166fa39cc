"""A person's deployment and go against the computer. Nobody else can read the secret off a button."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from kit.bots.firefight import MODEL
from kit.core import words
from kit.display.prompts import Choice, Preview, Prompt
from kit.display.scene import Path
from kit.rules.actions import Move
from kit.rulesets.agent_extraction.bots import attacker, stand_in
from kit.rulesets.agent_extraction.bots.stand_in import STAND_IN
from kit.rulesets.agent_extraction.rules import agent, boarding, ships
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.screen.agent_prompts import DECLARE
from kit.rulesets.agent_extraction.screen.wording import party_odds
from kit.rulesets.agent_extraction.settings import ATTACKER, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

_ALL_STAY = Choice("All stay", "end_go")


def deployment(settings: ExtractionSettings, view: Extraction, side: str) -> Prompt:
    done = Choice("Deployment is done", "start_battle" if side == ATTACKER else "end_go", main=True)
    text = "Drag your ships anywhere in your zone."
    untouched = side == ATTACKER and view.agent and not any(ship.go for ship in view.force(side))
    if not (untouched and (places := _usual(settings, view).args.get("places"))):
        return Prompt(text, "A1", (done,), for_side=side)
    line_up = Choice("Line up for me", "move_ships", {"places": places}, main=True)
    return Prompt(text, "A1", (line_up, replace(done, main=False)), secret_to=side, for_side=side)


def _usual(settings: ExtractionSettings, view: Extraction) -> Move:
    return attacker.play(attacker.if_it_pays, settings, view, Random(0))


def prompts(settings: ExtractionSettings, view: Extraction, side: str) -> Iterator[Prompt]:
    squadrons = ships.squadrons(stand_in.may_go(view, side))
    if side == ATTACKER and view.agent:
        yield _attackers_go(settings, view, squadrons)
    else:
        yield _plain_go(settings, side, squadrons)
    if len(squadrons) > 1:
        stays = (*(_stay(squadron) for squadron in squadrons.values()), _ALL_STAY)
        yield Prompt(choices=stays, folded="Leave squadrons where they are", for_side=side)


def _stay(squadron: list[Ship], main: bool = False) -> Choice:
    name = squadron[0].squadron
    label = "End its go" if any(ship.go for ship in squadron) else f"{name} stays"
    return Choice(label, "end_go", {"squadron": name}, main=main)


def _up_to(settings: ExtractionSettings, squadrons: dict[str, list[Ship]]) -> str:
    speed, *others = {stand_in.speed_of(settings, ship) for each in squadrons.values() for ship in each}
    return "within the rings" if others else f"up to {words.inches(speed)}"


def _to_drag(settings: ExtractionSettings, squadrons: dict[str, list[Ship]]) -> str:
    free = [ship for squadron in squadrons.values() for ship in squadron]
    far = _up_to(settings, squadrons)
    if not any(ship.go for ship in free):
        return f"Your go: drag one squadron’s ships {far}."
    if rest := [ship.name for ship in free if not ship.go]:
        return f"You may still drag {words.listed(rest) if len(rest) < 4 else 'the rest'} {far}."
    return f"{free[0].squadron} has moved."


def _plain_go(settings: ExtractionSettings, side: str, squadrons: dict[str, list[Ship]]) -> Prompt:
    first, *others = squadrons.values()
    choices = (_stay(first), replace(_ALL_STAY, main=True)) if others else (_stay(first, main=True),)
    return Prompt(_to_drag(settings, squadrons), MODEL, choices, for_side=side)


def _attackers_go(settings: ExtractionSettings, view: Extraction, squadrons: dict[str, list[Ship]]) -> Prompt:
    """The squadron that the usual computer player would take next. The green button does as it would."""
    usual = _usual(settings, view)
    party = boarding.best_party(settings, STAND_IN.free_to_board(settings, view), view.unit(view.agent))
    strikes = usual.action is agent.declare
    places = usual.args.get("places", {})
    moving = view.unit(next(iter(places))).squadron if places else ""
    name = party[0].squadron if strikes else moving or usual.args.get("squadron") or next(iter(squadrons))
    text, choices = _to_drag(settings, squadrons), [_stay(squadrons[name], main=not (places or strikes))]
    if places:
        text = f"Your go: follow the arrows, or drag ships {_up_to(settings, squadrons)} yourself."
        choices.insert(0, Choice(f"{name} closes in", "move_ships", {"places": places}, main=True))
    if party:
        odds = f"{party[0].squadron} can board {view.agent}: {party_odds(settings, view, STAND_IN, party)}."
        text = f"{text} {odds}" if places else odds
        choices.insert(0 if strikes else len(choices), replace(DECLARE, main=strikes))
    arrows = tuple(Path((view.unit(ship).centre, to), "ghost", ATTACKER, True) for ship, to in places.items())
    return Prompt(
        text,
        MODEL,
        tuple(choices),
        secret_to=None if view.revealed else ATTACKER,
        preview=lambda _: Preview(shapes=arrows),
        for_side=ATTACKER,
    )
