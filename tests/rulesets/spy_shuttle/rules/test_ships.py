"""The ships beyond the five basic ones, and what the umpire does for their cards."""

import pytest

import kit
from kit.display.prompts import Pick
from kit.rulesets.spy_shuttle.rules import cards, targets, templates
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS, LARGE, PILOTS, SMALL, dial_up_to
from kit.rulesets.spy_shuttle.rules.templates import Base
from tests.rulesets.spy_shuttle.positions import EAST, game_at, ship, shuttle, unit

SCENARIO = kit.load("spy-shuttle")
SETTINGS, RULES = SCENARIO.settings, SCENARIO.rules


def card_text(game, name):
    (card,) = (
        c for c in next(iter(RULES.side_tabs(SETTINGS, game.view()))).cards if c.title.startswith(name)
    )
    return " ".join(prompt.text for prompt in card.prompts)


def test_the_data_is_whole():
    assert (len(FIGHTERS), len(PILOTS), len(cards.UPGRADES)) == (38, 214, 338)
    assert [dial_up_to("bwing")[f"{speed} bank left"].colour for speed in (1, 2, 3)] == [
        "green",
        "white",
        "red",
    ]
    assert all(cards.upgrade(card.name).points == card.points for card in cards.UPGRADES)


def test_every_pilot_can_be_picked_and_every_ship_drawn():
    (add,) = next(iter(RULES.side_tabs(SETTINGS, kit.Game(SCENARIO).view()))).prompts
    (pick,) = (ask for ask in add.asks if isinstance(ask, Pick))
    assert len(set(pick.options.values())) == 214
    for kind in FIGHTERS:
        game, key = kit.Game(SCENARIO), next(key for key in pick.options if key.startswith(f"{kind}/"))
        game.act("add_unit", pilot=key)
        added = game.view().units[-1]
        assert added.kind == kind and RULES.scene(SETTINGS, game.view()).handle(f"unit:{added.name}")


def test_a_pilot_who_flies_two_ships_needs_the_ship_named():
    with pytest.raises(kit.KitError, match="'tieadvanced/maarekstele' or 'tiedefender/maarekstele'"):
        kit.Game(SCENARIO).act("add_unit", pilot="maarekstele")


def test_the_smugglers_freighter_has_its_own_figures():
    game = kit.Game(SCENARIO)
    for pilot in ("outerrimsmuggler", "hansolo"):
        game.act("add_unit", pilot=pilot)
    figures = [each.craft(SETTINGS).figures[:4] for each in game.view().units[-2:]]
    assert figures == [(2, 1, 6, 4), (3, 1, 8, 5)]


@pytest.mark.parametrize(
    ("kind", "name", "plain", "facing"),
    [
        ("tiefofighter", "2 Segnor's loop left", "2 bank left", 135),
        ("tiesffighter", "3 Segnor's loop right", "3 bank right", 225),
        ("t70xwing", "3 Tallon roll left", "3 turn left", 180),
        ("t70xwing", "3 Tallon roll right", "3 turn right", 180),
    ],
)
def test_loops_and_rolls_end_where_the_plain_move_does_and_a_bump_spoils_them(kind, name, plain, facing):
    start, dial = Base((0, 0), 0, SMALL), dial_up_to(kind)
    end, plain_end = templates.fly(start, dial[name]).end, templates.fly(start, dial[plain]).end
    assert (end.at, end.facing) == (plain_end.at, facing)
    assert templates.fly(start, dial[name], [end]).end == templates.fly(start, dial[plain], [end]).end


def test_a_stop_stays_put_gives_stress_and_counts_as_a_move():
    ships = shuttle(), ship("Lambda", "lambdaclassshuttle", (600, 200), skill=1), ship("Rebel", "xwing")
    game = game_at("plan", *ships, rocks=[(800, 200)], hiding={"Rebel": 1}, planned=("rebels",))
    game.act("plan", side="empire", dials={"Shuttle": "1 straight", "Lambda": "0 STOP"})
    game.act("fly", unit="Lambda")
    stopped = unit(game, "Lambda")
    assert (stopped.base, stopped.stress) == (Base((600, 200), EAST, LARGE), 1)
    assert game.view().sprung == {"Rebel": 1}
    game.act("reveal", unit="Rebel", facing=0)


@pytest.mark.parametrize(
    ("kind", "reaches"),
    [
        ("xwing", {"ahead"}),
        ("arc170", {"ahead", "behind"}),
        ("auzituckgunship", {"ahead", "abeam"}),
        ("yt1300", {"ahead", "abeam", "quarter", "behind"}),
    ],
)
def test_each_arc_reaches_what_it_should(kind, reaches):
    places = {"ahead": (700, 450), "abeam": (500, 650), "quarter": (400, 250), "behind": (300, 450)}
    enemies = [ship(name, "tiefighter", at) for name, at in places.items()]
    game = game_at("combat", shuttle((1500, 450)), ship("Rebel", kind, (500, 450)), *enemies)
    assert {shot.target.name for shot in targets.shots(SETTINGS, game.view(), unit(game, "Rebel"))} == reaches


def test_a_rear_arc_is_for_the_primary_weapon_only_and_a_primary_turret_has_range_bonuses():
    hunter, han = ship("Hunter", "firespray31", (500, 450), ion=True), ship("Han", "yt1300", (380, 450), 270)
    view = game_at("combat", shuttle((1500, 450)), hunter, han).view()
    for attacker in (hunter, han):
        assert [(s.weapon.name, s.attack) for s in targets.shots(SETTINGS, view, attacker)] == [
            ("primary weapon", 4)
        ]


def test_a_large_ship_reveals_on_a_large_base_and_takes_two_ion_tokens():
    ships = shuttle((560, 450)), ship("Falcon", "yt1300", ions=1)
    game = game_at("plan", *ships, rocks=[(630, 450)], hiding={"Falcon": 1})
    game.act("reveal", unit="Falcon", facing=90)
    falcon = unit(game, "Falcon")
    assert falcon.base.at == pytest.approx((640, 450)) and not falcon.ionised and falcon.but(ions=2).ionised


def test_cards_that_the_kit_does_not_run_are_reminders_with_their_points_counted():
    game = kit.Game(SCENARIO)
    game.act("add_unit", pilot="whisper", upgrades="veteran instincts, advancedcloakingdevice")
    for text in (
        "37 points",
        'ability ("Whisper")',
        "Veteran Instincts, Advanced Cloaking Device",
        "cloak action",
    ):
        assert text in card_text(game, "Whisper")
    game.act("edit_unit", unit="Whisper", upgrades="Gunner")
    assert unit(game, "Whisper").points == 37
    game.act("edit_unit", unit="Gold 1", ion=False)
    assert unit(game, "Gold 1").points == 18
    assert any("cloak are not simulated" in sentence for sentence in SCENARIO.whole_game.basis)


def test_no_turning_dot_lies_on_another_ship_of_an_eight_tie_escort():
    game = kit.Game(SCENARIO.variant(escorts=8))
    game.act("finish_field")
    view = game.view()
    table = RULES.scene(game.scenario.settings, view)
    for tie in view.force("empire")[1:]:
        assert all(other.gap(table.handle(f"nose:{tie.name}").at) > 0 for other in view.bases(tie))


def test_no_two_ships_start_on_one_spot():
    stacked = tuple(each.on(Base((914.4, 300), 270, SMALL)) for each in SCENARIO.example.units)
    red, gold = RULES.start(SETTINGS, SCENARIO.example.but(units=stacked)).force("rebels")
    assert not red.base.overlaps(gold.base)
    game = kit.Game(SCENARIO)
    game.act("finish_field")
    with pytest.raises(kit.Refusal, match="Red 1 would be on top of Gold 1"):
        game.act("move", unit="Red 1", to=unit(game, "Gold 1").base.at)
    game.act("move", unit="Red 1", to=unit(game, "Gold 1").base.at, umpire=True)
    with pytest.raises(kit.Refusal, match="on top of"):
        game.act("start_battle")
