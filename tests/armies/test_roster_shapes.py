"""The ways in which rosters of different editions lay out a unit. Each is read as XML and as JSON."""

import json
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest

import kit
from tests.armies.files import read, units


def profile(name, kind="Unit", **figures):
    listed = [{"name": label.replace("_", " "), "$text": text} for label, text in figures.items()]
    return {"name": name, "typeName": kind, "characteristics": listed}


def body(name, of_type="Infantry", **figures):
    return profile(name, **{"BS": "4", "Unit_Type": of_type, **figures})


def gun(name, **figures):
    return profile(name, "Weapon", Range="24", **figures)


def part(kind, name, *inside, number=1, slot="", points=0, rules=(), categories=()):
    return {
        "name": name,
        "type": kind,
        "number": number,
        "costs": [{"name": "pts", "value": points}],
        "rules": [{"name": rule} for rule in rules],
        "categories": [{"name": each, "primary": each == slot} for each in (slot, *categories) if each],
        "profiles": [each for each in inside if "typeName" in each],
        "selections": [each for each in inside if "type" in each],
    }


def unit(name, *inside, slot="Troops", **more):
    return part("unit", name, *inside, slot=slot, **more)


def model(name, *inside, **more):
    return part("model", name, *inside, **more)


def upgrade(name, *inside, **more):
    return part("upgrade", name, *inside, **more)


def as_xml(element, fields):
    for key, value in fields.items():
        if isinstance(value, list):
            holder = SubElement(element, key)
            for each in value:
                as_xml(SubElement(holder, "category" if key == "categories" else key[:-1]), each)
        elif key == "$text":
            element.text = value
        else:
            element.set(key, str(value))
    return element


def drafted(*selections):
    roster = {"name": "Test", "forces": [{"selections": list(selections)}]}
    from_json = read(json.dumps({"roster": roster}), "a.json")
    from_xml = read(tostring(as_xml(Element("roster"), roster)), "a.ros")
    assert (
        from_json.verdicts() == from_xml.verdicts() and from_json.reading.what == "a New Recruit roster, Test"
    )
    return from_json


def only(*selections):
    draft = drafted(*selections)
    (found,) = units(draft).values()
    return found, str(draft)


DRONES = model("Gun drone", body("Gun drone", "Jet Pack Infantry", BS="2"), number=2)
ROWS = [
    profile(f"Damage {n}", "Stat Damage - M, BS", Remaining_W=left, Movement=move, BS=skill)
    for n, (left, move, skill) in enumerate(
        [("1-2", '4"', "5+"), ("6-11+", '10"', "3+"), ("3-5", '8"', "4+")]
    )
]
STARRED = profile("Tank", M="*", BS="*")
SIZES = {
    "a heading": (3, model("Riders", model("Chief", body("Chief")), model("Rider", body("Rider"), number=2))),
    "a heading with a profile": (5, model("Riders", body("Rider"), model("Rider w/ lance", number=5))),
    "a heading in a unit": (4, unit("Mob", model("Lads", model("Lad", number=4)))),
    "a heading with no plural": (5, unit("Host", body("Host"), model("Spearman", number=5))),
    "a leader with followers": (3, model("Commander", body("Commander"), DRONES)),
    "a leader filed as a unit": (3, unit("Commander", body("Suit Commander"), DRONES)),
    "followers as upgrades": (3, model("Commander", body("Commander"), DRONES | {"type": "upgrade"})),
    "upgrades named by a profile": (
        6,
        upgrade("Suits", body("Suit"), body("Leader"), upgrade("Leader"), upgrade("Suit w/ gun", number=5)),
    ),
    "upgrades in a wrapper": (4, unit("Mob", upgrade("Extra", upgrade("Lad", body("Lad"), number=4)))),
    "a count in the name": (10, unit("Guards", body("Guardsman"), model("Chief"), upgrade("9x Guardsmen"))),
    "wargear named alike": (5, unit("Scouts", body("Scout"), model("Scout", number=5), upgrade("Scout armour"))),
    "wargear with another profile": (1, model("Captain", body("Captain"), upgrade("Bike", body("Captain on Bike")))),
    "a rank named after its model": (1, model("Captain", body("Captain"), upgrade("Veteran Captain"))),
    "a damage table": (1, unit("Tanks", model("Tank", STARRED), upgrade("Stat Damage", *ROWS))),
    "a weapon filed as a model": (1, model("Tank", body("Tank"), model("Twin Linked Heavy Bolter"))),
    "a gun that is a model": (3, unit("Battery", model("Big gun", body("Big gun")), model("Crew", number=2))),
    "a unit in a unit": (6, unit("Herd", body("Squig"), part("unit", "6 Snufflers"))),
    "no profiles at all": (
        5,
        upgrade("Squad", upgrade("Marines", number=4, points=72), upgrade("Sergeant"), slot="Troops"),
    ),
    "none taken": (2, unit("Mob", model("Lad", number=2), model("Boss", upgrade("Pet", body("Pet")), number=0))),
}  # fmt: skip


@pytest.mark.parametrize("shape", SIZES)
def test_models_are_counted_from_the_structure(shape):
    size, top = SIZES[shape]
    assert only(top)[0].size == size


def test_a_count_that_is_worked_out_is_told():
    assert "Riders is taken as a heading" in only(SIZES["a heading"][1])[1]
    report = only(SIZES["upgrades named by a profile"][1])[1]
    assert "gives it no points" in report
    assert "counted as models: Leader and Suit w/ gun" in report and "Left out" not in report
    assert (
        "profile for Boss, but lists no such" in only(unit("Mob", body("Lad"), body("Boss"), model("Lad")))[1]
    )


@pytest.mark.parametrize(
    "option",
    [
        unit("Doctrine", upgrade("Night watch"), slot="Configuration"),
        model("Doctrine", slot="Army Configuration"),
        unit("Doctrine", slot="No Force Org Slot"),
        unit("Doctrine", slot="Stratagems", points=10),
    ],
)
def test_an_option_is_not_a_unit(option):
    found, report = only(option, model("Captain", slot="HQ"))
    assert found.name == "Captain" and "Doctrine" in report.partition("Left out:")[2]


def test_only_whole_words_give_a_type_a_slot_or_a_weapon():
    keywords = ("Sleepwalkers", "Beast Hunters", "Jumpers", "Faction: Monster Cult")
    wargear = upgrade("Monorailgun"), upgrade("No jump packs"), upgrade("Rhinoceros hide")
    found, _ = only(unit("Mob", model("Lad", *wargear), slot="Reconstructed", categories=keywords))
    assert (found.base_mm, found.move, found.slot, found.weapon) == (25, 6, "troops", "none")
    assert not (found.deep_strike or found.move_through_cover or found.transport)


@pytest.mark.parametrize(
    "profiles",
    [
        [STARRED, *ROWS],
        [profile("Tank", Movement='10"', Ballistic_Skill="3+", T="7")],
        [profile("Tank", Move='10"', BS="4")],
        [profile("Tank", M='10"', T="9"), gun("Cannon", BS="3+")],
        [profile("Tank (1-3 wounds)", M='4"', BS="5+"), profile("Tank (7-12+ wounds)", M='10"', BS="3+")],
        [
            STARRED,
            profile("Tank", "Wound Track", Remaining_W="", Characteristic_1="BS", Characteristic_2="M"),
            profile(
                "Tank1", "Wound Track", Remaining_W="7-12", Characteristic_1="3+", Characteristic_2='10"'
            ),
        ],
        [
            STARRED,
            profile("1", "Wound Track", Remaining_W="7+", Characteristic_1='10"', Characteristic_2="3+"),
        ],
    ],
)
def test_move_and_bs_are_those_of_an_unwounded_model_under_any_label(profiles):
    found, _ = only(model("Tank", *profiles))
    assert (found.size, found.move, found.skill) == (1, 10, 4)


def test_figures_are_those_of_most_models_and_what_does_not_fit_is_told():
    boss = model("Boss", body("Boss", BS="5", M="8"))
    found, _ = only(unit("Mob", body("Lad", BS="2", M="5"), boss, model("Lad w/ club", number=9)))
    assert (found.skill, found.move) == (2, 5)
    assert only(model("Blob", body("Blob", M='2D6"')))[0].move == 6
    assert 'It moves 50", but' in only(model("Jet", body("Jet", M='50"')))[1]
    assert "gives no BS" in only(model("Tank", STARRED))[1]


@pytest.mark.parametrize(
    ("wargear", "count", "twin_linked"),
    [
        ([upgrade("2x Lascannon")], 2, False),
        ([upgrade("Lascannon x3")], 3, False),
        ([upgrade("Two Lascannons", number=2)], 4, False),
        ([upgrade("Two Lascannons", upgrade("Lascannon", number=2))], 2, False),
        ([upgrade("Two sponsons", gun("Lascannon"))], 2, False),
        ([upgrade("Lascannon sponsons")], 2, False),
        ([upgrade("Mark 4 lascannon and two twin flamers")], 1, False),
        ([upgrade("Twin-linked Lascannon")], 1, True),
        ([upgrade("2 Twin lascannons")], 2, True),
        ([upgrade("Turret", gun("Lascannon", Type="Heavy 1, Twin-linked"))], 1, True),
        ([upgrade("Twin-linked lascannon"), upgrade("2× Lascannon")], 3, False),
    ],
)
def test_a_weapons_name_gives_its_count_and_twin_linked(wargear, count, twin_linked):
    found, report = only(model("Tank", *wargear))
    assert (found.weapon, found.weapons, found.twin_linked) == ("lascannon", count, twin_linked)
    assert ("gives it to 1 of its 3 lascannons" in report) == (len(wargear) == 2)


def test_weapons_that_are_dropped_are_named():
    report = only(model("Tank", gun("Flamer"), upgrade("Lascannon and plasma gun")))[1]
    assert "Left out: Lascannon and plasma gun and Flamer" in report


@pytest.mark.parametrize(
    ("inside", "deep_strike", "move_through_cover", "move"),
    [
        ([body("Lad", "Jump Infantry (Character)")], True, False, 12),
        ([body("Lad", "Infantry (Jet Pack)")], True, False, 6),
        ([body("Lad"), upgrade("Jump packs")], True, False, 12),
        ([body("Lad"), upgrade("Wings", categories=["Jump Units"])], True, False, 12),
        ([body("Lad"), model("Drop Pod", body("Drop Pod", "Vehicle (Open-topped)"))], True, False, 6),
        ([body("Lad", "Monstrous Creature")], False, True, 6),
        ([body("Lad", "Jump Monstrous Creature")], True, True, 12),
        ([body("Lad", "Beasts")], False, True, 12),
        ([body("Lad", "Jetbike")], False, False, 12),
        ([body("Lad"), DRONES], False, False, 6),
    ],
)
def test_rules_come_with_a_type_and_are_told(inside, deep_strike, move_through_cover, move):
    found, report = only(unit("Mob", model("Lad", number=5), *inside))
    assert (found.deep_strike, found.move_through_cover, found.move) == (
        deep_strike,
        move_through_cover,
        move,
    )
    assert ("Deep Strike comes with its" in report) == deep_strike
    assert ("Move Through Cover comes with its" in report) == move_through_cover
    assert ("Deep Strike is left off" in report) == (DRONES in inside)


def test_a_hidden_profile_or_rule_does_not_count():
    lad = model("Lad", body("Lad", "Jump Infantry") | {"hidden": True}, body("Lad"))
    found, _ = only(unit("Mob", lad) | {"rules": [{"name": "Deep Strike", "hidden": True}]})
    assert (found.deep_strike, found.move) == (False, 6)


def test_a_drop_pod_listed_by_itself_brings_deep_strike():
    found, _ = only(
        unit("Mob", model("Lad", number=5)), model("Drop Pod", slot="Dedicated Transport", points=35)
    )
    assert (found.deep_strike, found.transport, found.points, found.move) == (True, True, 35, 6)


REFUSED = {
    "JSON is damaged or cut short": '{"roster": {"forces": [',
    "has no 'roster'": '{"faction": "rebel"}',
    "'forces' is not a list": '{"roster": {"forces": 3}}',
    "where a force should be": '{"roster": {"forces": [3]}}',
    "60 levels": '{"roster": ' + '{"forces": [' * 40 + "]}" * 40 + "}",
    "nested too deeply": "[" * 100_000,
    "100,000": json.dumps({"roster": {"rules": [{}] * 100_000}}),
    "not UTF-8": '{"roster": {"name": "Brûlé"}}'.encode("cp1252"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_bad_json_is_refused_with_its_cause(cause):
    with pytest.raises(kit.KitError, match=f"^a.json.*{cause}"):
        read(REFUSED[cause], "a.json")


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ({"T": "4", "W": "2", "Save": "2+/5++"}, (4, 2, "2+")),
        ({"Toughness": "4(5)", "Wounds": "1", "SV": "-"}, (4, 1, "none")),
        ({"T": "3", "Sav": "7+"}, (3, 0, "none")),
        ({"T": "50", "W": "D3"}, (20, 0, "unknown")),
        ({"Front": "12", "HP": "3"}, (0, 0, "unknown")),
    ],
)
def test_toughness_wounds_and_save_are_those_of_most_models_so_far_as_they_are_given(figures, expected):
    leader = model("Chief", body("Chief", T="9", W="9", Save="6+"))
    found, _ = only(unit("Mob", leader, model("Lad", body("Lad", **figures), number=4)))
    assert (found.toughness, found.wounds_each, found.save) == expected
