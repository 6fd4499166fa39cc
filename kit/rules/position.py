"""Units, terrain, and the base class of every game's state."""

import math
from functools import lru_cache
from itertools import repeat
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

import shapely
from pydantic import Field, StringConstraints, TypeAdapter, model_validator

from kit.core.caching import by_identities, by_identity
from kit.core.errors import unknown
from kit.core.frozen import Frozen, Name
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.settings import About, described, number

MOST_UNITS, MOST_MODELS, MOST_TERRAIN = 60, 30, 40
MOST_STEPS = 5000  # actions in a game
# Simulated games repeat many moves. Sharing their places lets caches find them by identity.
_centred = lru_cache(maxsize=4096)(geometry.centred)
_PLACE: TypeAdapter[dict[str, Point]] = TypeAdapter(dict[str, Point])


class Unit(Frozen):
    """Models on round bases. Its name is its identity."""

    also_takes: ClassVar = ("at",)  # besides its fields
    name: Name = described(About("Name"))
    side: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
    size: int = number("Models", 1, MOST_MODELS, default=5)
    base_mm: float = number("Base", 10, 200, unit="mm", default=25)
    points: float = number("Points", 0, 5000, default=0)
    models: tuple[Point, ...] = Field(default=(), max_length=MOST_MODELS)  # those still standing
    placed: bool = False

    @model_validator(mode="wrap")
    @classmethod
    def _form_up(cls, data: Any, handler: Any) -> Any:
        """Given no models, a unit forms up at full strength: around `at`, or else off the table."""
        if not isinstance(data, dict) or "models" in data:
            return handler(data)
        profile = {key: value for key, value in data.items() if key != "at"}
        unit = handler(profile)
        at = _PLACE.validate_python({"at": data.get("at", (0, 0))})["at"]
        return handler(profile | {"models": unit.formed_up(unit.size, at), "placed": "at" in data})

    @property
    def radius(self) -> float:
        return self.base_mm / geometry.MM_PER_INCH / 2

    @property
    def centre(self) -> Point:
        return geometry.kept_centre(self.models)

    @property
    def on_table(self) -> bool:
        return self.placed and bool(self.models)

    @property
    def waiting(self) -> bool:
        return not self.placed and bool(self.models)

    def formed_up(self, models: int, on: Point) -> tuple[Point, ...]:
        return geometry.formation(models, 2 * self.radius + 0.5, on)

    def gap(self, point: Point) -> float:
        """The distance from a point to the edge of the nearest base."""
        gap = min(map(math.dist, repeat(point), self.models)) - self.base_mm / geometry.MM_PER_INCH / 2
        return gap if gap > 0 else 0.0

    def moved(self, to: Point, model: int | None = None) -> Self:
        """The unit with its centre at `to`, or just one model there."""
        if model is None:
            return self.but(models=_centred(self.models, (float(to[0]), float(to[1]))), placed=True)
        return self.but(models=(*self.models[:model], to, *self.models[model + 1 :]))

    def marks(self) -> list[str]:
        """What the table shows beside its name."""
        return []


Ground = Literal["woods", "ruin", "hill", "crater", "building", "asteroids", "gas cloud", "planet"]
IN_SPACE: tuple[Ground, ...] = ("asteroids", "gas cloud", "planet")


class Terrain(Frozen):
    name: Name = described(About("Name"))
    kind: Ground = described(About("Kind"), "woods")
    width: float = number("Width", 1, 48, unit='"', default=8)
    depth: float = number("Depth", 1, 48, unit='"', default=6)
    turned: float = number("Turned", -180, 180, unit="°", default=0)
    cover: int = number("Cover", 0, 5, default=0)
    at: Point

    @property
    def is_square(self) -> bool:
        return self.kind in ("ruin", "building")

    @property
    def fullness(self) -> float:
        """The share of its width and depth that its outline fills, on average. Natural ground is lumpy."""
        return 1 if self.is_square or self.kind in ("crater", "planet") else 0.94

    @property
    def outline(self) -> tuple[Point, ...]:
        return _outline(self)

    def holds(self, models: tuple[Point, ...]) -> int:
        """How many of these models have their centre in it."""
        at, (surely, at_most, polygon) = self.at, _rings(self)
        if not models or min(map(math.dist, repeat(at), models)) > at_most:
            return 0
        if max(map(math.dist, repeat(at), models)) < surely:
            return len(models)
        return _inside(polygon, models)


@by_identities
def _inside(polygon: shapely.Polygon, points: tuple[Point, ...]) -> int:
    return int(shapely.intersects_xy(polygon, points).sum())


@by_identity
def _rings(piece: Terrain) -> tuple[float, float, shapely.Polygon]:
    """The radius of a circle inside the piece, that of one round it, and the piece itself."""
    polygon, middle = shapely.Polygon(piece.outline), shapely.Point(piece.at)
    shapely.prepare(polygon)
    return polygon.exterior.distance(middle), polygon.hausdorff_distance(middle) + 1e-6, polygon


@lru_cache(maxsize=256)
def _outline(piece: Terrain) -> tuple[Point, ...]:
    corners = geometry.rectangle(-1, -1, 1, 1)
    if not piece.is_square:
        lumps = 1 - piece.fullness
        corners = tuple(
            geometry.towards((0, 0), angle, 1 + lumps * (math.cos(math.radians(5 * angle + 40)) - 1))
            for angle in range(0, 360, 9)
        )
    sized = [(x * piece.width / 2, y * piece.depth / 2) for x, y in corners]
    return tuple(
        geometry.towards(piece.at, geometry.bearing_of((0, 0), p) + piece.turned, math.hypot(*p))
        for p in sized
    )


U = TypeVar("U", bound=Unit)


class Layout(Frozen, Generic[U]):
    """Forces and terrain."""

    units: Annotated[tuple[U, ...], Field(max_length=MOST_UNITS)] = ()
    terrain: Annotated[tuple[Terrain, ...], Field(max_length=MOST_TERRAIN)] = ()

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for names in ([unit.name for unit in self.units], [piece.name for piece in self.terrain]):
            for name in names:
                if names.count(name) > 1:
                    raise ValueError(f"Two things are called '{name}'. Give each its own name")
        return self

    def unit(self, name: str) -> U:
        for unit in self.units:
            if unit.name == name:
                return unit
        raise unknown("unit", name, (unit.name for unit in self.units))

    def feature(self, name: str) -> Terrain:
        for piece in self.terrain:
            if piece.name == name:
                return piece
        raise unknown("terrain", name, (piece.name for piece in self.terrain))

    def force(self, side: str) -> list[U]:
        return [unit for unit in self.units if unit.side == side]

    def standing(self) -> list[U]:
        return [unit for unit in self.units if unit.placed and unit.models]

    def with_unit(self, unit: U, was: str = "") -> Self:
        name = was or unit.name
        return self.but(units=tuple([unit if old.name == name else old for old in self.units]))


class Position(Layout[U], Generic[U]):
    """The state of a game. A ruleset adds its own fields."""

    turn: int = Field(default=0, ge=0, le=1000)  # 0 is the set-up
    over: bool = False
    real_table: bool = False  # the models are on a real table, and not copied onto the screen
