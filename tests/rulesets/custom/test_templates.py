"""The twelve templates, and a worked case of each."""

import re
from pathlib import Path

import pytest

import kit
from kit.rulesets.custom import templates
from kit.rulesets.custom.parts import places
from tests.harness.test_every_ruleset import seen_by
from tests.rulesets.custom.positions import begun, destroy, end_turns, put, step, to_the_end, totals


def test_there_are_twelve_short_credited_templates_and_still_five_bundled_scenarios():
    assert len(templates.names()) == 12 and len(kit.bundled()) == 5
    for name in templates.names():
        scenario = kit.load(templates.path(name))
        assert scenario == kit.load(name) and (scenario.name, scenario.ruleset) == (name, "custom")
        assert len(templates.path(name).read_text(encoding="utf-8").splitlines()) <= 80
        assert scenario.credit.startswith("After ") and all(scenario.briefing)


def test_no_template_is_named_in_the_kit():
    names = "|".join(name.replace("-", "[-_]") for name in templates.names() if "-" in name)
    files = Path(kit.__file__).parent.rglob("*.py")
    assert [path for path in files if re.search(names, path.read_text(encoding="utf-8"))] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", templates.names())
def test_both_sides_can_win(name):
    scenario, winners = kit.load(name), set()
    for seed in range(60):
        winners.add(scenario.simulate(1, seed).outcomes[0].winner)
        if winners >= set(scenario.sides):
            break
    assert winners >= set(scenario.sides)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["signal-posts", "salvage", "core-recovery", "breakout"])
def test_the_computer_pursues_what_is_held_carried_tested_or_left_by(name):
    assert kit.load(name).simulate(8, styles={"red": "random"}).winner["blue"] >= 0.75


def test_three_ridges_own_and_enemy_objectives_with_a_contested_centre_is_two_to_nothing():
    game = begun("three-ridges")
    own, theirs = (game.view().marker(f"{side} ridge").at for side in ("Attacker", "Defender"))
    put(game, {"Defender squad 1": (10, 44), "Defender squad 2": (20, 44)})
    put(game, {"Attacker squad 1": own, "Attacker squad 2": theirs})
    put(game, {"Attacker squad 3": (36, 20.5), "Defender squad 3": (36, 27.5)})
    assert totals(game) == (2, 0)
    destroy(game, "Defender squad 3")
    assert totals(game) == (3, 0)


def test_supply_drop_refuses_an_objective_16_inches_from_the_centre():
    game = kit.Game(kit.load("supply-drop"), seed=1)
    game.act("roll_set_up")
    with pytest.raises(kit.Refusal, match='16" from the centre: it must be at least 18"'):
        game.act("place_objective", to=(20, 24))
    game.act("place_objective", to=(10, 10))
    with pytest.raises(kit.Refusal, match="quarter has one already"):
        game.act("place_objective", to=(24, 8))


def test_supply_drop_deploys_three_of_seven():
    game = kit.Game(kit.load("supply-drop"), seed=1)
    game.act("add_unit", side="blue", name="Seventh")
    while game.view().phase != "deploy":
        step(game)
    with pytest.raises(kit.Refusal, match="exactly 3 units"):
        game.act("move", unit="Seventh", to=(6, 3))
    game.act("assign", unit="Blue squad 1")
    game.act("move", unit="Seventh", to=(6, 3))
    game.act("start_battle")
    on = [unit.name for unit in game.view().force("blue") if unit.on_table]
    assert on == ["Blue squad 2", "Blue squad 3", "Seventh"]


def test_secret_objective_looks_the_same_to_the_others_whatever_the_pick():
    games = [kit.Game(kit.load("secret-objective"), seed=1) for _ in range(2)]
    for game, pick in zip(games, ("Objective 1", "Objective 2"), strict=True):
        for _ in range(4):
            step(game)
        game.act("pick_objective", side="attacker", objective=pick, seat="attacker")
        game.act("start_battle")
        destroy(game, *(unit.name for unit in game.view().force("defender")))
        put(game, {"Attacker squad 1": game.view().marker("Objective 1").at})
    while not games[0].over:
        assert all(seen_by(games[0], viewer) == seen_by(games[1], viewer) for viewer in ("defender", "table"))
        assert games[0].view("attacker") != games[1].view("attacker")
        for game in games:
            end_turns(game)
    assert [game.score().winner for game in games] == ["attacker", "defender"]
    assert games[1].view("defender").secrets[0].objective == "Objective 2"


def test_relief_at_four_to_three_is_a_draw():
    game = begun("relief")
    put(game, {"Assault squad 1": (6, 40), "Assault squad 2": (66, 40), "Rifle squad 1": (36, 46)})
    game.act("leave", unit="Rifle squad 1")
    destroy(game, "Assault squad 3", "Assault squad 4")
    assert totals(to_the_end(game)) == (4, 3) and game.score().winner == "draw"


def test_relief_shells_each_deployed_defender_and_lets_only_them_leave():
    game = kit.Game(kit.load("relief"), seed=1)
    game.act("roll_set_up")
    game.act("start_battle", dice=[1, 2, 3, 6])
    assert [len(unit.models) for unit in game.view().force("defender")] == [4, 4, 5, 5, 5, 5, 5, 5]
    assert [each.text for each in game.view().reminders] == ["Rifle squad 3: The unit starts pinned."]
    with pytest.raises(kit.KitError, match="No rule lets Rifle squad 8 leave"):
        end_turns(game).act("leave", unit="Rifle squad 8")


def test_scattered_relics_has_exact_odds():
    odds = kit.load("scattered-relics").odds
    assert dict(odds.game_length()) == pytest.approx({5: 1 / 3, 6: 1 / 3, 7: 1 / 3})
    assert dict(odds.arrivals()) == pytest.approx({2: 2 / 3, 3: 2 / 9, 4: 1 / 9})
    assert dict(odds.objectives()) == pytest.approx({3: 1 / 3, 4: 1 / 3, 5: 1 / 3})
    assert list(odds.maps().values()) == pytest.approx([1 / 3] * 3)


def test_scattered_relics_leaves_24_inches_between_the_zones_on_every_map():
    mission = kit.load("scattered-relics").mission
    for name in places.maps(mission):
        blue, red = (places.ground(mission, "own zone", side, name) for side in mission.sides)
        assert blue.distance(red) == pytest.approx(24, abs=0.02)


def test_breakout_three_of_six_against_two_of_five_is_five_to_two():
    game = kit.Game(kit.load("breakout"), seed=1)
    game.act("remove_unit", unit="Red leader")
    game.act("roll_set_up")
    game.act("start_battle")
    game.act("roll_reserves")
    for unit in ("Blue squad 1", "Blue squad 2", "Blue squad 3", "Red squad 1", "Red squad 2", "Red probe"):
        put(game, {unit: (10, 46 if unit.startswith("Blue") else 1)})
        game.act("leave", unit=unit)
    assert totals(game) == (5, 2)


def test_reinforcements_come_on_in_their_waves_and_red_goes_first():
    game, on = begun("reinforcements"), {}
    assert game.view().playing == "red"
    with pytest.raises(kit.Refusal, match="impassable"):
        game.act("move", unit="Red unit 1", to=(9, 23))
    while not game.over:
        on[game.view().turn] = sum(unit.on_table for unit in game.view().force("blue"))
        end_turns(game)
    assert [on[turn] for turn in (4, 5, 9, 10, 15)] == [2, 4, 4, 6, 6] and max(on) == 15


def test_signal_posts_is_seven_to_three():
    game = end_turns(begun("signal-posts"))
    put(game, {"Blue squad 1": (18, 18), "Blue squad 2": (36, 15), "Red squad 1": (54, 18)})
    assert sum(paid.points for paid in end_turns(game, 2).view().paid) == 3
    put(game, {"Red squad 2": (33, 21), "Red squad 3": (39, 21)})
    end_turns(game)
    destroy(game, "Red squad 1", "Red squad 2", "Red squad 3")
    assert totals(to_the_end(game)) == (7, 3)


def test_signal_posts_on_a_real_table_asks_only_at_its_three_counts():
    game = begun("signal-posts", real_table=True)
    for turn, holders in ((2, "blue blue red"), (4, "blue red red"), (6, "blue blue nobody")):
        end_turns(game, 2)
        assert (game.view().turn, game.view().phase) == (turn, "ask")
        game.act("report", **{f"holds/Post {n}": side for n, side in enumerate(holders.split(), 1)})
    assert game.over and totals(game) == (7, 3)


def test_salvage_crates_go_with_their_carriers_and_are_dropped():
    game = begun("salvage")
    with pytest.raises(kit.Refusal, match='must be within 1"'):
        game.act("pick_up", unit="Blue squad 1", objective="Centre crate")
    put(game, {"Blue squad 1": (36, 23)})
    game.act("pick_up", unit="Blue squad 1", objective="Centre crate")
    game.act("edit_unit", unit="Blue squad 1", name="Porters")
    put(game, {"Porters": (30, 20)})
    assert totals(game) == (1, 0)
    destroy(game, "Porters")
    assert totals(game) == (0, 0) and game.view().marker("Centre crate").at == pytest.approx((30, 20))


def test_core_recovery_is_worth_five_for_all_four_and_ends_when_both_have_them():
    game = begun("core-recovery")
    for side in ("Blue", "Red"):
        for number, marker in enumerate(game.view().markers, 1):
            assert not game.over
            put(game, {f"{side} squad {number}": marker.at})
            game.act("try_objective", unit=f"{side} squad {number}", objective=marker.name, dice=[4])
            if number == 1:
                assert game.score()[side.lower()] == {"Blue": 0.5, "Red": 1.5}[side]
        assert game.score()[side.lower()] == 5
    assert game.over and game.score().winner == "draw"


def test_last_stand_goes_on_at_seven_of_24_and_ends_with_the_turn_at_six():
    game = begun("last-stand")
    assert sum(unit.size for unit in game.view().force("red")) == 24
    destroy(game, "Red warband 1", "Red warband 2", "Red warband 3")
    game.act("lose", unit="Red warband 4", models=2)
    assert not end_turns(game).over
    game.act("lose", unit="Red warband 4")
    assert not game.over and end_turns(game).over and game.view().turn == 2


def test_last_stand_measures_in_centimetres():
    game = begun("last-stand")
    assert game.view().units[0].radius == pytest.approx(1.25) and "8 cm" in game.scenario.summaries["M4"]
    put(game, {"Blue warband 1": (60, 60)})
    alone = game.score()["blue"]
    put(game, {"Red leader": (60, 69)})
    assert game.score()["blue"] == alone - 1


def test_ground_held_stays_held_after_walking_away():
    game = kit.Game(kit.load("ground-held"))
    game.act("roll_set_up", dice=[6, 1])
    game.act("start_battle")
    put(game, {"Blue squad 1": (18, 14), "Blue squad 2": (54, 14)})
    put(game, {"Blue squad 1": (6, 4), "Blue squad 2": (66, 4)})
    put(end_turns(game), {"Red squad 1": (18, 34)})
    assert totals(end_turns(game)) == (3, 0) and totals(end_turns(game)) == (3, 1)
