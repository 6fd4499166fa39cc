from random import Random

import pytest

from kit.rulesets.evacuation.lessons.drill import drill


@pytest.mark.slow
@pytest.mark.parametrize("natural_one", ["may-arrive", "fails"])
def test_the_drill_agrees_with_the_rules_read_off_its_own_words(evacuation, natural_one):
    settings, random, reasons = evacuation.variant(natural_one=natural_one).settings, Random(1), ""
    for _ in range(100):
        lesson = drill(settings, evacuation.example, random)
        task = lesson.task
        bonus = int(task[5]) - 1 + ("Fast Attack" in task) - ("Heavy Support" in task) + ("transport" in task)
        bonus += "Scout" in task or "Move Through Cover" in task
        needs = min(6, max(6 - bonus, 2 if natural_one == "fails" else 1))
        assert [face for face in range(1, 7) if lesson.mark({"needs": str(face)}).right] == [needs]
        reasons += lesson.mark(lesson.solution).why
    assert "a natural 6 always arrives" in reasons
    assert ("a 1 always fails" in reasons) == (natural_one == "fails")
