import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit.rules.dice import D10, totals
from kit.rules.scatter import chance_covered, chance_of_each_group

RINGS = totals(D10, 1)
ANGLES = (np.arange(7200) + 0.5) * 2 * np.pi / 7200
LANDINGS = np.concatenate([ring * np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]) for ring in RINGS])
units = st.lists(st.tuples(*[st.integers(-120, 120).map(lambda n: n / 10)] * 2), min_size=1, max_size=5)


def nearest(unit):
    return np.linalg.norm(LANDINGS[:, None] - np.array(unit), axis=-1).min(axis=1)


@given(units, st.sampled_from([2.49, 4.49, 11.03]))
def test_the_closed_form_agrees_with_trying_every_direction(unit, reach):
    assert chance_covered(unit, reach, RINGS) == pytest.approx((nearest(unit) <= reach).mean(), abs=5e-4)


@given(units, units)
def test_groups_agree_with_trying_every_direction(first, second):
    second = [(x + 0.013, y) for x, y in second]  # never exactly as near as a model of the first
    a, b = nearest(first), nearest(second)
    groups = chance_of_each_group([first, second], [4.49, 4.79], RINGS)
    assert sum(groups.values()) == pytest.approx(1)
    assert groups.get((0,), 0) == pytest.approx(((a <= 4.49) & (b > 4.79)).mean(), abs=1e-3)
    assert groups.get((1, 0), 0) == pytest.approx(((a <= 4.49) & (b <= 4.79) & (b < a)).mean(), abs=1e-3)
