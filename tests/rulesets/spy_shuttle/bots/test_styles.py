from collections import Counter
from random import Random

import pytest

import kit
from kit.bots import playout
from kit.play import opponent
from kit.play.game import Opponent
from kit.rulesets.spy_shuttle.bots import hiding_places, styles
from kit.rulesets.spy_shuttle.rules import manoeuvres, templates
from kit.simulation.match import Match
from tests.harness.random_play import attempt, pick
from tests.rulesets.spy_shuttle.positions import game_at, ship, shuttle

SCENARIO = kit.load("spy-shuttle")
SETTINGS = SCENARIO.settings


@pytest.mark.parametrize("style", ["run", "sweep", "skirt"])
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


def test_rebels_use_most_of_the_examples_asteroids_and_seldom_the_last():
    view = kit.Game(SCENARIO).view()
    chosen = Counter(hiding_places.choose(SETTINGS, view, Random(n)).number for n in range(300))
    assert len(chosen) >= 8 and max(chosen.values()) < 90 and chosen[11] + chosen[12] < 10


@pytest.mark.parametrize(
    ("short", "friend", "reveals"), [(650, False, False), (650, True, True), (450, False, True)]
)
def test_a_rebel_waits_until_it_can_reach_the_shuttle_or_a_friend_is_out(short, friend, reveals):
    ships = [shuttle((200, 450)), ship("Hidden", "xwing"), *[ship("Out", "ywing", (500, 100))] * friend]
    view = game_at("plan", *ships, rocks=[(200 + short, 750)], hiding={"Hidden": 1}).start
    assert bool(hiding_places.ready(SETTINGS, view)) == reveals


def test_sweep_dodges_a_gun_that_run_flies_into():
    rebel = ship("Rebel", "bwing", (720, 450), 270, held=True, skill=9)
    view = game_at("plan", shuttle((400, 450)), rebel, planned=("rebels",)).start
    sweep, run = (
        styles.STYLES["empire"][name].choose(SETTINGS, view, Random(1)) for name in ("sweep", "run")
    )
    assert run.args["dials"]["Shuttle"] == "3 straight" != sweep.args["dials"]["Shuttle"]


@pytest.mark.parametrize("lane", [0.2, 0.5, 0.8])
def test_the_shuttle_keeps_to_the_lane_that_it_is_given(lane):
    y, state = lane * SETTINGS.depth, game_at("plan", shuttle((40, 457))).start
    for _ in range(5):
        dial = styles.by_lane(y, SETTINGS, state, Random(1)).args["dials"]["Shuttle"]
        flight = templates.fly(state.shuttle.base, manoeuvres.dial(SETTINGS, state.shuttle)[dial])
        state = state.with_unit(state.shuttle.on(flight.end))
    assert abs(state.shuttle.base.at[1] - y) < 70 and state.shuttle.base.at[0] > 800


def test_the_search_is_offered_legal_choices_of_every_kind():
    game, offered = Match.of(SCENARIO).game(1, 0), set()
    for step in game.steps[:-1]:
        if isinstance(due := styles.due(SETTINGS, step.state), tuple):
            for move in styles.candidates(SETTINGS, SCENARIO.rules.view(step.state, due[0]), due[0]):
                playout.silently(SCENARIO.rules, SETTINGS, "1")(step.state, move)
                offered.add(move.name)
    assert offered >= {"hide", "reveal", "plan", "fire"}


def test_a_game_is_the_same_whatever_was_played_before_on_its_field():
    view = begun(3, "4 straight").view("umpire")
    forwards = [Match.of(SCENARIO, view=view).outcome(1, n) for n in range(5)]
    assert forwards == [Match.of(SCENARIO, view=view).outcome(1, n) for n in reversed(range(5))][::-1]


@pytest.mark.parametrize("seed", range(3))
def test_a_shuttle_that_dodges_leaves_room_to_drift_if_it_is_ionised(seed):
    rebel = ship("Rebel", "bwing", (720, 640), 270, held=True, skill=9, ion=True)
    view = game_at("plan", shuttle((400, 680), ions=1), rebel, planned=("rebels",)).start
    dial = styles.STYLES["empire"]["sweep"].choose(SETTINGS, view, Random(seed)).args["dials"]["Shuttle"]
    end = templates.fly(view.shuttle.base, manoeuvres.dial(SETTINGS, view.shuttle)[dial]).end
    assert not manoeuvres.leaves(SETTINGS, templates.fly(end, manoeuvres.DRIFT).end, True)
