import math
from random import Random

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

import kit
from kit.rulesets.spy_shuttle.rules import ranges, templates
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS
from kit.rulesets.spy_shuttle.rules.templates import Base, Manoeuvre, barrel_roll, cleared, fly
from tests.harness.random_play import play

ORIGIN = Base((0, 0), 0, 40)
# Odd steps, so that no case sits exactly on an edge, where rounding would decide it.
lengths = st.integers(-180, 180).map(lambda n: n * 1.0137 + 0.003)
angles = st.integers(0, 359).map(lambda n: n * 1.0009 + 0.011)
bases = st.builds(Base, st.tuples(lengths, lengths), angles, st.sampled_from([40, 80]))
arcs = st.sampled_from(["front", "rear", "wide", "turret"])
manoeuvres = st.sampled_from(sorted({m for craft in FIGHTERS.values() for m in craft.dial}))


def under(field, *shapes):
    return [asteroid for asteroid in field if any(asteroid.shape.intersects(shape) for shape in shapes)]


def mirrored(base):
    return Base((-base.at[0], base.at[1]), -base.facing, base.size)


def rotated(base, by):
    return Base(Base((70, -30), by, 0).point(*base.at), base.facing + by, base.size)


def other_way(manoeuvre):
    swap = {"left": "right", "right": "left"}
    return manoeuvre._replace(way=" ".join(swap.get(word, word) for word in manoeuvre.way.split()))


def same(a, b):
    return math.dist(a.point(10, 20), b.point(10, 20)) < 1e-4 and math.dist(a.at, b.at) < 1e-4


def in_the_way(start, manoeuvre, others):
    """The other bases, gathered round where the ship would end, so that most cases bump."""
    x, y = fly(start, manoeuvre).end.at
    moved = [other._replace(at=(x + other.at[0] / 2, y + other.at[1] / 2)) for other in others]
    return [other for other in moved if not start.overlaps(other)]


@pytest.mark.parametrize(
    ("size", "manoeuvre", "forward", "sideways", "facing"),
    [
        (40, (1, "bank right"), 90.7, 37.6, 45),
        (40, (2, "turn right"), 82.5, 82.5, 90),
        (80, (3, "bank left"), 195.6, -81.0, 315),
        (40, (3, "straight"), 160, 0, 0),
        (80, (4, "K-turn"), 240, 0, 180),
    ],
)
def test_where_a_manoeuvre_ends(size, manoeuvre, forward, sideways, facing):
    end = fly(ORIGIN._replace(size=size), Manoeuvre(*manoeuvre)).end
    assert (round(end.at[1], 1), round(end.at[0], 1), end.facing) == (forward, sideways, facing)


def test_touching_bases_do_not_overlap():
    target = Base((0, 40), 0, 40)
    assert ranges.touching(ORIGIN, target) and not ORIGIN.overlaps(target)
    assert ranges.sight(ORIGIN, target).range == 1


def test_a_bumped_k_turn_stops_short_and_does_not_turn_round():
    flight = fly(ORIGIN, Manoeuvre(4, "K-turn"), [Base((0, 210), 0, 40)])
    assert flight.bumped and same(flight.end, Base((0, 170), 0, 40))


def test_a_barrel_roll_goes_sideways():
    assert same(barrel_roll(ORIGIN, "left", 15).end, Base((-80, 15), 0, 40))


@given(bases, bases)
@pytest.mark.slow
def test_overlap_agrees_with_shapely(a, b):
    assert a.overlaps(b) == (a.shape.intersection(b.shape).area > 1e-6)


@given(bases, manoeuvres, st.lists(bases, min_size=1, max_size=3))
@pytest.mark.slow
def test_a_bumped_ship_has_its_front_and_rear_on_the_templates_line(start, manoeuvre, others):
    end = fly(start, manoeuvre, in_the_way(start, manoeuvre, others)).end
    steps = (manoeuvre.along(distance)[0] for distance in range(-100, 400))
    line = shapely.LineString([start.point(right, forward + start.size / 2) for right, forward in steps])
    assert all(line.distance(shapely.Point(end.point(0, way * end.size / 2))) < 0.01 for way in (1, -1))


@given(bases, manoeuvres, st.lists(bases, max_size=4))
@pytest.mark.slow
def test_no_two_bases_overlap_after_a_move(start, manoeuvre, others):
    others = in_the_way(start, manoeuvre, others)
    flight = fly(start, manoeuvre, others)
    assert all(flight.end.shape.intersection(other.shape).area < 0.01 for other in others)
    assert not flight.bumped or any(ranges.touching(flight.end, other) for other in others)


@given(bases, manoeuvres, st.lists(bases, max_size=3), angles)
@pytest.mark.slow
def test_a_mirrored_or_rotated_move_has_the_mirrored_or_rotated_end(start, manoeuvre, others, by):
    others = in_the_way(start, manoeuvre, others)
    end = fly(start, manoeuvre, others).end
    assert same(fly(mirrored(start), other_way(manoeuvre), [mirrored(o) for o in others]).end, mirrored(end))
    assert same(fly(rotated(start, by), manoeuvre, [rotated(o, by) for o in others]).end, rotated(end, by))


@given(bases, st.lists(bases, min_size=1, max_size=3))
def test_a_revealing_ship_is_moved_the_least_distance_that_clears(base, others):
    base, others = (
        base._replace(at=(400, 400)),
        [o._replace(at=(400 + o.at[0] / 3, 400 + o.at[1] / 3)) for o in others],
    )
    moved = cleared(base, others, 900, 900)
    assert not any(moved.overlaps(other) for other in others)
    if (gap := math.dist(moved.at, base.at)) > 0.1:
        nearer = (Base(base.at, bearing, 0).point(0, gap - 0.1) for bearing in range(0, 360, 5))
        assert all(any(base._replace(at=at).overlaps(other) for other in others) for at in nearer)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_no_two_bases_overlap_at_any_point_in_a_game(seed):
    game = kit.Game(kit.load("spy-shuttle").variant(escorts=5), seed=seed)
    for _ in play(game, Random(seed)):
        ships = game.view().standing()
        assert not any(a.base.overlaps(b.base) for a in ships for b in ships if a is not b)


def test_a_ship_that_bumps_stops_at_the_first_clear_place_as_it_backs_up():
    random, bumps = Random(2), 0
    for _ in range(150):
        manoeuvre = random.choice(random.choice(list(FIGHTERS.values())).dial)
        start = Base((0, 0), random.uniform(0, 360), random.choice([40, 80]))
        x, y = fly(start, manoeuvre).end.at
        other = Base((x + random.uniform(-50, 50), y + random.uniform(-50, 50)), random.uniform(0, 360), 40)
        flight = fly(start, manoeuvre, [other])
        if flight.bumped and flight.end != start:
            bumps += 1
            passed = [manoeuvre.length - mm for mm in range(int(manoeuvre.length - flight.flown) + 1)]
            assert not flight.end.overlaps(other)
            for flown in (*passed, flight.flown + 1e-7):
                assert templates._base_along(start, manoeuvre, flown).overlaps(other)
    assert bumps > 50
