"""Answers other than each lesson's own solution, which the harness checks."""

import pytest

import kit
from kit.rulesets.research_lab.lessons import syllabus

DROP = ("Azure drops it first",)


def marked(lesson, answers, **rulings):
    scenario = kit.load("research-lab").variant(**rulings)
    taught = lesson(scenario.settings, scenario.example)
    return taught.mark(taught.start | answers)


@pytest.mark.parametrize(
    ("lesson", "answers", "rulings"),
    [
        (syllabus.grab, {"to": (17, 31.5)}, {}),
        (syllabus.first_wave, {"Cobalt": (4, 4), "Indigo": (20, 4), "Azure": (40, 52)}, {}),
        (syllabus.first_wave, {"Indigo": (4, 20)}, {"odd_army": "down"}),
        (syllabus.take_cover, {"to": (21, 26)}, {}),
        (syllabus.take_cover, {"to": (29, 23)}, {}),
        (syllabus.blasts, {"A": 5, "B": 2, "C": 1}, {}),
        (syllabus.blasts, {"A": 5, "B": 3, "C": 3}, {"halving": "up", "blast_in_two": "once"}),
        (syllabus.munition, {"to": (33.6, 22.8)}, {}),
        (syllabus.last_moves, {"drops": DROP, "Azure": (33, 32), "Cobalt": (6, -1)}, {}),
        (syllabus.score, {"blue": 3, "orange": 4}, {}),
    ],
)
def test_any_right_answer_passes(lesson, answers, rulings):
    assert marked(lesson, answers, **rulings).right


@pytest.mark.parametrize(
    ("lesson", "answers", "rule", "told"),
    [
        (syllabus.grab, {"to": (16, 29)}, "L7", 'within 1"'),
        (syllabus.grab, {"to": (54, 33)}, "base game", 'a sprint is 15"'),
        (syllabus.first_wave, {"Azure": (4, 4)}, "L5", "must still bring on 1 unit"),
        (syllabus.first_wave, {"Azure": (4, 4), "Cobalt": (9, 9), "Indigo": (4, 18)}, "L5", "rest wait"),
        (syllabus.first_wave, {"Azure": (4, 4), "Cobalt": (66, 4)}, "L4", "blue's corner"),
        (syllabus.which_fields, {"fields": ("Generator 4",)}, "L8", 'comes 2.4" from its centre'),
        (syllabus.which_fields, {"fields": ("Generator 1",)}, "L8", "stops at its target"),
        (syllabus.take_cover, {"to": (22, 19)}, "L9", "60% get past Generator 3."),
        (syllabus.blasts, {"A": 5, "B": 2, "C": 2}, "L10", "halved for each to 1"),
        (syllabus.munition, {"to": (38.7, 19.8)}, "L11", 'nearest edge is 1.3"'),
        (syllabus.last_moves, {"Azure": (35, 34), "Cobalt": (-1, 10)}, "L12", "Drop it first"),
        (syllabus.last_moves, {"Cobalt": (-1, 20)}, "L7", "its own corner"),
        (syllabus.last_moves, {"Cobalt": (-1, 10)}, "L7", "2 VP (Generator 2: held by Azure)"),
        (syllabus.score, {"blue": 6, "orange": 4}, "L13", "destroyed"),
    ],
)
def test_a_typical_mistake_is_shown_its_rule(lesson, answers, rule, told):
    mark = marked(lesson, answers)
    assert (mark.right, mark.rule) == (False, rule) and told in mark.why
