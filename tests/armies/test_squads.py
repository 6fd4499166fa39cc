import json

import pytest

import kit
from tests.armies.files import SHUTTLE, read, sample, units

AMBUSH = sample("ambush.xws")


def squad(*pilots, faction="rebel"):
    return json.dumps({"faction": faction, "pilots": pilots})


def xws(text):
    return read(text, "a.xws", SHUTTLE)


def test_a_squad_gives_ships_skills_and_ion_weapons_and_tells_the_rest():
    draft, game = xws(AMBUSH), kit.Game(SHUTTLE)
    draft.join(game)
    assert [(s.name, s.kind, s.skill, s.ion, s.on_table) for s in game.view().force("rebels")] == [
        ("Gray Squadron", "ywing", 4, True, True),
        ("Ten Numb", "bwing", 8, True, True),
        ("clubchampion", "xwing", 2, False, True),
    ]
    for told in ("r2astromech", "the pilot's ability", "does not know this pilot", "'yt1300'"):
        assert told in str(draft)
    assert not draft.may_change_side
    assert read("Name,Ship\nA,TIE fighter", scenario=SHUTTLE).may_change_side


def test_an_ion_weapon_on_the_wrong_ship_is_left_out():
    draft = xws(squad({"name": "rookiepilot", "ship": "xwing", "upgrades": {"cannon": ["ioncannon"]}}))
    assert not units(draft)["Rookie"].ion and "Left out: ioncannon" in str(draft)


def test_an_imperial_squad_replaces_the_escorts_and_keeps_the_shuttle():
    game = kit.Game(SHUTTLE)
    xws(squad({"name": "howlrunner", "ship": "tiefighter"}, faction="imperial")).join(game)
    assert [ship.name for ship in game.view().force("empire")] == ["Shuttle", "Howlrunner"]
    game.act("finish_field")
    game.act("start_battle")
    assert game.view().turn == 1


def test_a_list_can_edit_the_one_shuttle_but_not_add_another():
    game, rows = kit.Game(SHUTTLE), "Name,Side,Ship,Pilot skill\nCourier,Empire,Shuttle,5\n"
    read(rows, scenario=SHUTTLE).join(game, replace=False)
    assert (game.view().shuttle.name, game.view().shuttle.skill) == ("Courier", 5)
    with pytest.raises(kit.KitError, match="two shuttles"):
        read(rows + "Decoy,Empire,Shuttle,5", scenario=SHUTTLE).join(game)


def test_a_squad_reads_the_same_however_it_was_saved():
    shouted = AMBUSH.replace('"pilots"', '"Pilots"').replace("rebel", "Rebels").replace("ywing", "Y-Wing")
    for content in ("\ufeff" + AMBUSH.replace("\n", "\r\n"), AMBUSH.encode("utf-16"), shouted):
        assert units(xws(content)) == units(xws(AMBUSH))


REFUSED = {
    "second edition": squad({"id": "bluesquadronescort"}, faction="rebelalliance"),
    "faction is 'scum'": squad(faction="scum"),
    "no list of 'pilots'": "[]",
    "Pilot 1 needs": squad({"name": "rookiepilot"}),
    "listed by slot": squad({"name": "rookiepilot", "ship": "xwing", "upgrades": [1]}),
    "cut short": AMBUSH[:100],
    "'pilots' twice": '{"pilots": [], "Pilots": []}',
    "nested too deeply": "[" * 100_000,
    "60 levels": "[" * 61 + "]" * 61,
    "the limit is 120": squad(*[{}] * 121),
    "the limit is 1 MB": AMBUSH + " " * 1_000_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_squad_is_refused_with_its_cause(cause):
    with pytest.raises(kit.KitError, match=f"^a.xws.*{cause}"):
        xws(REFUSED[cause])
