"""What is on a ship's cards that the kit does not run."""

from collections.abc import Iterator

from kit.core import words
from kit.display.prompts import Prompt
from kit.rulesets.spy_shuttle.rules import cards
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS
from kit.rulesets.spy_shuttle.state import Ship


def reminders(ship: Ship) -> list[str]:
    pilot = cards.pilot_of(ship.kind, ship.pilot)
    has_ability = pilot.unique if pilot else ship.pilot != cards.NONE
    actions = FIGHTERS[ship.kind].other_actions if ship.kind in FIGHTERS else ()
    return [
        *([f"the pilot's ability ({ship.pilot})"] if has_ability else []),
        *cards.names(ship.upgrades),
        *(f"the {action} action" for action in actions),
    ]


def reminder_prompts(ship: Ship, folded: bool = True) -> Iterator[Prompt]:
    if cards_held := reminders(ship):
        text = f"Not run by the kit: {words.listed(cards_held)}. Apply any effect in the Umpire tab."
        yield Prompt(text, folded=f"Reminders ({len(cards_held)})" if folded else "")
