import json
import re
from random import Random

import pytest

import kit
from kit.armies.files import to_bytes
from kit.play import saves
from kit.rulesets.spy_shuttle.rules.cards import UPGRADES
from kit.rulesets.spy_shuttle.rules.ships import PILOTS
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
        ("Outer Rim Smuggler", "yt1300", 1, False, True),
    ]
    for told in ("R2 Astromech", "as reminders", "does not know this pilot", "108 points"):
        assert told in str(draft)
    assert not draft.may_change_side
    assert read("Name,Ship\nA,TIE fighter", scenario=SHUTTLE).may_change_side


def test_an_ion_weapon_on_the_wrong_ship_is_a_reminder():
    draft = xws(squad({"name": "rookiepilot", "ship": "xwing", "upgrades": {"cannon": ["ioncannon"]}}))
    assert not units(draft)["Rookie"].ion and "(reminders): Ion Cannon" in str(draft)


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


def flown(name, ship, faction="rebel", **more):
    (unit,) = units(xws(squad({"name": name, "ship": ship, **more}, faction=faction))).values()
    return unit


@pytest.mark.parametrize(
    ("name", "ship", "faction", "expected"),
    [
        ("poedameron", "t70xwing", "resistance", ("t70xwing", "rebels", 8, 31)),
        ("poedameron-swx57", "t70xwing", "Rebel Alliance", ("t70xwing", "rebels", 9, 33)),
        ("poedameronswx57", "T-70 X-Wing", "rebels", ("t70xwing", "rebels", 9, 33)),
        ("sabinewren-swx59", "tiefighter", "rebel", ("tiefighter", "rebels", 5, 15)),
        ("sabinewren", "attackshuttle", "rebel", ("attackshuttle", "rebels", 5, 21)),
        ("maarekstele", "tiedefender", "empire", ("tiedefender", "empire", 7, 35)),
        ("kyloren", "tiesilencer", "firstorder", ("tiesilencer", "empire", 9, 35)),
        ("kyloren", "upsilonshuttle", "Galactic Empire", ("upsilonclassshuttle", "empire", 6, 34)),
        ("blackeightsquadronpilot", "tiepunisher", "imperial", ("tiepunisher", "empire", 4, 23)),
        ("theinquisitor", "tieadvancedprototype", "imperial", ("tieadvprototype", "empire", 8, 25)),
        ("dashrendar", "yt2400freighter", "rebel", ("yt2400", "rebels", 7, 36)),
        ("nusquadronpilot", "gunboat", "imperial", ("alphaclassstarwing", "empire", 2, 18)),
    ],
)
def test_a_pilot_is_found_however_the_builder_spells_it(name, ship, faction, expected):
    unit = flown(name, ship, faction)
    assert (unit.kind, unit.side, unit.skill, unit.points) == expected


def test_upgrades_keep_their_printed_names_and_are_counted():
    upgrades = {"crew": ["r2d2", "chopper"], "title": ["millenniumfalcon-swx57"], "ept": ["pushthelimit"]}
    han = flown("hansolo", "yt1300", upgrades=upgrades)
    assert (han.upgrades, han.points) == ('R2-D2, "Chopper", Millennium Falcon, Push the Limit', 54)
    assert flown("rookiepilot", "xwing", upgrades={"amd": ["chopper"]}).points == 22
    assert flown("prototypepilot", "awing", upgrades={"missile": ["chardaanrefit"]}).points == 15
    x1 = {"title": ["tiex1"], "system": ["advancedtargetingcomputer"]}
    assert flown("darthvader", "tieadvanced", "imperial", upgrades=x1).points == 30
    hawk = flown("kylekatarn", "hwk290", upgrades={"turret": ["ioncannonturret"]})
    assert (hawk.ion, hawk.upgrades, hawk.points) == (True, "none", 26)


def test_an_unknown_upgrade_is_kept_and_its_cost_is_not_made_up():
    pilot = {"name": "rookiepilot", "ship": "xwing", "upgrades": {"mod": ["clubpaint"]}}
    assert "no cost for clubpaint, so its points may be too low" in str(xws(squad(pilot)))
    assert (flown(**pilot).upgrades, flown(**pilot).points) == ("clubpaint", 21)
    assert flown(**pilot, points=24).points == 24


@pytest.mark.parametrize("ship", ["cr90corvette", "tieinterceptor", "tiefighter"])
def test_a_ship_that_the_side_cannot_have_is_left_out_and_named(ship):
    draft = xws(squad({"name": "academypilot", "ship": ship}, {"name": "rookiepilot", "ship": "xwing"}))
    assert list(units(draft)) == ["Rookie"] and f"Its ship is '{ship}'" in str(draft)


def test_every_pilot_is_read_by_its_id_with_no_guess():
    for pilot in PILOTS.values():
        (entry,) = xws(squad({"name": pilot.id, "ship": pilot.kind}, faction=pilot.side)).entries
        got = [entry.details[name] for name in ("kind", "pilot", "skill", "points")]
        assert got == [pilot.kind, pilot.name, pilot.skill, pilot.points] and not entry.guesses


def test_a_list_saved_by_the_first_release_still_joins():
    rows = "Name,Side,Ship,Pilot skill,Ion weapon,Scenario\nShuttle,Empire,Shuttle,2,no,spy-shuttle\n"
    rows += "TIE 1,Empire,TIE fighter,1,no,spy-shuttle\nGold 1,Rebels,Y-wing,2,yes,spy-shuttle\nAce,Rebels,B-wing,9,no,"
    game = kit.Game(SHUTTLE)
    read(rows, scenario=SHUTTLE).join(game)
    assert [(s.name, s.kind, s.skill, s.ion, s.points) for s in game.view().units] == [
        ("Shuttle", "shuttle", 2, False, 0),
        ("TIE 1", "tiefighter", 1, False, 12),
        ("Gold 1", "ywing", 2, True, 23),
        ("Ace", "bwing", 9, False, 0),
    ]


def test_a_spreadsheet_may_name_just_pilots_or_ships():
    draft = read("Unit,Qty\nWedge Antilles,1\nZ-95 Headhunter,2", scenario=SHUTTLE)
    got = [(unit.kind, unit.skill, unit.points) for unit in units(draft).values()]
    assert got == [("xwing", 9, 29), ("z95headhunter", 2, 12), ("z95headhunter", 2, 12)]


def legal_squad(random, side):
    """Of up to 100 points, with no unique pilot twice. Any upgrade may be on any ship."""
    left, pilots, names = 100, [], set()
    priced = [card for card in UPGRADES if card.id not in ("tiex1", "renegaderefit")]
    while choices := [
        p for p in PILOTS.values() if p.side == side and p.points <= left and p.name not in names
    ]:
        pilot, upgrades = random.choice(choices), {}
        names |= {pilot.name} if pilot.unique else set()
        left -= pilot.points
        for card in random.sample(priced, random.randrange(4)):
            if card.points <= left:
                upgrades.setdefault(card.slot, []).append(card.id)
                left -= card.points
        pilots.append({"name": pilot.id, "ship": pilot.kind, "upgrades": upgrades})
    return pilots, 100 - left


def with_random_squads(seed):
    random, game = Random(seed), kit.Game(SHUTTLE, seed=seed)
    for side in SHUTTLE.sides:
        pilots, points = legal_squad(random, side)
        xws(squad(*pilots, faction=side)).join(game)
        ships = [ship for ship in game.view().force(side) if ship.kind != "shuttle"]
        assert sorted(ship.kind for ship in ships) == sorted(pilot["ship"] for pilot in pilots)
        assert sum(ship.points for ship in ships) == points
    return game


def played_out(game, styles):
    whole, settings = game.scenario.whole_game, game.scenario.settings
    while due := whole.due(settings, game.view()):
        if isinstance(due, tuple):
            due = whole.style(due[0], styles[due[0]]).choose(
                settings, game.view(due[0]), Random(len(game.steps))
            )
        game.take(due)
    return game


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_random_legal_squads_arrive_whole_and_are_played_out(seed):
    game = with_random_squads(seed)
    copy = kit.Game(SHUTTLE)
    read(to_bytes(game), scenario=SHUTTLE).join(copy)
    assert sorted(to_bytes(copy).splitlines()) == sorted(to_bytes(game).splitlines())
    styles = [("kill", "run"), ("capture", "sweep"), ("random", "random")][seed % 3]
    assert played_out(game, dict(zip(SHUTTLE.sides, styles, strict=True))).over
    assert saves.from_text(saves.to_text(game)).view("umpire") == game.view("umpire")


def test_simulated_results_say_that_abilities_and_upgrades_are_not_run():
    assert re.search("abilities, upgrades .* are not simulated", repr(SHUTTLE.simulate(1)))


@pytest.mark.parametrize("within_range", ["nearest", "wholly"])
@pytest.mark.parametrize(("small", "large"), [(8, 0), (6, 1), (4, 2), (3, 3), (1, 4)])
def test_any_hundred_points_fit_on_the_narrowest_table(small, large, within_range):
    game = kit.Game(SHUTTLE.variant(within_range=within_range, depth=600, asteroids=0))
    for faction, cheapest in (
        ("imperial", (("academypilot", "tiefighter"), ("omicrongrouppilot", "lambdaclassshuttle"))),
        ("rebel", (("banditsquadronpilot", "z95headhunter"), ("partisanrenegade", "uwing"))),
    ):
        pilots = [
            {"name": name, "ship": ship} for name, ship in [cheapest[0]] * small + [cheapest[1]] * large
        ]
        xws(squad(*pilots, faction=faction)).join(game)
    game.act("finish_field")
    game.act("start_battle")
    assert len(game.view().standing()) == 1 + 2 * (small + large)


def test_a_ninth_ship_is_refused():
    with pytest.raises(kit.KitError, match="up to 8 ships, besides the shuttle"):
        xws(squad(*[{"name": "academypilot", "ship": "tiefighter"}] * 9, faction="imperial")).join(
            kit.Game(SHUTTLE)
        )


REFUSED = {
    "second edition": squad({"id": "bluesquadronescort"}, faction="rebelalliance"),
    "faction is 'scum'.*no Scum ships": squad(faction="scum"),
    "faction is 'Scum and Villainy'.*no Scum ships": squad(faction="Scum and Villainy"),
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
