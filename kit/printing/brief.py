"""The one-page brief, and the page of numbered rules that follows it."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from reportlab.platypus import KeepTogether, Spacer

from kit.core.errors import cite
from kit.display.pack import Pack, Piece
from kit.printing import pieces, rulings
from kit.printing.fonts import BOLD
from kit.printing.lettering import TextStyle
from kit.printing.maps import DrawnMap
from kit.scenario.definition import Scenario

CLUB = "Club:"  # before a ruling or a base-game fact that is not the kit's
GAP, MAP_SHARE = 14, 0.6
# The type's size and the map's greatest height, tried in turn until the brief fits its page.
FITS = ((9, 240), (8.6, 235), (8.2, 225), (7.8, 210), (7.4, 195), (7, 180), (6.7, 165))
RULES_SIZES = 10, 9, 8.2


def turn_steps(scenario: Scenario, pack: Pack, set_up: bool) -> list[tuple[str, str]]:
    """The name and the text of each step of the set-up, or of a turn. A pack's own steps have no names."""
    order = scenario.rules.turn_order
    phases = [phase for phase in order.phases(scenario.settings) if phase.set_up == set_up] if order else []
    named = [(f"{phase.name}.", cite(phase.what, ", ".join(phase.rules))) for phase in phases]
    return named or [("", step) for step in (pack.set_up if set_up else pack.each_turn)]


class Brief:
    def __init__(self, scenario: Scenario, pack: Pack, width: float, height: float) -> None:
        self._scenario, self._pack, self._width, self._height = scenario, pack, width, height
        self.changes = rulings.changes(scenario)
        self._rulings = list(rulings.rulings(scenario, pack))

    def front(self, warning: str) -> list[Any]:
        """The brief, on one page if it can be read there. Otherwise it runs on."""
        for size, map_height in FITS:
            body = TextStyle(size)
            page = [*self._top(body), *self._in_columns(body, map_height), *self._foot(body, warning)]
            if pieces.height_of(page, self._width) <= self._height:
                return page
        body = TextStyle()
        middle = [*self._story(body), *self._map(body, self._width, 300), *self._steps(body)]
        middle += self._readings(body)
        return [*self._top(body), *middle, *self._foot(body, warning)]

    def back(self) -> list[Any]:
        """The rules, and the scenario's small tables."""
        for size in RULES_SIZES:
            rules, tables = self._rules(TextStyle(size)), self._drawn(self._pack.reference, TextStyle(size))
            if pieces.height_of(chain(rules, *tables), self._width) <= self._height:
                break
        return [*rules, *map(KeepTogether, tables)]

    def _drawn(self, these: Sequence[Piece], body: TextStyle) -> list[list[Any]]:
        return [pieces.drawn(piece, body, self._width) for piece in these]

    def _top(self, body: TextStyle) -> list[Any]:
        title = self._scenario.title
        top = [
            TextStyle(22 if len(title) <= 36 else 14).text(title, BOLD, spaceAfter=0),
            body.text(f"For {self._scenario.game}."),
            pieces.rule(2),
        ]
        if self.changes:
            changed = f"Changed: {'; '.join(self.changes)}."
            top += [
                body.text(changed, lead="This is a variant, not the scenario as published."),
                pieces.rule(0.6),
            ]
        if corrected := [each.text for each in rulings.assumed(self._scenario) if each.changed]:
            lead = "Your club's ruling on the base game."
            top += [body.text(f"{'; '.join(corrected)}.", lead=lead), pieces.rule(0.6)]
        return top

    def _story(self, body: TextStyle) -> list[Any]:
        story, goal = self._scenario.briefing
        return [body.text(story), body.heading("How to win"), body.text(goal)]

    def _map(self, body: TextStyle, width: float, height: float) -> list[Any]:
        plan = self._pack.map
        return [DrawnMap(plan, width, height), body.note(plan.note, spaceBefore=2)] if plan else []

    def _steps(self, body: TextStyle) -> list[Any]:
        told = []
        for title, set_up in (("Setting up", True), ("Turn order", False)):
            steps = turn_steps(self._scenario, self._pack, set_up)
            told += [body.heading(title)] if steps else []
            told += [body.item(str(n), text, lead=name) for n, (name, text) in enumerate(steps, 1)]
        return told

    def _readings(self, body: TextStyle) -> list[Any]:
        told = []
        if self._rulings:
            club = any(each.changed for each in self._rulings)
            whose = "the kit's, or your club's where marked" if club else "the kit's"
            told.append(body.heading("Rulings"))
            said = f"The author's text leaves these open. The readings are {whose}, not the author's."
            told.append(body.note(said, keepWithNext=True))
        for rule, text, changed in self._rulings:
            first, _, others = rule.partition(", ")
            text = text.removesuffix(".") + (f" (also {others})." if others else ".")
            told.append(body.item(first or "•", text, 3, lead=CLUB if changed else ""))
        return told

    def _in_columns(self, body: TextStyle, map_height: float) -> list[Any]:
        beside = (self._width - GAP) * (1 - MAP_SHARE), (self._width - GAP) * MAP_SHARE
        plan = self._map(body, beside[1], map_height)
        story = [pieces.side_by_side(self._story(body), plan, beside, GAP)] if plan else self._story(body)
        steps, half = self._steps(body), (self._width - GAP) / 2
        told = [*steps, *self._readings(body)]
        heights = [pieces.height_of([each], half) for each in told]
        first = len(steps) if self._rulings else 0  # rulings never share a column with half of the steps
        breaks = [n for n in range(first or 1, len(told)) if not told[n - 1].getKeepWithNext()]
        breaks = breaks if first else [n for n in breaks if told[n].getKeepWithNext()] or breaks
        cut = min(breaks, key=lambda n: max(sum(heights[:n]), sum(heights[n:])), default=len(told))
        return [*story, Spacer(0, 7), pieces.side_by_side(told[:cut], told[cut:], (half, half), GAP)]

    def _foot(self, body: TextStyle, warning: str) -> list[Any]:
        scoring = chain(*self._drawn(self._pack.scoring, body))
        notes = filter(None, (self._scenario.credit, warning))
        return [*scoring, *(body.note(note, spaceBefore=6) for note in notes)]

    def _rules(self, body: TextStyle) -> list[Any]:
        scenario = self._scenario
        whose = "This variant's rules." if self.changes else "The author's rules, in our words."
        told = pieces.banner("The rules")
        told += [] if scenario.mission else [body.note(f"{whose} Read them with the rulings on the brief.")]
        for number, text in scenario.summaries.items():
            told.append(body.item(number, text, 3) if len(number) <= 3 else body.text(text, lead=number))
        if assumed := rulings.assumed(scenario):
            told.append(body.heading("From the base game"))
            told.append(body.note("The kit does not have its rulebook. Check these against yours."))
            items = [body.item("•", each.text, 1, lead=CLUB if each.changed else "") for each in assumed]
            half = (self._width - GAP) / 2
            cut = (len(items) + 1) // 2
            told.append(pieces.side_by_side(items[:cut], items[cut:], (half, half), GAP))
        return told
