"""Pilot and upgrade cards: finding them by name or XWS id, and counting their points."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.core.text import plain, tidy
from kit.rulesets.spy_shuttle.rules.ships import (
    FIGHTERS,
    ION_CANNON,
    ION_TURRET,
    PILOTS,
    Kind,
    Pilot,
    read_data,
)

NONE = "none"  # a ship's pilot or upgrades, if it names none
LONGEST = 2000  # characters in a ship's upgrades
_SLOTS = {"ept": "elite", "amd": "astromech", "samd": "salvagedastromech", "mod": "modification"}  # in XWS
_DISCOUNTS = {"tiex1": ("system", 4), "renegaderefit": ("elite", 1)}  # off each card in that slot, down to 0
_EDITION = re.compile(r"[-_ ]*sw[a-z]\d+$|\s*\(.*\)$", re.I)
_SHORT = {"advanced": "adv", "squadron": "sq"}  # XWS shortens these in some ids


class Upgrade(NamedTuple):
    id: str
    name: str  # as printed
    slot: str
    points: int


UPGRADES = [
    Upgrade(key, name, slot, points)
    for slot, listed in read_data("upgrades.toml").items()
    for key, (name, points) in listed.items()
]
_IONS = {
    weapon: next(card for card in UPGRADES if card.id == key)
    for weapon, key in ((ION_CANNON, "ioncannon"), (ION_TURRET, "ioncannonturret"))
}


@lru_cache(maxsize=4096)
def stem(name: str) -> str:
    """What a card's ids and names have in common, whatever the edition and the squad builder."""
    bare = plain(_EDITION.sub("", name[:200]))
    for word, short in _SHORT.items():
        bare = bare.replace(word, short)
    return bare


def pilots_called(name: str) -> list[Pilot]:
    """The pilots of this name, of any ship and side. One whose id is exactly that comes first."""
    wanted = stem(name)
    found = [pilot for pilot in PILOTS.values() if wanted in (stem(pilot.id), stem(short_name(pilot)))]
    found += [pilot for pilot in PILOTS.values() if wanted == stem(pilot.name) and pilot not in found]
    return sorted(found, key=lambda pilot: plain(pilot.id) != plain(name))


@lru_cache(maxsize=1024)
def pilot_of(kind: Kind, name: str) -> Pilot | None:
    return next((pilot for pilot in pilots_called(name) if pilot.kind == kind), None)


@lru_cache(maxsize=1024)
def pilot_by_id(key: str) -> Pilot:
    """The pilot with this XWS id, or this `ship/id`."""
    found = [pilot for pilot in PILOTS.values() if key in (pilot.key, pilot.id)]
    if not found:
        raise unknown("pilot", key, dict.fromkeys(pilot.id for pilot in PILOTS.values()))
    if len(found) > 1:
        keys = words.listed((f"'{pilot.key}'" for pilot in found), "or")
        raise KitError(f"{found[0].name} flies more than one ship. Choose {keys}.")
    return found[0]


def cheapest_pilot(kind: Kind) -> Pilot:
    """A ship's cheapest pilot, of those on its usual side."""
    pilots = (pilot for pilot in PILOTS.values() if (pilot.kind, pilot.side) == (kind, FIGHTERS[kind].side))
    return min(pilots, key=lambda pilot: pilot.points)


def short_name(pilot: Pilot) -> str:
    """What its ship is called on the table."""
    return re.sub(r"(Squadron|Rookie|Prototype|Academy) Pilot$", r"\1", pilot.name.replace('"', ""))


@lru_cache(maxsize=1024)
def upgrade(name: str, slot: str = "") -> Upgrade | None:
    """The upgrade of this name. Of several, one in the given slot is preferred, and then one spelt just so."""
    wanted, slot = stem(name), _SLOTS.get(plain(slot), plain(slot))
    return min(
        (card for card in UPGRADES if wanted in (stem(card.id), stem(card.name))),
        key=lambda card: (card.slot != slot, plain(name) not in (plain(card.id), plain(card.name))),
        default=None,
    )


def names(upgrades: str) -> list[str]:
    """The names in a ship's `upgrades`, which has commas between them."""
    return [name for name in map(tidy, upgrades.split(",")) if name and name.lower() != NONE]


def fitted(kind: Kind, ion: bool, upgrades: Iterable[str]) -> tuple[bool, str]:
    """Whether a ship has its ion weapon, which the kit runs, and the printed names of its other upgrades."""
    own = _ion_card(kind)
    printed = [card.name if (card := upgrade(name)) else name for name in upgrades]
    others = [name for name in printed if not own or name != own.name]
    return ion or len(others) < len(printed), ", ".join(others) or NONE


def _ion_card(kind: Kind) -> Upgrade | None:
    weapon = FIGHTERS[kind].ion if kind in FIGHTERS else None
    return _IONS[weapon] if weapon else None


def cost(kind: Kind, ion: bool, upgrades: str) -> int:
    """The points of a ship's upgrades. One that the kit does not know costs nothing."""
    cards = [card for card in (*map(upgrade, names(upgrades)), _ion_card(kind) if ion else None) if card]
    off = dict(_DISCOUNTS[card.id] for card in cards if card.id in _DISCOUNTS)
    return sum(max(0, card.points - off[card.slot]) if card.slot in off else card.points for card in cards)


def unpriced(upgrades: str) -> list[str]:
    return [name for name in names(upgrades) if not upgrade(name)]


def generic_points(kind: Kind, skill: int) -> int:
    """The points of the ship's generic pilot of this skill, or 0 if it has none."""
    generics = (pilot for pilot in PILOTS.values() if pilot.kind == kind and not pilot.unique)
    return next((pilot.points for pilot in generics if pilot.skill == skill), 0)
