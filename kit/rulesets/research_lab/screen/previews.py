"""A shot, a blast and a munition before they are made: the same picture in Play and in What if."""

import math
from collections.abc import Iterable, Sequence

from kit.core import words
from kit.display.prompts import Preview
from kit.display.scene import Disc, Label, Path, Shape
from kit.rules import bounds
from kit.rules.geometry import Point
from kit.rules.plane import nearest_on
from kit.rulesets.research_lab.odds import questions
from kit.rulesets.research_lab.rules import fields, shooting
from kit.rulesets.research_lab.rules.fields import Field
from kit.rulesets.research_lab.settings import LabSettings

HANDLE = 0.8  # radius of a ring that is dragged


def example_line(settings: LabSettings) -> tuple[Point, Point]:
    """A shot across the two left-hand generators."""
    (x, y), (further, _), *_ = settings.generator_spots
    start, end = (x - 9, y + 3), (further + 7, y - 3)
    return bounds.nearest_on_table(settings, start), bounds.nearest_on_table(settings, end)


def example_landing(settings: LabSettings) -> Point:
    """A point inside the right-hand generator's field."""
    (x, y), radius = settings.generator_spots[-1], settings.field_radius
    return bounds.nearest_on_table(settings, (x + 0.4 * radius, y + 0.3 * radius))


def example_firer(settings: LabSettings) -> Point:
    return settings.width - settings.entry_range, settings.entry_range


def tag(at: Point, text: str) -> Label:
    return Label(at, text, "aim", sits="above", clear=(HANDLE, HANDLE))


def ringed(some: Iterable[Field]) -> list[Shape]:
    return [Disc(field.at, field.radius, "chosen") for field in some]


def shot(settings: LabSettings, around: Sequence[Field], shots: int, start: Point, end: Point) -> Preview:
    met = fields.crossed(settings, around, start, end)
    line = Path((start, end), "blocked" if met else "clear", arrow=True)
    shapes = [line, tag(start, "Firer"), tag(end, "Target"), *ringed(met)]
    for number, field in enumerate(met, 1):
        nearest = nearest_on(start, end, field.at)
        chance, apart = questions.chance_through([field]), math.dist(nearest, field.at)
        text = f"Test {number}\n{chance:.0%}\n{words.inches(apart)} off"
        shapes += [
            Path((field.at, nearest), "measure"),
            Label(field.at, text, "measure", None, "below", (field.radius,) * 2),
        ]
    if not met:
        return Preview("No field tests this line, so every shot reaches the roll to hit.", tuple(shapes))
    chance, tests = questions.chance_through(met), words.count(len(met), "field")
    text = f"{tests}: {words.percent(chance)} get through, or {shots * chance:.1f} of {shots} on average."
    if any(field.ordinary for field in met):
        text += " The Arc test is assumed."
    return Preview(text, tuple(shapes))


def blast(
    settings: LabSettings, around: Sequence[Field], hits: int, at: Point, thing: str = "hit"
) -> Preview:
    over = fields.covering(around, at)
    left = words.count(fields.halved(settings, hits, len(over)), thing)
    shapes = (*ringed(over), tag(at, f"{hits} → {left}" if over else left))
    return Preview(shooting.blast_told(settings, around, at, hits, thing), shapes)


def munition(settings: LabSettings, around: Sequence[Field], at: Point, firer: Point) -> Preview:
    over, to = fields.covering(around, at), fields.pushed_out(around, at, firer)
    shapes = [*ringed(over), tag(firer, "Firer"), Path((firer, at), "ring"), Disc(to, 0.5, "struck")]
    end = [tag(to, "Ends here"), Path((at, to), "measure", arrow=True)] if over else [tag(at, "Lands here")]
    return Preview(shooting.munition_told(around, at, firer), (*shapes, *end))
