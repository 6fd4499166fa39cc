import numpy as np

from kit.display.scene import Disc, Heat, Label, Scene
from kit.plots import labels
from kit.plots.table import TablePlot


def test_a_label_moves_rather_than_hide_a_model_or_another_label():
    names = [Label((30, 20), text, "name", sits="below", clear=(1, 1)) for text in ("First", "Second")]
    first, second = labels.place(names, [Disc((30, 18), 0.5, "base")], (0, 0, 72, 48))
    assert first.up > 0 and (second.right, second.up) != (first.right, first.up)


def test_bases_are_true_to_size_and_sides_differ_in_shape():
    plot = TablePlot(["defender", "attacker"])
    plot.show(Scene(72, 48, (Disc((1, 1), 0.49, "base", "defender"), Disc((3, 1), 0.79, "base", "attacker"))))
    data = {
        type(r.glyph).__name__: r.data_source.data for r in plot.figure.renderers if not r.data_source.name
    }
    assert data["Circle"]["radius"] == [0.49, 0.79]
    assert len(set(data["Ngon"]["n"])) == len(set(data["Ngon"]["colour"])) == 2


def test_the_heat_key_is_drawn_over_rings_and_goes_with_the_heat():
    plot = TablePlot(["defender", "attacker"])
    ring = Disc((30, 42), 10, "ring")

    def drawn():
        return [type(r.glyph).__name__ for r in plot.figure.renderers if r.data_source.data.get("x")]

    for level in (0.2, 0.4):
        plot.show(Scene(72, 48, (ring,), heat=Heat(np.full((4, 6), level), 1, ("0%", "100%"))))
        assert drawn() == ["Image", "Circle", "Block", "Image", "Text"]
    plot.show(Scene(72, 48, (ring,)))
    assert drawn() == ["Circle"]
