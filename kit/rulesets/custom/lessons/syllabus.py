"""A mission's lessons: one for each kind of block that it has, which between them cover every numbered rule."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from kit.lessons.lesson import Lesson, Syllabus
from kit.rules.ledger import DRAW
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.blocks.break_point import BreakPoint
from kit.rulesets.custom.blocks.carry import Carry
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.event import Event
from kit.rulesets.custom.blocks.exit import Exit
from kit.rulesets.custom.blocks.hold import Hold
from kit.rulesets.custom.blocks.length import Length
from kit.rulesets.custom.blocks.map import Map
from kit.rulesets.custom.blocks.objective import Fixed
from kit.rulesets.custom.blocks.objective_test import Tested
from kit.rulesets.custom.blocks.place import Placed
from kit.rulesets.custom.blocks.score import Score
from kit.rulesets.custom.blocks.secret import Picked
from kit.rulesets.custom.blocks.sudden_death import SuddenDeath
from kit.rulesets.custom.blocks.victory import Victory
from kit.rulesets.custom.lessons import play, scoring, set_up
from kit.rulesets.custom.lessons.positions import Topic
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts import moments
from kit.rulesets.custom.parts.block import TABLE_RULE, Block
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Forces

Make = Callable[[Topic], Lesson]


class _Planned(NamedTuple):
    make: Make
    rules: tuple[str, ...]  # that it teaches
    shown: tuple[str, ...] = ()  # that its table shows

    def lesson(self, settings: MissionSettings, example: Forces, seed: int = 1) -> Lesson:
        blocks = [block for rule in self.rules if (block := settings.mission.numbered(rule))]
        topic = Topic(settings, example, blocks, self.shown, seed)
        made = self.make(topic)
        return (
            made if _is_a_task(made) or not blocks else replace(play.special_rules(topic), title=made.title)
        )


def _is_a_task(lesson: Lesson) -> bool:
    """It is not if other rules forbid its answer, or if the mission allows its start too."""
    unanswered = "" in lesson.start.values() or not lesson.mark(lesson.start).right
    return unanswered and lesson.mark({**lesson.start, **lesson.solution}).right


def _topics(mission: Mission) -> Iterator[tuple[Make, Sequence[Block]]]:
    every = mission.every
    decides = [block for block in every(Victory) if block.margin or block.otherwise != DRAW]
    yield set_up.which_map, every(Map) if every(Map)[1:] else []
    yield set_up.place_one, every(Placed)
    yield set_up.keep_a_secret, every(Picked)
    yield set_up.deploy_one, every(Deploy)
    yield set_up.arrivals, every(Arrive)
    yield play.who_holds, every(Hold)
    yield play.walk_away, [hold for hold in every(Hold) if hold.kept]
    yield play.reach_it, every(Carry)
    yield play.reach_it, every(Tested)
    yield play.get_away, every(Exit)
    yield play.read_the_table, every(Event)
    for moment in reversed(moments.MOMENTS):
        scores: list[Block] = [score for score in every(Score) if score.when == moment]
        capped = every(Victory) if scores and moment == moments.GAME_END and not decides else []
        yield scoring.count_the_score, [*scores, *capped]
    yield scoring.who_wins, decides
    yield scoring.how_long, every(Length)
    yield scoring.break_point, every(BreakPoint)
    yield scoring.sudden_death, every(SuddenDeath)


def _plan(mission: Mission) -> list[_Planned]:
    plan = [_Planned(make, tuple(map(mission.rule, blocks))) for make, blocks in _topics(mission) if blocks]
    taught = {rule for each in plan for rule in each.rules}
    left = [block for block in mission.blocks if block.numbered and mission.rule(block) not in taught]
    drawn = [block for block in left if block.topic in ("Table", "Turns") or isinstance(block, Fixed)]
    shown = TABLE_RULE, *map(mission.rule, drawn)
    first = next(
        (n for n, each in enumerate(plan) if each.make in (set_up.deploy_one, set_up.arrivals)), None
    )
    if first is None:
        plan.insert(0, _Planned(set_up.know_the_table, (), shown))
    else:
        plan[first] = plan[first]._replace(shown=shown)
    special = tuple(rule for block in left if (rule := mission.rule(block)) not in shown)
    return [*plan, *([_Planned(play.special_rules, special)] if special else [])]


def _drill(plan: list[_Planned], settings: MissionSettings, example: Forces, random: Random) -> Lesson:
    """A fresh position to count, or to judge."""
    drills: dict[Make, Make] = {
        scoring.count_the_score: partial(scoring.count_the_score, title="Drill: count the score"),
        play.who_holds: partial(play.who_holds, title="Drill: who holds it?"),
        scoring.sudden_death: partial(scoring.sudden_death, title="Drill: does it end?"),
    }
    fresh = [_Planned(drills[each.make], each.rules) for each in plan if each.make in drills]
    chosen = random.choice(fresh or [_Planned(set_up.know_the_table, ())])
    return chosen.lesson(settings, example, random.randrange(2, 1_000_000))


def syllabus(mission: Mission) -> Syllabus[MissionSettings, Forces]:
    plan = _plan(mission)
    return Syllabus(tuple(each.lesson for each in plan), partial(_drill, plan))
