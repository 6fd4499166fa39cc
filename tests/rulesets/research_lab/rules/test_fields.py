"""Which fields act, and where they push a munition: L8 and L11."""

import math

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

import kit
from kit.rulesets.research_lab.rules import fields
from tests.rulesets.research_lab.positions import begun, in_turn, walk

SETTINGS = kit.load("research-lab").settings

SPOTS = st.tuples(st.floats(-6, 6), st.floats(-6, 6))


def shields(*centres):
    return [fields.of_generator(SETTINGS, "Generator", at) for at in centres]


def throws(game, start, end):
    """The fields that test a shot which gets through them all."""
    game.act("shoot", shots=100, start=start, end=end)
    return [roll.why.partition(" lets")[0] for roll in game.steps[-1].record.dice]


@pytest.mark.parametrize(
    ("start", "end", "met"),
    [
        ((21, 20), (21, 45), [1]),
        ((21.01, 20), (21.01, 45), []),
        ((10, 33), (26, 33), [1]),
        ((60, 33), (10, 33), [4, 3, 2, 1]),
        ((18, 34), (18, 34), [1]),
    ],
)
def test_fields_test_a_shot_in_the_order_that_it_meets_them(start, end, met):
    assert throws(begun(), start, end) == [f"Generator {number}" for number in met]


@pytest.mark.parametrize(("reading", "tests"), [("tested", 3), ("not-tested", 1)])
def test_firing_from_or_into_a_field(reading, tests):
    assert len(throws(begun(from_or_into=reading), (18, 33), (41, 33))) == tests


@pytest.mark.parametrize(("reading", "met"), [("moves", ["Generator 1"]), ("off", [])])
def test_a_carried_field(reading, met):
    game = in_turn(carried_field=reading)
    walk(game, "Azure", (18, 33), (6, 18))
    assert throws(game, (18, 28), (18, 45)) == []
    assert throws(game, (0, 18), (20, 18)) == met
    game.act("drop", unit="Azure")
    assert throws(game, (0, 18), (20, 18)) == ["Generator 1"]
    game.act("pick_up", unit="Azure", generator="Generator 1")
    game.act("carry_off", unit="Azure")
    assert throws(game, (0, 0), (0, 30)) == []


@pytest.mark.parametrize(
    ("centres", "lands", "firer", "ends"),
    [
        ([(0, 0), (4, 0)], (-1, 0), (9, 9), (-3, 0)),
        ([(0, 0), (4, 0)], (2, 0.5), (2, -9), (2, 5**0.5)),
        ([(0, 0), (4, 0)], (2, 0), (2, -9), (2, -(5**0.5))),
        ([(0, 0)], (0, 0), (6, -8), (1.8, -2.4)),
        ([(0, 0), (0, 0)], (1, 0), (6, -8), (3, 0)),
        ([(0, 0)], (4, 0), (6, -8), (4, 0)),
    ],
)
def test_l11_moves_a_munition_to_the_edge(centres, lands, firer, ends):
    assert fields.pushed_out(shields(*centres), lands, firer) == pytest.approx(ends)


@pytest.mark.slow
@given(st.lists(SPOTS, min_size=1, max_size=4), SPOTS, SPOTS)
def test_l11_finds_the_nearest_point_that_shapely_does(centres, lands, firer):
    ends = fields.pushed_out(shields(*centres), lands, firer)
    covered = shapely.union_all([shapely.Point(at).buffer(3, quad_segs=256) for at in centres])
    free = shapely.box(-20, -20, 20, 20) - covered
    assert free.distance(shapely.Point(ends)) < 1e-3
    assert math.dist(lands, ends) == pytest.approx(free.distance(shapely.Point(lands)), abs=0.02)
