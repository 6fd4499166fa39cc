"""What can be drawn and dragged on the table, found from the blocks' fields, and what each gesture does.

A block is on the table if it has a "point" or "points" field. With `width` and `depth` too it is a box. If its points
enclose ground (it has a `shape`), they are corners. Otherwise each is a spot.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from kit.display.scene import Area
from kit.panels.designer.draft import Draft, new_block
from kit.rules.geometry import Point
from kit.rulesets.custom.blocks import kinds
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import BOTH, Block
from kit.rulesets.custom.state import Battle

Form = Literal["box", "corners", "spots"]
_HINTS = {
    "box": "Tap the table, or drag out its size.",
    "corners": "Drag out a box. Or tap each corner, and then the first again.",
    "spots": "Tap the table for each one.",
}


def _field(kind: type[Block]) -> str:
    return next((name for name, spec in kind.specs().items() if spec.type in ("point", "points")), "")


def form(kind: type[Block]) -> Form | None:
    if not (field := _field(kind)):
        return None
    if kind.specs()[field].type == "point":
        return "box" if {"width", "depth"} <= kind.specs().keys() else "spots"
    return "spots" if kind.shape is Block.shape else "corners"


def tools() -> list[dict[str, str]]:
    return [
        {"kind": name, "label": name.replace("_", " ").capitalize(), "form": shape, "hint": _HINTS[shape]}
        for name, kind in kinds().items()
        if (shape := form(kind))
    ]


def _has_a_twin(block: Block) -> bool:
    return getattr(block, "side", "") == BOTH or getattr(block, "mirrored", False)


def _points(mission: Mission, block: Block) -> list[Point]:
    """Its spots or corners. A box has two opposite corners, as it is before it is turned."""
    field, held = _field(type(block)), dict(block)
    if not field or field in block.idle(mission):
        return []
    if form(type(block)) == "box":
        (x, y), across, up = held[field], held["width"] / 2, held["depth"] / 2
        return [(x - across, y - up), (x + across, y + up)]
    if block.specs()[field].type == "point":
        return [held[field]]
    return list(held[field]) or ([mission.centre] if form(type(block)) == "spots" else [])


def things(mission: Mission, map_: str) -> Iterator[dict[str, Any]]:
    """What the browser lets one tap or drag. A "fixed" thing can only be tapped."""
    wrong = {problem.block for problem in mission.problems}
    sound = all(
        getattr(block, name) in block.options(mission, name)
        for block in mission.blocks
        for name, spec in block.specs().items()
        if spec.refers
    )
    for index, block in enumerate(mission.blocks):
        if getattr(block, "map", map_) in mission.names("map").keys() - {map_}:
            continue
        about = {"block": index, "wrong": index in wrong, "turned": getattr(block, "turned", 0)}
        if not (points := _points(mission, block)):
            drawn = block.draw(mission, Battle.of(map=map_)) if sound else ()
            yield from (about | {"form": "fixed", "points": s.outline} for s in drawn if isinstance(s, Area))
            continue
        shape = form(type(block))
        for twin in (False, True) if _has_a_twin(block) else (False,):
            seen = list(map(mission.mirrored, points)) if twin else points
            one = about | {"form": shape, "twin": twin, "paired": _has_a_twin(block)}
            if shape == "spots":
                yield from (one | {"points": [at], "spot": n} for n, at in enumerate(seen))
            elif len(seen) > 1:
                yield one | {"points": seen}


def _placed(kind: type[Block], points: Sequence[Point]) -> dict[str, Any]:
    """The fields that put a block at these points."""
    field, specs = _field(kind), kind.specs()
    if form(kind) != "box" or len(points) == 1:
        return {field: points[0] if specs[field].type == "point" else tuple(points)}
    (x0, y0), (x1, y1) = points
    sizes = {"width": abs(x1 - x0), "depth": abs(y1 - y0)}
    return {field: (round((x0 + x1) / 2, 2), round((y0 + y1) / 2, 2))} | {
        name: min(specs[name].high, max(specs[name].low, round(size, 2))) for name, size in sizes.items()
    }


def move(draft: Draft, index: int, spot: int | None, points: list[Point], twin: bool, mirror: bool) -> None:
    """A thing was dragged to `points`. With `mirror`, a spot that had another opposite takes it along."""
    mission, block = draft.mission, draft.mission.blocks[index]
    points = list(map(mission.mirrored, points)) if twin else points
    if spot is not None:
        spots = _points(mission, block)
        if mirror and (other := _opposite(mission, spots, spot)) is not None:
            spots[other] = mission.mirrored(points[0])
        spots[spot], points = points[0], spots
    draft.change(mission.edited(index, **_placed(type(block), points)))
    draft.choose(index, spot)


def _opposite(mission: Mission, spots: list[Point], spot: int) -> int | None:
    wanted = mission.mirrored(spots[spot])
    return next(
        (n for n, at in enumerate(spots) if n != spot and abs(complex(*at) - complex(*wanted)) < 0.02), None
    )


def erase(draft: Draft, mirror: bool) -> None:
    """Remove the chosen spot, or else the chosen block."""
    if (index := draft.chosen) is None:
        return
    mission, block, left = draft.mission, draft.mission.blocks[index], []
    if draft.spot is not None:
        spots = _points(mission, block)
        gone = draft.spot, _opposite(mission, spots, draft.spot) if mirror else None
        left = [at for n, at in enumerate(spots) if n not in gone]
    draft.change(mission.edited(index, **_placed(type(block), left)) if left else mission.without(index))
    draft.choose(None)


def draw(draft: Draft, kind: type[Block], points: list[Point], mirror: bool, map_: str) -> None:
    """A new thing. With `mirror` it has a twin opposite, unless it lies over the centre."""
    mission, specs = draft.mission, kind.specs()
    fields: dict[str, Any] = {"map": map_} if map_ and "map" in specs else {}
    xs, ys = zip(*points, strict=True)
    middle = sum(xs) / len(xs), sum(ys) / len(ys)
    near = min(mission.header.width, mission.header.depth) / 16 if form(kind) != "spots" else 0.01
    central = abs(complex(*middle) - complex(*mission.centre)) < near
    if specs[_field(kind)].type == "points" and form(kind) == "spots":
        _add_spots(
            draft, kind, [*points, *(map(mission.mirrored, points) if mirror and not central else ())], fields
        )
        return
    if "mirrored" in specs:
        fields["mirrored"] = mirror and not central
    elif "side" in specs and not central:
        firsts = places.holds(places.ground(mission, "own half", mission.sides[0], map_), middle)
        fields["side"] = BOTH if mirror else mission.sides[not firsts]
        points = list(map(mission.mirrored, points)) if mirror and not firsts else points
    if twin := _same_on_another_map(mission, kind, fields):
        draft.add(twin.edited(**fields, **_placed(kind, points)))
    else:
        draft.add(new_block(mission, kind, **fields, **_placed(kind, points)))


def _same_on_another_map(mission: Mission, kind: type[Block], fields: dict[str, Any]) -> Block | None:
    """A new block with the name of one that other maps have and this one lacks, so that rules can name them all."""
    alike = [dict(block) for block in mission.every(kind)] if "map" in fields else []
    here = {each.get("name") for each in alike if each["map"] == fields["map"]}
    elsewhere = (
        each for each in alike if each["map"] in mission.names("map") and each.get("name") not in here
    )
    return next((kind().edited(name=each["name"]) for each in elsewhere if "name" in each), None)


def _add_spots(draft: Draft, kind: type[Block], spots: list[Point], fields: dict[str, Any]) -> None:
    """To the chosen block of this kind, or else the last that is nobody's, if it has room."""
    mission, field = draft.mission, _field(kind)
    fitting = [
        index
        for index, block in enumerate(mission.blocks)
        if isinstance(block, kind)
        and 0 < len(_points(mission, block)) <= kind.specs()[field].high - len(spots)
        and all(getattr(block, name) == value for name, value in fields.items())
        and not ("side" in kind.specs() and block.is_set("side"))
    ]
    if not fitting:
        draft.add(new_block(mission, kind, **fields, **{field: tuple(spots)}))
        return
    index = draft.chosen if draft.chosen is not None and draft.chosen in fitting else fitting[-1]
    together = dict.fromkeys([*_points(mission, mission.blocks[index]), *spots])
    draft.change(mission.edited(index, **{field: tuple(together)}))
    draft.choose(index)
