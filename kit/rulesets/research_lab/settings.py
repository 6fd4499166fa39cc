"""The Research Lab's numbers and rulings. Their values are in scenarios/research-lab.toml."""

from typing import Literal, Self

from pydantic import model_validator

from kit.core.caching import by_identity
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.referee import Referee
from kit.rules.settings import number, ruling
from kit.rulesets.antares.settings import AntaresSettings

Side = Literal["blue", "orange"]
SIDES: tuple[Side, Side] = ("blue", "orange")
BLUE, ORANGE = SIDES


class LabSettings(AntaresSettings):
    width: float = number("Table width", 36, 144, unit='"')
    depth: float = number("Table depth", 24, 96, unit='"')
    lab_gap: float = number("Lab's distance from the far edge", 0, 48, "L1", unit='"')
    generator_gap: float = number("Generators' distance from the far edge", 0, 48, "L2", unit='"')
    outer_inset: float = number("Outer generators' distance from the sides", 0, 72, "L2", unit='"')
    inner_inset: float = number("Inner generators' distance from the sides", 0, 72, "L2", unit='"')
    screen_depth: float = number("Advised reach of the terrain between the corners", 1, 48, "L3", unit='"')
    entry_range: float = number("Furthest that units enter from their corner", 1, 36, "L4", unit='"')
    first_wave: int = number("Share of an army that enters on turn 1", 0, 100, "L5", unit="%")
    turns: int = number("Turns before any extra turn", 1, 12, "L6")
    held_vp: int = number("VP for a generator held", 0, 10, "L7")
    carried_vp: int = number("VP for a generator carried off", 0, 10, "L7")
    lab_vp: int = number("VP for the lab", 0, 10, "L7")
    field_radius: float = number("Radius of a generator's field", 0.5, 12, "L8", unit='"')
    passes_on: int = number("Highest D10 roll that gets a shot through a field", 0, 10, "L8")
    blast_divisor: int = number("A field divides blast hits and Net pins by", 1, 4, "L10")
    damage_threshold: int = number("Lab's Damage Threshold", 1, 20, "L13")
    damage_value: int = number("Lab's Damage Value", 1, 500, "L13")

    lab_face: Literal["back", "front"] = ruling(
        "Which face of the lab is measured from the far edge?",
        "L1",
        {"back": "Its back, the face nearest that edge", "front": "Its front, the face nearest the players"},
    )
    lab_width: float = number("Lab's width", 2, 24, "L1", "ruling", unit='"')
    lab_depth: float = number("Lab's depth", 2, 24, "L1", "ruling", unit='"')
    lab_shift: float = number("Lab's distance right of centre", -60, 60, "L1", "ruling", unit='"')
    odd_army: Literal["up", "down"] = ruling(
        "Half of an odd army, to enter on turn 1", "L5", {"up": "Round up", "down": "Round down"}
    )
    army_counted_in: Literal["units", "order-dice"] = ruling(
        "The half of an army that enters first is counted in",
        "L5",
        {"units": "Units", "order-dice": "Order dice"},
    )
    lab_control: Literal["inside", "clear"] = ruling(
        "Who controls the lab?",
        "L7",
        {
            "inside": "A unit inside, with no enemy inside",
            "clear": "A unit inside, with no enemy in control range",
        },
    )
    unit_carries: Literal["one", "any"] = ruling(
        "Generators that a unit may carry", "L7", {"one": "One", "any": "Any number"}
    )
    contact: float = number(
        "Range to pick up a generator, from base to centre", 0, 6, "L7", "ruling", unit='"'
    )
    carried_field: Literal["moves", "off"] = ruling(
        "A field while its generator is carried", "L8", {"moves": "Moves with the carrier", "off": "Is off"}
    )
    from_or_into: Literal["tested", "not-tested"] = ruling(
        "Firing from or into a field", "L8", {"tested": "Tested", "not-tested": "Not tested"}
    )
    halving: Literal["down", "up"] = ruling(
        "Halving blast hits and Net pins in a field", "L10", {"down": "Round down", "up": "Round up"}
    )
    blast_in_two: Literal["each", "once"] = ruling(
        "A blast or Net in two fields", "L10", {"each": "Halved for each", "once": "Halved once"}
    )

    arc_radius: float = number("Radius of ordinary Arc's field", 0.5, 12, "L9", "assumed", unit='"')
    arc_passes_on: int = number("Highest D10 roll that gets through ordinary Arc", 0, 10, "L9", "assumed")

    lab_cover: int = number("Cover inside the lab", 0, 5, source="model")

    @model_validator(mode="after")
    def _fits_the_table(self) -> Self:
        limits = dict.fromkeys(("outer_inset", "inner_inset"), self.width / 2)
        limits |= {"generator_gap": self.depth, "entry_range": min(self.width / 2, self.depth)}
        if name := next((name for name, most in limits.items() if getattr(self, name) > most), None):
            raise ValueError(f"'{name}' can be at most {limits[name]:g} on this table")
        if not geometry.bases_inside(geometry.rectangle(*self.lab), 0, 0, 0, self.width, self.depth):
            raise ValueError("That would put part of the lab off the table")
        return self

    @property
    def lab(self) -> tuple[float, float, float, float]:
        """L1: the lab's left, bottom, right and top."""
        return _walls(self)

    @property
    def generator_spots(self) -> list[Point]:
        """L2: where the generators start, from left to right."""
        insets = self.outer_inset, self.inner_inset
        across = sorted((*insets, *(self.width - inset for inset in insets)))
        return [(x, self.depth - self.generator_gap) for x in across]


@by_identity
def _walls(settings: LabSettings) -> tuple[float, float, float, float]:
    left = (settings.width - settings.lab_width) / 2 + settings.lab_shift
    bottom = settings.depth - settings.lab_gap - (settings.lab_depth if settings.lab_face == "back" else 0)
    return left, bottom, left + settings.lab_width, bottom + settings.lab_depth


Ref = Referee[LabSettings]
