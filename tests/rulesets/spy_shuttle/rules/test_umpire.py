import pytest

import kit
from kit.rulesets.spy_shuttle.rules import targets
from tests.rulesets.spy_shuttle.positions import game_at, ship, shuttle, unit
from tests.rulesets.spy_shuttle.rules.test_ships import SETTINGS


def test_only_the_umpire_changes_a_ships_figures_and_they_then_count():
    game = game_at("combat", shuttle((700, 450)), ship("Rebel", "xwing", (500, 450), skill=4, damage=4))
    with pytest.raises(kit.Refusal, match="Only the umpire"):
        game.act("set_figures", unit="Rebel", attack=4)
    with pytest.raises(kit.KitError, match="no hull"):
        game.act("set_figures", unit="Rebel", hull=2, umpire=True)
    game.act("set_figures", unit="Rebel", attack=5, actions=["boost"], umpire=True)
    assert [shot.attack for shot in targets.shots(SETTINGS, game.view(), unit(game, "Rebel"))] == [5]
    game.act("extra_action", unit="Rebel", umpire=True)
    game.act("sidestep", how="boost straight")
    assert unit(game, "Rebel").base.at == pytest.approx((580, 450))


def test_an_extra_attack_ignores_the_arc_and_leaves_the_ships_own():
    ships = (
        shuttle((300, 450)),
        ship("Rebel", "xwing", (500, 450), skill=4),
        ship("TIE", "tiefighter", (700, 450)),
    )
    game, dice = game_at("combat", *ships), ["hit hit hit blank", "evade"]
    game.act("extra_attack", unit="Rebel", target="Shuttle", attack=4, agility=1, umpire=True, dice=dice)
    assert game.view().shuttle.harm.damage == 2 and not unit(game, "Rebel").fired
