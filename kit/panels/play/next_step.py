"""The "Now" box: the next step, a refusal, or dice to be typed."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as w

from kit.display.prompts import Choice, Prompt
from kit.panels.play.prompts import PromptList
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.play.session import Session
from kit.rules.referee import TABLE, may_see
from kit.rules.table_dice import ROLL, DiceNeeded

_HAND_OVER, _TAKE_OVER, _BACK = "hand over", "take over", "back to now"  # choices that are not game actions


class Now:
    def __init__(self, session: Session, do: parts.Do) -> None:
        self._session, self._do = session, do
        self.prompts = PromptList(self._act, do)
        self._message = Pane()
        self._confirm = parts.button("", lambda: do(session.confirm))
        self._consent = parts.row(self._confirm, parts.button("Leave it", lambda: do(session.cancel)))
        self._alert = parts.box("kit-column kit-alert", self._message, self._consent)
        self._needed, self._typed = Pane(), w.Text(_dom_classes=["kit-typed"])
        parts.on_enter(self._typed, lambda: do(self._give))
        self._throw = parts.row(self._typed)
        self._tray = parts.box("kit-column kit-tray", self._needed, self._throw)
        self._asked: object = None
        self._hand_back = parts.row(
            parts.button("Put the secrets away", lambda: do(lambda: session.hand_to(session.resting)))
        )
        self.widget = parts.box(
            "kit-column kit-now", self._alert, self._tray, self.prompts.widget, self._hand_back
        )

    def show(self) -> None:
        session = self._session
        said = [text for text in (session.message, session.unsaved) if text]
        self._message.show("".join(map(markup.sentence, said)))
        parts.reveal(self._alert, bool(said))
        self._confirm.description = session.confirmation.label if session.confirmation else ""
        parts.reveal(self._consent, session.confirmation is not None)
        parts.reveal(self._hand_back, session.viewer not in (TABLE, session.resting))
        needed = session.needed if session.can_act else None
        parts.reveal(self._tray, needed is not None)
        parts.reveal(self.prompts.widget, needed is None)
        self.prompts.show(self._prompts(), session.viewer, session.turn)
        if needed is not self._asked:
            self._asked, self._typed.value = needed, ""
            self._needed.show(_request(needed) if needed else "")
            if needed:
                self._renew_buttons()
                self._typed.placeholder = "faces" if needed.die else "direction"
                self._typed.focus()

    def _renew_buttons(self) -> None:
        """Each throw has its own, so that a double tap cannot answer the next."""
        session, do, old = self._session, self._do, self._throw.children[1:]
        self._throw.children = (
            self._typed,
            parts.button("Enter", lambda: do(self._give), "kit-main"),
            parts.button("Roll it for me", lambda: do(lambda: session.give_dice(ROLL))),
            parts.button("Cancel", lambda: do(session.cancel)),
        )
        parts.discard(old)

    def _prompts(self) -> list[Prompt]:
        session = self._session
        if session.at is not None:
            text = f"Replay: after action {session.at} of {len(session.game.steps)}."
            return [Prompt(text, choices=(Choice("Back to now", _BACK, main=True),))]
        if session.following:
            text = "You are watching. This game belongs to another tab, and only one tab can play it."
            return [Prompt(text, choices=(Choice("Take over here", _TAKE_OVER, main=True),))]
        prompts = session.prompts()
        shown = [prompt for prompt in prompts if may_see(session.viewer, prompt.secret_to)]
        hidden = {p.secret_to: p for p in reversed(prompts) if p.choices and p not in shown}
        covers = [_cover(prompt) for prompt in reversed(hidden.values())]
        return [*covers, *shown] if prompts and prompts[0] not in shown else [*shown, *covers]

    def _act(self, action: str, args: Mapping[str, Any]) -> None:
        session = self._session
        if action == _HAND_OVER:
            session.hand_to(args["to"])
        elif action == _TAKE_OVER:
            session.resume(session.game.id)
        elif action == _BACK:
            session.replay(len(session.game.steps))
        else:
            session.act(action, args)

    def _give(self) -> None:
        self._session.give_dice(self._typed.value)


def _request(needed: DiceNeeded) -> str:
    if needed.die and needed.die.symbols:
        how = f"Type each face, or its first letter: {', '.join(dict.fromkeys(needed.die.symbols))}."
    elif needed.die:
        how = "Type the face that shows." if needed.count == 1 else "Type each face, with spaces between."
    else:
        how = "Drag or tap on the table to point, or type degrees (0 is up, 90 is right), 3 o'clock or NE."
    before = "".join(markup.sentence(text, classes="kit-quiet") for text in needed.so_far[-1:])
    return before + markup.sentence(str(needed), classes="kit-lead") + markup.sentence(how)


def _cover(prompt: Prompt) -> Prompt:
    """What everybody else sees in place of a secret prompt."""
    side, due = prompt.secret_to, any(choice.main for choice in prompt.choices) and not prompt.meanwhile
    choice = Choice(f"Hand the screen to the {side}", _HAND_OVER, {"to": side}, main=due)
    return Prompt(
        prompt.meanwhile or f"It is time for a secret choice by the {side}.", prompt.rule, (choice,)
    )
