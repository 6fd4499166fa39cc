"""Cleaning text from people's files, to show it or to compare it."""

import re
import unicodedata

from kit.core import words

# What a spreadsheet would take for a formula, a number or a date. An apostrophe in front keeps it as text.
_NOT_TEXT = re.compile(r"'*(?:[=+\-@]|[\d.][\d .,:/%e+-]*$|(?:true|false)$)", re.I)


def tidy(text: object, most: int = 80) -> str:
    """A file's text as one short, printable line."""
    line = " ".join(str(text)[: 10 * most].split())
    return words.cut("".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs")), most)


def plain(text: str) -> str:
    """Its letters and digits alone, in lower case, for comparing names."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:200]).casefold()))


def spaced(text: str) -> str:
    """Its words in lower case, with single spaces and no punctuation, for matching whole words."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text[:400]).casefold()))


def as_cell(text: str) -> str:
    """The text as a spreadsheet's cell, which shows it and does not work it out."""
    return f"'{text}" if _NOT_TEXT.match(text) else text


def from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell
