"""What the log, the prompts and the score say at particular moments."""

import re

import pytest

import kit
from kit.panels.widgets import markup
from tests.rulesets.agent_extraction import positions as extraction
from tests.rulesets.checks import told
from tests.rulesets.evacuation import positions as evacuation
from tests.rulesets.orbital_barrage import positions as barrage_at
from tests.rulesets.research_lab import positions as lab


def prompted(game):
    return " ".join(each.text for each in game.scenario.rules.prompts(game.scenario.settings, game.view()))


def test_a_snap_shot_is_logged_as_one():
    game = evacuation.attacking(kit.load("evacuation"), units={"Platoon": (36, 24)})
    said = told(game.act("fire", unit="Platoon", weapon="lascannon", count=2, snap=True))
    assert "fires 2 lascannons as snap shots, at BS 1" in said
    assert "snap" not in told(game.act("fire", unit="Platoon", weapon="railgun"))


def test_the_last_prompt_says_what_the_roll_means(barrage):
    game = evacuation.attacking(kit.load("evacuation"), turn=6)
    game.act("fire", unit="Platoon")
    assert "on 4+ the last shuttle leaves, and the defender wins." in prompted(game)
    assert "a D6 of 4 or less ends the game" in prompted(extraction.battle(turn=7))
    for game in (lab.in_turn(6), barrage_at.in_turn(barrage, 6)):
        assert f"{game.scenario.settings.extra_turn_on} or more gives an extra turn" in prompted(game)


def test_a_grid_point_does_not_look_like_a_rule(barrage):
    game = barrage_at.deployed(barrage)
    game.act("plot", heavy=["B4"], light=["b-5", "B 6"])
    secret = next(line for line in game.log("defender") if line.secret_to)
    assert re.findall(r"grid (\S+\d)", secret.text) == ["B-4", "B-5", "B-6"] and "B4" not in secret.text
    assert ">rule B4<" in markup.rule("B4") and ">rules B8, B9<" in markup.rule("B8, B9")


@pytest.mark.parametrize("name", kit.bundled())
def test_no_score_is_shown_in_the_set_up(name):
    game = kit.Game(kit.load(name))
    ledger = game.score()
    assert "kit-score" not in markup.headline(game.status(), ledger, over=False)
    assert not re.search(r"\d", markup.score(ledger))
