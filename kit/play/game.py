"""A game: its history, and what each side may see of it."""

import re
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from numbers import Integral
from typing import Any

from pydantic import Field

from kit.core.arguments import flag, instance
from kit.core.errors import KitError, unknown
from kit.core.frozen import Frozen, arguments_of, checked
from kit.rules.actions import Move
from kit.rules.ledger import Ledger
from kit.rules.position import MOST_STEPS, Position
from kit.rules.referee import BASE_GAME, TABLE, UMPIRE, Line, Referee, may_see
from kit.rules.table_dice import DiceNeeded, NotedDice, Roll, Scattered, TableDice
from kit.scenario.definition import Scenario

LONGEST_SEED = 200
GAME_OR_NONE = r"^([0-9a-f]{16})?$"  # a game's id, or nothing
Typed = str | int | float | Iterable[int]


class ActionRecord(Frozen):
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
    record: ActionRecord
    state: Position[Any]
    sketch: tuple[Scattered, ...] = ()  # what it scattered


class Note(Frozen):
    """A line that stays in the log whatever is undone."""

    after: int
    line: Line


class Opponent(Frozen):
    """The side that the computer plays, and how."""

    side: str
    style: str
    coached: bool = False  # whether this is the person's guided game


class Attempt(Frozen):
    """An action that is waiting for dice, or for the umpire."""

    action: str
    args: dict[str, Any] = Field(default_factory=dict)
    umpire: bool = False
    typed: tuple[str, ...] | None = None  # the throws so far, or None if the kit rolls
    faces: tuple[str, ...] = ()  # of the next throw, if only some of its dice have been entered


class UndoNeedsConsent(KitError):
    """The last action rolled dice or showed a secret, which players cannot unsee."""


class Game:
    """A game of one scenario, from its example set-up or a `blank` table. `seed` fixes the kit's dice."""

    def __init__(self, scenario: Scenario, *, blank: bool = False, seed: int | str | None = None) -> None:
        rules = instance("scenario", scenario, Scenario, "a scenario, such as kit.load(name) gives").rules
        self.scenario = scenario
        self.id = secrets.token_hex(8)
        self.seed = secrets.randbits(48) if seed is None else _as_saved(seed)
        self.start: Position[Any] = rules.start(
            scenario.settings, rules.example() if flag("blank", blank) else scenario.opening
        )
        self.steps: list[Step] = []
        self.undone: list[Step] = []  # the next to redo is last
        self.notes: list[Note] = []
        self.opponent: Opponent | None = None
        self.real_dice = False  # whether the players at the screen throw their own
        self.half_rolled: Attempt | None = None  # the action that they are typing dice for
        self.played_on: datetime | None = None  # when its set-up ended

    def __repr__(self) -> str:
        return f"<{self.scenario.title}: {self.status()}>"

    @property
    def over(self) -> bool:
        return self._state().over

    @property
    def viewers(self) -> tuple[str, ...]:
        return TABLE, *self.scenario.sides, UMPIRE

    def swapped(self, at: int | None = None) -> bool:
        """Whether the players have changed sides, as some scenarios let them: by now, or after `at` actions."""
        swapped = self.scenario.rules.swapped
        return bool(swapped and swapped(self.view(TABLE, at)))

    def act(
        self,
        action: str,
        /,
        *,
        dice: str | Iterable[Typed] | None = None,
        umpire: bool = False,
        seat: str | None = None,
        **args: object,
    ) -> list[Line]:
        """Take an action, and return what everybody is told. On any error, nothing has changed.

        `dice` holds one entry for each throw, as typed. Without it the kit rolls.
        With `seat`, a side or "umpire", an action that is not that seat's is refused.
        """
        move = Move(self.scenario.rules.action(action), **args)
        return self.add(self.judge(move, self.dice(dice), flag("umpire", umpire), seat=seat))

    def dice(self, typed: str | Iterable[Typed] | None) -> TableDice:
        """The dice for the next action."""
        rolled_before = sum(bool(step.record.dice) for step in self.steps)
        return TableDice(f"{self.seed}/{rolled_before}", _as_text(typed))

    def take(
        self,
        move: Move,
        source: TableDice | NotedDice | None = None,
        umpire: bool = False,
        computer: bool = False,
    ) -> list[Line]:
        """As `act`, for a move that the kit has made up."""
        return self.add(self.judge(move, source, umpire, computer))

    def judge(
        self,
        move: Move,
        source: TableDice | NotedDice | None = None,
        umpire: bool = False,
        computer: bool = False,
        seat: str | None = None,
    ) -> Step:
        """The step that a move would be. The game does not change until it is given to `add`."""
        if len(self.steps) >= MOST_STEPS:
            raise KitError(f"This game has reached the limit of {MOST_STEPS:,} actions.")
        rule, state, source = move.action, self._state(), source or self.dice(None)
        given = checked(arguments_of(rule, 2), move.args)
        if seat is not None:
            umpire |= self._owner_for(seat, Move(rule, **dict(given)), umpire) == UMPIRE
        setting_up = not state.turn
        ref = Referee(
            self.scenario.settings, source, source.rolls, umpire, self.scenario.rules.stand_in_for(state)
        )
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
        if self.over or (umpire and state.over):
            self._correct_result(state, ref)
        record = ActionRecord(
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
        return Step(record, state, tuple(ref.sketch))

    def _owner_for(self, seat: str, move: Move, umpire: bool) -> str:
        """The owner of a move that this seat may make. No umpire can allow one that it may not."""
        if seat not in (seats := (*self.scenario.sides, UMPIRE)):
            raise unknown("seat", seat, seats)
        if umpire and seat != UMPIRE:
            raise KitError(f"Only the umpire may set a rule aside, and this is the seat of the {seat}.")
        owner = move.owner(self.scenario.settings, self._state())
        if not move.is_open_to(seat, self.scenario.settings, self._state()):
            raise KitError(f"That is for the {owner} to do, not the {seat}.")
        return owner

    def _correct_result(self, state: Position[Any], ref: Referee[Any]) -> None:
        """Keep the log's last word on the result true, when an edit ends the game or follows its end."""
        rules = self.scenario.rules
        verdict = rules.score(self.scenario.settings, rules.view(state, TABLE)).verdict
        if not state.over:
            ref.say("The result is withdrawn, and the game goes on.")
        elif any(verdict in line.text for line in ref.lines):
            return
        elif not self.over:
            ref.say(f"The game is over. {verdict}")
        elif verdict != self.score().verdict:
            ref.say(f"The result is corrected. {verdict}")

    def add(self, step: Step) -> list[Line]:
        """Make a step that was just judged part of the game, and return what everybody is told."""
        self.steps.append(step)
        self.undone.clear()
        self.half_rolled = None
        if step.record.begins and not step.record.simulated:
            self.played_on = datetime.now().replace(microsecond=0)
        return _seen(step.record.log, TABLE)

    def undo(self, *, agreed: bool = False) -> None:
        """Take back the last action. One that rolled dice or showed a secret needs `agreed`, and is logged."""
        agreed = flag("agreed", agreed)
        if not self.steps:
            raise KitError("There is nothing to undo.")
        record = self.steps[-1].record
        seen = "rolled dice" if record.dice else "showed a secret" if record.reveals else ""
        if seen and not agreed:
            raise UndoNeedsConsent(f"The last action {seen}. If you undo it, the log will say so.")
        self.undone.append(self.steps.pop())
        now, self.half_rolled = len(self.steps), None
        self.notes = [note.but(after=min(note.after, now)) for note in self.notes]
        if seen:
            told = " ".join(str(line) for line in _seen(record.log, TABLE))
            self.note(f"Undone, though it {seen}: {told}")

    def note(self, text: str) -> None:
        """Write a public line that no undo removes."""
        self.notes.append(Note(after=len(self.steps), line=Line(text=text)))

    def redo(self) -> None:
        if not self.undone:
            raise KitError("There is nothing to redo.")
        self.steps.append(self.undone.pop())
        self.half_rolled = None

    def view(self, viewer: str = TABLE, at: int | None = None) -> Any:
        """The position as `viewer` knows it: now, or after `at` actions."""
        return self.scenario.rules.view(self._state(at), self._known(viewer))

    def log(self, viewer: str = TABLE, at: int | None = None) -> list[Line]:
        """The log as `viewer` may read it, oldest first."""
        return [line for _, lines in self.chapters(viewer, at) for line in lines]

    def chapters(self, viewer: str = TABLE, at: int | None = None) -> Iterator[tuple[int, list[Line]]]:
        """The log action by action, each with its turn. An action that begins a turn is split at that line."""
        viewer, last = self._known(viewer), self._count(at)
        begins = re.compile(rf"{re.escape(self.scenario.rules.turn)} (\d+)(?: begins|:)", re.IGNORECASE)
        for done in range(last + 1):
            turn = self._state(done).turn
            if done:
                lines = _seen(self.steps[done - 1].record.log, viewer)
                yield from _by_turn(lines, self._state(done - 1).turn, turn, begins)
            yield from ((turn, [note.line]) for note in self.notes if note.after == done)

    def score(self, viewer: str = TABLE, at: int | None = None) -> Ledger:
        """The score if the game ended there."""
        view = self.view(viewer, at)
        return replace(
            self.scenario.rules.score(self.scenario.settings, view), begun=bool(view.turn or view.over)
        )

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
        if at is not None and at not in range(len(self.steps) + 1):
            raise KitError(f"'at' is {at!r}: it must be from 0 to {len(self.steps)}.")
        return len(self.steps) if at is None else int(at)

    def _state(self, at: int | None = None) -> Position[Any]:
        done = self._count(at)
        return self.steps[done - 1].state if done else self.start


def _seen(lines: Iterable[Line], viewer: str) -> list[Line]:
    return [line for line in lines if may_see(viewer, line.secret_to)]


def _by_turn(
    lines: list[Line], turn: int, last: int, begins: re.Pattern[str]
) -> Iterator[tuple[int, list[Line]]]:
    first = 0
    for index, line in enumerate(lines if turn < last else ()):
        if (found := begins.match(line.text)) and turn < int(found[1]) <= last:
            if index > first:
                yield turn, lines[first:index]
            turn, first = int(found[1]), index
    yield turn, lines[first:]


def _as_saved(seed: object) -> int | str:
    """A whole number or text, which both come back from a save unchanged. The dice depend only on its text."""
    if isinstance(seed, Integral) and not isinstance(seed, bool):
        if abs(int(seed)) < 10**LONGEST_SEED:
            return int(seed)
    elif len(str(seed)) <= LONGEST_SEED:
        return str(seed)
    raise KitError(f"'seed' is too long: the limit is {LONGEST_SEED} characters.")


def _as_text(dice: str | Iterable[Typed] | None) -> list[str] | None:
    if dice is None:
        return None
    throws = [dice] if isinstance(dice, str) or not isinstance(dice, Iterable) else dice
    return [
        str(t) if isinstance(t, str) or not isinstance(t, Iterable) else " ".join(map(str, t)) for t in throws
    ]
