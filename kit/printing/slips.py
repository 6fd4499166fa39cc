"""Forms and secret slips, with dashed lines to cut them apart."""

from collections.abc import Iterator
from typing import Any

from reportlab import platypus
from reportlab.lib.colors import black

from kit.display.pack import Slip, Slips
from kit.printing import pieces
from kit.printing.fonts import BOLD
from kit.printing.lettering import TextStyle
from kit.printing.maps import DrawnMap

PADDING, GAP, BESIDE_A_MAP = 11, 10, 135  # points


def pages(slips: Slips, caption: str, width: float, height: float) -> Iterator[list[Any]]:
    """The pages of slips. `caption` says on each slip which game it belongs to."""
    across, up = width / slips.across, (height - 1) / slips.down
    cells = [_slip(slip, caption, across - 2 * PADDING, up - 2 * PADDING) for slip in slips.slips]
    rows = [cells[first : first + slips.across] for first in range(0, len(cells), slips.across)]
    style = [
        *pieces.padding(PADDING, PADDING),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("GRID", (0, 0), (-1, -1), 0.5, black, None, (4, 3)),
    ]
    for first in range(0, len(rows), slips.down):
        page = [[*row, *[""] * (slips.across - len(row))] for row in rows[first : first + slips.down]]
        yield [platypus.Table(page, [across] * slips.across, minRowHeights=[up] * len(page), style=style)]


def _slip(slip: Slip, caption: str, width: float, height: float) -> list[Any]:
    body, room = TextStyle(8), BESIDE_A_MAP if slip.map else width
    top = [TextStyle(13).text(slip.title, BOLD, spaceAfter=0), body.note(caption), pieces.rule(1)]
    written = [each for piece in slip.pieces for each in pieces.drawn(piece, body, room)]
    if not slip.map:
        return [*top, *written]
    rest = width - room - GAP
    note = body.note(slip.map.note, spaceBefore=2)
    plan = DrawnMap(slip.map, rest, height - pieces.height_of([*top, note], rest))
    return [*top, pieces.side_by_side([plan, note], written, (rest, room), GAP)]
