"""The numbers of the kit's own model of moving and fighting."""

from typing import Any

from kit.rulesets.custom.parts.block import Block, Plan
from kit.rulesets.custom.parts.header import Header
from kit.rulesets.custom.parts.slots import LONGEST, amount, flag, length, whole

_ROUND_CM = 2.5  # to an inch


class Model(Block):
    """How units move and fight when a computer plays. People use their own rulebook."""

    kind, heading, topic, rank, most, numbered = "model", "Computer games", "Forces", 9, 1, False
    unit_move: float = amount("A unit's move", 1, 100, 6, "length")
    run_moves: float = amount("A run, as a multiple of a move", 1, 3, 2)
    gun_range: float = amount("Range of a unit's guns", 1, LONGEST, 18, "length")
    shots_each: int = whole("Shots from each model", 1, 4, 1)
    hits_on: int = whole("Highest D10 roll that hits", 1, 9, 5)
    saves_on: int = whole("Highest D10 roll that saves", 1, 9, 5)
    terrain_blocks: bool = flag("Terrain blocks sight", True, setting=True)
    rough_going: float = amount("Rough ground, as a multiple of its length", 1, 3, 2)
    assault_range: float = length("Reach of an assault, or 0 for none", 5)
    blows_each: int = whole("Blows from each model in an assault", 1, 4, 1)
    first_force: float = amount("Size of the first side's force", 25, 300, 100, "%")
    second_force: float = amount("Size of the second side's force", 25, 300, 100, "%")

    @classmethod
    def usual(cls, header: Header) -> "Model":
        """The model of a mission that states none, with its lengths in the mission's measure."""
        scale = 1 if header.measure == "inches" else _ROUND_CM
        lengths = (name for name, spec in cls.specs().items() if spec.unit == "length")
        return cls.of(**{name: cls.model_fields[name].default * scale for name in lengths})

    @classmethod
    def unstated(cls, header: Header) -> dict[str, Any]:
        return {"assault_range": cls.usual(header).assault_range}

    def label(self, mission: Plan, name: str) -> str:
        first, second = map(mission.called, mission.sides)
        return self.specs()[name].label.replace("the first side", first).replace("the second side", second)

    def wording(self, mission: Plan) -> str:
        return (
            "In computer games a unit moves {unit_move} and shoots, or runs {run_moves} times as far. "
            "Each model has {shots_each} × D10 at up to {gun_range}, hits on {hits_on} or less, "
            "and saves on {saves_on} or less. Or it assaults from {assault_range}, with {blows_each} × D10. "
            "Rough ground counts {rough_going} times its length. Terrain blocks sight: {terrain_blocks}. "
            "The forces are {first_force} and {second_force} of the example's."
        )
