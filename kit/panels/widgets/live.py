"""Widgets whose content travels as messages, so that a saved notebook never holds it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from html import escape
from importlib.resources import files
from secrets import token_hex
from typing import Any, ClassVar
from weakref import WeakMethod

import anywidget
import ipywidgets as w
import traitlets

GUARDS = ("polyfills.js", "watchdog.js")  # `kit` and `kit club` run these before a page's own scripts
_parcel: ContextVar[list[tuple[str, Any]] | None] = ContextVar("parcel", default=None)


def script(*names: str) -> str:
    return "\n".join((files("kit.panels") / "web" / name).read_text(encoding="utf-8") for name in names)


def left_out(kind: type) -> Any:
    """A `layout` or `style` of None. Each would be one more widget to send, and the style sheets do its job."""
    return traitlets.Instance(kind, allow_none=True).tag(sync=True, **w.widget_serialization)


class Live(anywidget.AnyWidget):
    """Each view says hello when it is drawn, and is sent the content as it is then."""

    layout = left_out(w.Layout)
    _address = traitlets.Unicode().tag(sync=True)  # where its part of a parcel is delivered
    _answering = False
    _pages: ClassVar[set[str]] = set()
    _watchers: ClassVar[list[WeakMethod[Callable[[], None]]]] = []

    def __init__(self) -> None:
        super().__init__(_address=token_hex(6))
        self.on_msg(self._receive)

    def send(self, content: Any, buffers: list[Any] | None = None) -> None:
        if (parcel := _parcel.get()) is None or buffers:
            super().send(content, buffers)
        else:
            parcel.append((self._address, content))

    @contextmanager
    def in_one_parcel(self) -> Iterator[None]:
        """What any of these widgets sends inside this goes as one message, and so is painted in one frame.

        This widget's view hands the parts out. So it only does that in answer to one, which shows that it is there.
        """
        if not self._answering:
            yield
            return
        parcel: list[tuple[str, Any]] = []
        outside = _parcel.set(parcel)
        try:
            yield
        finally:
            _parcel.reset(outside)
            if parcel:
                self.send({"parcel": parcel})

    @classmethod
    def on_new_page(cls, method: Callable[[], None]) -> None:
        """Call `method` before anything is sent to a reloaded or newly opened page."""
        cls._watchers.append(WeakMethod(method))

    def _receive(self, _: object, message: dict[str, Any], buffers: list[Any]) -> None:
        if message["kind"] != "hello":
            self._answering = True
            try:
                self.heard(message, buffers)
            finally:
                self._answering = False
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
    """A piece of HTML. Whoever sets it escapes users' text.

    `on_tap` is given the `data-tap` of whatever is tapped, unless the content has changed since.
    """

    _esm = script("live.js", "pane.js")

    def __init__(self, *classes: str, html: str = "", on_tap: Callable[[str], None] | None = None) -> None:
        super().__init__()
        self.html, self.shown, self._on_tap = html, 0, on_tap
        self._dom_classes = classes

    def show(self, html: str) -> None:
        if html != self.html:
            self.html, self.shown = html, self.shown + 1
            self.greet({})

    def greet(self, hello: dict[str, Any]) -> None:
        self.send({"html": self.html, "shown": self.shown})

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        offered = f'data-tap="{escape(message["value"])}"' in self.html
        if self._on_tap and offered and message["shown"] == self.shown:
            self._on_tap(message["value"])


class Landing(Live):
    """Run All ends at the foot of a notebook. This scrolls its own panel back into view, if `wanted`."""

    _esm = script("live.js", "landing.js")

    def __init__(self, wanted: Callable[[], bool]) -> None:
        super().__init__()
        self._wanted = wanted

    def greet(self, hello: dict[str, Any]) -> None:
        if self._wanted():
            self.send({})


class Spotlight(Live):
    """Scrolls the box that it is in into view."""

    _esm = script("live.js", "spotlight.js")

    def shine(self) -> None:
        self.send({})


class Styles(anywidget.AnyWidget):
    """Brings the kit's style sheet, and its guard against double-clicks, to the page."""

    # The guards come late here, but a Jupyter that `kit` did not start has no others.
    _esm = script(*GUARDS, "labels.js", "styles.js")
    _css = script(
        "kit.css",
        "table.css",
        "app.css",
        "seats.css",
        "armies.css",
        "learn.css",
        "projector.css",
        "after.css",
        "ask.css",
        "designer.css",
    )
