import pytest

import kit
from tests.rulesets.evacuation.positions import started


@pytest.mark.parametrize(
    ("reading", "first", "rolled_after"),
    [
        ("both", "defender", "attacker"),
        ("both", "attacker", "defender"),
        ("defender", "defender", "defender"),
        ("defender", "attacker", "defender"),
    ],
)
def test_e11_the_shuttle_is_rolled_for_from_turn_six(evacuation, reading, first, rolled_after):
    game, rolls = started(evacuation, first, (), shuttle_roll=reading), []
    game.act("roll_reserves", umpire=True)
    while not game.over:
        view = game.view()
        try:
            game.act("end_turn", dice=[])
        except kit.DiceNeeded:
            rolls.append((view.turn, view.playing))
            game.act("end_turn", dice=[4 if view.turn == 13 else 3])
    assert rolls == [(turn, rolled_after) for turn in range(6, 14)]
    assert game.score().verdict.startswith("The defender wins")


def test_the_authors_first_game(evacuation):
    """Most reserves came on turn 3, fire on the pad began on turn 6, and melta bombs felled it on turn 8."""
    game = started(evacuation, "attacker", ["Veterans", "Gun teams", "Riders"])
    for dice in ([1, 1, 1], [1, 1, 1], [3, 2, 3, 1, 5, 6]):
        game.act("roll_reserves", dice=dice)
        game.act("end_turn")
        game.act("end_turn")
    assert {unit.arrived for unit in game.view().attackers} == {0, 3}
    for _ in range(4):
        game.act("end_turn")
    for _ in (6, 7):
        game.act("fire", unit="Gun teams", dice=["1 2 4", 6, 4])
        game.act("end_turn")
        game.act("end_turn", dice=[2])
    game.act("charge", unit="Veterans", bombs=1, in_contact=True, dice=["5 4", 5])
    assert game.score().verdict == "The attacker wins: the pad fell on turn 8 (E2)."


@pytest.mark.parametrize(("first", "waiting"), [("attacker", "defender"), ("defender", "attacker")])
def test_a_turn_is_ended_only_by_the_side_that_is_playing(evacuation, first, waiting):
    game = started(evacuation, first, first_turn_reserves="no")
    with pytest.raises(kit.KitError, match=f"for the {first} to do"):
        game.act("end_turn", seat=waiting)
    game.act("end_turn", seat=first)
    assert game.view().playing == waiting
