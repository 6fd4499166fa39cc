"""A ruleset's prompts as sentences, controls and buttons."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

import ipywidgets as w

from kit.core.errors import KitError
from kit.core.form_errors import labelled
from kit.display.prompts import Choice, Preview, Prompt, Spot, Taps, Words
from kit.display.scene import Disc, Handle, Shape
from kit.panels.play.drafts import Drafts
from kit.panels.play.taps import TapsControl
from kit.panels.widgets import controls, markup, parts
from kit.panels.widgets.live import Pane
from kit.rules.geometry import Point
from kit.rules.referee import TABLE

Act = Callable[[str, Mapping[str, Any]], None]
ANSWER = "answer"  # the action of a handle that moves a prompt's Spot, and nothing in the game


class PromptView:
    """In a `private` view, the text is kept out of the widgets' saved state."""

    def __init__(
        self, prompt: Prompt, act: Act, do: parts.Do, private: bool, draft: Mapping[str, Any]
    ) -> None:
        self.prompt, self._act, self._do = prompt, act, do
        self.spent = False  # its controls may no longer match the game
        self.failed = False  # what it sent was not even judged, so its answers are kept
        self.sent = False  # a button has been pressed since it was last shown
        self._labels = {ask.name: ask.label for ask in prompt.asks}
        self.shapes: tuple[Shape, ...] = ()
        taps = [ask for ask in prompt.asks if isinstance(ask, Taps)]
        self.taps = TapsControl(taps, do, draft, self._tapped_all) if taps else None
        self.controls = {
            ask.name: controls.control(replace(ask, value=draft.get(ask.name, ask.value)), self._changed)
            for ask in prompt.asks
            if not isinstance(ask, Taps)
        }
        lone_tap = prompt.instant and sum(ask.count for ask in taps) == 1  # it has no slot to show
        fields = [control.widget for control in self.controls.values()] + (
            [self.taps.widget] if self.taps and not lone_tap else []
        )
        for ask in prompt.asks:
            if isinstance(ask, Words) and len(prompt.choices) == 1:
                parts.on_enter(
                    self.controls[ask.name].widget.children[-1], partial(self._choose, prompt.choices[0])
                )
        self._buttons = parts.row(*self._new_buttons()) if prompt.choices and not prompt.instant else None
        html = (
            markup.sentence(prompt.text, prompt.rule) + markup.dice(prompt.faces) + markup.board(prompt.board)
        )
        self._foreseen = Pane("kit-preview") if prompt.preview else None
        self.widget = parts.box(
            f"kit-prompt {'kit-beside' if prompt.beside else '' if html or fields else 'kit-buttons'}",
            *([Pane(html=html) if private else w.HTML(html)] if html else []),
            *([parts.box("kit-fields", *fields)] if fields else []),
            *([self._foreseen] if self._foreseen else []),
            *([self._buttons] if self._buttons else []),
        )

    def _new_buttons(self) -> list[Any]:
        return [
            parts.button(choice.label, partial(self._choose, choice), "kit-main" if choice.main else "")
            for choice in self.prompt.choices
        ]

    def ask_again(self) -> None:
        """A button is good for one press, so that a double tap cannot answer the same question for the next turn."""
        if self.sent and self._buttons:
            parts.refill(self._buttons, self._new_buttons())
        self.sent = False

    def foresee(self) -> None:
        if self.prompt.preview and self._foreseen:
            try:
                preview = self.prompt.preview(self.answers())
            except KitError as error:
                preview = Preview(error.on_screen(self._labels))
            self.shapes = preview.shapes
            self._foreseen.show(markup.sentence(preview.text))
            parts.reveal(self._foreseen, bool(preview.text))

    def answers(self) -> dict[str, Any]:
        answers = {name: control.value() for name, control in self.controls.items()}
        return answers | (self.taps.values() if self.taps else {})

    def _changed(self) -> None:
        if self.prompt.instant:
            self.spent = True
            self._choose(self.prompt.choices[0])
        elif self.prompt.preview:
            self._do(lambda: None)

    def _tapped_all(self) -> None:
        if self.prompt.instant:
            self.spent = self.sent = True
            self._send(self.prompt.choices[0])

    def _choose(self, choice: Choice) -> None:
        self.sent = True
        self._do(partial(self._send, choice))

    def _send(self, choice: Choice) -> None:
        self.failed = True
        with labelled(self._labels):
            self._act(choice.action, {**choice.args, **(self.answers() if choice.answers else {})})
        self.failed = False


class PromptList:
    """A prompt that has not changed keeps its widgets. What a viewer has entered stays theirs for the turn."""

    def __init__(self, act: Act, do: parts.Do) -> None:
        self._act, self._do = act, do
        self._views: list[PromptView] = []
        self._folds: dict[str, Any] = {}
        self._viewer, self._turn = TABLE, object()
        self._open: dict[str, str] = {}  # each viewer's open fold: one, so that the box stays short
        self._drafts: defaultdict[str, Drafts] = defaultdict(Drafts)
        self.widget = parts.box("kit-prompts")

    @property
    def taps(self) -> TapsControl | None:
        return next((view.taps for view in self._views if view.taps), None)

    @property
    def ready(self) -> list[Choice]:
        """The green buttons, less any that still waits for a tap on the table."""
        views = (view for view in self._views if not view.taps or view.taps.full)
        return [choice for view in views for choice in view.prompt.choices if choice.main]

    def show(self, prompts: Sequence[Prompt], viewer: str, turn: object) -> None:
        old, self._views, children = self._views, [], []
        for shown in old:
            self._drafts[self._viewer].keep(shown.prompt, shown.answers(), shown.sent and not shown.failed)
        if turn != self._turn:
            self._drafts.clear()
        spare = old if viewer == self._viewer else []
        self._viewer, self._turn = viewer, turn
        if len(titles := {prompt.folded for prompt in prompts}) == 1:  # a lone fold starts open
            self._open[viewer] = titles.pop()
        for title, group in groupby(prompts, lambda prompt: prompt.folded):
            if title:
                children.append(self._fold(title))
            for prompt in group if not title or title == self._open.get(viewer) else ():
                view = next((view for view in spare if view.prompt == prompt and not view.spent), None)
                spare = [other for other in spare if other is not view]
                view = view or PromptView(
                    prompt, self._act, self._do, viewer != TABLE, self._drafts[viewer].answers(prompt)
                )
                view.prompt = prompt  # its preview looks at the latest position
                view.ask_again()
                view.foresee()
                self._views.append(view)
                children.append(view.widget)
        self.widget.children = children
        unused = [self._folds.pop(title) for title, fold in list(self._folds.items()) if fold not in children]
        parts.discard([*unused, *(view.widget for view in old if view not in self._views)])

    def on_table(self, size: float) -> Iterator[Shape | Handle]:
        """What the answers so far look like, and a handle of radius `size` for each spot that can be dragged."""
        for view in self._views:
            yield from view.shapes
            yield from view.taps.shapes() if view.taps else ()
            for ask in view.prompt.asks:
                if isinstance(ask, Spot) and ask.dragged:
                    at, control = view.controls[ask.name].value(), view.controls[ask.name]
                    yield Disc(at, size, "aim")
                    yield Handle(f"{ANSWER}:{ask.name}", at, ANSWER, {"put": control.put}, (at,), radius=size)

    def _fold(self, title: str) -> Any:
        if title not in self._folds:
            self._folds[title] = parts.button(
                title, partial(self._do, partial(self._toggle, title)), "kit-fold"
            )
        parts.mark(self._folds[title], "kit-open", title == self._open.get(self._viewer))
        return self._folds[title]

    def _toggle(self, title: str) -> None:
        self._open[self._viewer] = "" if title == self._open.get(self._viewer) else title


def put_answer(handle: Handle, to: Point) -> None:
    put: Any = handle.args["put"]
    put(to)
