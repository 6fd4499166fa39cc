import numpy as np
import pytest

import kit
from kit.rules.dice_sources import SimulatedDice
from kit.rules.referee import SilentReferee
from kit.rulesets.orbital_barrage.rules import set_up
from tests.rulesets.orbital_barrage.positions import declared


def ask(scenario, question, **changes):
    what_if = scenario.rules.what_if
    situation = what_if.start(scenario.settings, scenario.example).but(**changes)
    return what_if.questions[question](scenario.settings, situation)


def test_dash_or_stay_weighs_the_test_and_says_when_no_dash_is_allowed(barrage):
    stay, dash, passed = (bar.value for bar in ask(barrage, "Dash or stay?").chart.bars)
    assert passed < stay and dash == pytest.approx(0.7 * passed + 0.3 * stay)
    assert ask(barrage, "Dash or stay?", dash_to=(36, 30)).sentences[0].startswith("Stay")
    assert "may not dash" in ask(barrage, "Dash or stay?", unit="Core squad").sentences[0]


def test_where_objectives_end_up_agrees_with_the_referee(barrage):
    start, ref = kit.Game(barrage).view(), SilentReferee(barrage.settings, SimulatedDice(1))
    heights = [each.at[1] for _ in range(400) for each in set_up.scatter_objectives(start, ref).objectives]
    shares = np.histogram(heights, [0, 10, 13, 48])[0] / len(heights)
    assert [bar.value for bar in ask(barrage, "Where do objectives end up?").chart.bars] == pytest.approx(
        shares, abs=0.04
    )


@pytest.mark.parametrize(
    ("x", "before", "allowed"),
    [
        (40, None, True),
        (41, None, False),
        (40, ("stay", {}), False),
        (40, ("give_order", {"order": "kept"}), False),
    ],
)
def test_dash_or_stay_allows_a_dash_just_when_the_referee_does(barrage, x, before, allowed):
    game, what_if = declared(barrage, units={"Lance squad": [(x, 24)]}), barrage.rules.what_if
    if before:
        game.act(before[0], unit="Lance squad", **before[1])
    situation = what_if.from_game(what_if.start(barrage.settings, barrage.example), game.view())
    answer = what_if.questions["Dash or stay?"](barrage.settings, situation.but(unit="Lance squad"))
    assert ("may not dash" not in answer.sentences[0]) == allowed
    if allowed:
        game.act("dash", unit="Lance squad")
    else:
        with pytest.raises(kit.Refusal):
            game.act("dash", unit="Lance squad")
