"""What the pack says, for the bundled scenarios, variants and awkward text."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
import tomli_w

import kit
from kit.printing import rulings
from kit.printing.fonts import BOLD
from kit.printing.lettering import lacking, wrapped
from kit.printing.pdf import table_pack
from kit.rules.settings import abouts
from kit.scenario.definition import Scenario, from_data, from_text
from tests.printing.paper import Paper, bundled, ink_margin, printed


def written(**data):
    return from_data({"ruleset": "spy-shuttle", **data}, "test.toml")


def extreme(scenario, random):
    """Each setting in turn is pushed to one end of its range, where the others allow it."""
    for name, about in abouts(type(scenario.settings)).items():
        ends = list(about.readings) or [about.low, about.high]
        with suppress(kit.KitError):
            scenario = scenario.variant(**{name: random.choice(ends)})
    return scenario


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", kit.bundled())
def test_the_brief_is_one_whole_page(name, paper):
    scenario, pack = kit.load(name), bundled(name, paper)
    assert pack.pages[0].get_size() == pytest.approx(
        {"a4": (595.3, 841.9), "letter": (612, 792)}[paper], abs=0.1
    )
    for words in (scenario.title, *scenario.briefing, "Turn order", "not the author's", scenario.credit):
        assert words in pack.texts[0]
    assert pack.texts[1].count("The rules") and all(
        text in pack.texts[1] for text in scenario.summaries.values()
    )
    assert "variant" not in pack.text and "Club" not in pack.text
    assert min(map(ink_margin, pack.pages)) > 0.47


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_it_is_black_and_white_and_the_font_has_all_the_kits_own_letters(name):
    scenario = kit.load(name)
    assert not lacking(repr((scenario.rules.pack(scenario.settings), abouts(type(scenario.settings)))))
    red, green, blue = bundled(name).pages[0].render().to_pil().convert("RGB").split()
    assert red.tobytes() == green.tobytes() == blue.tobytes()


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_every_ruling_changed_keeps_the_one_page_and_is_marked_but_makes_no_variant(name):
    scenario = kit.load(name)
    others = {
        setting: list(about.readings)[-1]
        for setting, about in abouts(type(scenario.settings)).items()
        if about.source == "ruling" and about.readings
    }
    changed = [setting for setting, value in others.items() if value != getattr(scenario.settings, setting)]
    pack = printed(scenario.variant(**others), "letter")
    assert scenario.credit in pack.texts[0] and "variant" not in pack.text
    assert pack.texts[0].count("Club:") >= len(changed) > 3


def test_a_changed_number_makes_a_variant_and_a_corrected_fact_does_not(barrage):
    pack = printed(barrage.variant(grid=12))
    assert "This is a variant" in pack.texts[0] and all("(variant)" in text for text in pack.texts)
    pack = printed(barrage.variant(dash_move=8))
    assert "variant" not in pack.text and "Your club's ruling on the base game" in pack.texts[0]


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_extreme_settings_lose_nothing_and_stay_inside_the_margins(name):
    scenario = extreme(kit.load(name), Random(1))
    pack = printed(scenario, "letter")
    assert all(change in pack.text for change in rulings.changes(scenario)) and scenario.credit in pack.text
    assert min(map(ink_margin, pack.pages)) > 0.47


def test_barrage_forms_come_two_to_a_page_with_the_variants_grid(barrage):
    forms = [text for text in bundled("orbital-barrage").texts if "Barrage for turn" in text]
    assert [text.count("Barrage for turn") for text in forms] == [2, 2, 2]
    assert "LS A B C D E F G H I J K RS" in forms[0]
    pack = printed(barrage.variant(grid=12, turns=3, light_sv=4, three_objectives="in-full"))
    assert 'aiming grid: 12"' in pack.texts[0] and "LS A B C D E RS" in pack.text
    assert pack.text.count("Barrage for turn") == 3 and "D5 hits at SV4" in pack.text
    assert "Either side 0 2 5 7" in pack.text
    assert "attacker is broken 1 3 5 5" in bundled("orbital-barrage").text


def test_with_no_meteors_there_are_no_forms_or_templates(barrage):
    text = printed(barrage.variant(light_meteors=0, heavy_meteors=0)).text
    assert "Barrage for turn" not in text and "Heavy meteor" not in text.replace("Heavy meteors a turn", "")


def test_the_reserves_table_follows_the_settings():
    assert "Heavy Support 6 6 5+ 4+ 3+ 2+ no roll" in bundled("evacuation").text
    variant = kit.load("evacuation").variant(first_turn_reserves="no", natural_one="fails", arrives_on=5)
    assert "Heavy Support not yet 5+ 4+ 3+ 2+ …" in printed(variant).text


def test_the_damage_track_follows_the_settings():
    text = bundled("spy-shuttle").text
    for box in ("4 damage Speed 4", "5 damage Speed 3", "8 damage Crippled", "10 damage Destroyed"):
        assert box in text
    assert "7 damage Speed 1 Shields 0, hull 3. An ion hit cripples it" in text
    text = printed(kit.load("spy-shuttle").variant(shuttle_shields=0, shuttle_hull=3)).text
    assert "2 damage Speed 2" in text and "3 damage Destroyed" in text and "damage Crippled" not in text


def test_the_missions_worth_and_the_end_roll_follow_the_settings():
    text = bundled("agent-extraction").text
    assert "succeeds later -1 (A7), +3 (A8) 0 +2" in text and "never succeeds -1 (A7), +3 (A9) +3 -1" in text
    assert "6 ends on 1–3 7 ends on 1–4 8 ends on 1–5 9 last turn" in text
    text = printed(kit.load("agent-extraction").variant(never_trying="defender-gains", agent_tier=1)).text
    assert "Never tries +1 (A10) +1 0" in text and text.count("one ship of a defending Tier 1") == 8


def test_the_labs_tables_follow_the_settings():
    assert "60% 36% 21.6% 13%" in bundled("research-lab").text
    text = printed(kit.load("research-lab").variant(passes_on=5, halving="up", odd_army="down")).text
    assert "50% 25% 12.5%" in text and "Left in 1 field 1 1 2 2 3" in text and "turn 1 1 2 2 3" in text


def test_markup_and_accents_stay_text():
    title = "<img src=x onerror=a> &amp; $$x$$ =1+1 (Ça) </b>"
    made = table_pack(written(title=title, story="<para>Łuk\n\\", rules={"<b>": "<br/>", "House rule": "&"}))
    pack = Paper(made.pdf)
    assert pack.texts[0].count(title) == 2 and "<para>Łuk \\" in pack.texts[0]
    assert "<b> <br/>" in pack.texts[1] and "The wording of <b>, House rule" in pack.texts[0]
    assert not made.warning


def test_letters_that_the_font_lacks_are_named_and_never_printed_as_boxes():
    made = table_pack(written(title="Győr 한 א"))
    assert "lacks 한 א." in made.warning
    assert all(words in Paper(made.pdf).texts[0] for words in ("Győr ? ?", "Letters that the font lacks"))


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_polish_greek_cyrillic_and_japanese_are_printed_on_every_page(name):
    title = "Łódź Ελλάς Жук 東京の戦い"
    file = {"ruleset": name, "title": title, "rules": {"夜戦": "射撃はできない。"}}
    made = table_pack(from_text(tomli_w.dumps(file), "names.toml"))
    pack = Paper(made.pdf)
    assert not made.warning and all(title in text for text in pack.texts)
    assert "夜戦" in pack.texts[1] and "射撃はできない。" in pack.texts[1]


def test_japanese_wraps_inside_the_margins_and_loses_nothing():
    pack = printed(written(title="東京の戦い" * 40, story="守備隊は、Łódź の遺跡を守る。" * 60))
    assert pack.text.count("跡") == 60 and min(map(ink_margin, pack.pages[:3])) > 0.4
    assert wrapped("a 東京の戦い Łódź", 10, BOLD, 40) == ["a 東京", "の戦い", "Łódź"]


@pytest.mark.slow
def test_a_long_story_runs_on_and_loses_nothing():
    pack = printed(written(title="W" * 200, story="Onward. " * 1500 + "x" * 500))
    assert pack.text.count("Onward.") == 1500 and "Englishpete" in pack.text
    assert pack.texts[0].count("W") >= 200 and min(map(ink_margin, pack.pages)) > 0.47


@pytest.mark.parametrize("data", [{"title": "x" * 201}, {"story": "x" * 900_000}])
def test_text_past_the_limit_is_refused(data):
    with pytest.raises(kit.KitError, match="too long to print"):
        table_pack(written(**data))


def test_a_ruleset_with_no_pack_still_prints_its_brief_and_rules(barrage, monkeypatch):
    monkeypatch.setattr(Scenario, "rules", replace(barrage.rules, pack=None))
    pack = printed(barrage)
    assert len(pack.pages) == 2 and "Who wins?" in pack.texts[0] and "B14" in pack.texts[1]


def test_settings_that_concern_only_the_computer_are_left_out(barrage, monkeypatch):
    about = abouts(type(barrage.settings))
    about["dash_move"] = replace(about["dash_move"], source="computer")
    monkeypatch.setattr(rulings, "abouts", lambda _: about)
    text = printed(barrage.variant(dash_move=3)).text
    assert "variant" not in text and "Longest dash" not in text
