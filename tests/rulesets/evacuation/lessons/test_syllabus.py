import pytest

from kit.play.course import as_taught


def marked(scenario, number, answers):
    lesson = as_taught(scenario)[1][number - 1]
    return lesson.mark({**lesson.start, **answers})


@pytest.mark.parametrize(
    ("number", "answers"),
    [
        (1, {"to": (25, 4)}),
        (2, {"unit": "Gun teams"}),
        (3, {"Sentinels": (64, 42)}),
        (4, {"units": ("Riders", "Veterans", "Platoon")}),
        (5, {"Siege tank": (15, 44)}),
        (6, {"aim": (50, 15)}),
        (7, {"units": ("Gun teams", "Platoon")}),
        (8, {"guess": 30}),
    ],
)
def test_another_right_answer_passes(evacuation, number, answers):
    assert marked(evacuation, number, answers).right


@pytest.mark.parametrize(
    ("number", "answers", "rule", "why"),
    [
        (1, {"to": (48, 22)}, "E3", 'within 12"'),
        (2, {"unit": "Mortars"}, "E1", "1550 points"),
        (2, {"unit": "Sentinels"}, "E1", "4 Heavy Support"),
        (3, {}, "E4", "must deploy a Lead Element"),
        (3, {"Riders": (64, 42)}, "E4", "without Scout"),
        (3, {"Platoon": (50, 30)}, "E4", 'at least 24"'),
        (3, {"Platoon": (64, 42), "Sentinels": (66, 34)}, "E4", "is one unit"),
        (4, {"units": ("Platoon", "Veterans", "Riders", "Bikes")}, "E7", "bought as Troops"),
        (4, {"units": ("Platoon", "Veterans", "Riders", "Sentinels")}, "E5, E6", "total 5"),
        (5, {}, "E5", "total 5. A natural 6 always arrives"),
        (5, {"Platoon": (4, 20), "Siege tank": (4, 30)}, "E5", "It waits"),
        (5, {"Siege tank": (66, 30)}, "E8", "left edge"),
        (6, {"aim": (36, 14)}, "E9", "too high"),
        (6, {"aim": (50, 34)}, "E9", "out of range"),
        (7, {"units": ("Gun teams", "Platoon", "Sentinels")}, "E12", "glances"),
        (7, {"units": ("Gun teams", "Platoon", "Veterans")}, "E12", "under the Armour"),
        (8, {"guess": 50}, "E11", "It is 25%"),
    ],
)
def test_a_usual_mistake_is_refused_with_its_rule(evacuation, number, answers, rule, why):
    mark = marked(evacuation, number, answers)
    assert (mark.right, mark.rule) == (False, rule) and why in mark.why


def test_the_deployment_lesson_follows_the_clubs_ruling(evacuation):
    assert marked(evacuation, 1, {"to": (36, 17)}).right
    assert not marked(evacuation.variant(measured_from="centre"), 1, {"to": (36, 17)}).right
