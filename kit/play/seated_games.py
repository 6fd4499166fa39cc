"""A game with a seat for each side: making one, finding it by its code, and taking or freeing a seat."""

import json
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from kit.core.errors import KitError, unknown
from kit.core.files import write_whole
from kit.core.frozen import checked
from kit.play import opponent, saves, visitors
from kit.play.autosave import SavedGames, home
from kit.play.game import Game, Opponent
from kit.play.seating import Seat, Seating
from kit.play.visitors import Visitor
from kit.rules.ledger import Ledger
from kit.rules.referee import TABLE
from kit.scenario.definition import Scenario, from_data

CODE_LENGTH = 8  # 36 bits
_CODE = re.compile(f"[{visitors.LETTERS}]{{{CODE_LENGTH}}}")


@dataclass(frozen=True)
class PublicStatus:
    """How a game stands, for anybody to see."""

    scenario: Scenario
    view: Any
    text: str
    score: Ledger
    computer: str | None  # the side that it plays
    begun: bool  # whether anything has been done in it
    played_on: datetime | None  # when the set-up ended
    written: datetime


@dataclass(frozen=True)
class SeatedGame:
    """Names a game on the disk. Each method reads it afresh, so any process may hold one."""

    ruleset: str
    id: str

    @property
    def _files(self) -> SavedGames:
        return SavedGames(self.ruleset)

    def seating(self) -> Seating:
        return self._files.seating(self.id)

    def game(self) -> Game:
        """With every secret."""
        return self._files.read(self.id)

    def status(self) -> PublicStatus:
        """Cheap: no history is rebuilt, and nothing is read unless the game has been written since."""
        return _status(self, home(), self._files.stamp(self.id))

    @property
    def path(self) -> str:
        """Where on the club's server a player joins it."""
        return f"/table/{self.seating().code}"

    def change(self, **fields: object) -> None:
        """Set fields of its `Seating`, such as `notice`, or `called=None`."""
        with self._files.holding(self.id):
            self._files.write(self.id, self.seating().but(**fields))

    def take_code(self, code: str) -> None:
        """Take over another game's code. That game gets a fresh one."""
        for game, given in ((by_code(code), ""), (self, code)):
            if game:
                with game._files.holding(game.id):
                    game._files.write(game.id, game.seating().but(code=new_code(game, given)))

    @contextmanager
    def editing(self) -> Iterator[Game]:
        """The game, to be changed and then written. Nobody else acts meanwhile."""
        with self._files.holding(self.id):
            if not (seating := self.seating()).seated:
                raise KitError("That game is now played on one screen.")
            yield (game := self.game())
            self._files.write(self.id, seating.matched_to(game), saves.to_text(game))

    def free_sides(self, visitor: Visitor) -> list[str]:
        """The seats that this visitor could take."""
        seating, status = self.seating(), self.status()
        sides = status.scenario.sides if seating.seated else ()
        return [side for side in sides if not _why_not(seating, status.computer, visitor, side)]

    def sit(self, visitor: Visitor, side: str, name: str = "") -> None:
        """A booked seat gives its name to whoever takes it. Otherwise they give `name`, or have given one."""
        with self._files.holding(self.id):
            game = self.game()
            seating = self.seating().matched_to(game)
            if side not in game.scenario.sides:
                raise unknown("side", side, game.scenario.sides)
            if seating.side_of(visitor.device) == side:
                return
            if why := _why_not(seating, game.opponent.side if game.opponent else None, visitor, side):
                raise KitError(why)
            name = visitors.checked_name(seating.seat(side).name or name or visitor.name)
            if any(visitors.same_name(name, s.name) for other, s in seating.seats.items() if other != side):
                raise KitError(f"The other seat is {name}’s. Give another name.")
            visitor.call(name)
            if has_a_secret(game, side):
                game.note(f"The {side}’s seat was taken, which shows that side’s secrets.")
            seat = seating.seat(side).but(name=name, device=visitor.device)
            self._files.write(self.id, seating.with_seat(side, seat), saves.to_text(game))

    def free(self, side: str) -> None:
        with self._files.holding(self.id):
            game = self.game()
            self._files.write(self.id, freed(self.seating().matched_to(game), game, side))


def freed(seating: Seating, game: Game, side: str) -> Seating:
    """Whoever sat there can take the other seat only if they have seen no secret."""
    seat, known = seating.seat(side), seating.known
    if not has_a_secret(game, side):
        known = {device: had for device, had in known.items() if had != side}
    left = seating.but(known=known, ready=None, request=None)
    return left.with_seat(side, seat.but(device="") if seat.booked else Seat())


def create(
    scenario: Scenario,
    names: Mapping[str, str] | None = None,
    computer: Opponent | None = None,
    title: str = "",
    seed: int | None = None,
) -> SeatedGame:
    """A new game, with seats booked for `names`, which go by side."""
    game = Game(scenario, seed=seed)
    for side in names or {}:
        if side not in scenario.sides:
            raise unknown("side", side, scenario.sides)
    seats = {side: Seat(name=visitors.checked_name(n), booked=True) for side, n in (names or {}).items()}
    if computer:
        opponent.seat(game, computer)
        opponent.play_on(game)
    made = SeatedGame(scenario.ruleset, game.id)
    with made._files.holding(game.id):
        seating = Seating(seated=True, code=new_code(made), seats=seats, title=title)
        made._files.write(game.id, seating, saves.to_text(game))
    return made


def new_code(game: SeatedGame, code: str = "") -> str:
    """Make `code`, or else a fresh one, lead to the game."""
    code, folder = code or visitors.new_code(CODE_LENGTH), home() / "club" / "tables"
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / code, json.dumps([game.ruleset, game.id]).encode())
    return code


def by_code(code: str) -> SeatedGame | None:
    if not _CODE.fullmatch(code):
        return None
    try:
        game = SeatedGame(*json.loads((home() / "club" / "tables" / code).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    return game if secrets.compare_digest(game.seating().code, code) else None


def forget_name(name: str) -> None:
    """Take a name off every device and every seat."""
    visitors.forget(name)
    for path in home().glob("games/*/*.seats"):
        game = SeatedGame(path.parent.name, path.stem)
        if any(visitors.same_name(name, seat.name) for seat in game.seating().seats.values()):
            with game._files.holding(game.id):
                seating = game.seating()
                for side, seat in seating.seats.items():
                    if visitors.same_name(name, seat.name):
                        seating = seating.with_seat(side, Seat(device=seat.device))
                game._files.write(game.id, seating)


def has_a_secret(game: Game, side: str) -> bool:
    return not game.over and (game.view(side), game.log(side)) != (game.view(), game.log())


def _why_not(seating: Seating, computer: str | None, visitor: Visitor, side: str) -> str:
    if not (seating.seated and visitor.device):
        return "This game has no seats now."
    if side == computer:
        return f"The computer is playing the {side}."
    if seating.seat(side).device:
        return f"{seating.seat(side).name or 'Somebody'} has that seat. The organiser can free it."
    if (had := seating.known.get(visitor.device, side)) != side:
        return f"This device has had the {had}’s seat, so it cannot have the {side}’s too."
    return ""


@lru_cache(maxsize=64)
def _scenario(data: str) -> Scenario:
    return from_data(json.loads(data), "Its scenario")


@lru_cache(maxsize=64)
def _status(game: SeatedGame, folder: Path, stamp: tuple[int, int] | None) -> PublicStatus:
    saved = saves.verified_data(game._files.text(game.id), "That game")
    scenario = _scenario(json.dumps(saved["scenario"]))
    rules, settings = scenario.rules, scenario.settings
    view = rules.view(checked(rules.state, saved["position"]), TABLE)
    return PublicStatus(
        scenario,
        view,
        rules.status(settings, view),
        replace(rules.score(settings, view), begun=bool(view.turn or view.over)),
        (saved.get("opponent") or {}).get("side"),
        bool(saved["played"] or saved.get("half_rolled")),
        datetime.fromisoformat(saved["played_on"]) if saved.get("played_on") else None,
        datetime.fromtimestamp(stamp[0] / 1e9 if stamp else 0),
    )
