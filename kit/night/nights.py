"""Starting, reading and ending a night."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from kit.core.errors import KitError
from kit.night.database import Database, now, opened
from kit.night.records import ALL_TABLES, NOT_PLAYED, STANDINGS, Night, Player, Result, Ruling, Table
from kit.play.autosave import SavedGames
from kit.scenario.definition import Scenario, from_data

MOST_SCENARIOS = 12
PROJECTED_AFTERWARDS = timedelta(hours=1)
_ONE_AT_A_TIME = "A night is already under way. End it first."


class Listed(NamedTuple):
    id: int
    started: datetime
    players: int
    rounds: int


def start(scenarios: Sequence[Scenario]) -> int:
    """Returns the night's id. It keeps its own copy of each scenario."""
    if not scenarios:
        raise KitError("Choose at least one scenario.")
    with opened(to_write=True) as db:
        if open_id(db):
            raise KitError(_ONE_AT_A_TIME)
        made = db.execute("INSERT INTO nights (started, projected) VALUES (?, ?)", (now(), ALL_TABLES))
        for scenario in scenarios:
            _add_scenario(db, load(db, made.lastrowid or 0), scenario)
        return made.lastrowid or 0


def add_scenario(night_id: int, scenario: Scenario) -> None:
    with changing(night_id) as (db, night):
        _add_scenario(db, night, scenario)


def _add_scenario(db: Database, night: Night, scenario: Scenario) -> None:
    if find_scenario(night, scenario):
        return
    if len(night.scenarios) >= MOST_SCENARIOS:
        raise KitError(f"That is too many scenarios for one night: the limit is {MOST_SCENARIOS}.")
    db.execute(
        "INSERT INTO scenarios (night, data, stated) VALUES (?, ?, ?)",
        (night.id, json.dumps(scenario.to_data()), json.dumps(sorted(scenario.stated))),
    )


def find_scenario(night: Night, scenario: Scenario) -> int | None:
    """Its id, if it is one of the night's."""
    same = (id_ for id_, own in night.scenarios.items() if own == scenario and own.title == scenario.title)
    return next(same, None)


def drop_scenario(night_id: int, scenario_id: int) -> None:
    with changing(night_id) as (db, night):
        if any(table.scenario_id == scenario_id for table in night.tables):
            raise KitError(f"{night.scenarios[scenario_id].title} has been played tonight, so it stays.")
        if not (others := [id_ for id_ in night.scenarios if id_ != scenario_id]):
            raise KitError("A night needs a scenario. Choose another first.")
        db.execute("UPDATE tables SET scenario = ? WHERE scenario = ?", (others[0], scenario_id))
        db.execute("DELETE FROM rulings WHERE scenario = ?", (scenario_id,))
        db.execute("DELETE FROM scenarios WHERE id = ?", (scenario_id,))


def end(night_id: int) -> None:
    """A game that is still being played can be finished, but no longer counts."""
    read(night_id)
    with changing(night_id) as (db, night):
        for table in night.unfinished:
            with suppress(KitError):
                if table.game and not table.game.status().played_on:
                    set_result(
                        db, table, Result(NOT_PLAYED)
                    )  # not by hand, so it goes if the night is carried on
        db.execute("DELETE FROM tables WHERE night = ? AND started IS NULL", (night_id,))
        db.execute("UPDATE nights SET ended = ?, projected = ? WHERE id = ?", (now(), STANDINGS, night_id))


def reopen(night_id: int) -> None:
    with opened(to_write=True) as db:
        if open_id(db) not in (None, night_id):
            raise KitError(_ONE_AT_A_TIME)
        db.execute("UPDATE nights SET ended = NULL WHERE id = ?", (night_id,))


def project(night_id: int, view: str) -> None:
    with opened(to_write=True) as db:
        db.execute("UPDATE nights SET projected = ? WHERE id = ?", (view, night_id))


def open_id(db: Database) -> int | None:
    row = db.execute("SELECT id FROM nights WHERE ended IS NULL").fetchone()
    return row["id"] if row else None


def tonight() -> Night | None:
    """The night that is under way."""
    with opened() as db:
        night_id = open_id(db)
    return read(night_id) if night_id else None


def on_show() -> Night | None:
    """The night that is under way, or else one that has just ended."""
    with opened() as db:
        row = db.execute(
            "SELECT id FROM nights WHERE ended IS NULL OR ended > ? ORDER BY ended IS NULL DESC, ended DESC",
            ((datetime.now() - PROJECTED_AFTERWARDS).isoformat(),),
        ).fetchone()
    return read(row["id"]) if row else None


def past() -> list[Listed]:
    """The newest first."""
    with opened() as db:
        rows = db.execute(
            """SELECT id, started, (SELECT count(*) FROM players WHERE night = nights.id),
            (SELECT count(DISTINCT round) FROM tables WHERE night = nights.id)
            FROM nights WHERE ended IS NOT NULL ORDER BY id DESC"""
        )
        return [
            Listed(id_, datetime.fromisoformat(when), players, rounds) for id_, when, players, rounds in rows
        ]


def settled() -> dict[str, bool]:
    """Whether each game of every night has a result, by the game's id."""
    with opened() as db:
        return {game: bool(winner) for game, winner in db.execute("SELECT game, winner FROM tables")}


def read(night_id: int) -> Night:
    """While it is under way, each result is first brought up to date with its game."""
    with opened() as db:
        night = load(db, night_id)
    if night.ended or not any(map(_as_played, night.tables)):
        return night
    with changing(night_id) as (db, night):
        for table in filter(None, map(_as_played, night.tables)):
            set_result(db, table, table.result)
            if table.players != night.table(table.id).players:
                db.execute("UPDATE tables SET first = second, second = first WHERE id = ?", (table.id,))
        return load(db, night_id)


def _as_played(table: Table) -> Table | None:
    """The table with its game's result and sides, if either is news. A game that cannot be read has none."""
    if not (game := table.game) or (table.result and table.result.by_hand):
        return None
    if (stamp := str(SavedGames(game.ruleset).stamp(game.id))) == table.stamp:
        return None
    try:
        status, seating = game.status(), game.seating()
    except KitError:
        return None
    played, sides = replace(table, stamp="", result=None, finished=None), table.scenario.sides
    # A scenario's own set-up may give the players each other's sides.
    across = zip(table.players, reversed(sides), strict=True)
    if any(player and player.name and seating.seat(side).name == player.name for player, side in across):
        played = replace(played, players=table.players[::-1])
    if status.view.over:
        result = Result(status.score.winner, (status.score[sides[0]], status.score[sides[1]]))
        played = replace(played, stamp=stamp, result=result, finished=table.finished or status.written)
    return played if played != table else None


def set_result(db: Database, table: Table, result: Result | None) -> None:
    finished = table.finished.isoformat(timespec="seconds") if table.finished else now()
    points = (result and result.points) or (None, None)
    told = (result.winner, result.by_hand, finished, table.stamp) if result else (None, False, None, "")
    db.execute(
        """UPDATE tables SET winner = ?, by_hand = ?, finished = ?, stamp = ?, first_points = ?, second_points = ?
        WHERE id = ?""",
        (*told, *points, table.id),
    )


@contextmanager
def changing(night_id: int, even_if_ended: bool = False) -> Iterator[tuple[Database, Night]]:
    """The night as it now stands. Nobody else changes it meanwhile."""
    with opened(to_write=True) as db:
        night = load(db, night_id)
        if night.ended and not even_if_ended:
            raise KitError("That night has ended.")
        yield db, night


def load(db: Database, night_id: int) -> Night:
    def rows(name: str, order: str = "id") -> list[sqlite3.Row]:
        return db.execute(f"SELECT * FROM {name} WHERE night = ? ORDER BY {order}", (night_id,)).fetchall()

    if not (own := db.execute("SELECT * FROM nights WHERE id = ?", (night_id,)).fetchone()):
        raise KitError("There is no such night on this computer.")
    scenarios = {row["id"]: _scenario(row["data"], row["stated"]) for row in rows("scenarios")}
    players = {r["id"]: Player(r["id"], r["name"], bool(r["playing"]), r["device"]) for r in rows("players")}
    tables = [_table(row, scenarios, players) for row in rows("tables", "round, number")]
    return Night(
        night_id,
        datetime.fromisoformat(own["started"]),
        _time(own["ended"]),
        own["projected"],
        scenarios,
        tuple(players.values()),
        tuple(table for table in tables if table.started),
        tuple(table for table in tables if not table.started),
        tuple(
            Ruling(row["id"], row["text"], row["scenario"], row["setting"], json.loads(row["value"]))
            for row in rows("rulings")
        ),
    )


def _table(row: sqlite3.Row, scenarios: Mapping[int, Scenario], players: Mapping[int, Player]) -> Table:
    points = None if row["first_points"] is None else (row["first_points"], row["second_points"])
    return Table(
        row["id"],
        row["round"],
        row["number"],
        row["scenario"],
        scenarios[row["scenario"]],
        (players.get(row["first"]), players.get(row["second"])),
        _time(row["started"]),
        row["game"],
        row["stamp"],
        Result(row["winner"], points, bool(row["by_hand"])) if row["winner"] else None,
        _time(row["finished"]),
    )


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


@lru_cache(maxsize=4 * MOST_SCENARIOS)
def _scenario(data: str, stated: str) -> Scenario:
    return replace(from_data(json.loads(data), "A night's scenario"), stated=frozenset(json.loads(stated)))
