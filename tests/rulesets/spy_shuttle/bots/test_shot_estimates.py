from random import Random

import pytest

from kit.rules import geometry
from kit.rulesets.spy_shuttle.bots import hazards, lookahead, shot_estimates
from kit.rulesets.spy_shuttle.rules import asteroids, ranges, templates
from kit.rulesets.spy_shuttle.rules.ships import BASES, FIGHTERS, SMALL
from kit.rulesets.spy_shuttle.rules.templates import Base
from tests.rulesets.spy_shuttle.positions import game_at, shuttle


@pytest.mark.parametrize("kind", ["xwing", "firespray31", "auzituckgunship", "yt1300"])
def test_a_pilot_expects_damage_just_where_the_rules_give_an_arc(kind):
    weapon, own = FIGHTERS[kind].primary, Base((30, 70), 25, BASES[kind])
    shot = shot_estimates.guns(kind, (weapon,), 1, SMALL).shot[shot_estimates.SURE]

    def target(bearing):
        return Base(geometry.towards(own.at, bearing, 250), 25, SMALL)

    for bearing in range(0, 360, 5):
        either_side = {bool(ranges.sight(own, target(bearing + off), arc=weapon.arc)) for off in (-6, 6)}
        expected = shot[lookahead.cell(lookahead.pose(own), lookahead.pose(target(bearing)))]
        assert bool(expected) in either_side, bearing


def test_a_table_sees_a_ship_where_it_is_after_each_manoeuvre():
    start, other = Base((300, 400), 70, SMALL), (520, 610, 0, 1)
    dial = lookahead.dial("xwing", 5, 0)
    for notch, manoeuvre, _, _ in dial.options:
        seen = dial.cells_after[lookahead.cell(lookahead.pose(start), other), notch]
        really = templates.fly(start, manoeuvre).end.relative(other[:2])
        assert (lookahead.RIGHT[seen], lookahead.AHEAD[seen]) == pytest.approx(really, abs=25)


def test_every_dial_fits_the_bits_that_mark_a_crash():
    assert max(len(craft.dial) for craft in FIGHTERS.values()) <= 32


@pytest.mark.parametrize("kind", ["tiefighter", "shuttle"])
def test_a_pilot_foresees_nearly_every_crash_and_fears_few_others(kind):
    rng, settings, both = Random(1), game_at("plan", shuttle()).scenario.settings, []
    for _ in range(150):
        start = Base((500, 450), rng.uniform(0, 360), BASES[kind])
        at = start.point(rng.uniform(-150, 150), rng.uniform(90, 300))
        field = (asteroids.Asteroid(number=rng.randint(1, 12), at=at, turned=rng.uniform(0, 360)),)
        hits = hazards.Chart(settings, field).hits(kind, lookahead.pose(start))
        for notch, manoeuvre, _, _ in lookahead.dial(kind, 5, 0).options:
            real = asteroids.crossed(field, templates.fly(start, manoeuvre), settings.template_width)
            both.append((bool(real), bool(hazards.crashes(hits, notch))))
    right = both.count((True, True))
    assert right > 100 and both.count((True, False)) < right / 50 and both.count((False, True)) < right / 2
