"""A night on the projector: who has joined, every table at once, or the standings. It has only public views."""

import math
from datetime import datetime
from html import escape

from kit.core import words
from kit.night import exports
from kit.night.records import STANDINGS, Night
from kit.night.standings import standings
from kit.panels.desk.table_state import TableState
from kit.panels.desk.venue import Venue
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.plots.picture import picture

ROWS_IN_A_COLUMN = 16
_ACROSS = {1: 1, 2: 2, 6: 3, 12: 4}  # for up to so many tables, how many go in a row. Past that, six


class BigScreen:
    def __init__(self, venue: Venue | None) -> None:
        self._venue = venue
        self._head, self._foot, self._grid = (
            Pane("kit-hall-head"),
            Pane("kit-hall-foot"),
            parts.box("kit-hall-grid"),
        )
        self._panes: list[Pane] = []  # one for each table, so that an action sends only its own picture
        self._pictures: dict[str, tuple[datetime, str]] = {}  # by game
        self.widget = parts.box("kit-hall", self._head, self._grid, self._foot)

    def show(self, night: Night) -> None:
        invitation = self._venue.invitation() if self._venue and not night.ended else ""
        if night.projected == STANDINGS:
            title, kind, tiles = exports.heading(night), "kit-hall-standings", _standings(night)
        elif not night.round:
            names = "".join(f"<li>{escape(player.name)}</li>" for player in night.playing)
            title = f"Tonight: {words.listed(scenario.title for scenario in night.scenarios.values())}"
            kind, tiles = "kit-hall-joining", [*filter(None, [invitation]), f"<ul>{names}</ul>"]
        else:
            title, tiles = (
                f"Round {night.round}",
                [self._table(TableState.of(table), night) for table in night.current],
            )
            across = next((each for most, each in _ACROSS.items() if len(tiles) <= most), 6)
            tiles += [invitation] if invitation and len(tiles) % across else []
            kind = f"kit-hall-tables kit-across-{across} kit-down-{math.ceil(len(tiles) / across)}"
        self._panes += [Pane() for _ in tiles[len(self._panes) :]]
        for pane, html in zip(self._panes, tiles, strict=False):
            pane.show(html)
        self._grid.children, self._grid._dom_classes = (
            self._panes[: len(tiles)],
            ["kit-hall-grid", *kind.split()],
        )
        self._head.show(f"<h2>{escape(title)}</h2>")
        self._foot.show(
            markup.sentence(f"Ruling: {night.rulings[-1].text}" if night.rulings and not night.ended else "")
        )

    def _table(self, state: TableState, night: Night) -> str:
        table, drawn = state.table, ""
        if status := state.status:
            written, drawn = self._pictures.get(table.game_id, (None, ""))
            if written != status.written:
                scenario = status.scenario
                drawn = picture(scenario.rules.scene(scenario.settings, status.view), scenario.sides)
                self._pictures[table.game_id] = status.written, drawn
        calling = state.seating.called and not night.ended
        turn, time = "Wants a ruling" if calling else state.turn, state.time(night.ended or datetime.now())
        return (
            f'<article class="{"kit-calling" if calling else "kit-done" if table.result else ""}">'
            f"<header><h3>{table.number}</h3><p>{escape(turn)}</p><time>{time}</time></header>"
            f"<figure>{drawn}</figure>{state.players()}</article>"
        )


def _standings(night: Night) -> list[str]:
    rows = standings(night)
    each = math.ceil(len(rows) / math.ceil(len(rows) / ROWS_IN_A_COLUMN)) if rows else 1
    return [
        f'<div style="--rows: {each + 1}">{exports.standings_table(rows[first : first + each])}</div>'
        for first in range(0, len(rows), each)
    ]
