"""Answering a player's question: all that a scenario says, on whose word, and which of it fits best."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from kit.core.errors import KitError
from kit.play import text_search
from kit.play.text_search import Document, Ranking, words_of
from kit.rules.settings import About, abouts
from kit.scenario.definition import Scenario
from kit.scenario.vocabulary import shared

Whose = Literal["author", "variant", "club", "page", "kit", "known", "assumed", "briefing", "glossary"]
WHOSE: dict[Whose, str] = {
    "author": "Author’s rule",
    "variant": "Your variant",
    "club": "Club’s ruling",
    "page": "Set for now",
    "kit": "Kit’s ruling",
    "known": "Base game",
    "assumed": "Assumption",
    "briefing": "Briefing",
    "glossary": "Glossary",
}
MOST_ANSWERS, LONGEST_QUESTION = 6, 500
_NUMBERED, _RULINGS = ("author", "variant"), ("club", "page", "kit")
_CITED = re.compile(r"((?:[A-Z]\d+, )*[A-Z]\d+): (.*)", re.DOTALL)
_DEFINE = re.compile(r"^(what (is|are|s|does|do)|whats|define|explain|meaning of) (an? |the )?| means?$")
_GOAL_WORDS = "how do I win, goal, mission, aim of the game, what is this scenario about, summary"
_NUMBERED_BOOST = 1.5
_WORTH_SHOWING = 0.3  # of the best score


class Answer(NamedTuple):
    """One thing that a scenario says. `rules` has the numbers of the rules that it is, or that it bears on."""

    whose: Whose
    rules: tuple[str, ...]
    text: str
    aside: str = ""
    title: str = ""


def ask(scenario: Scenario, question: str, club: Mapping[str, Any]) -> list[Answer]:
    """The likely answers, best first. `club` holds the rulings that the club has kept."""
    if not isinstance(question, str):
        raise KitError(f"A question must be text, not {type(question).__name__}.")
    if len(question) > LONGEST_QUESTION:
        raise KitError(f"That question is too long: the limit is {LONGEST_QUESTION} characters.")
    said = entries(scenario, club)
    if named := _named(said, question):
        return named
    documents = _documents(scenario, said)
    ranking = text_search.rank(documents, question)
    found = _best(said, ranking.scores) if _on_topic(scenario, ranking) else []
    return _with_glossary(scenario, question, ranking, found)[:MOST_ANSWERS]


def entries(scenario: Scenario, club: Mapping[str, Any]) -> list[Answer]:
    """Everything that the scenario says, but for its glossary."""
    published, varied, titles = scenario.original, scenario.varied_rules(), scenario.rule_titles
    originals = {number: f"The author’s rule: {text}" for number, text in published.summaries.items()}
    found = [
        Answer("variant", (number,), text, originals.get(number, ""), titles[number])
        if number in varied
        else Answer("author", (number,), text, title=titles[number])
        for number, text in scenario.summaries.items()
    ]
    for name, about in abouts(type(scenario.settings)).items():
        now, usual = getattr(scenario.settings, name), getattr(published.settings, name)
        found += _setting(about, now, usual, name in club and club[name] == now)
    found += (_noted("kit", text) for text in scenario.rules.fixed_rulings)
    found += (_noted("assumed", text) for text in scenario.rules.assumptions)
    return [*found, Answer("briefing", (), scenario.briefing[1], title="The goal")]


def _setting(about: About, now: Any, usual: Any, settled: bool) -> Iterator[Answer]:
    unchanged: dict[str, Whose] = {"ruling": "kit", "known": "known", "assumed": "assumed"}
    if about.source in unchanged:
        whose: Whose = "club" if settled else unchanged[about.source] if now == usual else "page"
        others = "; ".join(text for reading, text in about.readings.items() if reading != now)
        aside = f"Or: {others}." if others else ""
        yield Answer(whose, tuple(re.findall(r"\w+", about.rule)), f"{about.told(now)}.", aside)


def _noted(whose: Whose, text: str) -> Answer:
    if text.startswith("Known: "):
        whose, text = "known", text.removeprefix("Known: ")
    cited = _CITED.fullmatch(text)
    rules, text = (tuple(cited[1].split(", ")), cited[2]) if cited else ((), text)
    return Answer(whose, rules, text[:1].upper() + text[1:])


def _named(said: Sequence[Answer], question: str) -> list[Answer]:
    """The rules that a question names by number, and then all that bears on them."""
    words = words_of(question)
    whole = "".join(words).removeprefix("rule")
    others = [word for word in words if word not in text_search.filler()]
    typed = {whole, *others} if all(re.fullmatch(r"[a-z]\d+", word) for word in others) else {whole}
    numbers = {
        rule
        for answer in said
        for rule in answer.rules
        if (name := "".join(words_of(rule))) and (name in typed or (whole.isdigit() and name[1:] == whole))
    }
    return [answer for answer in said if numbers.intersection(answer.rules)]


def _documents(scenario: Scenario, said: Sequence[Answer]) -> list[Document]:
    """What each answer is found by. A numbered rule is also found by the rulings and facts that cite it."""
    index = scenario.index

    def document(answer: Answer) -> Document:
        if answer.whose not in _NUMBERED:
            return Document("", _GOAL_WORDS if answer.whose == "briefing" else "", answer.text, answer.aside)
        [number] = answer.rules
        notes = " ".join(other.text for other in said if number in other.rules and other is not answer)
        return Document(answer.title, f"{number} {index[number].words}", answer.text, notes)

    return [document(answer) for answer in said]


def _on_topic(scenario: Scenario, ranking: Ranking) -> bool:
    """Whether enough of the question's words are known. A word from a title or the glossary counts for most."""
    headings = " ".join([*scenario.rule_titles.values(), *scenario.glossary, *scenario.sides])
    chief, known, guessed = text_search.stems([headings, " ".join(ranking.known), " ".join(ranking.guessed)])
    evidence = sum(2.5 if stem in chief else 1.25 for stem in known)
    evidence += sum(1.5 if stem in chief else 0.75 for stem in guessed)
    return not ranking.unknown or evidence > len(ranking.unknown)


def _best(said: Sequence[Answer], scores: Sequence[float]) -> list[Answer]:
    """The answers that score near the best. Three different rules come early, and assumptions last."""
    boosted = {
        answer: score * (_NUMBERED_BOOST if answer.whose in _NUMBERED else 1)
        for answer, score in zip(said, scores, strict=True)
    }
    least = _WORTH_SHOWING * max(boosted.values())
    ranked = sorted((answer for answer in boosted if boosted[answer] > least), key=lambda a: -boosted[a])
    rules = [answer for answer in ranked if answer.whose in _NUMBERED][:3]
    others = [answer for answer in ranked if answer.whose not in _NUMBERED][: MOST_ANSWERS - len(rules)]
    lead = [answer for answer in ranked[:1] if answer.whose not in ("assumed", "briefing")]
    # The figure that was asked for is often in a ruling or a base-game fact that cites the best rule.
    citing = [answer for answer in said if rules and rules[0].rules[0] in answer.rules]
    related = sorted((a for a in citing if boosted[a] or a.whose in _RULINGS), key=lambda a: -boosted[a])
    return list(dict.fromkeys([*lead, *rules, *others, *related]))


def _with_glossary(scenario: Scenario, question: str, ranking: Ranking, found: list[Answer]) -> list[Answer]:
    """Puts a term's sentence first if the question is what it means, with the rule that best fits the term."""
    glossary, typed = scenario.glossary, " ".join(words_of(question))
    subject = _DEFINE.sub("", typed)
    corrected = " ".join(ranking.guessed) if " " not in subject else subject
    *terms, as_typed, as_corrected = text_search.stems([*glossary, subject, corrected])
    meant = [term for term, stem in zip(glossary, terms, strict=True) if stem in (as_typed, as_corrected)]
    if not subject or not meant:
        return found
    term = min(meant, key=lambda term: term.casefold() != subject)
    rules = found[0].rules if found and found[0].whose in _NUMBERED else ()
    if glossary[term] in shared()["glossary"].values():
        rules = ()  # a general term belongs to no one rule
    meaning = Answer("glossary", rules, glossary[term], title=term[0].upper() + term[1:])
    place = 1 if rules and subject == typed else 0  # a bare word is more often a search for its rule
    return [*found[:place], meaning, *found[place:]]
