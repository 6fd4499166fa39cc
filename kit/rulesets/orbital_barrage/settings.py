"""Orbital Barrage's numbers and rulings. Their values are in scenarios/orbital-barrage.toml."""

from typing import Literal, NamedTuple, Self

from pydantic import model_validator

from kit.rules.geometry import Point
from kit.rules.referee import Referee
from kit.rules.settings import number, ruling, switch
from kit.rulesets.antares.settings import AntaresSettings

DEFENDER, ATTACKER = SIDES = ("defender", "attacker")
Side = Literal["defender", "attacker"]
Weight = Literal["heavy", "light"]


class Rock(NamedTuple):
    """What one weight of meteor does."""

    radius: float
    most_hits: int  # the top result of its die
    strike_value: int


class BarrageSettings(AntaresSettings):
    width: float = number("Table width", 36, 144, unit='"')
    depth: float = number("Table depth", 24, 96, unit='"')
    defender_points: float = number("Defender's points", 1, 1000, "B1")
    attacker_points: float = number("Attacker's points", 1, 1000, "B1")
    objective_depth: float = number("Objectives' distance from the defender's edge", 0, 96, "B2", unit='"')
    objective_inset: float = number("Flank objectives' distance from the sides", 0, 72, "B2", unit='"')
    objective_scatter: int = number("Objectives' scatter die", 1, 12, "B2")
    deployment_depth: float = number("Depth of the defender's deployment zone", 4, 48, "B3", unit='"')
    light_meteors: int = number("Light meteors a turn", 0, 4, "B4")
    heavy_meteors: int = number("Heavy meteors a turn", 0, 2, "B4")
    grid: float = number("Spacing of the meteors' aiming grid", 3, 24, "B5", unit='"')
    first_barrage: int = number("Turn of the first barrage", 1, 6, "B6")
    dash_range: float = number("Range from an aim point that allows a dash", 0, 24, "B7", unit='"')
    scatter: int = number("Meteors' scatter die", 1, 20, "B8")
    light_template: float = number("Width of a light meteor's template", 1, 16, "B9", unit='"')
    heavy_template: float = number("Width of a heavy meteor's template", 1, 16, "B9", unit='"')
    beyond_rim: float = number("Stand-in heavy template's reach beyond the light one", 0, 8, "B9", unit='"')
    light_hits: int = number("Light meteor's hit die", 1, 12, "B10")
    heavy_hits: int = number("Heavy meteor's hit die", 1, 12, "B10")
    light_sv: int = number("Light meteor's strike value (SV)", 0, 10, "B10")
    heavy_sv: int = number("Heavy meteor's strike value (SV)", 0, 10, "B10")
    turns: int = number("Turns before any extra turn", 1, 12, "B12")
    goal: int = number("Objectives to hold for the bonus VP", 1, 3, "B13")
    objective_vp: int = number("VP for an objective", 0, 10, "B13")
    goal_vp: int = number("Bonus VP for holding enough objectives", 0, 10, "B13")
    break_vp: int = number("VP for breaking the attacker", 0, 10, "B13")
    most_vp: int = number("Most VP that a side can score", 1, 50, "B13")

    winner: Literal["more-vp", "goal"] = ruling(
        "Who wins?",
        "B13",
        {"more-vp": "More VP; equal VP is a draw", "goal": "Only a side with enough objectives, else a draw"},
    )
    three_objectives: Literal["capped", "in-full"] = ruling(
        "What are all three objectives worth?",
        "B13",
        {"capped": "They stop at the most VP", "in-full": "They score in full, past the most VP"},
    )
    spare_hits: Literal["nearest", "diced", "dropped"] = ruling(
        "Meteor hits that do not divide evenly",
        "B10",
        {
            "nearest": "One each to the units nearest the impact",
            "diced": "They are diced for",
            "dropped": "They are dropped",
        },
    )
    pin_without_hit: Literal["none", "one"] = ruling(
        "A unit under a meteor that drew no hit", "B10", {"none": "Takes no pin", "one": "Takes one pin"}
    )
    same_point: Literal["allowed", "forbidden"] = ruling(
        "Two meteors on one grid point", "B4", {"allowed": "Allowed", "forbidden": "Forbidden"}
    )
    large_template: Literal["stated", "stand-in"] = ruling(
        "The text's stand-in for the heavy template makes a larger circle than its stated size",
        "B9",
        {"stated": "Use the stated size", "stand-in": "Use the stand-in's larger circle"},
    )

    dash_move: float = number("Longest dash to cover", 0, 24, "B7", "assumed", unit='"')
    dug_in_res: int = number("Res bonus for being dug in", 0, 5, "B10", "assumed")
    cover_counts: bool = switch("Terrain's cover counts against meteors", "B10", "assumed")
    break_percent: int = number(
        "Share of order dice lost that breaks the attacker", 1, 100, "B13", "assumed", unit="%"
    )

    @model_validator(mode="after")
    def _fits_the_table(self) -> Self:
        limits = {
            "objective_depth": self.depth,
            "objective_inset": self.width / 2,
            "deployment_depth": self.depth,
        }
        for name, most in limits.items():
            if getattr(self, name) > most:
                raise ValueError(f"'{name}' can be at most {most:g} on this table")
        return self

    @property
    def dug_in_bonus(self) -> int:
        return self.dug_in_res

    @property
    def objective_spots(self) -> dict[str, Point]:
        across = {
            "Left": self.objective_inset,
            "Centre": self.width / 2,
            "Right": self.width - self.objective_inset,
        }
        return {f"{name} debris": (x, self.objective_depth) for name, x in across.items()}

    @property
    def meteors(self) -> dict[Weight, int]:
        return {"heavy": self.heavy_meteors, "light": self.light_meteors}

    def points(self, side: str) -> float:
        return self.defender_points if side == DEFENDER else self.attacker_points

    def rock(self, weight: Weight) -> Rock:
        if weight == "light":
            return Rock(self.light_template / 2, self.light_hits, self.light_sv)
        stand_in = self.light_template / 2 + self.beyond_rim
        radius = self.heavy_template / 2 if self.large_template == "stated" else stand_in
        return Rock(radius, self.heavy_hits, self.heavy_sv)


Ref = Referee[BarrageSettings]
