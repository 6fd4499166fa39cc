"""A game on a real table scores as one on the screen does."""

import pytest

import kit
from kit.display.scene import Disc
from tests.rulesets.agent_extraction.positions import battle, end_turn, load
from tests.rulesets.checks import refused, told


def real(blank=False, **settings):
    game = kit.Game(load(**settings), seed=1, blank=blank)
    game.act("use_real_table")
    game.act("choose_attacker", real_table=True, seat="defender")
    game.act("write_down")
    game.act("start_battle")
    return game


def play(game, story):
    for event in story:
        if event == "end":
            end_turn(game, "6")
        elif event in ("weapons", "capture"):
            game.act("report_attack", how=event)
        elif event in ("shunted out", "destroyed"):
            game.act("report_fate", fate=event)
        else:
            game.act("declare")
            game.act("report_assault", result=event)
    return game


def finish(game, attacker=0, defender=0):
    while game.view().phase != "tally":
        end_turn(game, "1")
    game.act("report_kills", side="defender", points=defender)
    assert not game.over
    game.act("report_kills", side="attacker", points=attacker)
    assert game.over
    return game.score()["attacker"], game.score()["defender"]


@pytest.mark.parametrize(
    ("story", "settings", "logs"),
    [
        ((), {}, (1, 0)),
        (("extracted",), {}, (6, 0)),
        (("repelled",), {}, (-1, 3)),
        (("repelled", "captured"), {}, (6, 0)),
        (("repelled", "end", "extracted"), {}, (2, 0)),
        (("repelled", "end", "capture"), {}, (2, 0)),
        (("repelled", "end", "capture"), {"ordinary_capture": "does-not-count"}, (-1, 3)),
        (("extracted", "shunted out", "end"), {}, (6, 0)),
        (("extracted", "destroyed"), {"carrier_destroyed": "forfeits"}, (3, 0)),
    ],
)
def test_the_worked_cases(story, settings, logs):
    assert finish(play(real(**settings), story)) == logs


def test_it_needs_no_fleets_and_kills_are_in_the_only_verdict():
    game = play(real(blank=True), ["extracted"])
    assert finish(game, attacker=-2, defender=5) == (4, 5) and game.score().winner == "defender"
    assert told(game.log()).count("The game is over") == 1


def test_a_shunt_settles_the_mission_in_that_end_phase():
    game = play(real(), ["repelled", "shunted out", "end"])
    assert [(b.turn, b.rule) for b in game.view().bookings] == [(1, "A7"), (1, "A9")]
    refused(game, "A3", "declare")


def test_the_bans_hold():
    game = real()
    refused(game, "A5", "report_attack")
    refused(play(game, ["repelled", "weapons"]), "A6", "declare")


def test_reports_and_named_ships_do_not_mix():
    with pytest.raises(kit.KitError, match="only for a game on a real table"):
        battle().act("report_fate", fate="destroyed")
    with pytest.raises(kit.KitError, match="knows none of its ships"):
        real().act("destroy", unit="Amber")


def test_every_moment_has_a_screen_with_no_made_up_ships():
    game = play(real(), ["repelled", "end", "weapons", "capture", "destroyed"])
    finish(game)
    rules, settings = game.scenario.rules, game.scenario.settings
    for at in range(1, len(game.steps) + 1):
        view = game.view(at=at)
        scene = rules.scene(settings, view)
        assert not scene.handles and not [s for s in scene.shapes if isinstance(s, Disc) and s.role == "base"]
        shown = [prompt for prompt in rules.prompts(settings, view) if not prompt.folded]
        assert view.over or 1 <= sum(len(prompt.choices) + len(prompt.asks) for prompt in shown) <= 3
        assert rules.turn_order.go(settings, view).phase and list(rules.side_tabs(settings, view))
