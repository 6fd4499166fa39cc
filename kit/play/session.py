"""Two players at one screen: who is looking, what is half done, and what they were last told."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from kit.core import words
from kit.core.errors import KitError, Refusal
from kit.display.prompts import Prompt, SideTab
from kit.display.scene import Scene
from kit.play import opponent, settings_change
from kit.play.autosave import SavedGames, TakenOver
from kit.play.game import ActionRecord, Attempt, Game, Opponent, Step, UndoNeedsConsent
from kit.play.seat_filter import SeatFilter
from kit.rules.actions import Move
from kit.rules.real_table import use_real_table
from kit.rules.referee import TABLE, UMPIRE, may_see
from kit.rules.table_dice import ROLL, DiceNeeded
from kit.scenario.definition import Scenario


@dataclass(frozen=True)
class Confirmation:
    """A button under the message, and what it does."""

    label: str
    then: Callable[[], None]


class Session:
    def __init__(self, game: Game) -> None:
        self.saved_games = SavedGames(game.scenario.ruleset)
        self.unsaved = ""  # why the last autosave failed
        self.may_resume = True  # whether to offer the last game in place of this one
        self._sit(game)

    def _sit(self, game: Game, following: bool = False) -> None:
        self.game, self.following = game, following
        self._stamp: tuple[int, int] | None = None
        self.at: int | None = None  # the replay's place, or None for now
        self.needed: DiceNeeded | None = None  # the next throw of `game.half_rolled`
        self.since = max(len(game.steps) - 1, 0)  # the steps from here on are the last result
        # Whether the players have yet to say how they will play.
        self.choosing = not (game.steps or game.undone or game.half_rolled or game.opponent or following)
        self.complain("")
        self._seat_the_person()
        if game.half_rolled and not following:
            self._ask_again(game.half_rolled)

    def _ask_again(self, attempt: Attempt) -> None:
        """Find the next throw of an action that was saved half rolled."""
        try:
            self.game.judge(self._move(attempt), self.game.dice(attempt.typed), attempt.umpire)
        except DiceNeeded as needed:
            self.needed = needed
        except KitError:  # a rule has been corrected since
            pass
        if not self.needed:
            self.game.half_rolled = None

    # What is on the screen

    def view(self) -> Any:
        return self.game.view(self.viewer, self.at)

    @property
    def seat(self) -> str:
        """Against the computer, the person's side. Two people at one screen may do anything, as the umpire may."""
        against = self.game.opponent
        return self.game.scenario.other_side(against.side) if against else UMPIRE

    def _offered(self) -> SeatFilter:
        return SeatFilter(self.seat, self.game.scenario, self.view())

    def scene(self) -> Scene:
        return self._offered().scene(self.game.scenario.rules.scene(self.game.scenario.settings, self.view()))

    def prompts(self) -> list[Prompt]:
        prompts = self.game.scenario.rules.prompts(self.game.scenario.settings, self.view())
        return list(self._offered().prompts(prompts))

    def side_tabs(self) -> list[SideTab]:
        tabs = self.game.scenario.rules.side_tabs(self.game.scenario.settings, self.view())
        return list(map(self._offered().side_tab, tabs))

    @property
    def resting(self) -> str:
        """Whose view is shown when nobody has asked for another. Against the computer it is the person's."""
        return self._person if self._person_is_here else TABLE

    @property
    def _person(self) -> str:
        """The side that plays against the computer here, if that side can have secrets."""
        alone = self.game.opponent and not self.following
        return self.seat if alone and self.game.scenario.rules.secrets else TABLE

    @property
    def turn(self) -> tuple[str, int]:
        """Which game and which turn is being played."""
        return self.game.id, self.game.view().turn

    @property
    def can_act(self) -> bool:
        return not self.following and self.at is None and self.covered_for is None

    def in_play(self) -> bool:
        """Whether a game is under way here, or was left unfinished."""
        return bool(self.game.steps) or any(
            not kept.over for kept in self.saved_games.recent(1, self.game.scenario)
        )

    # Who is looking

    def _seat_the_person(self) -> None:
        """If their side already has a secret, it waits behind the cover: somebody else may hold the screen."""
        game, side = self.game, self._person
        self._person_is_here = game.over or (game.view(side), game.log(side)) == (game.view(), game.log())
        self.viewer = self.resting
        # The screen is covered until this viewer has it.
        self.covered_for: str | None = None if self._person_is_here else side

    def is_a_peek(self, viewer: str) -> bool:
        """Whether this view would show the person the computer's secrets."""
        against = self.game.opponent
        return against is not None and viewer in (against.side, UMPIRE) and not self.game.over

    def hand_to(self, viewer: str) -> None:
        """Show the public view at once. Any other waits behind the cover."""
        if self.following and self.is_a_peek(viewer):
            raise KitError("A look at the computer's secrets is logged, so take over the game first.")
        self.complain("")
        shown = viewer in (TABLE, self.resting)
        self.viewer, self.covered_for = (viewer, None) if shown else (TABLE, viewer)

    def uncover(self) -> None:
        viewer = self.covered_for or self.viewer
        if self.covered_for and self.is_a_peek(viewer):
            self.game.note(f"The {viewer}'s view was opened, which shows the computer's secrets.")
            self._keep()
            if self.following:
                return
        self.viewer, self.covered_for = viewer, None
        self._person_is_here |= viewer == self._person

    def put_secrets_away(self) -> None:
        """For a page that has just been opened, by anybody."""
        self.complain("")
        self._seat_the_person()

    def replay(self, at: int) -> None:
        self.complain("")
        self.at = at if at < len(self.game.steps) else None

    # Acting

    def act(self, action: str, args: Mapping[str, Any], umpire: bool = False) -> None:
        self._check_can_act()
        self._abandon()
        self._try(self._attempt(action, args, umpire))

    def _attempt(self, action: str, args: Mapping[str, Any], umpire: bool = False) -> Attempt:
        return Attempt(
            action=action, args=dict(args), umpire=umpire, typed=() if self.game.real_dice else None
        )

    def play_on_screen(self) -> None:
        self.choosing = False

    def play_on_a_real_table(self) -> None:
        self.choose_dice(real=True)
        self.choosing = False
        self.act(use_real_table.__name__, {})

    def choose_dice(self, real: bool) -> None:
        self._check_can_act()
        self.game.real_dice = real
        self._keep()

    def give_dice(self, typed: str) -> None:
        if attempt := self.game.half_rolled:
            self._try(attempt.but(typed=(*(attempt.typed or ()), typed), faces=()))

    def give_face(self, face: str) -> None:
        """One die of the throw that is needed, or its direction."""
        self._check_can_act()
        if (attempt := self.game.half_rolled) and self.needed:
            faces = (*attempt.faces, face)
            if len(faces) < self.needed.count:
                self.game.half_rolled = attempt.but(faces=faces)
                self._keep()
            else:
                self.give_dice(" ".join(faces))

    def confirm(self) -> None:
        if asked := self.confirmation:
            self.complain("")
            asked.then()

    def cancel(self) -> None:
        self.complain("")
        self._abandon()

    def _abandon(self) -> None:
        """Dice that were seen cannot be unseen, so giving up on them stays in the log."""
        attempt, needed = self.game.half_rolled, self.needed
        if not (attempt and needed):
            return
        if attempt.typed:
            throws = words.count(len(attempt.typed), "throw")
            self.game.note(" ".join([f"An action was given up after {throws}.", *needed.so_far]))
        self.game.half_rolled = None
        self._keep()

    def complain(self, trouble: str, confirmation: Confirmation | None = None) -> None:
        """Show what went wrong. Dice that are half typed stay as they are."""
        self.message, self.confirmation = trouble, confirmation
        self.refused: tuple[Move, Refusal] | None = None

    def _move(self, attempt: Attempt) -> Move:
        return Move(self.game.scenario.rules.action(attempt.action), **attempt.args)

    def _judge(self, attempt: Attempt) -> Step:
        seat = None if attempt.umpire or self.seat == UMPIRE else self.seat
        return self.game.judge(self._move(attempt), self.game.dice(attempt.typed), attempt.umpire, seat=seat)

    def _try(self, attempt: Attempt, may_reopen: bool = False) -> None:
        """Take an action, and then each step that follows it with no tap."""
        self._check_can_act()
        done = len(self.game.steps)
        if self._take(attempt, may_reopen):
            self.since = done
            self._carry_on()

    def _carry_on(self) -> None:
        while self.can_act and (step := self._automatic_step()) and self._take(step):
            pass

    def _automatic_step(self) -> Attempt | None:
        due = (p for p in self.prompts() if p.automatic and may_see(self.viewer, p.secret_to))
        return next((self._attempt(p.choices[0].action, p.choices[0].args) for p in due), None)

    def _take(self, attempt: Attempt, may_reopen: bool = False) -> bool:
        """Whether the action was taken. If not, it waits for dice or a confirmation, or was refused."""
        try:
            step = self._judge(attempt)
        except DiceNeeded as needed:
            self.game.half_rolled, self.needed = attempt, needed
            self._keep()
        except Refusal as refusal:
            if self.game.half_rolled:
                self.game.half_rolled = None
                self._keep()
            if may_see(self.viewer, refusal.secret_to):
                self.complain(str(refusal), self._exception(attempt, refusal.text, bool(refusal.secret_to)))
                self.refused = self._move(attempt), refusal
            else:
                self.complain(f"That must be done in the {refusal.secret_to}'s own view.")
        else:
            if self.game.over and not step.state.over and not may_reopen:
                reopen = Confirmation("Reopen the game", partial(self._try, attempt, True))
                self.complain(
                    "The game is over. That would withdraw the result, and play would go on.", reopen
                )
                return False
            turn = self.game.view().turn
            self.game.add(step)
            self.choosing &= not (step.record.dice or step.state.turn)
            self._reply()
            if self._secret_business_is_done(step.record, step.state.turn != turn):
                self.viewer = self.resting
            return True
        return False

    def _exception(self, attempt: Attempt, why: str, secret: bool) -> Confirmation | None:
        """The way round a refusal, if there is one."""
        if self.game.opponent and self.game.opponent.coached:
            return None
        return Confirmation("Umpire: allow it", partial(self._try, attempt.but(umpire=True)))

    def _secret_business_is_done(self, record: ActionRecord, new_turn: bool) -> bool:
        """Whether a side's private view should close after this action."""
        mine = [prompt for prompt in self.prompts() if prompt.secret_to == self.viewer]
        if self.viewer == UMPIRE or any(not prompt.meanwhile for prompt in mine):
            return False
        in_secret = record.reveals or any(line.secret_to for line in record.log)
        return new_turn or record.side not in (None, self.viewer) or (in_secret and not mine)

    def play_against(self, against: Opponent | None) -> None:
        self._check_can_act()
        self._abandon()
        self.since, self.choosing = len(self.game.steps), False
        opponent.seat(self.game, against)
        self._seat_the_person()
        self._reply()
        self._carry_on()

    def _reply(self) -> None:
        """The computer moves, if it has a side, and the game is kept even if it cannot."""
        try:
            opponent.play_on(self.game)
        except KitError as error:
            secret = isinstance(error, Refusal) and error.secret_to
            opponent.seat(self.game, None)
            self._seat_the_person()
            raise KitError(f"The computer cannot play on from here. {'' if secret else error}") from error
        finally:
            self._keep()

    def undo(self, agreed: bool = False) -> None:
        """While dice are being typed, this takes back the last throw."""
        self._check_can_act()
        if self.game.half_rolled:
            self._take_back_a_throw(self.game.half_rolled)
            return
        try:
            opponent.undo(self.game, agreed)
        except UndoNeedsConsent as why:
            self.complain(str(why), Confirmation("Undo it anyway", partial(self.undo, agreed=True)))
        else:
            self.since = max(len(self.game.steps) - 1, 0)
            self._keep()

    def _take_back_a_throw(self, attempt: Attempt) -> None:
        if attempt.faces:
            self.game.half_rolled = attempt.but(faces=attempt.faces[:-1])
            self._keep()
            return
        if not attempt.typed:
            self._abandon()
            return
        if attempt.typed[-1].strip().lower() == ROLL:
            self.game.note("A throw that the kit had made was taken back.")
        self._try(attempt.but(typed=attempt.typed[:-1]))

    def redo(self) -> None:
        self._check_can_act()
        self._abandon()
        done = len(self.game.steps)
        opponent.redo(self.game)
        self.since = done
        self._reply()

    def _check_can_act(self) -> None:
        if self.following:
            raise KitError("This tab is only watching. Take over the game to play here.")
        if self.covered_for:
            raise KitError(f"The screen is covered, for the {self.covered_for}.")
        if not self.can_act:
            raise KitError("This is an earlier moment. Go back to now to play on.")

    # Which game

    def begin(self, game: Game) -> None:
        """Play a new or opened game. It never overwrites one that is saved."""
        if not game.scenario.is_like(self.game.scenario):
            raise KitError(f"That is a game of {game.scenario.title}. Open it in that scenario's notebook.")
        self._leave()
        if self.saved_games.stamp(game.id):
            game.id = secrets.token_hex(8)
        self.may_resume = bool(self.game.steps) and not self.game.over
        self._sit(game)
        if game.steps or game.real_dice:
            self._keep()

    def _leave(self) -> None:
        if self.unsaved:
            self.unsaved = ""
            raise KitError("The present game is not saved. Use Save first, or do that again to leave it.")

    def set_up_again(self, scenario: Scenario) -> bool:
        """Change the settings during the set-up. False if it had to start again."""
        same = settings_change.replayed(self.game, scenario)
        choosing = self.choosing
        self._sit(same or settings_change.restarted(self.game, scenario))
        self.choosing = choosing
        self.may_resume = False
        self._keep()
        return same is not None

    def resume(self, game_id: str) -> None:
        self._leave()
        self._sit(self.saved_games.take_over(game_id))

    def follow(self, game_id: str) -> None:
        if game_id != self.game.id:
            self._leave()
        stamp = self.saved_games.stamp(game_id)  # before the read, so that no write is missed
        self._sit(self.saved_games.read(game_id), following=True)
        self._stamp = stamp

    def is_behind(self) -> bool:
        """Whether another tab has played on, or taken the game over."""
        if self.following:
            return self.saved_games.stamp(self.game.id) != self._stamp
        return not self.saved_games.is_mine(self.game.id)

    def catch_up(self) -> None:
        at = self.at
        self.follow(self.game.id)
        if at is not None:
            self.replay(at)

    def _write(self) -> None:
        self.saved_games.keep(self.game)

    def _keep(self) -> None:
        self.complain("")
        if not self.game.half_rolled:
            self.needed = None
        try:
            self._write()
            self.unsaved = ""
        except TakenOver as why:
            self.follow(self.game.id)
            self.message = str(why)
        except OSError as error:
            self.unsaved = (
                f"The autosave failed: {error.strerror or error}. Play on, and use Save to keep a copy."
            )
