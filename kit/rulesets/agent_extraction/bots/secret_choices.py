"""Which ship to hide the agent on, against a defender who guards one of them above the rest."""

from functools import partial
from random import Random

from kit.bots.players import Choose
from kit.bots.secret_choices import Dilemma, Option
from kit.rules.actions import Move
from kit.rulesets.agent_extraction.rules import set_up, ships
from kit.rulesets.agent_extraction.settings import ExtractionSettings
from kit.rulesets.agent_extraction.state import Example, Extraction, start


def is_due(settings: ExtractionSettings, state: Extraction) -> bool:
    return state.phase == "pick"


def afresh(settings: ExtractionSettings, state: Extraction) -> Extraction:
    """Every ship back in its zone, with the crew that it has now."""
    state.on_screen()
    unused = {"boarded": False, "captured": False, "shunted": False, "go": ""}
    fleets = tuple(ship.but(models=((0, 0),), placed=False, **unused) for ship in state.units)
    return start(settings, Example(units=fleets, terrain=state.terrain, bands=state.bands))


def _guard(hunch: str, usual: Choose, settings: ExtractionSettings, view: Extraction, rng: Random) -> Move:
    return usual(settings, view if view.revealed else view.but(agent=hunch), rng)


def pose(settings: ExtractionSettings, state: Extraction) -> Dilemma:
    fleet = ships.candidates(settings, state)
    return Dilemma(
        tuple(Option(s.name, s.centre, s.radius, moves=(Move(set_up.pick, ship=s.name),)) for s in fleet),
        tuple(Option(f"guard {s.name}", s.centre, s.radius, plays=partial(_guard, s.name)) for s in fleet),
    )
