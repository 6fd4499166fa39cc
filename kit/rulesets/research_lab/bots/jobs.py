"""How a computer player shares out its units between the generators and the lab."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rulesets.research_lab.bots.stand_in import STAND_IN
from kit.rulesets.research_lab.rules import corners, lab
from kit.rulesets.research_lab.settings import BLUE, ORANGE, LabSettings
from kit.rulesets.research_lab.state import Bearer, Generator, Race

NEVER = 1000  # the turn on which a unit that cannot move arrives


class Plan(NamedTuple):
    """What sets one style apart from another."""

    camps: bool = False  # half of the force goes to the lab before any goes for a generator
    carries_off: bool = False


class Job(NamedTuple):
    unit: Bearer
    prize: Generator | None = None  # to be fetched. With none, it is the lab
    urgent: bool = False  # it runs for the lab, and does not slow down to shoot


class Runner:
    """A unit, and how soon it can be somewhere."""

    def __init__(self, settings: LabSettings, view: Race, unit: Bearer) -> None:
        self.unit, self.run = unit, STAND_IN.furthest_move(settings, unit)
        self.own = None if unit.placed else corners.edges(settings, view, unit.side)
        self.sets_off = view.turn + (unit.order == "used")

    def arrives(self, at: Point, slack: float = 0) -> float:
        """The turn of arrival. Its fraction is how much of that turn's run is needed."""
        gap = corners.from_gate(self.own, at) if self.own else self.unit.gap(at)
        if gap <= slack:
            return self.sets_off - 1 + geometry.HAIR
        return self.sets_off - 1 + (gap - slack) / self.run if self.run else NEVER

    def in_the_lab(self, settings: LabSettings) -> float:
        """The turn on which it can be in the lab, or 0 if it is there now."""
        if self.own:
            return self.arrives(lab.door(settings, self.own[2]))
        if lab.inside(settings, self.unit):
            return 0
        return self.arrives(lab.door(settings, self.unit.centre), -2 * self.unit.radius)


def lab_can_be_won(settings: LabSettings, view: Race) -> bool:
    return view.lab_ticked == "measured" and not lab.destroyed(settings, view)


def hands_free(view: Race, side: str) -> list[Bearer]:
    return [u for u in view.units if u.side == side and u.models and not u.gone and not u.carrying]


def share_out(plan: Plan, settings: LabSettings, view: Race, side: str) -> Iterator[Job]:
    """A job for each unit that has its hands free, the most pressing first."""
    units = sorted(hands_free(view, side), key=lambda unit: -len(unit.models))
    free = [Runner(settings, view, unit) for unit in units]
    last = max(view.turn, settings.last_turn)

    def to_the_lab(how_many: int, urgent: bool) -> Iterator[Job]:
        if how_many and lab_can_be_won(settings, view):
            nearest = free if len(free) < 2 else sorted(free, key=lambda runner: runner.in_the_lab(settings))
            for runner in nearest[:how_many]:
                free.remove(runner)
                yield Job(runner.unit, None, urgent)

    def take_fetcher(prize: Generator, by: float) -> Runner | None:
        """Take the unit that arrives first. Ties go to the biggest, or the smallest for the first to leave."""
        spared = plan.carries_off and len(free) == len(units)
        able = [runner for runner in (free[::-1] if spared else free) if runner.unit.scores]
        turns = [runner.arrives(prize.at, settings.contact) for runner in able]
        if min(turns, default=NEVER) > math.ceil(by):
            return None
        free.remove(runner := able[turns.index(min(turns))])
        return runner

    campers = (
        math.ceil(len(view.force(side)) / 2) if plan.camps else int(should_rush_lab(settings, view, free))
    )
    yield from to_the_lab(campers, urgent=True)
    home, rivals_first = corners.edges(settings, view, side), []
    if loose := sorted(view.loose(), key=lambda each: corners.from_gate(home, each.at)):
        enemy = ORANGE if side == BLUE else BLUE
        rivals = [Runner(settings, view, unit) for unit in hands_free(view, enemy) if unit.scores]
        for prize in loose:
            theirs = min([last, *[rival.arrives(prize.at, settings.contact) for rival in rivals]])
            if runner := take_fetcher(prize, by=theirs):
                yield Job(runner.unit, prize)
            else:
                rivals_first.append(prize)
    yield from to_the_lab(int(not campers), urgent=False)
    for prize in rivals_first:
        if runner := take_fetcher(prize, by=last):
            yield Job(runner.unit, prize)
    yield from (Job(runner.unit) for runner in free)


def should_rush_lab(settings: LabSettings, view: Race, runners: list[Runner]) -> bool:
    """Whether the game may end with this turn, and one of these can be in a lab that is worth more than a generator."""
    return (
        view.turn >= settings.turns
        and settings.lab_vp > settings.held_vp
        and lab_can_be_won(settings, view)
        and any(runner.in_the_lab(settings) <= view.turn for runner in runners)
    )
