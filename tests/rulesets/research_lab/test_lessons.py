"""Answers other than each lesson's own solution, which the harness checks."""

from random import Random

import pytest

import kit
from kit.rulesets.research_lab import lessons

DROP = ("Azure drops it first",)


def marked(lesson, answers, **rulings):
    scenario = kit.load("research-lab").variant(**rulings)
    taught = lesson(scenario.settings, scenario.example)
    return taught.mark(taught.start | answers)


@pytest.mark.parametrize(
    ("lesson", "answers", "rulings"),
    [
        (lessons.grab, {"to": (17, 31.5)}, {}),
        (lessons.first_wave, {"Cobalt": (4, 4), "Indigo": (20, 4), "Azure": (40, 52)}, {}),
        (lessons.first_wave, {"Indigo": (4, 20)}, {"odd_army": "down"}),
        (lessons.take_cover, {"to": (21, 26)}, {}),
        (lessons.take_cover, {"to": (29, 23)}, {}),
        (lessons.blasts, {"A": 5, "B": 2, "C": 1}, {}),
        (lessons.blasts, {"A": 5, "B": 3, "C": 3}, {"halving": "up", "blast_in_two": "once"}),
        (lessons.munition, {"to": (33.6, 22.8)}, {}),
        (lessons.last_moves, {"drops": DROP, "Azure": (33, 32), "Cobalt": (6, -1)}, {}),
        (lessons.score, {"blue": 3, "orange": 4}, {}),
    ],
)
def test_any_right_answer_passes(lesson, answers, rulings):
    assert marked(lesson, answers, **rulings).right


@pytest.mark.parametrize(
    ("lesson", "answers", "rule", "told"),
    [
        (lessons.grab, {"to": (16, 29)}, "L7", 'within 1"'),
        (lessons.grab, {"to": (54, 33)}, "base game", 'a sprint is 15"'),
        (lessons.first_wave, {"Azure": (4, 4)}, "L5", "must still bring on 1 unit"),
        (lessons.first_wave, {"Azure": (4, 4), "Cobalt": (9, 9), "Indigo": (4, 18)}, "L5", "rest wait"),
        (lessons.first_wave, {"Azure": (4, 4), "Cobalt": (66, 4)}, "L4", "blue's corner"),
        (lessons.which_fields, {"fields": ("Generator 4",)}, "L8", 'comes 2.4" from its centre'),
        (lessons.which_fields, {"fields": ("Generator 1",)}, "L8", "stops at its target"),
        (lessons.take_cover, {"to": (22, 19)}, "L9", "60% get past Generator 3."),
        (lessons.blasts, {"A": 5, "B": 2, "C": 2}, "L10", "halved for each to 1"),
        (lessons.munition, {"to": (38.7, 19.8)}, "L11", 'nearest edge is 1.3"'),
        (lessons.last_moves, {"Azure": (35, 34), "Cobalt": (-1, 10)}, "L12", "Drop it first"),
        (lessons.last_moves, {"Cobalt": (-1, 20)}, "L7", "its own corner"),
        (lessons.last_moves, {"Cobalt": (-1, 10)}, "L7", "2 VP (Generator 2: held by Azure)"),
        (lessons.score, {"blue": 6, "orange": 4}, "L13", "destroyed"),
    ],
)
def test_a_typical_mistake_is_shown_its_rule(lesson, answers, rule, told):
    mark = marked(lesson, answers)
    assert (mark.right, mark.rule) == (False, rule) and told in mark.why


@pytest.mark.parametrize("rulings", [{}, {"from_or_into": "not-tested", "carried_field": "off"}])
def test_both_kinds_of_drill_can_be_passed_and_never_start_right(rulings):
    scenario = kit.load("research-lab").variant(**rulings)
    drills = [lessons.drill(scenario.settings, scenario.example, Random(seed)) for seed in range(8)]
    assert len({drill.title for drill in drills}) == 2
    assert all(drill.mark(drill.solution).right and not drill.mark(drill.start).right for drill in drills)
