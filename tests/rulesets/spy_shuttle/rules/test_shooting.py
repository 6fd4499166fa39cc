"""Attacks, the shuttle's dial (S9, S10) and the result (S11, S12)."""

import pytest

import kit
from kit.rulesets.spy_shuttle.rules import manoeuvres, scoring
from tests.rulesets.checks import refused, told
from tests.rulesets.spy_shuttle.positions import WEST, duel, game_at, ship, shuttle, unit


def fire(game, *dice, **how):
    return told(game.act("fire", unit="Rebel", target="Shuttle", dice=dice, **how))


def prompts(game):
    return " ".join(
        prompt.text for prompt in game.scenario.rules.prompts(game.scenario.settings, game.view())
    )


@pytest.mark.parametrize(("damage", "top"), [(0, 4), (4, 4), (5, 3), (6, 2), (7, 1), (8, 0), (9, 0)])
def test_the_shuttles_dial_shrinks_with_its_hull(damage, top):
    dial = manoeuvres.dial(kit.load("spy-shuttle").settings, shuttle(damage=damage))
    assert max((manoeuvre.speed for manoeuvre in dial.values()), default=0) == top


def test_a_lost_speed_cannot_be_dialled_and_a_crippled_shuttle_never_moves():
    game = game_at("plan", shuttle(damage=6), ship("Rebel", "xwing", (900, 100)), planned=("rebels",))
    refused(game, "S9", "plan", side="empire", dials={"Shuttle": "3 straight"})
    game = game_at("move", shuttle(damage=8, ions=2), ship("Rebel", "xwing", (900, 100)))
    refused(game, "S9", "fly", unit="Shuttle")


@pytest.mark.parametrize(
    ("gap", "ion", "rocks", "dice"),
    [
        (100, False, [], "4 attack dice against 1"),
        (150, False, [], "3 attack dice against 1"),
        (250, False, [], "3 attack dice against 2"),
        (250, False, [(330, 450)], "obstructed: 3 attack dice against 3"),
        (50, True, [], "3 attack dice against 1"),
        (250, True, [(330, 450)], "obstructed: 3 attack dice against 2"),
    ],
)
def test_range_bonuses_are_for_primary_weapons_and_obstruction_is_for_all(gap, ion, rocks, dice):
    game = game_at(
        "combat",
        shuttle((500, 450)),
        ship("Rebel", "bwing", (440 - gap, 450), skill=4, ion=True),
        rocks=rocks,
    )
    assert dice in told(game.act("fire", unit="Rebel", target="Shuttle", ion=ion))


def test_a_target_near_enough_but_not_inside_the_arc_is_refused():
    ships = (
        shuttle((300, 600)),
        ship("TIE", "tiefighter", (540, 540)),
        ship("Rebel", "xwing", (300, 300), 0, skill=4),
    )
    assert "310.9 mm away inside the arc" in refused(
        game_at("combat", *ships), "base game", "fire", unit="Rebel", target="TIE"
    )


def test_the_ion_turret_ignores_the_arc_and_reaches_range_two():
    assert "ion turret" in fire(duel(0, "ywing", ion=True, facing=WEST), "b b b", ion=True)
    refused(
        duel(0, "ywing", gap=201, ion=True), "base game", "fire", unit="Rebel", target="Shuttle", ion=True
    )


def test_the_player_chooses_which_tokens_to_spend():
    game = duel(0, focus=1, lock="Shuttle")
    fire(game, "hit focus blank")
    with pytest.raises(kit.KitError, match="from: hit, focus, blank"):
        game.act("spend_lock", reroll=["blank", "blank"])
    game.act("spend_lock", reroll=["blank"], dice="focus")
    game.act("keep_dice", dice="blank")
    assert unit(game, "Shuttle").harm.damage == 1
    game.undo(agreed=True)
    game.act("spend_focus", dice="blank")
    assert (unit(game, "Shuttle").harm.damage, unit(game, "Rebel").lock) == (3, "")


def test_a_lock_outlasts_the_round_and_a_ship_may_hold_its_fire():
    game = duel(7, focus=1, lock="Shuttle")
    game.act("hold_fire", unit="Rebel")
    assert (game.view().turn, unit(game, "Rebel").focus, unit(game, "Rebel").lock) == (2, 0, "Shuttle")


def test_the_defender_chooses_too():
    game = game_at(
        "combat",
        shuttle(),
        ship("TIE", "tiefighter", (900, 450), focus=1, evade=1),
        ship("Rebel", "xwing", (700, 450), skill=4),
    )
    game.act("fire", unit="Rebel", target="TIE", dice=["hhh", "e f b"])
    game.act("spend_evade")
    game.act("keep_dice")
    assert unit(game, "TIE").harm.damage == 1


@pytest.mark.parametrize(
    ("before", "dice", "after"),
    [
        (2, ["hit crit blank", "blank"], 4),
        (3, ["hit crit blank", "blank", "direct"], 6),
        (4, ["hit crit blank", "evade", "other"], 5),
    ],
)
def test_evades_cancel_hits_first_and_only_a_critical_on_the_hull_can_be_a_direct_hit(before, dice, after):
    game = duel(before)
    fire(game, *dice)
    assert unit(game, "Shuttle").harm.damage == after


def test_a_wrong_symbol_is_explained():
    with pytest.raises(
        kit.KitError, match=r"'evade' is not on the attack die\. Type hit, critical, focus or blank"
    ):
        fire(duel(0), "hit hit evade")


def test_equal_skill_still_fires_back():
    game = game_at("combat", shuttle((500, 450)), ship("Rebel", "xwing", (700, 450), WEST, damage=4))
    assert "stays to fire back" in told(game.act("fire", unit="Shuttle", target="Rebel", dice=["h h", "b b"]))
    assert not game.over
    fire(game, "h h h", "b")
    assert game.over and unit(game, "Shuttle").harm.damage == 3


def test_the_odds_of_overkill_are_shown_before_the_shot():
    game = duel(7, gap=80, focus=1)
    odds = game.scenario.odds.cripple(1, 4, damage_taken=7, focus=True, direct_hits=True)
    assert f"{odds['crippled']:.1%} to cripple, {odds['destroyed']:.1%} to destroy" in prompts(game)


def test_an_ion_hit_does_one_damage_and_always_cripples_at_speed_one():
    game = duel(7, "bwing", ion=True)
    assert "The shuttle is crippled (S10)" in fire(game, "h c c", "b", ion=True)
    assert (unit(game, "Shuttle").harm.damage, unit(game, "Shuttle").ions) == (8, 1)


@pytest.mark.parametrize(
    ("kind", "damage", "settings", "survives"),
    [
        ("bwing", 9, {}, False),
        ("bwing", 9, {"ion_protects": "crippled-too"}, True),
        ("ywing", 9, {"ion_protects": "crippled-too"}, True),
        ("ywing", 9, {"ion_protects": "crippled-too", "ion_turret": "does-not"}, False),
        ("bwing", 7, {"shuttle_hull": 4}, True),
    ],
)
def test_when_an_ion_hit_cannot_destroy(kind, damage, settings, survives):
    game = duel(damage, kind, ion=True, settings=settings)
    fire(game, "h h h", "b", ion=True)
    assert unit(game, "Shuttle").on_table == survives and scoring.crippled(
        game.scenario.settings, unit(game, "Shuttle")
    )


@pytest.mark.parametrize(("reading", "shoots"), [("shoots", True), ("does-not", False)])
def test_whether_a_crippled_shuttle_shoots(reading, shoots):
    ships = (
        shuttle((500, 450), damage=8),
        ship("TIE", "tiefighter", (100, 100)),
        ship("Rebel", "xwing", (700, 450), WEST, skill=4),
    )
    game = game_at("combat", *ships, settings={"crippled_shuttle": reading})
    game.act("hold_fire", unit="Rebel")
    assert ("Shuttle may fire" in prompts(game)) == shoots
