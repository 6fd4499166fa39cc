"""No capitalised term or abbreviation is used before it can be looked up."""

import re

import pytest

import kit
from kit.play.course import as_taught
from kit.scenario.glossary import forms

MID_SENTENCE_CAPITAL = re.compile(r"(?<=[a-z0-9,] )[A-Z][\w-]+|\b[A-Z]{2,}\w*|\b\d*D\d+")
NOT_TERMS = ("Check", "Red", "Blue")  # a button, and the lessons' call signs
NUMBERED = re.compile(r"[A-CE-Z]\d+|[A-Z]{1,2}-\d+")  # a rule, or a grid point


def unexplained(text, known):
    for phrase in known:
        if phrase.lower() in text.lower():
            text = re.sub(rf"\b{re.escape(phrase)}\b", "x", text, flags=re.I if phrase.islower() else 0)
    return {word for word in MID_SENTENCE_CAPITAL.findall(text) if not NUMBERED.fullmatch(word)}


def test_the_scan_knows_a_term():
    assert unexplained("Roll a D12 for its Agility. AP is Res (B4).", ["Res"]) == {"D12", "Agility", "AP"}


@pytest.mark.parametrize("name", kit.bundled())
def test_the_briefing_rules_lessons_and_glossary_use_only_terms_that_it_has(name):
    scenario, lessons = as_taught(kit.load(name))
    texts = [*scenario.briefing, *scenario.summaries.values(), *scenario.glossary.values()]
    for lesson in lessons:
        texts += [
            lesson.teaches,
            lesson.task,
            *lesson.hints,
            lesson.mark({**lesson.start, **lesson.solution}).why,
        ]
    names = [thing.name for thing in (*scenario.example.units, *scenario.example.terrain)]
    known = sorted([*forms(scenario), *names, *NOT_TERMS, scenario.game.split(",")[0]], key=len, reverse=True)
    assert unexplained("\n".join(texts), known) == set()
