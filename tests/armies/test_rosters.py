import zipfile

import pytest

import kit
from tests.armies.files import read, sample, units, zipped

RELIEF = sample("relief.ros")


def roster(*selections):
    return f"<roster><forces><force><selections>{''.join(selections)}</selections></force></forces></roster>"


def chosen(name, slot, points=0, number=1, inside="", kind="model"):
    return (
        f'<selection name="{name}" type="{kind}" number="{number}">{inside}'
        f'<categories><category name="{slot}" primary="true"/></categories>'
        f'<costs><cost name="Point(s)" value="{points}"/></costs></selection>'
    )


def test_a_roster_gives_units_slots_points_transports_and_rules():
    found = units(read(RELIEF, "a.ros"))
    assert {name: (u.slot, u.size, u.points, u.transport) for name, u in found.items()} == {
        "Colonel Brûlé": ("hq", 1, 72.5, False),
        "Rifles": ("troops", 10, 175, True),
        "Rifles 2": ("troops", 5, 55, False),
        "Gunship": ("fast-attack", 1, 300, False),
    }
    rules = [(u.scout, u.move_through_cover, u.deep_strike) for u in found.values()]
    assert rules == [(False, False, False)] * 2 + [(True, True, False), (False, False, True)]
    arms = [(u.skill, u.weapon, u.weapons, u.bombs) for u in found.values()]
    assert arms == [(5, "none", 1, 0), (4, "meltagun", 2, 0), (3, "none", 1, 1), (3, "lascannon", 1, 0)]


@pytest.mark.parametrize(
    "told",
    [
        *("has no Flyer slot", "Gun line (80 points)", "Not units: Doctrine", "Searchlight and Steady"),
        *("lascannon and assault cannon", "is numbered", "names no side", "gives no BS"),
        "Costs other than points: PL",
    ],
)
def test_whatever_is_guessed_or_left_out_is_told(told):
    assert told in str(read(RELIEF, "a.ros"))


def test_a_total_that_does_not_add_up_is_told():
    assert "own total" not in str(read(RELIEF, "a.ros"))
    assert "own total of 700 points. Its entries add up to 682.5" in str(
        read(RELIEF.replace("682.5", "700"), "a.ros")
    )


def test_battlescribe_1_15_and_a_tank_that_is_not_its_own_transport():
    draft = read(sample("old-guard.ros"), "a.ros")
    found = [(u.slot, u.size, u.points, u.transport, u.scout, u.skill) for u in units(draft).values()]
    assert found == [("elites", 5, 160, True, True, 4), ("heavy-support", 1, 250, False, False, 3)]
    assert "Chimera is taken to be its dedicated transport" in str(draft)


def test_battlescribe_2_01_links_a_unit_to_its_slot():
    link = (
        '<categoryLinks><categoryLink name="New CategoryLink" targetId="e1" primary="true"/></categoryLinks>'
    )
    text = roster(f'<selection name="Chief" type="model">{link}</selection>').replace(
        "</force>", '<categories><category name="Elites" entryId="e1"/></categories></force>'
    )
    assert units(read(text, "a.ros"))["Chief"].slot == "elites"


def test_a_transport_listed_by_itself_goes_to_troops_or_is_left_out():
    trucks = [chosen("Truck", "Transport", 30)] * 3
    draft = read(roster(chosen("Chief", "HQ", 50), chosen("Mob", "Troops", 60, 10), *trucks[:1]), "a.ros")
    assert [(u.points, u.transport) for u in units(draft).values()] == [(50, False), (90, True)]
    assert "Truck (30 points) is listed by itself" in str(draft)
    assert "no unit is left to ride in it" in str(read(roster(chosen("Chief", "HQ"), *trucks), "a.ros"))


def test_what_does_not_fit_is_cut_down_and_told():
    draft = read(roster(chosen("Horde " * 9, "Troops", 200, 50)), "a.ros")
    ((name, unit),) = units(draft).items()
    assert (len(name), unit.size) == (40, 30)
    assert "It has 50 models" in str(draft) and "shortened" in str(draft)


@pytest.mark.parametrize(
    "content",
    [
        RELIEF,
        "\ufeff" + RELIEF.replace("\n", "\r\n"),
        "\n" + RELIEF,
        RELIEF.replace("UTF-8", "UTF-16").encode("utf-16"),
        RELIEF.replace("Troops", "TROOPS").replace('"true"', '"True"').replace("pts", "Pts"),
        zipped({"a.ros": RELIEF}),
        zipped({"lists/A.ROS": RELIEF, "__MACOSX/lists/._A.ROS": "x", "notes.txt": "x"}),
    ],
    ids=range(7),
)
def test_a_roster_reads_the_same_however_it_was_saved(content):
    assert units(read(content, "A.ROSZ")) == units(read(RELIEF, "a.ros"))


REFUSED = {
    "cut short": RELIEF[:900],
    "zip is damaged": zipped({"a.ros": RELIEF})[:300],
    "exactly one roster": zipped({"a.ros": RELIEF, "b.ros": RELIEF}),
    "unusual compression": zipped({"a.ros": RELIEF}, zipfile.ZIP_BZIP2),
    "neither XML nor JSON": "Hello",
    "data file": "<catalogue/>",
    "no units. Not units: Doctrine": roster(chosen("Doctrine", "Configuration", kind="upgrade")),
    "cost of Chief is '1,5'": roster(chosen("Chief", "HQ", "1,5")),
    "number of Chief is 'nan'": roster(chosen("Chief", "HQ", number="nan")),
    "is empty": " \n",
    "DOCTYPE": '<!DOCTYPE roster [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>',
    "too large: the limit is 5 MB": " " * 5_000_001,
    "once unzipped: the limit is 5 MB": zipped({"a.ros": " " * 5_000_001}),
    "too many files": zipped({f"{n}.txt": "" for n in range(51)}),
    "60 levels": "<roster>" + "<a>" * 60,
    "100,000": "<roster>" + "<a/>" * 100_000,
    "too many attributes": "<roster " + 'a="" ' * 300_001,
    "5,000": roster("<selection/>" * 5001),
    "the limit is 120": roster(chosen("Mob", "Troops") * 121),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_roster_is_refused_with_its_cause(cause):
    with pytest.raises(kit.KitError, match=f"^a.rosz.*{cause}"):
        read(REFUSED[cause], "a.rosz")
