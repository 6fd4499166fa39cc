"""What must hold for every bundled scenario's computer players."""

from collections import Counter
from itertools import product
from random import Random

import pytest

import kit
from kit.bots import studies
from kit.bots.players import RANDOM
from kit.play import saves
from kit.rules.settings import abouts
from kit.simulation.match import Match
from tests.harness.random_play import play


@pytest.fixture(params=kit.bundled())
def scenario(request):
    return kit.load(request.param)


def test_each_side_has_two_styles_besides_random(scenario):
    assert tuple(scenario.styles) == scenario.sides
    for styles in scenario.styles.values():
        assert RANDOM in styles and len(styles) >= 3 and next(iter(styles)) != RANDOM


def test_every_pair_of_styles_plays_a_legal_game_to_its_end(scenario):
    for number, names in enumerate(product(*scenario.styles.values())):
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


def test_each_style_clearly_beats_random_play(scenario):
    """Against the same opponent on the same seeds, it wins more or scores more than random play does."""
    first, second = scenario.sides
    for side, other, sign in ((first, second, 1), (second, first, -1)):
        margin = studies.Measure(
            "margin", lambda game, sign=sign: sign * (game.scores[0] - game.scores[1]), False
        )
        for name in scenario.styles[side].keys() - {RANDOM}:
            gains = []
            for opponent, games in product((RANDOM, next(iter(scenario.styles[other]))), (16, 64)):
                if not any(gain.low > 0 for gain in gains):
                    mine, chance = (
                        scenario.simulate(games, styles={side: n, other: opponent}) for n in (name, RANDOM)
                    )
                    gains += [mine.gain_over(chance, measure) for measure in (studies.wins(side), margin)]
            assert any(gain.low > 0 for gain in gains), (side, name, gains)


def test_they_play_under_every_ruling_and_at_every_limit_or_say_why_not(scenario):
    played = Counter()
    for name, about in abouts(type(scenario.settings)).items():
        now = getattr(scenario.settings, name)
        values = [not now] if isinstance(now, bool) else list(about.readings) or [about.low, about.high]
        for value in (value for value in values if value != now):
            try:
                scenario.variant(**{name: value}).simulate(1, seed=len(played))
                played[name] += 1
            except kit.KitError as error:
                assert isinstance(value, int | float) and not isinstance(value, bool), (name, value, error)
    assert len(played) > 0.8 * len(abouts(type(scenario.settings)))


def test_they_can_take_over_a_game_that_people_began_from_any_view(scenario):
    for seed in range(2):
        game = kit.Game(scenario, seed=seed)
        steps = len(list(play(game, Random(seed))))
        for at in range(seed, steps + 1, 1 + steps // 8):
            view = game.view(game.viewers[at % 3], at)
            assert Match.of(scenario, view=view).outcome(seed, at).turns >= view.turn
