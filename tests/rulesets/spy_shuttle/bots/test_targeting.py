from random import Random

from kit.rulesets.spy_shuttle.bots import styles
from tests.rulesets.spy_shuttle.positions import duel


def choice(game, side, style):
    move = styles.STYLES[side][style].choose(game.scenario.settings, game.view(side), Random(1))
    return move.action.__name__, move.args


def test_capture_spares_a_crippled_shuttle_and_kill_does_not():
    assert choice(duel(8), "rebels", "capture")[0] == "hold_fire"
    assert choice(duel(8), "rebels", "kill")[0] == "fire"


def test_capture_finishes_with_ion_and_kill_with_the_primary_weapon():
    game = duel(7, "bwing", gap=50, ion=True, focus=1)
    assert [choice(game, "rebels", style)[1]["ion"] for style in ("capture", "kill")] == [True, False]


def test_capture_leaves_a_focus_that_would_destroy_the_shuttle():
    game = duel(7, gap=50, focus=1)
    game.act("fire", unit="Rebel", target="Shuttle", dice=["hit hit focus focus"])
    assert choice(game, "rebels", "capture")[0] == "keep_dice"
    assert choice(game, "rebels", "kill")[0] == "spend_focus"


def test_capture_settles_for_the_kill_when_the_squad_is_nearly_dead():
    game = duel(8)
    rebel = game.start.unit("Rebel")
    game.start = game.start.with_unit(rebel.but(harm=rebel.harm._replace(damage=4)))
    assert choice(game, "rebels", "capture")[0] == "fire"
