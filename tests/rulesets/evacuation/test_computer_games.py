"""The kit's model of fighting, the stand-in armies, and what sets the styles apart."""

from itertools import product
from random import Random

import pytest

import kit
from kit.bots.studies import Balance
from kit.rules import forces
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.bots.muster import muster
from kit.rulesets.evacuation.rules import army, measuring
from kit.rulesets.evacuation.screen import stand_in_prompts
from kit.scenario.definition import from_data
from kit.simulation.match import Match
from tests.harness.random_play import play
from tests.rulesets.evacuation.positions import attacking, reserves_due


def modelled(evacuation, units, **settings):
    game = attacking(evacuation, units=units, **settings)
    game.act("use_model")
    return game


def refused(game, why, action, **args):
    with pytest.raises(kit.Refusal, match=why):
        game.act(action, **args)


def test_a_unit_moves_once_and_a_run_costs_its_shot(evacuation):
    game = modelled(evacuation, {"Gun teams": (60, 30), "Sentinels": (10, 40)})
    refused(game, 'can go 9" with a run', "move", unit="Gun teams", to=(60, 20.9))
    refused(game, "as a whole", "move", unit="Gun teams", to=(60, 27), model=0)
    refused(game, "must wait", "move", unit="Captain", to=(36, 14))
    game.act("move", unit="Gun teams", to=(60, 23))
    refused(game, "has moved", "move", unit="Gun teams", to=(60, 22))
    refused(game, "has run", "fire", unit="Gun teams")
    refused(game, "has run", "open_fire", unit="Gun teams", target="Beta")
    game.act("fire", unit="Sentinels", dice=["1 1"])
    refused(game, "Moving is over", "move", unit="Sentinels", to=(10, 38))
    refused(game, "has shot", "open_fire", unit="Sentinels", target="Sentries")


def test_a_heavy_weapon_that_moved_needs_sixes(evacuation):
    game = modelled(evacuation, {"Gun teams": (60, 30)})
    game.act("move", unit="Gun teams", to=(60, 28))
    assert "0 hits" in game.act("fire", unit="Gun teams", dice=["5 5 5"])[0].text


def test_a_reserve_is_measured_from_its_edge(evacuation):
    game = reserves_due(evacuation, 2, "Gun teams")
    game.act("use_model")
    game.act("roll_reserves", dice=[6, 2])
    refused(game, 'can go 9"', "move", unit="Gun teams", to=(5, 40))
    game.act("move", unit="Gun teams", to=(5, 42))
    assert game.view().unit("Gun teams").ran


def test_enemies_block_moves_and_charges(evacuation):
    game = modelled(evacuation, {"Riders": (36, 17), "Veterans": (20, 14)})
    refused(game, "Captain is in the way", "move", unit="Riders", to=(36, 6))
    refused(game, "Captain is in the way", "charge", unit="Riders")
    game.act("open_fire", unit="Veterans", target="Alpha")
    refused(game, "cannot charge", "charge", unit="Veterans")


def test_the_players_word_is_not_taken_against_the_computer(evacuation):
    game = modelled(evacuation, {"Veterans": (60, 30)})
    refused(game, "the kit measures", "record_hits", penetrating=3)
    refused(game, "the kit measures", "fire", unit="Veterans", weapon="railgun")
    refused(game, "the kit measures", "charge", unit="Veterans", in_contact=True)
    game.act("use_model", on=False)
    refused(game, "only for games against the computer", "open_fire", unit="Veterans", target="Beta")


def test_shots_and_wounds_follow_the_points(evacuation):
    game = modelled(evacuation, {"Tank hunter": (50, 20)})
    game.act("end_turn")
    game.act("open_fire", unit="Beta", target="Tank hunter", dice=["1 " * 9 + "10", "10 " * 9])
    tank = game.view().unit("Tank hunter")
    assert tank.on_table and stand_in.shots(evacuation.settings, tank) == 1
    game.act("open_fire", unit="Captain", target="Tank hunter", dice=["1" + " 10" * 7, "10"])
    assert not game.view().unit("Tank hunter").models


def test_a_person_can_finish_a_game_from_the_models_prompts(evacuation):
    game = kit.Game(evacuation, seed=3)
    game.act("use_model")
    assert "open_fire" in [move.action for move in play(game, Random(3))]


@pytest.mark.parametrize("name", ["mixed", "fast", "heavy"])
def test_every_list_is_legal_and_spends_its_points_over_the_whole_search(evacuation, name):
    search = evacuation.whole_game.break_even
    for bonus in range(search.low, search.high + 1, 3):
        settings = evacuation.variant(attacker_list=name, attacker_bonus=bonus).settings
        armies = muster(settings, evacuation.example).edited()
        assert not list(army.faults(settings, armies))
        assert settings.allowance("attacker") - forces.spent(armies, "attacker") < 100


def test_the_published_points_buy_the_example_and_fewer_buy_part_of_a_unit(evacuation):
    assert muster(evacuation.settings, evacuation.example) == evacuation.example
    teams = muster(evacuation.variant(attacker_bonus=45).settings, evacuation.example).unit("Gun teams")
    assert (teams.size, teams.weapons, round(teams.points)) == (2, 2, 100)


@pytest.mark.parametrize(
    ("settings", "why"), [({"attacker_bonus": 300}, "fills the force chart"), ({"points": 200}, "cannot buy")]
)
def test_points_that_make_no_legal_army_are_refused(evacuation, settings, why):
    with pytest.raises(kit.KitError, match=why):
        evacuation.variant(**settings).simulate(1)


def test_a_missing_or_faulty_list_is_named(evacuation):
    data = evacuation.variant(attacker_list="fast").to_data()
    data["example"]["lists"]["fast"][0]["name"] = "Captain"
    with pytest.raises(kit.KitError, match="In the fast list, Captain"):
        from_data(data, "mine.toml")
    del data["example"]["lists"]
    with pytest.raises(kit.KitError, match="no 'fast' list"):
        from_data(data, "mine.toml").simulate(1)


def test_hunters_leave_the_pad_and_guards_do_not(evacuation):
    def furthest(style):
        game = Match.of(evacuation, {"defender": style}).game(1, 2)
        units = (u for step in game.steps for u in step.state.force("defender") if u.on_table and not u.scout)
        return max(measuring.to_pad(evacuation.settings, unit.centre) for unit in units)

    assert furthest("guard the pad") < 16 < furthest("hunt")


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


def test_every_case_of_every_search_can_be_played_at_both_ends(evacuation):
    searches = [study for study in evacuation.whole_game.questions.values() if isinstance(study, Balance)]
    assert searches
    for search in searches:
        for case, bonus in product(search.cases, (search.low, search.high)):
            assert evacuation.variant(**case.changes, attacker_bonus=bonus).simulate(1).games == 1


def test_a_person_is_told_how_far_a_new_unit_goes_without_running(evacuation):
    game = reserves_due(evacuation, 2, "Gun teams")
    game.act("use_model")
    game.act("roll_reserves", dice=[6, 2])
    game.act("carry_on")
    assert 'from its edge: Gun teams 6"' in stand_in_prompts.advice(evacuation.settings, game.view())
    game.act("move", unit="Gun teams", to=(5, 45))
    assert "from its edge" not in stand_in_prompts.advice(evacuation.settings, game.view())
