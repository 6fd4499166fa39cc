"""What a roster's profiles and categories say of a model, under any edition's labels."""

import re
from collections.abc import Iterable, Sequence

from kit.core.text import plain, spaced
from kit.rulesets.evacuation.formats.roster_file import Profile, Selection

BS = ("bs", "ballisticskill")
RESILIENCE = {  # by the unit's field
    "toughness": ("t", "toughness"),
    "wounds_each": ("w", "wounds"),
    "save": ("sv", "sav", "save", "armoursave", "armorsave"),
}
MOVE = ("m", "mv", "mov", "move", "movement", "moveinches", "movementinches", "speed")
_DAMAGE = re.compile(r"track|damage|degrad|bracket|remaining")
# The words of unit types, each under one spelling.
_TYPES = {
    **{word: word for word in ("jump", "jet", "pod", "beast", "cavalry", "flying", "vehicle", "transport")},
    **dict.fromkeys(("monster", "monstrous", "monsterous", "mc", "fmc"), "monster"),
    **dict.fromkeys(("bike", "biker", "jetbike"), "bike"),
    **dict.fromkeys(("walker", "dreadnought"), "walker"),
    **{"jetpack": "jet", "jumppack": "jump", "tank": "vehicle"},
}
_BESIDE_TYPES = re.compile(
    "infantry|pack|creature|drop|unit|model|type|sub|and|dedicated|character|eldar|super|heavy|fast|skimmer|flyer"
)
_PACK = re.compile(r"\b(jump|jet) ?packs?\b")


def singular(word: str) -> str:
    return re.sub(r"(?<=\w\w)(?<!s)(?<!ou)[sz]$", "", re.sub(r"men$", "man", re.sub(r"ies$", "y", word)))


def is_weapon(profile: Profile) -> bool:
    return "weapon" in profile.kind or "range" in profile.figures


def is_damage_row(profile: Profile) -> bool:
    """Whether a profile is a line of the table by which later editions weaken a wounded model."""
    return bool(_DAMAGE.search(profile.kind)) or any("remaining" in label for label in profile.figures)


def is_model(profile: Profile) -> bool:
    if is_weapon(profile) or is_damage_row(profile):
        return False
    return profile.kind in ("unit", "model") or any(label in profile.figures for label in (*BS, "t"))


def wounds_left(profile: Profile) -> int:
    """The most wounds at which a line of a damage table applies. Some rosters put them in its name."""
    told = [figure for label, figure in profile.figures.items() if "remaining" in label]
    told += re.findall(r"([\d+ -]+)(?:wounds?|w)\b", profile.name, re.I)
    return max(map(int, re.findall(r"\d{1,3}", " ".join(told))), default=0)


def figure(profile: Profile, labels: Sequence[str]) -> str:
    return next((profile.figures[label] for label in labels if label in profile.figures), "")


def unwounded(profile: Profile, rows: Sequence[Profile], labels: Sequence[str]) -> str:
    """A model's figure. A star stands for the top line of its damage table."""
    own = figure(profile, labels)
    if not rows or own.strip('*" '):
        return own
    top = max(rows, key=wounds_left)
    # Some tables only number their columns. A line of headings names them, or else they follow the stars.
    named = [label for row in rows for label, text in row.figures.items() if plain(text) in labels]
    starred = [label for label, text in profile.figures.items() if text.startswith("*")]
    numbered = [f"characteristic{place}" for place, label in enumerate(starred, 1) if label in labels]
    return figure(top, (*labels, *named, *numbered))


def stated_types(profile: Profile) -> set[str]:
    told = spaced(f"{profile.kind} {figure(profile, ('unittype', 'type', 'modeltype'))}")
    return {_TYPES[word] for word in map(singular, told.split()) if word in _TYPES}


def _named_types(name: str) -> set[str]:
    """The types in a category or rule that is a type and nothing else, unlike "Beast Hunters"."""
    each = [singular(word) for word in spaced(name).split()]
    if all(word in _TYPES or _BESIDE_TYPES.fullmatch(word) for word in each):
        return {_TYPES[word] for word in each if word in _TYPES}
    return {"walker"} if each[-1] == "dreadnought" else set()


def listed_types(parts: Iterable[Selection]) -> set[str]:
    """The types that categories, rules and wargear give."""
    found: set[str] = set()
    for part in parts:
        found.update(*map(_named_types, part.categories))
        found.update(*(_named_types(rule) - {"transport"} for rule in part.rules))
        name = spaced(part.name)
        if not re.search(r"\b(no|without|removed?|replace|w o)\b", name):
            found.update(_PACK.findall(name))
    return found
