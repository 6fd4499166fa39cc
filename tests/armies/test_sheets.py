import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kit
from kit.armies.files import to_bytes
from kit.rules.army_lists import profile
from tests.armies.files import EVACUATION, read, sample, units

GARRISON = sample("garrison.csv")


def listed(game):
    return {unit.name: (unit.side, profile(game.scenario.rules.listed, unit)) for unit in game.view().units}


@pytest.mark.parametrize("name", kit.bundled())
def test_every_scenario_reads_back_the_forces_that_it_writes(name, tmp_path):
    scenario = kit.load(name)
    game, blank = kit.Game(scenario), kit.Game(scenario, blank=True)
    game.act("edit_unit", unit=game.view().units[-1].name, name="=1+1")
    kit.save_army(game, tmp_path / "a.csv")
    army = kit.read_army(scenario, tmp_path / "a.csv")
    assert "Guessed" not in str(army) and "Left out" not in str(army)
    army.join(blank)
    assert listed(blank) == listed(game)
    before = game.view()
    army.join(game)
    assert game.view() == before, "Units that are listed again keep their places"
    kit.save_army(game, tmp_path / "a.csv", scenario.sides[1])
    assert kit.read_army(scenario, tmp_path / "a.csv").sides == [scenario.sides[1]]


def cell_and_name_read_back(name):
    game = kit.Game(EVACUATION, blank=True)
    game.act("add_unit", side="defender", name=name, points=1.125)
    content = to_bytes(game)
    (unit,) = units(read(content)).values()
    assert unit == game.view().units[0].but(models=unit.models)
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))[1][0]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@SUM(A1)", "'=1", "007", "1/2", "TRUE"])
def test_a_name_that_a_spreadsheet_would_work_out_stays_text(name):
    assert cell_and_name_read_back(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["'Ard lads", "$$x$$", "<img onerror=x>", 'a,"b";c', "Total", "Name", "Zoë\xa0B"]
)
def test_any_other_name_is_written_as_it_is(name):
    assert cell_and_name_read_back(name) == name


@pytest.mark.slow
@given(st.text("'=+-@ \",;1aé\u200d", min_size=1, max_size=8).filter(str.strip))
def test_any_name_reads_back(name):
    assert cell_and_name_read_back(name)[0] not in "=+-@"


SEMICOLONS = (
    "Name;Side;Models;Points;Bought as;Scout;Move;Best weapon\n"
    "Major Núñez;Defender;1;112,5;HQ;no;6;none\n"
    "Rifles, first;Defender;10;1.200,00;Troops;no;6,5;Meltagun\n"
    "Lookouts;Defender;5;75;Troops;yes;6;Krak missile\n"
)


@pytest.mark.parametrize(
    "text",
    [
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        "\ufeff" + GARRISON.replace("\n", "\r\n"),
        GARRISON.replace("\n", "\r"),
        "Our garrison,,\n\n,,,\n" + GARRISON.replace("\n", ",,\n,,,\n\n"),
        GARRISON.replace("Bought as", " SLOT ").replace("Troops", "troop").replace("yes", "TRUE"),
        GARRISON.replace(",no,", ",,").replace("1200", "1 200 pts").replace("Defender", "DEFENDERS"),
        GARRISON + "Total,,16,1387.5\nPainted in May\n,,16,1387.5\n",
        GARRISON.replace("none", "-").replace("6.5", '6.5"').replace("112.5", "\uff11\uff112.5"),
    ],
    ids=range(10),
)
def test_a_list_reads_the_same_however_it_was_saved(text):
    found = units(read(text))
    assert found == units(read(GARRISON))
    assert [(u.points, u.move, u.scout) for u in found.values()] == [
        (112.5, 6, False),
        (1200, 6.5, False),
        (75, 6, True),
    ]


def test_whatever_is_not_used_is_told():
    report = str(read("Club night\nUnit,Pts,Models,Painter\nMob,,5,Me\nTotal,50,5\n"))
    for told in (
        "Above the header: Club night",
        "no use for: Painter",
        "Points is empty",
        "row of totals",
        "BS 3",
    ):
        assert told in report


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("1200", '"1,200"', "Line 3: Points is '1,200': that could be 1200 or 1.2"),
        (",10,", ",ten,", "Line 3: Models is 'ten': it must be a number"),
        (",10,", ",45,", "a whole number from 1 to 30"),
        ("HQ", "Flyer", "Line 2: Bought as is 'Flyer': it must be HQ, Elites"),
        ("yes", "perhaps", "yes or no"),
        (
            "Lookouts,Defender",
            ",Pirates",
            "Name is empty. Side is 'Pirates': it must be Defender or Attacker",
        ),
    ],
)
def test_a_cell_that_cannot_be_read_stops_the_import_and_is_named(old, new, fault):
    game = kit.Game(EVACUATION)
    with pytest.raises(kit.KitError, match=fault):
        read(GARRISON.replace(old, new)).join(game)
    assert not game.steps


REFUSED = {
    "not UTF-8": GARRISON.encode("cp1252"),
    "no header": GARRISON.partition("\n")[2],
    "no units": "Name,Side\n",
    "Line 3 has more cells": GARRISON.replace('"', ""),
    "Line 3 .* quotation marks": GARRISON.replace('first"', "first"),
    "mean the same: Points and Cost": "Name,Points,Cost\nA,1,2",
    "list for Spy Shuttle": "Name,Scenario\nA,spy-shuttle",
    "Did you mean 'evacuation'": "Name,Scenario\nA,evacuatoin",
    "the limit is 120": "Name\n" + "A\n" * 121,
    "too many columns": "Name" + ",a" * 100,
    "the limit is 1 MB": GARRISON + "\n" * 1_000_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_list_is_refused_with_its_cause(cause):
    with pytest.raises(kit.KitError, match=f"^list.csv.*{cause}"):
        read(REFUSED[cause])


def test_a_list_can_cross_to_another_scenario_of_the_same_game(barrage):
    draft = read(to_bytes(kit.Game(barrage)), scenario=kit.load("research-lab"))
    assert draft.sides == ["blue", "orange"] and "its defender is taken as blue" in str(draft)
