"""Text from people's files, made fit to show or to compare."""

import re
import unicodedata

from kit.core import words


def tidy(text: object, most: int = 80) -> str:
    """A file's text as one short, printable line."""
    line = " ".join(str(text)[: 10 * most].split())
    return words.cut("".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs")), most)


def plain(text: str) -> str:
    """For comparing names: letters and digits alone, in lower case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:200]).casefold()))


def spaced(text: str) -> str:
    """For matching whole words: in lower case, with one space between them and no marks."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text[:400]).casefold()))
