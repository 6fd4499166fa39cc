from random import Random

import kit
from kit.rulesets.spy_shuttle.lessons import capture
from kit.rulesets.spy_shuttle.lessons.drill import drill

SCENARIO = kit.load("spy-shuttle")


def test_drills_offer_only_legal_shots_and_sometimes_want_none(monkeypatch):
    shots, shot = [], capture.targets.shot
    monkeypatch.setattr(capture.targets, "shot", lambda *given: shots.append(shot(*given)) or shots[-1])
    drills = [drill(SCENARIO.settings, SCENARIO.example, Random(n)) for n in range(60)]
    assert len(shots) == 180 and not any(each.fault for each in shots)
    for each in drills:
        crippled = any(f"taken {damage} damage" in each.task for damage in (8, 9))
        assert each.mark({"who": "hold"}).right == crippled
    assert {"hold", "Blue 1", "Red 1"} <= {each.solution["who"] for each in drills}
