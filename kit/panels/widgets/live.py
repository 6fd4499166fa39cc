"""Widgets whose content travels as messages, so that a saved notebook never holds it."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any, ClassVar
from weakref import WeakMethod

import anywidget
import traitlets

GUARDS = ("polyfills.js", "watchdog.js")  # `kit` and `kit club` run these before a page's own scripts


def script(*names: str) -> str:
    return "\n".join((files("kit.panels") / "web" / name).read_text(encoding="utf-8") for name in names)


class Live(anywidget.AnyWidget):
    """Each view says hello when it is drawn, and is sent the content as it is then."""

    _pages: ClassVar[set[str]] = set()
    _watchers: ClassVar[list[WeakMethod[Callable[[], None]]]] = []

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(self._receive)

    @classmethod
    def on_new_page(cls, method: Callable[[], None]) -> None:
        """Call `method` before anything is sent to a reloaded or newly opened page."""
        cls._watchers.append(WeakMethod(method))

    def _receive(self, _: object, message: dict[str, Any], buffers: list[Any]) -> None:
        if message["kind"] != "hello":
            self.heard(message, buffers)
            return
        if message["page"] not in self._pages:
            self._pages.add(message["page"])
            for watcher in self._watchers:
                if method := watcher():
                    method()
        self.greet(message)

    def greet(self, hello: dict[str, Any]) -> None:
        """Send a new view what it should show."""

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        """Any other message from the browser."""


class Pane(Live):
    """A piece of HTML. Whoever sets it escapes users' text."""

    _esm = script("live.js", "pane.js")

    def __init__(self, *classes: str, html: str = "") -> None:
        super().__init__()
        self.html = html
        self._dom_classes = classes

    def show(self, html: str) -> None:
        if html != self.html:
            self.html = html
            self.send({"html": html})

    def greet(self, hello: dict[str, Any]) -> None:
        self.send({"html": self.html})


class Landing(Live):
    """Run All ends at the foot of a notebook. This scrolls its own panel back into view, if `wanted`."""

    _esm = script("live.js", "landing.js")

    def __init__(self, wanted: Callable[[], bool]) -> None:
        super().__init__()
        self._wanted = wanted

    def greet(self, hello: dict[str, Any]) -> None:
        if self._wanted():
            self.send({})


class Signpost(anywidget.AnyWidget):
    """Buttons that scroll to other panels. Each way is its text, and a class that only that panel holds."""

    _esm = script("live.js", "signpost.js")
    ways = traitlets.List[tuple[str, str]]().tag(sync=True)


class Styles(anywidget.AnyWidget):
    """Brings the kit's style sheet, and its guard against double-clicks, to the page."""

    # The guards come late here, but a Jupyter that `kit` did not start has no others.
    _esm = script(*GUARDS, "labels.js", "styles.js")
    _css = script("kit.css", "armies.css", "projector.css", "after.css")
