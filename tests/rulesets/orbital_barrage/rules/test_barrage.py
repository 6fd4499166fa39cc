"""B4 to B11."""

import pytest

import kit
from kit.rulesets.orbital_barrage.rules import meteors
from kit.rulesets.orbital_barrage.state import Trooper
from tests.rulesets.checks import refused, told
from tests.rulesets.orbital_barrage.positions import AWAY, declared, deployed, in_turn, land

RADIUS = 12.5 / 25.4
# The heavy meteor will land at (36, 25): these are 1", 2" and 3" from it.
THREE = {"Spear squad": [(39, 25)] * 5, "Lance squad": [(37, 25)] * 5, "Picket squad": [(34, 25)] * 5}


def strength(game, unit):
    squad = game.view().unit(unit)
    return len(squad.models), squad.pins


def test_a_plot_with_two_heavy_meteors_is_refused(barrage):
    refused(deployed(barrage), "B4", "plot", heavy=["A1", "B2"], light=["C3"])


def test_a_plot_off_the_grid_is_refused_in_secret(barrage):
    with pytest.raises(kit.Refusal, match=r"\(7, 12\).*B5") as refusal:
        deployed(barrage).act("plot", heavy=[(7, 12)], light=["A1", "B2"])
    assert refusal.value.secret_to == "defender"


def test_an_allowed_plot_stays_secret(barrage):
    game = deployed(barrage)
    game.act("plot", heavy=[(7, 12)], light=["a 1", "B2"], umpire=True)
    assert "(7, 12)" in told(game.log("defender")) and "(7, 12)" not in told(game.log("attacker"))
    assert "umpire allows" in told(game.log("attacker"))


def test_two_meteors_on_one_point_follow_the_ruling(barrage):
    assert deployed(barrage).act("plot", heavy=["C4"], light=["C4", "D4"])
    refused(deployed(barrage, same_point="forbidden"), "B4", "plot", heavy=["C4"], light=[(18, 24), "D4"])


@pytest.mark.parametrize(("model", "struck"), [((2.4, 0), True), ((1.85, 1.85), False), ((3, 0), False)])
def test_a_light_template_is_four_inches_across(barrage, model, struck):
    unit = Trooper(name="One", side="attacker", models=[model], placed=True)
    assert bool(meteors.under(barrage.settings, "light", (0, 0), unit)) == struck


@pytest.mark.parametrize(("reading", "struck"), [("stated", False), ("stand-in", True)])
def test_the_heavy_template_follows_the_ruling(barrage, reading, struck):
    game = declared(barrage, units={"Lance squad": [(42.4, 25)]}, large_template=reading)
    assert ("strikes Lance squad" in told(land(game, "1", "N"))) == struck


def test_a_meteor_may_land_off_the_table(barrage):
    game = declared(barrage, heavy=(0, 24))
    assert "off the table" in told(land(game, "0", "left"))
    assert game.view().meteors[0].landing == (-10, 24)


def test_the_declaration_says_who_may_dash(barrage):
    game = declared(
        barrage, units={"Lance squad": [(40 + RADIUS, 24)], "Blade squad": [(36, 28.01 + RADIUS)]}
    )
    assert 'Lance squad is 4" from grid F-4 and may dash to cover (B7)' in told(game.log())
    assert "not within" in refused(game, "B7", "dash", unit="Blade squad")
    assert "passes" in told(game.act("dash", unit="Blade squad", measured=True, dice="1"))


def test_a_dash_is_a_test_then_a_move_of_ten_inches_in_all(barrage):
    game = declared(barrage, units={"Lance squad": [(38, 24)]})
    refused(game, "B7", "move", unit="Lance squad", to=(39, 24))
    game.act("dash", unit="Lance squad", dice="7")
    game.act("move", unit="Lance squad", to=(44, 24))
    game.act("move", unit="Lance squad", to=(48, 24))
    refused(game, "B7", "move", unit="Lance squad", to=(48.1, 24))
    land(game, "1", "N")
    refused(game, "B10", "move", unit="Lance squad", to=(47, 24))


def test_pins_make_a_dash_harder_and_there_is_one_try(barrage):
    game = declared(barrage, units={"Lance squad": [(38, 24)]})
    game.act("pin", unit="Lance squad", pins=2)
    assert "needs 5 or less to dash, and fails" in told(game.act("dash", unit="Lance squad", dice="6"))
    refused(game, "B7", "dash", unit="Lance squad")


def test_a_unit_that_kept_its_order_cannot_react(barrage):
    game = declared(barrage, units={"Lance squad": [(38, 24)]})
    game.act("give_order", unit="Lance squad", order="kept")
    assert "cannot react" in refused(game, "B7", "dash", unit="Lance squad")


def test_a_dash_after_the_scatter_is_refused(barrage):
    game = declared(barrage, units={"Lance squad": [(38, 24)]})
    land(game, "1", "N")
    assert "before any scatter" in refused(game, "B7", "dash", unit="Lance squad")


def test_no_seat_can_scatter_away_the_other_sides_dash(barrage):
    game = declared(barrage, units={"Lance squad": [(38, 24)], "Core squad": [(34, 24)]})

    def barred(seat):
        with pytest.raises(kit.KitError, match=f"to do, not the {seat}"):
            game.act("scatter", seat=seat)

    barred("attacker")
    game.act("stay", unit="Core squad", seat="defender")
    barred("defender")
    game.act("dash", unit="Lance squad", dice="1", seat="attacker")
    barred("defender")
    game.act("move", unit="Lance squad", to=(44, 24), seat="attacker")
    game.act("scatter", seat="defender")
    assert game.view().phase == "damage"


def test_seven_hits_on_three_units_are_three_two_two_with_a_pin_each(barrage):
    game = declared(barrage, units=THREE)
    land(game, "1", "N")
    log = told(game.act("damage", dice=["7", "1 2 3", "2 2", "9 0"]))
    assert "7 hits at SV5: 3 on Lance squad, 2 on Picket squad and 2 on Spear squad" in log
    assert [strength(game, f"{unit} squad") for unit in ("Lance", "Picket", "Spear")] == [
        (4, 1),
        (5, 1),
        (3, 1),
    ]


@pytest.mark.parametrize(
    ("reading", "dice", "shared"),
    [
        ("dropped", [], "2 on Lance squad, 2 on Picket squad and 2"),
        ("diced", ["6"], "2 on Picket squad and 3 on"),
    ],
)
def test_spare_hits_follow_the_ruling(barrage, reading, dice, shared):
    game = declared(barrage, units=THREE, spare_hits=reading)
    land(game, "1", "N")
    assert shared in told(game.act("damage", dice=["7", *dice, "roll", "roll", "roll"]))


@pytest.mark.parametrize(("reading", "pins"), [("none", 0), ("one", 1)])
def test_a_pin_without_a_hit_follows_the_ruling(barrage, reading, pins):
    game = declared(barrage, units=THREE, pin_without_hit=reading)
    land(game, "1", "N")
    game.act("damage", dice=["1", "1"])
    assert strength(game, "Spear squad") == (5, pins)


def test_a_light_meteor_does_d5_hits_at_sv3(barrage):
    game = declared(barrage, heavy="LS8", light=["F4", "RS8"], units={"Lance squad": [(36, 25)] * 5})
    game.act("scatter", dice=["10", "N", "1", "N", "10", "N"])
    game.act("damage")
    assert "does 2 hits (a D10 halved, rounding up) at SV3" in told(game.act("damage", dice=["3", "4 5"]))
    assert strength(game, "Lance squad") == (4, 1)


def test_more_hits_than_models_are_spread_evenly(barrage):
    game = declared(barrage, units={"Lance squad": [(36, 25), (37, 25), (38, 25)]})
    land(game, "1", "N")
    game.act("damage", dice=["4", "1", "5", "1 2"])  # one model saves twice, and two save once
    assert game.view().unit("Lance squad").models == ((37, 25), (38, 25))


def test_cover_and_digging_in_add_to_the_save(barrage):
    game = in_turn(barrage, 1)
    game.act("move", unit="Core squad", to=(48, 20))
    game.act("dig_in", unit="Core squad")
    game.act("end_turn")
    game.act("declare")
    game.act("scatter", real_table=True)
    log = told(game.act("damage", struck=["Core squad"], dice=["2", "6 7"]))
    assert (
        "As ticked" in log
        and "saves on 6 or less (Res 7, dug in +2, cover +2, SV -5). It loses 1 model" in log
    )


def test_the_next_plot_comes_after_the_damage(barrage):
    game = declared(barrage)
    refused(game, "B8", "plot", **AWAY)
    land(game, "1", "N")
    refused(game, "B10", "end_turn")
    for _ in range(3):
        game.act("damage")
    refused(game, "B11", "end_turn")
    game.act("plot", **AWAY)
    refused(game, "B11", "plot", **AWAY)
