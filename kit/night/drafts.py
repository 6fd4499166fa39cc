"""Arranging the next round. Players see nothing of it until it starts."""

from collections.abc import Sequence
from random import Random

from kit.core.errors import KitError
from kit.night import nights, pairing
from kit.night.database import Database
from kit.night.pairing import Pairing
from kit.night.records import Night, Table

Place = tuple[int, int]  # a table's number, and 0 or 1 for its side


def pair(night_id: int, same_opponents: bool = False, seed: int | None = None) -> None:
    """Draft the next round. With `same_opponents`, it is the last one with sides swapped."""
    with nights.changing(night_id) as (db, night):
        if not night.playing:
            raise KitError("Nobody is playing yet. Add some names first.")
        if same_opponents:
            pairings = [Pairing(t.scenario_id, t.players[1], t.players[0]) for t in night.current]
        else:
            pairings = pairing.pair(night, night.playing, night.round + 1, Random(seed))
        _replace(db, night, _for_those_playing(night, pairings))


def swap(night_id: int, one: Place, other: Place) -> None:
    with nights.changing(night_id) as (db, night):
        seats = {(t.number, side): player for t in night.draft for side, player in enumerate(t.players)}
        if one not in seats or other not in seats:
            raise KitError("The pairings have just changed. Look, and try again.")
        seats[one], seats[other] = seats[other], seats[one]
        _replace(
            db, night, [Pairing(t.scenario_id, seats[t.number, 0], seats[t.number, 1]) for t in night.draft]
        )


def choose_scenario(night_id: int, scenario_id: int, number: int | None = None) -> None:
    """For the table of that number, or else for all."""
    with nights.changing(night_id) as (db, night):
        if scenario_id not in night.scenarios:
            raise KitError("That scenario is no longer one of tonight's.")
        for table in night.draft:
            if number in (None, table.number):
                db.execute("UPDATE tables SET scenario = ? WHERE id = ?", (scenario_id, table.id))


def discard(night_id: int) -> None:
    with nights.changing(night_id) as (db, night):
        _replace(db, night, [])


def follow_the_players(db: Database, night_id: int) -> None:
    """After somebody has come or gone. The tables that it does not touch stay as they were arranged."""
    night = nights.load(db, night_id)
    if night.draft:
        _replace(
            db, night, _for_those_playing(night, [Pairing(t.scenario_id, *t.players) for t in night.draft])
        )


def _for_those_playing(night: Night, pairings: Sequence[Pairing]) -> list[Pairing]:
    whole = [each for each in pairings if each.first in night.playing and each.second in night.playing]
    seated = {player for each in whole for player in each[1:]}
    left = [player for player in night.playing if player not in seated]
    if len(left) == 1 and (odd := [each for each in pairings if set(each[1:]) == {left[0], None}]):
        return [each for each in pairings if each in whole + odd]
    return whole + pairing.pair(night, left, night.round + 1, Random(0))


def warning(night: Night, table: Table) -> str:
    """What is unfair about a table of the draft, if anything."""
    for earlier in night.tables:
        if set(earlier.players) == set(table.players):
            return_game = earlier.scenario_id == table.scenario_id and earlier.players != table.players
            if not (return_game and earlier.round == night.round):
                return f"They met in round {earlier.round}."
    for seat, player in enumerate(table.players):
        had = [
            t.players.index(player)
            for t in night.tables
            if t.scenario_id == table.scenario_id and player in t.players
        ]
        if player and had.count(seat) > had.count(1 - seat):
            return f"{player} has the {table.scenario.sides[seat]} again."
    return ""


def add(db: Database, night: Night, round_: int, first_number: int, pairings: Sequence[Pairing]) -> None:
    for number, (scenario_id, *players) in enumerate(pairings, first_number):
        db.execute(
            "INSERT INTO tables (night, round, number, scenario, first, second) VALUES (?, ?, ?, ?, ?, ?)",
            (night.id, round_, number, scenario_id, *(player.id if player else None for player in players)),
        )


def _replace(db: Database, night: Night, pairings: Sequence[Pairing]) -> None:
    db.execute("DELETE FROM tables WHERE night = ? AND started IS NULL", (night.id,))
    add(db, night, night.round + 1, 1, pairings)
