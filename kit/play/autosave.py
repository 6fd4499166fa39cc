"""Autosaves: each game is written after every action, by one tab at a time or by each of its seats in turn."""

import errno
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from kit.core.errors import KitError
from kit.core.files import PART, read_text, write_whole
from kit.play import saves
from kit.play.game import Game
from kit.play.seating import Seating
from kit.scenario.definition import Scenario, ruleset_names

GAME_ID = re.compile("[0-9a-f]{16}")
SEATS = ".seats"
RETRY_SECONDS = 0.005  # while somebody else has a lock


class TakenOver(KitError):
    """Another tab is now the game's writer."""


@dataclass(frozen=True)
class GameSummary:
    """What a list of saved games shows of one."""

    id: str
    when: datetime
    status: str
    over: bool


@dataclass(frozen=True, order=True)
class AutosaveVersion:
    """One game's autosave, as it was written at one moment."""

    stamp: tuple[int, int]
    ruleset: str
    id: str

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.stamp[0] / 1e9)


def newest_first() -> list[AutosaveVersion]:
    """The autosaves of every scenario, found without opening them."""
    return sorted(
        (each for ruleset in ruleset_names() for each in SavedGames(ruleset).versions()), reverse=True
    )


def home() -> Path:
    """The folder that holds this user's autosaves and rulings."""
    return Path(os.environ.get("KIT_HOME") or user_data_path("scenario-kit", appauthor=False))


class SavedGames:
    """One tab's access to the autosaved games of one ruleset."""

    def __init__(self, ruleset: str) -> None:
        self.ruleset, self.folder = ruleset, home() / "games" / ruleset
        self._token = secrets.token_hex(8).encode()
        self._displaced: dict[str, bytes | None] = {}  # for each game that it took over, the writer then

    def versions(self) -> list[AutosaveVersion]:
        ids = filter(GAME_ID.fullmatch, (path.stem for path in self.folder.glob("*.json")))
        return [AutosaveVersion(stamp, self.ruleset, id_) for id_ in ids if (stamp := self.stamp(id_))]

    def recent(self, most: int, like: Scenario | None = None) -> list[GameSummary]:
        """The latest games in which something was done, newest first. Missions share a folder, so say which."""
        found: list[GameSummary] = []
        for version in sorted(self.versions(), reverse=True):
            try:
                game = self.read(version.id)
            except KitError:
                continue  # left where it is, for a newer kit
            is_copy = game.id != version.id  # made by hand, for Open to read
            wanted = not is_copy and (like is None or like.is_like(game.scenario))
            if wanted and (game.steps or game.undone or game.half_rolled):
                found.append(GameSummary(game.id, version.when, game.status(), game.over))
            if len(found) == most:
                break
        return found

    def read(self, game_id: str) -> Game:
        return saves.open_game(self._file(game_id))

    def text(self, game_id: str) -> str:
        return read_text(self._file(game_id), saves.MOST_BYTES)

    def seating(self, game_id: str) -> Seating:
        """Without one that can be read, a game is the organiser's."""
        try:
            return Seating.model_validate_json(self._file(game_id, SEATS).read_bytes())
        except (OSError, ValueError):
            return Seating()

    def stamp(self, game_id: str, suffix: str = ".json") -> tuple[int, int] | None:
        """The file's time and size, which change whenever it is written. None if it never was."""
        try:
            stat = self._file(game_id, suffix).stat()
        except OSError:
            return None
        return stat.st_mtime_ns, stat.st_size

    def is_mine(self, game_id: str) -> bool:
        """Whether this tab may write the game: it is the writer, or nobody is, or it could not yet say so."""
        writers = None, self._token, self._displaced.get(game_id)
        return self._writer(game_id) in writers and not self.seating(game_id).seated

    def take_over(self, game_id: str) -> Game:
        """Open a game and become its writer. On a full or read-only disk, the next `keep` tries again."""
        try:
            with self._locked():
                game = self.read(game_id)
                write_whole(self._file(game_id, ".writer"), self._token)
        except OSError:
            game = self.read(game_id)
            self._displaced[game_id] = self._writer(game_id)
        return game

    def keep(self, game: Game, seating: Seating | None = None) -> None:
        """Write a game that this tab runs, and its seating if that is to change."""
        with self._locked():
            if not self.is_mine(game.id):
                raise TakenOver("Another tab has taken over this game, so that was not done here.")
            if self._writer(game.id) != self._token:
                write_whole(self._file(game.id, ".writer"), self._token)
                self._displaced.pop(game.id, None)
            try:
                text = saves.to_text(game)
            except KitError as error:
                raise OSError(errno.EFBIG, str(error).removesuffix(".")) from error
            self._write(game.id, seating, text)

    @contextmanager
    def holding(self, game_id: str) -> Iterator[None]:
        """Keep a seated game's other pages waiting, from a read of it to a `write`."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._file(game_id, ".lock")).acquire(timeout=20, poll_interval=RETRY_SECONDS):
                yield
        except OSError as error:
            why = "it is busy" if isinstance(error, Timeout) else error.strerror or error
            raise KitError(f"The laptop could not save the game, so that was not done: {why}.") from error

    def write(self, game_id: str, seating: Seating, text: str = "") -> None:
        """Write a game's seating, and its `text` if there is any, while `holding` it."""
        with self._locked():
            self._write(game_id, seating, text)

    def _write(self, game_id: str, seating: Seating | None, text: str) -> None:
        """The seating goes first, so that a crash never leaves a game open to the wrong device."""
        if seating and seating != self.seating(game_id):
            write_whole(self._file(game_id, SEATS), seating.model_dump_json().encode())
        if text:
            write_whole(self._file(game_id), text.encode())

    def _writer(self, game_id: str) -> bytes | None:
        try:
            return self._file(game_id, ".writer").read_bytes()
        except OSError:
            return None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "lock").acquire(timeout=5, poll_interval=RETRY_SECONDS):
            for part in self.folder.glob(f"*{PART}"):  # nobody else is writing, so a crash left it
                with suppress(OSError):
                    part.unlink()
            yield

    def _file(self, game_id: str, suffix: str = ".json") -> Path:
        return self.folder / f"{game_id}{suffix}"
