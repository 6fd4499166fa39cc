"""An imported unit fights with its own figures."""

import pytest

import kit
from kit.rulesets.antares.settings import Gun
from kit.simulation.match import Match
from tests.armies.files import read, units

HEADER = "Unit,Qty,Pts,M,Acc,Res,Range,Shots,SV\n"


@pytest.mark.parametrize("name", ["orbital-barrage", "research-lab"])
def test_a_spreadsheets_figures_are_the_units_own_and_the_models_fill_the_gaps(name):
    scenario = kit.load(name)
    rows = 'Snipers,2,10,6,8,5(6),30/40/None,RF 2,0\nMob,9,10,,,,,Burst 40,\nMortar,1,10,4,5,7,"10""",D4,3+\n'
    draft = read(HEADER + rows, scenario=scenario)
    found = {name: (unit.move, unit.res, scenario.settings.gun(unit)) for name, unit in units(draft).items()}
    assert found == {
        "Snipers": (6, 6, Gun(30, 2, 8, 0)),
        "Mob": (5, 7, Gun(20, 1, 5, 2)),
        "Mortar": (4, 7, Gun(10, 1, 5, 2)),
    }
    for guess in ("6 with armour", "its first figure is taken: 30", "'D4', which the kit cannot use"):
        assert guess in repr(draft)


def test_a_plain_figure_that_is_out_of_range_must_be_corrected(barrage):
    assert "Wrong: Line 2: Acc is '50'" in repr(read(HEADER + "Mob,9,10,5,50,7,20,1,2\n", scenario=barrage))


def test_odd_forces_play_to_the_end(barrage):
    rows = (
        "Drone,1,5,15,0,12,0,0,0\nGuns,3,20,0,6,13,200,3,7\nMob,30,30,4,3,4,10,4,0\nPair,2,10,8,9,5,30,1,4\n"
    )
    game = kit.Game(barrage, blank=True)
    for side in barrage.sides:
        army = read(HEADER + rows, scenario=barrage)
        army.give_to(side)
        army.join(game)
    for seed, attacker in enumerate(("spread", "bunch", "random")):
        assert Match.of(barrage, {"attacker": attacker}, game.view()).outcome(seed, 0).turns >= 6
