"""What the printed pack says, against what the referee does."""

import pytest

from kit.rulesets.agent_extraction.pack import pack
from kit.rulesets.agent_extraction.rules import boarding
from kit.rulesets.agent_extraction.screen.turn_order import phases
from tests.rulesets.agent_extraction.positions import (
    attempt,
    battle,
    deploying,
    end_turn,
    finish,
    load,
    picking,
)
from tests.rulesets.checks import refused


@pytest.mark.parametrize(
    ("reading", "who"),
    [("attacker-gains", "attacker"), ("attacker-loses", "defender"), ("defender-gains", "defender")],
)
def test_the_handout_follows_the_ruling_on_never_trying(reading, who):
    assert f"the {who} is 1 better off" in pack(load(never_trying=reading).settings).handout.win[-1]


def test_the_tier_in_the_brief_is_the_one_that_may_be_picked():
    assert "Tier 3" in phases(load(agent_tier=3).settings)[1].what
    assert deploying("Dart", agent_tier=3).view("attacker").agent == "Dart"
    refused(picking(agent_tier=3), "A2", "pick", ship="Amber")


def test_the_brief_bans_the_boardings_that_the_referee_refuses():
    assert "board it for" in phases(load().settings)[3].what
    assert battle().act("attack", ship="Dart", how="boarding")
    assert "board any ship for" in phases(load(boarding_ban="every-ship").settings)[3].what
    refused(battle(boarding_ban="every-ship"), "A5", "attack", ship="Dart", how="boarding")


def test_the_game_can_first_end_in_the_turn_that_the_brief_names():
    game = battle(turns=2)
    finish(game)
    assert f"From turn {game.view().turn}," in phases(game.scenario.settings)[-1].what


@pytest.mark.parametrize("multiple", [1, 2])
def test_the_boarding_table_is_the_rule(multiple):
    settings = load(capture_multiple=multiple).settings
    (table,) = pack(settings).reference
    for crew, cell in enumerate(table.rows[1][1:], 1):
        least = int(cell.removesuffix("+"))
        assert (
            boarding.result(settings, least, crew) == "captured" != boarding.result(settings, least - 1, crew)
        )


@pytest.mark.parametrize(
    ("story", "results"),
    [
        ("Succeeds in the first turn of trying", ["extracted"]),
        ("Fails in that turn, and succeeds later", ["repelled", "extracted"]),
        ("Tries, and never succeeds", ["repelled"]),
        ("Never tries", []),
    ],
)
def test_the_missions_worth_is_what_a_game_pays(story, results):
    game = battle(success=5, failure=2)
    for ship, result in zip(("Fang", "Hook"), results, strict=False):
        attempt(game, result, ship)
        end_turn(game, "6")
    worth = pack(game.scenario.settings).sheets[0].pieces[0]
    defender, attacker = next(row[2:] for row in worth.rows if row[0] == story)
    assert finish(game) == (int(attacker), int(defender))
