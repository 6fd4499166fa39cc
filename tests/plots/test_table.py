import json
from typing import get_args
from xml.etree import ElementTree

import numpy as np
import pytest

from kit.display import drawing, figures
from kit.display.scene import Disc, Heat, Label, Scene
from kit.plots import labels, scenery
from kit.plots.picture import picture
from kit.plots.table import TablePlot
from kit.rules.position import Ground, Terrain, Unit

SIDES = ["defender", "attacker"]


def noted(scene):
    plot = TablePlot(SIDES)
    plot.show(scene)
    return {name: json.loads(source.data["json"][0]) for name, source in plot.notes.items()}


def test_a_pictures_label_moves_rather_than_hide_a_model_or_another_label():
    names = [Label((30, 20), text, "name", sits="below", clear=(1, 1)) for text in ("First", "Second")]
    first, second = labels.place(names, [Disc((30, 18), 0.5, "base")], (0, 0, 72, 48))
    assert first.up > 0 and (second.right, second.up) != (first.right, first.up)


def test_bases_are_true_to_size_and_sides_differ_without_colour():
    notes = noted(
        Scene(72, 48, (Disc((1, 1), 0.49, "base", "defender"), Disc((3, 1), 0.79, "base", "attacker")))
    )
    assert [placing[4] for placing in notes["placings"]] == [0.49, 0.79]
    assert [len(look["badge"]) for look in notes["figures"]] == [4, 3]
    light, dark = (sum(bytes.fromhex(look["base"][1:])) / 3 for look in notes["figures"])
    assert light > 150 and dark < 50


def test_a_name_is_not_shortened_to_a_word_that_another_shares():
    units = [
        Unit(name=name, side="defender", at=(9, 9))
        for name in ("Squad Alpha", "Squad Beta", "Lance squad", "Red 1")
    ]
    notes = noted(Scene(72, 48).plus(*(thing for unit in units for thing in drawing.draw_unit(unit))))
    assert [label["texts"][-1] for label in notes["labels"]] == [
        "Squad Alpha",
        "Squad Beta",
        "Lance",
        "Red 1",
    ]


def test_only_what_changed_is_sent_again():
    plot, changed = TablePlot(SIDES), []
    table = Scene(72, 48).plus(*drawing.draw_terrain(Terrain(name="Wood", at=(9, 9)), True))
    plot.show(table.plus(Disc((1, 1), 1, "base", "defender", figures.JUMP)))
    for name, source in plot.notes.items():
        source.on_change("data", lambda attr, old, new, name=name: changed.append(name))
    plot.show(table.plus(Disc((5, 1), 1, "base", "defender", figures.JUMP)))
    assert changed == ["placings"]


def test_the_key_goes_with_the_heat():
    assert noted(Scene(72, 48, heat=Heat(np.ones((4, 6)), 1, ("0%", "9%"))))["key"]["ends"] == ["0%", "9%"]
    assert noted(Scene(72, 48))["key"] is None


@pytest.mark.parametrize("kind", get_args(Ground))
@pytest.mark.parametrize("size", [(1, 1), (1, 48), (48, 48)])
def test_terrain_of_any_kind_and_size_is_painted_in_a_few_kilobytes(kind, size):
    piece = Terrain(name="<b>", kind=kind, at=(30, 24), width=size[0], depth=size[1], turned=30)
    scene = Scene(72, 48).plus(*drawing.draw_terrain(piece, True))
    assert 300 < len(scenery.terrain(scene)) < 40_000
    assert "<b>" in "".join(ElementTree.fromstring(picture(scene, SIDES, True)).itertext())
