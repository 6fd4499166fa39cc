"""What must hold for every bundled scenario's computer players."""

from itertools import product
from random import Random

import pytest

import kit
from kit.bots import studies
from kit.bots.players import RANDOM
from kit.play import saves
from kit.simulation.match import Match
from tests.harness.extremes import at_limits, other_readings
from tests.harness.random_play import play

# The opponent and the number of games, where 16 games against random play cannot tell.
# A random attacker seldom attacks, so it gives a defence nothing to do. A random shuttle seldom needs stopping.
CONTESTS = {
    ("agent-extraction", "attacker"): ("tempt", 48),
    ("agent-extraction", "defender"): ("play the odds", 48),
    ("evacuation", "defender"): ("gather", 48),
    ("spy-shuttle", "rebels"): ("run", 16),
}
# Limits at which the example cannot be set up, for want of points, slots or room.
UNPLAYABLE = {
    "evacuation": {
        ("points", 1),
        ("points", 10000),
        ("attacker_costs", 50),
        ("attacker_bonus", 300),
        ("lead_gap", 48),
        ("most_others", 0),
    },
}


def test_each_side_has_two_styles_besides_random(scenario):
    assert tuple(scenario.styles) == scenario.sides
    for styles in scenario.whole_game.styles.values():
        assert RANDOM in styles and len(styles) >= 3 and next(iter(styles)) != RANDOM


def test_every_pair_of_styles_plays_a_legal_game_to_its_end(scenario):
    for number, names in enumerate(product(*scenario.whole_game.styles.values())):
        match = Match.of(scenario, dict(zip(scenario.sides, names, strict=True)))
        outcome = match.outcome(2, number)
        assert outcome.winner in (*scenario.sides, "draw") and 0 < len(outcome.ending) <= 40


def test_the_replay_is_the_game_that_was_counted_and_can_be_saved(scenario):
    results = scenario.simulate(3, seed=5)
    for number, outcome in enumerate(results.outcomes, 1):
        game = results.game(number)
        score = game.score()
        assert (score.winner, tuple(score[side] for side in scenario.sides)) == outcome[:2]
        assert not any(step.record.umpire for step in game.steps)
        assert all(step.record.action in [a.__name__ for a in scenario.rules.actions] for step in game.steps)
    assert saves.from_text(saves.to_text(game)).log("umpire") == game.log("umpire")


def test_every_position_can_be_shown_and_whose_move_it_is_is_no_secret(scenario):
    game, rules, due = Match.of(scenario).game(1, 1), scenario.rules, scenario.whole_game.due
    for at in range(1, len(game.steps)):
        public, whole = game.view(at=at), game.view("umpire", at)
        assert whole == game.steps[at - 1].state
        assert repr(due(scenario.settings, public)) == repr(due(scenario.settings, whole))
        if at % 5 == 0:
            assert rules.scene(scenario.settings, public).shapes
            assert any(prompt.choices for prompt in rules.prompts(scenario.settings, whole)), game.status(
                at=at
            )


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1])
def test_each_style_clearly_beats_random_play(scenario, seat):
    """On the same seeds, its winning margin is surely larger. Each style gets one try, so chance cannot pass it."""
    side, other = scenario.sides[seat], scenario.sides[1 - seat]
    opponent, games = CONTESTS.get((scenario.ruleset, side), (RANDOM, 16))
    margin = studies.Measure("margin", lambda game: game.scores[seat] - game.scores[1 - seat], False)
    results = {
        name: scenario.simulate(games, styles={side: name, other: opponent})
        for name in scenario.whole_game.styles[side]
    }
    chance = results.pop(RANDOM)
    gains = {name: mine.gain_over(chance, margin) for name, mine in results.items()}
    assert gains and {name: gain for name, gain in gains.items() if gain.low <= 0} == {}


@pytest.mark.slow
def test_they_play_under_every_reading_and_switch(scenario):
    switches = [{name: not now} for name, now in scenario.settings if isinstance(now, bool)]
    for seed, change in enumerate([*other_readings(scenario), *switches]):
        assert Match.of(scenario.variant(**change)).outcome(seed, 0).ending, change


@pytest.mark.slow
def test_at_every_limit_they_play_or_the_set_up_is_refused(scenario):
    refused, variants = {}, list(at_limits(scenario))
    for seed, (name, limit, variant) in enumerate(variants):
        try:
            Match.of(variant).outcome(seed, 0)
        except kit.KitError as error:
            refused[name, limit] = str(error)
    assert refused.keys() <= UNPLAYABLE.get(scenario.ruleset, set()), refused


@pytest.mark.slow
def test_they_can_take_over_a_game_that_people_began_from_any_view(scenario):
    for seed in range(2):
        game = kit.Game(scenario, seed=seed)
        steps = len(list(play(game, Random(seed))))
        for at in range(seed, steps + 1, 1 + steps // 8):
            view = game.view(game.viewers[at % 3], at)
            assert Match.of(scenario, view=view).outcome(seed, at).turns >= view.turn
