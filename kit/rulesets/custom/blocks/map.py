"""One of several maps, of which a die picks one."""

from collections.abc import Iterable

from kit.rules.dice import D6, NOBODY, Dice, Die, d
from kit.rulesets.custom.parts.block import Block, Fault, Names, Plan, Ref
from kit.rulesets.custom.parts.header import EDGES
from kit.rulesets.custom.parts.slots import Refers, Title, choice, text
from kit.rulesets.custom.state import Battle


class Map(Block):
    """A layout that a die may pick. Zones and objectives say which map they belong to."""

    kind, heading, topic, rank, most, one_line = "map", "Map", "Table", 1, 6, True
    asked_as = "map, layout, deployment type, which edge"
    name: Title = text("Name", "Map")
    edge: str = choice("The first side's edge", EDGES)

    def wording(self, mission: Plan) -> str:
        die, mine = _die(mission), [id(each) for each in mission.every(Map)].index(id(self)) + 1
        faces = [str(face) for face, value in enumerate(die.values, 1) if value == mine]
        roll = faces[0] if len(faces) == 1 else f"{faces[0]} to {faces[-1]}"
        first = mission.called(mission.sides[0])
        if len(faces) == die.sides:
            return f"The map is {{name}}, and {first} has the {{edge}} edge."
        return f"On a {die.name} roll of {roll} the map is {{name}}, and {first} has the {{edge}} edge."

    def names(self, mission: Plan, refers: Refers) -> Names:
        return {self.name: self.name} if refers == "map" else {}

    def faults(self, mission: Plan) -> Iterable[Fault]:
        if [each.name for each in mission.every(Map)].count(self.name) > 1:
            yield Fault("Two maps have this name. Give each its own.", "name")

    def rolls_first(self, mission: Plan) -> bool:
        return len(mission.every(Map)) > 1

    def set_up(self, mission: Plan, state: Battle, ref: Ref) -> Battle:
        if self is not mission.every(Map)[0]:
            return state
        picked = rolled_map(mission, ref.dice)
        ref.say(f"The map is {picked.name}.", mission.rule(picked))
        return state.but(map=picked.name)


def _die(mission: Plan) -> Die:
    many = len(mission.every(Map))
    return d(many) if 6 % many else D6.worth(lambda face: (face - 1) * many // 6 + 1)


def rolled_map(mission: Plan, dice: Dice) -> Map:
    maps = mission.every(Map)
    return maps[dice.roll(_die(mission), 1, "The map", kind="Map rolls", by=NOBODY) - 1 if maps[1:] else 0]
