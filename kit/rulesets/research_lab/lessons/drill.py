"""The drill: a random line of fire, to judge or to hide from (L8, L9)."""

import math
from itertools import combinations
from random import Random

from kit.lessons.lesson import Lesson
from kit.rulesets.research_lab.lessons import shots
from kit.rulesets.research_lab.lessons.positions import ENEMY, YOU, open_ground
from kit.rulesets.research_lab.rules import fields
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Example, Race


def _random_table(settings: LabSettings, example: Example, random: Random) -> Race:
    """Generators dropped along a line of fire, in the open ground before the lab."""
    while True:
        ends = [(x + random.uniform(-3, 3), random.uniform(12, 24)) for x in random.sample((18, 54), 2)]
        (x, y), (u, v) = sorted(ends)
        parts = sorted(random.uniform(-0.15, 1.15) for _ in settings.generator_spots)
        spots = [(x + part * (u - x), y + part * (v - y) + random.uniform(-5, 5)) for part in parts]
        if all(math.dist(*pair) > settings.field_radius + 1 for pair in combinations((*spots, *ends), 2)):
            return open_ground(settings, example, spots, *ends)


def drill(settings: LabSettings, example: Example, random: Random) -> Lesson:
    hide = random.random() < 0.5
    teaches = (
        f"Each field that a shot crosses lets it through on {settings.passes_on} or less, on a ten-sided die."
    )
    while True:
        table = _random_table(settings, example, random)
        you, enemy = table.unit(YOU).centre, table.unit(ENEMY).centre
        met = shots.shielding(settings, table, you)
        if hide and len(shots.shielding(settings, table, shots.best_cover(settings, table))) > len(met):
            return shots.cover_lesson(settings, table, "Drill: take cover", teaches)
        if not hide and met and shots.is_clear_cut(fields.working(settings, table), enemy, you):
            return shots.fields_crossed_lesson(settings, table, "Drill: which fields?", teaches)
