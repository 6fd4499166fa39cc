"""Where to lie in ambush."""

import math
from dataclasses import replace

import kit
from kit.rules.referee import UMPIRE
from kit.rulesets.spy_shuttle.bots.secret_choices import AMBUSH
from kit.simulation.answers import answer
from kit.simulation.findings import Experiment
from kit.simulation.match import Match

SHUTTLE = kit.load("spy-shuttle")


def at_the_last_asteroid(match):
    def pose(settings, state):
        dilemma = AMBUSH.pose(settings, state)
        return replace(dilemma, options=dilemma.options[-1:])

    *_, solved = answer(replace(AMBUSH, pose=pose), Experiment(match, 1, 1))
    return solved


def test_the_games_hide_at_the_asteroid_that_is_named_and_fly_the_lane():
    solved, depth = at_the_last_asteroid(Match.of(SHUTTLE)), SHUTTLE.settings.depth
    reached = []
    for run in solved.runs:
        states = [step.state for step in run.results.game(1).steps]
        begun = next(state for state in states if state.turn)
        first, *others = begun.hiding.values()
        assert run.case.label.startswith(f"Always asteroid {first},")
        assert begun.asteroids == SHUTTLE.example.asteroids
        nearest = sorted(begun.asteroids, key=lambda each: math.dist(each.at, begun.asteroid(first).at))
        assert others == [each.number for each in nearest[1 : len(others) + 1]]
        reached.append(next(state for state in states if state.turn == 4).shuttle.centre[1] / depth)
    assert reached[0] > 0.65 > reached[1] > 0.35 > reached[2]


def test_a_game_that_has_hidden_its_ships_or_has_begun_is_asked_afresh():
    game = kit.Game(SHUTTLE, seed=1)
    game.act("random_field")
    if game.view().phase == "field":
        game.act("finish_field")
    game.act("hide", unit=game.view().force("rebels")[-1].name, asteroid=12)
    begun = at_the_last_asteroid(Match.from_game(game, SHUTTLE)).runs[0].results.game(1).start
    assert begun.asteroids == game.view(UMPIRE).asteroids != SHUTTLE.example.asteroids
    game.act("start_battle")
    solved = at_the_last_asteroid(Match.from_game(game, SHUTTLE))
    again = solved.runs[0].results.game(1).start
    assert again.asteroids == begun.asteroids and not again.turn and "set up afresh" in repr(solved)
    assert [(ship.name, ship.kind) for ship in again.units] == [
        (ship.name, ship.kind) for ship in begun.units
    ]
