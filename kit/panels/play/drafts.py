"""Answers that were entered but not yet sent, kept while their controls are off the screen."""

from collections.abc import Mapping
from typing import Any

from kit.display.prompts import Ask, Dials, Pick, Prompt, Taps, Ticks


class Drafts:
    """One viewer's answers. A prompt is known by its first button, since its words change as play goes on."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, ...], tuple[Ask, Any]] = {}

    def keep(self, prompt: Prompt, answers: Mapping[str, Any], sent: bool) -> None:
        """Once answers are sent, only what was picked from a list stays for next time."""
        for ask in () if prompt.instant else prompt.asks:
            self._kept.pop(_key(prompt, ask), None)
            if not sent or isinstance(ask, Pick):
                self._kept[_key(prompt, ask)] = ask, answers[ask.name]

    def answers(self, prompt: Prompt) -> dict[str, Any]:
        """Those that still fit this prompt's asks."""
        kept = ((ask, self._kept.get(_key(prompt, ask))) for ask in prompt.asks)
        fitting = {ask.name: _fitting(ask, *draft) for ask, draft in kept if draft}
        return {name: value for name, value in fitting.items() if value is not None}


def _key(prompt: Prompt, ask: Ask) -> tuple[str, ...]:
    buttons = (f"{choice.action} {choice.args}" for choice in prompt.choices[:1])
    return type(ask).__name__, ask.name, *buttons


def _fitting(ask: Ask, old: Any, value: Any) -> Any:
    if isinstance(ask, Dials):
        allowed = {(ship, notch.name) for ship, dial in ask.dials.items() for notch in dial if not notch.lost}
        return dict(ask.value) | {ship: notch for ship, notch in value.items() if (ship, notch) in allowed}
    if isinstance(ask, Taps):
        return value if ask == old else None
    if ask.value != old.value:  # the game has changed what the answer starts from
        return None
    if isinstance(ask, Pick):
        return value if value in ask.options else None
    if isinstance(ask, Ticks):
        return tuple(option for option in value if option in ask.options)
    return value
