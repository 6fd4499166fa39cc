"""The lessons on setting up (S1 to S4)."""

import shapely

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Spot
from kit.display.scene import Handle, Label, Scene
from kit.lessons.lesson import Answers, Lesson, Mark, tried
from kit.rules import bounds
from kit.rules.actions import Move
from kit.rulesets.spy_shuttle import state
from kit.rulesets.spy_shuttle.lessons import positions
from kit.rulesets.spy_shuttle.lessons.positions import TIE
from kit.rulesets.spy_shuttle.rules import real_table, set_up, templates
from kit.rulesets.spy_shuttle.rules.asteroids import LONGEST, Asteroid
from kit.rulesets.spy_shuttle.rules.ships import SMALL
from kit.rulesets.spy_shuttle.screen import scene
from kit.rulesets.spy_shuttle.settings import ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Example, Ship


def place_an_asteroid(settings: ShuttleSettings, example: Example) -> Lesson:
    table = Ambush(asteroids=example.asteroids[:6])
    number, crowded = len(table.asteroids) + 1, (900, 380)

    def rock(answers: Answers) -> Asteroid:
        return Asteroid(number=number, at=bounds.nearest_on_table(settings, answers["at"], LONGEST / 2))

    def drawn(answers: Answers) -> Scene:
        new = rock(answers)
        hint = [Label(new.at, "Drag me", "aim", None, "right", (45, 45))] if new.at == crowded else []
        handle = Handle("new", new.at, "place_asteroid", outline=new.outline)
        return scene.pieces(settings, table).plus(*scene.draw_asteroids([new]), *hint, handle)

    def mark(answers: Answers) -> Mark:
        new, edge = rock(answers), shapely.box(0, 0, settings.width, settings.depth).exterior
        nearest = min([edge, *(other.shape for other in table.asteroids)], key=new.shape.distance)
        line = tuple(positions.measure(settings, new.shape, nearest))
        if refusal := tried(settings, table, Move(set_up.place_asteroid, at=new.at)).refusal:
            return Mark(False, refusal.why, refusal.rule, line)
        return Mark(
            True, "It has room. Each asteroid is a hazard, and a place for a rebel to hide.", "S1", line
        )

    return Lesson(
        "Lay out the asteroids",
        ("S1",),
        f"The sides take turns to place {settings.asteroids} numbered asteroids. None may be "
        f"{positions.within(settings, settings.asteroid_gap)} of another, or of an edge. "
        "The red ground shows that range.",
        f"Asteroid {number} is too close to another. Drag it to a legal place, then press Check.",
        drawn,
        (Spot("at", f"Asteroid {number}", crowded),),
        mark,
        ("Keep all of it off the red ground.", "The right half of the table is empty."),
        {"at": (1080, 480)},
        {"new": "at"},
    )


def line_up(settings: ShuttleSettings, example: Example) -> Lesson:
    table = state.start(settings, example.but(units=())).but(phase="deploy")
    table = table.with_unit(table.unit(TIE).on(templates.Base((330, 520), 90, SMALL)))

    def moved(answers: Answers) -> Ship:
        ship = table.unit(TIE)
        return ship.on(ship.base._replace(at=bounds.nearest_on_table(settings, answers["to"], SMALL / 2)))

    def mark(answers: Answers) -> Mark:
        base = moved(answers).base
        line = tuple(positions.measure(settings, base.shape, table.shuttle.base.shape))
        if refusal := tried(settings, table, Move(real_table.move, unit=TIE, to=base.at)).refusal:
            return Mark(False, refusal.why, refusal.rule, line)
        return Mark(True, "It is close enough. Range is measured between the square bases.", "S4", line)

    return Lesson(
        "Escort the spy",
        ("S2", "S3", "S4"),
        f"The spy's shuttle has a large base, a Y-wing's moves, "
        f"{settings.shuttle_shields} shields, {settings.shuttle_hull} hull, "
        f"{settings.shuttle_attack} attack dice, "
        f"{words.count(settings.shuttle_agility, 'defence die', 'defence dice')} "
        f"and pilot skill {settings.shuttle_skill}. It starts centred on a short edge. "
        f"{settings.escorts} TIE fighters escort it, each starting "
        f"{positions.within(settings, settings.escort_range)} of it.",
        f"You are the Empire. Drag {TIE} to a legal starting place.",
        lambda answers: scene.pieces(settings, table.with_unit(moved(answers))),
        (Spot("to", TIE, table.unit(TIE).base.at),),
        mark,
        ("The shaded zone shows the range.", "A ship cannot be on top of another."),
        {"to": (120, settings.depth / 2 + 70)},
        {drawing.unit_piece(TIE): "to"},
        focus=((300, settings.depth / 2), 2.2),
    )


LESSONS = (place_an_asteroid, line_up)
