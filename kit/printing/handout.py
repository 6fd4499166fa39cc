"""The newcomer's one page: the map, how to win, the turn in pictures, and three mistakes."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

from reportlab.platypus import Flowable, Spacer

from kit.core import words
from kit.core.errors import KitError
from kit.display.pack import PICTURE, Handout, Map, Pack, Pictured
from kit.display.scene import Label, Shape
from kit.printing import pictures, pieces, rulings
from kit.printing.fonts import BOLD, ITALIC
from kit.printing.icons import ICONS
from kit.printing.lettering import CENTRED, TextStyle, centred
from kit.printing.maps import DrawnMap
from kit.scenario.definition import Scenario

MOST_WORDS, SMALLEST, LONGEST_TITLE = 250, 10, 60
GAP, INSET, WIN_WIDTH, LEAST_MAP = 9, 7, 158, 170  # points
FITS = ((11, 3.3), (10.5, 3), (10, 2.6), (10, 2.1))  # the type's size and the pictures' scale, tried in turn
ROOMY_MAP, WIN_SIZES = 215, (14, 13, 12, 11, 10.5)
WIN, MISTAKES = "How to win", "Three common mistakes"


def page(scenario: Scenario, pack: Pack, width: float, height: float) -> list[Any]:
    if not (handout := pack.handout):
        raise KitError(f"{scenario.title} has no handout. Print its brief instead.")
    plan, title = handout.map or pack.map, words.cut(scenario.title, LONGEST_TITLE)
    each_turn = f"Each {scenario.rules.turn}"
    spare = MOST_WORDS - _count(title, WIN, each_turn, MISTAKES, *_words_of(handout, plan))
    notes = []
    for choices in _notes(scenario, pack):
        notes.append(next((each for each in choices if _count(each) <= spare), choices[-1]))
        spare -= _count(notes[-1])
    notice, game, credit = notes
    small = TextStyle(SMALLEST)
    top = [TextStyle(28 if len(title) <= 26 else 17).text(title, BOLD, spaceAfter=0)]
    top += [small.text(game), pieces.rule(2.5), *([small.text(notice, BOLD)] if notice else []), Spacer(0, 4)]
    for size, scale in FITS:
        body = TextStyle(size)
        rest = [_heading(each_turn), _turn(handout, scenario.sides, body, scale, width)]
        rest += _mistakes(handout, body, width)
        rest.append(small.text(credit, ITALIC, spaceBefore=8, spaceAfter=0))
        room = height - pieces.height_of([*top, *rest], width) - 1
        goal = _goal(handout, plan, width, max(room, LEAST_MAP))
        needed = pieces.height_of(goal, width)
        if needed <= room and (room >= ROOMY_MAP or (size, scale) == FITS[-1]):
            return [*top, Spacer(0, (room - needed) / 2), *goal, Spacer(0, (room - needed) / 2), *rest]
    raise KitError(f"The handout of {scenario.title} does not fit on one page. Print its brief instead.")


def _count(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)


def _shapes(step: Pictured) -> tuple[Shape, ...]:
    return ICONS[step.picture] if isinstance(step.picture, str) else step.picture


def _words_of(handout: Handout, plan: Map | None) -> Iterator[str]:
    yield from (*handout.win, *handout.mistakes)
    shapes = [shape for step in handout.turn for shape in _shapes(step)]
    yield from (f"{number} {step.phase} {step.caption}" for number, step in enumerate(handout.turn, 1))
    if plan:
        shapes += plan.shapes
        yield from (*(each.text for each in plan.dimensions), *plan.rims.values(), *plan.columns, *plan.rows)
    yield from (shape.text for shape in shapes if isinstance(shape, Label))


def _notes(scenario: Scenario, pack: Pack) -> Iterator[Sequence[str]]:
    """The notice, the game and the credit. Each is given in full and then shorter, for when words run out."""
    changes = rulings.changes(scenario)
    if scenario.briefing[1] != scenario.original.variant(**dict(scenario.settings)).briefing[1]:
        changes.append("How to win, which the brief gives")
    ruled = [
        each.text for each in (*rulings.rulings(scenario, pack), *rulings.assumed(scenario)) if each.changed
    ]
    kinds = {lead: told for lead, told in (("Variant", changes), ("Club rulings", ruled)) if told}
    full = " ".join(f"{lead}. {'; '.join(told).removesuffix('.')}." for lead, told in kinds.items())
    yield full, f"{', '.join(kinds).capitalize()}: see the brief." if kinds else ""
    yield scenario.game, ""
    yield re.split(r"(?<=\.) (?=[A-Z])", scenario.credit)[0], ""


def _heading(text: str, before: float = 11) -> Any:
    return TextStyle(15).text(text, BOLD, spaceBefore=before, spaceAfter=5)


def _goal(handout: Handout, plan: Map | None, width: float, room: float) -> list[Any]:
    """How to win, beside the map or over it, whichever leaves the map larger."""

    def lines(size: float) -> list[Any]:
        return [_heading(WIN, 0), *(_led(line, TextStyle(size)) for line in handout.win)]

    over = _Cards([lines(12)], 1, width, grey=True)
    if not plan:
        return [over]
    beside = DrawnMap(plan, width - WIN_WIDTH - GAP, room, SMALLEST)
    if (below_room := room - over.height - GAP) > LEAST_MAP:
        below = DrawnMap(plan, width, below_room, SMALLEST)
        if below.width > beside.width:
            return [over, Spacer(0, GAP), below]
    columns = [_Cards([lines(size)], 1, WIN_WIDTH, grey=True, least=beside.height) for size in WIN_SIZES]
    column = min(columns, key=lambda each: each.height)  # the largest type that is no taller than the map
    return [pieces.side_by_side([column], [beside], (WIN_WIDTH, width - WIN_WIDTH - GAP), GAP)]


def _led(line: str, body: TextStyle) -> Any:
    """A paragraph. A side's name and its colon at the start are bold."""
    lead = re.match(r"(\w+ )?\w+:", line)
    return (
        body.text(line[lead.end() :], lead=lead[0], spaceAfter=7) if lead else body.text(line, spaceAfter=7)
    )


def _turn(handout: Handout, sides: Sequence[str], body: TextStyle, scale: float, width: float) -> Any:
    cards = [
        [
            _Picture(_shapes(step), number, scale, sides),
            body.times(1.1).text(step.phase, BOLD, alignment=CENTRED, spaceBefore=3, spaceAfter=1),
            body.text(step.caption, alignment=CENTRED, spaceAfter=0),
        ]
        for number, step in enumerate(handout.turn, 1)
    ]
    across = math.ceil(len(cards) / math.ceil(len(cards) / 4))
    return _Cards(cards, across, width)


def _mistakes(handout: Handout, body: TextStyle, width: float) -> list[Any]:
    parted = (re.split(r"(?<=[.!?]) ", mistake, maxsplit=1) for mistake in handout.mistakes)
    cards = [[body.text(lead, BOLD, spaceAfter=2), body.text("".join(rest))] for lead, *rest in parted]
    return [_heading(MISTAKES), _Cards(cards, len(cards), width, grey=True)]


class _Cards(Flowable):
    """Rounded boxes in rows, outlined or grey. Each holds some flowables, one under another."""

    def __init__(
        self, cards: Sequence[list[Any]], across: int, width: float, grey: bool = False, least: float = 0
    ) -> None:
        super().__init__()
        self.width, self._grey = width, grey
        self._rows = [cards[first : first + across] for first in range(0, len(cards), across)]
        self._heights = [
            max(least, *(pieces.height_of(card, self._each(row) - 2 * INSET) + 2 * INSET for card in row))
            for row in self._rows
        ]
        self.height = sum(self._heights) + GAP * (len(self._rows) - 1)

    def _each(self, row: Sequence[object]) -> float:
        return float((self.width + GAP) / len(row) - GAP)

    def wrap(self, *_: float) -> tuple[float, float]:
        return self.width, self.height

    def draw(self) -> None:
        canvas, top = self.canv, self.height
        for row, height in zip(self._rows, self._heights, strict=True):
            wide = self._each(row)
            for column, card in enumerate(row):
                x, y = column * (wide + GAP), top - INSET
                canvas.setFillGray(0.92)
                canvas.setLineWidth(0.8)
                canvas.roundRect(x, top - height, wide, height, 7, stroke=not self._grey, fill=self._grey)
                canvas.setFillGray(0)
                for each in card:
                    y -= each.getSpaceBefore() + each.wrap(wide - 2 * INSET, height)[1]
                    each.drawOn(canvas, x + INSET, y)
                    y -= each.getSpaceAfter()
            top -= height + GAP


class _Picture(Flowable):
    """A phase's picture, with its number in the corner."""

    def __init__(self, shapes: Sequence[Shape], number: int, scale: float, sides: Sequence[str]) -> None:
        super().__init__()
        self._shapes, self._number, self._scale, self._sides = shapes, number, scale, sides

    def wrap(self, width: float, _: float) -> tuple[float, float]:
        self.width, self.height = width, PICTURE[1] * self._scale
        return self.width, self.height

    def draw(self) -> None:
        canvas, corner = self.canv, (5, self.height - 5)
        scale = min(self._scale, (self.width - 20) / PICTURE[0])
        canvas.saveState()
        canvas.translate(
            max(17, (self.width - PICTURE[0] * scale) / 2), (self.height - PICTURE[1] * scale) / 2
        )
        pictures.draw(canvas, self._shapes, scale, self._sides)
        canvas.restoreState()
        canvas.circle(*corner, 8.5, stroke=0, fill=1)
        canvas.setFillGray(1)
        centred(canvas, *corner, str(self._number), 11, BOLD)
