"""Text that is safe to set in the pack's fonts. Every word in the pack comes through here."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.platypus import Paragraph

from kit.printing.fonts import BOLD, ITALIC, JAPANESE, PLAIN, font_for, has

_ALIKE = str.maketrans({"″": '"', "\u2032": "'", "\u2010": "-", "\u2011": "-", "\u00ad": ""})
_PIECE = re.compile(r"[^ \u3000-\u9fff]+ ?|. ?")  # a word, or one Japanese letter
LEFT, CENTRED = 0, 1  # ReportLab's alignments


def _tidied(text: str) -> str:
    """One line, without the characters that have no shape."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_ALIKE).split())
    return "".join(letter for letter in text if unicodedata.category(letter) not in ("Cc", "Cf"))


def lacking(text: str) -> list[str]:
    """The letters of `text` that no font has."""
    return [letter for letter in dict.fromkeys(_tidied(text)) if not has(letter)]


def _stand_in(letter: str) -> str:
    bare = "".join(part for part in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(part))
    return bare if all(map(has, bare)) else "?"


def printable(text: str) -> str:
    """The text, in which a letter that the fonts lack loses its accent or becomes a question mark."""
    return "".join(letter if has(letter) else _stand_in(letter) for letter in _tidied(text))


def _runs(text: str, font: str) -> list[tuple[str, str]]:
    """The text in stretches, each after the font that has its letters."""
    stretches = groupby(printable(text), lambda letter: font_for(letter, font))
    return [(name, "".join(letters)) for name, letters in stretches]


def _marked_up(text: str, font: str) -> str:
    return "".join(f'<font name="{name}">{escape(run)}</font>' for name, run in _runs(text, font))


def width_of(text: str, size: float, font: str = PLAIN) -> float:
    return float(sum(pdfmetrics.stringWidth(run, name, size) for name, run in _runs(text, font)))


def line(canvas: Any, x: float, y: float, text: str, size: float, font: str = PLAIN) -> None:
    """Draw one line, from the left end of its baseline."""
    for name, run in _runs(text, font):
        canvas.setFont(name, size)
        canvas.drawString(x, y, run)
        x += pdfmetrics.stringWidth(run, name, size)


def centred(canvas: Any, x: float, y: float, text: str, size: float, font: str = PLAIN) -> None:
    """Draw one line, with its middle on a point."""
    line(canvas, x - width_of(text, size, font) / 2, y - 0.36 * size, text, size, font)


def wrapped(text: str, size: float, font: str, room: float) -> list[str]:
    """Lines that fit `room`. They break between words, or beside a Japanese letter."""
    lines = [""]
    for piece in _PIECE.findall(printable(text)):
        if lines[-1] and width_of(lines[-1] + piece, size, font) > room:
            lines.append("")
        lines[-1] += piece
    return [each.strip() for each in lines]


@dataclass(frozen=True)
class TextStyle:
    """Makes paragraphs at one size. Their text is never read as markup."""

    size: float = 9

    def times(self, factor: float) -> "TextStyle":
        return replace(self, size=self.size * factor)

    def text(self, text: str, font: str = PLAIN, lead: str = "", bullet: str = "", **style: Any) -> Any:
        """A paragraph. `lead` is a few bold words to start it."""
        look = {"fontName": font, "fontSize": self.size, "leading": 1.27 * self.size}
        look |= {"spaceAfter": 0.3 * self.size, "bulletFontName": BOLD, "bulletFontSize": self.size}
        if any(name == JAPANESE for name, _ in _runs(lead + text, font)):
            look["wordWrap"] = "CJK"  # it has no spaces to break at
        marked = " ".join(filter(None, (_marked_up(lead, BOLD), _marked_up(text, font))))
        if bullet:
            marked = f"<bullet>{_marked_up(bullet, BOLD)}</bullet>{marked}"
        return Paragraph(marked, ParagraphStyle("", **(look | style)))

    def item(self, bullet: str, text: str, indent: float = 1.6, lead: str = "") -> Any:
        return self.text(text, lead=lead, bullet=bullet, leftIndent=indent * self.size)

    def note(self, text: str, **style: Any) -> Any:
        return self.times(0.9).text(text, ITALIC, **style)

    def heading(self, text: str) -> Any:
        return self.times(1.15).text(text, BOLD, spaceBefore=0.9 * self.size, keepWithNext=True)
