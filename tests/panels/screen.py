"""Reading and pressing a panel's widgets without a browser."""

import html
import re

import ipywidgets as w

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


def buttons(panel):
    return [x for x in visible(panel) if isinstance(x, w.Button) and not x.disabled]


def press(panel, *labels):
    """Press buttons in turn. Of two with one label, the last is pressed."""
    for label in labels:
        found = [button for button in buttons(panel) if button.description == label]
        assert found, f"No {label!r} among {[button.description for button in buttons(panel)]}"
        found[-1].click()


def field(panel, label):
    boxes = (x for x in visible(panel) if "kit-field" in x._dom_classes)
    return next(box.children[1] for box in boxes if html.unescape(box.children[0].value).startswith(label))


def tap(panel, at, piece=None):
    panel.table.heard({"kind": "tap", "at": at, "piece": piece}, [])


def drag(panel, piece, to, model=None):
    panel.table.heard({"kind": "drag", "at": to, "piece": piece, "model": model}, [])
