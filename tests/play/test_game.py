import pytest

import kit
from tests.rulesets.checks import told
from tests.rulesets.orbital_barrage.positions import SOUTH, deployed, in_turn


@pytest.mark.parametrize(
    ("dice", "message"),
    [
        (["11"], "not a face"),
        (["1", "S"], "Centre debris.*roll 1 × D10"),
        ([*SOUTH, "4"], "takes 6 rolls, but you gave 7"),
    ],
)
def test_wrong_dice_change_nothing(barrage, dice, message):
    game = kit.Game(barrage)
    with pytest.raises(kit.KitError, match=message):
        game.act("scatter_objectives", dice=dice)
    assert game.view() == kit.Game(barrage).view() and game.log() == []


@pytest.mark.parametrize(
    ("action", "args", "message"),
    [
        ("mvoe", {}, "Did you mean 'move'"),
        ("move", {"unit": "Core sqad", "to": (1, 1)}, "Did you mean 'Core squad'"),
        ("move", {"unit": "Core squad"}, "'to' is missing"),
        ("move", {"unit": "Core squad", "to": (1, float("inf"))}, "finite"),
        ("move", {"unit": "Core squad", "to": (1, 1), "model": 5}, "no model 5"),
        ("add_unit", {"side": "defender", "name": " "}, "'name' cannot be empty"),
        ("add_unit", {"side": "defender", "name": "a\nb"}, "one line"),
        ("add_unit", {"side": "defender", "name": "Horde", "size": 10**9}, "from 1 to 30"),
    ],
)
def test_a_bad_action_names_its_fault(barrage, action, args, message):
    with pytest.raises(kit.KitError, match=message):
        kit.Game(barrage).act(action, **args)


def test_undoing_a_move_is_silent(barrage):
    game = kit.Game(barrage)
    game.act("move", unit="Core squad", to=(30, 5))
    game.undo()
    assert game.log() == []
    game.act("move", unit="Core squad", to=(31, 5))
    with pytest.raises(kit.KitError, match="nothing to redo"):
        game.redo()


def test_undoing_dice_asks_first_stays_in_the_log_and_gains_nothing(barrage):
    game = kit.Game(barrage)
    game.act("move", unit="Core squad", to=(30, 5))
    rolled = game.act("scatter_objectives")
    with pytest.raises(kit.UndoNeedsConsent):
        game.undo()
    game.undo(agreed=True)
    game.undo()
    assert "Undone, though it rolled dice: Left debris moves" in told(game.log())
    assert game.act("scatter_objectives") == rolled


def test_undoing_a_reveal_asks_first(barrage):
    game = in_turn(barrage, 1)
    game.act("end_turn")
    game.act("declare")
    with pytest.raises(kit.UndoNeedsConsent, match="secret"):
        game.undo()


def test_a_plot_is_seen_by_the_defender_and_the_umpire_alone(barrage):
    game = deployed(barrage)
    assert "C-4" not in told(game.act("plot", heavy=["C4"], light=["A1", "B2"]))
    knows = {
        viewer: (bool(game.view(viewer).plot), "C-4" in told(game.log(viewer))) for viewer in game.viewers
    }
    assert knows == {"table": (0, 0), "attacker": (0, 0), "defender": (1, 1), "umpire": (1, 1)}
    with pytest.raises(kit.KitError, match="no viewer"):
        game.view("defnder")


def test_the_umpires_exceptions_and_edits_are_logged(barrage):
    game = kit.Game(barrage)
    log = told(game.act("move", unit="Core squad", to=(30, 20), umpire=True))
    assert "The umpire allows an exception to this: Core squad must deploy" in log and "(B3)" in log
    with pytest.raises(kit.Refusal, match="Only the umpire"):
        game.act("move_objective", objective="Left debris", to=(5, 5))
    log = told(game.act("move_objective", objective="Left debris", to=(5, 5), umpire=True))
    assert log == "The umpire edits the position: Left debris is at (5, 5)."


def test_the_replay_shows_earlier_moments(barrage):
    game = in_turn(barrage, 2)
    assert game.status(at=1) == "Set-up: deployment" and len(game.log(at=1)) == 3
    with pytest.raises(kit.KitError, match="from 0 to"):
        game.view(at=-1)
