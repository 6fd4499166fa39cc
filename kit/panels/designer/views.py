"""The editor's own widgets: HTML with controls in it, the table to draw on, and the browser's store of drafts."""

from collections.abc import Callable
from typing import Any

from kit.panels.widgets.live import Live, script

Hear = Callable[[dict[str, Any]], None]


class Controls(Live):
    """HTML that is patched in place, so that typing is never disturbed. Whoever sets it escapes users' text.

    `hear` is told of a tap on anything with `data-do`, and of a change to anything with `data-set`.
    """

    _esm = script("live.js", "controls.js")

    def __init__(self, classes: str, hear: Hear) -> None:
        super().__init__()
        self.html, self._hear, self._dom_classes = "", hear, classes.split()

    def show(self, html: str, reveal: str = "", anyway: bool = False) -> None:
        """`reveal` is a selector to scroll to. `anyway` sends it even if unchanged, which resets what was typed."""
        if html != self.html or reveal or anyway:
            self.html = html
            self.send({"html": html, "reveal": reveal})

    def greet(self, hello: dict[str, Any]) -> None:
        self.send({"html": self.html})

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self._hear(message)


class DrawingBoard(Live):
    """The browser holds the tool, snaps and measures. It reports each finished gesture."""

    _esm = script("live.js", "hand.js", "drawing_board.js")

    def __init__(self, hear: Hear) -> None:
        super().__init__()
        self.shown: dict[str, Any] = {}
        self._hear, self._dom_classes = hear, ["kit-drawing"]

    def show(self, **parts: Any) -> None:
        """Only what has changed is sent. It always answers, so that the browser lets go of what was dragged."""
        changed = {name: part for name, part in parts.items() if self.shown.get(name, ...) != part}
        self.shown |= parts
        self.send(changed)

    def greet(self, hello: dict[str, Any]) -> None:
        self.send(self.shown)

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self._hear(message)


class DraftStore(Live):
    """Drafts stay in the browser, so each device has its own.

    `found` is given those that it has, newest first, and the one that this tab had open if it was reloaded.
    """

    _esm = script("live.js", "draft_store.js")

    def __init__(self, found: Callable[[list[str], str], None]) -> None:
        super().__init__()
        self._found = found

    def write(self, key: str, text: str, listed: bool) -> None:
        """A draft that is not `listed` is kept only for this tab's reload."""
        self.send({"key": key, "text": text, "listed": listed})

    def close_draft(self) -> None:
        """The browser then says again what it has."""
        self.send({"key": ""})

    def greet(self, hello: dict[str, Any]) -> None:
        self._found(hello["drafts"], hello["open"])

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self.greet(message)
