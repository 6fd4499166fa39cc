"""The prompts to hide a ship and to reveal one, on screen or on a real table."""

from collections.abc import Iterator, Mapping

from kit.display.prompts import Choice, Prompt, Taps, pick_name
from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle.rules import hiding
from kit.rulesets.spy_shuttle.rules.ships import SMALL
from kit.rulesets.spy_shuttle.settings import MOST_SHIPS, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush

_MEANWHILE = "Rebel ships may hide first."
_REVEALS_SHOWN = 2


def hide_prompts(settings: ShuttleSettings, view: Ambush, points: Mapping[str, Point]) -> Iterator[Prompt]:
    """A tap on an asteroid hides the next ship. `points` has where each asteroid's number is drawn."""
    if not points:
        return
    squad, taps = view.force(REBELS), (Taps("asteroid", "Asteroid", 1, points, SMALL),)
    room = settings.shared_asteroid == "allowed" or len(view.hidden()) < len(points)
    asked = None
    if ship := next((ship for ship in squad if not ship.hidden), None):
        whom = f"a ship, called {ship.name} here" if view.off_screen else ship.name
        asked = f"Tap an asteroid to hide {whom}.", Choice("Hide", "hide", {"unit": ship.name})
    elif view.off_screen and len(squad) < MOST_SHIPS:
        asked = "To hide another ship, tap its asteroid.", Choice("Hide", "hide_another")
    if asked and room:
        yield Prompt(asked[0], "S5", asked[1:], taps, REBELS, _MEANWHILE, instant=True)
    if squad:
        asks = (pick_name("asteroid", "Asteroid", points),)
        choices = tuple(Choice(f"Hide {ship.name}", "hide", {"unit": ship.name}) for ship in squad)
        yield Prompt("", "", choices, asks, REBELS, _MEANWHILE, folded="Hide any ship, or change its place")


def reveal_prompts(view: Ambush, text: str, otherwise: Choice) -> Iterator[Prompt]:
    """A button for each ship that may reveal by choice, beside the one that goes on without."""
    choices = [
        Choice(f"Reveal {ship.name}", "reveal", {"unit": ship.name}) for ship in hiding.may_reveal(view)
    ]
    yield Prompt(text, "S6" if choices else "", (otherwise, *choices[:_REVEALS_SHOWN]))
    if others := choices[_REVEALS_SHOWN:]:
        yield Prompt(choices=tuple(others), folded="Reveal another ship")
