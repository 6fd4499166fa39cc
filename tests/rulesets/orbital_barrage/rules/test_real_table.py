import pytest

import kit
from tests.rulesets.checks import refused
from tests.rulesets.orbital_barrage.positions import AWAY, SOUTH, holding


def at_turn(barrage, turn):
    """A game with no armies entered, just after this turn's declaration."""
    game = kit.Game(barrage, seed=1, blank=True)
    game.act("use_real_table")
    game.act("scatter_objectives", dice=SOUTH)
    game.act("start_battle")
    game.act("plot", heavy=["C4"], light=["LS8", "RS8"])
    game.act("end_turn")
    game.act("declare")
    while game.view().turn < turn:
        game.act("scatter")
        game.act("plot", **AWAY)
        game.act("end_turn")
        game.act("declare")
    return game


def test_players_are_told_where_to_measure_and_roll_no_damage_for_the_kit(barrage):
    game = at_turn(barrage, 2)
    said = [line.text for line in game.act("scatter", dice=["7", "NE", "1", "S", "4", "100"])]
    assert said == [
        "Measure 7 inches north-east from C-4. Lay the 8-inch template: D8 hits at SV5.",
        "Measure 1 inch south from LS-8. Lay the 4-inch template: D5 hits at SV3.",
        "Measure 4 inches east (100°) from RS-8. Lay the 4-inch template: D5 hits at SV3.",
    ]
    assert game.view().phase == "plot"


def test_the_examples_units_are_neither_drawn_nor_scored(barrage):
    game = kit.Game(barrage)
    game.act("use_real_table")
    scene = barrage.rules.scene(barrage.settings, game.view())
    assert "squad" not in repr(scene) and "jungle" not in repr(scene.shapes)
    assert game.score()["defender"] == 0


@pytest.mark.parametrize(("broken", "points"), [(False, 2), (True, 3)])
def test_the_last_turns_ask_who_holds_what_and_an_extra_turn_asks_again(barrage, tmp_path, broken, points):
    game = at_turn(barrage, 6)
    game.act("scatter")
    game.act("plot", **AWAY)
    assert "Left debris" in refused(game, "B12", "end_turn")
    holding(game, "defender", "attacker", "nobody")
    game.act("report_break", broken=False)
    game.act("end_turn", dice="10")
    game.act("declare")
    game.act("scatter")
    *_, asked = barrage.rules.prompts(barrage.settings, game.view())
    assert asked.text == "Play turn 7. When it is over, who holds Right debris?"
    game.act("hold", objective="Right debris", holder="attacker")
    assert game.view().broken is None
    game.act("report_break", broken=broken)
    game.act("end_turn")
    kit.save_game(game, tmp_path / "game.json")
    opened = kit.open_game(tmp_path / "game.json")
    assert opened.over and (opened.score()["defender"], opened.score()["attacker"]) == (points, 5)
