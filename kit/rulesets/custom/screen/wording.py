"""A mission's sentences, joined and shortened for screens and paper."""

from collections.abc import Iterable

from kit.core import words
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import Block
from kit.rulesets.custom.parts.prose import merged


def who(mission: Mission, side: str) -> str:
    """A side, to start a sentence."""
    return words.capital(mission.called(side))


def first_words(text: str, most: int) -> str:
    """At most so many words of a text."""
    parts = text.split()
    return words.cut(text if len(parts) <= most else f"{' '.join(parts[:most]).rstrip('.,;:')}…", 9 * most)


def fitted(sentences: Iterable[str], most: int, more: str) -> list[str]:
    """The first sentences, in at most so many words. If any is cut or left out, `more` says so."""
    whole = list(sentences)
    if all(first_words(each, most) == each for each in whole) and len(" ".join(whole).split()) <= most:
        return whole
    kept, room = list[str](), most - len(more.split())
    for sentence in whole:
        if kept and len(sentence.split()) > room:
            break
        short = first_words(sentence, room)
        kept.append(f"{short.rpartition('; ')[0]}." if short != sentence and "; " in short else short)
        room -= len(kept[-1].split())
    return [*kept, more]


def summary(mission: Mission, blocks: Iterable[Block], most: int = 70) -> str:
    return " ".join(fitted(merged(mission, blocks), most, "The numbered rules have the rest."))


def short_name(name: str, side: str) -> str:
    """A unit's name without its side's, where its colour tells that."""
    rest = name.removeprefix(f"{side.title()} ")
    return words.capital(rest) if rest[:1].isalpha() else name
