"""The button that ends a player's turn, and the warning that the shuttle is rolled for."""

from kit.display.prompts import Choice, Prompt
from kit.rulesets.evacuation.rules import turns
from kit.rulesets.evacuation.settings import EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation


def _label(view: Evacuation) -> str:
    return f"End the {view.playing}'s turn"


def button(settings: EvacuationSettings, view: Evacuation) -> Choice:
    """The way to end a turn while there is still something else to do."""
    shuttle = turns.shuttle_roll_follows(settings, view)
    return Choice("End turn, and roll for the shuttle" if shuttle else _label(view), "end_turn")


def prompt(settings: EvacuationSettings, view: Evacuation, text: str) -> Prompt:
    """A step whose one button ends the turn."""
    end = Choice(_label(view), "end_turn", main=True)
    if not turns.shuttle_roll_follows(settings, view):
        return Prompt(text, choices=(end,), for_side=view.playing)
    text += f" Then a D6: on {settings.leaves_on}+ the last shuttle leaves, and the defender wins."
    return Prompt(text.strip(), "E11", (end,), for_side=view.playing)
