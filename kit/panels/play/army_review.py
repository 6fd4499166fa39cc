"""A list that has been read: what was understood, guessed and left out, and a form to correct each unit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from kit.armies.cells import Column
from kit.armies.draft import Draft, Verdict
from kit.core import words
from kit.core.errors import KitError
from kit.core.text import tidy
from kit.display.prompts import Ask, Pick, Words
from kit.panels.play.army_notes import notes
from kit.panels.play.points_limits import PointsLimits
from kit.panels.widgets import controls as asks
from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.rules.army_lists import some
from kit.scenario.definition import Scenario

SHOWN_UNUSED = 90  # characters, until the unit is opened


def _ask(column: Column, value: Any) -> Ask:
    """Its control. A value that could not be read is shown as it was written."""
    ask: Any = column.ask
    if isinstance(ask, Pick) and value not in ask.options:
        return replace(ask, value=value, options={value: tidy(value, 30) or "Choose", **ask.options})
    return (
        Words(ask.name, ask.label, value)
        if isinstance(value, str) and not isinstance(ask, Pick)
        else replace(ask, value=value)
    )


class _Row:
    def __init__(self, correct: Callable[[], None], leave_out: Callable[[], None]) -> None:
        self._title, self._notes = Pane("kit-grow"), Pane()
        self._correct, self._leave = (
            parts.button("", correct, "kit-chip"),
            parts.button("", leave_out, "kit-chip"),
        )
        self.form = parts.box("kit-fields")
        head = parts.row(self._title, self._correct, self._leave)
        self.widget = parts.box("kit-column kit-entry", head, self._notes, self.form)

    def show(self, verdict: Verdict, opened: bool) -> None:
        unused = verdict.unused if opened else words.cut(verdict.unused, SHOWN_UNUSED)
        self._title.show(f"<b>{escape(verdict.name)}</b>")
        self._notes.show(
            f"<p>{' · '.join(f'<span>{escape(fact)}</span>' for fact in verdict.summary)}</p>"
            + notes("Wrong", [verdict.fault])
            + notes("Guessed", verdict.guesses)
            + notes("Left out", [verdict.left_out, unused])
        )
        self._correct.description = "Done" if opened else "Correct"
        self._leave.description = "Bring it in" if verdict.left_out else "Leave out"
        parts.reveal(self._correct, not verdict.left_out)
        parts.reveal(self.form, opened)
        parts.mark(self.widget, "kit-out", bool(verdict.left_out))


class Review:
    """A correction counts as soon as it is typed, so none is lost by pressing Accept."""

    def __init__(
        self,
        draft: Draft,
        limits: PointsLimits,
        do: parts.Do,
        accept: Callable[[], None],
        cancel: Callable[[], None],
    ) -> None:
        self.draft, self._limits, self._do = draft, limits, do
        self._opened: int | None = None
        self._heading, self._outlook, self._notes = Pane(), Pane(), Pane()
        sides = {side: side.title() for side in draft.scenario.sides}
        self._sides = parts.Chooser(sides, lambda side: do(partial(self._give_to, side)))
        self._side_row = parts.row(parts.label("Side"), self._sides.widget)
        ways = {True: "Replace old units", False: "Add to them"}
        self._ways = parts.Chooser(ways, lambda way: do(partial(setattr, draft, "replace", way)))
        self._rows = [
            _Row(partial(do, partial(self._toggle, index)), partial(do, partial(self._leave_out, index)))
            for index in range(len(draft.entries))
        ]
        self._totals = Pane("kit-grow")
        buttons = (
            parts.button("Accept", partial(do, accept), "kit-main"),
            parts.button("Cancel", partial(do, cancel)),
        )
        self.widget = parts.box(
            "kit-column kit-review",
            parts.box("kit-row kit-review-bar", self._totals, *buttons),
            self._heading,
            parts.box("kit-row kit-ways", self._side_row, self._ways.widget),
            limits.widget,
            self._outlook,
            *(row.widget for row in self._rows),
            self._notes,
        )

    def show(self, scenario: Scenario, view: Any) -> None:
        draft = self.draft
        verdicts = draft.verdicts(view)
        for index, (row, verdict) in enumerate(zip(self._rows, verdicts, strict=True)):
            row.show(verdict, index == self._opened)
        self._totals.show(f"<b>{escape(draft.totals(verdicts))}</b>")
        self._heading.show(markup.sentence(f"{draft.source} is {draft.reading.what}.", classes="kit-quiet"))
        self._sides.show(draft.sides[0] if len(draft.sides) == 1 else None)
        parts.reveal(self._side_row, draft.may_change_side)
        self._ways.show(draft.replace)
        try:
            off, faults = draft.dry_run(scenario, view)
            outlook = notes("Replaces", [f"{some(off)}."] if off else [])
        except KitError as error:
            faults = []
            outlook = (
                "" if any(verdict.fault for verdict in verdicts) else notes("Wrong", [error.on_screen()])
            )
        self._limits.show(faults)
        self._outlook.show(outlook + notes("Guessed", [" ".join(draft.guessed)]))
        self._notes.show(notes("Left out", draft.reading.left_out))

    def _give_to(self, side: str) -> None:
        self._close()
        self.draft.give_to(side)

    def _leave_out(self, index: int) -> None:
        self._close()
        self.draft.leave_out(index, not self.draft.entries[index].left_out)

    def _close(self) -> None:
        if self._opened is not None:
            form, self._opened = self._rows[self._opened].form, None
            old, form.children = form.children, []
            parts.discard(old)

    def _toggle(self, index: int) -> None:
        was = self._opened
        self._close()
        if was == index:
            return

        def changed(name: str) -> None:
            self._do(lambda: self.draft.correct(index, name, controls[name].value()))

        details = self.draft.entries[index].details
        controls = {
            name: asks.control(_ask(column, details[name]), partial(changed, name))
            for name, column in self.draft.columns.items()
        }
        self._opened, self._rows[index].form.children = index, [each.widget for each in controls.values()]
