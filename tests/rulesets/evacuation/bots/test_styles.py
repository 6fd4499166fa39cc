from random import Random

import pytest

import kit
from kit.rules.position import Terrain
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.rules import measuring
from kit.simulation.match import Match
from tests.rulesets.evacuation.positions import modelled


def choice(scenario, view, side, style=""):
    whole = scenario.whole_game
    return whole.style(side, style or next(iter(whole.styles[side]))).choose(
        scenario.settings, view, Random(1)
    )


def defenders_turn(scenario, attackers):
    game = modelled(scenario, attackers)
    game.act("end_turn")
    return game


def test_hunters_go_after_a_distant_gun_and_guards_do_not(evacuation):
    def furthest(style):
        game = defenders_turn(evacuation, {"Gun teams": (68, 44)})
        for _ in range(3):
            while game.view().playing == "defender":
                game.take(choice(evacuation, game.view(), "defender", style))
            game.act("end_turn")
        units = (unit for unit in game.view().defenders if not unit.scout)
        return max(measuring.to_pad(evacuation.settings, unit.centre) for unit in units)

    assert furthest("guard the pad") < 12 < 20 < furthest("hunt")


@pytest.mark.parametrize("style", ["guard the pad", "hunt"])
def test_heavy_weapons_never_run_and_stand_still_to_shoot(evacuation, style):
    games = [Match.of(evacuation, {"defender": style}).game(1, number) for number in range(3)]
    assert not any(step.state.unit("Devastators").ran for game in games for step in game.steps)
    game = defenders_turn(evacuation, {"Platoon": (60, 5)})
    while not game.view().unit("Devastators").shot:
        game.take(choice(evacuation, game.view(), "defender", style))
    assert not game.view().unit("Devastators").has_moved


def test_a_gun_that_cannot_see_the_pad_moves_until_it_can(evacuation):
    view = modelled(evacuation, {"Sentinels": (8, 40)}).view()
    assert not stand_in.hides_pad(
        evacuation.settings, view.terrain, choice(evacuation, view, "attacker").args["to"]
    )


def test_an_enemy_in_cover_is_assaulted_and_the_search_may_try_shooting_it(evacuation):
    view = defenders_turn(evacuation, {"Riders": (50, 27)}).view().but(moves_done=True)
    view = view.but(units=(view.unit("Beta").moved((50, 19)), view.unit("Riders")))
    assert repr(choice(evacuation, view, "defender")) == "assault({'unit': 'Beta', 'target': 'Riders'})"
    others = evacuation.whole_game.candidates(evacuation.settings, view, "defender")
    assert [(move.name, move.args["unit"]) for move in others] == [("open_fire", "Beta")]


@pytest.mark.parametrize("seed", range(3))
def test_they_play_own_profiles_on_a_table_full_of_terrain(evacuation, seed):
    rng, view = Random(seed), kit.Game(evacuation).view()
    terrain = tuple(
        Terrain(
            name=f"Piece {n}", kind=kind, cover=n % 6, turned=9 * n, at=(72 * rng.random(), 48 * rng.random())
        )
        for n, kind in enumerate(("woods", "ruin", "hill", "crater") * 5)
    )
    units = tuple(unit.but(toughness=rng.randint(0, 9), wounds_each=rng.randint(0, 3)) for unit in view.units)
    for defender, attacker in zip(*map(list, evacuation.whole_game.styles.values()), strict=True):
        styles = {"defender": defender, "attacker": attacker}
        assert Match.of(evacuation, styles, view.but(units=units, terrain=terrain)).outcome(seed, 0).ending


def test_a_rush_sets_off_at_once_and_a_gathering_waits(evacuation):
    view = modelled(evacuation, {"Veterans": (68, 44)}).view()
    riders = evacuation.example.unit("Riders")
    view = view.but(turn=1, units=tuple(u for u in view.with_unit(riders).units if u.name != "Platoon"))
    view = view.with_unit(view.unit("Veterans").but(arrived=0))
    rush, gather = (
        evacuation.whole_game.style("attacker", name).choose(evacuation.settings, view, Random(1))
        for name in ("rush", "gather")
    )
    assert rush.args["to"][1] < 35 and gather.action.__name__ == "end_turn"
