"""A game of The Research Lab at one moment. Nothing in it is secret."""

from typing import Literal, Self

from pydantic import Field, model_validator

from kit.core.caching import by_identities, by_identity
from kit.core.errors import unknown
from kit.core.frozen import Frozen
from kit.rules import plane
from kit.rules.geometry import MM_PER_INCH, Point
from kit.rules.position import Layout, Terrain
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.state import Engagement
from kit.rulesets.research_lab.settings import BLUE, LabSettings, Side

MOST_ARCS = 12
Claim = Literal["nobody", "blue", "orange", "blue-off", "orange-off"]
Holder = Literal["measured", "blue", "orange", "nobody"]


class Bearer(Squad):
    """A squad that may carry generators."""

    carrying: tuple[str, ...] = ()
    gone: bool = False  # it has carried one off the table

    @property
    def waiting(self) -> bool:
        return not self.placed and not self.gone and bool(self.models)

    @property
    def circle(self) -> tuple[Point, float]:
        """Its centre, and how far from there its bases reach."""
        centre, spread = plane.circle(self.models)
        return centre, spread + self.base_mm / MM_PER_INCH / 2

    def marks(self) -> list[str]:
        return [*(f"has {name}" for name in self.carrying), *super().marks()]


class Marker(Frozen):
    name: str
    at: Point


class Generator(Marker):
    """A shield generator. `at` is where it last lay. While it is carried, its carrier knows where it is."""

    claim: Claim = "nobody"  # carried off, or ticked as held with no carrier on screen

    @property
    def off(self) -> bool:
        return self.claim.endswith("-off")


class Race(Engagement[Bearer]):
    """The state of a game."""

    left_corner: Side = BLUE
    corners_settled: bool = False
    generators: tuple[Generator, ...] = ()
    arcs: tuple[Marker, ...] = Field(default=(), max_length=MOST_ARCS)  # ordinary Arc
    lab_damage: int = Field(default=0, ge=0)
    lab_ticked: Holder = "measured"  # a ticked holder overrides what is measured
    to_count: tuple[Claim | Literal["lab"], ...] = ()  # on a real table, what is still to be asked at the end

    def ground(self, settings: LabSettings) -> tuple[Terrain, ...]:
        """The terrain, and the lab while it stands."""
        return self.terrain if self.lab_damage >= settings.damage_value else _with_lab(settings, self.terrain)

    def generator(self, name: str) -> Generator:
        for generator in self.generators:
            if generator.name == name:
                return generator
        raise unknown("generator", name, (generator.name for generator in self.generators))

    def with_generator(self, new: Generator) -> Self:
        return self.but(generators=tuple(new if old.name == new.name else old for old in self.generators))

    def carrier(self, generator: Generator) -> Bearer | None:
        for unit in self.units:
            if generator.name in unit.carrying and unit.on_table:
                return unit
        return None

    def carriers(self) -> dict[str, Bearer]:
        """Each carried generator's name, with the unit that has it."""
        return {name: unit for unit in self.units for name in unit.carrying if unit.on_table}

    def place_of(self, generator: Generator) -> Point:
        carrier = self.carrier(generator)
        return carrier.centre if carrier else generator.at

    def loose(self) -> list[Generator]:
        """The generators that nobody holds or has carried off."""
        carried = self.carriers()
        return [each for each in self.generators if each.claim == "nobody" and each.name not in carried]

    def waiting(self, side: str) -> list[Bearer]:
        return [unit for unit in self.force(side) if unit.waiting]


@by_identity
def building(settings: LabSettings) -> Terrain:
    """The lab, as the kit's model sees it."""
    left, bottom, right, top = settings.lab
    size = {"width": settings.lab_width, "depth": settings.lab_depth}
    middle = (left + right) / 2, (bottom + top) / 2
    return Terrain.of(name="the lab", kind="building", at=middle, cover=settings.lab_cover, **size)


@by_identities
def _with_lab(settings: LabSettings, terrain: tuple[Terrain, ...]) -> tuple[Terrain, ...]:
    return *terrain, building(settings)


class Example(Layout[Bearer]):
    @model_validator(mode="after")
    def _empty_handed(self) -> Self:
        for unit in self.units:
            if unit.carrying or unit.gone:
                raise ValueError(f"{unit.name} cannot start with a generator")
        return self


def start(settings: LabSettings, example: Example) -> Race:
    spots = enumerate(settings.generator_spots, 1)
    generators = tuple(Generator(name=f"Generator {number}", at=at) for number, at in spots)
    return Race(units=example.units, terrain=example.terrain, generators=generators)


def view(state: Race, viewer: str) -> Race:
    return state
