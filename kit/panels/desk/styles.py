"""The style sheet of the desk and of a night on the projector, which no player's page needs."""

from kit.panels.widgets.live import Pane, script


class DeskStyles(Pane):
    _css = script("desk.css")
