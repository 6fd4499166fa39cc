"""Every spelling of a scenario's glossary terms, so that a screen can find them in any text."""

import re
from itertools import product

from kit.scenario.definition import Scenario
from kit.scenario.vocabulary import phrases, shared


def forms(scenario: Scenario) -> dict[str, str]:
    """Each spelling with its term in `scenario.glossary`, longest first. Match them as whole words.

    A spelling with a capital matches only as written. One whose term is empty is an everyday phrase, such as
    "asteroid field": it is there to be matched and left unmarked.
    """
    terms = list(scenario.glossary)
    found = {form: term for term in terms for word in _inflections(term) for form in _spellings(word)}
    found |= dict.fromkeys(phrases(shared()["everyday"]), "") | {term: term for term in terms}
    return dict(sorted(found.items(), key=lambda item: -len(item[0])))


def _inflections(term: str) -> list[str]:
    """A term with its regular endings. An abbreviation may have a number instead, as in SV3."""
    if term.isupper():
        numbers = range(11) if term.isalpha() else ()
        return [f"{term}{ending}" for ending in ("", "s", *numbers)]
    if re.search("[^aeiou]y$", term):
        return [term, f"{term[:-1]}ies"]
    plural = f"{term}es" if term.endswith(("s", "sh", "ch", "x")) else f"{term}s"
    if not term.islower():
        return [term, plural]  # a name such as Run or Net is no verb
    doubled = re.search(r"(?:^|\W)[^aeiou\W]+[aeiou][bdgmnpt]$|[aeiou]l$", term)
    root = term + term[-1] if doubled else term.removesuffix("e")
    return [term, plural, f"{root}ed", f"{root}ing"]


def _spellings(phrase: str) -> list[str]:
    """With spaces or hyphens between its words, and with either kind of apostrophe."""
    ways = product((phrase, phrase.replace(" ", "-"), phrase.replace("-", " ")), "'’")
    return [re.sub("['’]", apostrophe, spaced) for spaced, apostrophe in ways]
