import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import kit
from kit.armies.files import to_bytes
from kit.cli import main
from kit.play import saves, settings_change
from kit.rulesets.evacuation.rules import attacks
from tests.armies.files import EVACUATION, LISTS, SHUTTLE, read, sample, zipped


def names(game, side):
    return [unit.name for unit in game.view().force(side)]


def test_an_import_is_one_logged_action_that_can_be_undone_saved_and_replayed():
    game = kit.Game(EVACUATION)
    before = game.view()
    (line,) = kit.read_army(EVACUATION, LISTS / "relief.ros", side="Attacker").join(game)
    assert names(game, "attacker") == ["Colonel Brûlé", "Rifles", "Rifles 2", "Gunship"]
    assert game.view().force("defender") == before.force("defender")
    assert "relief.ros" in line.text and "602.5 points" in line.text and "off the list: Command" in line.text
    assert saves.from_text(saves.to_text(game)).view() == game.view()
    assert settings_change.replayed(game, EVACUATION.variant(points=900)).view() == game.view()
    game.undo()
    assert game.view() == before


def test_a_name_that_stays_in_the_game_is_not_taken():
    game = kit.Game(EVACUATION)
    read("Name,Side\nAlpha,Attacker\nPlatoon,Attacker").join(game, replace=False)
    assert names(game, "attacker")[-2:] == ["Alpha 2", "Platoon 2"] and "Alpha" in names(game, "defender")


def test_a_list_that_fails_at_its_last_unit_changes_nothing():
    game = kit.Game(SHUTTLE)
    with pytest.raises(kit.KitError, match="up to 8 ships"):
        read("Name,Side,Ship\n" + "Red,Rebels,X-wing\n" * 9, scenario=SHUTTLE).join(game)
    assert not game.steps and names(game, "rebels") == ["Red 1", "Gold 1"]


def test_the_games_own_rules_refuse_a_late_list_and_the_umpire_may_allow_it():
    game, army = kit.Game(EVACUATION, seed=1), kit.read_army(EVACUATION, LISTS / "garrison.csv")
    game.act("finish_deploying")
    game.act("start_battle", lead="Platoon")
    with pytest.raises(kit.Refusal, match="before the battle") as refusal:
        army.join(game, replace=False)
    assert refusal.value.rule == "E1"
    _, exception = army.join(game, replace=False, umpire=True)
    assert "umpire allows" in exception.text


def test_a_new_defending_fleet_voids_the_secret_pick_which_no_list_gives_away():
    scenario, saved = kit.load("agent-extraction"), set()
    for ship in ("Amber", "Basalt"):
        game = kit.Game(scenario)
        game.act("choose_attacker", real_table=True)
        game.act("pick", ship=ship)
        saved.add(to_bytes(game))
    assert len(saved) == 1
    fleet = "Name,Side,Squadron,Tier,Crew,Assault,Point defence\nJade,Defender,Gems,2,4,2,1"
    assert read(fleet, scenario=scenario).join(game)[-1].rule == "A2"
    assert game.view("umpire").agent == "" and game.view().unit("Jade").crew == 4


MISUSES = {
    "'scenario' is 'evacuation'.*kit.load": lambda game, army, path: kit.read_army("evacuation", path),
    "'path' is None": lambda game, army, path: kit.read_army(EVACUATION, None),
    "'side' is 1": lambda game, army, path: kit.read_army(EVACUATION, LISTS / "relief.ros", side=1),
    "'game' is .*kit.Game": lambda game, army, path: kit.save_army(EVACUATION, path),
    "'side' is True": lambda game, army, path: kit.save_army(game, path, side=True),
    "could not be saved": lambda game, army, path: kit.save_army(game, path / "a.csv"),
    "'game' is 'evacuation'": lambda game, army, path: army.join("evacuation"),
    "'umpire' is 'no'": lambda game, army, path: army.join(game, umpire="no"),
    "'replace' is 'no'": lambda game, army, path: army.join(game, replace="no"),
}


@pytest.mark.parametrize("cause", MISUSES)
def test_a_wrong_argument_is_named_and_changes_nothing(cause, tmp_path):
    game = kit.Game(EVACUATION)
    with pytest.raises(kit.KitError, match=cause):
        MISUSES[cause](game, read(sample("garrison.csv")), tmp_path / "a.csv")
    assert not game.steps and not list(tmp_path.iterdir())


def test_a_twin_linked_weapon_from_a_roster_rerolls_its_misses():
    game = kit.Game(EVACUATION)
    read(sample("relief.ros"), "a.ros").join(game)
    gunship = game.view().unit("Gunship")
    assert [
        attacks.aim(EVACUATION.settings, gunship, gun)[0].weapon.twin_linked for gun in (None, "meltagun")
    ] == [True, False]


def check(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    result = CliRunner().invoke(main, ["check", str(tmp_path / name)])
    return result.exit_code, result.output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "content", "code", "told"),
    [
        ("a.ros", sample("relief.ros"), 0, "Evacuation! as a BattleScribe 2.03 roster"),
        ("a.xws", sample("ambush.xws"), 0, "4 units, 108 points"),
        ("a.json", sample("ambush.xws"), 0, "XWS squad"),
        ("a.csv", sample("garrison.csv"), 0, "has 1387.5 points, and may have 1000"),
        ("a.csv", "Name,Side,Res\nA,blue,5", 0, "Read for The Research Lab"),
        ("a.csv", "Name,Res\nA,5", 0, "fits The Research Lab as well"),
        ("a.csv", "Name,Res,Scenario\nA,5,The Research Lab", 0, "Read for The Research Lab"),
        ("a.csv", "Name,Side,Scout\nA,defender,2", 1, "Line 2: Scout is '2'"),
        ("a.ros", "<roster", 1, "cut short"),
    ],
    ids=range(9),
)
def test_kit_check_says_what_it_understood_or_what_is_wrong(tmp_path, name, content, code, told):
    exit_code, output = check(tmp_path, name, content)
    assert exit_code == code and told in output, output


GOOD = {name: sample(name).encode() for name in ("relief.ros", "old-guard.ros", "ambush.xws", "garrison.csv")}
GOOD["relief.rosz"] = zipped({"a.ros": sample("relief.ros")})
ODD = [
    b'"',
    b",",
    b"\n",
    b"-",
    b"1e999",
    b"nan",
    b"null",
    b"[]",
    b"{}",
    b"\\ud800",
    b"\x00",
    b"9" * 30,
    b"&#10;",
]


def read_or_refused(name, content):
    scenario = SHUTTLE if name.endswith(".xws") else EVACUATION
    game = kit.Game(scenario)
    try:
        draft = read(content, name, scenario)
        assert str(draft).encode()
        draft.join(game)
    except kit.KitError as error:
        assert str(error).encode() and not game.steps
    else:
        assert len(game.steps) == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", GOOD)
@given(content=st.binary(max_size=200))
def test_any_bytes_are_read_or_refused(name, content):
    read_or_refused(name, content)


@pytest.mark.slow
@pytest.mark.parametrize("name", GOOD)
@given(data=st.data())
def test_any_damage_to_a_good_file_is_read_or_refused(name, data):
    content = GOOD[name]
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 8))
        content = content[:at] + data.draw(st.sampled_from(ODD) | st.binary(max_size=4)) + content[at + cut :]
    read_or_refused(name, content)
