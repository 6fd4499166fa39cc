from kit.display.charts import Bar, Bars
from kit.plots.charts import BarsPlot


def test_a_lone_bar_is_centred_and_as_narrow_as_one_of_three():
    plot, spans = BarsPlot(["defender", "attacker"], 180), {}
    for count in (3, 1):
        plot.show(Bars("Hits", tuple(Bar(str(hits), 1 / count, "") for hits in range(count))))
        spans[count] = round(plot.figure.x_range.start, 6), round(plot.figure.x_range.end, 6)
    assert spans == {3: (-0.6, 2.6), 1: (-1.6, 1.6)}
