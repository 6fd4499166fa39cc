"""HTML with its own buttons and fields, which can be redrawn while somebody is typing in it."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

from kit.panels.widgets.live import Pane, script
from kit.panels.widgets.parts import Callback, Do


class FormPane(Pane):
    """A tap brings every field's text with it, so a slow kernel never acts on half of what was typed.

    Make the controls anew for each `show`. A tap counts for as long as its `key` is still on show.
    """

    _esm = script("live.js", "form_pane.js")

    def __init__(self, do: Do, *classes: str) -> None:
        super().__init__(*classes)
        self._do, self._view = do, ""
        self._fields: Mapping[str, object] = {}
        self._deeds: dict[str, Callback] = {}
        self._offered: dict[str, Callback] = {}

    def button(self, label: str, deed: Callback, key: str = "", classes: str = "", small: str = "") -> str:
        """`key` tells it from others with that label."""
        self._deeds[tap := f"{label} {key}".strip()] = deed
        words = f"<b>{escape(label)}</b><small>{escape(small)}</small>" if small else escape(label)
        return f'<button class="kit-button {classes}" data-tap="{escape(tap)}">{words}</button>'

    def select(
        self, name: str, options: Mapping[str, str], value: str, chosen: Callable[[str], object] | None = None
    ) -> str:
        """With `chosen`, it acts as soon as it is changed."""
        if chosen:
            self._deeds[name] = lambda: self.typed(name) in options and chosen(self.typed(name))
        listed = "".join(
            f'<option value="{escape(each)}"{" selected" if each == value else ""}>{escape(text)}</option>'
            for each, text in options.items()
        )
        acts = " data-acts" if chosen else ""
        return f'<select name="{escape(name)}" aria-label="{escape(name)}"{acts}>{listed}</select>'

    def typed(self, name: str) -> str:
        """What a field held at the latest tap."""
        return str(self._fields.get(name, ""))

    def hand_over(self, name: str, content: bytes) -> None:
        """Give a file to the browser that tapped."""
        self.send({"view": self._view, "name": name}, [content])

    def show(self, html: str) -> None:
        self._offered, self._deeds = self._deeds, {}
        super().show(html)

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self._fields, self._view = message.get("fields", {}), message.get("view", "")
        if deed := self._offered.get(message["value"]):
            self._do(deed)
