"""The shared harness, on every template and on seeded random combinations of blocks."""

import pickle
import tomllib
from random import Random

import pytest

import kit
from kit.bots.players import RANDOM
from kit.play import saves
from kit.rulesets.custom import mission_file, templates
from kit.rulesets.custom.blocks import kinds
from kit.simulation.match import Match
from tests.harness import test_computer_players as players
from tests.harness import test_every_ruleset as shared
from tests.harness import test_owners as owners
from tests.harness.extremes import at_limits
from tests.harness.random_missions import random_scenario, unchecked
from tests.harness.random_play import finished, play

SEEDS = range(12)
MISSIONS = [*templates.names(), *SEEDS]


def scenario_of(name):
    return kit.load(name) if isinstance(name, str) else random_scenario(name)


@pytest.fixture(params=MISSIONS)
def scenario(request):
    return scenario_of(request.param)


def test_the_random_missions_use_every_kind_of_block():
    assert {block.kind for seed in SEEDS for block in random_scenario(seed).mission.blocks} == set(kinds())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mission_with_problems_can_still_be_told_drawn_and_written(seed):
    mission = unchecked(seed)
    assert all(mission.told(problem) for problem in mission.problems) and mission.picture().width
    assert not [text for text in mission.rules.values() if set(text) & set("{}[]")]
    assert mission_file.from_data(tomllib.loads(mission_file.to_toml(mission))) == mission


def test_people_play_it_to_its_end_and_it_is_saved_whole(scenario):
    shared.test_random_play_ends(scenario, 2)
    shared.test_recorded_dice_give_the_same_game_when_typed(scenario)
    game = finished(scenario, 2)
    opened = saves.from_text(saves.to_text(game))
    assert opened.scenario == scenario == pickle.loads(pickle.dumps(scenario))
    assert all(shared.seen_by(opened, viewer) == shared.seen_by(game, viewer) for viewer in game.viewers)
    assert all(hasattr(action, "owner") for action in scenario.rules.actions)


def test_it_is_played_on_a_real_table(scenario):
    game = kit.Game(scenario, seed=1)
    game.act("use_real_table")
    assert list(play(game, Random(1))) and game.score().verdict


def test_computer_players_play_it_by_their_own_actions(scenario):
    match = Match.of(scenario, {scenario.sides[1]: RANDOM})
    game, outcome = match.game(1, 1), match.outcome(1, 1)
    assert (game.score().winner, game.view().turn) == (outcome.winner, outcome.turns)
    for at, step in enumerate(game.steps[1:], 1):
        due = scenario.whole_game.due(scenario.settings, game.view(at=at))
        assert repr(due) == repr(scenario.whole_game.due(scenario.settings, game.view("umpire", at)))
        owner = owners.owner(owners.before(game, at), step.record.action, step.record.args)
        assert owner in ((due[0],) if isinstance(due, tuple) else ()) or owner == "either side"


@pytest.mark.slow
@pytest.mark.parametrize("name", MISSIONS[::3])
def test_a_meddling_umpire_cannot_break_it(name):
    shared.test_a_meddling_umpire_cannot_break_a_game(scenario_of(name), MISSIONS.index(name) % 2)


@pytest.mark.slow
@pytest.mark.parametrize("name", MISSIONS[1::5])
def test_undo_redo_and_saving_work_at_every_step(name):
    shared.test_undo_redo_and_saving_work_at_every_step(scenario_of(name))


@pytest.mark.slow
@pytest.mark.parametrize("name", MISSIONS[3::12])
def test_computer_players_take_over_from_people(name):
    players.test_they_can_take_over_a_game_that_people_began_from_any_view(scenario_of(name))


@pytest.mark.slow
def test_a_secret_pick_changes_nothing_for_anyone_else():
    scenario, random, compared = kit.load("secret-objective"), Random(1), 0
    for seed in range(3):
        game = kit.Game(scenario, seed=seed)
        pick = next(move for move in play(game, random) if move.secret_to)
        compared += shared.compare_with_another_secret(game, pick, random)
    assert compared >= 20


@pytest.mark.slow
@pytest.mark.parametrize("computer", [0, 1])
def test_a_person_plays_the_computer(computer):
    owners.test_against_the_computer_a_person_can_finish_the_game_and_never_touch_its_units(
        ("secret-objective", "salvage")[computer], computer
    )


@pytest.mark.slow
def test_computer_players_play_at_the_limits_of_every_number():
    scenario = kit.load("supply-drop").variant(
        length_turns=2, length_needs=6, first_force=50, second_force=50
    )
    shared.test_every_number_is_taken_at_its_limits_and_refused_past_them(scenario)
    for seed, (name, limit, variant) in enumerate(at_limits(scenario)):
        assert Match.of(variant).outcome(seed, 0).ending, (name, limit)
