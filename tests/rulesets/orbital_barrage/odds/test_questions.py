import math

import icepool
import numpy as np
import pytest

import kit
from kit.rules import geometry
from kit.rules.dice_sources import SimulatedDice
from kit.rules.position import Layout
from kit.rules.scatter import chance_covered
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import grid, meteors
from kit.rulesets.orbital_barrage.state import Meteor, Trooper
from tests.rulesets.orbital_barrage.trials import fall


@pytest.mark.parametrize(("meteor", "struck", "die"), [("light", 0.2, 5), ("heavy", 0.4, 8)])
def test_a_lone_model_on_the_aim_point(barrage, meteor, struck, die):
    odds = barrage.odds.strike(meteor=meteor, aim=(36, 24), models=[(36, 24)])
    assert dict(odds) == pytest.approx({0: 1 - struck} | dict.fromkeys(range(1, die + 1), struck / die))


@pytest.mark.parametrize(
    ("spacing", "meteor", "percent"),
    [(6, "heavy", 27.2), (12, "heavy", 9.9), (6, "light", 7.9), (12, "light", 3.4)],
)
def test_a_wider_grid_is_easier_to_dodge(barrage, spacing, meteor, percent):
    variant = barrage.variant(grid=spacing)
    aims = [aim for aim in grid.points(variant.settings).values() if math.dist(aim, (36, 24)) < 2 * spacing]
    spots = [(36 + x, 24 + y) for x in np.linspace(0, spacing / 2, 3) for y in np.linspace(0, x, 3)]
    safest = min(max(1 - variant.odds.strike(meteor, aim, [spot])[0] for aim in aims) for spot in spots)
    assert round(100 * safest, 1) == percent


def test_losses_agree_with_icepool(barrage):
    unit = Trooper(name="Pair", side="attacker", models=[(36, 24)] * 2, placed=True)
    fails = icepool.d10 > 2

    def lost(hits):
        return sum((((hits + 1 - model) // 2) @ fails > 0) for model in range(2))

    expected = icepool.Die({0: 6, icepool.d8.map(lost): 4})
    odds = questions.losses(barrage.settings, [Meteor(weight="heavy", aim=(36, 24))], unit, [])
    assert dict(odds) == pytest.approx({int(n): float(expected.probability(n)) for n in expected})


def test_the_danger_map_is_the_strike_odds_at_every_cell(barrage):
    unit = Trooper(name="Squad", side="attacker", at=(5, 5))
    falling = [Meteor(weight="heavy", aim=(36, 24)), Meteor(weight="light", aim=(42, 24))]
    danger, cells = questions.danger_map(barrage.settings, falling, unit), questions.cells(barrage.settings)
    for row, column in [(48, 72), (55, 80), (30, 60), (48, 103), (20, 72), (0, 0)]:
        there = unit.moved(tuple(cells[row, column]))
        assert danger[row, column] == pytest.approx(
            questions.chance_struck(barrage.settings, falling, there), abs=1e-4
        )


@pytest.mark.parametrize("aim", [(0, 0), (7.3, 14.6), (49.9, 30.1)])
def test_the_danger_map_holds_at_the_edges_and_off_the_grid(barrage, aim):
    settings = barrage.variant(width=50.2, depth=30.1).settings
    unit = Trooper(name="A", side="attacker", at=(5, 5))
    offsets = (questions.cells(settings) - aim)[:, :, None, :] + geometry.centred(unit.models, (0, 0))
    expected = chance_covered(
        offsets, meteors.reach(settings, "heavy", unit.radius), questions.rings(settings)
    )
    danger = questions.danger_map(settings, [Meteor(weight="heavy", aim=aim)], unit)
    assert expected.max() > 0.3 and abs(danger - expected).max() < 1e-3


@pytest.mark.slow
@pytest.mark.parametrize("spare_hits", ["nearest", "diced", "dropped"])
def test_the_value_of_an_aim_point_is_what_the_referee_kills(barrage, spare_hits):
    settings, dice, games = barrage.variant(spare_hits=spare_hits).settings, SimulatedDice(1), 3000
    units = (
        Trooper(name="A", side="attacker", at=(37, 26)),
        Trooper(name="B", side="attacker", at=(33, 25), size=2, base_mm=40),
        Trooper(name="C", side="defender", at=(36, 21), dug_in=True),
    )
    after = [
        fall(settings, units, (Meteor(weight="heavy", aim=(36, 24)),), dice)[0].units for _ in range(games)
    ]
    dead = np.array([(7 - len(a.models) - len(b.models), 5 - len(c.models)) for a, b, c in after])
    exact = questions.aim_values(settings, "heavy", Layout[Trooper](units=units))["F-4"]
    assert (abs(dead.mean(axis=0) - exact) < 4 * dead.std(axis=0) / games**0.5).all()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"meteor": "huge"}, "'meteor' is 'huge': should be 'heavy' or 'light'"),
        ({"models": []}, "'models' must hold at least 1"),
        ({"models": [(0, 0)] * 201}, "at most 200"),
        ({"models": [(0, math.nan)]}, "finite"),
        ({"base": 30}, "Did you mean 'base_mm'"),
        ({"aim": "Z9"}, "not a grid point"),
    ],
)
def test_a_bad_question_names_its_fault(barrage, given, message):
    with pytest.raises(kit.KitError, match=message):
        barrage.odds.strike(**{"meteor": "light", "aim": (0, 0), "models": [(1, 1)]} | given)
