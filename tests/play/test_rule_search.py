import pytest

import kit
from kit.play import rulings
from kit.play.autosave import home
from kit.play.rule_search import entries, search


def found(scenario, question):
    return search(entries(scenario, rulings.kept(scenario)), question)


@pytest.mark.parametrize("name", kit.bundled())
def test_every_rule_is_found_by_its_number_and_everything_by_its_words(name):
    said = entries(scenario := kit.load(name), {})
    for number, summary in scenario.summaries.items():
        for typed in (number, f" {number[0].lower()} {number[1:]}.", f"Rule {number[1:]}", number[1:]):
            assert search(said, typed)[0][::2] == ("author", summary)
    assert all(entry in search(said, entry.text) for entry in said)
    assert {rule for entry in said for rule in entry.rules} <= scenario.summaries.keys()


def test_words_find_the_rule_with_its_rulings_and_assumptions(barrage):
    assert [entry.whose for entry in found(barrage, "DASHING")][:2] == ["author", "assumed"]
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
