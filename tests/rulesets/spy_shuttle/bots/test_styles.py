from random import Random

import pytest

import kit
from kit.play import opponent
from kit.play.game import Opponent
from kit.rulesets.spy_shuttle.bots import styles
from kit.simulation.match import Match
from tests.harness.random_play import attempt, pick
from tests.rulesets.spy_shuttle.positions import game_at, ship, shuttle

SCENARIO = kit.load("spy-shuttle")
SETTINGS = SCENARIO.settings


@pytest.mark.parametrize("style", ["run", "sweep"])
def test_the_shuttle_steers_round_an_asteroid_and_escapes(style):
    far = ship("Rebel", "ywing", (100, 850), 90)
    view = game_at("plan", shuttle((1100, 450)), far, rocks=[(1400, 450)]).start
    game = Match.of(SCENARIO, {"empire": style}, view).game(1, 1)
    assert game.view().shuttle.escaped
    assert not any("Shuttle hits" in line.text for line in game.log("umpire"))


@pytest.mark.parametrize(("place", "third"), [("early", 0), ("middle", 1), ("late", 2)])
def test_rebels_hide_in_the_third_that_is_asked_for(place, third):
    game = kit.Game(SCENARIO.variant(hiding_place=place), seed=1)
    game.act("finish_field")
    game.opponent = Opponent(side="rebels", style="kill")
    opponent.play_on(game)
    view = game.view("rebels")
    assert [view.asteroid(n).at[0] // (SETTINGS.width / 3) for n in view.hiding.values()] == [third] * 2


def begun(lair, dial):
    game = kit.Game(SCENARIO, seed=1)
    game.act("finish_field")
    game.act("hide", unit="Gold 1", asteroid=lair)
    game.act("start_battle")
    game.act("plan", side="rebels", dials={"Red 1": dial})
    return game


@pytest.mark.parametrize("viewer", ["table", "empire"])
@pytest.mark.slow
def test_from_here_takes_no_notice_of_the_rebels_secrets(viewer):
    views = [begun(*secrets).view(viewer) for secrets in ((3, "4 straight"), (11, "2 turn left"))]
    first, second = ([Match.of(SCENARIO, view=view).outcome(1, n) for n in range(3)] for view in views)
    assert first == second


def test_from_here_guesses_what_is_unseen_and_keeps_what_is_known():
    game = begun(11, "2 turn left")
    guesses = [styles.sample_hidden(SETTINGS, game.view("empire"), Random(n)) for n in range(12)]
    assert len({guess.hiding["Gold 1"] for guess in guesses}) > 3
    assert all(guess.dials.keys() == {"Red 1"} for guess in guesses)
    assert styles.sample_hidden(SETTINGS, game.view("rebels"), Random(1)) == game.view("umpire")


def test_a_guess_avoids_asteroids_that_are_passed_or_seen_to_be_empty():
    ships = shuttle((900, 450), has_moved=True), ship("Rebel", "xwing")
    view = game_at("move", *ships, rocks=[(300, 200), (1050, 450), (1500, 700)]).start
    assert {styles.sample_hidden(SETTINGS, view, Random(n)).hiding["Rebel"] for n in range(8)} == {3}


def test_a_real_table_whose_moves_were_not_copied_says_so():
    game = kit.Game(SCENARIO)
    game.act("finish_field")
    game.act("start_battle", real_table=True)
    game.act("end_round")
    assert game.status() == "Round 2: on a real table, moves not copied"
    game.act("move", unit="Shuttle", to=(300, 450))
    assert game.status() == "Round 2: on a real table"


def test_at_the_round_limit_a_game_is_drawn_and_people_are_told_why():
    view = begun(3, "4 straight").view("umpire").but(turn=SETTINGS.round_limit)
    match = Match.of(SCENARIO, view=view)
    outcome = match.outcome(1, 1)
    assert (outcome.winner, outcome.ending) == ("draw", "Undecided after round 30")
    prompts = SCENARIO.rules.prompts(SETTINGS, match.game(1, 1).view())
    assert any("no further than round 30" in prompt.text for prompt in prompts)


@pytest.mark.parametrize(("side", "style"), [("rebels", "capture"), ("empire", "sweep")])
def test_the_computer_plays_either_side_against_a_person_to_the_end(side, style):
    game, random = kit.Game(SCENARIO, seed=2), Random(2)
    game.act("finish_field")
    game.opponent = Opponent(side=side, style=style)
    opponent.play_on(game)
    game.act("start_battle")
    for _ in range(2000):
        opponent.play_on(game)
        if game.over:
            break
        assert side not in styles.due(SETTINGS, game.view())
        attempt(game, pick(game, random))
    assert game.over and sum(step.record.computer for step in game.steps) > 10
