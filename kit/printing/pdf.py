"""The pack or one of its parts, page by page."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from reportlab.lib import pagesizes
from reportlab.platypus import BaseDocTemplate, Frame, KeepTogether, PageBreak, PageTemplate

from kit.core import words
from kit.core.errors import KitError, unknown
from kit.core.files import write_whole
from kit.display.pack import Pack, Sheet
from kit.printing import MOST_TEXT, MOST_TITLE, PAPERS, PARTS, cutouts, handout, lettering, pieces, slips
from kit.printing.brief import Brief
from kit.printing.fonts import PLAIN
from kit.printing.lettering import TextStyle
from kit.scenario.definition import Scenario

MARGIN, FOOTER = 36, 15  # points. Half an inch is within any home printer's reach
NAMED_LETTERS = 8
_LACKING = "Letters that the font lacks have lost their accents, or become question marks."
_SIZES = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    warning: str  # about letters that the font lacks


def table_pack(scenario: Scenario, paper: str = "a4", part: str = "pack") -> Printed:
    """The whole pack, or the handout or the brief alone."""
    if part not in PARTS:
        raise unknown("part", part, PARTS)
    if paper not in PAPERS:
        raise unknown("paper", paper, PAPERS)
    lacking = lettering.lacking(_own_words(scenario))
    pack = scenario.rules.pack(scenario.settings) if scenario.rules.pack else Pack()
    page_width, page_height = _SIZES[paper]
    foot = 0 if part == "handout" else FOOTER
    width, height = page_width - 2 * MARGIN, page_height - 2 * MARGIN - foot
    brief = Brief(scenario, pack, width, height)

    def caption(room: float) -> str:
        return _caption(scenario.title, " (variant)" if brief.changes else "", room)

    def footer(canvas: Any, document: Any) -> None:
        canvas.setViewerPreference("PrintScaling", "None")
        if not foot:
            return
        lettering.line(canvas, MARGIN, MARGIN + 2, caption(width - 120), 7)
        canvas.setFont(PLAIN, 7)
        canvas.drawRightString(MARGIN + width, MARGIN + 2, f"Scenario kit, page {document.page}")

    on_paper = _LACKING if lacking else ""
    sections = [handout.page(scenario, pack, width, height) if part == "handout" else brief.front(on_paper)]
    if part == "pack":
        sections += [brief.back(), *_sheets(pack, caption(width / 2 - 30), width, height)]
    file = BytesIO()
    frame = Frame(MARGIN, MARGIN + foot, width, height, 0, 0, 0, 0)
    document = BaseDocTemplate(
        file,
        pagesize=(page_width, page_height),
        pageTemplates=[PageTemplate(frames=[frame], onPage=footer)],
        title=scenario.title,
        author="",
        subject=PARTS[part],
        creator="Scenario kit",
        initialFontName=PLAIN,
    )
    document.build([each for section in sections for each in (PageBreak(), *section)][1:])
    return Printed(file.getvalue(), document.page, _warning(lacking))


def save_pack(scenario: Scenario, path: Path, paper: str, part: str = "pack") -> Printed:
    if path.suffix.lower() != ".pdf":
        raise KitError(f"The {part} is a PDF, so its name must end in .pdf, and '{path.name}' does not.")
    printed = table_pack(scenario, paper, part)
    try:
        write_whole(path, printed.pdf)
    except OSError as error:
        raise KitError(f"{path} cannot be written: {error.strerror}.") from None
    return printed


def _own_words(scenario: Scenario) -> str:
    """All the text that a scenario's file brings to the pack."""
    if len(scenario.title) > MOST_TITLE:
        raise KitError(f"The title is too long to print: the limit is {MOST_TITLE} characters.")
    rules = (f"{number} {text}" for number, text in scenario.summaries.items())
    text = " ".join([scenario.title, scenario.game, scenario.credit, *scenario.briefing, *rules])
    if len(text) > MOST_TEXT:
        raise KitError(
            f"The briefing and rules are too long to print: the limit is {MOST_TEXT:,} characters."
        )
    return text


def _warning(lacking: list[str]) -> str:
    if not lacking:
        return ""
    named = " ".join([*lacking[:NAMED_LETTERS], "and others"] if len(lacking) > NAMED_LETTERS else lacking)
    return f"The pack's font lacks {named}. Each is printed without its accent, or as a question mark."


def _caption(title: str, suffix: str, room: float) -> str:
    """The title on one line. The brief has it in full."""
    title = lettering.printable(title)
    cuts = (words.cut(title, most) + suffix for most in range(len(title), 0, -1))
    return next((cut for cut in cuts if lettering.width_of(cut, 7.2) <= room), suffix)


def _sheets(pack: Pack, caption: str, width: float, height: float) -> Iterator[list[Any]]:
    for sheet in pack.sheets:
        if isinstance(sheet, Sheet):
            body = TextStyle(12) if sheet.large else TextStyle()
            drawn = (KeepTogether(pieces.drawn(piece, body, width)) for piece in sheet.pieces)
            yield [*pieces.banner(sheet.title), *drawn]
        else:
            yield from slips.pages(sheet, caption, width, height)
    yield from cutouts.pages(pack.cutouts, width, height)
