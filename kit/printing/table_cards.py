"""A card for each table of a club night, with its QR code."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

import segno
from reportlab.lib import pagesizes
from reportlab.pdfgen.canvas import Canvas

from kit.printing import lettering
from kit.printing.fonts import BOLD, PLAIN

MARGIN, QR_SIDE, PADDING = 36, 220, 24  # points
WIDTH, HEIGHT = pagesizes.A4[0] - 2 * MARGIN, (pagesizes.LETTER[1] - 2 * MARGIN) / 2  # it fits either paper


class TableCard(NamedTuple):
    title: str
    link: str  # that the QR code holds
    address: str
    code: str
    lines: Sequence[str]  # about the round, the first in bold


def table_cards(cards: Sequence[TableCard]) -> bytes:
    """As a PDF, two to a page."""
    file = BytesIO()
    canvas = Canvas(file, pagesize=pagesizes.A4, initialFontName=PLAIN)
    canvas.setTitle("Table cards")
    canvas.setAuthor("")
    for number, card in enumerate(cards):
        if number and number % 2 == 0:
            canvas.showPage()
        canvas.saveState()
        canvas.translate(MARGIN, pagesizes.A4[1] - MARGIN - HEIGHT * (number % 2 + 1))
        _draw(canvas, card)
        canvas.restoreState()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Any, card: TableCard) -> None:
    canvas.setDash(4, 4)
    canvas.rect(0, 0, WIDTH, HEIGHT)
    _qr_code(canvas, card.link, WIDTH - PADDING - QR_SIDE, HEIGHT - PADDING - QR_SIDE)

    def write(
        y: float, text: str, size: float, font: str = PLAIN, room: float = WIDTH - 3 * PADDING - QR_SIDE
    ) -> None:
        fitting = min(size, size * room / max(lettering.width_of(text, size, font), 1))
        lettering.line(canvas, PADDING, y, text, fitting, font)

    write(HEIGHT - 66, card.title, 52, BOLD)
    write(HEIGHT - 108, "Join the laptop’s network, then", 14)
    write(HEIGHT - 130, "scan to take your seat.", 18, BOLD)
    write(HEIGHT - 162, f"Or go to {card.address} and type", 12)
    write(HEIGHT - 198, card.code, 30, BOLD)
    write(HEIGHT - 228, "This card serves for every round tonight.", 11)
    for number, line in enumerate(card.lines):
        write(76 - 22 * number, line, 14, PLAIN if number else BOLD, WIDTH - 2 * PADDING)


def _qr_code(canvas: Any, text: str, left: float, bottom: float) -> None:
    rows = segno.make_qr(text, error="m").matrix
    side, path = QR_SIDE / len(rows), canvas.beginPath()
    for y, row in enumerate(reversed(rows)):
        for x in (x for x, dark in enumerate(row) if dark):
            path.rect(left + x * side, bottom + y * side, side, side)
    canvas.drawPath(path, stroke=0, fill=1)
