import pytest

import kit
from kit.rulesets.spy_shuttle.bots import studies
from kit.rulesets.spy_shuttle.rules import asteroids, damage
from kit.rulesets.spy_shuttle.rules.damage import Harm
from kit.rulesets.spy_shuttle.rules.ships import ION_CANNON, ION_TURRET, craft
from kit.simulation import idle_rules
from kit.simulation.match import Match
from tests.rulesets.spy_shuttle.positions import game_at, ship, shuttle

SCENARIO = kit.load("spy-shuttle")


def test_a_larger_squad_repeats_the_example():
    squad = studies.muster(SCENARIO.variant(rebel_ships=5, rebel_ion=False).settings, SCENARIO.example).units
    assert [each.kind for each in squad] == ["xwing", "ywing"] * 2 + ["xwing"]
    assert len({each.name for each in squad}) == 5 and not any(each.ion for each in squad)


def field(match, number):
    return match.game(1, number).view().asteroids


def test_each_game_lays_its_own_legal_field_unless_one_is_given():
    match = Match.of(SCENARIO)
    first, second = field(match, 0), field(match, 1)
    assert first != second and first == field(match, 0)
    assert len(first) == 12 and not asteroids.faults(SCENARIO.settings, first)
    assert field(Match.of(SCENARIO.variant(fresh_field=False)), 0) == SCENARIO.example.asteroids
    assert field(Match.of(SCENARIO, view=kit.Game(SCENARIO).view()), 0) == SCENARIO.example.asteroids


def test_a_crowded_table_is_packed_so_that_every_asteroid_fits():
    match = Match.of(SCENARIO.variant(asteroid_gap=2))
    assert all(len(field(match, number)) == 12 for number in range(2))


@pytest.mark.parametrize("weapon", [ION_CANNON, ION_TURRET])
def test_at_the_published_numbers_s10_leaves_the_shuttle_as_any_one_damage_would(weapon):
    settings = SCENARIO.settings
    kind = craft(settings, "shuttle")
    harms = [Harm(taken) for taken in range(10)]
    assert [harm.damage for harm in harms if damage.ion_spares(settings, kind, harm, weapon)] == [7]
    for harm in harms:
        with_it, without = damage.ionised(settings, kind, harm, weapon), damage.damaged(kind, harm, 1)
        assert with_it.damage == without.damage
        assert damage.top_speed(kind, with_it) == damage.top_speed(kind, without)
    assert "S10, the ion exception, can never" in repr(idle_rules.claim(SCENARIO, {}, 1, ()))
    assert "destroyed before" in studies.moot(SCENARIO.variant(shuttle_hull=3).settings)[0]


@pytest.mark.parametrize("change", [{"ion_speed": 2}, {"shuttle_hull": 4}, {"ion_protects": "crippled-too"}])
def test_s10_matters_with_other_numbers(change):
    assert studies.moot(SCENARIO.variant(**change).settings) == []


def test_a_game_stopped_with_the_shuttle_crippled_says_that_the_escorts_were_not_caught():
    state = game_at(
        "plan", shuttle(damage=8), ship("Rebel", "xwing"), ship("TIE", "tiefighter", (900, 99))
    ).start
    assert studies.ending(SCENARIO.settings, state) == "Escorts uncaught after round 30"
