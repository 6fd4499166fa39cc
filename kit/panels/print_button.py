"""The button that hands over the table pack, with a choice of paper."""

from collections.abc import Callable

from kit.core import words
from kit.panels.widgets import markup, parts
from kit.panels.widgets.download import Download
from kit.panels.widgets.live import Pane
from kit.printing import PAPERS
from kit.scenario.definition import Scenario


class PrintButton:
    """`scenario` gives the one to print, as it is when the button is pressed."""

    def __init__(self, scenario: Callable[[], Scenario]) -> None:
        self._scenario, self._told = scenario, Pane()
        self._papers = parts.Chooser(PAPERS, self._choose)
        download = Download("Table pack to print (PDF)", self._make, self._do)
        self.widget = parts.column(parts.row(download, parts.label("on"), self._papers.widget), self._told)
        self.widget.layout.margin = "10px 0 0"
        self._choose("a4")

    def _choose(self, paper: str) -> None:
        self._paper = paper
        self._papers.show(paper)
        self._told.show("")

    def _make(self) -> tuple[str, bytes]:
        from kit.printing.pdf import table_pack  # slow to import, and only needed here

        scenario = self._scenario()
        printed, name = (
            table_pack(scenario, self._paper),
            f"{scenario.ruleset}{'-variant' if scenario.is_variant else ''}-{self._paper}.pdf",
        )
        made = f"{name} has {words.count(printed.pages, 'page')}. Print it at 100%, on one side."
        warning = markup.sentence(printed.warning, classes="kit-offer")
        self._told.show(markup.sentence(made, classes="kit-quiet") + warning)
        return name, printed.pdf

    def _do(self, callback: Callable[[], object]) -> None:
        if trouble := parts.trouble_with(callback):
            self._told.show(markup.sentence(trouble, classes="kit-alert"))
