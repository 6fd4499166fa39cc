"""The club's finished games, found among the autosaves."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from kit.bots.firefight import use_model
from kit.core.errors import KitError
from kit.core.files import read_text
from kit.core.frozen import checked
from kit.play import saves
from kit.play.autosave import SavedGames
from kit.play.game import GAME_OR_NONE, Game
from kit.rules.ledger import Ledger
from kit.rules.referee import UMPIRE
from kit.scenario.definition import Scenario, from_data, ruleset_names


class _Step(BaseModel):
    action: str
    computer: bool = False
    simulated: bool = False
    begins: str = Field("", pattern=GAME_OR_NONE)
    changes: list[Any]


class _SaveOutline(BaseModel):
    """The few fields of a save that a tally needs. Opening a game would check every position in it."""

    seed: int | float | str
    scenario: dict[str, Any]
    steps: list[_Step]
    played: int = Field(ge=0)
    position: dict[str, Any]


@dataclass(frozen=True)
class _Copy:
    """One file of a game that reached its end, even if that was then undone."""

    name: str  # the same in every copy
    path: Path
    written: int
    scenario: Scenario
    ledger: Ledger | None  # None if the end was undone
    status: str
    by_people: bool


@dataclass(frozen=True)
class FinishedGame:
    name: str
    path: Path
    when: datetime
    scenario: Scenario
    ledger: Ledger
    status: str
    copies: int
    left_out: bool

    def open(self) -> Game:
        return saves.open_game(self.path)

    def leave_out(self, out: bool = True) -> None:
        """Leave it out of the tallies, or put it back. The save itself is not touched."""
        mark = _mark(self.path, self.name)
        try:
            mark.touch() if out else mark.unlink(missing_ok=True)
        except OSError as error:
            raise KitError(f"That could not be noted in {mark.parent}: {error.strerror}.") from error


@dataclass(frozen=True)
class Tally:
    """The games of one scenario that count, and that were played with the same title and settings."""

    key: tuple[str, str, str]
    games: tuple[FinishedGame, ...]  # newest first

    @cached_property
    def scenario(self) -> Scenario:
        """The scenario to simulate. Clubs bring their own forces, so only a titled variant keeps its example."""
        played = self.games[0].scenario
        published = played.original
        return published.variant(**dict(played.settings)) if played.title == published.title else played

    def won_by(self, winner: str) -> int:
        return sum(game.ledger.winner == winner for game in self.games)


@dataclass(frozen=True)
class Record:
    games: tuple[FinishedGame, ...] = ()  # newest first, with those that are left out
    computer_games: tuple[str, ...] = ()  # the ruleset of each finished game that the computer had a hand in
    damaged: tuple[tuple[str, str], ...] = ()  # a ruleset, and what is wrong with one of its files

    def tallies(self) -> list[Tally]:
        """The games grouped by scenario: the author's numbers before any variant, and the most played first."""
        groups: defaultdict[tuple[str, str, str], list[FinishedGame]] = defaultdict(list)
        for game in self.games:
            if not game.left_out:
                played = game.scenario
                groups[played.ruleset, played.title, played.settings.model_dump_json()].append(game)
        tallies = (Tally(key, tuple(games)) for key, games in groups.items())
        return sorted(tallies, key=lambda t: (t.scenario.ruleset, is_variant(t.scenario), -len(t.games)))


def is_variant(scenario: Scenario) -> bool:
    return scenario.is_variant or scenario.title != scenario.original.title


class FinishedGamesIndex:
    """Reads each autosave once, and again only when it changes."""

    def __init__(self) -> None:
        self._read: dict[Path, tuple[tuple[int, int], _Copy | str | None]] = {}

    def catch_up(self) -> Iterator[float]:
        """Read new and changed saves, yielding the share done after each."""
        paths = [path for name in ruleset_names() for path in sorted(SavedGames(name).folder.glob("*.json"))]
        read = {}
        for done, path in enumerate(paths, 1):
            try:
                stat = path.stat()
            except OSError:
                continue  # deleted meanwhile
            stamp = stat.st_mtime_ns, stat.st_size
            if path in self._read and self._read[path][0] == stamp:
                read[path] = self._read[path]
                continue
            try:
                read[path] = stamp, _read_copy(path, stat.st_mtime_ns)
            except KitError as error:
                read[path] = stamp, str(error)
            yield done / len(paths)
        self._read = read

    def record(self) -> Record:
        """The games as of the last `catch_up`. Of a game's copies, the last to be written counts."""
        found = {path: what for path, (_, what) in self._read.items()}
        copies: defaultdict[tuple[str, str], list[_Copy]] = defaultdict(list)
        for copy in sorted((c for c in found.values() if isinstance(c, _Copy)), key=lambda c: c.written):
            copies[copy.scenario.ruleset, copy.name].append(copy)
        games, computer_games = [], []
        for (ruleset, name), same in copies.items():
            last, when = same[-1], datetime.fromtimestamp(same[0].written / 1e9)
            if last.ledger and last.by_people:
                out = _mark(last.path, name).exists()
                games.append(
                    FinishedGame(
                        name, last.path, when, last.scenario, last.ledger, last.status, len(same), out
                    )
                )
            elif last.ledger:
                computer_games.append(ruleset)
        damaged = ((path.parent.name, why) for path, why in found.items() if isinstance(why, str))
        return Record(tuple(reversed(games)), tuple(computer_games), tuple(damaged))


def _mark(save: Path, name: str) -> Path:
    return save.with_name(f"{name}.left-out")


@lru_cache(maxsize=64)
def _scenario(data: str) -> Scenario:
    return from_data(json.loads(data), "Its scenario")


def _name_from(seed: int | float | str) -> str:
    if isinstance(seed, int):
        return f"{seed % 16**16:016x}"
    return hashlib.sha256(ascii(seed).encode()).hexdigest()[:16]


def _read_copy(path: Path, written: int) -> _Copy | None:
    """A save's result, or None if its game never reached its end."""
    saved = checked(
        _SaveOutline, saves.verified_data(read_text(path, saves.MOST_BYTES), path.name), path.name
    )
    standing, undone = saved.steps[: saved.played], saved.steps[saved.played :]
    if not saved.position.get("over") and not any([["over"], True] in step.changes for step in undone):
        return None
    try:
        scenario = _scenario(json.dumps(saved.scenario))
        rules = scenario.rules
        view = rules.view(checked(rules.state, saved.position), UMPIRE)
        ledger = rules.score(scenario.settings, view) if view.over else None
    except KitError as error:
        raise KitError(f"{path.name}: {error}") from None
    # Opening a save gives it a new id, so a game is known by the id that it had when its set-up ended.
    name = next((step.begins for step in saved.steps if step.begins), _name_from(saved.seed))
    # Seating the computer switches the model on. Only its moves make it a player.
    by_people = not any(s.simulated or (s.computer and s.action != use_model.__name__) for s in standing)
    return _Copy(name, path, written, scenario, ledger, rules.status(scenario.settings, view), by_people)
