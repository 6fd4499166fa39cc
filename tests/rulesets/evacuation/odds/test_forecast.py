from functools import partial

import pytest

from kit.analysis.questions import simulated
from kit.rules.referee import Referee
from kit.rulesets.evacuation.odds import forecast
from kit.rulesets.evacuation.rules import attacks, turns
from kit.rulesets.evacuation.state import Squad
from tests.rulesets.evacuation.odds.icepool_model import one_shot
from tests.rulesets.evacuation.positions import attacking, reserves_due


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "reading"), [("attacker", "both"), ("defender", "both"), ("defender", "defender")]
)
def test_the_chance_of_holding_out_agrees_with_the_referee(evacuation, first, reading):
    settings = evacuation.variant(shuttle_roll=reading).settings
    guns = Squad(name="Guns", side="attacker", size=1, at=(36, 30), weapon="railgun", weapons=4)
    table = attacking(evacuation, turn=5).view().but(units=(guns,), first=first, damage=1)

    def holds(dice):
        state, ref = table, Referee(settings, dice)
        while not state.over:
            state = attacks.fire(state, ref, "Guns") if state.playing == "attacker" else state
            state = state if state.over else turns.end_turn(state, ref)
        return state.structure(settings) > 0

    expected = simulated(holds, 1200, seed=1)[True]
    assert forecast.forecast(settings, table, closing=False).holds == pytest.approx(expected, abs=0.04)


def test_closing_in_counts_arrival_the_edge_and_the_march(evacuation):
    """The Riders are 32" from the pad by a flank and 40" by the far edge, so their bomb waits two or three turns."""
    game = reserves_due(evacuation, 3, "Riders")
    game.act("lose", unit="Platoon", models=10)
    holds = partial(forecast.forecast, evacuation.settings, game.view())
    bomb, expected = one_shot(None, 8, "armourbane"), 0
    for arrives, p in {3: 4 / 6, 4: 2 / 6 * 5 / 6, 5: 2 / 6 / 6}.items():
        for march, q in {2: 2 / 6, 3: 4 / 6}.items():
            for last in range(6, 46):
                planted = max(0, last + 1 - arrives - march)
                expected += p * q * 0.5 ** (last - 5) * float((planted @ bomb).probability("<", 3))
    assert (holds(closing=True).holds, holds(closing=False).holds) == pytest.approx((expected, 1))


def test_the_live_chance_follows_shots_and_losses_and_says_what_it_takes_for_granted(evacuation):
    game = attacking(evacuation, units={"Gun teams": (36, 40)})

    def holds():
        return forecast.forecast(evacuation.settings, game.view(), closing=True).holds

    chances = [holds()]
    game.act("fire", unit="Gun teams", dice=["1 1 1"])
    chances.append(holds())
    game.act("lose", unit="Gun teams", models=2)
    assert chances[0] < chances[1] < holds()
    assert "only if no attacker is lost" in str(game.score())
