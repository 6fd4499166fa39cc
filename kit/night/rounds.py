"""Starting a round's games, and entering results."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from kit.core.errors import KitError, unknown
from kit.night import drafts, nights, pairing, rulings
from kit.night.database import Database, now
from kit.night.records import ALL_TABLES, NOT_PLAYED, Night, Result, Table
from kit.play import seated_games
from kit.play.game import Opponent
from kit.rules.ledger import DRAW

PLAYERS_PAGE = "/night"  # where the club's server tells each player their table
MOST_POINTS = 9999


def start(night_id: int) -> None:
    """Make a game for each table of the draft, and tell the last round's phones."""
    with nights.changing(night_id) as (db, night):
        if not night.draft:
            raise KitError("There are no pairings to start. Pair the round first.")
        _open(db, night, night.draft)
        db.execute("UPDATE nights SET projected = ? WHERE id = ?", (ALL_TABLES, night_id))
    _send_away(night.current, f"Round {night.round + 1} has begun.")


def seat_latecomers(night_id: int) -> None:
    """Add tables to the round that is being played."""
    with nights.changing(night_id) as (db, night):
        before = {table.id for table in night.draft}
        pairings = pairing.pair(night, night.latecomers, night.round, Random())
        drafts.add(db, night, night.round, len(night.current) + 1, pairings)
        _open(db, night, [table for table in nights.load(db, night_id).draft if table.id not in before])


def _open(db: Database, night: Night, tables: Sequence[Table]) -> None:
    games = {table.id: _game_for(night, table) for table in tables if not table.is_a_bye}
    for table in tables:
        game = games.get(table.id)
        db.execute(
            "UPDATE tables SET started = ?, game = ? WHERE id = ?", (now(), game.id if game else "", table.id)
        )
        if not game:
            [winner] = (side for side, player in table.seats.items() if player)
            nights.set_result(db, table, Result(winner, by_hand=True))
            continue
        # A table keeps its code all night, so that its card is printed once.
        place = night.id, table.number
        if kept := db.execute("SELECT code FROM codes WHERE night = ? AND number = ?", place).fetchone():
            game.take_code(kept["code"])
        else:
            db.execute("INSERT INTO codes VALUES (?, ?, ?)", (*place, game.seating().code))


def _game_for(night: Night, table: Table) -> seated_games.SeatedGame:
    scenario, computer = rulings.in_force(night, table.scenario_id), None
    for side, player in table.seats.items():
        if not player:
            computer = Opponent(side=side, style=next(iter(scenario.styles[side])))
    names = {side: player.name for side, player in table.seats.items() if player}
    game = seated_games.create(scenario, names, computer, f"Table {table.number}")
    rulings.tell_a_new_game(night, table.scenario_id, game)
    return game


def _send_away(tables: Iterable[Table], notice: str) -> None:
    for table in tables:
        with suppress(KitError):  # the round stands even if one old game cannot be written
            if table.game:
                table.game.change(
                    notice=notice, notice_link=PLAYERS_PAGE, **({"called": None} if table.result else {})
                )


def can_take_back(night: Night) -> bool:
    """Whether the latest round has no result, and no game past its set-up."""
    try:
        begun = any(table.result or table.game.status().played_on for table in night.current if table.game)
    except KitError:
        return False
    return bool(night.round and not (begun or night.draft))


def take_back(night_id: int) -> None:
    """Make the latest round a draft again."""
    with nights.changing(night_id) as (db, night):
        if not can_take_back(night):
            raise KitError("A game of this round has begun, so the round stands.")
        for table in night.current:
            nights.set_result(db, table, None)
            db.execute("UPDATE tables SET started = NULL, game = '' WHERE id = ?", (table.id,))
        drafts.follow_the_players(db, night_id)
    _send_away(night.current, "The organiser is changing the pairings.")


def enter_result(night_id: int, table_id: int, winner: str, scores: Sequence[str] = ("", "")) -> None:
    """`scores` are as typed, in the order of the sides. They may both be left empty."""
    with nights.changing(night_id, even_if_ended=True) as (db, night):
        table = night.table(table_id)
        if winner not in (outcomes := (*table.scenario.sides, DRAW, NOT_PLAYED)):
            raise unknown("result", winner, outcomes)
        points = None
        if winner != NOT_PLAYED and any(typed.strip() for typed in scores):
            first, second = map(_score, map(table.name, table.scenario.sides), scores)
            points = first, second
        nights.set_result(db, replace(table, stamp=""), Result(winner, points, by_hand=True))


def _score(name: str, typed: str) -> float:
    if not typed.strip():
        raise KitError(f"{name} has no score. Give both scores, or neither.")
    try:
        points = float(typed.replace("−", "-"))
    except ValueError:
        points = math.nan
    if not abs(points) <= MOST_POINTS:
        raise KitError(f"{name}’s score must be a number such as 3 or 2.5, and at most {MOST_POINTS:,}.")
    return points


def clear_result(night_id: int, table_id: int) -> None:
    """The game's own result counts again, when it has one."""
    with nights.changing(night_id) as (db, night):
        nights.set_result(db, night.table(table_id), None)
