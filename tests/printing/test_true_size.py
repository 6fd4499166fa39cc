"""Cut-outs and the ruler, measured from the PDF."""

import math

import pytest
import shapely

import kit
from tests.printing.paper import bundled, ink_margin, lines, printed


def outlines(pack, name, larger_than=1):
    """The closed shapes on the pages that name a cut-out, leaving out markers."""
    pages = [page for page in pack.with_words("at true size") if page in pack.with_words(name)]
    closed = (points for page in pages for points in lines(page) if len(points) > 4)
    return [shape for shape in map(shapely.Polygon, closed) if shape.area > larger_than]


def size(shape):
    left, bottom, right, top = shape.bounds
    return pytest.approx((right - left, top - bottom), abs=0.002)


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_bundled_cutouts_are_true_size(paper):
    barrage = bundled("orbital-barrage", paper)
    assert [size(shape) for shape in outlines(barrage, "Light meteor")] == [(4, 4)] * 2
    assert [size(shape) for shape in outlines(barrage, "Heavy meteor")] == [(4, 8)] * 2
    assert [size(shape) for shape in outlines(bundled("research-lab", paper), "Shield field")] == [(6, 6)] * 4
    assert [size(shape) for shape in outlines(bundled("evacuation", paper), "Landing pad")] == [(4, 8)] * 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "across", "pieces"),
    [
        ({"large_template": "stand-in"}, 12, 4),
        ({"heavy_template": 16}, 16, 6),
        ({"heavy_template": 7.25}, 7.25, 1),
    ],
)
def test_a_large_template_comes_in_pieces_that_make_the_whole_circle(barrage, changes, across, pieces):
    pack = printed(barrage.variant(light_meteors=0, first_barrage=6, **changes))
    shapes = outlines(pack, "Heavy meteor")
    assert len(shapes) == pieces and f'{across}" across' in pack.text
    assert sum(shape.area for shape in shapes) == pytest.approx(math.pi * across**2 / 4, rel=2e-4)
    assert min(map(ink_margin, pack.with_words("Heavy meteor"))) > 0.47
    assert (f"Piece {pieces} of {pieces}" in pack.text) == ("tape to piece 1" in pack.text) == (pieces > 1)


def test_a_field_in_pieces_says_how_many_sets_to_print():
    assert "Print 4 sets" in printed(kit.load("research-lab").variant(field_radius=4)).text


def test_every_page_of_cutouts_has_a_true_ruler():
    pages = bundled("orbital-barrage").with_words("at true size")
    assert len(pages) == 3
    for page in pages:
        strokes = [points for points in lines(page) if len(points) == 2 and points[0][1] < 1.3]
        (left, level), (right, _) = max(strokes, key=lambda ends: math.dist(*ends))
        below = [x for (x, _), (_, y) in strokes if y < level]
        assert right - left == pytest.approx(6, abs=0.001)
        assert 25.4 * (max(below) - min(below)) == pytest.approx(150, abs=0.02)
