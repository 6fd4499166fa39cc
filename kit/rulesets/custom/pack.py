"""A mission on paper: its maps, tracks and tables, and the newcomer's handout."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise

from kit.core import words
from kit.display.pack import (
    Blank,
    Cutout,
    Dimension,
    Handout,
    Map,
    Pack,
    Piece,
    Rim,
    Sheet,
    Slip,
    Slips,
    Table,
    Track,
    blank_rows,
    span,
    turn_track,
)
from kit.display.scene import Area, Disc, Label, Path, Shape
from kit.rules import geometry, reserves
from kit.rules.geometry import Point
from kit.rules.position import IN_SPACE
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.blocks.carry import Carry
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.event import Event
from kit.rulesets.custom.blocks.exit import Exit
from kit.rulesets.custom.blocks.hold import Hold
from kit.rulesets.custom.blocks.length import Length
from kit.rulesets.custom.blocks.map import Map as MapBlock
from kit.rulesets.custom.blocks.objective_test import Tested
from kit.rulesets.custom.blocks.place import Placed
from kit.rulesets.custom.blocks.score import Score
from kit.rulesets.custom.blocks.secret import Picked
from kit.rulesets.custom.blocks.terrain import Scenery
from kit.rulesets.custom.blocks.victory import Victory
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import moments, places
from kit.rulesets.custom.parts.moments import Timed
from kit.rulesets.custom.parts.objectives import Objectives
from kit.rulesets.custom.parts.prose import merged
from kit.rulesets.custom.screen import phases, wording
from kit.rulesets.custom.screen.examples import LOSSES
from kit.rulesets.custom.screen.scene import dimension_stops
from kit.rulesets.custom.settings import MissionSettings

MARKER, WIDEST_DISC = 1.25, 7  # inches
WIN_WORDS, MAP_WORDS, MOST_COLUMNS = 80, 20, 8
LONGEST_LABEL = 18
_RIMS: dict[str, Rim] = {"south": "bottom", "north": "top", "west": "left", "east": "right"}
_TERRAIN = ("woods", "ruin", "hill", "crater", "building", *IN_SPACE)


def pack(settings: MissionSettings) -> Pack:
    mission = settings.mission
    return Pack(
        map=_map(mission, places.maps(mission)[0]),
        scoring=(*_turns(mission), *_score_boxes(mission)),
        reference=(*_arrivals(mission), *_events(mission)),
        sheets=(*_maps(mission), *_score_sheet(mission), *_secret_slips(mission)),
        cutouts=tuple(_markers(mission)),
        handout=_handout(mission),
    )


def _inked(shapes: Iterable[Shape], size: float) -> Iterator[Shape]:
    """A screen's shapes, for black and white: terrain is left white, and arrows have their heads drawn."""
    for shape in shapes:
        if isinstance(shape, Area) and shape.role in _TERRAIN:
            yield replace(shape, role="ghost")
        elif isinstance(shape, Path) and shape.arrow:
            tip, back = shape.points[-1], geometry.bearing_of(shape.points[-1], shape.points[-2])
            left, right = (geometry.towards(tip, back + turn, size) for turn in (-25, 25))
            yield from (Path(shape.points, "measure"), Area((left, tip, right), "marker"))
        elif isinstance(shape, Label):
            terrain = shape.role == "caption" and not shape.side
            text = (
                shape.short[-1]
                if shape.short and not terrain and len(shape.text) > LONGEST_LABEL
                else shape.text
            )
            yield replace(shape, text=text, role="note" if terrain else "name")
        else:
            yield shape


def _map(mission: Mission, name: str) -> Map:
    width, depth = mission.header.width, mission.header.depth
    scene = mission.picture(name)
    blocked = {p.at for block in mission.every(Scenery) if block.impassable for p in block.pieces(mission)}
    names = {p.at: p.name + (", impassable" if p.at in blocked else "") for p in mission.forces.terrain}

    def plain(shape: Shape) -> Shape:
        """Terrain's name, without its cover in computer games."""
        if isinstance(shape, Label) and shape.at in names and shape.role == "caption" and not shape.side:
            return replace(shape, text=names[shape.at])
        return shape

    def across(rim: Rim, start: Point, end: Point) -> Dimension:
        axis = rim in ("left", "right")
        return Dimension(rim, start, end, mission.measured(abs(end[axis] - start[axis])))

    xs, ys = dimension_stops(mission, name)
    dimensions = (
        across("top", (0, depth), (width, depth)),
        across("right", (width, 0), (width, depth)),
        *(across("bottom", start, end) for start, end in pairwise(xs)),
        *(across("left", start, end) for start, end in pairwise(ys)),
    )
    rims = {_RIMS[places.own_edge(mission, side, name)]: f"{side.title()}’s edge" for side in mission.sides}
    shapes = tuple(
        _inked(map(plain, sorted(scene.shapes, key=lambda shape: shape.role != "zone")), width / 60)
    )
    notes = {
        f"This is {name}. The pack has every map.": len(places.maps(mission)) > 1,
        "North is at the top.": True,
        "Hatched ground is a side’s zone.": any(shape.role == "zone" for shape in shapes),
        "Dots are objectives.": any(isinstance(s, Disc) and s.role == "marker" for s in shapes),
        "Objectives that the players place are not shown.": mission.every(Placed),
        "Arrows are ways on and off.": [*mission.every(Arrive), *mission.every(Exit)],
        "Outlined shapes are terrain.": mission.forces.terrain,
    }
    return Map(width, depth, shapes, dimensions, rims, note=" ".join(n for n, due in notes.items() if due))


def _maps(mission: Mission) -> Iterator[Slips]:
    if len(maps := mission.every(MapBlock)) > 1:
        slips = (Slip(each.name, (each.told(mission),), _map(mission, each.name)) for each in maps)
        yield Slips(tuple(slips), 1, 3)


def _scored_in_play(mission: Mission) -> list[Timed]:
    return [b for b in mission.every(Timed) if b.topic == "Score" and b.when in moments.EACH_TURN]


def _turns(mission: Mission) -> Iterator[Track]:
    for length in mission.every(Length):
        track, boxes = turn_track(length.rolled, mission.rule(length)), []
        for turn, box in enumerate(track.boxes, 1):
            arrive = any(block.turn == turn for block in mission.every(Arrive))
            score = any(block.in_turn(turn) for block in _scored_in_play(mission))
            boxes.append(
                box._replace(
                    above=", ".join(word for word, due in (("arrive", arrive), ("score", score)) if due)
                    or "·"
                )
            )
        yield replace(track, boxes=tuple(boxes))


def _score_boxes(mission: Mission) -> Iterator[Table]:
    rules = [mission.rule(b) for b in mission.every(Timed) if b.topic == "Score"]
    heads = [f"Rule {rule}" for rule in rules] if 1 < len(rules) <= MOST_COLUMNS else []
    if rules:
        rows = blank_rows(tuple(side.title() for side in mission.sides), len(heads) + 1)
        yield Table("Score", ("Side", *heads, "Total"), rows, widths=(1.5,))


def _score_sheet(mission: Mission) -> Iterator[Sheet]:
    if blocks := _scored_in_play(mission):
        turns = [f"Turn {n}" for n in range(1, mission.last_turn + 1) if any(b.in_turn(n) for b in blocks)]
        ending = [b for b in mission.every(Timed) if b.topic == "Score" and b.when == moments.GAME_END]
        rows = blank_rows((*turns, *(["Game end"] if ending else []), "Total"), 2)
        table = Table("", ("When", *(side.title() for side in mission.sides)), rows)
        yield Sheet("Score sheet", (*merged(mission, [*blocks, *ending]), table))


def _arrivals(mission: Mission) -> Iterator[Piece]:
    if not (rolled := [block for block in mission.every(Arrive) if block.needs != reserves.SURE]):
        return
    turns = range(min(block.turn for block in rolled), mission.last_turn + 1)[:MOST_COLUMNS]
    rows = tuple(
        (
            f"{words.listed(map(str.title, mission.each(block.side)))} ({mission.rule(block)}), on a {block.die}",
            *(reserves.needing(block.need(turn), block.dice) for turn in turns),
        )
        for block in rolled
    )
    yield Table("Rolls to arrive", ("Turn", *map(str, turns)), rows, widths=(4,))


def _events(mission: Mission) -> Iterator[Table]:
    for event in mission.every(Event):
        rows = tuple((span(row.low, row.high), row.effect_told(mission)) for row in event.results(mission))
        yield Table(f"{event.name} ({mission.rule(event)})", (event.die, "Result"), rows, widths=(0.15,))


def _secret_slips(mission: Mission) -> Iterator[Slips]:
    slips = [
        Slip(
            f"{side.title()}: secret pick",
            (block.told(mission), Blank("My objective"), "Fold this, and keep it in sight."),
        )
        for block in mission.every(Picked)
        for side in mission.each(block.side)
    ]
    if slips:
        yield Slips(tuple(slips * max(1, 6 // len(slips))), 2, 3)


def _markers(mission: Mission) -> Iterator[Cutout]:
    """A marker for each objective that is a point, and a disc to measure holding with."""
    points = [
        group
        for group in mission.every(Objectives)
        if getattr(group, "zone", "none") == "none" or isinstance(group, Placed)
    ]
    per_inch = mission.header.per_inch
    for within in sorted({reach[0] for group in points if (reach := mission.reach(group.name, "hold"))}):
        if 3 <= (across := 2 * within / per_inch) <= WIDEST_DISC:
            notes = (f"Centre it on an objective: it reaches {mission.measured(within)}",)
            yield Cutout("Holding range", across, notes=notes, size=f"{mission.measured(2 * within)} across")
    for group in points:
        most, name = group.most_made(mission), words.cut(group.name, 12)
        names = [f"{name} {number}" if most > 1 else name for number in range(1, most + 1)]
        if most == len(group.owners(mission)) == 2:
            names = [f"{words.cut(side.title(), 12)} {name.lower()}" for side in mission.sides]
        yield from (Cutout(each, MARKER, size=" ") for each in names)


def _handout(mission: Mission) -> Handout:
    plan = _map(mission, places.maps(mission)[0])
    labels, room = [], MAP_WORDS
    for label in sorted((s for s in plan.shapes if isinstance(s, Label)), key=lambda s: s.role == "note"):
        if (room := room - len(label.text.split())) >= 0:
            labels.append(label)
    shapes = (*(shape for shape in plan.shapes if not isinstance(shape, Label)), *labels)
    if (many := len(places.maps(mission))) > 1:
        shapes += (Label(mission.centre, f"One of {many} maps", sits="below", clear=(0, plan.depth / 20)),)
    steps = [phase.name for phase in phases.phases_of(mission) if not phase.set_up]
    first, second, third = islice(_mistakes(mission), 3)
    return Handout(
        win=tuple(
            wording.fitted(
                _win(mission), WIN_WORDS if len(steps) <= 4 else WIN_WORDS // 2, "The brief has the rest."
            )
        ),
        turn=tuple(
            phases.pictured(mission, each.name) for each in phases.phases_of(mission) if not each.set_up
        ),
        mistakes=(first, second, third),
        map=replace(plan, shapes=shapes, dimensions=plan.dimensions[:2]),
    )


def _win(mission: Mission) -> list[str]:
    if mission.header.goal:
        return [mission.header.goal]
    decisive = [b for b in mission.blocks if b.topic == "End" and getattr(b, "then", "score") != "score"]
    scores = [block for block in mission.blocks if block.topic == "Score"]
    usual = ["The higher score wins."] if scores and not mission.every(Victory) else []
    return [*merged(mission, [*decisive, *scores]), *usual]


def _mistakes(mission: Mission) -> Iterator[str]:
    """What newcomers get wrong with these blocks, the costliest first. There are always three or more."""
    for hold in mission.every(Hold)[:1]:
        if hold.kept:
            yield "Guarding everything. An objective stays yours until the enemy takes it."
        elif hold.by == "alone" and hold.contested_by == "any":
            yield "Ignoring one enemy. A single model in range stops you holding an objective."
        elif hold.by != "alone":
            yield f"Settling for a tie. Holding takes {hold.by.replace('-', ' ')} than the enemy."
    scores, length = mission.every(Score), mission.length
    kills = any(block.kind in ("break_point", "sudden_death", "score_by_hand") for block in mission.blocks)
    kills |= any(score.what in LOSSES for score in scores)
    rolled = any(block.needs != reserves.SURE for block in mission.every(Arrive))
    found = {
        "Giving the pick away. Threaten more than one objective.": mission.every(Picked),
        "Losing the carrier. A destroyed unit drops what it carries.": mission.every(Carry),
        "Testing twice. A unit has one try a turn.": mission.every(Tested),
        "Leaving too soon. A unit that leaves never comes back.": mission.every(Exit),
        "Waiting for the end. Points are scored as you go.": _scored_in_play(mission),
        f"Stopping just ahead. It takes a lead of {mission.victory.margin:g} to win.": mission.victory.margin
        > 1,
        "Counting on reserves. Each rolls to arrive, and may be late.": rolled,
        f"Counting on turn {length.turns + 1}. The game may end after turn {length.turns}.": length.extra,
        "Chasing kills. Destroying a unit scores nothing by itself.": not kills,
        "Spreading out of the zone. Every base must deploy wholly inside.": mission.every(Deploy),
        "Measuring from a model’s middle. Measure from the edge of its base.": True,
        "Forgetting how it ends. Plan your moves backwards from the last turn.": True,
        "Playing only the fight. Read how to win before you move.": True,
    }
    yield from (mistake for mistake, due in found.items() if due)
