"""Every scenario can be taught: its phases, its coach, its one next step, and its real table."""

import re
from importlib import import_module
from random import Random

import pytest

import kit
from kit.display.prompts import Preview, Spot, Taps, Ticks
from kit.panels import Page
from kit.play import coach
from kit.play.game import Opponent
from kit.play.seat_filter import SeatFilter
from kit.play.session import Session
from kit.simulation.match import Match
from tests.harness.random_play import played
from tests.panels import screen

MOST_CONTROLS, MOST_WORDS, MOST_COACHING, TAPS_A_TURN = 3, 40, 30, 6


def controls(prompt):
    """A slot to fill by tapping the table is no control, nor is a spot to drag."""
    fields = [
        ask for ask in prompt.asks if not (isinstance(ask, Taps) or (isinstance(ask, Spot) and ask.dragged))
    ]
    chips = sum(len(ask.options) if isinstance(ask, Ticks) else 1 for ask in fields)
    return chips + (0 if prompt.instant else len(prompt.choices))


def positions(scenario):
    """Public views, all through a game between people and one between computers."""
    for game in (played(scenario, 1), Match.of(scenario).game(1, 0)):
        yield from ((game, at) for at in range(len(game.steps) + 1))


def test_every_rule_belongs_to_a_phase_and_play_is_always_in_one(scenario):
    order = scenario.rules.turn_order
    phases = order.phases(scenario.settings)
    assert {rule for phase in phases for rule in phase.rules} == set(scenario.summaries)
    assert len({phase.name for phase in phases}) == len(phases)
    for game, at in positions(scenario):
        view = game.view(at=at)
        go = order.go(scenario.settings, view)
        [phase] = [phase for phase in phases if phase.name == go.phase]
        assert phase.set_up == (not view.turn) and set(go.sides) <= set(scenario.sides), game.status(at=at)


def test_some_seat_always_has_something_to_press(scenario):
    game = played(scenario, 2)
    for at in range(len(game.steps)):
        offered = []
        for side in scenario.sides:
            view = game.view(side, at)
            prompts = SeatFilter(side, scenario, view).prompts(
                scenario.rules.prompts(scenario.settings, view)
            )
            offered += [p for p in prompts if p.choices and not p.folded and p.secret_to in (None, side)]
        assert offered, game.status(at=at)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_guided_game_has_one_short_next_step_and_its_suggestions_reach_a_result(scenario, seed):
    session, random = Session(kit.Game(scenario, seed=seed)), Random(seed)
    game, other = session.game, next(side for side in scenario.sides if side != scenario.rules.coach.side)
    game.id = f"{seed:016x}"
    session.play_against(Opponent(side=other, style=next(iter(scenario.styles[other])), coached=True))
    explained = 0
    while not game.over and game.view().turn <= 12:
        where = f"{game.status()}: {session.message}"
        assert not (session.message or session.covered_for) and len(game.steps) < 1500, where
        prompts = [prompt for prompt in session.prompts() if not prompt.folded]
        assert sum(map(controls, prompts)) <= MOST_CONTROLS, (where, prompts)
        assert sum(len(prompt.text.split()) for prompt in prompts) <= MOST_WORDS, (where, prompts)
        assert len(coach.explanation(game).split()) <= MOST_COACHING, coach.explanation(game)
        explained += bool(coach.explanation(game))
        if coach.can_suggest(game):
            move, advice = coach.suggestion(game)
            assert isinstance(advice, Preview) and 0 < len(advice.text.split()) <= MOST_WORDS, move
            session.act(move.action.__name__, move.args)
        else:
            choice = random.choice([c for prompt in prompts for c in prompt.choices if c.main])
            session.act(choice.action, choice.args)
    assert explained


class RealTable:
    """Hands that can only tap the next step and the table, and that count."""

    def __init__(self, panel):
        self.panel, self.taps, self.dice = panel, 0, 0

    def counting(self):
        self.taps, self.dice = 0, 0

    def press(self, label):
        assert label in screen.labels(self.panel) and label != "Menu", screen.labels(self.panel)
        screen.press(self.panel, label)
        self.taps += 1

    def tap(self, where):
        piece = where if isinstance(where, str) else None
        screen.tap(self.panel, self.panel.table.scene.handle(piece).at if piece else where, piece)
        self.taps += 1

    def die(self, face):
        assert self.panel.session.needed, screen.text(self.panel)
        self.press(str(face))
        self.dice += 1


def real_table_turn(scenario):
    return import_module(f"tests.rulesets.{scenario.ruleset.replace('-', '_')}.real_table").real_table_turn


def test_a_turn_on_a_real_table_takes_a_tap_for_each_die_and_six_more(scenario):
    hands = RealTable(Page(scenario).play)
    real_table_turn(scenario)(hands)
    view = hands.panel.session.view()
    assert view.real_table and view.turn > 1 and not hands.panel.session.message
    assert 0 < hands.taps <= hands.dice + TAPS_A_TURN
    assert not re.search(r"\b[Dd]rag\b", screen.text(hands.panel))
