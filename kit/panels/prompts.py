"""A ruleset's prompts as sentences, controls and buttons."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from kit.panels import asks, markup, parts
from kit.panels.live import Pane
from kit.panels.taps import TapsControl
from kit.rules.prompts import Choice, Prompt, Taps

Act = Callable[[str, Mapping[str, Any]], None]


class PromptView:
    def __init__(self, prompt: Prompt, act: Act, do: parts.Do) -> None:
        self.prompt: Prompt | None = prompt  # None once its controls may no longer match the game
        self._act, self._do = act, do
        changed = partial(self._choose_at_once, prompt.choices[0]) if prompt.instant else lambda: None
        taps = [ask for ask in prompt.asks if isinstance(ask, Taps)]
        self.taps = TapsControl(taps, do) if taps else None
        self._controls = {ask.name: asks.control(ask, changed) for ask in prompt.asks if ask not in taps}
        fields = [control.widget for control in self._controls.values()] + (
            [self.taps.widget] if self.taps else []
        )
        buttons = [
            parts.button(choice.label, partial(self._choose, choice), "kit-main" * choice.main)
            for choice in prompt.choices
            if not prompt.instant
        ]
        self.widget = parts.box(
            "kit-prompt" + " kit-buttons" * (not prompt.text and not fields),
            *([Pane(html=markup.sentence(prompt.text, prompt.rule))] if prompt.text else []),
            *([parts.box("kit-fields", *fields)] if fields else []),
            *([parts.row(*buttons)] if buttons else []),
        )

    def _choose(self, choice: Choice) -> None:
        answers = {name: control.value() for name, control in self._controls.items()}
        args = {**choice.args, **answers, **(self.taps.values() if self.taps else {})}
        self._do(lambda: self._act(choice.action, args))

    def _choose_at_once(self, choice: Choice) -> None:
        self.prompt = None
        self._choose(choice)


class PromptList:
    """A prompt that has not changed keeps its widgets, and so whatever was typed in them."""

    def __init__(self, act: Act, do: parts.Do) -> None:
        self._act, self._do = act, do
        self._views: list[PromptView] = []
        self._folds: dict[str, Any] = {}
        self._open: set[str] = set()
        self.widget = parts.box("kit-prompts")

    @property
    def taps(self) -> TapsControl | None:
        return next((view.taps for view in self._views if view.taps), None)

    def show(self, prompts: Sequence[Prompt]) -> None:
        spare, self._views, children = self._views, [], []
        for title, group in groupby(prompts, lambda prompt: prompt.folded):
            if title:
                children.append(self._fold(title))
            for prompt in group if not title or title in self._open else ():
                kept = next((view for view in spare if view.prompt == prompt), None)
                spare = [view for view in spare if view is not kept]
                self._views.append(kept or PromptView(prompt, self._act, self._do))
                children.append(self._views[-1].widget)
        self.widget.children = children
        parts.discard(view.widget for view in spare)

    def _fold(self, title: str) -> Any:
        if title not in self._folds:
            toggle = partial(self._open.symmetric_difference_update, {title})
            self._folds[title] = parts.button(title, partial(self._do, toggle), "kit-fold")
        parts.mark(self._folds[title], "kit-open", title in self._open)
        return self._folds[title]
