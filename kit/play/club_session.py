"""One device's page of a game that other devices can open: what it may see, and keeping up with the file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from weakref import WeakSet

from kit.core.errors import KitError
from kit.display.prompts import Prompt, SideTab
from kit.play import crossing, saves, visitors
from kit.play.autosave import SEATS
from kit.play.game import Attempt, Game, Step
from kit.play.seating import Seating
from kit.play.session import Session
from kit.rules.actions import EITHER
from kit.rules.real_table import use_real_table
from kit.rules.referee import TABLE, UMPIRE, may_see
from kit.rules.table_dice import DiceNeeded
from kit.scenario.definition import Scenario

COMPUTER = "Computer"


class OutOfDate(KitError):
    """The action was made against a position that has changed."""


class _Position(NamedTuple):
    steps: tuple[Step, ...]
    half_rolled: Attempt | None


class ClubSession(Session):
    """A game with seats has no one writer: each page locks it, reads it, acts, and writes before it shows."""

    def __init__(self, game: Game) -> None:
        self.visitor, self.game = visitors.here(), game
        self.umpiring = False  # the organiser has stepped into a game with seats
        self._holding = False
        super().__init__(game)

    def _sit(self, game: Game, following: bool = False) -> None:
        self.seating = self.saved_games.seating(game.id).matched_to(game)
        self.umpiring &= self.seated and game.id == self.game.id
        self.game, self._text = game, ""
        self._stamps: object = None
        self._on_disk = self._position()
        self._on_screen: _Position | None = None  # set while the browser has yet to draw a later one
        self._theirs = WeakSet[Step]()  # the steps that other pages took
        self.their_dice: DiceNeeded | None = None  # the throw that somebody else is entering
        super()._sit(game, following or self.seated or not self.may_run(game.id))
        if self.seated:
            self._take_stock(dice=True)

    # Who this is

    @property
    def seated(self) -> bool:
        return self.seating.seated

    @property
    def side(self) -> str | None:
        """The seat that this device has, unless it is umpiring."""
        return self.seating.side_of(self.visitor.device) if self.seated and not self.umpiring else None

    @property
    def other_side(self) -> str:
        return self.game.scenario.other_side(self.seat)

    @property
    def seat(self) -> str:
        return (self.side or UMPIRE) if self.seated else super().seat

    @property
    def _person(self) -> str:
        if self.seated:
            return self.side if self.side and self.game.scenario.rules.secrets else TABLE
        return super()._person

    def _seat_the_person(self) -> None:
        super()._seat_the_person()
        if self.seated:  # the phone is their own, so it needs no cover
            self._person_is_here, self.viewer, self.covered_for = True, self._person, None

    def may_run(self, game_id: str) -> bool:
        """Whether this device may have a game to itself, with both sides' views."""
        seating = self.saved_games.seating(game_id)
        own = seating.screen == self.visitor.device or not self.saved_games.stamp(game_id)
        return not seating.seated and (own or self.visitor.organiser)

    @property
    def sees_all(self) -> bool:
        """Whether it may ask for any view."""
        return self.game.over or self.umpiring or self.may_run(self.game.id)

    @property
    def has_the_file(self) -> bool:
        """The file holds every secret, and the seed of the dice to come."""
        return self.visitor.organiser or self.sees_all

    def as_file(self) -> str:
        if not self.has_the_file:
            raise KitError("Until the game is over, its file is the organiser's: it holds every secret.")
        return saves.to_text(self.game)

    def hand_to(self, viewer: str) -> None:
        if viewer not in (TABLE, self.resting) and not self.sees_all:
            raise KitError(f"The {viewer}’s view is not for this device until the game is over.")
        super().hand_to(viewer)

    def is_a_peek(self, viewer: str) -> bool:
        return not self.seated and super().is_a_peek(viewer)

    def prompts(self) -> list[Prompt]:
        return [p for p in super().prompts() if not self.side or may_see(self.side, p.secret_to)]

    def side_tabs(self) -> list[SideTab]:
        return [tab for tab in super().side_tabs() if not tab.umpire or self.umpiring or not self.seated]

    def played_by(self, index: int) -> str:
        """Who took a step, if it was this screen's opponent or an umpire elsewhere."""
        step = self.game.steps[index]
        if step.record.computer:
            return COMPUTER
        if not self.side or step not in self._theirs:
            return ""
        owner = crossing.owner_of_step(self.game, index)
        if owner == self.side:
            return ""
        return (
            "Umpire"
            if owner == UMPIRE
            else self.seating.seat(self.other_side).name or self.other_side.title()
        )

    # Which game

    def resume(self, game_id: str) -> None:
        """Somebody else's game is watched instead, and one with seats is joined."""
        (super().resume if self.may_run(game_id) else self.follow)(game_id)

    def set_up_again(self, scenario: Scenario) -> bool:
        if self.seated or self.following:
            raise KitError("This game keeps its rules, since it is not this screen's alone.")
        return super().set_up_again(scenario)

    # Keeping up

    def stamps(self) -> object:
        """Something that changes whenever the game or its seating is written."""
        return self.saved_games.stamp(self.game.id), self.saved_games.stamp(self.game.id, SEATS)

    def is_behind(self) -> bool:
        return self.stamps() != self._stamps if self.seated else super().is_behind()

    def catch_up(self, drawn: bool = True) -> None:
        """Without `drawn`, an action counts as made against the old position until `was_drawn`."""
        if not self.seated:
            super().catch_up()
            return
        if not drawn:
            self._on_screen = self._on_screen or self._position()
        self._read()

    def was_drawn(self) -> None:
        self._on_screen = None

    def _position(self) -> _Position:
        return _Position(tuple(self.game.steps), self.game.half_rolled)

    def _read(self) -> None:
        """The seating is read after the game, so that a freed seat never gets a later position."""
        game, before, stamps = self.game, self._position(), self.stamps()
        text, seating = self.saved_games.text(game.id), self.saved_games.seating(game.id)
        if not seating.seated:
            self.follow(game.id)
            return
        if text != self._text:
            vars(game).update(vars(saves.from_text(text, "This game", game)))  # panels hold this very object
        role, done, seating = self.seat, len(before.steps), seating.matched_to(game)
        self.seating, self._text, self._stamps, self._on_disk = seating, text, stamps, self._position()
        self._theirs |= set(game.steps) - set(before.steps)
        if tuple(game.steps[:done]) != before.steps:
            self.at, self.since = None, max(len(game.steps) - 1, 0)
            self.complain("")
        elif len(game.steps) > done and not (self.side and crossing.leaves_alone(game, self.side, done)):
            self.complain("")
            self.since = done if self.at is None else self.since
        if role != self.seat:
            self.complain("")
            self._seat_the_person()
        self._take_stock(dice=role != self.seat or before != self._on_disk)

    def _take_stock(self, dice: bool = False) -> None:
        """Work out what this page may now do and see. With `dice`, also whose throw is due."""
        game, against = self.game, self.game.opponent
        self.following = not (self.umpiring or self.side) or bool(against and against.side == self.side)
        begun = game.steps or game.undone or game.half_rolled or against or self.seating.chosen
        self.choosing = not (begun or self.following) and use_real_table in game.scenario.rules.actions
        if not self.sees_all and (self.covered_for or self.viewer not in (TABLE, self._person)):
            self._seat_the_person()
        if dice:
            self.needed = None
            if game.half_rolled:
                self._ask_again(game.half_rolled)
            self.their_dice = None
            if not self._dice_are_mine:
                self.their_dice, self.needed = self.needed, None

    @property
    def _dice_are_mine(self) -> bool:
        attempt = self.game.half_rolled
        if not (self.seated and attempt) or self.umpiring:
            return True
        roller = self.seating.rolling or crossing.owner(self.game, attempt.action, attempt.args)
        return not self.following and roller in (self.side, EITHER)

    def _check_can_act(self) -> None:
        if self.following and not self.may_run(self.game.id):
            raise KitError("This device is only watching.")
        super()._check_can_act()
        if not self._dice_are_mine:
            raise KitError(f"Wait for {self.roller} to enter the dice.")

    @property
    def roller(self) -> str:
        """Who is entering `their_dice`."""
        return self.seating.player(self.seating.rolling or self.other_side)

    @contextmanager
    def _latest(self, fits: Callable[[int], bool] | None = None, anyhow: bool = False) -> Iterator[None]:
        """Hold the game as it is on the disk, and refuse to go on if that is not what the page showed.

        If steps have only been added, `fits` is given how many were shown, and may allow it.
        """
        if self._holding or not self.seated:
            yield
            return
        with self.saved_games.holding(self.game.id):
            shown, self._on_screen = self._on_screen or self._position(), None
            self._read()
            done, now = len(shown.steps), self._position()
            added_to = now.steps[:done] == shown.steps and shown.half_rolled is None
            if not (anyhow or now == shown or (fits and added_to and fits(done))):
                raise OutOfDate(
                    "The game moved on just before that, so it was not done. Look, and try again."
                )
            self._holding = True
            try:
                yield
            finally:
                self._holding = False
                if self.seated:
                    self._take_stock()

    def _keep(self) -> None:
        if not self.seated:
            super()._keep()
            return
        self.complain("")
        if not self.game.half_rolled:
            self.needed = None
        seating = self.seating
        try:
            text = saves.to_text(self.game)
            seating = self._seating_after(self._on_disk)
            self.saved_games.write(self.game.id, seating, text if text != self._text else "")
        except (OSError, KitError):  # nothing is shown that is not saved
            self._text = ""
            self._read()
            raise
        self.seating, self._text, self._stamps, self._on_disk = seating, text, self.stamps(), self._position()

    def _seating_after(self, before: _Position) -> Seating:
        """A request lapses when anything is done. Being ready outlasts the other side's own moves."""
        game, seating, done = self.game, self.seating, len(before.steps)
        seating = seating.but(rolling=(seating.rolling or self.seat) if game.half_rolled else "")
        if before != self._position():
            seating = seating.but(request=None)
        if (ready := seating.ready) and tuple(game.steps) != before.steps:
            stays = len(game.steps) > done and self.side == game.scenario.other_side(ready.side)
            same_turn = stays and game.view(at=done).turn == game.view().turn
            if not same_turn or any(s.record.action == ready.attempt.action for s in game.steps[done:]):
                seating = seating.but(ready=None)
        return seating.matched_to(game)

    def _write(self) -> None:
        """A phone's new game is marked as that phone's."""
        new = not (self.visitor.organiser or self.saved_games.stamp(self.game.id))
        self.saved_games.keep(self.game, Seating(screen=self.visitor.device) if new else None)
