"""Settling an argument: all that a scenario says, on whose word, and a search of it."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from kit.rules.settings import About, abouts
from kit.scenario.definition import Scenario, load

Whose = Literal["author", "variant", "club", "page", "kit", "known", "assumed"]
WHOSE: dict[Whose, str] = {
    "author": "Author’s rule",
    "variant": "Your variant",
    "club": "Club’s ruling",
    "page": "Set for now",
    "kit": "Kit’s ruling",
    "known": "Base game",
    "assumed": "Assumption",
}
MOST_FOUND, LONGEST_QUESTION = 6, 200
_SMALL_WORDS = """a an and are as at be by can do does for get happens how i if in is it many much my of on or rule
need the this to we what when where which who with you"""
_ALIKE = (  # words that players use for one another
    "shoot shot fire firing attack gun",
    "hold held control",
    "close near range within far distance reach",
    "hit struck strike",
    "own friendly either",
    "unit troops squad models",
    "objective debris",
    "kill destroy",
    "win victory",
    "score points vp",
    "arrive reserve enter",
    "deploy setup place",
    "leave flee off",
)
_NUMBERED = ("author", "variant")
_CITED = re.compile(r"((?:[A-Z]\d+, )*[A-Z]\d+): (.*)", re.DOTALL)


class Entry(NamedTuple):
    whose: Whose
    rules: tuple[str, ...]
    text: str
    aside: str = ""


def entries(scenario: Scenario, club: Mapping[str, Any]) -> list[Entry]:
    """`club` holds the rulings that the club has kept."""
    published, varied = load(scenario.ruleset), scenario.varied_rules()
    found = [
        Entry("author", (number,), text)
        if number not in varied
        else Entry("variant", (number,), text, f"The author’s rule: {original}" if original else "")
        for number, text in scenario.summaries.items()
        for original in [published.summaries.get(number)]
    ]
    for name, about in abouts(type(scenario.settings)).items():
        now, usual = getattr(scenario.settings, name), getattr(published.settings, name)
        found += _setting(about, now, usual, name in club and club[name] == now)
    found += (_noted("kit", text) for text in scenario.rules.fixed_rulings)
    return found + [_noted("assumed", text) for text in scenario.rules.assumptions]


def _setting(about: About, now: Any, usual: Any, settled: bool) -> Iterator[Entry]:
    unchanged: dict[str, Whose] = {"ruling": "kit", "known": "known", "assumed": "assumed"}
    if about.source in unchanged:
        whose: Whose = "club" if settled else unchanged[about.source] if now == usual else "page"
        others = "; ".join(text for reading, text in about.readings.items() if reading != now)
        aside = f"Or: {others}." * bool(others)
        yield Entry(whose, tuple(re.findall(r"\w+", about.rule)), f"{about.told(now)}.", aside)


def _noted(whose: Whose, text: str) -> Entry:
    if text.startswith("Known: "):
        whose, text = "known", text.removeprefix("Known: ")
    cited = _CITED.fullmatch(text)
    rules, text = (tuple(cited[1].split(", ")), cited[2]) if cited else ((), text)
    return Entry(whose, rules, text[:1].upper() + text[1:])


def _stems(text: str) -> list[str]:
    """So that "moved" finds "moves" and "moving"."""
    words = re.findall(r"\d+(?:\.\d+)?|[^\W\d_]\w*", text.casefold())
    small = _SMALL_WORDS.split()
    return [re.sub(r"(?<=\w{3})(ing|ed|es|e|s)$", "", word) for word in words if word not in small]


def _has(stems: Sequence[str], wanted: str) -> bool:
    partly = len(wanted) > 2 and wanted.isalpha()
    return any(stem.startswith(wanted) if partly else stem == wanted for stem in stems)


def _scores(said: Sequence[Entry], question: str) -> list[float]:
    """Rare words count most, and a like word nearly as much. The numbered rules come first among equals."""
    stems, scores = [_stems(" ".join((*e.rules, e.text, e.aside))) for e in said], [0.0] * len(said)
    for wanted in set(_stems(question)):
        alike = [stem for group in map(_stems, _ALIKE) if wanted in group for stem in group]
        fits = [1 if _has(each, wanted) else 0.8 * any(stem in each for stem in alike) for each in stems]
        rarity = math.log(1 + len(said) / (sum(fits) or 1))
        scores = [score + rarity * fit for score, fit in zip(scores, fits, strict=True)]
    return [score * (1.25 if e.whose in _NUMBERED else 1) for score, e in zip(scores, said, strict=True)]


def search(said: Sequence[Entry], question: str) -> list[Entry]:
    """A rule's number finds that rule and all that hangs on it. Words find the best matches, rare words first."""
    question = question[:LONGEST_QUESTION]
    number = re.sub(r"rule|[\s.#]", "", question.casefold())
    by_number = [e for e in said if any(number in (rule.casefold(), rule[1:]) for rule in e.rules)]
    if by_number and not question.strip().isdigit():
        return by_number
    scores = _scores(said, question)
    ranked = sorted(range(len(said)), key=lambda index: -round(scores[index], 6))
    best = [said[index] for index in ranked[:MOST_FOUND] if scores[index] > max(scores) / 2]
    cited = {rule for entry in best[:2] if entry.whose in _NUMBERED for rule in entry.rules}
    rulings = [e for e in said if e.whose in ("club", "page", "kit") and cited & set(e.rules)]
    return list(dict.fromkeys([*by_number, *best, *rulings]))
