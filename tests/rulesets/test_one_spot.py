"""No unit is put down on another."""

import pytest

import kit
from kit.rules import crowding
from kit.simulation.match import Match
from tests.rulesets.agent_extraction import positions as extraction
from tests.rulesets.checks import refused, told
from tests.rulesets.orbital_barrage import positions as barrage_at
from tests.rulesets.research_lab import positions as lab


def stacked(view):
    off = view.but(units=tuple(unit.but(placed=False) for unit in view.units))
    return [u.name for u in view.standing() if crowding.stood_on(view.with_unit(off.unit(u.name)), u)]


def refused_onto(game, unit, other):
    why = refused(game, "base game", "move", unit=unit, to=game.view().unit(other).centre)
    assert f"{unit} on top of {other}" in why


@pytest.mark.parametrize("name", ["orbital-barrage", "evacuation", "agent-extraction"])
def test_a_unit_is_not_deployed_on_another(name):
    game = kit.Game(kit.load(name))
    *_, first, second = (unit.name for unit in game.view().force("defender") if unit.placed)
    refused_onto(game, first, second)


def test_a_unit_does_not_enter_on_another(barrage):
    game = lab.begun()
    game.act("enter", units=["Azure"])
    refused_onto(game, "Cobalt", "Azure")
    game = barrage_at.in_turn(barrage, 1)
    game.act("move", unit="Strike squad", to=(30, 42))
    refused_onto(game, "Lance squad", "Strike squad")


def test_a_later_move_onto_a_unit_is_warned_of_and_it_can_be_drawn_off():
    game = extraction.battle()
    x, y = game.view().unit("Amber").centre
    assert "Fang stands on top of Amber" in told(game.act("move", unit="Fang", to=(x, y)))
    assert "on top" not in told(game.act("move", unit="Fang", to=(x, y + 0.5)))


def test_the_kit_finds_room_for_units_that_it_brings_on():
    game = kit.Game(kit.load("research-lab").variant(first_wave=100))
    for number in range(10):
        game.act("add_unit", side="blue", name=f"Extra {number}")
    game.act("choose_corners", left="blue")
    game.act("start_battle")
    game.act("enter", units=[unit.name for unit in game.view().force("blue")])
    assert not stacked(game.view())


@pytest.mark.parametrize("styles", [{"attacker": "bunch"}, {"attacker": "random"}])
def test_computer_players_keep_off_one_another(barrage, styles):
    game = Match.of(barrage, styles).game(1, 0)
    assert not [names for step in game.steps if (names := stacked(step.state))]
