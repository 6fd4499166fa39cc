"""A night as it stood when it was read."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from kit.core.errors import KitError
from kit.play import visitors
from kit.play.seated_games import SeatedGame
from kit.scenario.definition import Scenario

COMPUTER, NOBODY, REMOVED = "The computer", "Nobody", "Name removed"
NOT_PLAYED = "not played"  # in place of a winner
# What the projector shows. A table's number shows that table.
ALL_TABLES, STANDINGS, LATEST_GAME = "tables", "standings", "latest"


@dataclass(frozen=True)
class Player:
    id: int
    name: str  # empty once it has been removed
    playing: bool = True  # if not, they sit out new rounds
    device: str = ""  # with which they joined

    def __str__(self) -> str:
        return self.name or REMOVED


@dataclass(frozen=True)
class Result:
    winner: str  # a side, DRAW or NOT_PLAYED
    points: tuple[float, float] | None = None  # in the order of the sides
    by_hand: bool = False  # the organiser entered it, so it stands whatever the game says


@dataclass(frozen=True)
class Table:
    """One game of one round. `players` are in the order of the sides, with None for the computer."""

    id: int
    round: int
    number: int
    scenario_id: int
    scenario: Scenario
    players: tuple[Player | None, ...]
    started: datetime | None = None  # None while its round is a draft
    game_id: str = ""
    stamp: str = ""  # of the game's file, when the result was read from it
    result: Result | None = None
    finished: datetime | None = None

    @property
    def game(self) -> SeatedGame | None:
        return SeatedGame(self.scenario.ruleset, self.game_id) if self.game_id else None

    @property
    def seats(self) -> dict[str, Player | None]:
        return dict(zip(self.scenario.sides, self.players, strict=True))

    @property
    def is_a_bye(self) -> bool:
        """The odd player's scenario has no computer player."""
        return None in self.players and not self.scenario.rules.whole_game

    def name(self, side: str) -> str:
        return str(self.seats[side] or (NOBODY if self.is_a_bye else COMPUTER))

    def side_of(self, player: Player) -> str | None:
        return next((side for side, seated in self.seats.items() if seated == player), None)

    @property
    def outcome(self) -> str:
        """The result in a few words. Empty if there is none."""
        if not self.result:
            return ""
        if (winner := self.result.winner) in self.seats:
            return f"{self.name(winner)} {'has a bye' if self.is_a_bye else 'won'}"
        return "Not played" if winner == NOT_PLAYED else "A draw"


@dataclass(frozen=True)
class Ruling:
    """With a `setting`, the referee applies it to one scenario. Without, it is only announced."""

    id: int
    text: str
    scenario_id: int | None
    setting: str
    value: Any


@dataclass(frozen=True)
class Night:
    id: int
    started: datetime
    ended: datetime | None
    projected: str
    scenarios: Mapping[int, Scenario]  # by id, in the order chosen, and before any ruling
    players: tuple[Player, ...]
    tables: tuple[Table, ...]  # of the rounds that have started
    draft: tuple[Table, ...]  # the next round, while it is being arranged
    rulings: tuple[Ruling, ...]

    @property
    def title(self) -> str:
        return title_of(self.started)

    @property
    def round(self) -> int:
        """The latest to have started, or 0."""
        return max((table.round for table in self.tables), default=0)

    @property
    def current(self) -> list[Table]:
        return [table for table in self.tables if table.round == self.round]

    @property
    def unfinished(self) -> list[Table]:
        return [table for table in self.tables if not table.result]

    @property
    def playing(self) -> list[Player]:
        return [player for player in self.players if player.playing]

    @property
    def latecomers(self) -> list[Player]:
        """Those who are playing, but have no table in this round."""
        return [player for player in self.playing if self.round and not self.table_of(player)]

    def table_of(self, player: Player) -> Table | None:
        return next((table for table in self.current if player in table.players), None)

    def has_played(self, player: Player) -> bool:
        return any(player in table.players for table in self.tables)

    def named(self, name: str) -> Player | None:
        return next((each for each in self.players if name and visitors.same_name(each.name, name)), None)

    def table(self, table_id: int) -> Table:
        if found := next((table for table in self.tables if table.id == table_id), None):
            return found
        raise KitError("That table is no longer part of the night.")


def title_of(started: datetime) -> str:
    return f"{started:%A} {started.day} {started:%B %Y}"
