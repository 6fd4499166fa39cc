"""Reading and pressing a panel's widgets without a browser."""

import html
import re
from typing import NamedTuple

import ipywidgets as w

from kit.panels.play.panel import PlayPanel
from kit.panels.play.sheet import MORE
from kit.panels.widgets.live import Pane


def visible(widget):
    classes = widget._dom_classes
    if "kit-hidden" not in classes:
        yield widget
        children = getattr(widget, "children", ())
        if "kit-screen" in classes:
            children = children[1:] if "kit-covered" in classes else children[:1]
        for child in children:
            yield from visible(child)


def markup(panel):
    return " ".join(
        x.html if isinstance(x, Pane) else x.value for x in visible(panel) if isinstance(x, Pane | w.HTML)
    )


def text(panel):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup(panel))).split())


class PaneButton(NamedTuple):
    """A button in a Pane's HTML. Its label is its first words."""

    pane: Pane
    description: str
    value: str
    shown: int

    def click(self):
        self.pane.heard({"kind": "tap", "value": self.value, "shown": self.shown}, [])


def buttons(panel):
    found = []
    for x in visible(panel):
        if isinstance(x, w.Button) and not x.disabled:
            found.append(x)
        for value in re.findall(r'<button[^>]*data-tap="([^"]*)"', x.html) if isinstance(x, Pane) else ():
            found.append(PaneButton(x, html.unescape(value), html.unescape(value), x.shown))
    return found


def labels(panel):
    return [button.description for button in buttons(panel)]


def begin(panel):
    """Get to Play's next step: close the sheet, skip the computer's moves, or choose two players."""
    for label in ("Close", "Skip", "No, start afresh", "Two players"):
        if label in labels(panel):
            press(panel, label)
    return panel


def other_choices(panel):
    return sheet(panel, MORE) if MORE in labels(sheet(panel)) else panel


def sheet(panel, tab="Log"):
    """Open a tab of Play's sheet."""
    press(panel, *(["Menu"] if "Menu" in labels(panel) else []), tab)
    return panel


def _reach(panel, is_there):
    """In Play, look where a player would: the next step, and then the sheet's tabs and the Game tab."""
    if not is_there() and isinstance(panel, PlayPanel):
        for look in (begin, other_choices, lambda panel: sheet(panel, "Game")):
            look(panel)
            if is_there():
                return


def press(panel, *wanted):
    """Press buttons in turn. Of two with one label, the last is pressed."""
    for label in wanted:
        _reach(panel, lambda label=label: label in labels(panel))
        found = [button for button in buttons(panel) if button.description == label]
        assert found, f"No {label!r} among {labels(panel)}"
        found[-1].click()


def main_button(panel):
    return next(x for x in buttons(panel) if "kit-main" in getattr(x, "_dom_classes", ()))


def field(panel, label):
    def found():
        boxes = (x for x in visible(panel) if "kit-field" in x._dom_classes)
        return [box.children[1] for box in boxes if html.unescape(box.children[0].value).startswith(label)]

    _reach(panel, found)
    return found()[0]


def tap(panel, at, piece=None):
    panel.table.heard({"kind": "tap", "at": at, "piece": piece}, [])


def drag(panel, piece, to, model=None):
    panel.table.heard({"kind": "drag", "at": to, "piece": piece, "model": model}, [])
