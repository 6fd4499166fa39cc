"""What a seat does: its own actions at once, some with the other seat, and some only with consent."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from kit.core import words
from kit.core.errors import KitError
from kit.display.prompts import Choice, Prompt
from kit.play import crossing, saves, seated_games
from kit.play.club_session import ClubSession
from kit.play.game import ActionRecord, Attempt, Opponent
from kit.play.seated_games import SeatedGame, has_a_secret
from kit.play.seating import Ready, Request, Seat, Wish
from kit.play.session import Confirmation
from kit.rules.actions import EITHER
from kit.rules.table_dice import ROLL

LONGEST_QUOTE = 120
STEPS_IN = "The organiser steps in as umpire, and can see every secret."


class SeatedSession(ClubSession):
    """In a game without seats, each method does just what a `Session`'s does."""

    _agreed = False  # what is being done has had its consent

    @property
    def shared(self) -> SeatedGame:
        return SeatedGame(self.game.scenario.ruleset, self.game.id)

    def _change(self, **fields: object) -> None:
        self.seating = self.seating.but(**fields)
        self._keep()

    # Acting

    def act(self, action: str, args: Mapping[str, Any], umpire: bool = False) -> None:
        if umpire and self.seated and not self.umpiring:
            raise KitError("Only the organiser can be the umpire of a game with seats.")
        with self._latest(partial(self._still_fits, action, args)):
            self._check_can_act()
            if self._has_seen_the_kits_dice and self._must_ask:
                raise KitError("Finish the dice first, or cancel them.")
            choice = self._for_both(action)
            if not choice or self._both_are_ready(choice, Attempt(action=action, args=dict(args))):
                super().act(action, args, umpire)

    def _still_fits(self, action: str, args: Mapping[str, Any], shown: int) -> bool:
        mine = self._for_both(action) or crossing.owner(self.game, action, args, shown) == self.side
        return bool(self.side and mine and crossing.still_fits(self.game, self.side, shown, args))

    def give_dice(self, typed: str) -> None:
        with self._latest():
            super().give_dice(typed)

    def give_face(self, face: str) -> None:
        with self._latest():
            super().give_face(face)

    def confirm(self) -> None:
        with self._latest(lambda _: self.confirmation is not None):
            super().confirm()

    def play_on_screen(self) -> None:
        with self._latest(anyhow=True):
            super().play_on_screen()
            if self.seated and self.can_act:
                self._change(chosen=True)

    def play_on_a_real_table(self) -> None:
        with self._latest(), self._with_consent():
            if self.seated and not self.choosing:
                raise KitError("The other seat has just chosen how you will play.")
            super().play_on_a_real_table()

    def catch_up(self, drawn: bool = True) -> None:
        asked, done = self.my_request, len(self.game.steps)
        super().catch_up(drawn)
        if asked and self.side and not self.my_request:
            self.complain("The game moved on, so what you asked for has lapsed.")
        if self.my_request and self.my_request.agreed is not None:
            self._hear_the_answer()
        elif len(self.game.steps) > done and self._has_a_step_to_take():
            with self._latest(anyhow=True):
                if self._has_a_step_to_take():
                    self._carry_on()

    def _has_a_step_to_take(self) -> bool:
        """One that needs no tap, but that the other seat could not take."""
        idle = self.side and self.can_act and not (self.game.undone or self.game.half_rolled or self.choosing)
        return bool(idle and self._automatic_step())

    # Buttons that both must press

    def _for_both(self, action: str) -> Choice | None:
        if not self.side or self.game.opponent:
            return None
        offered = (choice for prompt in super().prompts() for choice in prompt.choices)
        both = (c for c in offered if c.together and crossing.owner(self.game, c.action, c.args) == EITHER)
        return next((choice for choice in both if choice.action == action), None)

    @property
    def ready(self) -> Ready | None:
        """The press that waits for its fellow, while its button is still offered."""
        ready = self.seating.ready
        return ready if ready and self._for_both(ready.attempt.action) else None

    def _both_are_ready(self, choice: Choice, attempt: Attempt) -> bool:
        attempt, first = Attempt.model_validate_json(attempt.model_dump_json()), self.ready
        theirs = first and first.side != self.side and first.attempt.action == attempt.action
        if first and theirs and first.attempt == attempt:
            return True
        self._change(ready=Ready(side=self.seat, attempt=attempt, label=choice.label))
        if theirs:
            self.complain("You gave different answers. Agree on them, and the other seat presses again.")
        return False

    def not_ready(self) -> None:
        with self._latest(anyhow=True):
            if self.ready and self.ready.side == self.side:
                self._change(ready=None)

    def prompts(self) -> list[Prompt]:
        """Less the button that this seat has pressed, which would do nothing more."""
        prompts, ready = super().prompts(), self.ready
        if not ready or ready.side != self.side:
            return prompts
        left = [tuple(c for c in p.choices if c.action != ready.attempt.action) for p in prompts]
        pairs = zip(prompts, left, strict=True)
        return [
            replace(prompt, choices=choices) for prompt, choices in pairs if choices or not prompt.choices
        ]

    @property
    def waiting_for(self) -> str | None:
        """The other side, if this seat can do nothing to bring the game on until they act."""
        game, order = self.game, self.game.scenario.rules.turn_order
        if not self.side or game.over or game.opponent or self.needed or self.choosing:
            return None
        due = order.go(game.scenario.settings, game.view()).sides if order else ()
        choices = [choice for prompt in self.prompts() if not prompt.folded for choice in prompt.choices]
        theirs = due and self.side not in due and not any(choice.main for choice in choices)
        pressed = self.ready and self.ready.side == self.side
        idle = not choices and (not due or self.other_side in due)
        return self.other_side if theirs or pressed or self.their_dice or idle else None

    # Consent

    @property
    def _must_ask(self) -> bool:
        """Whether the other side is anybody's. If its seat is empty, the organiser can answer for it."""
        if not self.side or self._agreed:
            return False
        other, seating = self.other_side, self.seating
        unclaimed_secret = not self.game.opponent and has_a_secret(self.game, other)
        return seating.seat(other) != Seat() or other in seating.known.values() or unclaimed_secret

    @contextmanager
    def _with_consent(self) -> Iterator[None]:
        self._agreed = True
        try:
            yield
        finally:
            self._agreed = False

    def _asks(self, wish: Wish, text: str, **details: Any) -> bool:
        """Put a request to the other seat, if that is needed, and say whether it was."""
        if not self._must_ask:
            return False
        if self.request_to_answer:
            raise KitError("Answer the other seat's request first.")
        self._change(request=Request(side=self.seat, wish=wish, text=text, **details))
        return True

    @property
    def my_request(self) -> Request | None:
        request = self.seating.request
        return request if request and request.side == self.side else None

    @property
    def request_to_answer(self) -> Request | None:
        """An organiser who is playing answers for their own side only, like any player."""
        request = self.seating.request if self.seated and (self.side or self.visitor.organiser) else None
        return request if request and request.agreed is None and request.side != self.side else None

    def answer(self, agreed: bool) -> None:
        shown = self.request_to_answer
        with self._latest():
            if not shown or shown != self.request_to_answer:
                raise KitError("That request no longer stands.")
            self._change(request=shown.but(agreed=agreed))

    def withdraw(self) -> None:
        with self._latest(anyhow=True):
            if self.my_request:
                self._change(request=None)

    def _hear_the_answer(self) -> None:
        """The page that asked does the deed, so that nothing of it passes through the other seat's."""
        with self._latest(anyhow=True), self._with_consent():
            if not (request := self.my_request) or request.agreed is None:
                return
            self.at, self.seating = None, self.seating.but(request=None)
            if request.agreed:
                self._deeds(request)[request.wish]()
            if self.seated and self.saved_games.seating(self.game.id).request:
                self._keep()
            if not request.agreed:
                self.complain("That was not agreed.")

    def _deeds(self, request: Request) -> dict[Wish, Callable[[], None]]:
        return {
            "undo": partial(self.undo, agreed=True),
            "take back": self.undo,
            "redo": self.redo,
            "give up": self.cancel,
            "allow": lambda: self._try(request.attempt) if request.attempt else None,
            "dice": partial(self.choose_dice, not self.game.real_dice),
            "one screen": self.use_one_screen,
            "computer": partial(self.play_against, request.opponent),
        }

    def _exception(self, attempt: Attempt, why: str, secret: bool) -> Confirmation | None:
        if not self._must_ask:
            return super()._exception(attempt, why, secret)
        text = "for an exception to a rule, in secret." if secret else f"for an exception to this: {why}"

        def ask() -> None:
            self._asks("allow", text, attempt=attempt.but(umpire=True))

        return Confirmation("Ask to allow it", ask)

    @property
    def _has_seen_the_kits_dice(self) -> bool:
        attempt = self.game.half_rolled
        return bool(attempt and ROLL in (throw.strip().lower() for throw in attempt.typed or ()))

    def cancel(self) -> None:
        if self.confirmation and self.seated:
            self.complain("")
            return
        with self._latest():
            seen = self.needed and self._has_seen_the_kits_dice
            if not (seen and self._asks("give up", "to give up an action, after the kit has rolled for it.")):
                super().cancel()

    def undo(self, agreed: bool = False) -> None:
        with self._latest():
            self._check_can_act()
            if not self._asks_to_undo():
                super().undo(agreed)

    def _asks_to_undo(self) -> bool:
        game = self.game
        if attempt := game.half_rolled:
            kits = not attempt.faces and attempt.typed and attempt.typed[-1].strip().lower() == ROLL
            return bool(kits) and self._asks("take back", "to take back a throw that the kit made.")
        if not (self.side and game.steps):
            return False
        record, mine = game.steps[-1].record, crossing.owner_of_step(game, len(game.steps) - 1) == self.side
        seen = record.dice or record.reveals or record.umpire or game.over
        return bool(seen or not mine) and self._asks("undo", f"to undo {_quoted(record)}")

    def redo(self) -> None:
        with self._latest():
            self._check_can_act()
            record = self.game.undone[-1].record if self.game.undone and self.side else None
            theirs = record and (
                record.umpire or crossing.owner(self.game, record.action, record.args) != self.side
            )
            if not (record and theirs and self._asks("redo", f"to redo {_quoted(record)}")):
                super().redo()

    def choose_dice(self, real: bool) -> None:
        with self._latest(anyhow=True):
            self._check_can_act()
            text = "to roll real dice from now on." if real else "to let the kit roll from now on."
            if real == self.game.real_dice or not self._asks("dice", text):
                super().choose_dice(real)

    # Changing the way of playing

    def play_against(self, against: Opponent | None) -> None:
        """A seat may hand its own side to the computer, and take it back."""
        with self._latest():
            self.following &= not self.side
            self._check_can_act()
            theirs = against.side if against and against.side != self.side else ""
            if not (
                theirs and self._asks("computer", f"for the computer to play the {theirs}.", opponent=against)
            ):
                super().play_against(against)

    def open_seats(self) -> None:
        """Give each side a seat. The dice get a new seed, since this screen could have saved the old one."""
        if self.seated:
            if self.game.opponent:
                self.play_against(None)
            return
        self._check_can_act()
        if not self.visitor.address:
            raise KitError("Phones cannot reach this computer. Start the kit with `kit club --tablets`.")
        game, seating = self.game, self.saved_games.seating(self.game.id).matched_to(self.game)
        seating = seating.but(seated=True, ready=None, request=None, rolling="", chosen=not self.choosing)
        if game.opponent:
            side, name = self.seat, self.visitor.name
            seating = seating.but(seats={}, known={}).with_seat(
                side, Seat(name=name, device=self.visitor.device)
            )
            self.play_against(None)
        game.seed = secrets.randbits(48)
        with self.saved_games.holding(game.id):
            self.saved_games.keep(game, seating.but(code=seating.code or seated_games.new_code(self.shared)))
        self.unsaved = ""
        self.follow(game.id)

    def use_one_screen(self) -> None:
        """Play both sides on this device, which can then open either view."""
        if not self.seated:
            self.play_against(None)
            return
        with self._latest():
            self._check_can_act()
            if self._asks("one screen", "to play on one screen: theirs. It could then open your secrets."):
                return
            self.game.note("The game goes on at one screen.")
            seating = self.seating.but(seated=False, screen=self.visitor.device, ready=None, request=None)
            self.saved_games.write(self.game.id, seating, saves.to_text(self.game))
            self.resume(self.game.id)
        self.choosing = False

    # Seats

    def take_seat(self, side: str, name: str = "") -> None:
        self.shared.sit(self.visitor, side, name)
        self.umpiring = False
        self.follow(self.game.id)

    def free_seat(self, side: str) -> None:
        """A player may leave their own, until it holds a secret that the next to sit there would see."""
        with self._latest(anyhow=True):
            if not (self.seated and (self.visitor.organiser or side == self.side)):
                raise KitError("Only the organiser can free somebody else's seat.")
            if not self.visitor.organiser and has_a_secret(self.game, side):
                raise KitError("Your side has secrets now, so only the organiser can free its seat.")
            self.seating = seated_games.freed(self.seating, self.game, side)
            self._keep()
        self.follow(self.game.id)

    def umpire(self, stepping_in: bool) -> None:
        if not (self.visitor.organiser and self.seated):
            raise KitError("Only the organiser can be the umpire of a game with seats.")
        with self._latest(anyhow=True):
            self.umpiring, game = stepping_in and self.seated, self.game
            said = [note.line.text for note in game.notes if note.after == len(game.steps)]
            if self.umpiring and STEPS_IN not in said:
                game.note(STEPS_IN)
                self._keep()
        self.follow(self.game.id)

    def call_the_organiser(self, calling: bool) -> None:
        with self._latest(anyhow=True):
            if self.side:
                self._change(called=datetime.now() if calling else None)


def _quoted(record: ActionRecord) -> str:
    told = " ".join(line.text for line in record.log if not line.secret_to)
    return f"this: {words.cut(told, LONGEST_QUOTE)}" if told else "a secret choice."
