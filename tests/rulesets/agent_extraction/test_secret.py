"""Two games that differ only in the agent's ship look and behave alike to everybody but the attacker."""

import json
from random import Random

import ipywidgets as w
import pytest

import kit
from kit.panels import Page
from kit.play.session import Session
from kit.rules.actions import Move
from tests.harness.random_play import attempt, pick
from tests.harness.test_every_ruleset import seen_by
from tests.panels.screen import press, tap, text
from tests.rulesets.agent_extraction.positions import battle, deploying, finish, load
from tests.rulesets.checks import refused, told

ON_AMBER = [
    ("edit_unit", {"name": "Umber"}),
    ("edit_unit", {"name": "Basalt"}),
    ("edit_unit", {"tier": 1}),
    ("edit_unit", {"squadron": "Pickets", "crew": 1}),
    ("remove_unit", {}),
    ("destroy", {}),
    ("shunt_out", {}),
    ("restore", {}),
    ("move", {"to": (30, 30)}),
]


def as_the_defender_sees_it(game, action, args, umpire):
    session = Session(game)
    session.viewer = "defender"
    try:
        session.act(action, {"unit": "Amber", **args}, umpire)
    except kit.KitError as error:
        session.complain(str(error))
    if game.view().turn:
        game.act("end_turn")
    return (
        session.message,
        session.viewer,
        [step.record.reveals for step in game.steps],
        seen_by(game, "defender"),
    )


@pytest.mark.parametrize("position", [deploying, battle])
@pytest.mark.parametrize(("action", "args"), ON_AMBER)
def test_no_public_action_tells_the_agents_ship_from_another(position, action, args):
    for umpire in (False, True):
        here, elsewhere = (
            as_the_defender_sees_it(position(s), action, args, umpire) for s in ("Amber", "Basalt")
        )
        assert here == elsewhere


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_nothing_that_is_offered_in_public_tells_it_either(seed):
    game, twin, random, taken = battle("Amber"), battle("Cobalt"), Random(seed), 0
    for _ in range(60):
        move = pick(game, random, meddle=True)
        if move.secret_to or (move.action == "end_turn" and game.view().turn > 5):
            continue
        errors = attempt(game, move), attempt(twin, move)
        assert str(errors[0]) == str(errors[1]) and seen_by(game, "table") == seen_by(twin, "table")
        taken += not errors[0]
    assert taken > 10


@pytest.mark.parametrize("position", [deploying, battle])
def test_no_actions_owner_depends_on_the_agents_ship(position):
    def owners(game):
        moves = (
            Move(action, unit="Amber", ship="Amber", side="defender")
            for action in game.scenario.rules.actions
        )
        return [move.owner(game.scenario.settings, game.view("umpire")) for move in moves]

    assert owners(position("Amber")) == owners(position("Basalt"))


def test_the_a5_refusal_is_for_the_attacker_alone():
    game = battle()
    with pytest.raises(kit.Refusal) as refusal:
        game.act("attack", ship="Amber")
    assert (refusal.value.rule, refusal.value.secret_to) == ("A5", "attacker")
    assert "Amber" not in told(game.log("defender"))


def test_the_agent_stays_aboard_a_renamed_ship():
    game = battle()
    game.act("edit_unit", unit="Amber", name="Umber")
    game.act("edit_unit", unit="Basalt", name="Amber")
    refused(game, "A5", "attack", ship="Umber")
    assert "extraction from Umber" in told(game.act("declare"))


def test_a_change_to_the_defenders_list_voids_the_pick():
    game = deploying()
    game.act("remove_unit", unit="Gnat")
    assert game.view("attacker").agent == "Amber"
    game.act("remove_unit", unit="Cobalt")
    assert game.view("attacker").agent == "" and "picks a ship" in game.status()


@pytest.mark.parametrize("action", ["destroy", "shunt_out"])
def test_a_ship_that_is_gone_keeps_its_secret_until_the_end(action):
    game = battle()
    game.act(action, unit="Amber")
    with pytest.raises(kit.Refusal, match="with the agent aboard") as refusal:
        game.act("declare")
    assert refusal.value.secret_to == "attacker" and game.view().agent == ""
    assert finish(game) == (1, 0) and "aboard Amber all along" in told(game.log())


def test_undoing_a_declaration_asks_first():
    game = battle()
    game.act("declare")
    with pytest.raises(kit.UndoNeedsConsent, match="secret"):
        game.undo()


@pytest.mark.slow
def test_widget_state_is_the_same_whichever_ship_is_picked_and_refused():
    def state_after(at):
        panel = Page(load()).play
        panel.session.begin(kit.Game(load(), seed=1))
        press(panel, "Roll for initiative")
        press(panel, "Defend" if panel.session.view().initiative == "defender" else "Attack")
        press(panel, "Hand the screen to the attacker", "I am the attacker: show me")
        tap(panel, at)
        press(panel, "Lock in the pick", "Deployment is done")
        assert "aboard" not in text(panel)
        press(panel, "Hand the screen to the attacker", "I am the attacker: show me")
        tap(panel, at, f"unit:{panel.session.view().agent}")
        press(panel, "Fire on it")
        assert "may not be attacked before the first attempt" in text(panel)
        states = [widget["state"] for widget in w.Widget.get_manager_state()["state"].values()]
        press(panel, "Everyone")
        assert "aboard" not in text(panel)
        w.Widget.close_all()
        kept = json.dumps(states, default=str)
        return [kept.count(name) for name in ("Amber", "Basalt", "Cobalt")]

    w.Widget.close_all()
    assert state_after((28, 4)) == state_after((44, 4))
