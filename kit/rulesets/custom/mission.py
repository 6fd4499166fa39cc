"""A whole mission: its header and blocks, its numbered rules, its numbers and its problems."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from kit.core import words
from kit.core.errors import KitError, hint
from kit.display import drawing
from kit.display.scene import Scene
from kit.rules.position import MOST_UNITS, Terrain
from kit.rules.settings import Settings
from kit.rulesets.custom.blocks import kinds
from kit.rulesets.custom.blocks.length import Length
from kit.rulesets.custom.blocks.model import Model
from kit.rulesets.custom.blocks.terrain import Scenery
from kit.rulesets.custom.blocks.turns import TurnOrder
from kit.rulesets.custom.blocks.unit import TAGS, USUAL, Units
from kit.rulesets.custom.blocks.victory import Victory
from kit.rulesets.custom.parts import groups, places
from kit.rulesets.custom.parts.block import TABLE_RULE, Block, Names, Plan
from kit.rulesets.custom.parts.header import OPPOSITE
from kit.rulesets.custom.parts.objectives import MOST_OBJECTIVES, Objectives
from kit.rulesets.custom.parts.prose import merged
from kit.rulesets.custom.parts.slots import MOST_TURNS, Refers, Slot, same_word
from kit.rulesets.custom.rules import room
from kit.rulesets.custom.state import Battle, Forces, Troop

MOST_BLOCKS = 120
_CALLED = {"landmark": "edge, half or terrain", "objectives": "group of objectives", "event": "dice table"}


class Problem(NamedTuple):
    """Why a mission cannot be played. `block` is a place in `blocks`, or None for the whole mission."""

    block: int | None
    text: str
    field: str = ""
    add: str = ""  # a kind of block that would mend it


class Number(NamedTuple):
    """One of the mission's numbers that a variant may change."""

    block: Block
    slot: Slot


@dataclass(frozen=True)
class Mission(Plan):
    """It never changes: each edit gives a new one. Its blocks are kept in the order of their kinds."""

    def __post_init__(self) -> None:
        if len(self.blocks) > MOST_BLOCKS:
            raise KitError(f"The mission has too many blocks: the limit is {MOST_BLOCKS}.")
        for kind, count in Counter(type(block) for block in self.blocks).items():
            if count > kind.most:
                raise KitError(f"There are too many {kind.kind} blocks: the limit is {kind.most}.")
        order = list(kinds())
        # Blocks are told apart by identity, so one that is given twice is copied.
        blocks = {
            id(b) if id(b) not in map(id, self.blocks[:n]) else -n: b for n, b in enumerate(self.blocks)
        }
        own = (block if key > 0 else block.but() for key, block in blocks.items())
        object.__setattr__(self, "blocks", tuple(sorted(own, key=lambda block: order.index(block.kind))))

    def __hash__(self) -> int:
        return self.kept("hash", lambda: hash((self.header, self.blocks)))

    # Edits. Each is checked as far as one block can be. What is wrong between blocks is in `problems`.

    def plus(self, *blocks: Block) -> Self:
        return replace(self, blocks=(*self.blocks, *blocks))

    def without(self, index: int) -> Self:
        return replace(self, blocks=self.blocks[:index] + self.blocks[index + 1 :])

    def edited(self, index: int, /, **changes: Any) -> Self:
        """One block changed. If that renames something, whatever referred to it follows."""
        blocks = (*self.blocks[:index], self.blocks[index].edited(**changes), *self.blocks[index + 1 :])
        after = replace(self, blocks=blocks)
        if "name" not in changes:
            return after
        for refers in ("place", "landmark", "objectives", "map", "event"):
            old, new = self.blocks[index].names(self, refers), blocks[index].names(after, refers)
            gone = {a: b for a, b in zip(old, new, strict=False) if a not in after.names(refers)}
            after = after._renamed(refers, gone)
        return after

    def headed(self, /, **changes: Any) -> Self:
        """The header changed. If a side is renamed, whatever referred to it follows."""
        after = replace(self, header=self.header.edited(**changes))
        return after._renamed("side", dict(zip(self.sides, after.sides, strict=True)))

    def _renamed(self, refers: Refers, names: Mapping[str, str]) -> Self:
        def follow(block: Block) -> Block:
            fields = (name for name, spec in block.specs().items() if spec.refers == refers)
            return block.but(**{f: names[getattr(block, f)] for f in fields if getattr(block, f) in names})

        return replace(self, blocks=tuple(map(follow, self.blocks))) if names else self

    def spelt_out(self) -> Self:
        """Each reference spelt as the thing that it names is, whatever capitals and hyphens were typed."""

        def spelt(block: Block) -> Block:
            fields = (name for name, spec in block.specs().items() if spec.refers)
            found = {name: same_word(getattr(block, name), block.options(self, name)) for name in fields}
            return block.but(**{name: word for name, word in found.items() if word})

        return replace(self, blocks=tuple(map(spelt, self.blocks)))

    # What it says.

    def names(self, refers: Refers) -> Names:
        def found() -> Names:
            sides = {side: self.called(side) for side in self.sides}
            usual = {"side": sides, "place": places.BUILT_IN, "landmark": places.BUILT_IN, "tag": TAGS}
            own = {name: told for block in self.blocks for name, told in block.names(self, refers).items()}
            return {**own, **usual.get(refers, {})}

        return self.kept(("names", refers), found)

    @cached_property
    def length(self) -> Length:
        return next(iter(self.every(Length)), Length(turns=MOST_TURNS))

    @property
    def last_turn(self) -> int:
        return self.length.last

    @cached_property
    def turn_order(self) -> TurnOrder:
        return next(iter(self.every(TurnOrder)), TurnOrder(order="shared"))

    @cached_property
    def victory(self) -> Victory:
        return next(iter(self.every(Victory)), Victory())

    @cached_property
    def model(self) -> Model:
        return next(iter(self.every(Model)), Model.usual(self.header))

    @cached_property
    def forces(self) -> Forces:
        """The example's units, none of them deployed, and its terrain."""
        blocks = self.every(Units) or USUAL
        troops = [troop for side in self.sides for block in blocks for troop in block.troops(self, side)]
        total, seen = Counter(troop.name for troop in troops), Counter[str]()
        units: list[Troop] = []
        for troop in troops:
            seen[troop.name] += 1
            units.append(
                troop.but(name=f"{troop.name} {seen[troop.name]}") if total[troop.name] > 1 else troop
            )
        terrain = tuple(piece for block in self.every(Scenery) for piece in block.pieces(self))
        return Forces.of(units=tuple(units), terrain=terrain)

    @cached_property
    def rules(self) -> dict[str, str]:
        """Each numbered rule in a sentence or two."""
        return {TABLE_RULE: self._table_rule()} | {
            self.rule(b): b.told(self) for b in self.blocks if b.numbered
        }

    def _table_rule(self) -> str:
        header, (first, second) = self.header, map(self.called, self.sides)
        told = [f"The table is {self.measured(header.width)} by {self.measured(header.depth)}."]
        told += ["Places are measured east and then north, from its south-west corner."]
        if not self.names("map"):
            told += [
                f"{words.capital(first)} has the {header.edge} edge, and {second} the {OPPOSITE[header.edge]}."
            ]
        told += [block.told(self) for block in self.every(Scenery) if self.is_fixed(block)]
        if not self.every(TurnOrder):
            told += ["A roll-off says who sets up first."]
        if not self.every(Length):
            told += [f"If nothing ends the game sooner, the kit stops it after turn {MOST_TURNS}."]
        return " ".join(told + ([] if self.every(Victory) else ["The higher score wins."]))

    def is_fixed(self, piece: Scenery) -> bool:
        """Whether a rule hangs on this terrain, so that players may not move it."""
        named = (
            getattr(b, f)
            for b in self.blocks
            for f, s in b.specs().items()
            if s.refers in ("place", "landmark")
        )
        return piece.impassable or piece.name in named

    @cached_property
    def fixed_terrain(self) -> list[Terrain]:
        return [
            piece for block in self.every(Scenery) if self.is_fixed(block) for piece in block.pieces(self)
        ]

    @property
    def goal(self) -> str:
        """How to win: the header's own words, or else the rules that score and end the game."""
        score, end = (
            merged(self, (b for b in self.blocks if b.topic == topic)) for topic in ("Score", "End")
        )
        decided = ["The higher score wins."] if score and not self.every(Victory) else []
        return self.header.goal or " ".join([*score, *decided, *end])

    @property
    def left_out(self) -> list[str]:
        """What computer games cannot play, each with its rule's number."""
        return [f"{told.rstrip('.')} ({self.rule(b)})." for b in self.blocks if (told := b.left_out(self))]

    def key(self, block: Block) -> str:
        """A block's name in messages and settings: its kind, and which of them it is if there are several."""
        alike = [id(each) for each in self.blocks if each.kind == block.kind]
        return f"{block.kind} {alike.index(id(block)) + 1}" if len(alike) > 1 else block.kind

    @cached_property
    def numbers(self) -> dict[str, Number]:
        """The numbers that its sentences state, by their names as settings."""
        found = {}
        for block in self.blocks if self.every(Model) else (*self.blocks, self.model):
            prefix = "" if isinstance(block, Model) else f"{self.key(block).replace(' ', '_')}_"
            for slot in block.sentence(self):
                if isinstance(slot, Slot) and slot.spec.setting:
                    found[prefix + slot.name] = Number(block, slot)
        return found

    def with_numbers(self, values: Mapping[str, Any]) -> Self:
        """The mission with some of `numbers` changed. The values are not checked."""
        changes: dict[int, dict[str, Any]] = {}
        for name, (block, slot) in self.numbers.items():
            if values.get(name, slot.value) != slot.value:
                changes.setdefault(id(block), {})[slot.name] = values[name]
        added = (self.model,) if id(self.model) in changes and not self.every(Model) else ()
        blocks = tuple(block.but(**changes.get(id(block), {})) for block in (*self.blocks, *added))
        return replace(self, blocks=blocks) if changes else self

    def is_like(self, other: "Mission") -> bool:
        """Whether the two have the same rules, but for their numbers."""
        mine = self.with_numbers({name: number.slot.value for name, number in other.numbers.items()})
        return [block for block in mine.blocks if block.numbered] == [b for b in other.blocks if b.numbered]

    def with_forces(self, forces: Forces) -> Self:
        """The mission with another example's units and terrain. Terrain that a rule hangs on stays."""
        kept = (
            b
            for b in self.blocks
            if not isinstance(b, Units | Scenery) or (isinstance(b, Scenery) and self.is_fixed(b))
        )
        fields, fixed = Units.specs().keys() - {"count", "name"}, {piece.name for piece in self.fixed_terrain}
        units = (
            Units(name=words.cut(u.name, 30), **{name: getattr(u, name) for name in fields})
            for u in forces.units
        )
        terrain = (
            Scenery(
                name=words.cut(piece.name, 30),
                ground=piece.kind,
                **piece.model_dump(exclude={"name", "kind"}),
            )
            for piece in forces.terrain
            if piece.name not in fixed
        )
        return self if forces == self.forces else replace(self, blocks=(*kept, *units, *terrain))

    def laid_out(self, state: Battle) -> Battle:
        for block in self.having(Block.lay_out):
            state = block.lay_out(self, state)
        return state

    def picture(self, map_: str = "") -> Scene:
        """The table before anybody deploys, on one of its maps. It can be drawn whatever its problems."""
        broken = {problem.block for problem in self._unknown_names()}
        sound = replace(self, blocks=tuple(b for n, b in enumerate(self.blocks) if n not in broken))
        if broken:
            return sound.picture(map_)
        state = self.laid_out(Battle.of(terrain=self.forces.terrain, map=map_ or places.maps(self)[0]))
        size = Settings(width=self.header.width, depth=self.header.depth)
        shapes = [shape for block in self.having(Block.draw) for shape in block.draw(self, state)]
        return drawing.draw_layout(size, state, terrain_fixed=True).plus(*shapes)

    # What is wrong with it.

    @cached_property
    def problems(self) -> list[Problem]:
        """All that stops it being played. Names that are not known come first, and alone."""
        if first := list(self._unknown_names()) or list(self._too_many()):
            return first
        found = [Problem(n, *fault) for n, block in enumerate(self.blocks) for fault in block.faults(self)]
        return [*found, *self._gaps(), *([] if found else self._forces_problems())]

    def told(self, problem: Problem) -> str:
        """A problem, after the block that it is in."""
        if problem.block is None:
            return problem.text
        block = self.blocks[problem.block]
        return f"{where(self.key(block), getattr(block, 'name', None))}: {problem.text}"

    def check(self, name: str = "") -> None:
        """Refuse a mission that has problems. `name` is its file's."""
        if self.problems:
            told = [self.told(problem) for problem in self.problems[:5]]
            more = [f"And {len(self.problems) - 5} more."] if self.problems[5:] else []
            raise KitError((f"{name}: " if name else "") + "\n".join(told + more))

    def check_names(self, name: str) -> None:
        """Refuse only a mission that names something that is not there. Any other can at least be shown."""
        if any(True for _ in self._unknown_names()):
            self.check(name)

    def _unknown_names(self) -> Iterator[Problem]:
        for index, block in enumerate(self.blocks):
            for name, spec in block.specs().items():
                if spec.refers and (value := getattr(block, name)) not in (
                    known := block.options(self, name)
                ):
                    what = _CALLED.get(spec.refers, spec.refers)
                    yield Problem(
                        index,
                        f"'{name}': there is no {what} called '{value}'. {hint(value, known)}",
                        name,
                    )

    def _gaps(self) -> Iterator[Problem]:
        for side in self.sides:
            if not any(block.rewards(self, side) for block in self.blocks):
                told = f"{words.capital(self.called(side))} cannot score or win. Add a score block for it."
                yield Problem(None, told, add="score")
        if not self.lets("", "end"):
            yield Problem(
                None, "The game cannot end. Add a length, sudden_death or break_point block.", add="length"
            )

    def _too_many(self) -> Iterator[Problem]:
        made = self.every(Objectives)
        on = (
            [g for g in made if getattr(g, "map", "every") in ("every", map_)] for map_ in places.maps(self)
        )
        if max(sum(group.most_made(self) for group in each) for each in on) > MOST_OBJECTIVES:
            yield Problem(
                self.index(made[-1]), f"There are too many objectives: the limit is {MOST_OBJECTIVES}."
            )

    def index(self, block: Block) -> int:
        return [id(each) for each in self.blocks].index(id(block))

    def _forces_problems(self) -> Iterator[Problem]:
        for side in self.sides:
            force, who = self.forces.force(side), words.capital(self.called(side))
            if not 0 < len(force) <= MOST_UNITS // 2:
                yield Problem(
                    None, f"{who} has {len(force)} units: it needs from 1 to {MOST_UNITS // 2}.", add="unit"
                )
                return
            if left := groups.divided(self, force, side)[1]:
                told = f"{who} has {words.count(len(left), 'unit')} that never come on. Add a deploy or arrive block."
                yield Problem(None, told, add="arrive" if groups.groups_of(self, side) else "deploy")
        names = [unit.name for unit in self.forces.units]
        if twice := [name for name in names if names.count(name) > 1]:
            yield Problem(None, f"Two units are called '{twice[0]}'. Give each its own name.")
            return
        for group, text in room.shortages(self, self.forces):
            yield Problem(self.index(group), text, "zone")


def where(key: str, name: object) -> str:
    """A block as a message names it."""
    return f"Block “{key}”" + (
        f" ({words.cut(name, 30)})" if isinstance(name, str) and name.isprintable() else ""
    )
