"""The font, and text that is safe to set in it. Every word in the pack comes through here."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

PLAIN, BOLD, ITALIC = "Kit", "Kit-Bold", "Kit-Italic"
_FONTS = [TTFont(PLAIN, "Vera.ttf"), TTFont(BOLD, "VeraBd.ttf"), TTFont(ITALIC, "VeraIt.ttf")]
for _font in _FONTS:
    pdfmetrics.registerFont(_font)
_LETTERS = set.intersection(*({chr(c) for c, glyph in f.face.charToGlyph.items() if glyph} for f in _FONTS))
_ALIKE = str.maketrans({"″": '"', "\u2032": "'", "\u2010": "-", "\u2011": "-", "\u00ad": ""})
CENTRED = 1


def _tidied(text: str) -> str:
    """One line, without the characters that have no shape."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_ALIKE).split())
    return "".join(letter for letter in text if unicodedata.category(letter) not in ("Cc", "Cf"))


def lacking(text: str) -> list[str]:
    """The letters of `text` that the font does not have."""
    return [letter for letter in dict.fromkeys(_tidied(text)) if letter not in _LETTERS]


def _stand_in(letter: str) -> str:
    bare = "".join(part for part in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(part))
    return bare if set(bare) <= _LETTERS else "?"


def printable(text: str) -> str:
    """A letter that the font lacks loses its accent, or else becomes a question mark."""
    return "".join(letter if letter in _LETTERS else _stand_in(letter) for letter in _tidied(text))


def width_of(text: str, size: float, font: str = PLAIN) -> float:
    return float(pdfmetrics.stringWidth(printable(text), font, size))


def centred(canvas: Any, x: float, y: float, text: str, size: float, font: str = PLAIN) -> None:
    """One line, with its middle on a point."""
    canvas.setFont(font, size)
    canvas.drawCentredString(x, y - 0.36 * size, printable(text))


@dataclass(frozen=True)
class Type:
    """Makes paragraphs at one size. Their text is never read as markup."""

    size: float = 9

    def times(self, factor: float) -> "Type":
        return replace(self, size=self.size * factor)

    def text(self, text: str, font: str = PLAIN, lead: str = "", bullet: str = "", **style: Any) -> Any:
        """`lead` is a few bold words to start it."""
        look = {"fontName": font, "fontSize": self.size, "leading": 1.27 * self.size}
        look |= {"spaceAfter": 0.3 * self.size, "bulletFontName": BOLD, "bulletFontSize": self.size}
        start = f'<font name="{BOLD}">{escape(printable(lead))}</font> ' * bool(lead)
        made = ParagraphStyle("", **(look | style))
        return Paragraph(start + escape(printable(text)), made, bulletText=printable(bullet) or None)

    def item(self, bullet: str, text: str, indent: float = 1.6, lead: str = "") -> Any:
        return self.text(text, lead=lead, bullet=bullet, leftIndent=indent * self.size)

    def note(self, text: str, **style: Any) -> Any:
        return self.times(0.9).text(text, ITALIC, **style)

    def heading(self, text: str) -> Any:
        return self.times(1.15).text(text, BOLD, spaceBefore=0.9 * self.size, keepWithNext=True)
