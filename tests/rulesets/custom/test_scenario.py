"""A mission as a Scenario: its settings, its studies, its lists and its saved games."""

import pytest

import kit
from kit.play.session import Session
from kit.rulesets.custom import templates
from kit.simulation import runs
from tests.rulesets.custom.positions import begun, end_turns
from tests.scenario.test_variants import check


def test_a_variant_changes_the_rules_the_odds_and_the_file(tmp_path):
    original = kit.load("supply-drop")
    variant = original.variant(length_turns=4, gun_range=24).titled("A Short Drop")
    assert "lasts 4 turns" in variant.summaries["M8"] and list(variant.odds.game_length()) == [4, 5]
    assert variant.varied_rules() == ["M8"] and variant.changes()[0] == "Game length: turns: 4"
    (tmp_path / "short.toml").write_text(variant.to_toml(), encoding="utf-8")
    again = kit.load(tmp_path / "short.toml")
    assert (
        again.mission == variant.mission and again.is_like(original) and not again.is_like(kit.load("relief"))
    )
    with pytest.raises(kit.KitError, match="Did you mean 'length_turns'"):
        original.variant(lenght_turns=4)


def test_a_saved_game_holds_its_whole_mission(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(templates.path("salvage").read_text(encoding="utf-8").replace("Salvage", "Mine"), "utf-8")
    game = begun(kit.load(file).variant(carry_load=2))
    kit.save_game(game, tmp_path / "game.json")
    file.unlink()
    opened = kit.open_game(tmp_path / "game.json")
    assert opened.scenario.summaries == game.scenario.summaries and opened.scenario.changes()
    assert end_turns(opened).view() == end_turns(game).view()


def test_each_mission_is_offered_only_its_own_saved_games():
    session = Session(kit.Game(kit.load("relief")))
    session.act("roll_set_up", {})
    assert len(session.saved_games.recent(5, kit.load("relief"))) == 1
    assert session.saved_games.recent(5, kit.load("salvage")) == []
    with pytest.raises(kit.KitError, match="That is a game of Salvage"):
        session.begin(kit.Game(kit.load("salvage")))


def test_an_army_list_is_saved_checked_and_brought_into_another_mission(tmp_path):
    kit.save_army(kit.Game(kit.load("breakout")), tmp_path / "blue.csv", "blue")
    assert check(tmp_path / "blue.csv", (tmp_path / "blue.csv").read_text(encoding="utf-8-sig"))[0] == 0
    game = kit.Game(kit.load("last-stand"), seed=1)
    kit.read_army(game.scenario, tmp_path / "blue.csv").join(game)
    probe = game.view().unit("Blue probe")
    assert not probe.scoring and probe.radius == pytest.approx(1.25) and len(game.view().force("blue")) == 7


@pytest.mark.slow
def test_workers_play_the_same_games_and_half_points_are_kept():
    scenario = kit.load("core-recovery").variant(length_turns=2)
    with runs.workers(1) as pool:
        assert scenario.simulate(4, executor=pool).outcomes == scenario.simulate(4).outcomes
    assert any(score % 1 for score in scenario.simulate(4).score("blue"))


@pytest.mark.slow
def test_its_numbers_can_be_swept_and_a_larger_force_wins_more():
    scenario = kit.load("signal-posts").variant(length_turns=3)
    few, many = scenario.sweep("first_force", (30, 250), games=4).results.values()
    assert few.winner["blue"] < many.winner["blue"]


@pytest.mark.parametrize("name", [*kit.bundled(), "relief"])
def test_a_scenario_can_be_a_key(name):
    assert {kit.load(name): name}[kit.load(name)] == name
