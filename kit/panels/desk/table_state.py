"""How one table stands, for the desk and the projector. Nothing here is secret."""

from dataclasses import dataclass
from datetime import datetime
from html import escape

from kit.core.errors import KitError
from kit.night.records import Table
from kit.play.seated_games import PublicStatus
from kit.play.seating import Seating


@dataclass(frozen=True)
class TableState:
    table: Table
    status: PublicStatus | None = None  # None if it has no game that can be read
    seating: Seating = Seating()  # noqa: RUF009 (it is frozen)

    @classmethod
    def of(cls, table: Table) -> "TableState":
        try:
            return cls(table, table.game.status(), table.game.seating()) if table.game else cls(table)
        except KitError:
            return cls(table)

    @property
    def turn(self) -> str:
        """Or else the result."""
        if self.table.result:
            return self.table.outcome
        return self.status.text if self.status else "Its game cannot be opened"

    def time(self, now: datetime) -> str:
        """From the start of its round to its result."""
        table = self.table
        return since(table.started, table.finished or now) if table.started and table.game else ""

    def players(self, with_seats: bool = False) -> str:
        """As HTML: a line for each side, with its score."""
        table, lines = self.table, []
        points = table.result.points if table.result else None
        if not table.result and self.status and self.status.score.begun:
            first, second = (self.status.score[side] for side in table.scenario.sides)
            points = first, second
        for number, (side, player) in enumerate(table.seats.items()):
            away = (
                with_seats
                and player
                and not table.result
                and self.seating.seated
                and not self.seating.seat(side).device
            )
            won = "kit-won" if table.result and table.result.winner == side else ""
            lines.append(
                f'<p class="kit-player {won}"><b class="kit-side-{number}">{escape(table.name(side))}</b>'
                f"<small>{escape(side)}{', not seated' if away else ''}</small>"
                f"<span>{f'{points[number]:g}' if points else ''}</span></p>"
            )
        return "".join(lines)


def since(then: datetime, now: datetime) -> str:
    hours, minutes = divmod(max(int((now - then).total_seconds()), 0) // 60, 60)
    return f"{hours} h {minutes:02}" if hours else f"{minutes} min"
