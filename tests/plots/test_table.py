from kit.plots import labels
from kit.plots.table import TablePlot
from kit.rules.scene import Disc, Label, Scene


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
