"""The ships and their dials. The first edition's figures are from the xwing-data project."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from kit.rulesets.spy_shuttle.flying import Manoeuvre
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings

Kind = Literal["xwing", "ywing", "awing", "bwing", "tiefighter", "shuttle"]
SMALL, LARGE = 40.0, 80.0
ARCS = {SMALL: 80.9, LARGE: 84.05}  # degrees, from the base's centre


class Weapon(NamedTuple):
    name: str
    dice: int
    ranges: int = 3
    ion: bool = False
    turret: bool = False


class Craft(NamedTuple):
    name: str
    side: str
    attack: int
    agility: int
    hull: int
    shields: int
    actions: tuple[str, ...]  # besides focus
    dial: tuple[Manoeuvre, ...]
    base: float = SMALL
    ion: Weapon | None = None  # the ion weapon that it can carry

    @property
    def primary(self) -> Weapon:
        return Weapon("primary weapon", self.attack)


class Pilot(NamedTuple):
    name: str
    kind: Kind
    skill: int
    points: int


def _dial(straight: str, bank: str, turn: str, k_turn: str) -> tuple[Manoeuvre, ...]:
    ways = {
        "straight": straight,
        "bank left": bank,
        "bank right": bank,
        "turn left": turn,
        "turn right": turn,
    }
    colours = {"G": "green", "R": "red", "": "white"}
    speeds = (ways | {"K-turn": k_turn}).items()
    return tuple(Manoeuvre(int(s[0]), way, colours[s[1:]]) for way, listed in speeds for s in listed.split())


_CANNON, _TURRET = Weapon("ion cannon", 3, ion=True), Weapon("ion turret", 3, 2, ion=True, turret=True)
FIGHTERS: dict[Kind, Craft] = {
    "xwing": Craft("X-wing", REBELS, 3, 2, 3, 2, ("lock",), _dial("1G 2G 3 4", "1G 2 3", "2 3", "4R")),
    "ywing": Craft(
        "Y-wing", REBELS, 2, 1, 5, 3, ("lock",), _dial("1G 2G 3 4R", "1 2 3", "2 3R", "4R"), ion=_TURRET
    ),
    "awing": Craft(
        "A-wing",
        REBELS,
        2,
        3,
        2,
        2,
        ("lock", "boost", "evade"),
        _dial("2G 3G 4G 5G", "2G 3", "1 2G 3", "3R 5R"),
    ),
    "bwing": Craft(
        "B-wing",
        REBELS,
        3,
        1,
        3,
        5,
        ("lock", "barrel roll"),
        _dial("1G 2G 3 4R", "1G 2G 3R", "1R 2", "2R"),
        ion=_CANNON,
    ),
    "tiefighter": Craft(
        "TIE fighter",
        EMPIRE,
        2,
        3,
        3,
        0,
        ("barrel roll", "evade"),
        _dial("2G 3G 4 5", "2G 3", "1 2 3", "3R 4R"),
    ),
}
PILOTS = {
    "rookiepilot": Pilot("Rookie", "xwing", 2, 21),
    "redsquadronpilot": Pilot("Red Squadron", "xwing", 4, 23),
    "goldsquadronpilot": Pilot("Gold Squadron", "ywing", 2, 18),
    "graysquadronpilot": Pilot("Gray Squadron", "ywing", 4, 20),
    "prototypepilot": Pilot("Prototype", "awing", 1, 17),
    "greensquadronpilot": Pilot("Green Squadron", "awing", 3, 19),
    "bluesquadronpilot": Pilot("Blue Squadron", "bwing", 2, 22),
    "daggersquadronpilot": Pilot("Dagger Squadron", "bwing", 4, 24),
    "academypilot": Pilot("Academy", "tiefighter", 1, 12),
    "obsidiansquadronpilot": Pilot("Obsidian Squadron", "tiefighter", 3, 13),
    "blacksquadronpilot": Pilot("Black Squadron", "tiefighter", 4, 14),
}


SHUTTLE_DIAL = FIGHTERS["ywing"].dial


def craft(settings: ShuttleSettings, kind: Kind) -> Craft:
    """The shuttle's figures are the scenario's own (S2)."""
    if kind != "shuttle":
        return FIGHTERS[kind]
    return _shuttle(
        settings.shuttle_attack, settings.shuttle_agility, settings.shuttle_hull, settings.shuttle_shields
    )


@cache
def _shuttle(attack: int, agility: int, hull: int, shields: int) -> Craft:
    return Craft("shuttle", EMPIRE, attack, agility, hull, shields, (), SHUTTLE_DIAL, LARGE)


@cache
def dial_up_to(kind: Kind, speed: int = 5) -> Mapping[str, Manoeuvre]:
    return {
        m.name: m for m in (SHUTTLE_DIAL if kind == "shuttle" else FIGHTERS[kind].dial) if m.speed <= speed
    }
