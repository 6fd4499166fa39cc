from itertools import product

import pytest

from kit.analysis.questions import exact
from kit.rules.position import Terrain
from kit.rules.referee import SilentReferee
from kit.rulesets.evacuation.bots import profiles, stand_in
from kit.rulesets.evacuation.state import Evacuation, Squad

MARINE = {"toughness": 4, "wounds_each": 1, "save": "3+"}
GUARDSMAN = {"toughness": 3, "wounds_each": 1, "save": "5+"}
TERMINATOR = {"toughness": 4, "wounds_each": 1, "save": "2+"}


def losses(scenario, target, away=20, skill=4, cover=0):
    """The models that ten boltguns remove from thirty, on average, by the referee's own action."""
    firer = Squad(name="Firer", side="attacker", size=10, points=160, skill=skill, at=(30, 10), **MARINE)
    enemy = Squad(name="Target", side="defender", size=30, points=600, at=(30, 10 + away), **target)
    ruin = Terrain(name="Ruin", kind="ruin", width=12, depth=12, cover=cover, at=enemy.centre)
    state = Evacuation(
        turn=2, phase="battle", playing="attacker", modelled=True, units=(firer, enemy), terrain=(ruin,)
    )

    def lost(dice):
        after = stand_in.open_fire(state, SilentReferee(scenario.settings, dice), "Firer", "Target")
        return 30 - len(after.unit("Target").models)

    return exact(lost).mean


@pytest.mark.parametrize(
    ("target", "how", "model", "base_game"),
    [
        ({}, {}, 1.2, 10 * 4 / 6 * 3 / 6 * 2 / 6),
        (MARINE, {}, 1.2, 10 * 4 / 6 * 3 / 6 * 2 / 6),
        (MARINE, {"away": 12}, 2.4, 20 * 4 / 6 * 3 / 6 * 2 / 6),
        (MARINE, {"skill": 3}, 0.8, 10 * 3 / 6 * 3 / 6 * 2 / 6),
        (GUARDSMAN, {}, 3.0, 10 * 4 / 6 * 4 / 6 * 4 / 6),
        (TERMINATOR, {}, 0.6, 10 * 4 / 6 * 3 / 6 * 1 / 6),
        ({**GUARDSMAN, "save": "none"}, {"cover": 3}, 2.4, 10 * 4 / 6 * 4 / 6 * 3 / 6),
    ],
)
def test_a_volley_costs_what_the_base_games_figures_give(evacuation, target, how, model, base_game):
    assert losses(evacuation, target, **how) == pytest.approx(model)
    assert model == pytest.approx(base_game, rel=0.081)


def test_every_usual_profile_is_near_the_base_games_chance(evacuation):
    wounds = {3: 4 / 6, 4: 3 / 6, 5: 2 / 6, 6: 1 / 6}
    for skill, toughness, save in product((3, 4, 5), wounds, range(2, 7)):
        unit = Squad(name="Unit", side="defender", toughness=toughness, save=f"{save}+")
        chance = profiles.rolls(profiles.profile(evacuation.settings, unit), skill, 0).chance
        assert 0.7 < chance / (skill / 6 * wounds[toughness] * (save - 1) / 6) < 1.3


def test_a_units_own_wounds_replace_its_points_but_its_points_still_buy_shots(evacuation):
    hero = Squad(name="Hero", side="defender", size=1, points=200)
    own = hero.but(wounds_each=4, wounds=1)
    assert [profiles.wounds_left(evacuation.settings, unit) for unit in (hero, own)] == [10, 3]
    assert [profiles.troopers(evacuation.settings, unit) for unit in (hero, own)] == [10, 7.5]
