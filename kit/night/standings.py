"""Standings in which it does not matter who was given the easier side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from kit.night.records import NOT_PLAYED, Night, Player, Table

HALF = Fraction(1, 2)
METHOD = (
    "A win is 1 point, and a draw ½. Games count in pairs, one on each side of a scenario, so an easier side "
    "cancels out. Until a game has its pair, it gets an allowance for how its side has done tonight. "
    "The margin of score breaks ties."
)
HEADS = ("Place", "Player", "Points", "Won", "Drawn", "Lost", "Pairs", "Allowance", "Margin")


@dataclass(frozen=True)
class Standing:
    player: Player
    won: int
    drawn: int
    lost: int
    pairs: int  # of games of one scenario, one on each side
    allowance: Fraction
    margin: float  # their scores, less their opponents'
    place: int = 0  # those who are level share one

    @property
    def points(self) -> Fraction:
        return self.won + self.drawn * HALF + self.allowance

    @property
    def numbers(self) -> tuple[float, ...]:
        """Under `HEADS`, from "Points" on."""
        rounded = (round(float(each), 2) + 0 for each in (self.points, self.allowance, self.margin))
        points, allowance, margin = rounded
        return points, self.won, self.drawn, self.lost, self.pairs, allowance, margin


def standings(night: Night) -> list[Standing]:
    """The best first. Somebody who sat out the whole night is not listed."""
    counted = [table for table in night.tables if table.result and table.result.winner != NOT_PLAYED]
    rows = [_standing(each, counted) for each in night.players if each.playing or night.has_played(each)]
    rows.sort(key=lambda row: (-row.points, -row.margin, str(row.player).casefold()))
    ranks = [(row.points, row.margin) for row in rows]
    return [replace(row, place=ranks.index(rank) + 1) for row, rank in zip(rows, ranks, strict=True)]


def _share(table: Table, side: str) -> Fraction:
    winner = table.result.winner if table.result else ""
    return Fraction(winner == side) if winner in table.scenario.sides else HALF


def _allowance(scenario_id: int, side: str, counted: Sequence[Table]) -> Fraction:
    """A half, less the side's share of the games between people. The two sides' allowances add up to nothing.

    One win for each side is added, so that a single game does not prove a scenario lopsided.
    """
    games = [table for table in counted if table.scenario_id == scenario_id and all(table.players)]
    return HALF - Fraction(1 + sum(_share(table, side) for table in games), len(games) + 2)


def _standing(player: Player, counted: Sequence[Table]) -> Standing:
    games = [(table, side) for table in counted if (side := table.side_of(player))]
    shares = Counter(_share(table, side) for table, side in games)
    played = Counter((t.scenario_id, t.players.index(player)) for t, _ in games if not t.is_a_bye)
    allowances = (_allowance(t.scenario_id, side, counted) for t, side in games if not t.is_a_bye)
    margin = 0.0
    for table, _ in games:
        if table.result and (points := table.result.points):
            own = table.players.index(player)
            margin += points[own] - points[1 - own]
    return Standing(
        player,
        shares[Fraction(1)],
        shares[HALF],
        shares[Fraction(0)],
        sum(min(count, played[scenario, 1]) for (scenario, seat), count in played.items() if seat == 0),
        sum(allowances, Fraction(0)),
        round(margin, 6),
    )
