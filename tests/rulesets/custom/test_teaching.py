"""Every template can be taught, shown and printed, to the standard of the bundled scenarios."""

import re
from random import Random

import pytest

import kit
from kit.panels import Page
from kit.panels.results import report
from kit.panels.widgets import markup
from kit.play.course import as_taught
from kit.play.demonstration import demonstration
from kit.play.game import Opponent
from kit.play.session import Session
from kit.rulesets.custom import templates
from kit.scenario.definition import from_text
from tests.harness import test_lessons, test_teaching, test_wording
from tests.harness.random_missions import random_scenario
from tests.harness.random_play import play
from tests.harness.test_teaching import TAPS_A_TURN, RealTable
from tests.panels import screen
from tests.panels.play.phones import club  # noqa: F401
from tests.panels.results.test_panel import looked_at
from tests.printing import test_handout
from tests.printing.paper import ink_margin, printed
from tests.rulesets.custom.positions import begun

# It has centimetres, half points, odd names and rules that only people can play.
ODD = """
ruleset = "custom"
title = "Odd one"
sides = ["red", "sky pirates"]
width = 90
depth = 60
measure = "cm"
edge = "west"
objective = [{ name = "<b>Idol</b>", at = [[45, 15], [45, 45]] }]
carry = [{ within = 3, move = 20 }]
deploy = [{ zone = "own edge", within = 20 }]
exit = [{ by = "own edge", within = 3 }]
event = [{ name = "Storm", die = "2D6", rolled = "objective" }]
result = [{ event = "Storm", low = 2, high = 6, effect = "drift", amount = 5 }]
reminder = [{ when = "always", text = "Nobody flies." }]
score = [{ what = "carried-off", points = 2.5 }, { when = "turn-end", what = "lost", points = -0.5 }]
score_by_hand = [{ text = "the best story" }]
sudden_death = [{ what = "carried-off", test = "all", then = "wins" }]
length = { turns = 4 }
"""
RAID = """
ruleset = "custom"
title = "Raid"
place = [{ name = "Base", owned = true, zone = "own deployment zone" }]
deploy = [{ zone = "own edge", within = 12 }]
score = [{ what = "destroyed-first" }, { what = "on-table", zone = "enemy deployment zone" }]
sudden_death = [{ what = "reached", whose = "enemy", within = 3, then = "wins" }]
length = { turns = 5 }
"""


def loaded(name):
    return from_text(ODD, "odd.toml") if name == "odd" else kit.load(name)


@pytest.fixture(params=[*templates.names(), "odd"])
def scenario(request):
    return loaded(request.param)


@pytest.fixture(params=["secret-objective", "odd"])
def unlike(request):
    return loaded(request.param)


def check_lessons(scenario):
    ruled, lessons = as_taught(scenario)
    assert len({lesson.title for lesson in lessons}) == len(lessons)
    assert {rule for lesson in lessons for rule in lesson.rules} == scenario.summaries.keys()
    drills = [scenario.rules.syllabus.drill(ruled.settings, ruled.example, Random(n)) for n in range(3)]
    for lesson in (*lessons, *drills):
        test_lessons.check(lesson, scenario)
        why = lesson.mark({**lesson.start, **lesson.solution}).why
        assert not test_wording.slips((lesson.teaches, lesson.task, lesson.hints, why))
    return lessons


def check_demonstration(scenario):
    game, frames = demonstration(scenario)
    assert len(frames) <= 14 and sum(len(frame.caption.split()) for frame in frames) <= 300
    assert all(frame.caption for frame in frames)
    shown = iter(frame.go.phase for frame in frames)
    phases = scenario.rules.turn_order.phases(scenario.settings)
    assert [phase.name for phase in phases if not phase.set_up and phase.name not in shown] == []
    return game, frames


def test_its_lessons_cover_every_rule_and_the_rules_mark_them(scenario):
    assert 5 <= len(check_lessons(scenario)) <= (8 if scenario.name in templates.names() else 12)


def test_a_raid_on_bases_is_taught_and_its_markers_are_named_as_in_play():
    raid = from_text(RAID, "raid.toml")
    assert any("has reached" in lesson.task for lesson in check_lessons(raid))
    check_demonstration(raid)
    assert "1 for destroying the game's first unit" in raid.mission.goal
    assert [cutout.name for cutout in raid.rules.pack(raid.settings).cutouts] == [
        "Blue base",
        "Red base",
    ]


def test_any_answer_is_marked_and_drills_are_fresh(unlike):
    test_lessons.test_any_answer_is_marked_with_a_reason_and_a_rule(unlike)
    test_lessons.test_drills_are_fresh_and_follow_their_seed(unlike)


def test_the_demonstration_shows_every_step_and_reaches_a_result(scenario):
    game, frames = check_demonstration(scenario)
    assert len(frames) >= 8 and game.over


def test_play_is_always_in_a_phase_with_something_to_press(scenario):
    test_teaching.test_every_rule_belongs_to_a_phase_and_play_is_always_in_one(scenario)
    test_teaching.test_some_seat_always_has_something_to_press(scenario)


@pytest.mark.slow
def test_a_guided_game_has_one_short_next_step(scenario):
    test_teaching.test_a_guided_game_has_one_short_next_step_and_its_suggestions_reach_a_result(scenario, 0)


def test_against_the_computer_the_green_button_alone_picks_objectives_up():
    session = Session(kit.Game(kit.load("salvage"), seed=1))
    session.play_against(Opponent(side="red", style="random"))
    while not session.game.over:
        [choice] = [choice for prompt in session.prompts() for choice in prompt.choices if choice.main]
        answers = {ask.name: ask.value for prompt in session.prompts() for ask in prompt.asks}
        session.act(choice.action, {**choice.args, **answers})
    assert session.game.score()["blue"] > 0


def test_its_what_if_answers_read_well_and_say_what_they_leave_out(scenario):
    test_wording.test_what_if_answers(scenario)
    test_wording.test_each_question_says_what_it_leaves_out_of_a_game(scenario)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["breakout", "ground-held", "last-stand", "relief", "scattered-relics", "odd"]
)
def test_a_turn_on_a_real_table_takes_a_tap_for_each_die_and_six_more(name):
    hands, random = RealTable(Page(loaded(name)).play), Random(1)
    session, turn = hands.panel.session, 0
    hands.press("Real table")
    while not session.game.over and turn < 4:
        if session.needed and session.needed.origin:
            hands.tap((1, 1))
            hands.dice += 1
        elif session.needed:
            hands.die(random.randint(1, 6))
        else:
            hands.press(screen.main_button(hands.panel).description)
        assert not session.message
        view = session.game.view()
        assert not (view.turn and re.search(r"\b[Dd]rag\b", screen.text(hands.panel)))
        if view.turn != turn or view.ending:
            assert turn < 2 or hands.taps <= hands.dice + TAPS_A_TURN
            turn = view.turn
            hands.counting()


def test_on_a_real_table_a_tap_hands_an_objective_on_and_it_is_scored():
    panel = Page(kit.load("signal-posts")).play
    screen.press(panel, "Real table", "Roll", "6", "1", "Start turn 1", "End turn 1", "End turn 2")
    screen.press(panel, "Post 1: Nobody", "Post 2: Nobody", "Post 3: Nobody", "Post 3: Blue", "That is right")
    view = panel.session.view()
    assert [(paid.side, paid.points) for paid in view.paid] == [("blue", 2), ("red", 1)] and view.turn == 3


@pytest.mark.slow
def test_every_panel_shows_all_through_a_game(unlike):
    page, random = Page(unlike), Random(1)
    assert "How to win" in screen.text(page.briefing)
    screen.press(page.rules, "What is assumed", "Change the numbers", "The rules")
    assert all(summary in screen.text(page.rules) for summary in unlike.summaries.values())
    for _ in play(page.game, random):
        if random.random() < 0.1:
            page.play.refresh()
            screen.sheet(page.play, random.choice([tab.title for tab in page.play.session.side_tabs()]))
    page.session.saved_games.keep(page.game)
    page.play.refresh()
    assert "Final score" in screen.text(screen.sheet(page.play, "Score"))
    for copied in ((), ("Use my game's position",)):
        for title in unlike.rules.what_if.questions:
            screen.press(page.what_if, *copied, title)
            assert "kit-lead" in screen.markup(page.what_if), screen.text(page.what_if)
    assert unlike.title in looked_at(page.after) and screen.text(page.learn) and screen.text(page.whole_games)
    told = report.file(page.game)[1].decode()
    assert unlike.title in told and "<b>Idol" not in told + screen.markup(page.play)


def test_two_phones_play_to_the_end_and_the_pick_reaches_only_its_own(club):  # noqa: F811
    phones = club.table(kit.load("secret-objective").variant(length_turns=2))
    for phone in [*phones.values()] * 30:
        if phone.look().session.game.over:
            break
        assert "The pick is Objective" not in phones["defender"].heard
        for button in screen.buttons(phone.play):
            if "kit-main" in getattr(button, "_dom_classes", ()):
                phone.press(button.description)
                break
    assert phone.session.game.over and "The pick is Objective" in phones["attacker"].heard


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 9, 14, 42])
def test_a_mission_that_nobody_has_seen_is_taught_and_printed(seed):
    scenario = random_scenario(seed)
    check_lessons(scenario), check_demonstration(scenario), test_handout.checked(scenario)


def test_the_brief_is_one_page_and_the_handout_keeps_to_250_words(scenario):
    assert "Variant" not in test_handout.checked(scenario).text
    pack = printed(scenario, "letter")
    assert all(words in pack.texts[0] for words in (scenario.title, "Turn order", scenario.credit))
    assert all(text in pack.texts[1] for text in scenario.summaries.values())
    assert ink_margin(pack.pages[0]) > 0.47


def test_a_mission_in_centimetres_never_speaks_of_inches():
    scenario = kit.load("last-stand")
    game, frames = demonstration(scenario)
    rules, settings, view = scenario.rules, scenario.settings, game.view(at=8)
    lessons = [
        (each.teaches, each.task, each.mark({**each.start, **each.solution}))
        for each in as_taught(scenario)[1]
    ]
    said = repr((frames, lessons, list(rules.side_tabs(settings, view)), rules.pack(settings)))
    assert not re.search(r'\d"|inches', said) and rules.scene(settings, view).centimetres


@pytest.mark.parametrize(
    ("name", "question", "title"),
    [
        ("supply-drop", "when do my reserves come on", "Arrival from turn 2"),
        ("supply-drop", "how far apart do the objectives go", "Drop"),
        ("salvage", "can I drop a crate", "Carrying"),
        ("relief", "is it a draw", "Who wins"),
        ("signal-posts", "how do I control a post", "Holding"),
        ("scattered-relics", "how many turns do we play", "Game length"),
    ],
)
def test_a_question_finds_its_rule(name, question, title):
    scenario = kit.load(name)
    assert scenario.rule_titles[scenario.ask(question)[0].rules[0]] == title


@pytest.mark.parametrize("scores", [True, False])
def test_the_headline_has_a_score_only_if_something_scores(scores):
    block = '[[score]]\nwhat = "carried"\npoints = 1\n'
    sudden = '[[sudden_death]]\nwhat = "carried"\ntest = "at-least"\nnumber = 3\nthen = "wins"\n'
    text = templates.path("salvage").read_text()
    game = begun(from_text(text if scores else text.replace(block, sudden), "test.toml"))
    assert ("kit-score" in markup.headline("Turn 1", game.score(), over=False)) == scores
