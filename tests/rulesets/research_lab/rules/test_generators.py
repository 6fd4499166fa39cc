"""Picking up, dropping and carrying off: L7 and L12."""

import pytest

import kit
from tests.rulesets.checks import refused, told
from tests.rulesets.research_lab.positions import in_turn, points, walk

FIRST, SECOND, THIRD, FOURTH = (18, 33), (30, 33), (42, 33), (54, 33)

INSIDE, HOME = (36, 35), (6, 18)


@pytest.mark.parametrize(
    ("stands", "edge"), [((66, 6), (73, 6)), ((13, 4), (12.1, -1)), ((4, 14), (-1, 12.1))]
)
def test_leaving_anywhere_but_its_own_corner_is_refused(stands, edge):
    game = in_turn()
    walk(game, "Azure", FIRST, stands)
    assert "its own corner" in refused(game, "L7", "move", unit="Azure", to=edge)


def test_a_unit_leaves_only_from_within_a_sprint_and_does_not_come_back():
    game = in_turn()
    walk(game, "Azure", FIRST)
    assert "sprint" in refused(game, "L7", "carry_off", unit="Azure")
    walk(game, "Azure", HOME, (-1, 12))
    assert points(game) == (3, 0) and not game.view().unit("Azure").waiting
    refused(game, "L7", "move", unit="Azure", to=HOME)
    with pytest.raises(kit.KitError, match="Cobalt is not carrying"):
        game.act("carry_off", unit="Cobalt")


def test_a_generator_is_picked_up_on_contact():
    game = in_turn()
    game.act("lose", unit="Azure", models=4)
    walk(game, "Azure", (18, 31.5))
    assert '1.01" from Generator 1' in refused(game, "L7", "pick_up", unit="Azure", generator="Generator 1")
    assert "picks up Generator 1 (L7)" in told(walk(game, "Azure", (18, 31.51)))
    walk(game, "Amber", FIRST)
    with pytest.raises(kit.KitError, match="Held by blue"):
        game.act("pick_up", unit="Amber", generator="Generator 1")


def test_a_unit_carries_one_generator():
    game = in_turn()
    assert "one to a unit" in told(walk(game, "Azure", FIRST, SECOND))
    refused(game, "L7", "pick_up", unit="Azure", generator="Generator 2")
    assert points(game) == (2, 0)


@pytest.mark.parametrize(("action", "models"), [("lose", 5), ("set_strength", 0)])
def test_a_destroyed_carrier_drops_its_generator_where_it_stood(action, models):
    game = in_turn()
    walk(game, "Azure", FIRST, (20, 25))
    assert "drops where Azure stood, at (20, 25)" in told(
        game.act(action, unit="Azure", models=models, umpire=True)
    )
    walk(game, "Amber", (20, 25))
    assert points(game) == (0, 2)


def test_a_carrier_keeps_its_generator_through_losses_and_a_new_name():
    game = in_turn()
    walk(game, "Azure", FIRST)
    game.act("lose", unit="Azure", models=4)
    game.act("edit_unit", unit="Azure", name="Sky")
    assert game.score().entries[0].reason == "Generator 1: held by Sky"


def test_l12_a_carrier_must_drop_its_generator_to_enter_the_lab():
    game = in_turn()
    walk(game, "Azure", SECOND)
    refused(game, "L12", "move", unit="Azure", to=INSIDE)
    refused(game, "L12", "move", unit="Azure", to=(32.1, 33), model=0)
    game.act("drop", unit="Azure")
    walk(game, "Azure", (30.1, 33))
    assert points(game) == (0, 0)
    game.act("move", unit="Azure", to=(32.1, 33), model=0)
    refused(game, "L12", "pick_up", unit="Azure", generator="Generator 2")
    assert points(game) == (3, 0)
