"""The lesson on plotting a barrage (B4, B5, B11)."""

import math
from collections.abc import Iterator
from dataclasses import replace

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Spot
from kit.display.scene import Disc, Handle, Path, Scene, Shape
from kit.lessons.lesson import Answers, Lesson, Mark, tried
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.orbital_barrage.lessons.positions import CORE, LANCE, STRIKE, set_out, shown
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import barrage, grid
from kit.rulesets.orbital_barrage.screen.scene import draw_aim
from kit.rulesets.orbital_barrage.settings import BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Example, Meteor

GOOD_AIM = 0.8  # the share of the best aim's worth that counts as right
SNAP = 2.0  # inches within which a dragged aim takes the nearest grid point


def aim_lesson(settings: BarrageSettings, now: Barrage, then: Barrage, title: str, teaches: str) -> Lesson:
    """A lesson in plotting the heavy meteor in the position `now`. It falls on the position `then`."""
    gains = {
        name: kills - own for name, (kills, own) in questions.aim_values(settings, "heavy", then).items()
    }
    best, points = max(gains, key=lambda name: round(gains[name], 9)), grid.points(settings)

    def aim(answers: Answers) -> Point:
        near = grid.snap(settings, answers["aim"])
        return near if math.dist(near, answers["aim"]) <= SNAP else tuple(answers["aim"])

    def courses() -> Iterator[Shape]:
        for before, after in zip(now.units, then.units, strict=True):
            if before.models != after.models:
                yield from (Disc(model, after.radius, "ghost", after.side) for model in after.models)
                yield Path((before.centre, after.centre), "measure", arrow=True)

    def drawn(answers: Answers) -> Scene:
        at = aim(answers)
        handle = Handle("aim", at, "aim", spots=(at,), radius=1.2)
        return shown(settings, now).plus(
            *courses(), *draw_aim(settings, Meteor(weight="heavy", aim=at)), handle
        )

    def mark(answers: Answers) -> Mark:
        at = aim(answers)
        others = tuple(point for point in points.values() if point != at)[: settings.light_meteors]
        if refusal := tried(settings, now, Move(barrage.plot, heavy=(at,), light=others)).refusal:
            return replace(refusal, shapes=tuple(drawing.measure(at, grid.snap(settings, at))))
        name = grid.name(settings, at)
        good = [each for each in gains if gains[each] >= GOOD_AIM * gains[best]]
        kills = f"kills {gains[name]:.2f} more attackers than defenders, on average."
        if math.isclose(gains[name], gains[best]):
            why = f"{name} is the best point. It {kills}"
        else:
            why = f"A meteor aimed at {name} {kills} The best point is {best}, with {gains[best]:.2f}."
        gold = [each for each in good if each != name]
        if gold:
            why += f" Gold marks {'any other' if name in good else 'each'} point that is good enough."
        return Mark(name in good, why, "B4", tuple(Disc(points[each], 1.3, "gain") for each in gold))

    return Lesson(
        title,
        ("B4", "B5", "B11"),
        teaches,
        "The arrows show where the attackers are going. Tap the grid point where your heavy meteor will do the most.",
        drawn,
        (Spot("aim", "Heavy meteor", (6, 42)),),
        mark,
        (
            "Aim at the end of the arrows.",
            "Between two units is often better than on one. Mind your own squads.",
        ),
        {"aim": points[best]},
        {"aim": "aim"},
    )


def plot(settings: BarrageSettings, example: Example) -> Lesson:
    places = {CORE: (36, 8), STRIKE: (46, 40), LANCE: (55, 41)}
    now = set_out(settings, example, places, turn=2, phase="plot")
    then = set_out(settings, example, places | {STRIKE: (44, 30), LANCE: (52, 31)})
    teaches = (
        f"The defender secretly plots {words.count(settings.light_meteors, 'light meteor')} and "
        f"{settings.heavy_meteors} heavy, on grid points {words.inches(settings.grid)} apart. "
        "They fall as the next turn opens, after everybody has moved. Then the next three are plotted."
    )
    return aim_lesson(settings, now, then, "Aim a turn ahead", teaches)
