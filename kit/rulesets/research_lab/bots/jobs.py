"""How a computer player shares out its units between the generators and the lab."""

import math
from typing import NamedTuple

from kit.rulesets.research_lab.bots.situation import Situation
from kit.rulesets.research_lab.rules import corners
from kit.rulesets.research_lab.state import Bearer, Generator


class Plan(NamedTuple):
    """What sets one style apart from another."""

    carries_off: bool = True
    camps: float = 0  # the share of the force that goes to the lab before any goes for a generator
    raids: bool = False  # its carriers stay in the fight, and hunt the enemy's


class Job(NamedTuple):
    unit: Bearer
    prize: Generator | None = None  # to be fetched. With none, it is the lab
    urgent: bool = False  # it runs for the lab, and does not slow down to shoot


def share_out(plan: Plan, now: Situation) -> list[Job]:
    """A job for each unit that has its hands free, the most pressing first."""
    settings, view = now.settings, now.view
    free = [unit for unit in now.friends if not unit.carrying]
    if not (loose := view.loose()):
        return [Job(unit) for unit in free]
    free.sort(key=lambda unit: -len(unit.models))
    jobs = []
    if plan.camps and now.lab_can_be_won:
        free.sort(key=now.in_the_lab)
        campers = math.ceil(len(view.force(now.side)) * plan.camps)
        jobs, free = [Job(unit, None, urgent=True) for unit in free[:campers]], free[campers:]
    home = corners.edges(settings, view, now.side)[1]
    loose.sort(key=lambda each: math.dist(home, each.at))
    places, last = [each.at for each in loose], [max(view.turn, settings.last_turn)] * len(loose)
    rivals = [now.arrivals(u, places, settings.contact) for u in now.rivals if u.scores and not u.carrying]
    ours = {unit.name: now.arrivals(unit, places, settings.contact) for unit in free}
    for number, theirs in enumerate(map(min, last, last, *rivals)):
        # A tie goes to the biggest unit, but the one that will leave the table should be the smallest.
        spared = plan.carries_off and number == 0
        able = [unit for unit in (free[::-1] if spared else free) if unit.scores]
        turns = [ours[unit.name][number] for unit in able]
        if turns and min(turns) <= math.ceil(theirs):
            unit = able[turns.index(min(turns))]
            others = [other for other in free if other is not unit]
            if plan.camps or not _needed_for_lab(now, unit, others):
                jobs.append(Job(unit, loose[number]))
                free = others
    return jobs + [Job(unit) for unit in free]


def _needed_for_lab(now: Situation, unit: Bearer, others: list[Bearer]) -> bool:
    """Whether the lab is worth more than a generator, and none of the others could be there in time."""
    settings, end = now.settings, max(now.view.turn, now.settings.turns)
    return (
        settings.lab_vp > settings.held_vp
        and not any(now.in_the_lab(other) <= end for other in others)
        and now.lab_can_be_won
        and now.in_the_lab(unit) <= end
    )
