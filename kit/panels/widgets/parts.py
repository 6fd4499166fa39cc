"""Small pieces that every panel is made of."""

import logging
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets as w

from kit.core.errors import KitError
from kit.panels.widgets.live import Styles, left_out

Callback = Callable[[], object]
Do = Callable[[Callback], None]  # runs a callback, shows what went wrong, and redraws


def join_the_kernel() -> None:
    """ipywidgets does this on import, so it is needed only if the kernel started later."""
    w.register_comm_target()


def trouble_with(callback: Callable[[], object]) -> str:
    """Run a callback and say what went wrong, if anything. Jupyter would hide it."""
    try:
        callback()
    except KitError as error:
        return error.on_screen()
    except Exception as error:
        logging.getLogger("kit").exception("A panel's callback failed")
        return f"The kit has a fault here, and that was not done: {error!r}"
    return ""


class _Box(w.Box):
    layout = left_out(w.Layout)


class _Label(w.HTML):
    layout, style = left_out(w.Layout), left_out(w.Style)


class _Button(w.Button):
    layout, style = left_out(w.Layout), left_out(w.Style)


def box(classes: str, *children: Any) -> Any:
    return _Box(children, _dom_classes=classes.split())


def row(*children: Any) -> Any:
    return box("kit-row", *children)


def column(*children: Any) -> Any:
    return box("kit-column", *children)


def label(text: str) -> Any:
    return _Label(escape(text), _dom_classes=["kit-label"])


def button(text: str, callback: Callable[[], object], classes: str = "") -> Any:
    made = _Button(description=text, _dom_classes=["kit-button", *classes.split()])
    made.on_click(lambda _: made.comm and callback())  # a press may arrive after the button has gone
    return made


def refill(widget: Any, children: Iterable[Any]) -> None:
    """Give a box new children, and close the old ones."""
    old, widget.children = widget.children, tuple(children)
    discard(old)


def on_enter(text_box: Any, callback: Callable[[], object]) -> None:
    text_box.on_msg(lambda _, message, __: message.get("event") == "submit" and callback())


def mark(widget: Any, css_class: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(css_class)


def reveal(widget: Any, shown: bool) -> None:
    mark(widget, "kit-hidden", not shown)


def discard(widgets: Iterable[Any]) -> None:
    """Close widgets and all that they own, so that nothing of them stays in the notebook."""
    for widget in widgets:
        discard(getattr(widget, "children", ()))
        for part in (widget, widget.layout, getattr(widget, "style", None)):
            if part is not None:
                part.close()


class Chooser:
    """A row of buttons, one of which is on."""

    def __init__(
        self, options: Mapping[Any, str], on_choice: Callable[[Any], None], classes: str = ""
    ) -> None:
        def chooses(option: object) -> Callable[[], None]:
            return lambda: on_choice(option)

        self._buttons = {option: button(text, chooses(option)) for option, text in options.items()}
        self.widget = box(f"kit-row kit-chooser {classes}", *self._buttons.values())

    def show(self, chosen: object) -> None:
        for option, made in self._buttons.items():
            mark(made, "kit-on", option == chosen)


class Panel(w.Box):
    """The top of one part of a notebook."""

    def __init__(self, *children: Any) -> None:
        super().__init__((Styles(), *children), _dom_classes=["kit", "kit-column"])

    def __repr__(self) -> str:
        return "Choose Run > Run All Cells to show this panel."
