"""What each tab of the desk is, and the pieces of HTML that they share."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from kit.core import words
from kit.night import drafts, nights
from kit.night.records import ALL_TABLES, LATEST_GAME, STANDINGS, Night, Table
from kit.panels.desk.venue import Venue
from kit.panels.widgets.form_pane import FormPane

TABLES, PLAYERS, SCORES, RULINGS, TEACHING, NIGHT = "Tables Players Standings Rulings Teaching Night".split()  # noqa: SIM905


class Screen:
    """`go` opens a tab. If what a control does returns text, the desk shows it."""

    def __init__(self, form: FormPane, venue: Venue, go: Callable[[str], None]) -> None:
        self.form, self.venue, self.go = form, venue, go

    def html(self, night: Night) -> str:
        raise NotImplementedError

    def pair_button(self, night: Night) -> str:
        def pair() -> None:
            if not nights.read(night.id).draft:
                drafts.pair(night.id)
            self.go(TABLES)

        due = "kit-main" if night.playing and not night.unfinished else ""
        return "" if night.ended else self.form.button(f"Pair round {night.round + 1}", pair, classes=due)

    def projector(self, night: Night) -> str:
        if night.ended and not ((shown := nights.on_show()) and shown.id == night.id):
            return ""
        views = {ALL_TABLES: "All tables" if night.round else "Who has joined", STANDINGS: "Standings"}
        views |= {str(table.number): f"Table {table.number}" for table in night.current if table.game}
        views[LATEST_GAME] = "The latest game"
        choice = self.form.select("Projector", views, night.projected, partial(nights.project, night.id))
        return f'<span class="kit-pick">{link("Projector", "/projector")}{choice}</span>'


def top(title: str, about: str = "", *controls: str) -> str:
    words = f"<div><h2>{escape(title)}</h2><p class='kit-quiet'>{escape(about)}</p></div>"
    return f"<header>{words}{''.join(controls)}</header>"


def numbered(tables: Sequence[Table]) -> str:
    """Such as "tables 2 and 4"."""
    numbers = sorted({table.number for table in tables})
    return f"{'table' if len(numbers) == 1 else 'tables'} {words.listed(numbers)}"


def row(*controls: str) -> str:
    return f'<div class="kit-row">{"".join(controls)}</div>'


def columns(*sections: str) -> str:
    return f'<div class="kit-columns">{"".join(f"<section>{each}</section>" for each in sections)}</div>'


def link(label: str, address: str, classes: str = "") -> str:
    """It opens beside the desk."""
    return f'<a class="kit-button {classes}" href="{escape(address)}" target="_blank">{escape(label)}</a>'
