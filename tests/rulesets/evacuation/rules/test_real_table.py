import pytest

import kit
from kit.display.scene import Disc, Label
from kit.play.session import Session


def begun(scenario, listed=True):
    """The attacker's first turn, before any reserve has rolled."""
    game = kit.Game(scenario, seed=1)
    for action in ("use_real_table", *([] if listed else ["use_unlisted_armies"]), "finish_deploying"):
        game.act(action)
    game.act("start_battle", lead="Platoon" if listed else None, dice=[1, 2])
    return game


def dropping(scenario):
    game = begun(scenario)
    game.act("set_turn", turn=2, umpire=True)
    game.act("roll_reserves", dice=[6, 1, 1, 6, 1, 1, 1, 1, 1])
    game.act("carry_on")
    return game


@pytest.mark.parametrize(
    ("fate", "on_table", "waiting"),
    [("landed", True, False), ("delayed", False, True), ("destroyed", False, False)],
)
def test_the_players_say_how_a_deep_strike_ended(evacuation, fate, on_table, waiting):
    game = dropping(evacuation)
    game.act("report_landing", unit="Drop squad", fate=fate)
    unit = game.view().unit("Drop squad")
    assert (unit.on_table, unit.waiting, game.view().dropping) == (on_table, waiting, [])


def test_no_made_up_place_is_drawn_logged_or_measured(evacuation):
    game = dropping(evacuation)
    game.act("report_landing", unit="Drop squad", fate="landed")
    session = Session(game)
    shapes = session.scene().shapes
    assert not [s for s in shapes if isinstance(s, Disc) and s.side and s.at[1] <= evacuation.settings.depth]
    assert "Command" in [shape.text for shape in shapes if isinstance(shape, Label)]
    assert "Bring on Command from the left edge." in session.prompts()[0].text
    assert not [line for line in game.log() if " at " in line.text] and not game.score().notes
    for action, args in [("fire", {}), ("move", {"to": (30, 30)})]:
        with pytest.raises(kit.KitError, match="real table"):
            game.act(action, unit="Platoon", **args)


def test_unlisted_armies_are_told_what_each_kind_needs(evacuation):
    game = begun(evacuation, listed=False)
    game.act("set_turn", turn=2, umpire=True)
    assert Session(game).prompts()[0].board.rows == (
        ("HQ, Elites or Troops", "5+", "4+", "4+", "3+"),
        ("Fast Attack", "4+", "3+", "3+", "2+"),
        ("Heavy Support", "6", "5+", "5+", "4+"),
    )


@pytest.mark.parametrize("listed", [True, False])
def test_the_prompts_reach_a_result(evacuation, listed):
    game = begun(evacuation, listed)
    session = Session(game)
    while not game.over:
        (main,) = [choice for prompt in session.prompts() for choice in prompt.choices if choice.main]
        session.act(main.action, main.args)
        assert not session.message
    assert game.score().winner == "defender" and game.view().turn >= 6


def test_three_damaging_hits_win_at_once(evacuation):
    game = begun(evacuation, listed=False)
    for hit, face in [("glancing", 5), ("glancing", 6), ("penetrating", 4), ("penetrating", 6)]:
        assert not game.over
        game.act("record_hits", **{hit: 1}, dice=[face])
    assert game.over and game.score().winner == "attacker"
