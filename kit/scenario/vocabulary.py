"""A scenario's aids to looking things up: its index of rules and its glossary, and the words that all share."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints

from kit.core.frozen import Frozen

OTHER_RULES = "Other rules"
_Heading = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)]
_Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]


class IndexEntry(Frozen):
    """How players find one rule."""

    title: _Heading = ""
    topic: _Heading = ""
    words: Annotated[str, StringConstraints(max_length=2000)] = ""


class Vocabulary(Frozen):
    """The `[index]` and `[glossary]` tables of a scenario file."""

    index: dict[str, IndexEntry] = Field(default_factory=dict)
    glossary: dict[str, _Sentence] = Field(default_factory=dict)

    def without(self, bundled: "Vocabulary") -> Self:
        """Only what differs from `bundled`."""
        return self.but(
            index={rule: entry for rule, entry in self.index.items() if entry != bundled.index.get(rule)},
            glossary={
                term: text for term, text in self.glossary.items() if text != bundled.glossary.get(term)
            },
        )

    def entry(self, rule: str, bundled: "Vocabulary") -> IndexEntry:
        """A rule's entry, with what it leaves out inherited. Its words add to the bundled ones."""
        own, usual = (each.index.get(rule, IndexEntry()) for each in (self, bundled))
        untitled = f"Rule {rule}" if rule[-1:].isdigit() and " " not in rule else rule
        return IndexEntry.of(
            title=own.title or usual.title or untitled,
            topic=own.topic or usual.topic or OTHER_RULES,
            words=", ".join(filter(None, (usual.words, own.words))),
        )

    def terms(self, bundled: "Vocabulary") -> dict[str, str]:
        """The shared, bundled and own glossaries as one, in alphabetical order. The later replaces the earlier."""
        tables: tuple[Mapping[str, str], ...] = (shared()["glossary"], bundled.glossary, self.glossary)
        merged = {
            term.casefold(): (term, text)
            for table in tables
            for names, text in table.items()
            for term in phrases(names)
        }
        return dict(merged[key] for key in sorted(merged))


def phrases(text: str) -> list[str]:
    """The items of a list that is written with commas."""
    return [" ".join(words) for part in text.split(",") if (words := part.split())]


@cache
def shared() -> dict[str, Any]:
    """The tables of wargaming.toml."""
    return tomllib.loads((files("kit.scenario") / "wargaming.toml").read_text(encoding="utf-8"))
