"""What both Antares scenarios offer a person who plays the computer."""

import pytest

import kit
from kit.display.scene import Label
from kit.play import coach
from kit.play.game import Opponent
from kit.play.session import Session
from kit.rules.actions import Move
from kit.rulesets.antares.bots.shot_odds import models_shot
from kit.rulesets.research_lab.bots.stand_in import open_fire
from tests.rulesets.research_lab.positions import blues_go

SEATS = [(name, side) for name in ("orbital-barrage", "research-lab") for side in kit.load(name).sides]


def against(name, computer, blank=False):
    scenario = kit.load(name)
    session = Session(kit.Game(scenario, seed=1, blank=blank))
    session.play_against(Opponent(side=computer, style=next(iter(scenario.styles[computer])), coached=True))
    return session


def press_green(session):
    prompt, choice = next((p, c) for p in session.prompts() if not p.folded for c in p.choices if c.main)
    taps = {ask.name: list(ask.points)[60 : 60 + ask.count] for ask in prompt.asks}
    session.act(choice.action, {**choice.args, **taps})
    assert not session.message, (choice, session.message)


@pytest.mark.parametrize(("name", "computer"), SEATS)
def test_the_green_button_alone_plays_a_game(name, computer):
    session = against(name, computer)
    for _ in range(300):
        if not session.game.over:
            press_green(session)
    assert session.game.over and session.game.opponent


@pytest.mark.parametrize(("name", "computer"), SEATS)
def test_in_a_blank_game_the_person_writes_both_lists(name, computer):
    session = against(name, computer, blank=True)
    for side in session.game.scenario.sides:
        session.act("add_unit", {"side": side, "name": side})
    while not session.view().turn:
        press_green(session)
    assert session.game.opponent


@pytest.mark.parametrize(
    ("name", "computer", "unit", "to", "length"),
    [
        ("orbital-barrage", "attacker", "Core squad", (36, 30), '10"'),
        ("research-lab", "orange", "Azure", (12, 25), '17.7"'),
    ],
)
def test_a_unit_dropped_outside_its_zone_is_shown_the_distance(name, computer, unit, to, length):
    session = against(name, computer)
    press_green(session)
    if name == "research-lab":
        session.act("choose_corners", {"left": "blue"})
        press_green(session)
    session.act("move", {"unit": unit, "to": to})
    shapes = coach.refusal_shapes(session.game.scenario, session.view(), session.scene(), *session.refused)
    assert length in [shape.text for shape in shapes if isinstance(shape, Label)]


def test_a_shots_odds_count_the_field_the_hit_and_the_save():
    game = blues_go(Azure=(12, 27), Amber=[(50, 15), (24, 36)])
    shot = Move(open_fire, unit="Azure", target="Amber")
    assert models_shot(game.scenario.settings, game.view(), shot)[0] == pytest.approx(
        (1 - 0.6 * 0.5 * 0.5) ** 5
    )


def test_a_suggestion_is_for_the_squad_that_the_green_box_names():
    session, asked = against("orbital-barrage", "attacker"), 0
    session.game.id = "0" * 16
    while session.view().turn < 2:
        main = next(c for p in session.prompts() if not p.folded for c in p.choices if c.main)
        if "unit" in main.args and coach.can_suggest(session.game):
            asked += 1
            assert coach.suggestion(session.game).move.args["unit"] == main.args["unit"]
        press_green(session)
    assert asked >= 3
