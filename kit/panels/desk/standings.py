"""The Standings tab, and its two downloads."""

from collections.abc import Callable
from functools import partial

from kit.night import exports
from kit.night.records import Night
from kit.night.standings import METHOD, standings
from kit.panels.desk.screen import Screen, row, top
from kit.panels.widgets import markup


class StandingsScreen(Screen):
    def html(self, night: Night) -> str:
        files = row(
            self.form.button("CSV", partial(self._hand_over, night, "csv", exports.as_csv)),
            self.form.button("Page to post", partial(self._hand_over, night, "html", exports.as_page)),
            self.projector(night),
        )
        table = exports.standings_table(standings(night))
        return (
            top(exports.heading(night), night.title, files)
            + table
            + markup.sentence(METHOD, classes="kit-quiet kit-method")
        )

    def _hand_over(self, night: Night, ending: str, make: Callable[[Night], bytes]) -> None:
        self.form.hand_over(exports.file_name(night, ending), make(night))
