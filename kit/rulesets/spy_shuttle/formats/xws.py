"""Reading a first-edition squad in XWS, the format that X-Wing's squad builders share."""

import json
from typing import Any

from kit.core import words
from kit.core.errors import KitError
from kit.core.text import plain, tidy
from kit.rules.army_lists import DEEPEST, Entry, Reading, check_count, some, too_deep
from kit.rulesets.spy_shuttle.rules import cards
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS, Kind, Pilot
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, THE

WHAT, MOST_BYTES, MOST_UPGRADES = "a first-edition XWS squad", 1_000_000, 100
_FACTIONS = {
    **dict.fromkeys(("rebel", "rebels", "rebelalliance", "resistance"), REBELS),
    **dict.fromkeys(("imperial", "imperials", "empire", "galacticempire", "firstorder"), EMPIRE),
}
_BOOKKEEPING = ("name", "points", "version", "vendor")
_REMINDERS = (
    "The effects of pilots' abilities, and of upgrades other than ion cannons and ion turrets. They stay on each "
    "ship's card as reminders, with their points counted, and the umpire can apply them."
)


def _ship_stem(name: str) -> str:
    """A ship's id without the words that squad builders differ on."""
    bare = cards.stem(name).removesuffix("s")
    for word in ("class", "shuttle", "freighter", "fighter", "headhunter", "gunship"):
        bare = bare.replace(word, "")
    return bare


_KINDS = {_ship_stem(kind): kind for kind in FIGHTERS}


def kind_called(name: str) -> Kind | None:
    return _KINDS.get(_ship_stem(name))


def read(content: bytes) -> Reading:
    squad = _parsed(content)
    pilots = squad.get("pilots") if isinstance(squad, dict) else None
    if not isinstance(pilots, list):
        raise KitError("It is not an XWS squad: it has no list of 'pilots'.")
    check_count(len(pilots))
    if any(isinstance(pilot, dict) and "id" in pilot and "name" not in pilot for pilot in pilots) or (
        tidy(squad.get("version")).startswith("2")
    ):
        raise KitError("It is a squad for X-Wing's second edition. Spy Shuttle is for the first.")
    side = _side(tidy(squad.get("faction") or ""))
    entries = [_entry(number, pilot, side) for number, pilot in enumerate(pilots, 1)]
    others = [
        tidy(key) for key, value in squad.items() if value and key not in (*_BOOKKEEPING, "faction", "pilots")
    ]
    left_out = [_REMINDERS] if any(map(_has_reminders, entries)) else []
    left_out += [f"The squad's {some(others)}."] if others else []
    name = tidy(squad.get("name") or "")
    return Reading(f"{WHAT}, {name}" if name else WHAT, entries, (), left_out)


def _side(faction: str) -> str:
    if side := _FACTIONS.get(plain(faction)):
        return side
    told = f"Its faction is '{faction}'" if faction else "It names no faction"
    if plain(faction).startswith("scum"):
        raise KitError(
            f"{told}. Spy Shuttle is between the rebels and the Empire, so the kit has no Scum ships."
        )
    raise KitError(f"{told}. Spy Shuttle is between 'rebel' and 'imperial'.")


def _has_reminders(entry: Entry) -> bool:
    pilot = cards.pilot_of(entry.details["kind"], entry.details["pilot"])
    return not entry.left_out and (not pilot or pilot.unique or entry.details["upgrades"] != cards.NONE)


def _parsed(content: bytes) -> Any:
    try:
        squad = json.loads(content, object_pairs_hook=_keys)
    except KitError:
        raise
    except RecursionError:
        raise too_deep() from None
    except UnicodeDecodeError:
        raise KitError("It is not UTF-8 text. If it is the right file, save it again as UTF-8.") from None
    except ValueError as error:
        raise KitError(
            f"It is not an XWS squad, or its JSON is damaged or cut short: {tidy(error, 120)}."
        ) from None
    level = [squad]
    for _ in range(DEEPEST + 1):
        holders = [each for each in level if isinstance(each, dict | list)]
        level = [inner for each in holders for inner in (each.values() if isinstance(each, dict) else each)]
    if holders:
        raise too_deep()
    return squad


def _keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object with its keys in lower case. A key that is given twice is refused."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (key := key.strip().lower()) in found:
            raise KitError(f"It gives '{tidy(key)}' twice in one place.")
        found[key] = value
    return found


def _upgrades(number: int, pilot: dict[str, Any]) -> list[str]:
    """A pilot's upgrades, under their printed names where the kit knows them."""
    slots = pilot.get("upgrades") or {}
    if isinstance(slots, dict):
        held = [
            (s, card)
            for s, ids in slots.items()
            for card in (ids if isinstance(ids, list) else [ids])
            if card
        ]
        if len(held) > MOST_UPGRADES:
            raise KitError(f"Pilot {number} has too many upgrades: the limit is {MOST_UPGRADES}.")
        if all(isinstance(card, str) for _, card in held):
            named = ((tidy(slot), tidy(card.replace(",", " "))) for slot, card in held)
            return [
                known.name if (known := cards.upgrade(card, slot)) else card for slot, card in named if card
            ]
    raise KitError(
        f"""Pilot {number}'s upgrades should be listed by slot, as in {{"turret": ["ioncannonturret"]}}."""
    )


def _who(name: str, ship: str, side: str) -> tuple[Kind | None, Pilot | None]:
    """The ship and pilot that are meant. A pilot who flies only one ship settles which it is."""
    pilots = [pilot for pilot in cards.pilots_called(name) if pilot.side == side]
    if not (kind := kind_called(ship)) and len({pilot.kind for pilot in pilots}) == 1:
        kind = pilots[0].kind
    pilot = next((pilot for pilot in pilots if pilot.kind == kind), None)
    return (kind if kind and (pilot or FIGHTERS[kind].side == side) else None), pilot


def _entry(number: int, listed: Any, side: str) -> Entry:
    if not isinstance(listed, dict) or not all(isinstance(listed.get(key), str) for key in ("name", "ship")):
        raise KitError(f"Pilot {number} needs a 'name' and a 'ship'.")
    name, ship = tidy(listed["name"]), tidy(listed["ship"])
    (kind, pilot), guesses, left_out = _who(name, ship, side), {}, ""
    if not kind:
        kind = "xwing" if side == REBELS else "tiefighter"
        left_out = f"Its ship is '{ship}', which is not one of the small or large ships of {THE[side]}."
        guesses["kind"] = f"The {FIGHTERS[kind].name} stands in for '{ship}'."
    elif not kind_called(ship):
        guesses["kind"] = f"Its ship, '{ship}', is taken for its pilot's: the {FIGHTERS[kind].name}."
    ion, upgrades = cards.fitted(kind, False, _upgrades(number, listed))
    card = pilot or cards.cheapest_pilot(kind)
    points = card.points + cards.cost(kind, ion, upgrades)
    if not pilot:
        guesses["skill"] = (
            f"The kit does not know this pilot, so its skill is {card.skill}. Copy it from the card."
        )
    if unpriced := [*([] if pilot else [name]), *cards.unpriced(upgrades)]:
        points, how = _stated_points(listed, points)
        guesses["points"] = f"The kit knows no cost for {some(unpriced)}, so {how}."
    details = {
        "name": cards.short_name(pilot) if pilot else name,
        "side": side,
        "kind": kind,
        "pilot": pilot.name if pilot else name or cards.NONE,
        "skill": card.skill,
        "points": points,
        "ion": ion,
        "upgrades": upgrades,
    }
    unused = (tidy(key) for key in listed if key not in (*_BOOKKEEPING, "ship", "upgrades"))
    return Entry(details, guesses, tuple(unused), left_out)


def _stated_points(listed: dict[str, Any], counted: int) -> tuple[int, str]:
    """The points of a ship that the kit cannot count (the file's, if believable), and what to tell the user."""
    stated = tidy(listed.get("points"))
    if stated.isdecimal() and counted <= int(stated) <= 100:
        return int(stated), f"the file's {words.count(int(stated), 'point')} are used"
    return counted, "its points may be too low"
