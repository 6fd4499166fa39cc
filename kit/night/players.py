"""Who is playing tonight, and removing a name from everything."""

import re

from kit.core import words
from kit.core.errors import KitError
from kit.night import drafts, nights, progress
from kit.night.database import Database, opened
from kit.night.records import COMPUTER, NOBODY, REMOVED, Night
from kit.play import seated_games, visitors
from kit.play.visitors import Visitor

MOST_PLAYERS, LONGEST_LIST = 32, 2000


def add(night_id: int, typed: str) -> None:
    """Names, parted by lines, commas, semicolons or tabs. If one is refused, none is added."""
    if len(typed) > LONGEST_LIST:
        raise KitError(f"That list is too long: the limit is {LONGEST_LIST:,} characters.")
    names = [_checked(each) for each in re.split(r"[\n\r\t,;\uff0c\u3001]", typed) if each.strip()]
    if not names:
        raise KitError("Type a name first.")
    with nights.changing(night_id) as (db, night):
        for name in names:
            if known := night.named(name):
                raise KitError(f"{known} is on the list already. If there are two, add an initial to one.")
            _add(db, night, name)
            night = nights.load(db, night_id)


def join(night_id: int, visitor: Visitor, typed: str) -> None:
    """From a player's own phone. A name that the organiser typed becomes that phone's."""
    name = _checked(typed)
    with nights.changing(night_id) as (db, night):
        own = next((each for each in night.players if visitor.device and each.device == visitor.device), None)
        known = own or night.named(name)
        if not known:
            _add(db, night, name, visitor.device)
        elif known.device in ("", visitor.device):
            db.execute("UPDATE players SET device = ? WHERE id = ?", (visitor.device, known.id))
        else:
            raise KitError(
                f"{known} has joined on another phone. If that was you, scan your table’s code. "
                "If not, add an initial."
            )
        visitor.call(known.name if known else name)


def _checked(typed: str) -> str:
    try:
        name = visitors.checked_name(typed)
    except KitError as error:
        if len(typed.strip()) <= visitors.LONGEST_NAME:
            raise KitError("A name needs a letter or a number in it.") from error
        raise KitError(f"“{words.cut(typed.strip(), 30)}”: {error}") from error
    if any(visitors.same_name(name, kept) for kept in (COMPUTER, NOBODY, REMOVED)):
        raise KitError(f"The kit uses “{name}” itself. Give another name.")
    return name


def _add(db: Database, night: Night, name: str, device: str = "") -> None:
    if len(night.players) >= MOST_PLAYERS:
        raise KitError(f"The night is full: the limit is {MOST_PLAYERS} players.")
    db.execute("INSERT INTO players (night, name, device) VALUES (?, ?, ?)", (night.id, name, device))
    drafts.follow_the_players(db, night.id)


def set_playing(night_id: int, player_id: int, playing: bool) -> None:
    """Somebody who stops before they have had a table is taken off the night's list."""
    with nights.changing(night_id) as (db, _):
        _set_playing(db, night_id, player_id, playing)


def _set_playing(db: Database, night_id: int, player_id: int, playing: bool) -> None:
    db.execute("UPDATE players SET playing = ? WHERE id = ?", (playing, player_id))
    drafts.follow_the_players(db, night_id)
    db.execute(
        """DELETE FROM players WHERE id = ? AND NOT playing
        AND NOT EXISTS (SELECT 1 FROM tables WHERE players.id IN (first, second))""",
        (player_id,),
    )


def known() -> list[str]:
    """The names of every night, the latest first."""
    with opened() as db:
        names = [row["name"] for row in db.execute("SELECT name FROM players ORDER BY night DESC, id")]
    return _once_each(names)


def every_name() -> list[str]:
    """Also those known only from a lesson or a seat, in alphabetical order."""
    return sorted(_once_each([*known(), *progress.learners(), *visitors.names().values()]), key=str.casefold)


def _once_each(names: list[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in filter(None, names):
        first.setdefault(name.casefold(), name)
    return list(first.values())


def remove_name(name: str) -> None:
    """From every night, lesson, seat and device. Their games still count for their opponents."""
    with opened(to_write=True) as db:
        for row in db.execute("SELECT id, night, name FROM players").fetchall():
            if visitors.same_name(row["name"], name):
                db.execute("UPDATE players SET name = '', device = '' WHERE id = ?", (row["id"],))
                _set_playing(db, row["night"], row["id"], False)
        progress.forget(db, name)
        seated_games.forget_name(name)
