"""The command and the button."""

import pytest
from click.testing import CliRunner
from ipywidgets import Dropdown

from kit.cli import main
from kit.panels.page import Page
from kit.panels.print_button import PrintButton
from kit.panels.widgets.download import Download
from kit.play import rulings
from kit.scenario.definition import from_data
from tests.panels.screen import field, press, text, visible
from tests.printing.paper import Paper


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["print", *arguments])


def download(widget, label="Table pack"):
    button = next(
        each for each in visible(widget) if isinstance(each, Download) and each.description == label
    )
    sent = []
    button.send = lambda message, buffers: sent.append((message["name"], Paper(buffers[0])))
    button.heard({"kind": "wanted", "view": "one"}, [])
    return sent


def test_the_command_prints_a_variants_file(run, tmp_path):
    variant = 'ruleset = "evacuation"\ntitle = "Győr 한"\n[settings]\npoints = 2000'
    (tmp_path / "big.toml").write_text(variant, encoding="utf-8")
    result = run("big.toml", "--out", "big.PDF", "--paper", "Letter")
    pack = Paper((tmp_path / "big.PDF").read_bytes())
    assert result.exit_code == 0 and f"{len(pack.pages)} pages of Letter" in result.output
    assert "lacks 한" in result.output
    assert pack.pages[0].get_size() == (612, 792) and "the attacker 3000" in pack.texts[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("evacuatoin --out x.pdf", "Did you mean 'evacuation'?"),
        ("gone.toml --out x.pdf", "gone.toml cannot be read"),
        ("evacuation --out x.pdf --paper a3", "Choose from: a4, letter"),
        ("evacuation --out x.pdf --part handuot", "Did you mean 'handout'?"),
        ("evacuation --out x.toml", "must end in .pdf"),
        ("evacuation --out nowhere/x.pdf", "cannot be written"),
    ],
)
def test_the_commands_errors_are_plain_and_write_nothing(run, tmp_path, arguments, cause):
    result = run(*arguments.split())
    assert result.exit_code == 1 and cause in result.output and not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_briefings_button_prints_the_settings_as_they_now_are(barrage):
    page = Page(barrage)
    next(each for each in visible(page.briefing) if isinstance(each, Dropdown)).value = "letter"
    press(page.rules, "Rulings")
    field(page.rules, "B10: Meteor hits that do not divide").value = "diced"
    [(name, pack)] = download(page.briefing)
    assert name == "orbital-barrage-letter.pdf" and pack.pages[0].get_size() == (612, 792)
    assert "Club: Meteor hits that do not divide evenly: they are diced for" in pack.texts[0]
    assert f"has {len(pack.pages)} pages" in text(page.briefing)
    for part, said in (("Handout", "Club rulings"), ("Brief", "they are diced for")):
        [(name, paper)] = download(page.briefing, part)
        assert name == f"orbital-barrage-{part.lower()}-letter.pdf" and len(paper.pages) == 1
        assert said in paper.text


@pytest.mark.parametrize(("part", "said"), [("handout", "Three common mistakes"), ("Brief", "Turn order")])
def test_the_command_prints_one_part(run, tmp_path, part, said):
    assert "1 page of A4" in run("orbital-barrage", "--part", part, "--out", "one.pdf").output
    assert said in Paper((tmp_path / "one.pdf").read_bytes()).text


def test_the_command_says_when_a_variant_overrules_the_club(run, tmp_path, barrage):
    rulings.keep(barrage.variant(spare_hits="diced"))
    (tmp_path / "own.toml").write_text('ruleset = "orbital-barrage"\n[settings]\nspare_hits = "nearest"')
    assert "in place of your club’s" in run("own.toml", "--out", "own.pdf").output
    assert "they are diced for" not in Paper((tmp_path / "own.pdf").read_bytes()).text


def test_the_button_shows_its_own_errors():
    long = from_data({"ruleset": "evacuation", "title": "x" * 300}, "long.toml")
    button = PrintButton(long, lambda: long)
    assert not download(button.widget) and "The title is too long to print" in text(button.widget)
