"""Tables, tracks and lines to write on, and ways to arrange them."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from reportlab import platypus
from reportlab.lib.colors import black, white

from kit.display.pack import Blank, Piece, Table, Track
from kit.printing.fonts import BOLD, PLAIN
from kit.printing.lettering import CENTRED, LEFT, TextStyle, width_of

WRITING_ROOM = 21  # the height of a row to write in, in points
WIDEST_BOX = 135
_ALL = (0, 0), (-1, -1)


def padding(sides: float, ends: float) -> list[tuple[Any, ...]]:
    gaps = {"LEFT": sides, "RIGHT": sides, "TOP": ends, "BOTTOM": ends}
    return [(f"{side}PADDING", *_ALL, gap) for side, gap in gaps.items()]


def height_of(flowables: Iterable[Any], width: float) -> float:
    """The most height that they take, one under another."""
    return float(sum(f.wrap(width, 1e6)[1] + f.getSpaceBefore() + f.getSpaceAfter() for f in flowables))


def side_by_side(left: Sequence[Any], right: Sequence[Any], widths: tuple[float, float], gap: float) -> Any:
    style = [*padding(0, 0), ("VALIGN", *_ALL, "TOP")]
    return platypus.Table([[list(left), "", list(right)]], [widths[0], gap, widths[1]], style=style)


def rule(thickness: float = 1.5) -> Any:
    return platypus.HRFlowable("100%", thickness, "butt", black, spaceBefore=1, spaceAfter=5)


def banner(title: str) -> list[Any]:
    return [TextStyle(17).text(title, BOLD, spaceAfter=1), rule()]


def drawn(piece: Piece, body: TextStyle, width: float) -> list[Any]:
    if isinstance(piece, str):
        return [body.text(piece, spaceBefore=4)]
    if isinstance(piece, Blank):
        return [body.text(piece.label, BOLD, spaceBefore=15, spaceAfter=0), rule(0.5)]
    grid = _table(piece, body, width) if isinstance(piece, Table) else _track(piece, body, width)
    top = body.heading(piece.title) if piece.title else platypus.Spacer(0, 5)
    return [top, grid, *([body.note(piece.note, spaceBefore=3)] if piece.note else [])]


def _table(table: Table, body: TextStyle, width: float) -> Any:
    shares = [*table.widths, *[1] * (len(table.heads) - len(table.widths))]
    small = body.times(0.9)
    heads = [
        small.text(head, BOLD, alignment=CENTRED if column else LEFT, textColor=white)
        for column, head in enumerate(table.heads)
    ]
    rows = [
        [body.text(cell, alignment=CENTRED if column else LEFT) for column, cell in enumerate(row)]
        for row in table.rows
    ]
    return platypus.Table(
        [heads, *rows],
        [width * share / sum(shares) for share in shares],
        minRowHeights=[0, *(WRITING_ROOM if "" in row else 0 for row in table.rows)],
        repeatRows=1,
        style=[
            *padding(3, 2.2),
            ("VALIGN", *_ALL, "MIDDLE"),
            ("BACKGROUND", (0, 0), (-1, 0), black),
            ("INNERGRID", *_ALL, 0.4, black),
            ("BOX", *_ALL, 0.9, black),
        ],
    )


def _track(track: Track, body: TextStyle, width: float) -> Any:
    small, large = body.times(0.85), TextStyle(min(15, 1.4 * body.size))
    words = [word for box in track.boxes for word in f"{box.above} {box.below}".split()]
    needed = [width_of(word, small.size) for word in words]
    needed += [width_of(box.text, large.size, BOLD) for box in track.boxes]
    lines = math.ceil(len(track.boxes) / max(1, width // (max(needed) + 8)))
    in_a_line = math.ceil(len(track.boxes) / lines)
    cells: list[list[Any]] = [[""] * in_a_line for _ in range(lines)]
    style = [*padding(2, 3), ("VALIGN", *_ALL, "TOP")]
    for number, box in enumerate(track.boxes):
        line, place = divmod(number, in_a_line)
        parts = (small, box.above, PLAIN), (large, box.text, BOLD), (small, box.below, PLAIN)
        cells[line][place] = [
            size.text(text, font, alignment=CENTRED, spaceAfter=0) for size, text, font in parts if text
        ]
        style.append(("BOX", (place, line), (place, line), 2 if box.bold else 0.6, black))
    return platypus.Table(cells, [min(width / in_a_line, WIDEST_BOX)] * in_a_line, style=style, hAlign="LEFT")
