"""A scenario's index and glossary: inherited, extended, and not saved needlessly."""

from pathlib import Path

import pytest

import kit
from kit.public import as_public
from kit.scenario.definition import from_text
from kit.scenario.glossary import forms

RELEASED = Path(__file__).parents[1] / "fixtures" / "released" / "scenarios"
FOG = """ruleset = "orbital-barrage"
[rules]
B15 = "Fog halves every range."
Night = "Nobody may sprint in the dark."
[index.B15]
title = "Fog"
words = "mist"
[index.B8]
words = "wibble"
[glossary]
"fog, murk" = "Weather that lasts $turns turns."
"""


def typed(text):
    return as_public(from_text(text, "mine.toml"))


@pytest.mark.parametrize("name", kit.bundled())
def test_a_released_file_inherits_it_all_and_saves_none_of_it(name):
    old, new = kit.load(RELEASED / f"{name}.toml"), kit.load(name)
    assert (old.index, old.glossary) == (new.index, new.glossary)
    assert all(entry.words and not entry.title.startswith("Rule ") for entry in new.index.values())
    assert sorted(sum(new.topics.values(), [])) == sorted(new.summaries) and "Other rules" not in new.topics  # noqa: RUF017
    assert not {"index", "glossary"} & new.to_data().keys() and "$" not in "".join(new.glossary.values())


def test_a_variants_own_words_are_found_and_outlast_saving(tmp_path):
    kit.save_game(kit.Game(mine := typed(FOG)), tmp_path / "game.json")
    assert mine.to_data()["index"].keys() == {"B8", "B15"}
    for scenario in (mine, typed(mine.to_toml()), kit.open_game(tmp_path / "game.json").scenario):
        assert [scenario.rule_titles[n] for n in ("B8", "B15", "Night")] == ["Meteor scatter", "Fog", "Night"]
        assert scenario.topics["Other rules"] == ["B15", "Night"]
        assert scenario.glossary["murk"] == "Weather that lasts 6 turns." and "pin" in scenario.glossary
        firsts = [scenario.ask(word)[0].rules for word in ("mist", "wibble", "bullseye", "dark", "night")]
        assert firsts == [("B15",), ("B8",), ("B8",), ("Night",), ("Night",)]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[index.B99]\ntitle = "x"', "B99"),
        ('[index.B1]\ntitel = "x"', "titel"),
        ("[glossary]\nfog = 3", "fog"),
        ('[glossary]\nfog = "$turnz"', r"Did you mean \$turns"),
    ],
)
def test_a_slip_is_named(text, told):
    with pytest.raises(kit.KitError, match=told):
        typed(f'ruleset = "orbital-barrage"\n{text}')


def test_a_term_has_its_inflections_and_everyday_phrases_have_no_term(barrage):
    found = forms(barrage)
    spellings = ("pinned", "scatters", "declaring", "SV3", "dug-in", "covers")
    assert [found[form] for form in spellings] == ["pin", "scatter", "declare", "SV", "dug in", ""]
    assert "run" not in found and list(found).index("Dash to Cover") < list(found).index("cover")
