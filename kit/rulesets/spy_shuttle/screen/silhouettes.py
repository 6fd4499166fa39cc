"""The outline that each family of ships is drawn with."""

from functools import cache

from kit.display import figures
from kit.rules.geometry import Point

# The right half of each, nose first, on a base that runs from -10 to 10.
HALVES: dict[str, tuple[Point, ...]] = {
    "xwing": ((0, 9), (1.5, -1), (6, -2), (6, 3), (8, 3), (8, -7), (0, -7)),
    "ywing": ((0, 9), (3, 4), (1.2, 3), (1.2, 0), (7, 0), (7, -8), (4, -8), (4, -3), (0, -4)),
    "awing": ((0, 9), (7, -4), (5, -8), (0, -5)),
    "bwing": ((0, 9), (2, 3), (9, 1), (9, -2), (2, -3), (2, -8), (0, -8)),
    "tie": ((0, 6), (3, 1), (5.5, 1), (5.5, 8), (8, 5), (8, -8), (5.5, -8), (5.5, -1.5), (0, -3.5)),
    "dagger": ((0, 3), (2.5, -1), (5, -1), (5, 9), (8.5, -7), (5, -7), (5, -3.5), (0, -5.5)),
    "bomber": (
        (0, 7),
        (4, 3),
        (4, 0),
        (6, 0),
        (6, 6),
        (8.5, 4),
        (8.5, -7),
        (6, -7),
        (6, -3),
        (4, -6),
        (0, -6),
    ),
    "saucer": (
        (0, 4),
        (1, 4),
        (1, 9),
        (2.5, 9),
        (4.5, 3.5),
        (6.5, 1),
        (7, -2),
        (6, -5.5),
        (3.5, -8),
        (0, -9),
    ),
    "shuttle": ((0, 9), (2, 3), (9, -5), (9, -7), (2, -4), (2, -8), (0, -8)),
    "wedge": ((0, 9), (2, 8), (8, -2), (7, -6), (3, -8), (0, -7)),
    "dart": ((0, 9), (1.5, 7), (2.5, -1), (6, -3), (6, -8), (2, -6), (0, -8)),
    "gunship": ((0, 8), (3, 5), (3, 1), (9, 0), (9, -4), (4, -4), (4, -8), (0, -6)),
}


@cache
def figure_of(look: str) -> figures.Figure:
    """The hull with its cockpit, and the edges of the front arc."""
    hull = figures.mirrored([(x / 10, y / 10) for x, y in HALVES[look]])
    arc = ([(0.45 * way, 0.45), (way, 0.88), (0.88 * way, 1)] for way in (-1, 1))
    return figures.figure(hull, *arc, marks=[figures.dot(0, -0.1, 0.11)])
