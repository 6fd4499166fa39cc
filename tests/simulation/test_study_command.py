"""`kit study`, and its page."""

import base64
import re

import distributed
import pytest
from click.testing import CliRunner

import kit
from kit.cli import main
from kit.panels.simulation import study_page
from kit.simulation.anatomy import anatomy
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


def test_losses_by_cause_add_up_to_the_models_that_are_gone(barrage):
    results = barrage.simulate(3)
    read, games = anatomy(results), [results.game(number) for number in (1, 2, 3)]
    assert set(read.losses) == {"Shooting", "Meteor damage"}
    for side in barrage.sides:
        gone = sum(unit.size - len(unit.models) for game in games for unit in game.view("umpire").force(side))
        assert sum(lost[side] for lost in read.losses.values()) == pytest.approx(gone / 3)
    assert [row["winner"] for row in results.rows()] == [game.score().winner for game in games]
