"""Ranks a few short documents against a question, with SQLite's FTS5: Porter stems and BM25."""

import math
import re
import sqlite3
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from kit.scenario.vocabulary import phrases, shared

Phrase = tuple[str, ...]
_TOKENIZER = "tokenize='porter unicode61 remove_diacritics 2'"
_COLUMN_WEIGHTS = "10, 6, 5, 1"  # in the order of Document's fields
# What each counts for, beside a word that was typed.
_SYNONYM, _PHRASE, _FILLER_PHRASE, _NEAR, _NUMBER = 0.8, 0.45, 0.15, 0.3, 0.3
_LONGEST_PHRASE, _LIKE_ENOUGH = 4, 0.82


class Document(NamedTuple):
    title: str
    keywords: str
    text: str
    notes: str = ""


class Ranking(NamedTuple):
    scores: list[float]  # one for each document
    known: list[str]  # the question's words, filler apart, that a document has
    guessed: list[str]  # those known only as a synonym, or once their spelling is mended
    unknown: list[str]


def words_of(text: str) -> list[str]:
    """Letters and digits alone, in lower case, so that nothing typed is read as FTS5's syntax."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return re.findall(r"[^\W_]+", re.sub(r"(?<=n)['’](?=t\b)", "", text))


def stems(texts: Iterable[str]) -> list[Phrase]:
    """Each text as the stems of its words."""
    rows = [(text,) for text in texts]
    found: list[list[str]] = [[] for _ in rows]
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(f"CREATE VIRTUAL TABLE texts USING fts5(text, {_TOKENIZER})")
        db.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(texts, instance)")
        db.executemany("INSERT INTO texts VALUES (?)", rows)
        for row, stem in db.execute("SELECT doc, term FROM stems ORDER BY doc, offset"):
            found[row - 1].append(stem)
    return [tuple(each) for each in found]


@cache
def filler() -> frozenset[str]:
    return frozenset(shared()["filler"].split())


@cache
def _synonyms() -> dict[Phrase, set[str]]:
    """For the stems of each phrase, the phrases that players use for it."""
    alike: dict[Phrase, set[str]] = {}
    pairs = [(phrase, group) for group in map(phrases, shared()["synonyms"]) for phrase in group]
    for stem, (_, group) in zip(stems(phrase for phrase, _ in pairs), pairs, strict=True):
        alike.setdefault(stem, set()).update(group)
    return alike


class _Index:
    def __init__(self, db: sqlite3.Connection, documents: Sequence[Document]) -> None:
        self._db, self._size = db, len(documents)
        rows = [[" ".join(words_of(field)) for field in document] for document in documents]
        db.execute(f"CREATE VIRTUAL TABLE docs USING fts5({', '.join(Document._fields)}, {_TOKENIZER})")
        db.executemany("INSERT INTO docs VALUES (?, ?, ?, ?)", rows)
        texts = [*(field for row in rows for field in row), *shared()["synonyms"]]
        self._spellings = sorted({word for text in texts for word in text.replace(",", " ").split()})

    def scores(self, query: str, weight: float = 1) -> Counter[int]:
        """Each matching document's share of the best BM25 score, times how rare a match is.

        FTS5's own rarity is nil for a word that half the documents have, and overrates a rare synonym.
        """
        sql = f"SELECT rowid - 1, -bm25(docs, {_COLUMN_WEIGHTS}) FROM docs WHERE docs MATCH ?"
        found = dict(self._db.execute(sql, (query,)))
        scale = weight * math.log(1 + self._size / len(found)) / max(found.values()) if found else 0
        return Counter({number: score * scale for number, score in found.items()})

    def spelt(self, word: str, is_last: bool) -> str:
        """The word itself if it is known, or else the one that it is a slip for or the start of, or nothing."""
        if (
            word in filler()
            or word in self._spellings
            or self.scores(_quoted([word]))
            or stems([word])[0] in _synonyms()
        ):
            return word
        if len(word) < 3 or not word.isalpha():
            return ""
        if is_last and (begun := [known for known in self._spellings if known.startswith(word)]):
            return min(begun, key=len)
        near = [known for known in (*self._spellings, *filler()) if known[0] == word[0]]
        swapped = [known for known in near if sorted(known) == sorted(word)]
        close = get_close_matches(word, swapped, 1, 0.65) or get_close_matches(word, near, 1, _LIKE_ENOUGH)
        return close[0] if close else ""


def rank(documents: Sequence[Document], question: str) -> Ranking:
    """Scores every document against the question, once its slips of spelling are mended."""
    typed = words_of(question)
    with closing(sqlite3.connect(":memory:")) as db:
        index = _Index(db, documents)
        spelt = {word: index.spelt(word, is_last=word == typed[-1]) for word in set(typed)}
        total = _total(index, [spelt[word] or word for word in typed])
        present = {word for word in spelt if index.scores(_quoted([word]))}
    telling = [word for word in dict.fromkeys(typed) if (spelt[word] or word) not in filler()]
    return Ranking(
        scores=[total[number] for number in range(len(documents))],
        known=[word for word in telling if word in present],
        guessed=[spelt[word] for word in telling if spelt[word] and word not in present],
        unknown=[word for word in telling if not spelt[word] and not word.isdigit()],
    )


def _total(index: _Index, words: Sequence[str]) -> Counter[int]:
    """Each word and phrase scores as typed or by its synonyms. Two words score again if they are near each other."""
    total, runs = Counter[int](), _runs(words)
    for run, stem in zip(runs, stems(map(" ".join, runs)), strict=True):
        alike, telling = _synonyms().get(stem, set()), not filler().issuperset(run)
        if len(run) == 1 and telling:
            weight = _NUMBER if run[0].isdigit() else 1
        elif len(run) > 1:
            weight = 1 if alike else _PHRASE if telling else _FILLER_PHRASE
        else:
            continue
        best = index.scores(_quoted([" ".join(run)]), weight)
        total += best | index.scores(_quoted(alike), weight * _SYNONYM) if alike else best
    for first, second in dict.fromkeys(pairwise(word for word in words if word not in filler())):
        total += index.scores(f'NEAR("{first}" "{second}", 2)', _NEAR)
    return total


def _quoted(choices: Iterable[str]) -> str:
    return " OR ".join(f'"{phrase}"' for phrase in sorted(choices))


def _runs(words: Sequence[str]) -> list[Phrase]:
    """Each word, and each few words in a row."""
    lengths = range(1, _LONGEST_PHRASE + 1)
    return list(dict.fromkeys(tuple(words[at : at + n]) for n in lengths for at in range(len(words) - n + 1)))
