"""Two players at one screen: who is looking, what is half done, and what they were last told."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from kit.play import opponent, set_up
from kit.play.autosave import Shelf, TakenOver
from kit.play.game import Game, Opponent, UndoNeedsConsent
from kit.rules import words
from kit.rules.errors import KitError, Refusal
from kit.rules.prompts import Drawer, Prompt
from kit.rules.referee import TABLE, UMPIRE, may_see
from kit.rules.scene import Scene
from kit.rules.table_dice import ROLL, DiceNeeded
from kit.scenario import Scenario


@dataclass(frozen=True)
class Attempt:
    """An action that is waiting for dice, or for the umpire."""

    action: str
    args: Mapping[str, Any] = field(default_factory=dict)
    umpire: bool = False
    typed: tuple[str, ...] | None = None


class Sitting:
    def __init__(self, game: Game) -> None:
        self.shelf = Shelf(game.scenario.ruleset)
        self.real_dice = False
        self.unsaved = ""  # why the last autosave failed
        self.may_resume = True  # whether to offer the last game in place of this one
        self._sit(game)

    def _sit(self, game: Game, following: bool = False) -> None:
        self.game, self.following = game, following
        self._stamp: tuple[int, int] | None = None
        self.viewer = self.resting
        self.covered_for: str | None = None  # the screen is covered until this viewer has it
        self.at: int | None = None  # the replay's place, or None for now
        self._forget()

    def _forget(self) -> None:
        self.message = ""
        self.refused: Attempt | None = None
        self.rolling: tuple[Attempt, DiceNeeded] | None = None
        self.asking_to_undo = False

    # What is on the screen

    def view(self) -> Any:
        return self.game.view(self.viewer, self.at)

    def scene(self) -> Scene:
        return self.game.scenario.rules.scene(self.game.scenario.settings, self.view())

    def prompts(self) -> list[Prompt]:
        return list(self.game.scenario.rules.prompts(self.game.scenario.settings, self.view()))

    def drawers(self) -> list[Drawer]:
        return list(self.game.scenario.rules.drawers(self.game.scenario.settings, self.view()))

    @property
    def resting(self) -> str:
        """Whose view is shown when nobody has asked for another. Against the computer, there is nothing to hide."""
        against = self.game.opponent
        if not against or self.following or not self.game.scenario.rules.secrets:
            return TABLE
        return next(side for side in self.game.scenario.sides if side != against.side)

    @property
    def can_act(self) -> bool:
        return not self.following and self.at is None and self.covered_for is None

    def in_play(self) -> bool:
        """Whether a game is under way here, or was left unfinished."""
        return bool(self.game.steps) or any(not kept.over for kept in self.shelf.recent(1))

    # Who is looking

    def hand_to(self, viewer: str) -> None:
        """Show the public view at once. Any other waits behind the cover."""
        self.cancel()
        shown = viewer in (TABLE, self.resting)
        self.viewer, self.covered_for = (viewer, None) if shown else (TABLE, viewer)

    def uncover(self) -> None:
        self.viewer, self.covered_for = self.covered_for or TABLE, None

    def replay(self, at: int) -> None:
        self.cancel()
        self.at = at if at < len(self.game.steps) else None

    # Acting

    def act(self, action: str, args: Mapping[str, Any], umpire: bool = False) -> None:
        self._abandon()
        self._try(Attempt(action, args, umpire, () if self.real_dice else None))

    def give_dice(self, typed: str) -> None:
        if self.rolling:
            attempt = self.rolling[0]
            self._try(replace(attempt, typed=(*(attempt.typed or ()), typed)))

    def allow(self) -> None:
        if self.refused:
            self._try(replace(self.refused, umpire=True))

    def cancel(self) -> None:
        self._abandon()
        self._forget()

    def _abandon(self) -> None:
        """Dice that were seen cannot be unseen, so giving up on them stays in the log."""
        if self.rolling and self.rolling[0].typed:
            attempt, needed = self.rolling
            throws = words.count(len(attempt.typed or ()), "throw")
            self.game.note(" ".join([f"An action was given up after {throws}.", *needed.so_far]))
            self._keep()

    def complain(self, trouble: str) -> None:
        """Show what went wrong. Dice that are half typed stay as they are."""
        self.message, self.refused, self.asking_to_undo = trouble, None, False

    def _try(self, attempt: Attempt) -> None:
        self._check_can_act()
        try:
            self.game.act(attempt.action, dice=attempt.typed, umpire=attempt.umpire, **attempt.args)
        except DiceNeeded as needed:
            self._forget()
            self.rolling = attempt, needed
        except Refusal as refusal:
            self._forget()
            if may_see(self.viewer, refusal.secret_to):
                self.message, self.refused = str(refusal), attempt
            else:
                self.message = f"That must be done in the {refusal.secret_to}'s own view."
        else:
            deed = self.game.steps[-1].deed
            self._reply()
            done_in_secret = deed.reveals or any(line.secret_to for line in deed.log)
            more_to_do = any(prompt.secret_to == self.viewer for prompt in self.prompts())
            if done_in_secret and not more_to_do and self.viewer != UMPIRE:
                self.viewer = self.resting

    def play_against(self, against: Opponent | None) -> None:
        self._abandon()
        self._check_can_act()
        opponent.seat(self.game, against)
        self.viewer = self.resting
        self._reply()

    def _reply(self) -> None:
        """The computer moves, if it has a side, and the game is kept even if it cannot."""
        try:
            opponent.play_on(self.game)
        except KitError as error:
            secret = isinstance(error, Refusal) and error.secret_to
            opponent.seat(self.game, None)
            self.viewer = TABLE
            raise KitError(f"The computer cannot play on from here. {'' if secret else error}") from error
        finally:
            self._keep()

    def undo(self, agreed: bool = False) -> None:
        """While dice are being typed, this takes back the last throw."""
        self._check_can_act()
        if self.rolling:
            self._take_back_a_throw(self.rolling[0])
            return
        try:
            opponent.undo(self.game, agreed)
        except UndoNeedsConsent as why:
            self._forget()
            self.message, self.asking_to_undo = str(why), True
        else:
            self._keep()

    def _take_back_a_throw(self, attempt: Attempt) -> None:
        if not attempt.typed:
            self._forget()
            return
        if attempt.typed[-1].strip().lower() == ROLL:
            self.game.note("A throw that the kit had made was taken back.")
            self._keep()
        if not self.following:
            self._try(replace(attempt, typed=attempt.typed[:-1]))

    def redo(self) -> None:
        self._abandon()
        self._check_can_act()
        opponent.redo(self.game)
        self._reply()

    def _check_can_act(self) -> None:
        if self.following:
            raise KitError("This tab is only watching. Take over the game to play here.")
        if not self.can_act:
            raise KitError("This is an earlier moment. Go back to now to play on.")

    # Which game

    def begin(self, game: Game) -> None:
        """Play a new or opened game. It never overwrites one that is on the shelf."""
        if game.scenario.ruleset != self.game.scenario.ruleset:
            raise KitError(f"That is a game of {game.scenario.title}. Open it in that scenario's notebook.")
        self._leave()
        if self.shelf.stamp(game.id):
            game.id = secrets.token_hex(8)
        self.may_resume = bool(self.game.steps) and not self.game.over
        self._sit(game)
        if game.steps:
            self._keep()

    def _leave(self) -> None:
        if self.unsaved:
            self.unsaved = ""
            raise KitError("The present game is not saved. Use Save first, or do that again to leave it.")

    def set_up_again(self, scenario: Scenario) -> bool:
        """Change the settings during the set-up. False if it had to start again."""
        same = set_up.replayed(self.game, scenario)
        self._sit(same or set_up.restarted(self.game, scenario))
        self.may_resume = False
        self._keep()
        return same is not None

    def resume(self, game_id: str) -> None:
        self._leave()
        self._sit(self.shelf.take_over(game_id))

    def follow(self, game_id: str) -> None:
        if game_id != self.game.id:
            self._leave()
        stamp = self.shelf.stamp(game_id)  # before the read, so that no write is missed
        self._sit(self.shelf.read(game_id), following=True)
        self._stamp = stamp

    def is_behind(self) -> bool:
        """Whether another tab has played on, or taken the game over."""
        if self.following:
            return self.shelf.stamp(self.game.id) != self._stamp
        return not self.shelf.is_mine(self.game.id)

    def catch_up(self) -> None:
        at = self.at
        self.follow(self.game.id)
        if at is not None:
            self.replay(at)

    def _keep(self) -> None:
        self._forget()
        try:
            self.shelf.keep(self.game)
            self.unsaved = ""
        except TakenOver as why:
            self.follow(self.game.id)
            self.message = str(why)
        except OSError as error:
            self.unsaved = (
                f"The autosave failed: {error.strerror or error}. Play on, and use Save to keep a copy."
            )
