"""Spreadsheets that people made themselves, and lists that were only pasted."""

import pytest

import kit
from tests.armies.files import SHUTTLE, read, units
from tests.armies.test_joining import check

OWN = "Unit,Role,Qty,Pts\nColonel,HQ,1,90\nPlatoon,Troop,x20,150\nGuns,Heavy,3 models,60\n"
PASTED = "++ Battalion [15 PL, 240pts] ++\n\n+ HQ +\n\nColonel [5 PL, 90pts]: Sword, Pistol\n"


def figures(text, scenario=None):
    found = units(read(text, scenario=kit.load(scenario or "evacuation")))
    return {name: (unit.size, unit.points) for name, unit in found.items()}


@pytest.mark.parametrize("scenario", ["evacuation", "orbital-barrage", "research-lab"])
@pytest.mark.parametrize(
    "total",
    [
        *("Total,Attacker,24,300", "Total points,,,300", "GRAND TOTAL:,,24,300", "Sub-total,,,210"),
        *("Troops total,,20,150", ",,Total,300", "Points left to spend (remaining),,,", "Total so far,,,300"),
    ],
)
def test_unit_role_qty_and_pts_are_read_and_totals_are_not_units(scenario, total):
    assert figures(OWN + total, scenario) == {"Colonel": (1, 90), "Platoon": (20, 150), "Guns": (3, 60)}


def test_a_total_with_a_side_is_no_unit_but_a_name_may_hold_the_word():
    text = "Name,Side,Models,Points\nTotal Carnage,Attacker,10,200\nTotal,Attacker,10,250\n"
    assert figures(text) == {"Total Carnage": (10, 200)}
    assert "row of totals. The units above it add up to 200 points" in str(read(text))


def test_a_role_is_a_slot_or_a_side_and_a_guess_is_told():
    draft = read(OWN + "Jet,Flyer,1,100\nTruck,Dedicated Transport,1,35\nMob,,5,10\n")
    slots = [unit.slot for unit in units(draft).values()]
    assert slots == ["hq", "troops", "heavy-support", "fast-attack", "troops"]
    for told in ("no Flyer slot", "Truck (35 points). A transport is part", "Bought as is not given"):
        assert told in str(draft)
    assert read("Unit,Role\nA,Attackers\nB,Defender").sides == ["defender", "attacker"]
    assert "no use for: Role" in str(read(OWN, scenario=kit.load("research-lab")))


def test_a_heading_gives_the_role_of_the_rows_under_it():
    draft = read("Unit,Qty,Pts\nHQ\nColonel,1,90\nElites\nScouts,5,70\nElites subtotal,,70\n")
    assert {name: unit.slot for name, unit in units(draft).items()} == {"Colonel": "hq", "Scouts": "elites"}
    assert "listed under Elites" in str(draft)


def test_the_kits_own_columns_win():
    draft = read("Unit,Name,Qty,Models,Role,Bought as\nRifles,Alpha,2,10,Transport,Elites")
    assert [(u.name, u.size, u.slot) for u in units(draft).values()] == [("Alpha", 10, "elites")]
    assert "no use for: Unit, Qty and Role" in str(draft)


@pytest.mark.parametrize(
    "text",
    [
        "Unit,Qty,Pts,Total\nMob,10,6,60",
        "Unit,Qty,Pts each\nMob,10,6",
        "Unit,Qty,Total pts\nMob,10,60",
        "Unit,Qty,Pts,Total\nMob,10,60,460",
    ],
)
def test_points_are_those_of_the_whole_unit(text):
    assert figures(text) == {"Mob": (10, 60)}


FLEET = (
    "Unit,Role,Qty,Pts\nAnvil,Battleship,1,180\nStone,Heavy cruisers,2,120\nSpare,Frigate,0,0\nTotal,,3,300"
)


def test_qty_counts_ships_and_a_class_gives_a_typical_profile():
    scenario = kit.load("agent-extraction")
    draft, game = read(FLEET, scenario=scenario), kit.Game(scenario, blank=True)
    draft.join(game)
    ships = [(ship.name, ship.squadron, ship.tier, ship.crew) for ship in game.view().units]
    assert ships == [("Anvil", "Anvil", 1, 7), ("Stone 1", "Stone", 2, 5), ("Stone 2", "Stone", 2, 5)]
    assert "a typical cruiser's" in str(draft) and "no use for: Pts" in str(draft)
    with pytest.raises(kit.KitError, match="Line 3: Qty is 'two'"):
        read(FLEET.replace(",2,", ",two,"), scenario=scenario)
    with pytest.raises(kit.KitError, match="no column for Tier"):
        read(OWN, scenario=scenario)


def test_qty_counts_fighters_which_share_the_rows_points():
    text = "Unit,Role,Qty,Pts\nWedge Antilles,,1,29\nGold,Y-wing,2,36\nTotal,,3,65"
    game = kit.Game(SHUTTLE)
    read(text, scenario=SHUTTLE).join(game)
    ships = [(ship.name, ship.kind, ship.points) for ship in game.view().force("rebels")]
    assert sorted(ships) == [
        ("Gold 1", "ywing", 18),
        ("Gold 2", "ywing", 18),
        ("Wedge Antilles", "xwing", 29),
    ]
    (namesake,) = units(read("Name,Side,Ship\nHowlrunner,Rebels,Y-wing", scenario=SHUTTLE)).values()
    assert namesake.pilot == "none"


def test_a_file_that_is_not_utf_8_is_told_how_to_save_it():
    with pytest.raises(kit.KitError, match='save it again as "CSV UTF-8"'):
        read(OWN.replace("Colonel", "Brûlé").encode("cp1252"))


@pytest.mark.parametrize("name", ["a.txt", "a.ros", "a.rosz", "a.json", "a.csv", "a.html", "a.md"])
def test_a_pasted_list_is_told_which_export_to_use(name, tmp_path):
    with pytest.raises(kit.KitError, match=r"copied as text.*In New Recruit, choose Export"):
        read(PASTED, name)
    code, output = check(tmp_path, name, PASTED)
    assert code == 1 and "In New Recruit, choose Export" in output


def test_a_pasted_list_is_told_only_of_the_scenarios_own_exports():
    with pytest.raises(kit.KitError, match=r"as text\. Put it in a spreadsheet"):
        read(PASTED, "a.txt", kit.load("orbital-barrage"))
    with pytest.raises(kit.KitError, match=r"as text\..* XWS"):
        read("Rookie Pilot (21)\nTotal: 21", "a.xws", SHUTTLE)


ROSTER = '{"roster": {"forces": [{"selections": [{"name": "Mob", "type": "model", "number": 5}]}]}}'


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.csv", OWN, "Read for Evacuation!"),
        ("a.csv", FLEET, "Read for Agent Extraction"),
        (
            "a.csv",
            OWN + "Titan,Heavy,1,900",
            "limit is 1000 points, and this is 200 over. Change it under Armies",
        ),
        ("a.json", ROSTER, "as a New Recruit roster: 1 unit"),
    ],
)
def test_kit_check_finds_the_scenario(tmp_path, name, content, told):
    code, output = check(tmp_path, name, content)
    assert code == 0 and told in output, output


def test_a_profiles_own_headings_are_read_and_an_odd_figure_never_stops_the_list():
    draft = read("Unit,T,W,Sv\nGuard,3,1,5+\nBikes,4(5),1,3\nLord,5,3,2+/4++\nSwarm,3,D3,7+\nMob,3,1,None\n")
    found = [(unit.toughness, unit.wounds_each, unit.save) for unit in units(draft).values()]
    assert found == [(3, 1, "5+"), (4, 1, "3+"), (5, 3, "2+"), (3, 0, "none"), (3, 1, "none")]
    assert "Wounds is 'D3', which is left unknown." in str(draft) and "Save is '5+'" not in str(draft)
