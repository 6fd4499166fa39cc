"""The kit's weapons among a roster's wargear: which, how many, and whether they are twin-linked."""

import re
from typing import Any, NamedTuple

from kit.core.text import spaced
from kit.rules.army_lists import Entry, some
from kit.rules.position import MOST_MODELS
from kit.rulesets.evacuation.formats.roster_file import Selection
from kit.rulesets.evacuation.formats.roster_profiles import is_weapon
from kit.rulesets.evacuation.rules.weapons import GUNS, MOST_WEAPONS, Gun

# How rosters spell each weapon. Of two in one unit, the earlier is kept.
_GUNS: dict[Gun, str] = {
    "railgun": "rail ?gun",
    "demolisher": "demolisher (?:siege )?cannon",
    "laser-destroyer": "laser destroyer",
    "multi-melta": "multi ?melta",
    "meltagun": "melta ?gun",
    "lascannon": "las ?cannon",
    "bright-lance": "bright ?lance",
    "krak-missile": "krak missile|missile launcher",
    "assault-cannon": "assault cannon",
}
_BOMBS = "melta ?bomb"
_NUMBERS = {"two": 2, "pair": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = re.compile(rf"(?:^|\b(?=\d+ ?x\b))(?:a )?(\d{{1,2}}|{'|'.join(_NUMBERS)}) ?x?\b|\bx ?(\d{{1,2}})\b")
_AND = re.compile(r"\b(?:and|with)\b|\bw/|[&+,:]", re.I)
_TWIN = re.compile(r"\b(twin|twinlinked|tl)\b")


class Carried(NamedTuple):
    weapons: int
    twin_linked: int  # of them


def _items(name: str) -> list[str]:
    """The pieces of wargear in a name: "Lascannon and two flamers" holds two."""
    return [spaced(item) for item in _AND.split(re.sub(r"(?i)\b(\d+)[x×]", r"\1x ", name.replace("×", "x")))]


def _is(spelling: str, item: str) -> bool:
    return bool(re.search(rf"\b(?:{spelling})s?\b", item))


def _how_many(item: str) -> int:
    if count := _COUNT.search(item):
        return _NUMBERS.get(count[1]) or int(count[1] or count[2])
    return 2 if "sponsons" in item.split() else 1


def _carried(selection: Selection, spelling: str) -> Carried:
    """How many of a weapon a selection has. It is often named twice, by its bearer and by itself."""
    rows = [p for p in selection.profiles if is_weapon(p) and _is(spelling, spaced(p.name))]
    items = _items(selection.name)
    named = [item for item in items if _is(spelling, item)] or (items[-1:] if rows else [])
    rules = [*(text for row in rows for text in row.figures.values()), *(selection.rules if rows else ())]
    linked = any(_TWIN.search(spaced(row.name)) for row in rows) or any(
        "twin linked" in spaced(rule) for rule in rules
    )
    counts = [(selection.number * _how_many(item), item) for item in named]
    twins = [count for count, item in counts if _TWIN.search(item) or (linked and len(named) == 1)]
    below = [_carried(part, spelling) for part in selection.parts]
    return Carried(
        max(sum(count for count, _ in counts), sum(each.weapons for each in below)),
        max(sum(twins), sum(each.twin_linked for each in below)),
    )


def weapons(top: Selection) -> Entry:
    guns = {gun: found for gun, spelling in _GUNS.items() if (found := _carried(top, spelling)).weapons}
    bombs, guesses = _carried(top, _BOMBS).weapons, {}
    details: dict[str, Any] = {"weapon": "none", "bombs": min(MOST_MODELS, bombs)}
    if bombs > MOST_MODELS:
        guesses["bombs"] = f"It has {bombs} melta bombs, but the kit's limit is {MOST_MODELS}."
    if not guns:
        return Entry(details, guesses)
    best, (count, linked) = next(iter(guns.items()))
    details |= {"weapon": best, "weapons": min(MOST_WEAPONS, count), "twin_linked": linked == count}
    if len(guns) > 1:
        carried = some(GUNS[gun].name for gun in guns)
        guesses["weapon"] = f"It has {carried}. The kit keeps one kind, and took the first."
    if count > MOST_WEAPONS:
        guesses["weapons"] = f"It has {count} {GUNS[best].name}s, but the kit's limit is {MOST_WEAPONS}."
    if 0 < linked < count:
        guesses["twin_linked"] = (
            f"Twin-linked is left off: the roster gives it to {linked} of its {count} {GUNS[best].name}s."
        )
    return Entry(details, guesses)


def is_kept(name: str, weapon: Any) -> bool:
    """Whether a piece of wargear is nothing but the unit's gun or its bombs."""
    return all(_is(f"{_BOMBS}|{_GUNS.get(weapon, _BOMBS)}", item) for item in _items(name))
