"""The Tables tab: each table's turn, score, time and calls, and entering a result."""

from datetime import datetime, timedelta
from functools import cached_property, partial
from html import escape

from kit.core import words
from kit.night import rounds
from kit.night.records import NOT_PLAYED, Night, Table
from kit.panels.desk.draft import DraftScreen
from kit.panels.desk.screen import Screen, link, row, top
from kit.panels.desk.table_state import TableState, since
from kit.panels.widgets import markup
from kit.panels.widgets.parts import Callback
from kit.play.visitors import spaced
from kit.rules.ledger import DRAW

QUIET = timedelta(minutes=10)  # a game with no action for so long is pointed out


class TablesScreen(Screen):
    _entering: int | None = None  # the table whose result is being entered

    @cached_property
    def _draft(self) -> DraftScreen:
        return DraftScreen(self.form, self.venue, self.go)

    def html(self, night: Night) -> str:
        draft = self._draft.html(night) if night.draft else ""
        if not night.round:
            return draft or top(
                "No round yet",
                f"{words.count(len(night.playing), 'player')} so far.",
                self.pair_button(night),
            )
        live = [*night.current, *(table for table in night.unfinished if table.round < night.round)]
        done = sum(bool(table.result) for table in night.current)
        cards = (
            self.form.button("Table cards", partial(self._print, night))
            if self.venue.address and not night.ended
            else ""
        )
        head = top(
            f"Round {night.round}",
            f"{done} of {len(night.current)} finished",
            "" if draft else self.pair_button(night),
            row(cards, self.projector(night)),
        )
        earlier = (
            f"<details><summary>Round {number}</summary>"
            f"{self._tables(night, [t for t in night.tables if t.round == number and t.result])}</details>"
            for number in range(night.round - 1, 0, -1)
        )
        back = self.form.button(f"Take back round {night.round}", partial(rounds.take_back, night.id))
        can_go_back = not night.ended and rounds.can_take_back(night)
        parts = (
            draft,
            head,
            self._latecomers(night),
            self._tables(night, live),
            "".join(earlier),
            row(back) if can_go_back else "",
        )
        return "".join(f"<section>{part}</section>" for part in parts)

    def _latecomers(self, night: Night) -> str:
        if night.ended or night.draft or not (night.latecomers and night.unfinished):
            return ""
        who = markup.sentence(f"No table this round: {words.listed(night.latecomers)}.")
        seat = self.form.button("Give them a game", partial(rounds.seat_latecomers, night.id))
        return f'<div class="kit-line-up kit-offer">{who}{seat}</div>'

    def _tables(self, night: Night, tables: list[Table]) -> str:
        now = night.ended or datetime.now()
        return f'<div class="kit-tables">{"".join(self._table(night, TableState.of(t), now) for t in tables)}</div>'

    def _table(self, night: Night, state: TableState, now: datetime) -> str:
        table = state.table
        title = f"Table {table.number}" + (f", round {table.round}" if table.round < night.round else "")
        scenario = markup.sentence(table.scenario.title, classes="kit-quiet")
        foot = self._result_form(night, table) if table.id == self._entering else self._controls(night, state)
        calling = state.seating.called and not night.ended
        return (
            f'<article class="{"kit-calling" if calling else "kit-done" if table.result else ""}">'
            f"<header><h3>{title}</h3>{scenario}<time>{state.time(now)}</time></header>"
            f"{state.players(with_seats=bool(self.venue.address))}<div>{_how_it_goes(state, now)}</div>"
            f"<footer>{foot}</footer></article>"
        )

    def _controls(self, night: Night, state: TableState) -> str:
        table = state.table
        result = self.form.button("Result", partial(self._enter, table.id), str(table.id))
        if not state.status:
            return row(result)
        address = self.venue.game_link(table.scenario, table.game_id)
        umpire = "" if night.ended else link("Umpire", f"{address}&umpire=1#play")
        return row(result, link("Watch", f"{address}#play"), umpire)

    def _enter(self, table_id: int | None) -> None:
        self._entering = table_id

    def _result_form(self, night: Night, table: Table) -> str:
        sides, button = table.scenario.sides, self.form.button

        def give(winner: str) -> None:
            rounds.enter_result(
                night.id, table.id, winner, [self.form.typed(f"score {side}") for side in sides]
            )
            self._enter(None)

        def clear() -> None:
            rounds.clear_result(night.id, table.id)
            self._enter(None)

        had = (
            [f"{points:g}" for points in table.result.points]
            if table.result and table.result.points
            else ["", ""]
        )
        scores = (
            f'<label>{escape(table.name(side))}’s score<input type="number" step="any" name="score {escape(side)}" '
            f'value="{value}" placeholder="optional" data-table="{table.id}"></label>'
            for side, value in zip(sides, had, strict=True)
        )
        wins = (
            button(f"{table.name(s)} won", partial(give, s), f"as {s} at {table.id}", "kit-main")
            for s in sides
        )
        others: dict[str, Callback] = {"A draw": partial(give, DRAW), "Not played": partial(give, NOT_PLAYED)}
        if table.result and table.result.by_hand and table.game and not night.ended:
            others["Clear"] = clear
        others["Go back"] = partial(self._enter, None)
        more = (button(label, deed, str(table.id)) for label, deed in others.items())
        return f'<div class="kit-pairs">{"".join([*scores, *wins])}</div>{row(*more)}'

    def _print(self, night: Night) -> str:
        from kit.printing.table_cards import TableCard, table_cards  # slow to import, and only needed here

        address, cards = self.venue.address, []
        for table in night.current:
            if table.game and (code := table.game.seating().code):
                lines = [f"Round {table.round}: {words.cut(table.scenario.title, 70)}"]
                lines += [f"{side.title()}: {table.name(side)}" for side in table.scenario.sides]
                typed = address.removeprefix("http://")
                cards.append(
                    TableCard(f"Table {table.number}", f"{address}/table/{code}", typed, spaced(code), lines)
                )
        self.form.hand_over("table-cards.pdf", table_cards(cards))
        return f"table-cards.pdf has {words.count(len(cards), 'card')}. Each serves its table all night."


def _how_it_goes(state: TableState, now: datetime) -> str:
    """Its turn or result, a long silence, and what one seat is waiting for the other to agree to."""
    result, request = state.table.result, state.seating.request
    if result:
        return markup.sentence(
            f"{state.turn} (entered here)" if result.by_hand and state.status else state.turn
        )
    told = markup.sentence(state.turn)
    if state.status and state.status.played_on and now - state.status.written > QUIET:
        told += markup.sentence(f"No action for {since(state.status.written, now)}", classes="kit-quiet")
    if request and request.agreed is None:
        asks = f"{words.capital(state.seating.player(request.side))} asks {request.text}"
        told += markup.sentence(asks, classes="kit-offer")
    return told


def calls(night: Night) -> list[tuple[Table, datetime]]:
    """The tables that are waiting for the organiser, and since when. The first to call is first."""
    tables = [table for table in night.tables if table.round == night.round or not table.result]
    called = [(table, when) for table in tables if table.game and (when := table.game.seating().called)]
    return [] if night.ended else sorted(called, key=lambda call: call[1])
