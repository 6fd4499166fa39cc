"""Lessons on what units do with objectives and edges, and on dice tables and special rules."""

from dataclasses import replace
from random import Random

from kit.core import words
from kit.display import drawing
from kit.display.scene import Disc, Shape
from kit.lessons.lesson import Lesson, Mark
from kit.rules import forces
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rules.table_dice import TableDice
from kit.rulesets.custom.blocks.carry import Carry, pick_up
from kit.rulesets.custom.blocks.event import Event
from kit.rulesets.custom.blocks.exit import Exit, leave
from kit.rulesets.custom.blocks.hold import Hold
from kit.rulesets.custom.blocks.objective_test import Tested, try_objective
from kit.rulesets.custom.lessons.positions import Topic, outlined
from kit.rulesets.custom.lessons.set_up import know_the_table
from kit.rulesets.custom.odds.questions import MissionOdds
from kit.rulesets.custom.parts import objectives, places
from kit.rulesets.custom.parts.objectives import NOBODY
from kit.rulesets.custom.screen import examples, phases, wording
from kit.rulesets.custom.state import Battle, Marker, Troop

MOST_OPTIONS = 5


def _markers(topic: Topic, block: Hold | Carry | Tested) -> list[Marker]:
    """The objectives that a block is about, the most central first."""
    mine = (marker for marker in topic.deployed.markers if objectives.among(block.objectives, marker))
    x, y = topic.mission.centre
    return sorted(mine, key=lambda marker: abs(marker.at[0] - x) + abs(marker.at[1] - y))


def _holder(topic: Topic, title: str, task: str, table: Battle, marker: Marker, hint: str) -> Lesson:
    mission = topic.mission
    side, why = objectives.control(mission, table, marker)[0]
    if not side:
        told = f"Nobody holds it: {'it is contested' if why == 'contested' else 'no unit that counts is in range'}."
    elif why == "kept":
        told = f"{wording.who(mission, side)} keeps it, until the enemy takes it."
    else:
        how = why.replace("held by", "by" if " to " in why else "with")
        told = f"{wording.who(mission, side)} holds it, {how}."
    gaps = (
        line
        for unit in table.standing()
        if not marker.zone
        for line in drawing.measure_gap(marker.at, unit, mission.measured)
    )
    options = {side: side.title() for side in mission.sides} | {NOBODY: "Nobody"}
    right = Mark(True, told, topic.rule, tuple(gaps), scene=topic.drawn(table))
    lesson = topic.picking(title, task, topic.unmarked(table), options, right, side or NOBODY, hint)
    reach = (mission.reach(marker.group, "hold") or (0, ""))[0] + 7 * mission.header.per_inch
    return replace(lesson, focus=(marker.at, max(1, min(2.2, topic.settings.depth / reach / 2))))


def who_holds(topic: Topic, title: str = "Hold an objective") -> Lesson:
    mission, block, random = topic.mission, topic.blocks[0], Random(topic.seed)
    assert isinstance(block, Hold)
    if not (markers := _markers(topic, block)):
        return replace(know_the_table(topic), title=title)
    marker = markers[0] if topic.seed == 1 else random.choice(markers)
    table = examples.emptied(topic.deployed, 1).but(secrets=())
    usual = ((True, True), (True, False)) if block.by != "alone" else ((True,), (False,))
    for side, inside in zip(mission.sides, usual, strict=True):
        units = examples.few(topic.deployed, side)
        if topic.seed != 1:
            units, inside = random.sample(units, len(units)), tuple(random.random() < 0.5 for _ in range(2))
        for unit, near in zip(units, inside, strict=False):
            table = examples.beside(topic.settings, table, unit, marker, near, random)
    priced = f" {examples.facts(mission, table)}" if block.by == "more-points" else ""
    hint = "Look at which bases are inside the dashed line, even partly."
    return _holder(topic, title, f"Who holds {marker.name}?{priced}", table, marker, hint)


def walk_away(topic: Topic) -> Lesson:
    mission, block, random = topic.mission, topic.blocks[0], Random(topic.seed)
    assert isinstance(block, Hold)
    if not (markers := _markers(topic, block)):
        return replace(know_the_table(topic), title="Take it and move on")
    marker = markers[0].but(keeper=mission.sides[0])
    table = examples.emptied(topic.deployed, 2).but(secrets=()).with_marker(marker)
    for side in mission.sides:
        table = examples.beside(topic.settings, table, topic.deployed.force(side)[0], marker, False, random)
    task = f"{wording.who(mission, marker.keeper)} took {marker.name} last turn, and has walked away. Who holds it now?"
    return _holder(topic, "Take it and move on", task, table, marker, "Has the enemy taken it?")


def _doer(topic: Topic, block: Carry | Tested | Exit) -> Troop | None:
    """A unit that the block lets act."""
    units = (
        unit.but(started=unit.placed)
        for side in topic.mission.each(block.side)
        for unit in topic.deployed.force(side)
    )
    return next((unit for unit in units if unit.has(block.tag)), None)


def reach_it(topic: Topic) -> Lesson:
    """Picking an objective up, or testing it."""
    mission, block = topic.mission, topic.blocks[0]
    assert isinstance(block, Carry | Tested)
    carried = isinstance(block, Carry)
    title, verb = ("Pick it up", "pick up") if carried else ("Test an objective", "test")
    markers, doer = [m for m in _markers(topic, block) if not (carried and m.zone)], _doer(topic, block)
    if not (markers and doer):
        return replace(know_the_table(topic), title=title)
    marker, table = markers[0], examples.emptied(topic.deployed, 1).but(secrets=())
    home = places.middle(places.inner(mission, "own half", doer.side, table.map))
    away = min(
        (home, mission.mirrored(home)),
        key=lambda at: objectives.within_reach(mission, table, marker, doer.moved(at), block.within),
    )
    unit = forces.kept_on_table(topic.settings, doer.moved(away))
    table = table.but(units=(unit,))
    dice = () if isinstance(block, Carry) or block.needs == 1 else (str(block.needs),)
    ring = Disc(marker.at, block.within, "clear")

    def mark(to: Point) -> Mark:
        there = table.with_unit(unit.moved(to))
        move = Move(pick_up if carried else try_objective, unit=unit.name, objective=marker.name)
        after, said, refusal = topic.tried(there, move, dice)
        if refusal:
            return replace(
                refusal, shapes=(ring, *drawing.measure_gap(marker.at, there.units[0], mission.measured))
            )
        if carried:
            return Mark(
                True, f"{said} It now goes wherever the unit does.", topic.rule, scene=topic.drawn(after)
            )
        chance = words.percent(MissionOdds(topic.settings).test(1, topic.rule).get(True, 0))
        return Mark(True, f"{said} One try passes {chance} of the time.", topic.rule, (ring,))

    x, y = unit.centre
    touching = marker.at[0] + x - unit.models[0][0], marker.at[1] + y - unit.models[0][1]
    hint = f"One base within {mission.measured(block.within)} of it is enough."
    return topic.dragging(
        title, f"Drag {unit.name} to where it can {verb} {marker.name}.", table, unit, mark, hint, touching
    )


def get_away(topic: Topic) -> Lesson:
    mission, block = topic.mission, topic.blocks[0]
    assert isinstance(block, Exit)
    if not (doer := _doer(topic, block)):
        return replace(know_the_table(topic), title="Leave the table")
    table = examples.emptied(topic.deployed, block.from_turn).but(secrets=())
    way = places.way_on(mission, block.by, doer.side, table.map)
    starts = (mission.centre, places.middle(places.ground(mission, "own edge", doer.side, table.map)), (0, 0))
    units = [forces.kept_on_table(topic.settings, doer.moved(at)) for at in starts]
    unit = next((each for each in units if block.breach(mission, table, each)), units[0])
    table = table.but(units=(unit,))
    shapes: tuple[Shape, ...] = outlined(places.drawn(way, "clear"))

    def mark(to: Point) -> Mark:
        _, said, refusal = topic.tried(table.with_unit(unit.moved(to)), Move(leave, unit=unit.name))
        return (
            replace(refusal, shapes=shapes)
            if refusal
            else Mark(True, f"{said} It is safe, but it cannot come back.", topic.rule)
        )

    task = f"You are {mission.called(unit.side)}. Drag {unit.name} to where it may leave the table."
    edge = places.nearest(way, unit.centre)
    out = forces.room_for(topic.settings, unit, edge)
    out = edge if block.breach(mission, table, unit.moved(out)) else out
    return topic.dragging(
        "Leave the table",
        task,
        table,
        unit,
        mark,
        "Follow the arrows of your colour that point off the table.",
        out,
    )


def read_the_table(topic: Topic) -> Lesson:
    mission, block = topic.mission, topic.blocks[0]
    assert isinstance(block, Event)
    odds = MissionOdds(topic.settings).event(topic.rule)
    total = block.roll(TableDice(str(topic.seed)))
    outcome = block.outcome(mission, total)
    others = [each for each in dict.fromkeys([*odds, "Nothing happens.", "Roll again."]) if each != outcome]
    others = others[: max(2, min(MOST_OPTIONS, len(odds)) - 1)]
    options = {each: words.cut(each, 60) for each in sorted([outcome, *others])}
    why = f"{outcome} That comes up {words.percent(odds[outcome])} of the time."
    shown = topic.drawn(topic.deployed.but(secrets=()))
    task = f"The {block.die} for {block.name} comes to {total}. What happens?"
    return topic.picking(
        "Roll on a dice table",
        task,
        shown,
        options,
        Mark(True, why, topic.rule),
        outcome,
        f"Find the result that covers {total}.",
    )


def special_rules(topic: Topic) -> Lesson:
    """For reminders, and any rule that no other task can be set on."""
    mission, block = topic.mission, topic.blocks[0]
    steps = phases.phases_of(mission)
    mine = phases.phase_of(block)
    options = {step.name: f"{'Set-up' if step.set_up else 'Each turn'}: {step.name}" for step in steps}
    near = sorted(options, key=lambda name: abs(list(options).index(name) - list(options).index(mine)))[:3]
    return topic.picking(
        "Special rules",
        f"In which step must you remember rule {topic.rule}?",
        topic.drawn(topic.deployed.but(secrets=())),
        {name: told for name, told in options.items() if name in near},
        Mark(True, block.told(mission), topic.rule),
        mine,
        "Tap the strip above the table to read each step.",
    )
