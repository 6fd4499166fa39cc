import pytest

from kit.rules import geometry
from kit.rulesets.spy_shuttle.bots import lookahead, shot_estimates
from kit.rulesets.spy_shuttle.rules import ranges
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS, SMALL
from kit.rulesets.spy_shuttle.rules.templates import Base


@pytest.mark.parametrize("kind", ["xwing", "firespray31"])
def test_a_pilot_expects_damage_just_where_the_rules_give_an_arc(kind):
    weapon, own = FIGHTERS[kind].primary, Base((0, 0), 0, SMALL)
    guns = shot_estimates.guns((weapon,), 1)
    for bearing in range(0, 360, 10):
        other = Base(geometry.towards((0, 0), bearing, 250), 0, SMALL)
        expected = shot_estimates.shot(guns, lookahead.pose(own), lookahead.pose(other), SMALL, SMALL, 1)
        assert bool(expected) == bool(ranges.sight(own, other, arc=weapon.arc)), bearing
