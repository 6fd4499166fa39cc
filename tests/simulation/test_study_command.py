"""`kit study`, and its page."""

import base64
import re
from contextlib import nullcontext

import distributed
import pytest
from click.testing import CliRunner

import kit
from kit.cli import main
from kit.panels.simulation import study_page
from kit.simulation import runs
from kit.simulation.findings import Claim, Experiment, Finding
from kit.simulation.match import Match


def study(*arguments):
    return CliRunner().invoke(main, ["study", *map(str, arguments)])


@pytest.mark.slow
def test_a_cluster_gives_the_same_study_as_this_computer(tmp_path):
    asked = "agent-extraction", "--games", 2, "--out"
    here = study(*asked, tmp_path / "here.html")
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        there = study(*asked, tmp_path / "there.html", "--scheduler", cluster.scheduler_address)
    assert here.exit_code == there.exit_code == 0, here.output + there.output
    page = (tmp_path / "here.html").read_text(encoding="utf-8")
    assert page == (tmp_path / "there.html").read_text(encoding="utf-8") and "<script" not in page
    assert "Can a side win by doing nothing?</strong> Yes: the attacker" in page


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--out", "study.pdf"], "must end in .html"),
        (["--out", "nowhere/study.html"], "no folder nowhere"),
        (["--out", "study.html", "--games", 0], "games"),
        (["--out", "study.html", "--sweep", "scater"], "scatter"),
        (["--out", "study.html", "--balance", "spare_hits"], "is a choice"),
        (["--out", "study.html", "--compare", "--sweep", "grid"], "only one"),
    ],
)
def test_bad_input_is_named_before_any_game(tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    result = study("orbital-barrage", *arguments)
    assert result.exit_code and said in result.output and not list(tmp_path.glob("study.*"))


def test_the_page_offers_the_mended_variant_and_its_pack_and_text_stays_text(barrage, tmp_path):
    finding = Finding(1, claims=(Claim("<blink>?", "<blink>"),), proposal={"grid": 12})
    page = study_page.page(Experiment(Match.of(barrage), 1, 1), finding)
    variant, pack = map(base64.b64decode, re.findall(r'download="[^"]*" href="data:[^,]*,([^"]*)', page))
    (tmp_path / "mended.toml").write_bytes(variant)
    assert kit.load(tmp_path / "mended.toml") == barrage.variant(grid=12)
    assert pack.startswith(b"%PDF") and "<blink>" not in page


def test_a_study_plays_two_lists_or_a_saved_game(tmp_path, rig, monkeypatch):
    def page(experiment, finding):
        studied.append({(unit.side, unit.name) for unit in experiment.match.view.units})
        return ""

    rig(lambda *_: 0.5)
    monkeypatch.setattr(runs, "workers", nullcontext)
    studied, asked = [], ("--out", tmp_path / "study.html", "--games", 1, "--sweep", "grid")
    monkeypatch.setattr(study_page, "page", page)
    for name in ("Ours", "Theirs"):
        (tmp_path / f"{name}.csv").write_text(f"Name,Models,Points\n{name},5,20\n")
    ours, theirs = tmp_path / "Ours.csv", tmp_path / "Theirs.csv"
    assert study("orbital-barrage", *asked, "--army", ours, "--army", theirs).exit_code == 0
    game = kit.Game(kit.load("orbital-barrage"))
    kit.read_army(game.scenario, ours, "attacker").join(game)
    kit.save_game(game, tmp_path / "game.json")
    assert study(tmp_path / "game.json", *asked, "--army", f"defender={theirs}").exit_code == 0
    assert studied == [
        {("defender", "Ours"), ("attacker", "Theirs")},
        {("attacker", "Ours"), ("defender", "Theirs")},
    ]
    twice = study("orbital-barrage", *asked, "--army", ours, "--army", f"defender={theirs}")
    assert "Two lists are for the defender" in twice.output
    with pytest.raises(kit.KitError, match="not of Evacuation"):
        kit.load("evacuation").simulate(1, start=game)
