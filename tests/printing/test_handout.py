"""The newcomer's page, read back from its PDF."""

from dataclasses import replace
from typing import get_args

import pypdfium2 as pdfium
import pytest

import kit
from kit.display.pack import Icon, Pack
from kit.printing import handout
from kit.printing.icons import ICONS
from kit.rules.settings import abouts
from kit.scenario.definition import from_data
from tests.harness.extremes import at_limits, other_readings
from tests.printing.paper import ink_margin, printed


def checked(scenario, paper="letter"):
    made = printed(scenario, paper, "handout")
    [page] = made.pages
    text = page.get_textpage()
    letters = (n for n in range(text.count_chars()) if text.get_text_range(n, 1).strip())
    assert min(pdfium.raw.FPDFText_GetFontSize(text, n) for n in letters) >= 10
    assert len(made.text.split()) <= 250
    return made


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", kit.bundled())
def test_it_is_one_page_of_250_words_at_10_points_with_every_phase(name, paper):
    scenario = kit.load(name)
    made, data = checked(scenario, paper), scenario.rules.pack(scenario.settings).handout
    phases = [phase.name for phase in scenario.rules.turn_order.phases(scenario.settings) if not phase.set_up]
    assert [step.phase for step in data.turn] == phases
    assert all(said in made.text for said in (*data.win, *data.mistakes, *(s.caption for s in data.turn)))
    assert "Variant" not in made.text and ink_margin(made.pages[0]) >= 0.45


@pytest.mark.slow
@pytest.mark.parametrize("name", kit.bundled())
def test_it_keeps_to_its_limits_under_the_clubs_rulings_and_at_extreme_settings(name):
    scenario = kit.load(name)
    known = abouts(type(scenario.settings))
    rulings = {
        k: v for each in other_readings(scenario) for k, v in each.items() if known[k].source == "ruling"
    }
    for changes in (rulings, dict([rulings.copy().popitem()])):
        assert "Club rulings" in checked(scenario.variant(**changes)).text
    for *_, variant in list(at_limits(scenario))[::8]:
        checked(variant)


def test_it_follows_a_variant_whose_title_is_long_and_stays_text():
    title = "<b>Rocks</b> & " + "more rocks " * 15
    data = {"ruleset": "orbital-barrage", "title": title, "settings": {"deployment_depth": 17}}
    made = checked(from_data(data, "deep.toml"))
    assert "<b>Rocks</b> &" in made.text and "Variant" in made.text and '17"' in made.text


def test_a_ruleset_with_no_handout_or_too_long_a_one_is_told_so(barrage):
    with pytest.raises(kit.KitError, match="has no handout"):
        handout.page(barrage, Pack(), 500, 700)
    pack = barrage.rules.pack(barrage.settings)
    with pytest.raises(kit.KitError, match="does not fit on one page"):
        handout.page(barrage, replace(pack, handout=replace(pack.handout, win=("Win. " * 2000,))), 500, 700)


def test_every_named_icon_is_drawn():
    assert set(ICONS) == {name for literal in get_args(Icon) for name in get_args(literal)}
