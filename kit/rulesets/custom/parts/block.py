"""What a block is, and what it may ask of the mission that it is in."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, wraps
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, cast

from shapely.geometry.base import BaseGeometry

from kit.core import words
from kit.display.prompts import Prompt
from kit.display.scene import Handle, Shape
from kit.rules.actions import Action, Move, Owner, owned_by
from kit.rules.geometry import Point
from kit.rules.holding import Control
from kit.rules.ledger import Entry
from kit.rules.referee import Referee
from kit.rulesets.custom.parts.header import Header
from kit.rulesets.custom.parts.slots import Refers, Slot, Slotted
from kit.rulesets.custom.state import Battle, Marker, Step

Ref = Referee[Any]
Topic = Literal["Table", "Forces", "Objectives", "Arrivals and exits", "Turns", "Events", "Score", "End"]
Names = Mapping[str, str]  # each name, and how it reads in a sentence
BOTH, TABLE_RULE = "both", "M1"
EACH_SIDE = {BOTH: "each side"}
B = TypeVar("B", bound="Block")
T = TypeVar("T")
A = TypeVar("A", bound=Action)
_CLAUSE, _SLOT = re.compile(r"\[([^\]]*)\]"), re.compile(r"\{(\w+)\}")


class Fault(NamedTuple):
    """What is wrong with a block, and which of its fields to change."""

    text: str
    field: str = ""


class Want(NamedTuple):
    """Something that a computer player should try for, and about how many points hang on it."""

    do: Literal["hold", "fetch", "test", "stand", "leave", "attack", "survive"]
    worth: float
    marker: str = ""  # to hold, fetch or test
    place: str = ""  # to stand in, or to bring it to
    tag: str = "any"  # the units that can do it, or the enemies to attack
    each: bool = False  # every unit that does it earns as much
    within: float | None = None  # how near to the marker any unit must be, if no rule for holding says
    guessed: bool = False  # the marker counts only if it is the secret pick


class Offer(NamedTuple):
    """Something that a side may do now: a button for a person, and a move for a computer."""

    label: str
    move: Move
    rule: str
    wise: bool = True  # a computer player takes it whenever it can


class Question(NamedTuple):
    """Something that only the players can tell the kit. With no `options`, the answer is a number."""

    key: str
    label: str
    rule: str
    usual: str | float = 0
    options: Names | None = None
    low: float = 0
    high: float = 10_000


class Block(Slotted):
    """One sentence of a mission. A subclass in blocks/ sets `kind`, and overrides what it has a say in."""

    kind: ClassVar[str]  # its heading in a file
    heading: ClassVar[str]  # its name on screen
    topic: ClassVar[Topic]
    rank: ClassVar[int] = 5  # its place within its topic
    most: ClassVar[int] = 20  # in one mission
    numbered: ClassVar[bool] = True  # whether it is a rule of its own
    one_line: ClassVar[bool] = False  # how a file lays it out
    asked_as: ClassVar[str] = ""  # the words that players use for it
    actions: ClassVar[tuple[Action, ...]] = ()  # what it lets players do

    @classmethod
    def unstated(cls, header: Header) -> dict[str, Any]:
        """What keys that a file leaves out are taken as, where that hangs on the mission's measure."""
        return {}

    # Its sentence.

    def wording(self, mission: "Plan") -> str:
        """The sentence, with {field} for a slot. A [clause] is left out while its first slot is at its default."""
        raise NotImplementedError

    def sentence(self, mission: "Plan") -> list[str | Slot]:
        """Its words and slots in order. `more` has the slots that it does not mention."""
        pieces = enumerate(_SLOT.split(self._in_use(mission)))
        return [self.slot(mission, piece) if n % 2 else piece for n, piece in pieces if piece]

    def told(self, mission: "Plan") -> str:
        """The sentence as plain text."""
        told = ""
        for piece in self.sentence(mission):
            opens = not told or told.endswith(". ")
            said = piece if isinstance(piece, str) else piece.shown
            told += words.capital(said) if opens else said
        return told if told.endswith((".", "!", "?", "。")) else f"{told}."

    def more(self, mission: "Plan") -> list[Slot]:
        """The slots that make a difference to it, but that its sentence does not mention as it stands."""
        left_out = {*_SLOT.findall(self._in_use(mission)), *self.idle(mission)}
        return [self.slot(mission, name) for name in self.specs() if name not in left_out]

    def idle(self, mission: "Plan") -> Iterable[str]:
        """The fields that make no difference, given the others."""
        return ()

    def slot(self, mission: "Plan", name: str) -> Slot:
        spec, value, options = self.specs()[name], getattr(self, name), self.options(mission, name)
        if spec.type in ("choice", "reference"):
            shown = options.get(value, value)
        elif spec.type in ("whole", "number"):
            shown = mission.measured(value) if spec.unit == "length" else f"{value:g}{spec.unit}"
        elif spec.type == "switch":
            shown = "yes" if value else "no"
        elif spec.type in ("point", "points"):
            shown = words.listed(map(words.place, [value] if spec.type == "point" else value))
        else:
            shown = words.listed(value) if spec.type == "turns" else value
        return Slot(name, spec, value, shown, options)

    def options(self, mission: "Plan", name: str) -> Names:
        """What a choice or a reference may be, and how each reads."""
        spec = self.specs()[name]
        return {**spec.choices, **mission.names(spec.refers)} if spec.refers else spec.choices

    def is_set(self, name: str) -> bool:
        return bool(getattr(self, name) != type(self).model_fields[name].default)

    def _in_use(self, mission: "Plan") -> str:
        return _CLAUSE.sub(
            lambda c: c[1] if self.is_set(_SLOT.findall(c[1])[0]) else "", self.wording(mission)
        )

    def title(self, mission: "Plan") -> str:
        """A few words for the index of rules."""
        return str(getattr(self, "name", "")) or self.heading

    # What it adds to the mission, and what is wrong with it.

    def names(self, mission: "Plan", refers: Refers) -> Names:
        """The names of this sort that it gives other blocks to refer to."""
        return {}

    def shape(self, mission: "Plan", place: str, side: str, map_: str) -> BaseGeometry | None:
        """The ground that one of its names stands for, as `side` means it."""
        return None

    def faults(self, mission: "Plan") -> Iterable[Fault]:
        """Asked only once every reference in the mission is sound."""
        return ()

    def rewards(self, mission: "Plan", side: str) -> bool:
        """Whether it gives this side a way to score or win."""
        return False

    def lets(self, side: str, do: str) -> bool:
        """Whether it makes something possible that another block needs, such as to "leave", "pick" or "end"."""
        return False

    def left_out(self, mission: "Plan") -> str:
        """What of it computer games cannot play."""
        return ""

    def draw(self, mission: "Plan", state: Battle) -> Iterable[Shape | Handle]:
        return ()

    # Its rule in the set-up.

    def rolls_first(self, mission: "Plan") -> bool:
        """Whether its `set_up` rolls dice."""
        return False

    def set_up(self, mission: "Plan", state: Battle, ref: Ref) -> Battle:
        return state

    def lay_out(self, mission: "Plan", state: Battle) -> Battle:
        """Put what is fixed on the table, once the map is known."""
        return state

    def waits_for(self, mission: "Plan", state: Battle) -> tuple[str, ...]:
        """The sides that must make a choice for it before anybody deploys."""
        return ()

    def choose(self, mission: "Plan", view: Battle, side: str, rng: Random) -> Move:
        """A legal choice for a side that it waits for."""
        raise NotImplementedError

    def choices(self, mission: "Plan", view: Battle, side: str) -> list[Move]:
        """Some legal choices that differ widely, for a player to weigh."""
        return []

    def prompt(self, mission: "Plan", view: Battle, side: str) -> Prompt:
        """How a person makes that choice."""
        raise NotImplementedError

    # Its rule in play.

    def questions(self, mission: "Plan", state: Battle, step: Step) -> Iterable[Question]:
        """What it must be told before this moment."""
        return ()

    def happen(self, mission: "Plan", state: Battle, ref: Ref, step: Step) -> Battle:
        """What it does at one of the moments of a turn."""
        return state

    def settle(self, mission: "Plan", state: Battle, ref: Ref) -> Battle:
        """What it does whenever something has moved, been lost or been scored."""
        return state

    def offers(self, mission: "Plan", view: Battle, side: str) -> Iterable[Offer]:
        return ()

    def control(self, mission: "Plan", state: Battle, marker: Marker) -> tuple[Control, bool] | None:
        """If it says who holds this objective: who does, and whether with no enemy there."""
        return None

    def reach(self, group: str, do: str) -> tuple[float, str] | None:
        """If it lets units hold, fetch or test these objectives: from how far, and with which tag."""
        return None

    def entries(self, mission: "Plan", state: Battle) -> Iterable[Entry]:
        """What it would add to the score if the game ended now."""
        return ()

    def wants(self, mission: "Plan", view: Battle, side: str) -> Iterable[Want]:
        """What a side should try for. The view has only the map, objectives and picks, and a score's turn."""
        return ()


@dataclass(frozen=True)
class Plan:
    """A mission as its blocks see it. `Mission` adds what needs to know their kinds."""

    header: Header
    blocks: tuple[Block, ...] = ()

    @cached_property
    def sides(self) -> tuple[str, str]:
        return self.header.sides

    @property
    def centre(self) -> Point:
        return self.header.width / 2, self.header.depth / 2

    @property
    def last_turn(self) -> int:
        raise NotImplementedError

    def enemy(self, side: str) -> str:
        return self.sides[side == self.sides[0]]

    def each(self, side: str) -> tuple[str, ...]:
        """The sides that a block's `side` stands for."""
        return (side,) if side in self.sides else self.sides

    def called(self, side: str) -> str:
        """A side in a sentence: "the attacker", "Blue"."""
        if side.endswith(("er", "or")):
            return f"the {side}"
        return f"the {side.title()}’ side" if side.endswith("s") else side.title()

    def measured(self, length: float) -> str:
        return words.inches(length) if self.header.measure == "inches" else f"{round(length, 1) + 0:g} cm"

    def mirrored(self, at: Point) -> Point:
        """The same spot as the other side sees the table."""
        return self.header.width - at[0], self.header.depth - at[1]

    def every(self, kind: type[B]) -> list[B]:
        found: list[B] | None = self._kept.get(kind)
        if found is None:
            found = self._kept[kind] = [block for block in self.blocks if isinstance(block, kind)]
        return found

    def having(self, hook: Callable[..., object]) -> list[Block]:
        """The blocks that override one of Block's methods."""
        found: list[Block] | None = self._kept.get(hook)
        if found is None:
            found = self._kept[hook] = [b for b in self.blocks if getattr(type(b), hook.__name__) is not hook]
        return found

    def rule(self, block: Block) -> str:
        """A block's number. M1 is the table's, and one that is not a rule has none."""
        return self._numbers.get(id(block), "")

    def numbered(self, rule: str) -> Block | None:
        return self._numbered.get(rule)

    def names(self, refers: Refers) -> Names:
        """All that a reference of this sort may name."""
        raise NotImplementedError

    def reach(self, group: str, do: str) -> tuple[float, str] | None:
        """From how far, and with which tag, units may hold, fetch or test these objectives."""
        return self.kept(
            ("reach", group, do),
            lambda: next(filter(None, (block.reach(group, do) for block in self.having(Block.reach))), None),
        )

    def lets(self, side: str, do: str) -> bool:
        return self.kept(
            ("lets", side, do), lambda: any(block.lets(side, do) for block in self.having(Block.lets))
        )

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something that is worked out once, as a mission never changes."""
        try:
            found: T = self._kept[key]
        except KeyError:
            pass
        else:
            return found
        self._kept[key] = found = make()
        return found

    @cached_property
    def _kept(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def _numbers(self) -> dict[int, str]:
        rules = (block for block in self.blocks if block.numbered)
        return {id(block): f"M{number}" for number, block in enumerate(rules, 2)}

    @cached_property
    def _numbered(self) -> dict[str, Block]:
        return {self.rule(block): block for block in self.blocks if block.numbered}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.header, self.blocks)


def mission_of(ref: Ref) -> Plan:
    mission: Plan = ref.settings.mission
    return mission


def acts(owner: Owner) -> Callable[[A], A]:
    """Declare whose an action is, and have every block settle after it, which may move the game on."""

    def declare(action: A) -> A:
        @wraps(action)
        def followed(state: Battle, ref: Ref, *args: Any, **named: Any) -> Any:
            return ref.settings.followed(action(state, ref, *args, **named), ref)

        return owned_by(owner)(cast(A, followed))

    return declare
