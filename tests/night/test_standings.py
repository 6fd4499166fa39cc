import csv
import io
from dataclasses import replace
from fractions import Fraction

from kit.night import exports
from kit.night.records import NOT_PLAYED, Player, Result, Ruling
from kit.night.standings import standings
from tests.night.evening import imagined, with_round


def three_games(night):
    a, b, c, d, e, f = night.players
    wins = Result("attacker", (0, 5)), Result("attacker", (1, 2)), Result("defender", (3, 2))
    return with_round(night, [(1, a, b, wins[0]), (1, c, d, wins[1]), (1, e, f, wins[2])])


def test_a_game_without_its_pair_is_worth_more_on_the_harder_side():
    # The attacker has won 2 of 3, taken as 3 of 5, so its games get 1/2 - 3/5.
    rows = standings(three_games(imagined(6)))
    assert [(row.player.name, row.points * 10) for row in rows] == [
        ("P4", 11),
        ("P1", 9),
        ("P3", 9),
        ("P2", 1),
        ("P0", 1),
        ("P5", -1),
    ]


def test_in_a_pair_the_allowances_cancel_and_the_margin_breaks_a_tie():
    night = imagined(2)
    a, b = night.players
    night = with_round(night, [(1, a, b, Result("attacker", (1, 3)))])
    night = with_round(night, [(1, b, a, Result("attacker", (0, 5)))])
    assert [(row.place, row.player, *row.numbers) for row in standings(night)] == [
        (1, a, 1, 1, 0, 1, 1, 0, 3),
        (2, b, 1, 1, 0, 1, 1, 0, -3),
    ]


def test_a_draw_is_a_half_and_neither_the_computer_nor_an_unplayed_game_says_how_lopsided_a_scenario_is():
    night = imagined(5)
    a, b, c, d, e = night.players
    games = [(1, a, b, Result("draw")), (1, c, d, Result(NOT_PLAYED)), (1, e, None, Result("defender"))]
    rows = standings(with_round(night, games))
    assert [(row.place, row.points) for row in rows] == [(1, 1), *[(2, Fraction(1, 2))] * 2, *[(4, 0)] * 2]


def test_names_stay_text_in_the_spreadsheet_and_on_the_page():
    names = "=1+1", "<img src=x onerror=a()>", "007", 'Zoë "Z", 山田', "@a", "Bob"
    night = replace(imagined(0), players=tuple(Player(*each) for each in enumerate(names)))
    night = replace(three_games(night), rulings=(Ruling(1, "<script>", None, "", None),))
    heads, *rows = csv.reader(io.StringIO(exports.as_csv(night).decode("utf-8-sig")))
    assert {row[1] for row in rows} == {"'=1+1", names[1], "'007", names[3], "'@a", "Bob"}
    assert dict(zip(heads, rows[-1], strict=True))["Allowance"] == "-0.1"
    page = exports.as_page(night).decode()
    assert "&lt;img src=x onerror=a()&gt; won" in page and "0 to 5" in page
    assert "<img" not in page and "<script" not in page
