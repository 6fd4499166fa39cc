from xml.etree import ElementTree

import pytest

from kit.display.charts import Bar, Bars
from kit.plots.bars import bars


def drawn(*values, title="Hits"):
    return ElementTree.fromstring(bars(Bars(title, tuple(Bar(title, value, title) for value in values)), 180))


def boxes(*values):
    sizes = ("x", "y", "width", "height")
    return [[float(bar.get(size).rstrip("%")) for size in sizes] for bar in drawn(*values).iter("rect")]


def test_a_lone_bar_is_centred_and_as_narrow_as_one_of_three():
    [(x, _, width, _)] = boxes(1)
    assert x + width / 2 == pytest.approx(50) and width == boxes(1, 1, 1)[0][2]


def test_bars_stand_on_one_line_in_proportion_and_a_loss_hangs_below_it():
    (_, top, _, gain), (_, line, _, loss) = boxes(3, -1)
    assert top + gain == pytest.approx(line) and gain == pytest.approx(3 * loss) and line + loss < 180


def test_words_stay_text_and_no_bars_leave_the_title():
    assert [text.text for text in drawn(0, title="<b> & $$x$$").iter("text")] == ["<b> & $$x$$"] * 3
    assert [each.text for each in drawn()] == ["Hits"]
