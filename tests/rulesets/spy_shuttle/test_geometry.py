import math
from random import Random

import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

import kit
from kit.rulesets.spy_shuttle.rules import asteroids, ranges
from kit.rulesets.spy_shuttle.rules.flying import Base, Manoeuvre, barrel_roll, cleared, fly
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS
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


def test_range_counts_only_the_part_in_arc():
    target = Base((240, 240), 0, 40)
    assert round(ranges.sight(ORIGIN, target, arc="turret").length, 1) == 282.8
    assert round(ranges.sight(ORIGIN, target).length, 1) == 310.9
    assert ranges.sight(ORIGIN, Base((0, -100), 0, 40)) is None


def test_touching_bases_do_not_overlap():
    target = Base((0, 40), 0, 40)
    assert ranges.touching(ORIGIN, target) and not ORIGIN.overlaps(target)
    assert ranges.sight(ORIGIN, target).range == 1


def test_range_bands_end_on_their_hundreds():
    assert [ranges.band(length) for length in (0, 100, 100.1, 300, 300.1)] == [1, 1, 2, 3, 4]


def test_between_parallel_edges_the_attacker_may_take_a_clear_line():
    target = Base((0, 200), 0, 40)
    assert not ranges.sight(ORIGIN, target, [shapely.box(-30, 90, 10, 110)]).obstructed
    assert ranges.sight(ORIGIN, target, [shapely.box(-30, 90, 30, 110)]).obstructed


def test_a_bumped_k_turn_stops_short_and_does_not_turn_round():
    flight = fly(ORIGIN, Manoeuvre(4, "K-turn"), [Base((0, 210), 0, 40)])
    assert flight.bumped and same(flight.end, Base((0, 170), 0, 40))


def test_a_barrel_roll_goes_sideways():
    assert same(barrel_roll(ORIGIN, "left", 15).end, Base((-80, 15), 0, 40))


@given(bases, bases)
def test_overlap_agrees_with_shapely(a, b):
    assert a.overlaps(b) == (a.shape.intersection(b.shape).area > 1e-6)


@given(bases, bases, arcs)
def test_gaps_and_ranges_agree_with_shapely(a, b, arc):
    assert ranges.gap(a, b) == pytest.approx(a.shape.distance(b.shape), abs=1e-6)
    assume(not a.overlaps(b))
    seen, sight = b.shape.intersection(shapely.union_all(ranges.covered(a, arc))), ranges.sight(a, b, (), arc)
    assert sight is None if seen.is_empty else sight.length == pytest.approx(a.shape.distance(seen), abs=1e-6)


def test_the_quick_sifts_miss_no_asteroid():
    random, struck = Random(1), 0

    def anywhere():
        return Base(
            (random.uniform(0, 300), random.uniform(0, 300)), random.uniform(0, 360), random.choice([40, 80])
        )

    for _ in range(300):
        field = [asteroids.Asteroid(number=n, at=anywhere().at, turned=n * 50) for n in range(1, 13)]
        start, other = anywhere(), anywhere()
        manoeuvre = random.choice(random.choice(list(FIGHTERS.values())).dial)
        for flight in (
            fly(start, manoeuvre, in_the_way(start, manoeuvre, [other])),
            barrel_roll(start, "left", 20),
        ):
            hit = under(field, flight.template(30), flight.end.shape)
            assert asteroids.crossed(field, flight, 30) == hit
            struck += len(hit)
        assert asteroids.beneath(field, start) == under(field, start.shape)
        for target in other, start._replace(at=start.point(10, 200)):
            if lines := ranges.sight_lines(start, target, "front"):
                in_line = under(field, *map(shapely.LineString, lines))
                assert set(in_line) <= set(asteroids.between(field, lines))
    assert struck > 300


@given(bases, manoeuvres, st.lists(bases, min_size=1, max_size=3))
def test_a_bumped_ship_has_its_front_and_rear_on_the_templates_line(start, manoeuvre, others):
    end = fly(start, manoeuvre, in_the_way(start, manoeuvre, others)).end
    steps = (manoeuvre.along(distance)[0] for distance in range(-100, 400))
    line = shapely.LineString([start.point(right, forward + start.size / 2) for right, forward in steps])
    assert all(line.distance(shapely.Point(end.point(0, way * end.size / 2))) < 0.01 for way in (1, -1))


@given(bases, manoeuvres, st.lists(bases, max_size=4))
def test_no_two_bases_overlap_after_a_move(start, manoeuvre, others):
    others = in_the_way(start, manoeuvre, others)
    flight = fly(start, manoeuvre, others)
    assert all(flight.end.shape.intersection(other.shape).area < 0.01 for other in others)
    assert not flight.bumped or any(ranges.touching(flight.end, other) for other in others)


@given(bases, manoeuvres, st.lists(bases, max_size=3), angles)
def test_a_mirrored_or_rotated_move_has_the_mirrored_or_rotated_end(start, manoeuvre, others, by):
    others = in_the_way(start, manoeuvre, others)
    end = fly(start, manoeuvre, others).end
    assert same(fly(mirrored(start), other_way(manoeuvre), [mirrored(o) for o in others]).end, mirrored(end))
    assert same(fly(rotated(start, by), manoeuvre, [rotated(o, by) for o in others]).end, rotated(end, by))


@given(bases, bases, bases, angles, arcs)
def test_a_mirrored_or_rotated_shot_is_the_same_shot(attacker, target, rock, by, arc):
    assume(not attacker.overlaps(target))

    def shot(change):
        sight = ranges.sight(change(attacker), change(target), [change(rock._replace(size=33)).shape], arc)
        return sight and (pytest.approx(sight.length, abs=1e-6), sight.obstructed)

    assert shot(mirrored) == shot(lambda base: base) == shot(lambda base: rotated(base, by))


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
def test_no_two_bases_overlap_at_any_point_in_a_game(seed):
    game = kit.Game(kit.load("spy-shuttle").variant(escorts=5), seed=seed)
    for _ in play(game, Random(seed)):
        ships = game.view().standing()
        assert not any(a.base.overlaps(b.base) for a in ships for b in ships if a is not b)


def test_the_asteroids_are_the_size_of_the_real_tokens():
    for number in range(1, 13):
        shape = asteroids.Asteroid(number=number, at=(0, 0)).shape
        assert shape.is_valid and 39 <= round(shape.bounds[2] - shape.bounds[0]) <= 77
        assert 12 <= round(math.sqrt(shape.area / math.pi)) <= 32
