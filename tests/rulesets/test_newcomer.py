"""What a newcomer looks up, or must see before answering."""

import pytest

from kit.display.scene import Label
from kit.public import load
from kit.rulesets.evacuation.lessons.reserves import deep_strike
from kit.rulesets.orbital_barrage.lessons.meteors import dash


def found(name, question):
    return load(name).ask(question)


@pytest.mark.parametrize(
    "term",
    ["stress", "barrel roll", "focus", "evade", "target lock", "ion token", "bumping", "hits an asteroid"],
)
def test_each_x_wing_term_is_found_as_a_fact_of_the_base_game(term):
    assert any(entry.whose == "known" and term in entry.text.lower() for entry in found("spy-shuttle", term))


def test_the_control_range_is_found_in_a_players_words():
    assert any('objective: 3"' in entry.text for entry in found("orbital-barrage", "hold an objective"))


@pytest.mark.parametrize(
    ("name", "build", "lead"),
    [("evacuation", deep_strike, "Mishap: "), ("orbital-barrage", dash, "Struck: ")],
)
def test_the_figure_on_the_table_is_the_one_that_is_marked(name, build, lead):
    scenario = load(name)
    lesson = build(scenario.settings, scenario.example)
    labels = (shape.text for shape in lesson.scene(lesson.solution).shapes if isinstance(shape, Label))
    (figure,) = (text.removeprefix(lead) for text in labels if text.startswith(lead))
    assert f" {figure}" in lesson.mark(lesson.solution).why
