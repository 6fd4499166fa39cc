"""The next round's pairings, to be changed by hand and then started."""

from functools import partial

from kit.night import drafts, rounds
from kit.night.drafts import Place
from kit.night.records import Night, Table
from kit.panels.desk.screen import Screen, numbered, row, top
from kit.panels.widgets import markup


class DraftScreen(Screen):
    _held: Place | None = None  # the name that was tapped first

    def html(self, night: Night) -> str:
        button, number = self.form.button, night.round + 1
        start = button(f"Start round {number}", partial(self._start, night), classes="kit-main")
        ways = [button("Pair again", partial(drafts.pair, night.id))]
        if night.round:
            ways.append(button("Same opponents", partial(drafts.pair, night.id, same_opponents=True)))
        ways.append(button("Cancel", partial(drafts.discard, night.id)))
        hint = "Now tap the name to swap with." if self._held else "Tap two names to swap them."
        waiting = numbered(night.unfinished)
        warning = (
            f"No result yet from {waiting}. A game still counts when it ends." if night.unfinished else ""
        )
        return (
            top(f"Next: round {number}", hint, start, row(*ways, self._scenario(night, None)))
            + markup.sentence(warning, classes="kit-offer")
            + f'<div class="kit-tables">{"".join(self._table(night, table) for table in night.draft)}</div>'
        )

    def _table(self, night: Night, table: Table) -> str:
        seats = (
            self.form.button(
                table.name(side),
                partial(self._tapped, night, place),
                f"at {table.number} as {side}",
                f"kit-seat kit-side-{index} {'kit-on' if place == self._held else ''}",
                side,
            )
            for index, side in enumerate(table.scenario.sides)
            for place in [(table.number, index)]
        )
        scenario = self._scenario(night, table) or markup.sentence(table.scenario.title, classes="kit-quiet")
        warning = markup.sentence(drafts.warning(night, table), classes="kit-offer")
        return f"<article><header><h3>Table {table.number}</h3>{scenario}</header>{''.join(seats)}{warning}</article>"

    def _scenario(self, night: Night, table: Table | None) -> str:
        """For one table, or for all."""
        if len(night.scenarios) < 2:
            return ""
        options = {str(id_): scenario.title for id_, scenario in night.scenarios.items()}
        ids = {str(each.scenario_id) for each in ([table] if table else night.draft)}
        value, number = ids.pop() if len(ids) == 1 else "", table.number if table else None
        return self.form.select(
            f"Scenario of {f'table {number}' if table else 'every table'}",
            options if value else {"": "Several scenarios"} | options,
            value,
            lambda chosen: drafts.choose_scenario(night.id, int(chosen), number) if chosen else None,
        )

    def _tapped(self, night: Night, place: Place) -> None:
        held, self._held = self._held, None if self._held else place
        if held:
            drafts.swap(night.id, held, place)

    def _start(self, night: Night) -> None:
        self._held = None
        rounds.start(night.id)
