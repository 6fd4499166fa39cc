"""The ships, their dials and their pilots, read from ships.toml."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from kit.rulesets.spy_shuttle.rules.templates import LOOP, ROLL, Manoeuvre
from kit.rulesets.spy_shuttle.settings import EMPIRE, ShuttleSettings

Arc = Literal["front", "rear", "wide", "turret"]  # each of the others includes the front
Action = Literal["lock", "evade", "boost", "barrel roll"]  # those that the kit runs, besides focus
ACTIONS: tuple[Action, ...] = ("lock", "boost", "barrel roll", "evade")
SMALL, LARGE = 40.0, 80.0
ARCS = {SMALL: 80.9, LARGE: 84.05}  # degrees, from the base's centre
RANGES = {"skill": (0, 12), "attack": (1, 8), "agility": (0, 6), "hull": (1, 20), "shields": (0, 10)}


class Weapon(NamedTuple):
    name: str
    dice: int
    ranges: int = 3
    ion: bool = False
    arc: Arc = "front"

    @property
    def turret(self) -> bool:
        return self.arc == "turret"


ION_CANNON, ION_TURRET = Weapon("ion cannon", 3, ion=True), Weapon("ion turret", 3, 2, True, "turret")


class Figures(NamedTuple):
    """What a pilot's card or an upgrade can change about a ship."""

    attack: int
    agility: int
    hull: int
    shields: int
    actions: tuple[Action, ...]


@dataclass(frozen=True, eq=False)
class Craft:
    """A kind of ship, such as the X-wing. Each is made once, and compared by identity."""

    name: str
    side: str  # that of most of its pilots
    look: str
    attack: int
    agility: int
    hull: int
    shields: int
    actions: tuple[Action, ...]
    dial: tuple[Manoeuvre, ...]
    base: float = SMALL
    arc: Arc = "front"
    ion: Weapon | None = None  # the ion weapon that it can carry
    other_actions: tuple[str, ...] = ()  # those that the kit does not run

    @cached_property
    def primary(self) -> Weapon:
        return Weapon("primary weapon", self.attack, arc=self.arc)

    @cached_property
    def top_speed(self) -> int:
        return max(manoeuvre.speed for manoeuvre in self.dial)

    @property
    def figures(self) -> Figures:
        return Figures(self.attack, self.agility, self.hull, self.shields, self.actions)


class Pilot(NamedTuple):
    id: str
    name: str  # as printed
    kind: "Kind"
    side: str
    skill: int
    points: int
    unique: bool
    figures: Figures | None  # if they are not the ship's usual ones

    @property
    def key(self) -> str:
        """Its ship and id together, since some pilots fly two ships under one id."""
        return f"{self.kind}/{self.id}"


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))


_WAYS = {
    "straight": ("straight",),
    "bank": ("bank left", "bank right"),
    "turn": ("turn left", "turn right"),
    "k-turn": ("K-turn",),
    "loop": (f"{LOOP} left", f"{LOOP} right"),
    "roll": (f"{ROLL} left", f"{ROLL} right"),
    "stop": ("stop",),
}
_COLOURS = {"G": "green", "R": "red", "": "white"}


def _craft(data: Mapping[str, Any]) -> Craft:
    attack, agility, hull, shields = data["figures"]
    dial = tuple(
        Manoeuvre(int(notch[0]), way, _COLOURS[notch[1:]])
        for shape, notches in data["dial"].items()
        for way in _WAYS[shape]
        for notch in notches.split()
    )
    return Craft(
        *(data["name"], data["side"], data["look"], attack, agility, hull, shields),
        actions=tuple(action for action in ACTIONS if action in data["actions"]),
        dial=dial,
        base=LARGE if data.get("large") else SMALL,
        arc=data.get("arc", "front"),
        ion={"cannon": ION_CANNON, "turret": ION_TURRET}.get(data.get("ion", "")),
        other_actions=tuple(action for action in data["actions"] if action not in ACTIONS),
    )


def _pilots(kind: "Kind", listed: Mapping[str, list[Any]]) -> Iterator[Pilot]:
    ship = FIGHTERS[kind]
    for key, (name, skill, points, *more) in listed.items():
        own = more[0] if more else {}
        figures = Figures._make([*own["figures"], ship.actions]) if "figures" in own else None
        yield Pilot(
            key, name.lstrip("*"), kind, own.get("side", ship.side), skill, points, "*" in name, figures
        )


_DATA = read_data("ships.toml")
if TYPE_CHECKING:
    Kind = str
else:
    Kind = Literal[(*_DATA, "shuttle")]

FIGHTERS = {kind: _craft(data) for kind, data in _DATA.items()}  # every ship but the scenario's shuttle
PILOTS = {pilot.key: pilot for kind, data in _DATA.items() for pilot in _pilots(kind, data["pilots"])}
BASES = {kind: ship.base for kind, ship in FIGHTERS.items()} | {"shuttle": LARGE}
SHUTTLE_DIAL = FIGHTERS["ywing"].dial


def craft(settings: ShuttleSettings, kind: Kind) -> Craft:
    """The kind of ship of this id. The shuttle's figures are the scenario's own (S2)."""
    if kind != "shuttle":
        return FIGHTERS[kind]
    return _shuttle(
        settings.shuttle_attack, settings.shuttle_agility, settings.shuttle_hull, settings.shuttle_shields
    )


@cache
def _shuttle(attack: int, agility: int, hull: int, shields: int) -> Craft:
    return Craft("shuttle", EMPIRE, "shuttle", attack, agility, hull, shields, (), SHUTTLE_DIAL, LARGE)


@cache
def refitted(kind: Kind, figures: Figures) -> Craft:
    return replace(FIGHTERS[kind], **figures._asdict())


@cache
def dial_up_to(kind: Kind, speed: int = 5) -> Mapping[str, Manoeuvre]:
    return {
        m.name: m for m in (SHUTTLE_DIAL if kind == "shuttle" else FIGHTERS[kind].dial) if m.speed <= speed
    }
