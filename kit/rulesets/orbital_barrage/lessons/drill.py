"""The drill: aim the heavy meteor in a fresh position."""

from random import Random

from kit.lessons.lesson import Lesson
from kit.rules import forces, geometry
from kit.rulesets.orbital_barrage.lessons.aiming import aim_lesson
from kit.rulesets.orbital_barrage.lessons.positions import set_out
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Example


def drill(settings: BarrageSettings, example: Example, random: Random) -> Lesson:
    now = then = set_out(
        settings, example, {unit.name: unit.centre for unit in example.force(DEFENDER)}, turn=3, phase="plot"
    )
    attackers = example.force(ATTACKER)[: random.randint(2, 5)]
    for unit, lane in zip(attackers, random.sample(range(1, 11), len(attackers)), strict=True):
        before = unit.moved((lane * 6.5 + random.uniform(-1, 1), random.uniform(26, 42)))
        course = geometry.towards(
            before.centre, random.uniform(168, 192), random.choice((1, 2, 2)) * unit.move
        )
        now = now.but(units=(*now.units, before))
        then = then.but(units=(*then.units, forces.kept_on_table(settings, before.moved(course))))
    teaches = "A fresh position each time, marked by the exact odds."
    return aim_lesson(settings, now, then, "Drill: aim the heavy meteor", teaches)
