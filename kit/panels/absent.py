"""What a notebook shows for a part that its ruleset does not have."""

from kit.panels.widgets import markup, parts
from kit.panels.widgets.live import Pane
from kit.scenario.definition import Scenario


class Absent(parts.Panel):
    def __init__(self, scenario: Scenario, lacking: str) -> None:
        self._lacking, self._told = lacking, Pane()
        super().__init__(self._told)
        self.use(scenario)

    def use(self, scenario: Scenario) -> None:
        self._told.show(markup.sentence(f"{scenario.title} has no {self._lacking}.", classes="kit-quiet"))

    def put_secrets_away(self) -> None:
        """It shows none."""
