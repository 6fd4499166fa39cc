"""Squads from a list: first-edition XWS, and what a CSV row says of a ship."""

import json
from typing import Any

from kit.rules import words
from kit.rules.armies import (
    DEEPEST,
    Armies,
    Entry,
    Format,
    Reading,
    amended,
    check_count,
    plain,
    some,
    tidy,
    too_deep,
)
from kit.rules.errors import KitError
from kit.rules.settings import About, described
from kit.rulesets.spy_shuttle import set_up
from kit.rulesets.spy_shuttle.rounds import Ref
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, THE
from kit.rulesets.spy_shuttle.ships import FIGHTERS, PILOTS, Kind
from kit.rulesets.spy_shuttle.state import Ambush, Ship

MOST_BYTES = 1_000_000
_SHIPS: dict[str, str] = {kind: craft.name for kind, craft in FIGHTERS.items()}
_FACTIONS = {"rebel": REBELS, "rebels": REBELS, "imperial": EMPIRE, "empire": EMPIRE}
_IONS = {"ioncannon": "bwing", "ioncannonturret": "ywing"}  # and the ship that can carry each
_BOOKKEEPING = ("name", "points", "version", "vendor")
# Named pilots' skills, from the xwing-data project. An XWS id is the name in plain letters.
_ACES = {
    **{"Wedge Antilles": 9, "Luke Skywalker": 8, "Wes Janson": 8, "Jek Porkins": 7, "Kullbee Sperado": 7},
    **{"Garven Dreis": 6, "Biggs Darklighter": 5, "Hobbie Klivian": 5, "Leevan Tenza": 5},
    **{"Edrio Two Tubes": 4, "Tarn Mison": 3, "Horton Salm": 8, "Dutch Vander": 6},
    **{"Tycho Celchu": 8, "Jake Farrell": 7, "Arvel Crynyd": 6, "Gemmer Sojan": 5},
    **{"Ten Numb": 8, "Keyan Farlander": 7, "Ibtisam": 6, "Nera Dantels": 5},
    **{"Howlrunner": 8, "Mauler Mithel": 7, "Scourge": 7, "Backstabber": 6, "Dark Curse": 6},
    **{"Youngster": 6, "Night Beast": 5, "Winged Gundark": 5, "Wampa": 4, "Chaser": 3},
}


class ListedShip(Ship):
    """A list also says which ship it is, which its card cannot change."""

    kind: Kind = described(About("Ship", readings=_SHIPS | {"shuttle": "Shuttle"}))


def _add(state: Ambush, ref: Ref, side: str, kind: Kind, **details: Any) -> Ambush:
    """As the generic pilot of the nearest skill, and then with its own."""
    if kind == "shuttle":
        raise KitError("The list has two shuttles, and the scenario has one (S2).")
    pilots = (key for key, pilot in PILOTS.items() if pilot.kind == kind)
    nearest = min(pilots, key=lambda key: abs(PILOTS[key].skill - details["skill"]))
    state = set_up.add_unit(state, ref, nearest, details["name"], details["ion"])
    return amended(set_up.edit_unit, state, ref, state.units[-1], details)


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
    faction = tidy(squad.get("faction") or "")
    if not (side := _FACTIONS.get(plain(faction))):
        told = f"Its faction is '{faction}'" if faction else "It names no faction"
        raise KitError(f"{told}. Spy Shuttle is between 'rebel' and 'imperial'.")
    entries = [_entry(number, pilot, side) for number, pilot in enumerate(pilots, 1)]
    others = [
        tidy(key) for key, value in squad.items() if value and key not in (*_BOOKKEEPING, "faction", "pilots")
    ]
    name = tidy(squad.get("name") or "")
    left_out = [f"The squad's {some(others)}."] * bool(others)
    return Reading("a first-edition XWS squad" + f", {name}" * bool(name), entries, (), left_out)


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
    """In any letter case. JSON would let the second of two hide the first."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if (key := key.strip().lower()) in found:
            raise KitError(f"It gives '{tidy(key)}' twice in one place.")
        found[key] = value
    return found


def _upgrades(number: int, pilot: dict[str, Any]) -> list[str]:
    slots = pilot.get("upgrades") or {}
    if isinstance(slots, dict):
        cards = [
            card for slot in slots.values() if slot for card in (slot if isinstance(slot, list) else [slot])
        ]
        if len(cards) > 100:
            raise KitError(f"Pilot {number} has too many upgrades: the limit is 100.")
        if all(isinstance(card, str) for card in cards):
            return [tidy(card) for card in cards]
    raise KitError(
        f"""Pilot {number}'s upgrades should be listed by slot, as in {{"turret": ["ioncannonturret"]}}."""
    )


def _entry(number: int, pilot: Any, side: str) -> Entry:
    if not isinstance(pilot, dict) or not all(isinstance(pilot.get(key), str) for key in ("name", "ship")):
        raise KitError(f"Pilot {number} needs a 'name' and a 'ship'.")
    name, ship, upgrades = tidy(pilot["name"]), tidy(pilot["ship"]), _upgrades(number, pilot)
    flown = [kind for kind, craft in FIGHTERS.items() if craft.side == side]
    kind = next((kind for kind in flown if kind == plain(ship)), flown[0])
    guesses, left_out = {}, ""
    if kind != plain(ship):
        has = words.listed(_SHIPS[each] for each in flown)
        left_out = f"Its ship is '{ship}', and for {THE[side]} the kit has only the {has}."
        guesses["kind"] = f"The {_SHIPS[kind]} stands in for '{ship}'."
    unused = [card for card in upgrades if _IONS.get(plain(card)) != kind]
    ion = len(unused) < len(upgrades)
    unused += [tidy(key) for key in pilot if key not in (*_BOOKKEEPING, "ship", "upgrades")]
    if generic := PILOTS.get(plain(name)):
        name, skill = generic.name, generic.skill
    elif ace := next((ace for ace in _ACES if plain(ace) == plain(name)), None):
        name, skill, unused = ace, _ACES[ace], ["the pilot's ability", *unused]
    else:
        skill, unused = (
            min(p.skill for p in PILOTS.values() if p.kind == kind),
            ["any pilot ability", *unused],
        )
        guesses["skill"] = (
            f"The kit does not know this pilot, so its skill is {skill}. Copy it from the card."
        )
    details = {"name": name, "side": side, "kind": kind, "skill": skill, "ion": ion}
    return Entry(details, guesses, tuple(unused), left_out)


ARMIES = Armies(
    formats=(Format("a first-edition XWS squad", (".xws", ".json"), MOST_BYTES, read),),
    unit=ListedShip,
    add=_add,
    fixed=lambda ship: bool(ship.kind == "shuttle"),
)
