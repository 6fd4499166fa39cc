"""Every game is kept on disk after every action, and has one writer at a time."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from kit.play import saves
from kit.play.game import Game
from kit.rules.errors import KitError


class TakenOver(KitError):
    """Another tab is now the game's writer."""


@dataclass(frozen=True)
class Kept:
    """A game on the shelf."""

    id: str
    when: datetime
    status: str
    over: bool


def home() -> Path:
    return Path(os.environ.get("KIT_HOME") or user_data_path("scenario-kit", appauthor=False))


class Shelf:
    """One tab's access to the autosaved games of one ruleset."""

    def __init__(self, ruleset: str) -> None:
        self.folder = home() / "games" / ruleset
        self._token = secrets.token_hex(8)

    def recent(self, most: int) -> list[Kept]:
        """The latest games that can be opened, newest first."""
        kept: list[Kept] = []
        for path in sorted(
            self.folder.glob("*.json"), key=lambda path: path.stat().st_mtime_ns, reverse=True
        ):
            try:
                game = saves.open_game(path)
            except KitError:
                continue  # left where it is, for a newer kit
            if game.id != path.stem:
                continue  # a copy made by hand, which Open reads
            kept.append(Kept(game.id, datetime.fromtimestamp(path.stat().st_mtime), game.status(), game.over))
            if len(kept) == most:
                break
        return kept

    def read(self, game_id: str) -> Game:
        return saves.open_game(self._file(game_id))

    def stamp(self, game_id: str) -> tuple[int, int] | None:
        """Changes whenever the game is written. None if it never was."""
        if not self._file(game_id).exists():
            return None
        stat = self._file(game_id).stat()
        return stat.st_mtime_ns, stat.st_size

    def is_mine(self, game_id: str) -> bool:
        """Whether this tab may write the game: it is the writer, or nobody is."""
        writer = self._file(game_id, ".writer")
        return not writer.exists() or writer.read_text(encoding="utf-8") == self._token

    def take_over(self, game_id: str) -> Game:
        with self._locked():
            game = self.read(game_id)
            saves.write_whole(self._file(game_id, ".writer"), self._token)
        return game

    def keep(self, game: Game) -> None:
        with self._locked():
            if not self.is_mine(game.id):
                raise TakenOver("Another tab has taken over this game, so that was not done here.")
            if not self._file(game.id, ".writer").exists():
                saves.write_whole(self._file(game.id, ".writer"), self._token)
            saves.write_whole(self._file(game.id), saves.to_text(game))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "lock", timeout=5):
            yield

    def _file(self, game_id: str, suffix: str = ".json") -> Path:
        return self.folder / f"{game_id}{suffix}"
