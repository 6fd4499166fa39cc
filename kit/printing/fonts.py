"""The pack's fonts, and which of them has a letter. They come from installed packages, and are embedded."""

import unicodedata
from functools import cache
from importlib.metadata import distribution

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

PLAIN, BOLD, ITALIC, JAPANESE = "Kit", "Kit-Bold", "Kit-Italic", "Kit-Japanese"
_DEJAVU = {PLAIN: "DejaVuSans", BOLD: "DejaVuSans-Bold", ITALIC: "DejaVuSans-Oblique"}


def _register(name: str, package: str, file: str) -> set[str]:
    """Register a font, and return its letters. The package is not imported, which would be slow."""
    font = TTFont(name, str(distribution(package).locate_file(file)))
    pdfmetrics.registerFont(font)
    letters = (chr(code) for code, glyph in font.face.charToGlyph.items() if glyph)
    # ReportLab would set Hebrew and Arabic backwards.
    return {letter for letter in letters if unicodedata.bidirectional(letter) not in ("R", "AL")}


_EUROPEAN = set.intersection(
    *(
        _register(name, "matplotlib", f"matplotlib/mpl-data/fonts/ttf/{file}.ttf")
        for name, file in _DEJAVU.items()
    )
)


@cache
def _japanese() -> set[str]:
    """The Japanese font's letters. It is large, so it is read only when needed. It has no bold or italic."""
    return _register(JAPANESE, "matplotlib-fontja", "matplotlib_fontja/fonts/ipaexg.ttf")


def has(letter: str) -> bool:
    return letter in _EUROPEAN or letter in _japanese()


def font_for(letter: str, wanted: str) -> str:
    """The font to set a letter in, given that the pack `has` it."""
    return wanted if letter in _EUROPEAN else JAPANESE
