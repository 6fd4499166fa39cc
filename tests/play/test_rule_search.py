import tomllib
from pathlib import Path

import pytest

import kit
from kit.play import rulings
from kit.play.autosave import home
from kit.play.rule_search import entries


def found(scenario, question):
    return scenario.ask(question)


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_every_rule_is_found_by_its_number_and_everything_by_its_words(name):
    said = entries(scenario := kit.load(name), {})
    for number, summary in scenario.summaries.items():
        for typed in (number, f" {number[0].lower()} {number[1:]}.", f"Rule {number[1:]}", number[1:]):
            assert scenario.ask(typed)[0][:3] == ("author", (number,), summary)
    assert [entry for entry in said if entry not in scenario.ask(entry.text)] == []
    assert {rule for entry in said for rule in entry.rules} <= scenario.summaries.keys()


def test_words_find_the_rule_with_its_rulings_and_assumptions(barrage):
    assert [entry.whose for entry in found(barrage, "how far can I dash")][-1] == "assumed"
    assert found(barrage, "DASHING")[0].rules == ("B7",)
    assert found(barrage, "how big is the heavy template?")[0].rules == ("B9",)
    assert found(barrage, "can a meteor hit my own troops?")[0].rules == ("B9",)
    assert not found(barrage, "unicorn") and not found(barrage, "(((") and not found(barrage, "the")


def test_a_changed_number_is_never_passed_off_as_the_authors(barrage):
    [rule] = found(barrage.variant(grid=12), "B5")[:1]
    assert rule.whose == "variant" and '12"' in rule.text and '6"' in rule.aside


def test_a_ruling_is_the_kits_until_the_club_keeps_it(barrage):
    def whose(scenario):
        return found(scenario, "divide evenly")[0].whose

    diced = barrage.variant(spare_hits="diced", dash_move=8, grid=12)
    assert (whose(barrage), whose(diced)) == ("kit", "page")
    rulings.keep(diced)
    ruled, trouble = rulings.applied(barrage)
    assert (whose(ruled), trouble) == ("club", "")
    assert (ruled.settings.spare_hits, ruled.settings.dash_move, ruled.settings.grid) == ("diced", 8, 6)
    assert rulings.applied(barrage.variant(spare_hits="dropped"))[0].settings.spare_hits == "dropped"
    assert kit.load("orbital-barrage").settings.spare_hits == "nearest"
    assert kit.load(home() / "rulings" / "orbital-barrage.toml").settings == ruled.settings
    rulings.forget(barrage)
    assert rulings.applied(barrage)[0].settings == barrage.settings


@pytest.mark.parametrize("damage", ["spare_hits = ", 'ruleset = "evacuation"'])
def test_damaged_rulings_are_named_and_left_alone(barrage, damage):
    rulings.keep(barrage)
    (file := home() / "rulings" / "orbital-barrage.toml").write_text(damage)
    ruled, trouble = rulings.applied(barrage)
    assert ruled is barrage and file.name in trouble and file.read_text() == damage


@pytest.mark.slow
@pytest.mark.parametrize(
    "file", sorted((Path(__file__).parents[1] / "questions").glob("*.toml")), ids=lambda p: p.stem
)
def test_the_right_rule_is_in_the_first_three_for_nine_questions_in_ten(file):
    sets, right, silent = tomllib.loads(file.read_text(encoding="utf-8")), [], []
    off_topic = sets.pop("off-topic")
    for name, questions in sets.items():
        scenario = kit.load(name)
        for question, rules in questions.items():
            answers = scenario.ask(question)
            right.append(any(set(rules.split()) & set(answer.rules) for answer in answers[:3]))
            kinds = [answer.whose for answer in answers]
            assert "assumed" not in kinds or "author" not in kinds[kinds.index("assumed") :], question
        silent += [not scenario.ask(question) for question in off_topic]
    assert sum(right) >= 0.9 * len(right) and sum(silent) >= 0.75 * len(silent)


@pytest.mark.parametrize(
    "question", ["What is a pin?", "what are pins", "what does pinned mean", "define pin"]
)
def test_a_term_gets_its_sentence_with_its_rule(barrage, question):
    assert barrage.ask(question)[0][:3] == ("glossary", ("B10",), barrage.glossary["pin"])


@pytest.mark.parametrize(
    "question",
    ["meteorr scater", "meteor sctater", "meteor scat", "SCÁTTER meteor", "what does b8 say"],
)
def test_slips_and_unfinished_words_still_find_the_rule(barrage, question):
    assert barrage.ask(question)[0].rules == ("B8",)


@pytest.mark.parametrize(
    "marks", ['"', "*", "NEAR(", "title:", "^-+", "AND OR NOT", "\0", "\ud800", "😀", "'); --"]
)
def test_search_syntax_is_only_text(barrage, marks):
    assert barrage.ask(f"{marks} meteor scatter {marks}")[0].rules == ("B8",)


def test_a_general_term_cites_no_rule(barrage):
    assert barrage.ask("what is a D10")[0][:3] == ("glossary", (), barrage.glossary["D10"])


def test_what_is_no_question(barrage):
    assert barrage.ask("") == barrage.ask("  ?") == barrage.ask("B99") == []
    for wrong, told in ((None, "must be text"), (b"pin", "must be text"), ("pin " * 126, "500 characters")):
        with pytest.raises(kit.KitError, match=told):
            barrage.ask(wrong)
