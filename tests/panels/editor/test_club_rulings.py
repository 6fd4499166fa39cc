"""A club's rulings, through reloads, older games, other pages and variants."""

import pytest

import kit
from kit.panels import Page
from kit.panels.results import report
from kit.play import rulings
from kit.play.autosave import home
from kit.rules.settings import abouts
from kit.scenario.definition import from_text
from tests.harness.random_play import fork
from tests.panels.editor.test_variant import hand_over, saved
from tests.panels.screen import buttons, field, press, text
from tests.play.endings import simulated

KEEP = "Keep as our club’s rulings"


class Gap:
    """One of a scenario's rulings, with the kit's reading and another."""

    def __init__(self, scenario, number):
        gaps = [
            (n, a) for n, a in abouts(type(scenario.settings)).items() if a.source == "ruling" and a.readings
        ]
        self.name, about = gaps[number]
        self.label = f"{about.rule}: {about.label}" if about.rule else about.label
        self.usual = getattr(scenario.settings, self.name)
        self.other = next(reading for reading in about.readings if reading != self.usual)

    def of(self, scenario):
        return getattr(scenario.settings, self.name)

    def keep(self, page):
        press(page.rules, "Rulings")
        field(page.rules, self.label).value = self.other
        press(page.rules, KEEP)


@pytest.fixture(params=["orbital-barrage", "spy-shuttle"])
def scenario(request):
    return kit.load(request.param)


def resumed(scenario, game):
    page = Page(scenario)
    assert page.learn and page.rules
    page.play.do(lambda: page.play.session.begin(game))
    return page


@pytest.mark.slow
def test_an_older_game_leaves_the_clubs_rulings_alone(scenario):
    first, second = Gap(scenario, 0), Gap(scenario, 1)
    first.keep(Page(scenario))
    page = resumed(scenario, fork(simulated(scenario.ruleset)))
    assert first.of(page.game.scenario) == first.usual and "rules that it began with" in text(page.rules)
    assert first.of(page.scenario) == first.of(page.learn.course.scenario) == first.other
    second.keep(page)
    press(page.play, "Example")
    for later in (page.game.scenario, Page(scenario).scenario):
        assert (first.of(later), second.of(later)) == (first.other, second.other)


@pytest.mark.slow
def test_pages_that_were_already_open_take_up_a_ruling_and_do_not_erase_it(barrage):
    first, second = Gap(barrage, 0), Gap(barrage, 1)
    keeping, playing = Page(barrage), Page(barrage)
    first.keep(Page(barrage))
    second.keep(keeping)
    press(playing.play, "Example")
    assert (first.of(playing.game.scenario), second.of(playing.game.scenario)) == (first.other, second.other)


def test_a_ruling_can_be_taken_back(barrage):
    gap, page = Gap(barrage, 0), Page(barrage)
    gap.keep(page)
    field(page.rules, gap.label).value = gap.usual
    press(page.rules, KEEP)
    assert Page(barrage).scenario.settings == barrage.settings


@pytest.mark.slow
def test_a_change_in_the_set_up_of_a_resumed_variant_leaves_its_other_numbers(barrage):
    page, gap = resumed(barrage, kit.Game(barrage.variant(grid=12))), Gap(barrage, 0)
    gap.keep(page)
    assert (page.game.scenario.settings.grid, gap.of(page.game.scenario)) == (12, gap.other)
    assert page.scenario.settings.grid == 6


@pytest.mark.slow
def test_a_variant_that_states_the_kits_reading_wins_with_a_notice(scenario):
    first, second = Gap(scenario, 0), Gap(scenario, 1)
    rulings.keep(scenario.variant(**{first.name: first.other}))
    page = Page(scenario)
    file = f'ruleset = "{scenario.ruleset}"\n[settings]\n{first.name} = "{first.usual}"'
    assert "in place of your club’s" in hand_over(page, file.encode())
    assert first.of(page.game.scenario) == first.usual
    second.keep(page)
    assert KEEP not in [button.description for button in buttons(page.rules)]
    assert first.of(Page(scenario).scenario) == first.other


def test_a_saved_variant_states_a_reading_that_the_club_would_replace(barrage):
    gap, page = Gap(barrage, 0), Page(barrage)
    gap.keep(page)
    field(page.rules, gap.label).value = gap.usual
    press(page.rules, "Change the numbers")
    name, content = saved(page.rules)
    variant = from_text(content.decode(), name)
    assert variant.stated == {gap.name} and gap.of(Page(variant).scenario) == gap.usual


def test_a_copy_of_the_bundled_file_takes_the_clubs_rulings(barrage):
    rulings.keep(barrage.variant(spare_hits="diced"))
    ruled, notice = rulings.applied(kit.load(kit.core.files.BUNDLED / "scenarios" / "orbital-barrage.toml"))
    assert (ruled.settings.spare_hits, notice) == ("diced", "")


def test_a_file_that_lists_every_ruling_overrules_nothing_with_the_kits_own(barrage):
    """As the first release wrote them."""
    (home() / "rulings").mkdir(parents=True)
    (home() / "rulings" / "orbital-barrage.toml").write_text(
        'format = 1\nruleset = "orbital-barrage"\n\n[settings]\nspare_hits = "nearest"\ndash_move = 8.0\n'
    )
    ruled, notice = rulings.applied(barrage.variant(spare_hits="diced"))
    assert (ruled.settings.spare_hits, ruled.settings.dash_move, notice) == ("diced", 8, "")


def test_a_ruling_is_called_the_clubs_and_not_a_variant(scenario):
    gap = Gap(scenario, 0)
    told = report.page(kit.Game(scenario.variant(**{gap.name: gap.other})))
    assert "follows the club’s ruling" in told and "a variant" not in told
