"""Who plays whom next, and on which side.

In order of weight: nobody meets twice, sides are swapped, another round stays possible, and neighbours in the
standings meet. The computer is paired like a player who is last, so nobody gets it twice before others have.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from kit.night.records import NOT_PLAYED, Night, Player
from kit.night.standings import standings

ROUNDS_OF_A_SCENARIO = 2
MOST_TRIES = 20_000  # then the best so far will do
_REPEAT, _SAME_SIDE, _DEAD_END = 10**9, 10**6, 10**5
Pair = tuple[int, int]


class Pairing(NamedTuple):
    scenario_id: int
    first: Player | None  # None is the computer
    second: Player | None


def due_scenario(night: Night, round_: int) -> int:
    """They take turns, each for a pair of rounds."""
    return list(night.scenarios)[(round_ - 1) // ROUNDS_OF_A_SCENARIO % len(night.scenarios)]


def pair(night: Night, players: Sequence[Player], round_: int, rng: Random) -> list[Pairing]:
    places = {row.player: row.place for row in standings(night)}
    seats: list[Player | None] = [*sorted(players, key=lambda player: (places[player], rng.random()))]
    seats += [None] * (len(seats) % 2)
    played = [t for t in night.tables if not (t.result and t.result.winner == NOT_PLAYED)]
    met = Counter(frozenset(table.players) for table in played)
    lean = Counter[
        tuple[Player | None, int]
    ]()  # a player's games of a scenario on its first side, less its second
    for table in played:
        for player, step in zip(table.players, (1, -1), strict=True):
            lean[player, table.scenario_id] += step if player and not table.is_a_bye else 0
    due = due_scenario(night, round_)

    def unevenness(way: Pairing) -> int:
        return lean[way.first, way.scenario_id] - lean[way.second, way.scenario_id]

    def ways(one: int, other: int) -> list[Pairing]:
        """The scenario that is due, or another in which each has a game to pair."""
        return [
            Pairing(id_, a, b)
            for id_ in dict.fromkeys([due, *night.scenarios])
            for a, b in ((seats[one], seats[other]), (seats[other], seats[one]))
            if id_ == due or ((not a or lean[a, id_] < 0) and (not b or lean[b, id_] > 0))
        ]

    twos = list(combinations(range(len(seats)), 2))
    repeats = {(a, b): met[frozenset((seats[a], seats[b]))] for a, b in twos}
    sides = {two: min(map(unevenness, ways(*two))) for two in twos}
    # Measured from each seat's best case, so that no cost is negative and the search can stop early.
    best = [max(abs(lean[seat, id_]) for id_ in night.scenarios) for seat in seats]
    costs = {
        (a, b): _REPEAT * repeats[a, b] ** 2
        + _SAME_SIDE * (sides[a, b] + best[a] + best[b])
        + (b - a - 1) ** 2
        for a, b in twos
    }

    def next_round(pairs: Sequence[Pair]) -> list[Pair]:
        """One with no repeat, or else nothing."""
        fresh = {two: 0 for two in twos if not repeats[two] and two not in pairs}
        return _cheapest(len(seats), fresh, lambda _: 0, MOST_TRIES // 100)

    pairs = _cheapest(len(seats), costs, lambda found: 0 if next_round(found) else _DEAD_END, MOST_TRIES)
    firsts = _alternating(pairs, next_round(pairs), rng)
    return [min(ways(*(two if two[0] in firsts else two[::-1])), key=unevenness) for two in pairs]


def _cheapest(
    count: int, costs: dict[Pair, int], extra: Callable[[Sequence[Pair]], int], tries: int
) -> list[Pair]:
    """Pairs of all the numbers below `count`, by branch and bound. Only the pairs in `costs` are allowed."""
    partners = [sorted((cost, b) for (a, b), cost in costs.items() if a == one) for one in range(count)]
    best, least = list[Pair](), float("inf")

    def search(free: frozenset[int], pairs: list[Pair], so_far: int) -> None:
        nonlocal best, least, tries
        tries -= 1
        if not free:
            tries -= count
            if (total := so_far + extra(pairs)) < least:
                best, least = pairs, total
            return
        one = min(free)
        for cost, other in partners[one]:
            if so_far + cost >= least or tries < 0:
                return
            if other in free:
                search(free - {one, other}, [*pairs, (one, other)], so_far + cost)

    search(frozenset(range(count)), [], 0)
    return best


def _alternating(pairs: Sequence[Pair], later: Sequence[Pair], rng: Random) -> set[int]:
    """One of each pair, chosen so that each of the `later` pairs has one too, and can swap sides."""
    now, then = (dict([*each, *(two[::-1] for two in each)]) for each in (pairs, later or pairs))
    firsts = set[int]()
    for two in pairs:
        seat = rng.choice(two)
        while not {seat, now[seat]} & firsts:
            firsts.add(seat)
            seat = then[now[seat]]
    return firsts
