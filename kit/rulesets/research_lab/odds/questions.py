"""The Research Lab's exact odds, and its cover map."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated

import numpy as np
import pydantic

from kit.analysis.odds import Odds
from kit.analysis.questions import last_turn, question
from kit.rules import plane
from kit.rules.geometry import HAIR, Point
from kit.rules.scatter import Floats
from kit.rulesets.research_lab.rules import fields
from kit.rulesets.research_lab.rules.fields import MOST_SHOTS, Field
from kit.rulesets.research_lab.settings import LabSettings

MOST_FIELDS = 20
CELLS_ACROSS = 240
Centres = Annotated[Sequence[Point], pydantic.Field(max_length=MOST_FIELDS)]


class LabOdds:
    """The exact questions, as `scenario.odds` offers them."""

    def __init__(self, settings: LabSettings) -> None:
        self._settings = settings

    @question
    def shots_through(
        self,
        shots: Annotated[int, pydantic.Field(ge=0, le=MOST_SHOTS)],
        start: Point,
        end: Point,
        generators: Centres | None = None,
        arcs: Centres = (),
    ) -> Odds[int]:
        """Shots that reach the roll to hit. It looks at fields only, and not at line of sight."""
        settings = self._settings
        centres = settings.generator_spots if generators is None else generators
        around = [fields.of_generator(settings, "A generator", at) for at in centres]
        around += [fields.of_arc(settings, "Ordinary Arc", at) for at in arcs]
        return through(shots, fields.crossed(settings, around, start, end))

    def game_length(self) -> Odds[int]:
        """The last turn."""
        return last_turn(self._settings.length)


def through(shots: int, met: Iterable[Field]) -> Odds[int]:
    left: Odds[int] = Odds([(shots, 1.0)], "Shots that reach the roll to hit")
    for field in met:
        left = left.then(partial(fields.get_through, field))
    return left


def chance_through(met: Iterable[Field]) -> float:
    """The chance that one shot gets through all of these fields."""
    return through(1, met)[1]


def cells(settings: LabSettings) -> Floats:
    rows = round(CELLS_ACROSS * settings.depth / settings.width)
    return plane.cell_centres(settings.width, settings.depth, CELLS_ACROSS, rows)


def cover_map(settings: LabSettings, around: Iterable[Field], firer: Point) -> Floats:
    """For each cell, the chance that a shot at it gets through. This is `fields.crossed`, for all at once."""
    lines = cells(settings) - firer
    squares = np.maximum((lines**2).sum(axis=-1), HAIR)
    chances = np.ones(squares.shape)
    for field in around:
        centre, reach = np.subtract(field.at, firer), field.radius + HAIR
        part = np.clip(lines @ centre / squares, 0, 1)
        tested = np.linalg.norm(part[..., None] * lines - centre, axis=-1) <= reach
        if settings.from_or_into == "not-tested":
            tested &= (np.linalg.norm(lines - centre, axis=-1) > reach) & (not field.covers(firer))
        chances[tested] *= chance_through([field])
    return chances
