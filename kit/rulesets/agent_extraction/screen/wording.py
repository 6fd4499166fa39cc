"""Sentences and buttons that several of Agent Extraction's screens share."""

from kit.core import words
from kit.display.prompts import Choice
from kit.rulesets.agent_extraction.odds import pools
from kit.rulesets.agent_extraction.rules import boarding
from kit.rulesets.agent_extraction.rules.combat import Combat
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.settings import ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction


def end_turn(view: Extraction) -> Choice:
    return Choice(f"End turn {view.turn}", "end_turn", main=True, together=not view.modelled)


def ending(settings: ExtractionSettings, turn: int) -> str:
    """A sentence on whether the game may end after this turn. Empty while it cannot."""
    if settings.length.is_last(turn):
        return "This is the last turn."
    highest = settings.ends_on + settings.taken_off(turn) if turn >= settings.turns else 0
    return f"After this turn, a D6 of {min(6, highest)} or less ends the game." if highest > 0 else ""


def party_odds(settings: ExtractionSettings, view: Extraction, combat: Combat, party: list[Ship]) -> str:
    """A party's dice against the agent's ship as it stands, and their exact chance."""
    dice, defence = boarding.dice_of(party), combat.defence(settings, view, view.unit(view.agent))
    chance = words.percent(pools.success(settings, dice, defence))
    return f"{words.dice(dice)} against {defence}, {chance} on the assumed dice"
