"""The SQLite file that holds every night. Each use opens it afresh, so any process may."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from kit.core.errors import KitError
from kit.play.autosave import home

VERSION, WAIT_SECONDS = 1, 20.0
Database = sqlite3.Connection

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT, started TEXT NOT NULL, ended TEXT, projected TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS scenarios (
    id INTEGER PRIMARY KEY AUTOINCREMENT, night INTEGER NOT NULL REFERENCES nights,
    data TEXT NOT NULL, stated TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS players (
    id INTEGER PRIMARY KEY AUTOINCREMENT, night INTEGER NOT NULL REFERENCES nights,
    name TEXT NOT NULL, device TEXT NOT NULL DEFAULT '', playing INTEGER NOT NULL DEFAULT 1);
CREATE TABLE IF NOT EXISTS tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT, night INTEGER NOT NULL REFERENCES nights,
    round INTEGER NOT NULL, number INTEGER NOT NULL, scenario INTEGER NOT NULL REFERENCES scenarios,
    first INTEGER REFERENCES players, second INTEGER REFERENCES players,
    started TEXT, game TEXT NOT NULL DEFAULT '', stamp TEXT NOT NULL DEFAULT '',
    winner TEXT, first_points REAL, second_points REAL, by_hand INTEGER NOT NULL DEFAULT 0, finished TEXT);
CREATE TABLE IF NOT EXISTS codes (
    night INTEGER NOT NULL REFERENCES nights, number INTEGER NOT NULL, code TEXT NOT NULL,
    PRIMARY KEY (night, number));
CREATE TABLE IF NOT EXISTS rulings (
    id INTEGER PRIMARY KEY AUTOINCREMENT, night INTEGER NOT NULL REFERENCES nights, text TEXT NOT NULL,
    scenario INTEGER REFERENCES scenarios, setting TEXT NOT NULL, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS lessons (
    device TEXT NOT NULL, name TEXT NOT NULL, scenario TEXT NOT NULL, title TEXT NOT NULL,
    PRIMARY KEY (device, name, scenario, title));
CREATE TABLE IF NOT EXISTS mistakes (
    night INTEGER NOT NULL REFERENCES nights, scenario TEXT NOT NULL, rule TEXT NOT NULL,
    title TEXT NOT NULL, summary TEXT NOT NULL, in_lessons INTEGER NOT NULL, in_games INTEGER NOT NULL,
    PRIMARY KEY (night, scenario, rule));
PRAGMA user_version = {VERSION};
COMMIT;
"""


def file() -> Path:
    return home() / "club" / "nights.sqlite"


def now() -> str:
    return datetime.now().isoformat(timespec="seconds")


@contextmanager
def opened(to_write: bool = False, wait: float = WAIT_SECONDS) -> Iterator[Database]:
    """One transaction: all of it is kept, or none. Reading makes no file."""
    path = file()
    try:
        if to_write:
            path.parent.mkdir(parents=True, exist_ok=True)
        source = path if to_write or path.exists() else ":memory:"
        with closing(sqlite3.connect(source, timeout=wait, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")  # a removed name is wiped
            [version] = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise KitError(f"{path} is from a newer kit. Update the kit to open its nights.")
            if not version:
                db.executescript(_SCHEMA)
            db.execute("BEGIN IMMEDIATE" if to_write else "BEGIN")
            yield db
            db.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        why = getattr(error, "strerror", None) or error
        raise KitError(f"The club's nights in {path} cannot be used: {why}.") from error
