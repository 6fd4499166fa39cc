"""The lessons on hiding, revealing and escaping (S5 to S9)."""

from kit.display.prompts import Spot, Ticks, pick_name
from kit.display.scene import Disc, Handle, Label, Path, Scene
from kit.lessons.lesson import Answers, Lesson, Mark, tried
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rulesets.spy_shuttle.lessons import positions
from kit.rulesets.spy_shuttle.lessons.positions import RED, SHUTTLE, TIE
from kit.rulesets.spy_shuttle.rules import hiding, manoeuvres, ranges, targets, templates
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.ships import craft, dial_up_to
from kit.rulesets.spy_shuttle.screen import scene
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Example


def pounce(settings: ShuttleSettings, example: Example) -> Lesson:
    lair, ahead = example.asteroids[8], dial_up_to("xwing")["2 straight"]
    prey = positions.shuttle(settings, (lair.at[0] - 400, lair.at[1] + 20), 90)
    table = positions.position(
        "plan", prey, positions.hidden(RED), field=example.asteroids, hiding={RED: lair.number}
    )

    def facing(answers: Answers) -> int:
        return round(geometry.bearing_of(lair.at, answers["towards"]))

    def drawn(answers: Answers) -> Scene:
        ship = table.unit(RED).on(hiding.revealed_base(settings, table, table.unit(RED), facing(answers)))
        flight = templates.fly(ship.base, ahead)
        dot = flight.end.point(0, 60)
        return scene.pieces(settings, table.with_unit(ship).but(hiding={}, dials={SHUTTLE: ahead.name})).plus(
            *scene.draw_flight(settings, ship, flight),
            *scene.draw_arc(ship, flight.end),
            Disc(dot, 12, "handle"),
            Label(dot, "Drag me", "aim", None, "above", (20, 20)),
            Handle("facing", dot, "turn", spots=(dot,), radius=12),
        )

    def mark(answers: Answers) -> Mark:
        flown = positions.after(
            settings,
            table,
            Move(hiding.reveal, unit=RED, facing=facing(answers)),
            Move(manoeuvres.plan, side=REBELS, dials={RED: ahead.name}),
            Move(manoeuvres.plan, side=EMPIRE, dials={SHUTTLE: ahead.name}),
            Move(manoeuvres.fly, unit=SHUTTLE),
            Move(manoeuvres.no_action),
            Move(manoeuvres.fly, unit=RED),
        )
        ship = flown.unit(RED)
        shot = targets.shot(settings, flown, ship, flown.shuttle, ship.craft(settings).primary)
        if shot.fault:
            return Mark(
                False, f"After both have flown, {shot.fault[0]}", shot.fault[1], (*scene.draw_shot(shot),)
            )
        why = f"It has a shot at {shot}. It flew off asteroid {lair.number} with no roll for damage."
        shapes = (*scene.draw_arc(ship, ship.base), *scene.draw_shot(shot))
        return Mark(True, why, "S6", shapes, scene=scene.pieces(settings, flown))

    return Lesson(
        "Hide, then pounce",
        ("S5", "S6"),
        "Each rebel ship starts on the half-way line, or hides behind a secretly chosen asteroid. At the start of "
        "any round it may reveal: on that asteroid, facing any way. It then flies as normal, and that asteroid does "
        "it no harm. A ship shoots at what is in its arc, the wedge in front of it.",
        f"{RED} reveals, and both ships will fly to their outlines. Drag the white dot to turn {RED}, "
        "so that it ends with a shot at the shuttle.",
        drawn,
        (Spot("towards", "Face towards", (lair.at[0] + 180, lair.at[1])),),
        mark,
        (
            "Aim at where the shuttle will be, not where it is.",
            "Ships whose bases touch cannot shoot each other.",
        ),
        {"towards": (lair.at[0] - 180, lair.at[1])},
        {"facing": "towards"},
        focus=((lair.at[0] - 60, lair.at[1]), 1.7),
    )


def flush_out(settings: ShuttleSettings, example: Example) -> Lesson:
    lairs = {RED: (800, 655), "Red 2": (1040, 330), "Red 3": (470, 270)}
    field = [Asteroid(number=n, at=at) for n, at in enumerate(lairs.values(), 1)]
    tie, turn = positions.escort(settings, (722, 394), 45), dial_up_to("tiefighter")["3 turn right"]
    table = positions.position(
        "move",
        *(positions.shuttle(settings, (120, 780)), tie, *map(positions.hidden, lairs)),
        field=field,
        hiding={name: number for number, name in enumerate(lairs, 1)},
        dials={TIE: turn.name},
    )
    flown = positions.after(settings, table, Move(manoeuvres.fly, unit=TIE))
    sprung, end = tuple(map(str, flown.sprung.values())), flown.unit(TIE).base.shape

    def mark(answers: Answers) -> Mark:
        wrong = [a for a in field if (str(a.number) in answers["sprung"]) != (str(a.number) in sprung)]
        told = [
            f"{TIE} ends {ranges.how_far(end, a.shape, settings.within_range == 'wholly'):.0f} mm from asteroid "
            f"{a.number}, so {name} {'must reveal' if name in flown.sprung else 'stays hidden'}."
            for name, a in zip(lairs, field, strict=True)
            if a in (wrong or field[:2])
        ]
        lines = tuple(
            shape for a in wrong or field[:2] for shape in positions.measure(settings, end, a.shape)
        )
        return Mark(not wrong, f"{' '.join(told)} Flying past does not count.", "S7", lines)

    return Lesson(
        "Forced out of hiding",
        ("S7",),
        f"When an Imperial ship ends a move {positions.within(settings, settings.ambush_range)} of a hiding place, the "
        "ship there must reveal. It faces any way and may fire its primary weapon, but it cannot move that round. "
        "The dashed rings show that range.",
        f"{TIE} flies along the curve to its outline. Tap each asteroid whose ship is forced out.",
        lambda _: scene.pieces(settings, table),
        (Ticks("sprung", "Asteroids", (), tuple(str(a.number) for a in field), ordered=False),),
        mark,
        ("Only the end of the move counts.",),
        {"sprung": sprung},
        focus=((800, 460), 1.35),
    )


def run_for_it(settings: ShuttleSettings, example: Example) -> Lesson:
    kind, wholly = craft(settings, "shuttle"), settings.shuttle_leaves == "all"
    at = settings.width - (100 if wholly else 180), 140
    ship = positions.shuttle(settings, at, 135, kind.shields + 2)
    chaser = positions.rebel(RED, "xwing", (at[0] - 260, at[1] + 150), 110)
    table = positions.position("plan", ship, chaser, planned=(REBELS,))
    offered = ("1 bank left", "2 straight", "2 bank left", "2 turn left", "3 bank left")

    def drawn(answers: Answers) -> Scene:
        return scene.pieces(
            settings, table.but(dials={SHUTTLE: answers["dial"]} if answers["dial"] else {})
        ).plus(Label((settings.width - 70, 330), "Far edge", "caption"))

    def mark(answers: Answers) -> Mark:
        slowed = (
            f"It has lost {kind.hull - ship.hull_left(settings)} hull, "
            f"so its top speed is {ship.top_speed(settings)}."
        )
        plan = Move(manoeuvres.plan, side=EMPIRE, dials={SHUTTLE: answers["dial"]})
        planned, _, refusal = tried(settings, table, plan)
        if refusal:
            return Mark(False, f"{refusal.why} {slowed}", refusal.rule)
        flown = positions.after(settings, planned, Move(manoeuvres.fly, unit=SHUTTLE)).shuttle
        if flown.escaped:
            return Mark(True, f"It escapes, and the Empire wins. {slowed}", "S8")
        if flown.models:
            return Mark(False, f"That falls short, and {RED} gets another shot.", "S8")
        side = Path(((at[0] - 100, 0), (settings.width, 0)), "blocked")
        return Mark(False, "That crosses a long edge, so the shuttle counts as destroyed.", "S8", (side,))

    return Lesson(
        "Run for the far edge",
        ("S8", "S9"),
        f"The Empire wins when the shuttle leaves by the far edge: by the ruling in force, "
        f"when {'all' if wholly else 'any part'} "
        f"of its base is over. Its top speed starts at {kind.top_speed}. Once its {kind.shields} "
        "shields are gone, each hull point lost takes 1 off that speed.",
        f"The shuttle has taken {ship.harm.damage} damage. Choose a manoeuvre that escapes. The number is its speed.",
        drawn,
        (pick_name("dial", "", offered, ""),),
        mark,
        ("Shields go first. How much hull has it lost?", "The far edge is the one on the right."),
        {"dial": "2 bank left"},
        focus=((at[0] - 100, at[1] + 50), 2.4),
    )


LESSONS = (pounce, flush_out, run_for_it)
