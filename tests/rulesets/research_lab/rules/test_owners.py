"""The actions that can concern both sides."""

import pytest

import kit
from tests.rulesets.research_lab.positions import begun, blue_to_go, in_turn, points, walk


def test_a_seat_brings_on_only_its_own_units():
    game = begun()
    with pytest.raises(kit.KitError, match="for the umpire to do"):
        game.act("enter", units=["Azure", "Amber"], seat="blue")
    with pytest.raises(kit.KitError, match="for the orange to do"):
        game.act("enter", units=["Amber"], seat="blue")
    game.act("enter", units=["Azure", "Cobalt"], seat="blue")
    assert len(game.view().standing()) == 2


def test_with_the_bag_empty_either_seat_completes_a_short_first_wave():
    game = blue_to_go(begun(army_counted_in="order-dice"))
    game.act("enter", units=["Azure"], dice="blue")
    game.act("enter", units=["Cobalt", "Amber", "Copper"])
    game.act("edit_unit", unit="Navy", order_dice=4)
    due = game.scenario.whole_game.due(game.scenario.settings, game.view())
    game.act("enter", seat="orange", **due.args)
    assert game.view().unit("Indigo").on_table


@pytest.mark.parametrize(
    ("action", "args", "place"),
    [("hold", {"generator": "Generator 4"}, (54, 33)), ("hold_lab", {}, (36, 35))],
)
def test_a_seat_cannot_tick_away_what_the_other_holds(action, args, place):
    game = in_turn()
    walk(game, "Amber", place)
    for holder in ("blue", "nobody"):
        with pytest.raises(kit.KitError, match="to do"):
            game.act(action, holder=holder, seat="blue", **args)
    game.act(action, holder="nobody", seat="orange", **args)
    game.act(action, holder="blue", seat="blue", **args)
    assert points(game)[0] > points(game)[1] == 0


@pytest.mark.parametrize(
    ("action", "args"),
    [
        ("hold", {"generator": "Generator 1", "holder": "blue-off"}),
        ("hold_lab", {"holder": "blue"}),
        ("damage_lab", {"damage": 50}),
    ],
)
def test_against_the_computer_only_the_umpire_reports_from_a_real_table(action, args):
    with pytest.raises(kit.KitError, match="for the umpire to do"):
        blue_to_go(begun()).act(action, seat="blue", **args)
