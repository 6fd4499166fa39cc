"""The green box, which holds the one next step, and the red one, which says why something was not done."""

from collections.abc import Iterator, Mapping
from typing import Any

from kit.display.prompts import Choice, Prompt, Words
from kit.display.scene import Handle, Shape
from kit.panels.play.coach import CoachView
from kit.panels.play.dice_pad import DicePad
from kit.panels.play.moments import MomentsView
from kit.panels.play.playback import Playback
from kit.panels.play.prompts import PromptList
from kit.panels.play.saved_games import Offer
from kit.panels.play.ways import Ways
from kit.panels.results import report
from kit.panels.widgets import markup, parts
from kit.panels.widgets.download import Download
from kit.panels.widgets.live import Pane
from kit.play import coach
from kit.play.seated_session import SeatedSession
from kit.rules.referee import TABLE, may_see

_HAND_OVER, _TAKE_OVER, _BACK = "hand over", "take over", "back to now"  # choices that are not game actions
_SIT, _UMPIRE = "take a seat", "step in"


class Alert:
    def __init__(self, session: SeatedSession, do: parts.Do) -> None:
        self._session, self._message = session, Pane()
        self._confirm = parts.button("", lambda: do(session.confirm))
        self._consent = parts.row(self._confirm, parts.button("Leave it", lambda: do(session.cancel)))
        self.widget = parts.box("kit-column kit-alert", self._message, self._consent)

    def show(self) -> None:
        session = self._session
        refusal = session.refused[1] if session.refused else None
        said = markup.sentence(refusal.text, refusal.rule) if refusal else markup.sentence(session.message)
        said += markup.sentence(session.unsaved)
        self._message.show(said)
        parts.reveal(self.widget, bool(said))
        self._confirm.description = session.confirmation.label if session.confirmation else ""
        parts.reveal(self._consent, session.confirmation is not None)


class NextStep:
    def __init__(self, session: SeatedSession, do: parts.Do, playback: Playback) -> None:
        self._session, self._playback = session, playback
        self.prompts, self.ways = PromptList(self._act, do), Ways(session, do)
        self._offer, self._pad, self._coach = Offer(session, do), DicePad(session, do), CoachView(session, do)
        self._variant, self.moments = Pane(), MomentsView(session, do)
        self._hand_back = parts.row(
            parts.button("Put the secrets away", lambda: do(lambda: session.hand_to(session.resting)))
        )
        self._after = parts.row(Download("Game report", lambda: report.file(session.game), do))
        self.prompting = False  # whether the ruleset's prompts are what it shows
        self.widget = parts.box(
            "kit-column kit-now",
            self._variant,
            self._offer.widget,
            self.ways.widget,
            playback.controls,
            self._pad.widget,
            self._coach.widget,
            self.prompts.widget,
            self._after,
            self.moments.widget,
            self._hand_back,
        )

    def show(self) -> None:
        session, game = self._session, self._session.game
        offering, needed = self._offer.show(), session.needed if session.can_act else None
        choosing = session.choosing and session.can_act
        self._variant.show(
            markup.sentence(game.scenario.changes_notice() if choosing else "", "", "kit-offer")
        )
        self.ways.show(choosing and not offering)
        self._pad.show(needed)
        free = not (offering or choosing or needed or self._playback.playing)
        free &= not session.their_dice or session.following
        self._coach.show(free and session.can_act)
        self.moments.show(free)
        self.prompting = free and not self._coach.suggesting
        parts.reveal(self.prompts.widget, self.prompting)
        if not self._playback.playing:
            self.prompts.show(self._prompts(), session.viewer, session.turn)
        ask_first = self.prompting and session.can_act and coach.differs(game, self.prompts.ready)
        parts.mark(self.widget, "kit-ask-first", ask_first)
        busy = choosing or needed or self._playback.playing or (free and self.prompts.widget.children)
        parts.reveal(self.widget, bool(busy) or not session.seated)
        parts.reveal(self._after, free and game.over and session.at is None)
        parts.reveal(self._hand_back, not needed and session.viewer not in (TABLE, session.resting))

    def on_table(self, size: float) -> Iterator[Shape | Handle]:
        yield from self._coach.shapes
        yield from self.prompts.on_table(size) if self.prompting else ()

    def _prompts(self) -> list[Prompt]:
        session = self._session
        if session.at is not None:
            text = f"Replay: after action {session.at} of {len(session.game.steps)}."
            return [Prompt(text, choices=(Choice("Back to now", _BACK, main=True),))]
        if session.following and not session.may_run(session.game.id):
            return self._for_a_watcher()
        if session.following:
            text = "You are watching. This game belongs to another tab, and only one tab can play it."
            return [Prompt(text, choices=(Choice("Take over here", _TAKE_OVER, main=True),))]
        prompts = [prompt for prompt in session.prompts() if not prompt.folded]
        shown = [prompt for prompt in prompts if may_see(session.viewer, prompt.secret_to)]
        hidden = {p.secret_to: p for p in reversed(prompts) if p.choices and p not in shown}
        if any(prompt.secret_to and choice.main for prompt in shown for choice in prompt.choices):
            return shown
        covers = [_cover(prompt) for prompt in reversed(hidden.values())]
        return [*covers, *shown] if prompts and prompts[0] not in shown else [*shown, *covers]

    def _for_a_watcher(self) -> list[Prompt]:
        session = self._session
        if session.game.over:
            return [Prompt(session.game.score().verdict)]
        if not session.seated:
            return [Prompt("You are watching. This game is being played on another device.")]
        if session.side:
            return [Prompt("The computer is playing your side. The Game tab of the menu gives it back.")]
        free, booked = session.shared.free_sides(session.visitor), session.seating.seat
        labels = {
            s: f"I am {booked(s).name}: play the {s}" if booked(s).name else f"Play the {s}" for s in free
        }
        choices = [Choice(label, _SIT, {"side": side}, main=True) for side, label in labels.items()]
        nameless = not session.visitor.name and any(not booked(side).name for side in free)
        if session.visitor.organiser:
            choices.append(Choice("Step in as umpire", _UMPIRE))
        asks = (Words("name", "Your name", ""),) if nameless else ()
        return [Prompt(choices=tuple(choices), asks=asks)] if choices else []

    def _act(self, action: str, args: Mapping[str, Any]) -> None:
        session = self._session
        if action == _HAND_OVER:
            session.hand_to(args["to"])
        elif action == _TAKE_OVER:
            session.resume(session.game.id)
        elif action == _SIT:
            session.take_seat(args["side"], args.get("name", ""))
        elif action == _UMPIRE:
            session.umpire(True)
        elif action == _BACK:
            session.replay(len(session.game.steps))
        else:
            session.act(action, args)


def _cover(prompt: Prompt) -> Prompt:
    """What everybody else sees in place of a secret prompt."""
    side, due = prompt.secret_to, any(choice.main for choice in prompt.choices) and not prompt.meanwhile
    choice = Choice(f"Hand the screen to the {side}", _HAND_OVER, {"to": side}, main=due)
    return Prompt(
        prompt.meanwhile or f"It is time for a secret choice by the {side}.", prompt.rule, (choice,)
    )
