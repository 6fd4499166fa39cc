"""Lessons about what lands in a field (L10, L11)."""

import math

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Number, Spot
from kit.display.scene import Disc, Path, Scene, Shape
from kit.lessons.lesson import Answers, Lesson, Mark
from kit.rulesets.research_lab.lessons.positions import drawn, open_ground
from kit.rulesets.research_lab.rules import fields, shooting
from kit.rulesets.research_lab.screen import previews
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Example

HITS = 5
NEAR_ENOUGH = 0.75  # inches by which a dragged munition may miss its place


def blasts(settings: LabSettings, example: Example) -> Lesson:
    table = open_ground(settings, example, ((18, 33), (29, 22), (39, 21), (43, 21)), (47, 15))
    around, landings = fields.working(settings, table), {"A": (24.8, 23.5), "B": (30.5, 23.2), "C": (41, 22)}
    left = {
        name: fields.halved(settings, HITS, len(fields.covering(around, at))) for name, at in landings.items()
    }
    craters: list[Shape] = []
    for name, at in landings.items():
        craters += Disc(at, 0.4, "aim"), previews.tag(at, f"Blast {name}")

    def mark(answers: Answers) -> Mark:
        wrong = [name for name in landings if answers[name] != left[name]]
        told = (
            f"Blast {n}? {shooting.blast_told(settings, around, landings[n], HITS, 'hit')}" for n in wrong
        )
        done = words.listed(f"{name} does {hits}" for name, hits in left.items())
        over = (field for name in wrong or landings for field in fields.covering(around, landings[name]))
        rings = tuple(previews.ringed(over))
        return Mark(not wrong, " ".join(told) or f"{done}. Only where it lands counts.", "L10", rings)

    often = "once for each field" if settings.blast_in_two == "each" else "only once, even in two fields"
    return Lesson(
        "Blasts are cut down",
        ("L10",),
        "An overhead blast takes no test. If it lands in a generator's field, its hits are divided by "
        f"{settings.blast_divisor}, and so are a Net's pins. "
        f"By the rulings in force, round {settings.halving}, and divide {often}.",
        f"Three blasts land, each with {HITS} hits. How many hits does each one really do?",
        lambda _: drawn(settings, table).plus(*craters),
        tuple(Number(name, f"Blast {name}", HITS, 0, HITS) for name in landings),
        mark,
        ("Count the circles that each blast is inside.", "Flying over a field does nothing to a blast."),
        left,
        focus=((36, 21), 2.4),
    )


def munition(settings: LabSettings, example: Example) -> Lesson:
    landing, firer = (34.8, 22.2), (45, 17)
    table = open_ground(settings, example, ((18, 33), (36, 21), (42, 33), (54, 33)), firer)
    around = fields.working(settings, table)
    ends, (field,) = fields.pushed_out(around, landing, firer), fields.covering(around, landing)

    def shown(answers: Answers) -> Scene:
        at = answers["to"]
        marks = Path((firer, landing), "ring"), Disc(landing, 0.2, "struck")
        handle = drawing.drag_ring("munition", at, "point", 0.5)
        return drawn(settings, table).plus(*marks, *handle, previews.tag(at, "Munition"))

    def mark(answers: Answers) -> Mark:
        to, push = answers["to"], words.inches(math.dist(landing, ends))
        if math.dist(to, ends) <= NEAR_ENOUGH:
            why = f"It moves {push}, straight out from the generator, whichever way it came."
            return Mark(True, why, "L11", (Path((landing, ends), "clear", arrow=True),))
        beyond = math.dist(to, field.at) - field.radius
        if abs(beyond) > NEAR_ENOUGH:
            why = f"That is {'outside' if beyond > 0 else 'still inside'} the field. It stops on the edge."
        else:
            moved = words.inches(math.dist(landing, to))
            why = f"That moves it {moved}, but the nearest edge is {push} away."
        return Mark(False, why, "L11", tuple(drawing.measure(landing, ends, "clear", arrow=True)))

    return Lesson(
        "Munitions are pushed to the edge",
        ("L11",),
        "Some weapons fire a special munition, such as Arc ammo. If it lands in a generator's field it is not "
        "destroyed, as it would be in ordinary Arc. It moves to the nearest point on the field's edge.",
        "The enemy's munition has landed in a field. Drag it to where it ends up.",
        shown,
        (Spot("to", "Munition", landing),),
        mark,
        ("It does not bounce back towards the firer.", "Go straight out from the generator's centre."),
        {"to": (round(ends[0], 1), round(ends[1], 1))},
        {"munition": "to"},
        focus=((38, 21), 3.2),
    )
