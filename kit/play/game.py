"""A game: its history, and what each side may see of it."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from kit.rules.errors import KitError, unknown
from kit.rules.frozen import Frozen, arguments_of, checked
from kit.rules.ledger import Ledger
from kit.rules.players import Move
from kit.rules.position import Position
from kit.rules.referee import BASE_GAME, TABLE, UMPIRE, Line, Referee, may_see
from kit.rules.table_dice import DiceNeeded, NotedDice, Roll, TableDice
from kit.scenario import Scenario

MOST_STEPS = 5000
GAME_OR_NONE = r"^([0-9a-f]{16})?$"  # a game's id, or nothing
Typed = str | int | float | Iterable[int]


class Deed(Frozen):
    """An action as it was taken."""

    action: str
    side: str | None
    args: dict[str, Any]
    dice: tuple[Roll, ...]
    log: tuple[Line, ...]
    umpire: bool
    reveals: bool
    computer: bool = False  # it was the computer opponent's
    simulated: bool = False  # it was part of a simulated game
    begins: str = Field("", pattern=GAME_OR_NONE)  # if it ended the set-up: the game's id at the time


@dataclass(frozen=True, eq=False)
class Step:
    deed: Deed
    state: Position[Any]


class Note(Frozen):
    """A line that stays in the log whatever is undone."""

    after: int
    line: Line


class Opponent(Frozen):
    """The side that the computer plays, and how."""

    side: str
    style: str


class UndoNeedsConsent(KitError):
    """The last action rolled dice or showed a secret, which players cannot unsee."""


class Game:
    """A game of one scenario, from its example set-up or a `blank` table. `seed` fixes the kit's dice."""

    def __init__(self, scenario: Scenario, *, blank: bool = False, seed: int | None = None) -> None:
        rules = scenario.rules
        self.scenario = scenario
        self.id = secrets.token_hex(8)
        self.seed = secrets.randbits(48) if seed is None else seed
        self.start: Position[Any] = rules.start(
            scenario.settings, rules.example() if blank else scenario.opening
        )
        self.steps: list[Step] = []
        self.undone: list[Step] = []  # the next to redo is last
        self.notes: list[Note] = []
        self.opponent: Opponent | None = None

    def __repr__(self) -> str:
        return f"<{self.scenario.title}: {self.status()}>"

    @property
    def over(self) -> bool:
        return self._state().over

    @property
    def viewers(self) -> tuple[str, ...]:
        return TABLE, *self.scenario.sides, UMPIRE

    def act(
        self,
        action: str,
        /,
        *,
        dice: str | Iterable[Typed] | None = None,
        umpire: bool = False,
        **args: object,
    ) -> list[Line]:
        """Take an action, and return what everybody is told. On any error, nothing has changed.

        `dice` holds one entry for each throw, as typed. Without it the kit rolls.
        """
        return self.take(Move(self.scenario.rules.action(action), **args), self.dice(dice), umpire)

    def dice(self, typed: str | Iterable[Typed] | None) -> TableDice:
        """The dice for the next action."""
        rolled_before = sum(bool(step.deed.dice) for step in self.steps)
        return TableDice(f"{self.seed}/{rolled_before}", _as_text(typed))

    def take(
        self,
        move: Move,
        source: TableDice | NotedDice | None = None,
        umpire: bool = False,
        computer: bool = False,
    ) -> list[Line]:
        """As `act`, for a move that the kit has made up."""
        if len(self.steps) >= MOST_STEPS:
            raise KitError(f"This game has reached the limit of {MOST_STEPS:,} actions.")
        rule, state, source = move.action, self._state(), source or self.dice(None)
        given = checked(arguments_of(rule, 2), move.args)
        setting_up = not state.turn
        ref = Referee(self.scenario.settings, source, source.rolls, umpire)
        try:
            ref.require(
                not state.over or rule in self.scenario.rules.after_the_game, "The game is over.", BASE_GAME
            )
            state = rule(state, ref, **dict(given))
        except DiceNeeded as needed:
            needed.so_far = tuple(str(line) for line in _seen(ref.lines, TABLE))
            needed.sketch = tuple(ref.sketch)
            raise
        if isinstance(source, TableDice):
            source.check_all_used()
        deed = Deed(
            action=rule.__name__,
            side=ref.side,
            args=given.model_dump(mode="json", exclude_unset=True),
            dice=tuple(source.rolls),
            log=tuple(ref.lines),
            umpire=umpire,
            reveals=ref.reveals,
            computer=computer,
            simulated=isinstance(source, NotedDice),
            begins=self.id if setting_up and state.turn else "",
        )
        self.steps.append(Step(deed, state))
        self.undone.clear()
        return _seen(deed.log, TABLE)

    def undo(self, *, agreed: bool = False) -> None:
        """Take back the last action. One that rolled dice or showed a secret needs `agreed`, and is logged."""
        if not self.steps:
            raise KitError("There is nothing to undo.")
        deed = self.steps[-1].deed
        seen = "rolled dice" if deed.dice else "showed a secret" if deed.reveals else ""
        if seen and not agreed:
            raise UndoNeedsConsent(f"The last action {seen}. If you undo it, the log will say so.")
        self.undone.append(self.steps.pop())
        now = len(self.steps)
        self.notes = [note.but(after=min(note.after, now)) for note in self.notes]
        if seen:
            told = " ".join(str(line) for line in _seen(deed.log, TABLE))
            self.note(f"Undone, though it {seen}: {told}")

    def note(self, text: str) -> None:
        """Write a public line that no undo removes."""
        self.notes.append(Note(after=len(self.steps), line=Line(text=text)))

    def redo(self) -> None:
        if not self.undone:
            raise KitError("There is nothing to redo.")
        self.steps.append(self.undone.pop())

    def view(self, viewer: str = TABLE, at: int | None = None) -> Any:
        """The position as `viewer` knows it: now, or after `at` actions."""
        return self.scenario.rules.view(self._state(at), self._known(viewer))

    def log(self, viewer: str = TABLE, at: int | None = None) -> list[Line]:
        """The log as `viewer` may read it, oldest first."""
        return [line for _, lines in self.chapters(viewer, at) for line in lines]

    def chapters(self, viewer: str = TABLE, at: int | None = None) -> Iterator[tuple[int, list[Line]]]:
        """The log action by action, each with the turn that it led to."""
        viewer, last = self._known(viewer), self._count(at)
        for done in range(last + 1):
            turn = self._state(done).turn
            if done:
                yield turn, _seen(self.steps[done - 1].deed.log, viewer)
            yield from ((turn, [note.line]) for note in self.notes if note.after == done)

    def score(self, viewer: str = TABLE, at: int | None = None) -> Ledger:
        """The score if the game ended there."""
        return self.scenario.rules.score(self.scenario.settings, self.view(viewer, at))

    def scores_by_turn(self, viewer: str = TABLE, at: int | None = None) -> dict[int, Ledger]:
        """The score as each turn was left, and as the present one stands."""
        if paid := self.scenario.rules.paid:
            return paid(self.scenario.settings, self.view(viewer, at))
        last = {self._state(done).turn: done for done in range(self._count(at) + 1)}
        return {turn: self.score(viewer, done) for turn, done in sorted(last.items())}

    def status(self, viewer: str = TABLE, at: int | None = None) -> str:
        return self.scenario.rules.status(self.scenario.settings, self.view(viewer, at))

    def _known(self, viewer: str) -> str:
        if viewer not in self.viewers:
            raise unknown("viewer", viewer, self.viewers)
        return viewer

    def _count(self, at: int | None) -> int:
        if at is not None and not 0 <= at <= len(self.steps):
            raise KitError(f"'at' is {at}: it must be from 0 to {len(self.steps)}.")
        return len(self.steps) if at is None else at

    def _state(self, at: int | None = None) -> Position[Any]:
        done = self._count(at)
        return self.steps[done - 1].state if done else self.start


def _seen(lines: Iterable[Line], viewer: str) -> list[Line]:
    return [line for line in lines if may_see(viewer, line.secret_to)]


def _as_text(dice: str | Iterable[Typed] | None) -> list[str] | None:
    if dice is None:
        return None
    throws = [dice] if isinstance(dice, str | int | float) else dice
    return [
        str(t) if isinstance(t, str) or not isinstance(t, Iterable) else " ".join(map(str, t)) for t in throws
    ]
