from collections import Counter

import pytest

from kit.night.records import Result
from kit.night.standings import standings
from tests.night.evening import imagined, played_on, with_round


def after(rounds, count, seed, *scenarios, winner=None):
    night = imagined(count, *scenarios)
    for number in range(rounds):
        night = played_on(night, f"{seed}/{number}", winner)
    return night


@pytest.mark.parametrize(
    ("count", "rounds"), [(3, 2), (4, 2), (5, 4), (6, 4), (7, 4), (8, 4), (12, 6), (32, 4)]
)
def test_everybody_plays_each_round_nobody_meets_twice_and_each_pair_of_rounds_swaps_sides(count, rounds):
    for seed in range(1 if count > 12 else 15):
        night = after(rounds, count, seed)
        assert max(Counter(frozenset(table.players) for table in night.tables).values()) == 1
        for player in night.players:
            games = [table for table in night.tables if player in table.players]
            assert [table.round for table in games] == list(range(1, rounds + 1))
            seats = [table.players.index(player) for table in games]
            assert all(one != other for one, other in zip(seats[::2], seats[1::2], strict=True)), seed
        assert sum(None in table.players for table in night.tables) == count % 2 * rounds


def test_when_a_repeat_cannot_be_avoided_the_sides_are_still_swapped():
    first, second = after(2, 2, 0).tables
    assert first.players == second.players[::-1]


def test_four_players_meet_everybody_before_anybody_twice():
    assert len({frozenset(table.players) for table in after(3, 4, 0).tables}) == 6


def test_each_scenario_is_played_for_two_rounds():
    night = after(5, 4, 0, "orbital-barrage", "spy-shuttle")
    assert [table.scenario_id for table in night.tables if table.number == 1] == [1, 1, 2, 2, 1]


def test_a_scenario_that_was_chosen_by_hand_gets_its_second_game():
    night = imagined(4, "orbital-barrage", "spy-shuttle")
    a, b, c, d = night.players
    night = played_on(with_round(night, [(2, a, b, Result("rebels")), (2, c, d, Result("rebels"))]), 0)
    assert {(table.scenario_id, *table.players) for table in night.current} == {(2, b, c), (2, d, a)}


def test_winners_meet_winners():
    night = imagined(4)
    a, b, c, d = night.players
    night = played_on(with_round(night, [(1, a, b, Result("defender")), (1, c, d, Result("attacker"))]), 0)
    assert [table.players for table in night.current] == [(d, a), (b, c)]


def test_a_side_that_always_wins_leaves_everybody_level():
    assert {(row.place, row.points, row.pairs) for row in standings(after(2, 6, 0, winner="attacker"))} == {
        (1, 1, 1)
    }
