"""Lessons about shots through the fields (L8, L9)."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Spot, Ticks
from kit.display.scene import Disc, Handle, Label, Path, Scene, Shape
from kit.lessons.lesson import Answers, Lesson, Mark
from kit.rules import bounds, geometry
from kit.rules.geometry import Point
from kit.rules.plane import nearest_on
from kit.rulesets.research_lab.lessons.positions import ENEMY, YOU, drawn, open_ground, walked
from kit.rulesets.research_lab.odds import questions
from kit.rulesets.research_lab.rules import fields, shooting
from kit.rulesets.research_lab.rules.fields import Field
from kit.rulesets.research_lab.screen import previews
from kit.rulesets.research_lab.screen.scene import generator_piece
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Example, Race

MARGIN = 0.3  # inches by which a drill's line is in or out of each field, so that the eye can judge it


def _from_or_into(settings: LabSettings) -> str:
    tested = settings.from_or_into.replace("-", " ")
    return f"By the ruling in force, a shot from or into a field is {tested}."


def _verdict(settings: LabSettings, field: Field, start: Point, end: Point) -> str:
    """Why one field tests a shot, or does not."""
    nearest = nearest_on(start, end, field.at)
    tests = f"{field.name} {'tests' if fields.crossed(settings, [field], start, end) else 'does not test'} it"
    if field.covers(start) or field.covers(end):
        return f"{tests}. {_from_or_into(settings)}"
    if nearest == end:
        return f"{tests}: the shot stops at its target."
    apart = words.inches(math.dist(nearest, field.at))
    return f"{tests}: the line comes {apart} from its centre, and the field reaches {words.inches(field.radius)}."


def fields_crossed_lesson(settings: LabSettings, table: Race, title: str, teaches: str) -> Lesson:
    start, end, around = table.unit(ENEMY).centre, table.unit(YOU).centre, fields.working(settings, table)
    met = fields.crossed(settings, around, start, end)
    handles = tuple(Handle(generator_piece(f.name), f.at, "", spots=(f.at,), radius=f.radius) for f in around)
    picture = replace(drawn(settings, table), handles=handles).plus(Path((start, end), "measure", arrow=True))

    def mark(answers: Answers) -> Mark:
        wrong = [field for field in around if (field.name in answers["fields"]) != (field in met)][:2]
        lines = [
            shape
            for field in wrong or met
            for shape in drawing.measure(field.at, nearest_on(start, end, field.at), "blocked")
        ]
        chance = words.percent(questions.chance_through(met))
        why = " ".join(_verdict(settings, field, start, end) for field in wrong)
        why = why or f"It is tested by {shooting.named(met)}, and gets through {chance} of the time."
        return Mark(not wrong, why, "L8", tuple(lines))

    return Lesson(
        title,
        ("L8",),
        teaches,
        "The enemy shoots along the arrow. Tap every field that tests the shot.",
        lambda _: picture,
        (Ticks("fields", "Tested by", (), tuple(field.name for field in around), ordered=False),),
        mark,
        ("A line that only clips a circle is tested.", "A shot stops at its target."),
        {"fields": tuple(field.name for field in met)},
        focus=((settings.width / 2, 21), 1.25),
    )


def which_fields(settings: LabSettings, example: Example) -> Lesson:
    table = open_ground(settings, example, ((17, 20), (31, 22.4), (40, 16.2), (48, 19)), (57, 20), (23, 20))
    teaches = (
        f"Each generator has a field, {words.inches(settings.field_radius)} from its centre. Before the roll to hit, "
        f"roll a ten-sided die for each shot that passes through it. On {settings.passes_on} or less the shot gets "
        "through, and otherwise it misses. Roll different weapons apart."
    )
    return fields_crossed_lesson(settings, table, "Fields turn shots aside", teaches)


def shielding(settings: LabSettings, table: Race, to: Point) -> list[Field]:
    """The fields that would test a shot at the trooper, if it stood there."""
    return fields.crossed(settings, fields.working(settings, table), table.unit(ENEMY).centre, to)


def best_cover(settings: LabSettings, table: Race) -> Point:
    """The nearest place that is clearly behind the most fields, and is inside none."""
    you, enemy, around = table.unit(YOU), table.unit(ENEMY).centre, fields.working(settings, table)
    reach = product(range(1, int(you.sprint)), range(0, 360, 10))
    spots = (geometry.towards(you.centre, bearing, length) for length, bearing in reach)
    plain = (
        (round(x, 1), round(y, 1))
        for x, y in spots
        if bounds.on_table(settings, (x, y), you.radius + MARGIN)
        and all(math.dist((x, y), field.at) > field.radius + MARGIN for field in around)
        and is_clear_cut(around, enemy, (x, y))
    )
    return max(plain, key=lambda spot: len(shielding(settings, table, spot)), default=you.centre)


def is_clear_cut(around: Sequence[Field], start: Point, end: Point) -> bool:
    """Whether a line is well inside or well outside every field."""
    return all(abs(math.dist(nearest_on(start, end, f.at), f.at) - f.radius) > MARGIN for f in around)


def cover_lesson(settings: LabSettings, table: Race, title: str, teaches: str) -> Lesson:
    you, enemy, best = table.unit(YOU), table.unit(ENEMY).centre, best_cover(settings, table)
    wanted = shielding(settings, table, best)
    goal = questions.chance_through(wanted)

    def shown(answers: Answers, now: Race = table) -> Scene:
        line = Path((enemy, answers["to"]), "measure", arrow=True)
        return drawn(settings, now, {YOU: answers["to"]}).plus(Disc(you.centre, you.sprint, "ring"), line)

    def mark(answers: Answers) -> Mark:
        after, _, refusal = walked(settings, table, YOU, answers["to"])
        if refusal:
            return refusal
        met = shielding(settings, after, answers["to"])
        steps = [words.percent(questions.chance_through(met[: n + 1])) for n in range(len(met))]
        told = (f"{share} get past {field.name}" for share, field in zip(steps, met, strict=True))
        why = f"Of the enemy's shots, {', then '.join(told)}." if met else "No field tests that line."
        tags = (
            Label(field.at, f"Test {n}: {share} left", "measure", sits="above", clear=(field.radius,) * 2)
            for n, (share, field) in enumerate(zip(steps, met, strict=True), 1)
        )
        shapes: tuple[Shape, ...] = (*previews.ringed(met), *tags)
        return Mark(len(met) >= len(wanted), why, "L9", shapes, scene=shown(answers, after))

    return Lesson(
        title,
        ("L9",),
        teaches,
        f"Drag your trooper to where no more than {words.percent(goal)} of the enemy's shots get through. "
        f"The thin ring is its sprint of {words.inches(you.sprint)} (assumed).",
        shown,
        (Spot("to", YOU, you.centre),),
        mark,
        (f"The arrow must cross {words.count(len(wanted), 'field')}.", _from_or_into(settings)),
        {"to": best},
        {drawing.unit_piece(YOU): "to"},
    )


def take_cover(settings: LabSettings, example: Example) -> Lesson:
    table = open_ground(settings, example, ((18, 33), (29, 23), (41, 20), (54, 33)), (56, 16), (19, 15))
    teaches = (
        f"One field lets {words.percent(questions.chance_through(fields.working(settings, table)[:1]))} of shots "
        "through. A shot that crosses several is tested for each in turn, and only the shots that pass one test "
        "take the next. The field left by ordinary Arc ammo counts too."
    )
    return cover_lesson(settings, table, "Each field is its own test", teaches)
