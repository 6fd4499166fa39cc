"""The mission being edited: its history, and which block is chosen."""

import secrets
from dataclasses import replace
from itertools import count
from typing import Any

from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import Block

MOST_UNDOS = 200


class Draft:
    def __init__(self, mission: Mission, key: str = "", on_disk: str = "") -> None:
        self.mission = mission
        self.safe: Mission | None = mission  # as a template or a file has it, so that no draft need be kept
        self.key = key or secrets.token_hex(6)  # under which the browser keeps it
        self.on_disk = on_disk  # the file in the scenarios folder that it was opened from or saved to
        self.chosen: int | None = None
        self.spot: int | None = None  # which of the chosen block's points
        self.past: list[Mission] = []
        self.future: list[Mission] = []
        self.order = secrets.token_hex(4)  # changes when a block's number may stand for another block

    @property
    def unsaved(self) -> bool:
        return self.mission != self.safe

    def change(self, mission: Mission) -> None:
        if mission != self.mission:
            self.past, self.future = [*self.past[1 - MOST_UNDOS :], self.mission], []
            self._become(mission)

    def undo(self) -> None:
        if self.past:
            self.future.append(self.mission)
            self._become(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.mission)
            self._become(self.future.pop())

    def _become(self, mission: Mission) -> None:
        if [b.kind for b in mission.blocks] != [b.kind for b in self.mission.blocks]:
            self.order, self.chosen = secrets.token_hex(4), None
        self.mission, self.spot = mission, None

    def choose(self, index: int | None, spot: int | None = None) -> None:
        self.chosen, self.spot = index, spot

    def add(self, block: Block, to: Mission | None = None) -> None:
        """Add a block and choose it. `to` is the mission with whatever else changes in the same step."""
        self.change((to or self.mission).plus(block))
        self.choose(self.mission.index(block))


def new_block(mission: Mission, kind: type[Block], **fields: Any) -> Block:
    """A block with a name of its own, whose references all name something if they can."""
    block = kind().edited(**fields)
    if "name" in kind.specs():
        block = block.edited(name=spare_name(mission, block))
    for name, spec in kind.specs().items():
        options = block.options(mission, name) if spec.refers else {}
        if options and getattr(block, name) not in options:
            block = block.edited(**{name: list(options)[-1]})
    return block


def spare_name(mission: Mission, block: Block) -> str:
    taken = {getattr(each, "name", "").casefold() for each in mission.blocks}
    name: str = getattr(block, "name")  # noqa: B009
    if name.casefold() not in taken:
        return name
    stem = name[:-2] if name[-2:-1] == " " and name[-1].isupper() else name[:26]
    marks = (chr(ord("A") + n) if n < 26 else str(n) for n in count(1))
    return next(spare for mark in marks if (spare := f"{stem} {mark}").casefold() not in taken)


def resized(mission: Mission, field: str, size: object) -> Mission:
    """The table's width or depth changed. Each point keeps its distance from the nearer edge or centre line."""
    after, axis = mission.headed(**{field: size}), ("width", "depth").index(field)
    old, new = getattr(mission.header, field), getattr(after.header, field)

    def moved(point: tuple[float, float]) -> tuple[float, float]:
        share = min((0.5, 0, 1), key=lambda share: abs(point[axis] - share * old))
        at = round(min(new, max(0, point[axis] + share * (new - old))), 2)
        return (point[0], at) if axis else (at, point[1])

    def follow(block: Block) -> Block:
        fields = {name: (spec.type, getattr(block, name)) for name, spec in block.specs().items()}
        return block.but(
            **{name: moved(value) for name, (type_, value) in fields.items() if type_ == "point"},
            **{
                name: tuple(map(moved, value)) for name, (type_, value) in fields.items() if type_ == "points"
            },
        )

    return replace(after, blocks=tuple(map(follow, after.blocks))) if new != old else after
