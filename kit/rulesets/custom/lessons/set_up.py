"""Lessons on the table, its objectives, deployment and arrivals."""

from dataclasses import replace
from functools import partial
from random import Random

from kit.core import words
from kit.display import drawing
from kit.display.charts import chance_bars
from kit.display.prompts import Number, Spot
from kit.display.scene import Scene
from kit.lessons.lesson import Answers, Lesson, Mark, guess, guessed
from kit.rules import reserves
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rules.table_dice import TableDice
from kit.rulesets.custom import state
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.map import Map, rolled_map
from kit.rulesets.custom.blocks.place import Placed, place_objective
from kit.rulesets.custom.blocks.secret import Picked
from kit.rulesets.custom.lessons.positions import Topic, far_from, outlined
from kit.rulesets.custom.parts import groups, places
from kit.rulesets.custom.rules import battle
from kit.rulesets.custom.screen import examples, wording
from kit.rulesets.custom.screen.what_if import on_by

RING = "ring"


def _with_ring(topic: Topic, shown: Scene, answers: Answers) -> Scene:
    return shown.plus(*drawing.drag_ring(RING, answers["to"], "point", topic.settings.width / 50))


def know_the_table(topic: Topic) -> Lesson:
    mission, random = topic.mission, Random(topic.seed)
    table = examples.emptied(topic.deployed, 0).but(phase="deploy")
    side, place = random.choice(mission.sides), random.choice(["own half", "enemy half", *places.QUARTERS])
    area = places.ground(mission, place, side, table.map)
    corners = places.ground(mission, "table", side).buffer(-2).difference(area.buffer(2))
    start = places.nearest(
        corners, (random.uniform(0, topic.settings.width), random.uniform(0, topic.settings.depth))
    )
    called = mission.names("place")[place].replace("its own", "your own")

    def mark(answers: Answers) -> Mark:
        right = places.holds(area, answers["to"])
        edge = places.own_edge(mission, side, table.map)
        why = f"That is {'' if right else 'not '}in {called}. Your edge is the {edge} one."
        return Mark(right, why, topic.rule, outlined(places.drawn(area, "clear")))

    return Lesson(
        "Know the table",
        topic.rules,
        mission.rules[topic.rule],
        f"You are {mission.called(side)}. Drag the red ring into {called}.",
        partial(_with_ring, topic, topic.drawn(table)),
        (Spot("to", "The ring", start),),
        mark,
        ("North is at the top.",),
        {"to": places.middle(area)},
        {RING: "to"},
    )


def which_map(topic: Topic) -> Lesson:
    mission, dice = topic.mission, TableDice(str(topic.seed))
    picked = rolled_map(mission, dice)
    after = examples.emptied(topic.deployed, 0).but(map=picked.name, markers=(), secrets=(), phase="deploy")
    return topic.picking(
        "Roll for the map",
        f"The die shows {dice.rolls[0].faces[0]}. Which map is it?",
        topic.drawn(after.but(map="")),
        {each.name: each.name for each in mission.every(Map)},
        Mark(True, picked.told(mission), mission.rule(picked), scene=topic.drawn(mission.laid_out(after))),
        picked.name,
        "Find that roll in the sentences above.",
    )


def place_one(topic: Topic) -> Lesson:
    mission, block = topic.mission, topic.blocks[0]
    assert isinstance(block, Placed)

    def is_due(table: state.Battle) -> bool:
        left = [rule for rule, _ in table.to_place if rule == topic.rule]
        return bool(left) and table.to_place[0][0] == topic.rule and len(left) <= max(1, block.count - 1)

    table = examples.set_up_until(topic.settings, topic.example, Random(topic.seed), is_due)
    if not table.to_place:
        return replace(know_the_table(topic), title="Where objectives go")
    side = table.to_place[0][1]
    allowed = tuple(
        shape for shape in topic.drawn(table).shapes if shape.role == "field" and shape.side == side
    )
    trials = [
        mission.centre,
        *(marker.at for marker in table.markers),
        (1, 1),
        (topic.settings.width - 1, topic.settings.depth - 1),
    ]
    start = next(
        (at for at in trials if block.breach(mission, table, side, at)), (-1, topic.settings.depth / 2)
    )

    def mark(answers: Answers) -> Mark:
        after, said, refusal = topic.tried(table, Move(place_objective, to=answers["to"]))
        if refusal:
            return replace(refusal, shapes=allowed)
        shown = topic.drawn(after.but(to_place=(), units=()))
        return Mark(True, f"{said} Any shaded spot would do.", topic.rule, allowed, scene=shown)

    return Lesson(
        "Place an objective",
        topic.rules,
        topic.teaches,
        f"You are {mission.called(side)}. Drag the red ring to a spot where the next one may go.",
        partial(_with_ring, topic, topic.drawn(table.but(to_place=()))),
        (Spot("to", "The objective", start),),
        mark,
        ("Press Check anywhere, and the ground where it may go is shaded.",),
        {"to": block.choose(mission, table, side, Random(1)).args["to"]},
        {RING: "to"},
    )


def keep_a_secret(topic: Topic) -> Lesson:
    mission, block = topic.mission, topic.blocks[0]
    assert isinstance(block, Picked)
    side, table = mission.each(block.side)[0], topic.deployed
    enemy = mission.enemy(side)

    def knows(over: bool) -> bool:
        return any(s.objective for s in state.view(table.but(over=over), enemy).secrets if s.side == side)

    when = {"now": "At once", "held": "When it is first held", "end": "When the game ends"}
    answer = "now" if knows(False) else "end"
    why = f"{wording.who(mission, enemy)} knows only that a pick was made, and has to guard them all."
    return topic.picking(
        "Keep a secret",
        f"{wording.who(mission, side)} has picked the ringed objective. When does {mission.called(enemy)} find out?",
        topic.drawn(state.view(table, side).but(units=())),
        when,
        Mark(True, why, topic.rule, scene=topic.drawn(state.view(table, enemy).but(units=()))),
        answer,
        "A pick that the enemy knew would be easy to guard.",
    )


def deploy_one(topic: Topic) -> Lesson:
    mission, full = topic.mission, topic.deployed
    placed = [unit for unit in full.standing() if unit.group in topic.rules]
    if not placed:
        return replace(know_the_table(topic), title="Where to deploy")
    right = min(placed, key=lambda unit: topic.rules.index(unit.group))
    block, side = mission.numbered(right.group), right.side
    assert isinstance(block, Deploy)
    area = block.area(mission, side, full.map)
    outside = (
        places.ground(mission, "table", side)
        .buffer(-3 * right.per_inch)
        .difference(area.buffer(3 * right.per_inch))
    )
    start = (-2.0, topic.settings.depth / 2) if outside.is_empty else places.nearest(outside, right.centre)
    unit = right.moved(start)
    table = full.but(units=(unit,), secrets=())
    share = next(each for each in groups.divided(mission, full.force(side), side)[0] if each.group is block)
    force, counted = len(full.force(side)), share.quota != len(full.force(side))
    limit = words.capital(block.limit.replace("-", " "))
    may = "may" if block.limit == "up-to" else "must"
    how_many = f"{limit} {share.quota} of your {words.count(force, 'unit')} {may} deploy."

    def mark(to: Point) -> Mark:
        refusal = topic.tried(table, Move(battle.move, unit=unit.name, to=to)).refusal
        why = f"Every base of {unit.name} is inside. {how_many if counted else ''}".strip()
        return (
            replace(refusal, shapes=outlined(places.drawn(area, "clear")))
            if refusal
            else Mark(True, why, right.group)
        )

    task = f"You are {mission.called(side)}. Drag {unit.name} to where it may deploy."
    lesson = topic.dragging(
        "Deploy", task, table, unit, mark, "Every base must be wholly inside your shaded zone.", right.centre
    )
    order = mission.turn_order.told(mission) if mission.rule(mission.turn_order) else ""
    return replace(lesson, teaches=f"{lesson.teaches} {order}".strip())


def arrivals(topic: Topic) -> Lesson:
    rolled = [b for b in topic.blocks if isinstance(b, Arrive) and b.needs != reserves.SURE]
    return _by_roll(topic, rolled[0]) if rolled else _by_the_clock(topic)


def _by_roll(topic: Topic, block: Arrive) -> Lesson:
    mission, rule = topic.mission, topic.mission.rule(block)
    chances, turn = on_by(topic.settings, rule), min(block.turn + 1, mission.last_turn)
    shown = {
        f"Turn {each}": chance for each, chance in chances.items() if block.turn <= each < block.turn + 6
    }

    def mark(answers: Answers) -> Mark:
        close, why = guessed(answers, chances[turn])
        chart = chance_bars("Chance of having arrived", shown, f"Turn {turn}")
        return Mark(close, f"{why} A unit that fails rolls again next turn.", rule, chart=chart)

    return Lesson(
        "Wait for reserves",
        topic.rules,
        topic.teaches,
        f"A unit first rolls in turn {block.turn}. How likely is it to be on the table by the end of turn {turn}?",
        lambda _: topic.drawn(topic.deployed.but(secrets=())),
        (guess(start=far_from(chances[turn])),),
        mark,
        ("Work out the chance that it fails every roll.",),
        {"guess": round(100 * chances[turn])},
    )


def _by_the_clock(topic: Topic) -> Lesson:
    mission, table = topic.mission, topic.deployed.but(secrets=())
    block = max(
        (b for b in topic.blocks if isinstance(b, Arrive)), key=lambda each: each.side == mission.sides[0]
    )
    side, turn = mission.each(block.side)[0], block.turn
    rules = (mission.numbered(unit.group) for unit in table.force(side) if not unit.placed)
    come = sum(isinstance(each, Arrive) and each.need(turn) == reserves.SURE for each in rules)
    began, force = sum(unit.placed for unit in table.force(side)), len(table.force(side))
    why = f"{words.capital(str(began or 'none'))} deployed, and {come} came on by {mission.names('place')[block.by]}."

    return Lesson(
        "Bring units on",
        topic.rules,
        topic.teaches,
        f"{wording.who(mission, side)} has {words.count(force, 'unit')}, and deploys {began or 'none'}. "
        f"If none is lost, how many are on the table in turn {turn}?",
        lambda _: topic.drawn(table),
        (Number("units", "Units", 0 if began + come else 1, 0, 30),),
        lambda answers: Mark(answers["units"] == began + come, why, mission.rule(block)),
        ("Count those that deployed, and add each group whose turn has come.",),
        {"units": began + come},
    )
