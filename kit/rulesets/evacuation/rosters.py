"""A roster's selections as Evacuation's units. Whatever the roster does not state is marked as a guess."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from kit.rules.armies import Armies, Entry, Format, Reading, check_count, plain, some
from kit.rules.position import MOST_MODELS
from kit.rulesets.evacuation import army, roster_file
from kit.rulesets.evacuation.roster_file import Profile, Selection
from kit.rulesets.evacuation.settings import SLOTS, Slot
from kit.rulesets.evacuation.weapons import GUN_NAMES, MOST_WEAPONS

Found = tuple[dict[str, Any], dict[str, str]]  # details, and why any of them is a guess

_SLOTS = {plain(name).removesuffix("s"): slot for slot, name in SLOTS.items()}
# Other editions' slots, by the nearest in 6th.
_NEAREST: dict[Slot, str] = {
    "hq": "command|warlord|character|hero|primarch",
    "fast-attack": "flyer|recon|mounted|beast",
    "elites": "retinue|heavyassault",
    "heavy-support": "lordsofwar|lordofwar|armour|warengine|support|vehicle|monster|fortification",
    "troops": "battleline",
}
_RULES = {
    "scout": "scout",
    "scouts": "scout",
    "movethroughcover": "move_through_cover",
    "movesthroughcover": "move_through_cover",
    "deepstrike": "deep_strike",
}
# How rosters spell each weapon. Of two in one unit, the earlier is kept.
_GUNS = {
    "railgun": "railgun",
    "demolisher": "demolisher(siege)?cannon",
    "laser-destroyer": "laserdestroyer",
    "multi-melta": "multimelta",
    "meltagun": "meltagun",
    "lascannon": "lascannon",
    "bright-lance": "brightlance",
    "krak-missile": "krakmissile|missilelauncher",
    "assault-cannon": "assaultcannon",
}
_BOMBS = "meltabomb"
# Old rosters often have no profile to say that a vehicle is a transport.
_CARRIERS = re.compile(
    r"\b(rhino|razorback|drop pod|land raider|chimera|immolator|trukk|devilfish|wave serpent|ghost ark)\b",
    re.I,
)


def read(content: bytes) -> Reading:
    roster = roster_file.parsed(content)
    chosen = [each for each in roster.selections if _is_unit(each) or each.cost]
    check_count(len(chosen))
    entries, spare = [], []
    for selection in chosen:
        if "transport" in plain(selection.slot):
            spare.append(selection)
        else:
            entries.append(_entry(selection))
    for transport in spare:
        _board(entries, transport)
    guessed = ["Base sizes, and moves that the roster does not give, are guessed from each unit's type."]
    if roster.system and not re.search(r"\b6th\b", roster.system, re.I):
        guessed.insert(0, f"It was made for {roster.system}, and is read as if for 6th edition.")
    options = [each.name for top in roster.selections if top not in chosen for each in top.all()]
    left_out = [f"Not units: {some(options)}."] * bool(options)
    left_out += [f"Rules for a whole force: {some(roster.rules)}."] * bool(roster.rules)
    if roster.points and abs((total := sum(each.cost for each in chosen)) - roster.points) > 0.01:
        left_out.append(
            f"The roster's own total of {roster.points:g} points. Its entries add up to {total:g}."
        )
    return Reading(
        f"a {roster.made_by} roster" + f", {roster.name}" * bool(roster.name), entries, guessed, left_out
    )


def _is_model(profile: Profile) -> bool:
    return "bs" in profile.figures and not re.search("weapon|track", profile.kind)


def _is_unit(top: Selection) -> bool:
    has_models = any(
        each.kind in ("unit", "model") or any(map(_is_model, each.profiles)) for each in top.all()
    )
    return has_models or (bool(top.cost) and _slot_called(top.slot) is not None)


def _slot_called(name: str) -> Slot | None:
    return _SLOTS.get(plain(name).removesuffix("s"))


def _types(parts: list[Selection]) -> str:
    """All that says what kind of models these are."""
    profiles = [profile for part in parts for profile in part.profiles if _is_model(profile)]
    told = [f"{p.kind} {p.figures.get('type', '')} {p.figures.get('unittype', '')}" for p in profiles]
    return " ".join([*told, *(category for part in parts for category in part.categories)]).lower()


def _entry(top: Selection) -> Entry:
    transports = _transports(top)
    own = list(top.all(but=transports))
    size, guesses = _size(top, own)
    details = {"name": top.custom_name or top.name, "points": top.cost, "transport": bool(transports), **size}
    for found, why in (
        _slot(top),
        _special_rules(top, size["size"]),
        _figures(own, transports),
        _weapons(top),
    ):
        details, guesses = details | found, guesses | why
    if named := [each.name for each in transports if not _says_transport(each)]:
        guesses["transport"] = f"{some(named)} is taken to be its dedicated transport, by its name alone."
    left_out = ""
    if not _is_unit(top):
        left_out = "It costs points, but does not seem to be a unit."
    elif "fortification" in plain(top.slot):
        left_out = "The kit has no fortifications. Add it under Terrain."
    return Entry(details, guesses, _unused(top, transports, details["weapon"]), left_out)


def _slot(top: Selection) -> Found:
    if slot := _slot_called(top.slot):
        return {"slot": slot}, {}
    also = [slot for name in top.categories if (slot := _slot_called(name))]
    nearest = [slot for slot, names in _NEAREST.items() if re.search(names, plain(top.slot))]
    guess: Slot = (*also, *nearest, "troops")[0]
    why = f"6th edition has no {top.slot} slot" if top.slot else "The roster gives it no slot"
    return {"slot": guess}, {"slot": f"{why}, so it is taken as {SLOTS[guess]}."}


def _size(top: Selection, own: list[Selection]) -> Found:
    models = sum(each.number for each in own if each.kind == "model")
    # Some lists enter a model as an upgrade that has a profile.
    models += sum(
        each.number
        for each in own[1:]
        if each.kind == "upgrade" and _stands_alone(top, each) and any(map(_is_model, each.profiles))
    )
    if not models:
        return {"size": 1}, {"size": "The roster does not count its models, so it is given 1."}
    if models > MOST_MODELS:
        return {"size": MOST_MODELS}, {
            "size": f"It has {models} models, but the kit's limit is {MOST_MODELS}."
        }
    return {"size": models}, {}


def _stands_alone(top: Selection, part: Selection) -> bool:
    """It is neither a model's wargear nor a wrapper for models."""
    return top.kind != "model" and part in top.parts and all(each.kind != "model" for each in part.all())


def _says_transport(part: Selection) -> bool:
    return "transport" in _types([part]) or any(profile.kind == "transport" for profile in part.profiles)


def _transports(top: Selection) -> tuple[Selection, ...]:
    """Its dedicated transports. A tank that could carry troops is not its own transport."""

    def within(selection: Selection) -> list[Selection]:
        return [
            found
            for part in selection.parts
            for found in ([part] if _says_transport(part) or _CARRIERS.search(part.name) else within(part))
        ]

    found = tuple(within(top))
    passengers = any(
        each.kind == "model" or any(map(_is_model, each.profiles)) for each in top.all(but=found)
    )
    if passengers and not _says_transport(top) and not _CARRIERS.search(top.name):
        return found
    return tuple(each for each in found if "dedicatedtransport" in map(plain, each.categories))


def _rules(selection: Selection) -> list[str]:
    return [*selection.rules, *(p.name for p in selection.profiles if p.kind.startswith("abilit"))]


def _field_for(rule: str) -> str | None:
    return _RULES.get(plain(rule).rstrip("0123456789"))


def _special_rules(top: Selection, size: int) -> Found:
    details, guesses = dict.fromkeys(_RULES.values(), False), {}
    for name in details:
        have = [each for each in top.all() if name in map(_field_for, _rules(each))]
        details[name] = bool(have)
        if have and top not in have and sum(each.number for each in have if each.kind == "model") < size:
            rule = name.replace("_", " ").title()
            guesses[name] = (
                f"{rule} is listed for {some(e.name for e in have)}, and is given to the whole unit."
            )
    return details, guesses


def _commonest(parts: list[Selection], *names: str) -> re.Match[str] | None:
    """The figure that most of these models have, as its number and any plus sign."""
    counts: Counter[str] = Counter()
    for part in parts:
        for profile in filter(_is_model, part.profiles):
            for figure in (profile.figures.get(name, "") for name in names):
                counts[figure] += part.number
    figures = (re.match(r"([0-9]{1,2})(\+?)", figure) for figure, _ in counts.most_common())
    return next(filter(None, figures), None)


def _figures(own: list[Selection], transports: tuple[Selection, ...]) -> Found:
    types, guesses = _types(own), {}
    large, vehicle = re.search("walker|dreadnought|monst", types), "vehicle" in types
    quick = (vehicle and not large) or re.search(r"jump|bike|cavalry|beast|flying", types)
    given = _commonest(own, "m", "move", "movement")
    move = max(min(36, int(given[1])) if given else 12 if quick else 6, 12 * bool(transports))
    details = {"move": move, "base_mm": 60 if large else 100 if vehicle else 25}
    if not (listed := _commonest(own, "bs")):
        return details, {"skill": "The roster gives no BS, so it has the usual one."}
    skill = 7 - int(listed[1]) if listed[2] else int(listed[1])  # later editions give the roll to hit
    details["skill"] = min(5, max(1, skill))
    if details["skill"] != skill:
        guesses["skill"] = f"BS {listed[0]} is taken as {details['skill']}, the nearest that the kit has."
    return details, guesses


def _carried(selection: Selection, spelling: str) -> int:
    """A weapon is often named twice, by its bearer and by itself."""
    names = (selection.name, *(p.name for p in selection.profiles if "weapon" in p.kind))
    own = selection.number * any(re.search(spelling, plain(name)) for name in names)
    return max(own, sum(_carried(part, spelling) for part in selection.parts))


def _weapons(top: Selection) -> Found:
    guns = {gun: count for gun, spelling in _GUNS.items() if (count := _carried(top, spelling))}
    best = next(iter(guns), "none")
    details = {
        "weapon": best,
        "weapons": min(MOST_WEAPONS, guns.get(best, 1)),
        "bombs": min(MOST_MODELS, _carried(top, _BOMBS)),
    }
    if len(guns) < 2:
        return details, {}
    carried = some(GUN_NAMES[gun].lower() for gun in guns)
    return details, {"weapon": f"It has {carried}. The kit keeps one kind, and took the first."}


def _unused(top: Selection, transports: tuple[Selection, ...], weapon: str) -> tuple[str, ...]:
    used = re.compile(f"{_BOMBS}|{_GUNS.get(weapon, _BOMBS)}")
    wargear = [each.name for each in top.all() if each.kind == "upgrade" and each not in (top, *transports)]
    rules = [rule for each in top.all() for rule in _rules(each) if not _field_for(rule)]
    return tuple(dict.fromkeys(name for name in (*wargear, *rules) if name and not used.search(plain(name))))


def _board(entries: list[Entry], transport: Selection) -> None:
    """Later editions list a transport by itself. It goes to a unit on foot, Troops first."""
    alone = _entry(transport)
    free = [e for e in entries if not (e.left_out or e.details["transport"]) and e.details["base_mm"] == 25]
    if not free:
        entries.append(replace(alone, left_out="It is a transport, and no unit is left to ride in it."))
        return
    rider = min(free, key=lambda e: (e.details["deep_strike"], e.details["slot"] != "troops"))
    told = (
        f"{alone.details['name']} ({transport.cost:g} points) is listed by itself, and is given to this unit."
    )
    details = {"transport": True, "points": rider.details["points"] + transport.cost}
    details["move"] = max(rider.details["move"], 12)
    entries[next(i for i, entry in enumerate(entries) if entry is rider)] = replace(
        rider,
        details={**rider.details, **details},
        guesses={**rider.guesses, "transport": told},
        unused=tuple(dict.fromkeys((*rider.unused, *_equipment(transport)))),
    )


def _equipment(transport: Selection) -> list[str]:
    parts = list(transport.all())
    return [*(e.name for e in parts[1:] if e.kind == "upgrade"), *(rule for e in parts for rule in _rules(e))]


ARMIES = Armies(
    formats=(
        Format("a BattleScribe or New Recruit roster", (".ros", ".rosz"), roster_file.MOST_BYTES, read),
    ),
    faults=army.faults,
)
