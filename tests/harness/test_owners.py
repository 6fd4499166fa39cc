"""Every action of every ruleset has an owner, and a seat can take only its own."""

from functools import cache
from itertools import islice
from random import Random

import pytest

import kit
from kit.bots import firefight
from kit.core.frozen import arguments_of, checked
from kit.play.game import Opponent
from kit.play.session import Session
from kit.rules.actions import EITHER, Move
from kit.simulation.match import Match
from tests.harness.random_play import attempt, fork, pick, play


@pytest.fixture(params=kit.bundled())
def name(request):
    return request.param


@cache
def taken(name):
    """Games between people, computers and a meddling umpire: each step, with the game as it stood before."""
    scenario, games = kit.load(name), []
    for seed in range(4):
        game, random = kit.Game(scenario, seed=seed), Random(seed)
        for _ in range(150 * (seed % 2)):
            attempt(game, pick(game, random, meddle=True))
        list(islice(play(game, random, umpire=bool(seed % 2)), 150))
        games.append(game)
    games += [Match.of(scenario).game(1, number) for number in range(2)] if scenario.rules.whole_game else []
    return [(before(game, at), step.record) for game in games for at, step in enumerate(game.steps)]


def before(game, at):
    twin = fork(game)
    del twin.steps[at:]
    return twin


def owner(game, action, args):
    rule = game.scenario.rules.action(action)
    move = Move(rule, **dict(checked(arguments_of(rule, 2), args)))
    return move.owner(game.scenario.settings, game.view())


def test_every_action_declares_its_owner(name):
    rules = kit.load(name).rules
    assert [a.__name__ for a in (*rules.actions, rules.import_army) if not hasattr(a, "owner")] == []


def test_an_action_that_is_always_one_seats_is_refused_to_every_other(name):
    game = kit.Game(kit.load(name))
    for action in game.scenario.rules.actions:
        for seat in game.scenario.sides:
            if isinstance(action.owner, str):
                assert action.owner in (*game.scenario.sides, EITHER, "umpire")
                allowed = Move(action).is_open_to(seat, game.scenario.settings, game.view())
                assert allowed == (action.owner in (seat, EITHER))


def test_a_seat_is_refused_all_but_its_own_actions_and_nothing_changes(name):
    refused = set()
    for game, record in taken(name):
        whose, steps = owner(game, record.action, record.args), len(game.steps)
        assert whose in (*game.scenario.sides, EITHER, "umpire"), record.action
        for seat in {*game.scenario.sides} - {whose} if whose != EITHER else ():
            with pytest.raises(kit.KitError, match=f"for the {whose} to do") as error:
                game.act(record.action, seat=seat, **record.args)
            assert not isinstance(error.value, kit.Refusal) and len(game.steps) == steps
            refused.add(whose)
    assert refused >= set(game.scenario.sides)


def test_a_seat_takes_its_own_actions_as_if_no_seat_were_named(name):
    for game, record in taken(name):
        if not (record.umpire or record.simulated):
            whose = owner(game, record.action, record.args)
            for seat in game.scenario.sides if whose == EITHER else [whose]:
                twin = fork(game)
                twin.act(record.action, seat=seat, **record.args)
                assert twin.steps[-1].record.log == record.log, record.action


def test_a_computer_players_moves_are_its_own_and_a_step_that_nobody_chooses_is_either_sides(name):
    for game, record in taken(name):
        if record.simulated and record.action != firefight.use_model.__name__:
            due = game.scenario.whole_game.due(game.scenario.settings, game.view())
            allowed = (due[0], EITHER) if isinstance(due, tuple) else (EITHER,)
            assert owner(game, record.action, record.args) in allowed, record.action


def test_only_a_side_or_the_umpire_has_a_seat_and_only_the_umpire_sets_rules_aside(barrage):
    game = kit.Game(barrage)
    with pytest.raises(kit.KitError, match="no seat called 'table'"):
        game.act("scatter_objectives", seat="table")
    with pytest.raises(kit.KitError, match="Only the umpire"):
        game.act("move", unit="Core squad", to=(30, 30), seat="defender", umpire=True)
    game.act("set_strength", unit="Core squad", models=2, seat="umpire")
    assert game.steps[-1].record.umpire


@pytest.mark.parametrize("computer", [0, 1])
def test_against_the_computer_a_person_can_finish_the_game_and_never_touch_its_units(name, computer):
    scenario, random = kit.load(name), Random(computer)
    if not scenario.rules.whole_game:
        pytest.skip("It has no computer players")
    side, session = scenario.sides[computer], Session(kit.Game(scenario, seed=computer))
    session.play_against(Opponent(side=side, style=next(iter(scenario.styles[side]))))
    session.uncover()
    for _ in range(3000):
        game, scene = session.game, session.scene()
        theirs = {unit.name for unit in game.view().force(side)}
        assert not [h for h in scene.handles if h.action and not h.fixed and h.args.get("unit") in theirs]
        if game.over or not game.opponent or game.view().turn > 12:
            break
        prompts = [prompt for prompt in session.prompts() if prompt.choices]
        assert prompts, f"Nothing to do at: {game.status()}"
        due = scenario.whole_game.due(scenario.settings, game.view())
        if isinstance(due, tuple):  # the person plays as well as a computer would
            style = scenario.whole_game.style(session.seat, next(iter(scenario.styles[session.seat])))
            move = style.choose(scenario.settings, session.view(), random)
            session.act(move.action.__name__, move.args)
        else:
            assert due.action.__name__ in [choice.action for prompt in prompts for choice in prompt.choices]
            session.act(due.action.__name__, due.args)
        assert not session.message, session.message
    assert game.opponent and (game.over or game.view().turn > 12)
    with pytest.raises(kit.KitError, match=f"for the {side} to do"):
        session.act("remove_unit", {"unit": next(iter(theirs))})
