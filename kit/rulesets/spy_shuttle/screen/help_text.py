"""Help beside the prompts: the base game's terms, and reminders of cards that the kit does not run."""

from collections.abc import Iterator

from kit.core import words
from kit.display.prompts import Prompt
from kit.rulesets.spy_shuttle.rules import cards
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS
from kit.rulesets.spy_shuttle.state import Ship

TERMS = {
    "round": "Each round, both sides set their dials in secret. Ships then move and take an action, "
    "lowest pilot skill first. Then they shoot, highest first.",
    "stress": "A red move gives one stress, and a green move removes one. "
    "A stressed ship takes no action, and flies a white 2 straight in place of a red move.",
    "asteroid": "A ship that hits an asteroid loses its action, and rolls an attack die for damage. "
    "It cannot shoot while it is on the asteroid.",
    "bump": "Bumping: a ship that would end on another stops short and loses its action. "
    "Ships that touch cannot shoot each other.",
    "focus": "A focus token turns every focus face of one roll into a hit, or into an evade when defending. "
    "It lasts this round.",
    "evade": "An evade token adds one evade to a defence roll, which cancels a hit. It lasts this round.",
    "lock": "A target lock is taken on one enemy at range 1 to 3, and kept until it is spent "
    "to reroll any dice of an attack on that ship.",
    "boost": "A boost is an action that flies an extra 1 straight or 1 bank. It may not go onto anything.",
    "barrel roll": "A barrel roll is an action that shifts the ship sideways by a 1 straight, still facing the "
    "same way. It may not go onto anything.",
    "ion": "An ion hit does exactly 1 damage and gives an ion token. One token ionises a small ship, and two a "
    "large one: its next move is a white 1 straight, and then the tokens go.",
    "stunts": "A K-turn is a straight and a Segnor's loop a bank, after which the ship turns round. A Tallon roll "
    "is a turn, and then a quarter turn more. After a bump the ship does not turn. A stop leaves it where it is.",
    "arcs": "A turret fires in any direction. A rear arc is the front arc mirrored, and a wide arc is the front "
    "half of the base. Both are for the primary weapon only.",
    "dice": "Of an attack die's 8 faces, 3 are hits, 1 is a critical hit and 2 are focus. "
    "Of a defence die's 8, 3 are evades and 2 are focus. Each evade dodges one hit.",
}


def explained(*terms: str, folded: str = "") -> Iterator[Prompt]:
    return (Prompt(TERMS[term], folded=folded) for term in TERMS if term in terms)


def reminders(ship: Ship) -> list[str]:
    """What is on a ship's cards that the kit does not run."""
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
