"""Dials, moves and actions; reveals (S6, S7) and the escape (S8)."""

import pytest

import kit
from tests.rulesets.checks import refused, told
from tests.rulesets.spy_shuttle.positions import EAST, WEST, game_at, ship, shuttle, unit

PARKED = shuttle((200, 800), has_moved=True)


def flying(mover, dial, *others, **how):
    return game_at("move", mover, *others, dials={mover.name: dial}, **how)


def rebel(at=(500, 450), kind="xwing", **details):
    return ship("Rebel", kind, at, **details)


def test_dials_are_secret_until_they_are_flown_and_the_rebels_set_theirs_first():
    game = game_at("plan", shuttle(), rebel((900, 450)))
    with pytest.raises(kit.KitError, match="Did you mean '4 K-turn'"):
        game.act("plan", side="rebels", dials={"Rebel": "5 K-turn"})
    game.act("plan", side="rebels", dials={"Rebel": "4 K-turn"})
    assert game.view("empire").dials == {} and "K-turn" not in told(game.log("empire"))


@pytest.mark.parametrize(
    ("initiative", "order"),
    [("empire", ["TIE", "Shuttle", "Rebel"]), ("rebels", ["TIE", "Rebel", "Shuttle"])],
)
def test_ships_move_from_low_skill_up_and_initiative_breaks_ties(initiative, order):
    ships = shuttle(), rebel((1500, 450)), ship("TIE", "tiefighter", (200, 100), skill=1)
    game = game_at(
        "move", *ships, dials=dict.fromkeys(order, "2 straight"), settings={"initiative": initiative}
    )
    for name in order:
        if name != order[-1]:
            refused(game, "base game", "fly", unit=order[-1])
        game.act("fly", unit=name)
        game.act("focus")
    assert game.view().turn == 2 and not any(s.focus for s in game.view().units)


@pytest.mark.parametrize(
    ("stress", "dial", "after", "x", "acts"),
    [
        (0, "4 K-turn", 1, 700, False),
        (1, "4 K-turn", 1, 620, False),
        (1, "2 straight", 0, 620, True),
        (1, "3 straight", 1, 660, False),
    ],
)
def test_stress(stress, dial, after, x, acts):
    game = flying(rebel(stress=stress), dial, PARKED)
    game.act("fly", unit="Rebel")
    assert (unit(game, "Rebel").stress, round(unit(game, "Rebel").base.at[0]), bool(game.view().acting)) == (
        after,
        x,
        acts,
    )


def test_a_bump_costs_the_action_and_touching_ships_cannot_shoot():
    game = flying(rebel(), "2 straight", shuttle((650, 450), facing=WEST, has_moved=True))
    log = told(game.act("fly", unit="Rebel"))
    assert "stops short" in log and "is touching" in log and game.view().turn == 2


def test_an_asteroid_costs_the_action_a_die_and_the_attack():
    game = flying(rebel(damage=2), "2 straight", shuttle((800, 450), has_moved=True), rocks=[(620, 450)])
    log = told(game.act("fly", unit="Rebel", dice=["critical", "other"]))
    assert "hits asteroid 1" in log and "on an asteroid" in log and unit(game, "Rebel").harm.damage == 3


def test_the_template_alone_can_hit_an_asteroid():
    game = flying(rebel(), "4 straight", PARKED, rocks=[(600, 450)])
    assert "but takes no damage" in told(game.act("fly", unit="Rebel", dice="focus"))


def test_a_ship_with_any_part_off_the_table_is_destroyed():
    game = flying(rebel((1690, 450)), "2 straight", PARKED)
    game.act("fly", unit="Rebel")
    assert game.over and game.score().winner == "empire" and "no rebel ship" in game.score().verdict


@pytest.mark.parametrize(("ions", "x"), [(1, 400), (2, 320)])
def test_it_takes_two_ion_tokens_to_ionise_the_shuttle(ions, x):
    game = flying(shuttle(ions=ions), "3 straight", rebel((1500, 100), has_moved=True))
    game.act("fly", unit="Shuttle")
    assert (round(unit(game, "Shuttle").base.at[0]), unit(game, "Shuttle").ions) == (x, ions % 2)


def test_actions_belong_to_their_ships():
    game = game_at("move", shuttle((700, 450)), rebel((1100, 450), "awing"), acting="Shuttle")
    refused(game, "base game", "evade")
    game = game_at("move", shuttle((700, 450)), rebel((1061, 450), "awing"), acting="Rebel")
    refused(game, "base game", "lock", target="Shuttle")
    refused(game, "base game", "sidestep", how="barrel roll left")
    game.act("sidestep", how="boost straight")
    assert unit(game, "Rebel").base.at == pytest.approx((1141, 450))


@pytest.mark.parametrize(
    ("at", "rocks", "why"),
    [
        ((500, 830), [], "off the table"),
        ((500, 450), [(500, 530)], "asteroid"),
        ((200, 700), [], "another ship"),
    ],
)
def test_a_barrel_roll_may_not_end_on_anything_or_off_the_table(at, rocks, why):
    game = game_at("move", PARKED, rebel(at, "bwing"), acting="Rebel", rocks=rocks)
    assert why in refused(game, "base game", "sidestep", how="barrel roll left")


@pytest.mark.parametrize(
    ("reading", "x", "facing", "result"),
    [
        ("any-part", 1669, EAST, "escaped"),
        ("any-part", 1668, EAST, "Nobody"),
        ("all", 1669, EAST, "Nobody"),
        ("all", 1749, EAST, "escaped"),
        ("any-part", 150, WEST, "destroyed"),
    ],
)
def test_the_shuttle_leaves_by_the_far_edge_alone(reading, x, facing, result):
    game = flying(
        shuttle((x, 450), facing=facing),
        "1 straight",
        rebel((900, 100)),
        settings={"shuttle_leaves": reading},
    )
    game.act("fly", unit="Shuttle")
    assert result in game.score().verdict and game.over == (result != "Nobody")
