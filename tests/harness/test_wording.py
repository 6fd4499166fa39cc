"""Every bundled scenario's words: numbers agree with their nouns, and each question says what it leaves out."""

import re
from contextlib import suppress
from random import Random

import pytest

import kit
from kit.core import words
from kit.play.course import as_taught
from kit.rules.settings import abouts
from kit.simulation.match import Match
from tests.harness.random_play import answer, attempt, pick, play

_NOUNS = (
    "points|models|units|hits|shots|dice|turns|rounds|ships|pins|successes|generators|objectives|meteors|"
    "asteroids|wounds|fields|bombs|attacks|shields|fighters"
)
_KINDS = "order |assault |attack |defence |structure |light |heavy |melta |more |TIE "
SLIPS = re.compile(
    rf"(?<![\w.,+-])(?<!to )(?<!urn )(?<!ier )(?<!ange )1 ({_KINDS})?({_NOUNS})\b(?! with| asteroid)"
    r"|\b[Aa] (8|1[18](?!\d)|[AX]-wing|(?!or |and |on |is |unit|one|use)[aeiou])"
    r"|\b[Aa]n ([02-79]|1(?![18](?!\d)))"
)


def slips(said):
    text = repr(said)
    return [text[max(0, found.start() - 40) : found.end() + 20] for found in SLIPS.finditer(text)]


def told(given):
    return given.sentences, given.basis, given.board, given.chart and given.chart.title


def test_the_scan_knows_a_slip():
    assert all(map(slips, ("1 points", "a 18% chance", "a 8.5% chance", "an 7", "1 order dice", "a X-wing")))
    assert not slips("21 points, 0.1 hits, an 18% chance, a 180, an 11.5%, a unit, 1 point")


@pytest.mark.slow
def test_a_game_and_its_prompts(scenario):
    rules, settings, game, random = scenario.rules, scenario.settings, kit.Game(scenario, seed=3), Random(3)
    for _ in range(25):
        assert not slips(str(attempt(game, pick(game, random, meddle=True))))
    for _ in play(game, random, umpire=True):
        for prompt in rules.prompts(settings, game.view("umpire")):
            assert not slips((prompt.text, prompt.board, [choice.label for choice in prompt.choices]))
    assert not slips([*map(str, game.log("umpire")), str(game.score())])


@pytest.mark.slow
def test_a_computer_game(scenario):
    assert not slips([str(line) for line in Match.of(scenario).game(1, 0).log("umpire")])


@pytest.mark.slow
def test_lessons_and_drills(scenario):
    ruled, lessons = as_taught(scenario)
    drills = [scenario.rules.syllabus.drill(ruled.settings, ruled.example, Random(n)) for n in range(8)]
    for lesson in (*lessons, *drills):
        why = lesson.mark({**lesson.start, **lesson.solution}).why
        assert not slips((lesson.teaches, lesson.task, lesson.hints, why))


@pytest.mark.slow
def test_what_if_answers(scenario):
    what_if, settings, random = scenario.rules.what_if, scenario.settings, Random(1)
    for question in what_if.questions.values():
        situation = what_if.start(settings, scenario.example)
        first = question(settings, situation)
        lowest = {ask.name: max(1, ask.low) for ask in first.asks if hasattr(ask, "low")}
        others = [{ask.name: answer(ask, first.scene, random) for ask in first.asks} for _ in range(3)]
        for changes in ({}, lowest, *others):
            assert not slips(told(question(settings, situation.edited(**changes))))


def test_each_question_says_what_it_leaves_out_of_a_game(scenario):
    what_if, settings = scenario.rules.what_if, scenario.settings
    situation = what_if.from_game(what_if.start(settings, scenario.example), kit.Game(scenario).view())
    assert not [
        title for title, ask in what_if.questions.items() if ask(settings, situation).leaves_out is None
    ]


def test_summaries_of_a_variant_with_one_of_a_thing(scenario):
    variants = {}
    for name, about in abouts(type(scenario.settings)).items():
        if about.low <= 1 <= about.high:
            with suppress(kit.KitError):  # it clashes with another setting
                variants[name] = scenario.variant(**{name: 1})
    assert variants
    for name, variant in variants.items():
        assert not slips((variant.summaries, variant.briefing)), name


@pytest.mark.parametrize(
    "said",
    [
        "an 18%",
        "an 8.2%",
        "an 11.5%",
        "an 80%",
        "a 1.8%",
        "a 110",
        "a <0.1%",
        "an X-wing",
        "a Y-wing",
        "a unit",
        "an HQ",
    ],
)
def test_an_article_goes_by_sound(said):
    assert words.a(said.partition(" ")[2]) == said


def test_filled_in_numbers_are_made_to_agree():
    text = "Play 1 turns for 1 victory points, or 11 turns, on a 8 foot table."
    assert words.agreed(text) == "Play 1 turn for 1 victory point, or 11 turns, on an 8 foot table."
