import pytest

import kit
from kit.play.game import Opponent
from kit.play.seat_filter import SeatFilter
from kit.play.session import Session
from tests.rulesets.orbital_barrage.positions import declared

LANCE = {"unit": "Lance squad"}


@pytest.fixture
def dashed(barrage):
    """A person defends, and the computer's Lance squad has just dashed from under the heavy meteor."""
    game = declared(barrage, units={"Lance squad": [(37, 24)]})
    game.act("dash", **LANCE, dice="1")
    session = Session(game)
    session.play_against(Opponent(side="attacker", style="spread"))
    session.uncover()
    assert game.view().unit("Lance squad").centre != (37, 24)
    return session


def test_a_person_is_not_told_to_drag_the_computers_squad_after_its_dash(dashed):
    first, *rest = dashed.prompts()
    assert first.text.startswith("Nobody is left to dash") and first.choices[0].main
    assert not [prompt for prompt in rest if "Lance" in repr(prompt)]
    assert [handle.fixed for handle in dashed.scene().handles if handle.args == LANCE] == [True]


@pytest.mark.parametrize(
    ("action", "args", "owner"),
    [
        ("move", {**LANCE, "to": (36, 24)}, "attacker"),
        ("lose", LANCE, "attacker"),
        ("pin", LANCE, "attacker"),
        ("give_order", {**LANCE, "order": "used"}, "attacker"),
        ("scatter", {"real_table": True}, "umpire"),
        ("hold", {"objective": "Left debris", "holder": "defender"}, "umpire"),
    ],
)
def test_a_person_cannot_move_harm_or_overrule_the_computer(dashed, action, args, owner):
    before = dashed.game.view()
    with pytest.raises(kit.KitError, match=f"for the {owner} to do"):
        dashed.act(action, args)
    assert dashed.game.view() == before


def test_a_person_cannot_tick_the_computers_squad_as_struck(dashed):
    dashed.game.act("scatter", dice=["10", "N"] * 3)
    assert [prompt.asks for prompt in dashed.prompts()] == [()]
    with pytest.raises(kit.KitError, match="for the umpire to do"):
        dashed.act("damage", {"struck": ["Lance squad"]})
    dashed.act("damage", {})
    assert all(meteor.resolved for meteor in dashed.game.view().meteors)  # the other misses need no tap


def test_two_seats_that_both_pass_a_dash_are_asked_in_turn_and_need_not_move(barrage):
    game = declared(barrage, units={"Lance squad": [(38, 24)], "Core squad": [(34, 24)]})

    def offered(seat):
        prompts = barrage.rules.prompts(barrage.settings, game.view(seat))
        mine = SeatFilter(seat, barrage, game.view(seat)).prompts(prompts)
        return [choice for prompt in mine if not prompt.folded for choice in prompt.choices]

    for unit in ("Lance squad", "Core squad"):
        game.act("dash", unit=unit, dice="1")
    assert [choice.label for choice in offered("defender")] == ["Move it for me", "Stay"]
    assert offered("attacker") == []
    game.act("stay", unit="Core squad", seat="defender")
    assert game.view().unit("Core squad").order == "used"
    clear = offered("attacker")[0]
    game.act(clear.action, seat="attacker", **clear.args)
    assert game.view().unit("Lance squad").gap((36, 24)) > 4
    assert [choice.action for seat in barrage.sides for choice in offered(seat)] == ["scatter"] * 2
