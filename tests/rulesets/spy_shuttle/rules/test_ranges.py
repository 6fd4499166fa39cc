import pytest
import shapely
from hypothesis import assume, given

from kit.rulesets.spy_shuttle.rules import ranges
from kit.rulesets.spy_shuttle.rules.templates import Base
from tests.rulesets.spy_shuttle.rules.test_templates import ORIGIN, angles, arcs, bases, mirrored, rotated


def test_range_counts_only_the_part_in_arc():
    target = Base((240, 240), 0, 40)
    assert round(ranges.sight(ORIGIN, target, arc="turret").length, 1) == 282.8
    assert round(ranges.sight(ORIGIN, target).length, 1) == 310.9
    assert ranges.sight(ORIGIN, Base((0, -100), 0, 40)) is None


def test_range_bands_end_on_their_hundreds():
    assert [ranges.band(length) for length in (0, 100, 100.1, 300, 300.1)] == [1, 1, 2, 3, 4]


def test_between_parallel_edges_the_attacker_may_take_a_clear_line():
    target = Base((0, 200), 0, 40)
    assert not ranges.sight(ORIGIN, target, [shapely.box(-30, 90, 10, 110)]).obstructed
    assert ranges.sight(ORIGIN, target, [shapely.box(-30, 90, 30, 110)]).obstructed


@given(bases, bases, arcs)
@pytest.mark.slow
def test_gaps_and_ranges_agree_with_shapely(a, b, arc):
    assert ranges.gap(a, b) == pytest.approx(a.shape.distance(b.shape), abs=1e-6)
    assume(not a.overlaps(b))
    seen, sight = b.shape.intersection(shapely.union_all(ranges.covered(a, arc))), ranges.sight(a, b, (), arc)
    assert sight is None if seen.is_empty else sight.length == pytest.approx(a.shape.distance(seen), abs=1e-6)


@given(bases, bases, bases, angles, arcs)
@pytest.mark.slow
def test_a_mirrored_or_rotated_shot_is_the_same_shot(attacker, target, rock, by, arc):
    assume(not attacker.overlaps(target))

    def shot(change):
        sight = ranges.sight(change(attacker), change(target), [change(rock._replace(size=33)).shape], arc)
        return sight and (pytest.approx(sight.length, abs=1e-6), sight.obstructed)

    assert shot(mirrored) == shot(lambda base: base) == shot(lambda base: rotated(base, by))
