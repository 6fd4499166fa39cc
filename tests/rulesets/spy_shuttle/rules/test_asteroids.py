import math
from random import Random

import pytest
import shapely

import kit
from kit.rulesets.spy_shuttle.rules import asteroids, ranges
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS
from kit.rulesets.spy_shuttle.rules.templates import Base, barrel_roll, fly
from tests.rulesets.spy_shuttle.rules.test_templates import in_the_way, under


@pytest.mark.slow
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


@pytest.mark.parametrize("reading", ["nearest", "wholly"])
def test_a_place_that_is_surely_legal_is_out_of_range_of_everything(reading):
    scenario, random, legal = kit.load("spy-shuttle").variant(within_range=reading), Random(1), 0
    settings, field = scenario.settings, scenario.example.asteroids[:6]
    things = [shapely.box(0, 0, settings.width, settings.depth).exterior, *(other.shape for other in field)]
    for _ in range(1000):
        at = random.uniform(0, 1000), random.uniform(0, settings.depth)
        rock = asteroids.Asteroid(number=random.randint(7, 12), at=at, turned=random.uniform(0, 360))
        if asteroids.surely_legal(settings, rock.number, at, field):
            legal += 1
            assert min(map(rock.shape.distance, things)) > ranges.BAND
    assert legal > 100


def test_the_asteroids_are_the_size_of_the_real_tokens():
    for number in range(1, 13):
        shape = asteroids.Asteroid(number=number, at=(0, 0)).shape
        assert shape.is_valid and 39 <= round(shape.bounds[2] - shape.bounds[0]) <= 77
        assert 12 <= round(math.sqrt(shape.area / math.pi)) <= 32
