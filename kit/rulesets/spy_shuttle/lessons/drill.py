"""The drill: a random position in which to choose the shot that cripples the shuttle."""

from random import Random

from kit.lessons.lesson import Lesson
from kit.rulesets.spy_shuttle.lessons import positions
from kit.rulesets.spy_shuttle.lessons.capture import (
    MIDDLE,
    SQUAD,
    closing,
    crippled_at,
    damage_track,
    who_fires,
)
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Example


def drill(settings: ShuttleSettings, example: Example, random: Random) -> Lesson:
    damage = crippled_at(settings) + random.choice((-3, -2, -2, -1, -1, -1, 0, 1))
    first, squad = random.uniform(0, 360), random.sample(SQUAD, 3)
    ships = (
        closing(*ship, first + 120 * n + random.uniform(-25, 25), length + random.uniform(-8, 8))
        for n, (ship, length) in enumerate(zip(squad, random.sample((148, 225, 305), 3), strict=True))
    )
    table = positions.position(
        "combat", positions.shuttle(settings, MIDDLE, random.randrange(45, 135), damage), *ships
    )
    teaches = (
        f"{damage_track(settings)} Primary weapons get one more die at range 1, and their target one more at range 3. "
        "An ion hit does exactly 1 damage."
    )
    hints = ("How much more damage would cripple it, and how much would destroy it?",)
    return who_fires(settings, table, "Drill: cripple it, do not kill it", teaches, hints)
