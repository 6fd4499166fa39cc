"""The buttons that hand over the handout, the brief and the table pack, with a choice of paper."""

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from kit.core import words
from kit.panels.widgets import markup, parts
from kit.panels.widgets.download import Download
from kit.panels.widgets.live import Pane
from kit.printing import PAPERS, PARTS
from kit.scenario.definition import Scenario


class PrintButton:
    """`latest` gives the scenario to print, as it is when a button is pressed."""

    def __init__(self, scenario: Scenario, latest: Callable[[], Scenario]) -> None:
        self._scenario, self._told = latest, Pane()
        self._paper = w.Dropdown(options=[(name, paper) for paper, name in PAPERS.items()], tooltip="Paper")
        self._paper.observe(lambda _: self._told.show(""), "value")
        has_handout = scenario.rules.pack and scenario.rules.pack(scenario.settings).handout
        offered = ("handout", "brief", "pack") if has_handout else ("brief", "pack")
        downloads = (Download(PARTS[part], partial(self._make, part), self._do) for part in offered)
        row = parts.box("kit-row kit-printing", parts.label("Print"), *downloads, self._paper)
        self.widget = parts.column(row, self._told)
        self.widget.layout = w.Layout(margin="10px 0 0")

    def _make(self, part: str) -> tuple[str, bytes]:
        from kit.printing.pdf import table_pack  # slow to import, and only needed here

        scenario, paper = self._scenario(), self._paper.value
        printed = table_pack(scenario, paper, part)
        named = (
            scenario.name,
            "variant" if scenario.is_variant else "",
            "" if part == "pack" else part,
            paper,
        )
        name = f"{'-'.join(filter(None, named))}.pdf"
        made = f"{name} has {words.count(printed.pages, 'page')}. Print it at 100%, on one side."
        warning = markup.sentence(printed.warning, classes="kit-offer")
        self._told.show(markup.sentence(made, classes="kit-quiet") + warning)
        return name, printed.pdf

    def _do(self, callback: Callable[[], object]) -> None:
        if trouble := parts.trouble_with(callback):
            self._told.show(markup.sentence(trouble, classes="kit-alert"))
