"""The one-page brief, and the page of numbered rules that follows it."""

from collections.abc import Sequence
from typing import Any

from reportlab.platypus import KeepTogether, Spacer

from kit.display.pack import Pack, Piece
from kit.printing import pieces, rulings
from kit.printing.fonts import BOLD
from kit.printing.lettering import Type
from kit.printing.maps import DrawnMap
from kit.scenario.definition import Scenario

CLUB = "Club:"  # before a ruling or a base-game fact that is not the kit's
GAP, MAP_SHARE = 14, 0.6
# The type's size and the map's greatest height, tried in turn until the brief fits its page.
FITS = ((9, 240), (8.6, 235), (8.2, 225), (7.8, 210), (7.4, 195), (7, 180), (6.7, 165))
RULES_SIZES = 10, 9, 8.2


class Brief:
    def __init__(self, scenario: Scenario, pack: Pack, width: float, height: float) -> None:
        self._scenario, self._pack, self._width, self._height = scenario, pack, width, height
        self.changes = rulings.changes(scenario)
        self._rulings = list(rulings.rulings(scenario, pack))

    def front(self, warning: str) -> list[Any]:
        """On one page if it can be read there. Otherwise it runs on, and loses nothing."""
        for size, map_height in FITS:
            type_ = Type(size)
            page = [*self._top(type_), *self._in_columns(type_, map_height), *self._foot(type_, warning)]
            if pieces.height_of(page, self._width) <= self._height:
                return page
        type_ = Type()
        middle = [*self._story(type_), *self._map(type_, self._width, 300), *self._steps(type_)]
        middle += self._readings(type_)
        return [*self._top(type_), *middle, *self._foot(type_, warning)]

    def back(self) -> list[Any]:
        """The rules, and the scenario's small tables."""
        for size in RULES_SIZES:
            rules, tables = self._rules(Type(size)), self._drawn(self._pack.reference, Type(size))
            if (
                pieces.height_of([*rules, *(f for table in tables for f in table)], self._width)
                <= self._height
            ):
                break
        return [*rules, *map(KeepTogether, tables)]

    def _drawn(self, these: Sequence[Piece], type_: Type) -> list[list[Any]]:
        return [pieces.drawn(piece, type_, self._width) for piece in these]

    def _top(self, type_: Type) -> list[Any]:
        title = self._scenario.title
        top = [
            Type(22 if len(title) <= 36 else 14).text(title, BOLD, spaceAfter=0),
            type_.text(f"For {self._scenario.game}."),
            pieces.rule(2),
        ]
        if self.changes:
            changed = f"Changed: {'; '.join(self.changes)}."
            top += [
                type_.text(changed, lead="This is a variant, not the scenario as published."),
                pieces.rule(0.6),
            ]
        if corrected := [each.text for each in rulings.assumed(self._scenario) if each.changed]:
            lead = "Your club's ruling on the base game."
            top += [type_.text(f"{'; '.join(corrected)}.", lead=lead), pieces.rule(0.6)]
        return top

    def _story(self, type_: Type) -> list[Any]:
        story, goal = self._scenario.briefing
        return [type_.text(story), type_.heading("How to win"), type_.text(goal)]

    def _map(self, type_: Type, width: float, height: float) -> list[Any]:
        plan = self._pack.map
        return [DrawnMap(plan, width, height), type_.note(plan.note, spaceBefore=2)] if plan else []

    def _steps(self, type_: Type) -> list[Any]:
        told = []
        for title, steps in (("Setting up", self._pack.set_up), ("Turn order", self._pack.each_turn)):
            told += [type_.heading(title)] if steps else []
            told += [type_.item(str(number), step) for number, step in enumerate(steps, 1)]
        return told

    def _readings(self, type_: Type) -> list[Any]:
        told = []
        if self._rulings:
            club = any(each.changed for each in self._rulings)
            whose = "the kit's, or your club's where marked" if club else "the kit's"
            told.append(type_.heading("Rulings"))
            said = f"The author's text leaves these open. The readings are {whose}, not the author's."
            told.append(type_.note(said, keepWithNext=True))
        for rule, text, changed in self._rulings:
            first, _, others = rule.partition(", ")
            text = text.removesuffix(".") + f" (also {others})" * bool(others) + "."
            told.append(type_.item(first or "•", text, 3, lead=CLUB if changed else ""))
        return told

    def _in_columns(self, type_: Type, map_height: float) -> list[Any]:
        beside = (self._width - GAP) * (1 - MAP_SHARE), (self._width - GAP) * MAP_SHARE
        plan = self._map(type_, beside[1], map_height)
        story = [pieces.side_by_side(self._story(type_), plan, beside, GAP)] if plan else self._story(type_)
        steps, half = self._steps(type_), (self._width - GAP) / 2
        told = [*steps, *self._readings(type_)]
        heights = [pieces.height_of([each], half) for each in told]
        breaks = [n for n in range(len(steps) or 1, len(told)) if not told[n - 1].getKeepWithNext()]
        cut = min(breaks, key=lambda n: max(sum(heights[:n]), sum(heights[n:])), default=len(told))
        return [*story, Spacer(0, 7), pieces.side_by_side(told[:cut], told[cut:], (half, half), GAP)]

    def _foot(self, type_: Type, warning: str) -> list[Any]:
        scoring = [each for piece in self._drawn(self._pack.scoring, type_) for each in piece]
        notes = filter(None, (self._scenario.credit, warning))
        return [*scoring, *(type_.note(note, spaceBefore=6) for note in notes)]

    def _rules(self, type_: Type) -> list[Any]:
        scenario = self._scenario
        whose = "This variant's rules." if self.changes else "The author's rules, in our words."
        told = [*pieces.banner("The rules"), type_.note(f"{whose} Read them with the rulings on the brief.")]
        for number, text in scenario.summaries.items():
            told.append(type_.item(number, text, 3) if len(number) <= 3 else type_.text(text, lead=number))
        if assumed := rulings.assumed(scenario):
            told.append(type_.heading("From the base game"))
            told.append(type_.note("The kit does not have its rulebook. Check these against yours."))
            items = [type_.item("•", each.text, 1, lead=CLUB if each.changed else "") for each in assumed]
            half = (self._width - GAP) / 2
            cut = (len(items) + 1) // 2
            told.append(pieces.side_by_side(items[:cut], items[cut:], (half, half), GAP))
        return told
