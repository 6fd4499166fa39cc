import nbformat
import pytest

import kit
from kit.club import cells, menu, server, visit
from kit.core.files import BUNDLED
from kit.panels import Page
from kit.play.autosave import SavedGames
from kit.play.session import Session
from kit.play.visitors import Visitor
from kit.workfolder import work_folder
from tests.panels.screen import press
from tests.play.endings import shelve

WIDE = 'ruleset = "orbital-barrage"\ntitle = "Wide"\n[settings]\ngrid = 12\n'


@pytest.fixture
def folder(tmp_path):
    return work_folder(tmp_path / "work")


def notebook(name):
    return nbformat.read(BUNDLED / "notebooks" / f"{name}.ipynb", as_version=4)


@pytest.mark.parametrize("name", kit.bundled())
def test_a_club_page_has_every_panel_and_nothing_for_programmers(name):
    page, panels = notebook(name), [c.source for c in notebook(name).cells if c.source.startswith("page.")]
    cells.for_players(page, "Title", variant=True)
    text = "\n".join(cell.source for cell in page.cells)
    assert panels and all(f'when_opened(page, "{panel[5:]}")' in text for panel in panels)
    assert "Page(visit.variant())" in text
    assert not any(word in text for word in ("Run All", "Take it further", "print(", "kit.load"))
    assert list(page.metadata.club.sections) == list(cells.SCREENS)


def test_a_heading_in_the_middle_of_a_cell_is_a_section_too():
    page = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_markdown_cell("# T\n\nKept.\n\n## Learn\n\nA.\n\n## Take it further\n\nB.")]
    )
    cells.for_players(page, "T", variant=False)
    assert [cell.source.split() for cell in page.cells[:-1]] == [["Kept."], ["##", "Learn", "A."]]
    with pytest.raises(kit.KitError, match="cannot open a variant"):
        cells.for_players(page, "T", variant=True)


def test_every_scenario_has_a_card_in_the_start_notebooks_words():
    start, cards = notebook("start").cells[0].source, menu.scenarios()
    assert sorted(card.link for card in cards) == sorted(f"/scenario/{name}" for name in kit.bundled())
    assert all(card.about in start and card.map.startswith("<svg") for card in cards)


def test_variants_are_listed_by_title_and_broken_files_by_their_trouble(folder):
    assert menu.variants(folder) == []
    (folder / "scenarios" / "é & co.TOML").write_text(WIDE, encoding="utf-8-sig")
    (folder / "scenarios" / "bad.toml").write_text(WIDE.replace("grid", "gird"))
    (folder / "scenarios" / "._bad.toml").write_bytes(b"\0\5")  # as macOS leaves on a memory stick
    (folder / "scenarios" / "evacuation.toml").write_text('ruleset = "evacuation"\ntitle = "Ours"')
    bad, edited, wide = menu.variants(folder)
    assert not bad.link and "Did you mean 'grid'" in bad.trouble
    assert edited.title == "Ours"
    assert (wide.title, wide.link) == ("Wide", "/scenario/orbital-barrage?variant=%C3%A9+%26+co.TOML")
    assert "12" in wide.about


def test_a_game_of_a_variant_is_carried_on_in_that_variant(folder):
    (folder / "scenarios" / "wide.toml").write_text(WIDE)
    game, saved_games = kit.Game(kit.load(folder / "scenarios" / "wide.toml")), SavedGames("orbital-barrage")
    game.act("scatter_objectives")
    saved_games.keep(game)
    (saved_games.folder / f"{'0' * 16}.json").write_text("{")
    [listed] = menu.unfinished(folder, Visitor())
    assert listed.link == f"/scenario/orbital-barrage?variant=wide.toml&game={game.id}"


def test_carry_on_lists_only_games_that_were_played_however_many_were_not(folder, barrage):
    played = kit.Game(barrage)
    played.act("scatter_objectives")
    shelve(played)
    for _ in range(2 * menu.GAMES_LISTED):
        shelve(kit.Game(barrage.variant(grid=12)))
    assert [listed.id for listed in menu.unfinished(folder, Visitor())] == [played.id]


def test_carry_on_lists_a_game_whose_first_dice_are_half_typed(folder, barrage):
    session = Session(kit.Game(barrage))
    session.choose_dice(True)
    assert menu.unfinished(folder, Visitor()) == []
    session.act("scatter_objectives", {})
    session.give_dice("3")
    assert [listed.id for listed in menu.unfinished(folder, Visitor())] == [session.game.id]


@pytest.mark.slow
def test_an_address_brings_back_its_own_game_and_a_watcher_stays_a_watcher(barrage, monkeypatch):
    def opened(query):
        monkeypatch.setenv("QUERY_STRING", query)
        page = Page(barrage)
        visit.bookmark(page)
        return page

    mine, other = Page(barrage), Page(barrage)
    for page in (mine, other):
        press(page.play, "Scatter the objectives")
    assert opened(f"watch={mine.game.id}").play.session.following and not mine.play.session.is_behind()
    press(mine.play, "We roll")
    again = opened(f"game={mine.game.id}")
    assert again.game.log() == mine.game.log() and again.play.session.can_act and again.game.real_dice
    for unknown in ("0" * 16, f"../orbital-barrage/{mine.game.id}"):
        assert not opened(f"game={unknown}").game.steps


def test_only_the_tablets_option_listens_on_the_network_and_its_code_outlasts_a_restart(folder):
    alone, first, second = (server.settings(folder, None, True, on).Voila for on in (False, True, True))
    assert (alone.ip, first.ip) == ("127.0.0.1", "0.0.0.0")
    assert len(first.token) == 10 and first.token == second.token
