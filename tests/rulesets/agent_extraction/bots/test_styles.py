"""What makes each computer player differ."""

from dataclasses import replace
from functools import partial
from itertools import combinations
from random import Random

import pytest

import kit
from kit.rules.actions import Move
from kit.rules.position import IN_SPACE, Terrain
from kit.rulesets.agent_extraction.bots import attacker
from kit.rulesets.agent_extraction.bots import styles as players
from kit.rulesets.agent_extraction.bots.book import with_book
from kit.rulesets.agent_extraction.bots.studies import MARGIN
from kit.rulesets.agent_extraction.rules.ships import TYPICAL, Ship
from kit.simulation import runs
from kit.simulation.answers import answer
from kit.simulation.findings import Experiment
from kit.simulation.match import Match
from tests.armies.files import read, units
from tests.harness import random_play
from tests.rulesets.agent_extraction.positions import attempts_made, battle, deploying, load, modelled


def watched(attacker, defender="close up", number=1, **settings):
    return Match.of(load(**settings), {"attacker": attacker, "defender": defender}).game(1, number)


@pytest.mark.slow
def test_the_simulated_margin_agrees_with_the_exact_one_for_the_same_plan():
    """The cruisers are in range, the battleship comes in a later turn, and the frigates cannot board."""
    game = battle(help_dice=0)
    for ship, to in {"Fang": (25, 8), "Hook": (28, 9), "Talon": (31, 8), "Tyrant": (28, 22)}.items():
        game.act("move", unit=ship, to=to)
    for ship, assault in {"Fang": 1, "Hook": 1, "Gnat": 0, "Wasp": 0}.items():
        game.act("edit_unit", unit=ship, assault=assault)
    games, match = 400, Match.of(game.scenario, {"attacker": "try early"}, game.view("attacker"))
    results = runs.simulate(match, games, 1, None)
    plan = attempts_made(results.game(1 + [MARGIN.of(each) for each in results.outcomes].index(-4)))
    assert plan[0] == (1, 6, 6) and [attempt[1:] for attempt in plan[1:]] == [(5, 6)]
    exact = game.scenario.odds.margin(plan)
    assert {-margin for margin in results.margin} == set(exact) == {6, 2, -4}
    for margin, p in exact.items():
        assert results.margin[-margin] == pytest.approx(p, abs=3.5 * (p * (1 - p) / games) ** 0.5)
    average = results.estimate(MARGIN)
    assert average.low < exact.mean < average.high
    assert results.ending["Agent out after a failed turn"] == results.margin[-2]


@pytest.mark.parametrize("reading", ["attacker-gains", "attacker-loses", "defender-gains"])
def test_sitting_still_earns_exactly_what_a10_gives(reading):
    scenario = load(never_trying=reading)
    results = scenario.simulate(3, styles={"attacker": "sit still"})
    assert results.estimate(MARGIN).value == pytest.approx(scenario.odds.margin([]).mean)
    assert dict(results.ending) == {"Never tried": 1}


@pytest.mark.slow
def test_studies_follow_the_margin_and_say_what_it_counts():
    """By its share of wins, a stronger defence would seem worse: the attacker then sits still, and always wins."""
    bench = Experiment(Match.of(load()), games=1, seed=1)
    assert bench.measure(None) is MARGIN
    for question in bench.match.whole.questions.values():
        *_, finding = answer(question, bench)
        if question.measure is not MARGIN:
            assert "stand-in" in finding.sentences[-1]
            continue
        assert "own Battle Log points" in finding.sentences[-1]
        assert question in bench.match.whole.secrets.values() or "own points" in finding.charts[0].title


def test_playing_the_odds_follows_the_break_even():
    assert attempts_made(watched("play the odds"))
    assert not attempts_made(watched("play the odds", extra_assault=-1))
    assert attempts_made(watched("play the odds", extra_assault=-1, never_trying="attacker-loses"))
    assert attempts_made(watched("wait", extra_assault=-1))


@pytest.mark.parametrize(("style", "action"), [("try early", "declare"), ("wait", "move_ships")])
def test_only_the_early_attacker_boards_before_the_rest_arrive(style, action):
    game = modelled(places={"Fang": (25, 8), "Hook": (28, 9), "Talon": (31, 8)})
    assert chosen(game, style).name == action


def test_closing_up_adds_dice_and_keeping_away_buys_time():
    turn, _, defence = attempts_made(watched("wait"))[0]
    assert defence == 6 + 5
    chased = [attempts_made(watched("wait", "keep away", number)) for number in range(1, 5)]
    assert sum(not made or made[0][0] > turn for made in chased) >= 3


@pytest.mark.parametrize("defender", ["tempt", "close up", "keep away"])
def test_the_knot_is_whole_whenever_it_is_boarded(defender):
    made = [attempts_made(watched("wait", defender, number)) for number in range(1, 4)]
    assert {attempts[0][2] for attempts in made if attempts} == {6 + 5}


def test_tempting_draws_a_random_attacker_into_failing_unless_never_trying_suits_the_defender():
    def won(defender, **settings):
        return load(**settings).simulate(16, styles={"attacker": "random", "defender": defender}).winner

    assert won("tempt")["defender"] > 0.6 > 0.2 > won("close up")["defender"]
    assert won("tempt", never_trying="defender-gains")["defender"] > 0.9


@pytest.mark.parametrize("style", ["play the odds", "try early", "wait"])
def test_the_attackers_course_is_the_same_whichever_ship_has_the_agent(style):
    def course(agent):
        view = deploying(agent).view("attacker")
        game = Match.of(load(), {"attacker": style, "defender": "close up"}, view).game(1, 1)
        return [step.state.units for step in game.steps if step.state.turn <= 3]

    assert course("Amber") == course("Basalt") == course("Cobalt")


def test_playing_the_odds_pounces_before_help_can_come():
    places = {"Amber": (28, 25), "Fang": (25, 28), "Hook": (28, 29), "Talon": (31, 28)}
    game = modelled(places=places, speed=4)
    for style, action in {"play the odds": "move_ships", "try early": "declare"}.items():
        assert chosen(game, style).name == action  # the rest may yet join in, and no help can come
    game = modelled(places=places | {"Basalt": (28, 18), "Cobalt": (33, 20), "Dart": (23, 20)}, speed=4)
    assert chosen(game, "play the odds").name == "declare"


def chosen(game, style):
    return players.STYLES["attacker"][style].choose(game.scenario.settings, game.view("attacker"), Random(1))


def test_the_book_gives_the_scripts_own_moves_and_cannot_be_written_over():
    script = partial(attacker.play, attacker.if_it_pays)
    game, booked = watched("play the odds"), with_book(script)
    settings = game.scenario.settings
    for at in range(len(game.steps)):
        view = game.view("attacker", at)
        if view.phase == "battle" and players.due(settings, view) == ("attacker",):
            booked(settings, view, Random(1)).args.get("places", {}).clear()
            assert repr(booked(settings, view, Random(1))) == repr(script(settings, view, Random(1)))


def test_a_listed_fleet_keeps_its_own_figures():
    listed = units(read("Name,Side,Type,Mv,CP,AP,PD\nKite,Attacker,Cruiser,11,4,6,2\n", scenario=load()))[
        "Kite"
    ]
    assert (listed.move, listed.crew, listed.assault, listed.point_defence) == (11, 4, 6, 2)
    quick = load().example.but(units=tuple(ship.but(move=12) for ship in load().example.units))
    game = Match.of(replace(load(), example=quick), {"attacker": "wait", "defender": "close up"}).game(1, 1)
    assert attempts_made(game)[0][0] < attempts_made(watched("wait"))[0][0]


@pytest.mark.parametrize("seed", range(6))
def test_large_fleets_play_through_dense_terrain(seed):
    rng = Random(seed)
    fleets = [
        Ship(name=f"{side} {kind} {n}", side=side, squadron=kind, move=rng.choice((0, 6, 11)), **profile)
        for side in ("defender", "attacker")
        for kind, profile in TYPICAL.items()
        for n in range(rng.randint(1, 3))
    ]
    terrain = [
        Terrain(name=str(n), kind=rng.choice(IN_SPACE), at=(rng.uniform(0, 72), rng.uniform(4, 44)))
        for n in range(12)
    ]
    scenario = replace(load(), example=load().example.but(units=tuple(fleets), terrain=tuple(terrain)))
    defender = list(players.STYLES["defender"])[seed % 2]
    assert (
        Match.of(scenario, {"attacker": "wait", "defender": defender}).outcome(seed, 1).ending
        != "Never tried"
    )


@pytest.mark.parametrize("styles", [("wait", "keep away"), ("random", "random")])
def test_no_ship_ends_a_move_on_another_or_on_a_planet(styles):
    for step in watched(*styles).steps:
        units, planet = step.state.units, step.state.feature("Planet")
        assert all(a.range_to(b) > a.radius + b.radius - 1e-4 for a, b in combinations(units, 2))
        assert all(ship.gap(planet.at) > planet.width / 2 - 1e-4 for ship in units)


def test_a_guess_at_the_secret_is_any_ship_that_it_could_be():
    game = battle("Basalt")
    game.act("destroy", unit="Cobalt")
    settings = game.scenario.settings
    assert {players.sample_hidden(settings, game.view(), Random(n)).agent for n in range(20)} == {
        "Amber",
        "Basalt",
    }
    assert players.sample_hidden(settings, game.view("attacker"), Random(1)).agent == "Basalt"


def test_a_fleet_with_no_ship_for_the_agent_is_named_as_the_trouble():
    scenario = load()
    with pytest.raises(kit.KitError, match="no Tier 2 ship"):
        Match.of(scenario, view=kit.Game(scenario, blank=True).view()).outcome(1, 1)


@pytest.mark.parametrize(("computer", "style"), [("attacker", "wait"), ("defender", "keep away")])
def test_a_person_who_only_uses_the_prompts_can_finish_a_game_against_it(computer, style):
    game, random = kit.Game(load(speed=24), seed=2), Random(2)
    settings, choose = game.scenario.settings, players.STYLES[computer][style].choose
    game.act("use_model")
    for _ in range(2000):
        if game.over:
            break
        due = players.due(settings, game.view())
        if not isinstance(due, Move) and computer in due:
            game.take(choose(settings, game.view(computer), random), computer=True)
        else:
            random_play.attempt(game, random_play.pick(game, random))
    assert game.over
    assert not [s for s in game.steps if s.record.side == computer and not s.record.computer]
