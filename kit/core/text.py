"""Cleaning text from people's files, to show it or to compare it."""

import re
import unicodedata

from kit.core import words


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
