"""The numbers of the kit's own model of moving and shooting."""

from kit.rulesets.custom.parts.block import Block, Plan
from kit.rulesets.custom.parts.slots import LONGEST, amount, whole


class Model(Block):
    """How units move and shoot when a computer plays. People use their own rulebook."""

    kind, heading, topic, rank, most, numbered = "model", "Computer games", "Forces", 9, 1, False
    unit_move: float = amount("A unit's move", 1, 100, 6, "length")
    run_moves: float = amount("A run, as a multiple of a move", 1, 3, 2)
    gun_range: float = amount("Range of a unit's guns", 1, LONGEST, 18, "length")
    shots_each: int = whole("Shots from each model", 1, 4, 1)
    hits_on: int = whole("Highest D10 roll that hits", 1, 9, 5)
    saves_on: int = whole("Highest D10 roll that saves", 1, 9, 5)
    first_force: float = amount("Size of the first side's force", 25, 300, 100, "%")
    second_force: float = amount("Size of the second side's force", 25, 300, 100, "%")

    def label(self, mission: Plan, name: str) -> str:
        first, second = map(mission.called, mission.sides)
        return self.specs()[name].label.replace("the first side", first).replace("the second side", second)

    def wording(self, mission: Plan) -> str:
        return (
            "In computer games a unit moves {unit_move} and shoots, or runs {run_moves} times as far. "
            "Each model has {shots_each} × D10 at up to {gun_range}, hits on {hits_on} or less, "
            "and saves on {saves_on} or less. The forces are {first_force} and {second_force} of the example's."
        )
