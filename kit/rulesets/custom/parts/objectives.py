"""What the blocks that make or use objectives have in common."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from kit.core import words
from kit.core.errors import KitError
from kit.display import figures
from kit.display.scene import Disc, Handle, Label, Shape
from kit.rules import forces, geometry
from kit.rules.holding import Control
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import BOTH, EACH_SIDE, Block, Fault, Names, Plan, Question, Ref
from kit.rulesets.custom.parts.slots import Refers, Title, Word, choice, length, reference, text
from kit.rulesets.custom.state import Battle, Marker, Troop

ANY, NOBODY, MOST_OBJECTIVES = "any", "nobody", 24
CONTESTED = " (contested)"  # after a side, in the players' report of who holds an objective


def among(group: str, marker: Marker) -> bool:
    return group in (ANY, marker.group)


def marker_piece(name: str) -> str:
    return f"objective:{name}"


class Objectives(Block):
    """A block that puts a group of objectives on the table."""

    topic = "Objectives"
    name: Title = text("Name", "Objective")
    looks: str = choice("Looks like", {name: name for name in figures.OBJECTIVES})

    @property
    def is_zone(self) -> bool:
        return False

    def most_made(self, mission: Plan) -> int:
        raise NotImplementedError

    def owners(self, mission: Plan) -> tuple[str, ...]:
        """The sides that any of them belong to, with "" for nobody."""
        raise NotImplementedError

    def names(self, mission: Plan, refers: Refers) -> Names:
        return {self.name: f"“{self.name}”"} if refers == "objectives" else {}

    def added(self, state: Battle, marker: Marker, alone: bool) -> Battle:
        """The state with one more objective, numbered unless it is the only one of its name."""
        taken = [each.name for each in state.markers]
        name = marker.name if alone and marker.name not in taken else forces.spare_name(marker.name, taken)
        return state.but(markers=(*state.markers, marker.but(name=name)))

    def draw(self, mission: Plan, state: Battle) -> Iterator[Shape | Handle]:
        size = mission.header.width / 70
        for marker in state.markers:
            if marker.group != self.name or marker.gone:
                continue
            holder, piece = control(mission, state, marker)[0].side, marker_piece(marker.name)
            reach = mission.reach(marker.group, "hold")
            if marker.zone:
                yield from places.drawn(
                    places.ground(mission, marker.zone, marker.owner, state.map), "range", holder
                )
            elif reach and not marker.carrier:
                yield Disc(marker.at, reach[0], "range", holder)
            yield Disc(marker.at, size, "marker", holder, figures.OBJECTIVES[self.looks], piece)
            name = marker.name if marker.worth == 1 else f"{marker.name} ×{marker.worth:g}"
            yield Label(marker.at, name, "note", None, "above", (size, size), (name.split()[-1],), piece)


class AboutObjectives(Block):
    """A block that says what may be done with some objectives."""

    topic = "Objectives"
    objectives: Word = reference("Which objectives", "objectives", ANY, {ANY: "an objective"})

    def faults(self, mission: Plan) -> Iterable[Fault]:
        if not mission.every(Objectives):
            yield Fault("The mission has no objectives. Add some, or remove this.")


class ObjectiveAction(AboutObjectives):
    """A block that lets a unit do something at an objective."""

    does: ClassVar[str]
    side: Word = reference("Who", "side", BOTH, EACH_SIDE)
    whose: str = choice(
        "Whose objectives", {ANY: "anybody's", "own": "its own side's", "enemy": "the enemy's"}
    )
    within: float = length("Range", 1)
    tag: Word = reference("Only these units", "tag", ANY)

    def who(self) -> str:
        """The wording of which unit, at which objective."""
        return "a unit[ of {side}] within {within} of {objectives}[ that is {whose}]"

    def reach(self, group: str, do: str) -> tuple[float, str] | None:
        return (self.within, self.tag) if do == self.does and self.objectives in (ANY, group) else None

    def lets(self, side: str, do: str) -> bool:
        return do == self.does and self.side in (BOTH, side)

    def is_for(self, marker: Marker, side: str) -> bool:
        owned = self.whose == ANY or (bool(marker.owner) and (marker.owner == side) == (self.whose == "own"))
        return owned and among(self.objectives, marker) and self.side in (BOTH, side)

    def faults(self, mission: Plan) -> Iterable[Fault]:
        yield from super().faults(mission)
        if self.whose != ANY and not any(any(group.owners(mission)) for group in mission.every(Objectives)):
            yield Fault("No objective belongs to a side.", "whose")


def rule_for(mission: Plan, do: str, marker: Marker, side: str) -> ObjectiveAction | None:
    """The first block that lets a side fetch or test an objective."""
    return next((b for b in mission.every(ObjectiveAction) if b.does == do and b.is_for(marker, side)), None)


def control(mission: Plan, state: Battle, marker: Marker) -> tuple[Control, bool]:
    """Who holds an objective, and whether with no enemy there. A rule that names its group comes first."""
    holds = mission.kept(
        "holds", lambda: sorted(mission.having(Block.control), key=lambda b: not b.is_set("objectives"))
    )
    for block in () if marker.gone else holds:
        if found := block.control(mission, state, marker):
            return found
    return Control(None, "not held"), False


def holder_question(mission: Plan, state: Battle, marker: Marker, rule: str) -> Question:
    options = {NOBODY: "Nobody"} | {side: side.title() for side in mission.sides}
    if mission.lets("", "count alone"):
        options |= {side + CONTESTED: f"{side.title()}, with enemies near" for side in mission.sides}
    key = f"holds/{marker.name}"
    return Question(key, f"Who holds {marker.name}?", rule, state.report(key) or NOBODY, options)


def gap(mission: Plan, state: Battle, marker: Marker, unit: Troop) -> float:
    if not marker.zone:
        return unit.gap(marker.at)
    return max(0.0, places.gaps(places.ground(mission, marker.zone, marker.owner, state.map), unit).min())


def within_reach(mission: Plan, state: Battle, marker: Marker, unit: Troop, reach: float) -> bool:
    """On a real table the players measure, so any unit may be."""
    return unit.on_table and (state.real_table or geometry.within(gap(mission, state, marker, unit), reach))


def require_reach(
    mission: Plan, state: Battle, ref: Ref, marker: Marker, unit: Troop, block: Block, do: str
) -> None:
    """Refuse unless this unit may fetch or test an objective now."""
    reach, tag = block.reach(marker.group, do) or (0, ANY)
    rule, ref.side = mission.rule(block), forces.standing(unit).side
    if marker.gone:
        raise KitError(f"{marker.name} is no longer on the table.")
    require_go(mission, state, ref, unit.side, rule)
    ref.require(
        unit.has(tag), f"Only {mission.names('tag')[tag]} may do that, and {unit.name} is not one.", rule
    )
    if not within_reach(mission, state, marker, unit, reach):
        away = mission.measured(gap(mission, state, marker, unit))
        ref.require(
            False,
            f"{unit.name} is {away} from {marker.name}: it must be within {mission.measured(reach)}.",
            rule,
        )


def require_go(mission: Plan, state: Battle, ref: Ref, side: str, rule: str) -> None:
    ref.require(
        state.phase == "play", "That is done during a turn, once its rolls and counts are made.", rule
    )
    if state.playing not in ("", side):
        ref.require(False, f"{words.capital(mission.called(state.playing))} is playing now.", rule)
