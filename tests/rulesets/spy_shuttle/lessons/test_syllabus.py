import pytest

import kit
from kit.play.course import as_taught
from kit.rules.settings import abouts

SCENARIO = kit.load("spy-shuttle")


def lesson(title, **rulings):
    return next(each for each in as_taught(SCENARIO.variant(**rulings))[1] if each.title == title)


@pytest.mark.parametrize(
    ("title", "answer", "right", "rule", "says"),
    [
        ("Lay out the asteroids", {"at": (1500, 250)}, True, "S1", "room"),
        ("Lay out the asteroids", {"at": (1500, 110)}, False, "S1", "edge"),
        ("Escort the spy", {"to": (195, 457)}, True, "S4", "close enough"),
        ("Escort the spy", {"to": (205, 457)}, False, "S4", "105 mm"),
        ("Escort the spy", {"to": (60, 457)}, False, "base game", "on top"),
        ("Hide, then pounce", {"towards": (1100, 520)}, True, "S6", "no roll"),
        ("Hide, then pounce", {"towards": (1280, 700)}, False, "base game", "outside"),
        ("Forced out of hiding", {"sprung": ("1", "2")}, False, "S7", "Red 1 stays hidden"),
        ("Run for the far edge", {"dial": "2 turn left"}, True, "S8", "escapes"),
        ("Run for the far edge", {"dial": "3 bank left"}, False, "S9", "top speed is 2"),
        ("Run for the far edge", {"dial": "2 straight"}, False, "S8", "destroyed"),
        ("Run for the far edge", {"dial": "1 bank left"}, False, "S8", "short"),
        ("Stop it with ion", {"who": "Blue 1"}, True, "S10", "destroyed 0%"),
        ("Stop it with ion", {"who": "Red 1"}, False, "S9", "better choice"),
        ("One shot too many", {"target": "Shuttle"}, False, "S12", "2 points, not 4"),
        ("One shot too many", {"target": "hold"}, False, "S11", "escort is alive"),
        ("One shot too many", {"target": "TIE 1"}, True, "S12", "4 points"),
    ],
)
def test_the_rules_mark_the_answer(title, answer, right, rule, says):
    mark = lesson(title).mark(answer)
    assert (mark.right, mark.rule) == (right, rule) and says in mark.why


def test_the_guess_is_the_exact_odds_with_direct_hits():
    odds = SCENARIO.odds.cripple(1, 4, damage_taken=7, focus=True, direct_hits=True)
    assert lesson("Do not hit too hard").solution == {"guess": round(100 * odds["destroyed"])}


def test_a_ruling_changes_the_right_answer():
    assert not lesson("Escort the spy", within_range="wholly").mark({"to": (195, 457)}).right
    assert not lesson("Run for the far edge", shuttle_leaves="all").mark({"dial": "2 turn left"}).right


def test_the_ion_ruling_quotes_no_number_that_a_variant_can_change():
    about = abouts(type(SCENARIO.settings))["ion_protects"]
    assert not any(map(str.isdigit, " ".join([about.label, *about.readings.values()]).replace("S10", "")))
