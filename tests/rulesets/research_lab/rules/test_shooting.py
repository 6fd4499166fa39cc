"""Refereeing shots, blasts and munitions: L8 to L11."""

import pytest

import kit
from tests.rulesets.checks import refused, told
from tests.rulesets.research_lab.positions import begun


def throws(game, start, end):
    """The fields that test a shot which gets through them all."""
    game.act("shoot", shots=100, start=start, end=end)
    return [roll.why.partition(" lets")[0] for roll in game.steps[-1].record.dice]


def test_three_shots_through_two_fields():
    log = begun().act("shoot", shots=3, start=(10, 33), end=(36, 33), dice=["2,7,6", "10,1"])
    assert [(line.rule, line.faces) for line in log[1:3]] == [("L8", (2, 7, 6)), ("L9", (10, 1))]
    assert log[-1].text == "Roll to hit with 1 shot."


def test_l8_each_weapon_rolls_its_own_dice_and_deflected_shots_roll_no_more():
    game, line = begun(), {"start": (10, 33), "end": (60, 33)}
    assert "Every shot is deflected" in told(game.act("shoot", shots=2, dice=["7 0"], **line))
    assert "with 1 shot" in told(game.act("shoot", shots=1, dice=[6, 6, 6, 6], **line))


def test_l9_ordinary_arc_stacks_until_it_is_removed():
    game = begun()
    game.act("munition", at=(18, 25), firer=(0, 0), arc=True)
    log = game.act("shoot", shots=2, start=(18, 20), end=(18, 45), dice=["5 6", "6"])
    assert "Arc 1 lets 1 of 2 shots through, on 5 or less (assumed) (L9)" in told(log)
    game.act("remove_arc", arc="Arc 1")
    assert throws(game, (18, 20), (18, 45)) == ["Generator 1"]


def test_fields_may_be_counted_on_a_real_table():
    log = begun().act("shoot_through", shots=3, generators=2, arcs=1, dice=["1 6 7", "6 6", "5 6"])
    assert log[-1].text == "Roll to hit with 1 shot."


@pytest.mark.parametrize(
    ("settings", "at", "left"),
    [
        ({}, (54, 35), "5 hits, halved to 2"),
        ({}, (54, 36.1), "5 hits, in full"),
        ({"halving": "up"}, (54, 35), "halved to 3"),
        ({}, (20, 33), "halved for each to 1"),
        ({"halving": "up"}, (20, 33), "halved for each to 2"),
        ({"blast_in_two": "once"}, (20, 33), "halved to 2"),
    ],
)
def test_l10_halves_a_blast(settings, at, left):
    game = begun(**settings)
    game.act("move_generator", generator="Generator 2", to=(22, 33), umpire=True)
    assert f"{left} (L10)" in told(game.act("blast", hits=5, at=at))


def test_l10_halves_a_net():
    assert "4 pins, halved to 2" in told(begun().act("blast", hits=4, at=(18, 33), net=True))


def test_l11_only_ordinary_arc_destroys_a_munition():
    game = begun()
    assert "to the edge, at (18, 30) (L11)" in told(game.act("munition", at=(18, 32), firer=(0, 0), arc=True))
    assert "destroys it" in told(game.act("munition", at=(18, 28), firer=(0, 0), arc=True))
    assert [arc.at for arc in game.view().arcs] == [(18, 30)]


@pytest.mark.parametrize(
    ("action", "args", "why"),
    [
        ("shoot", {"shots": 101, "start": (1, 1), "end": (2, 2)}, "from 1 to 100"),
        ("shoot", {"shots": 1, "start": (1, 1), "end": (80, 2)}, r"\(80, 2\) is off the table"),
        ("shoot_through", {"shots": 1, "generators": 5}, "only 4 generators"),
        ("remove_arc", {"arc": "Arc 1"}, "no Arc field called"),
        ("hold", {"generator": "Generator 9", "holder": "blue"}, "no generator called"),
    ],
)
def test_bad_input_names_its_cause(action, args, why):
    with pytest.raises(kit.KitError, match=why):
        begun().act(action, **args)


def test_nobody_shoots_during_the_set_up():
    assert "first turn" in refused(kit.Game(kit.load("research-lab")), "L4", "blast", hits=1, at=(9, 9))
