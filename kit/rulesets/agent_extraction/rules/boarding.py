"""A boarding assault: who can join it, and how its dice fall (A3, A4)."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from kit.rules.dice import Dice
from kit.rules.geometry import within
from kit.rules.position import Layout
from kit.rulesets.agent_extraction.rules.ships import Ship, fleet, squadrons
from kit.rulesets.agent_extraction.settings import ATTACKER, MOST_CREW, MOST_DICE, ExtractionSettings

Pool = Annotated[int, Field(ge=0, le=MOST_DICE)]
Crew = Annotated[int, Field(ge=0, le=MOST_CREW)]
Result = Literal["repelled", "extracted", "captured"]
RESULTS: tuple[Result, ...] = ("repelled", "extracted", "captured")


def successes(settings: ExtractionSettings, count: int, dice: Dice, why: str, by: str = "") -> int:
    return dice.roll(settings.die, count, why, kind=f"{why} successes", by=by, good="high")


def to_capture(settings: ExtractionSettings, crew: int) -> int:
    return max(1, settings.capture_multiple * crew)


def result(settings: ExtractionSettings, left: int, crew: int) -> Result:
    """What comes of the successes left after the anti-boarding dice."""
    return "captured" if left >= to_capture(settings, crew) else "extracted" if left > 0 else "repelled"


def has_marines(settings: ExtractionSettings, ship: Ship) -> bool:
    return ship.assault > 0 and not (ship.boarded and settings.boards_once)


def in_range(settings: ExtractionSettings, ship: Ship, target: Ship) -> bool:
    return within(ship.range_to(target), settings.boarding_range)


def ready(settings: ExtractionSettings, layout: Layout[Ship]) -> list[Ship]:
    """The attacker's ships that could still board something."""
    return [ship for ship in fleet(layout, ATTACKER) if has_marines(settings, ship)]


def pool(ships: Iterable[Ship]) -> int:
    return sum(ship.assault for ship in ships)


def dice_of(party: Iterable[Ship]) -> int:
    """A party's assault dice, up to the most that the kit rolls."""
    return min(MOST_DICE, pool(party))


def strongest(settings: ExtractionSettings, layout: Layout[Ship]) -> list[Ship]:
    """The attacking squadron that has the most dice left."""
    return max(squadrons(ready(settings, layout)).values(), key=pool, default=[])


def best_party(settings: ExtractionSettings, layout: Layout[Ship], target: Ship) -> list[Ship]:
    """The ships in range, of the squadron that has the most dice there."""
    near = squadrons(ship for ship in ready(settings, layout) if in_range(settings, ship, target))
    return max(near.values(), key=pool, default=[])
