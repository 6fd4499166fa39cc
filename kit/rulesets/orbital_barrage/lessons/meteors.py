"""Lessons on a falling meteor: scatter, hits and the dash (B6 to B10)."""

from dataclasses import replace

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Number, Spot, Ticks
from kit.display.scene import Disc, Label, Role, Scene
from kit.lessons.lesson import Answers, Lesson, Mark, guess, guessed, tried
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rules.table_dice import TableDice
from kit.rulesets.antares.rules import base_game
from kit.rulesets.orbital_barrage.lessons.positions import BLADE, CORE, LANCE, STRIKE, set_out, shown
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import barrage, battle, meteors
from kit.rulesets.orbital_barrage.screen.scene import danger_heat, draw_aim
from kit.rulesets.orbital_barrage.settings import ATTACKER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Example, Meteor, Trooper

SAFE = 0.1  # the chance of being struck that a dash must get under


def scatter(settings: BarrageSettings, example: Example) -> Lesson:
    meteor = Meteor(weight="light", aim=(36, 24))
    lone = Trooper(name="Lone trooper", side=ATTACKER, size=1, models=(meteor.aim,), placed=True)
    table = set_out(settings, example, {}, turn=2, phase="declare").but(units=(lone,))
    chance = questions.chance_struck(settings, [meteor], lone)

    def mark(answers: Answers) -> Mark:
        right, told = guessed(answers, chance)
        reach = meteors.reach(settings, "light", lone.radius)
        near = [ring for ring in questions.rings(settings) if ring <= reach]
        rolls = words.a(words.listed(near, "or"))
        why = f"{told} It lands on one of these rings, and only {rolls} leaves it near enough."
        rings = (
            Disc(meteor.aim, ring, "red" if ring in near else "ring") for ring in questions.rings(settings)
        )
        return Mark(right, why, "B8", tuple(rings))

    return Lesson(
        "A meteor never lands where it is aimed",
        ("B8",),
        f"Every meteor scatters. Roll a D{settings.scatter}: it moves that many inches, the way the die points. "
        f"A light meteor's template is {words.inches(settings.light_template)} across.",
        "A light meteor is aimed right at this trooper. Guess the chance that it strikes.",
        lambda _: shown(settings, table).plus(*draw_aim(settings, meteor)),
        (guess(),),
        mark,
        ("There is no roll of 0.", "Which rolls leave the template still touching the trooper's base?"),
        {"guess": round(100 * chance)},
        focus=(meteor.aim, 2),
    )


def _struck(settings: BarrageSettings, example: Example) -> Barrage:
    """A table on which a heavy meteor has just landed among four units."""
    places = {STRIKE: (37.5, 19), LANCE: (31.9, 18.2), BLADE: (42.6, 13.6), CORE: (35, 12.2)}
    table = set_out(
        settings, example, places, turn=4, phase="dash", meteors=(Meteor(weight="heavy", aim=(36, 24)),)
    )
    return tried(settings, table, Move(barrage.scatter), ("7", "south")).state


def who_is_struck(settings: BarrageSettings, example: Example) -> Lesson:
    table = _struck(settings, example)
    struck, landing = barrage.struck_on_screen(table, 0), table.meteors[0].landing or (0, 0)
    unmarked = table.but(units=tuple(unit.but(struck_by=()) for unit in table.units))
    radius = settings.rock("heavy").radius

    def mark(answers: Answers) -> Mark:
        wrong = [unit for unit in table.units if (unit.name in answers["struck"]) != (unit.name in struck)]
        told = [
            f"{unit.name} is {'' if unit.name in struck else 'not '}struck: its nearest base is "
            f"{words.inches(unit.gap(landing))} from the impact, and the template reaches {words.inches(radius)}."
            for unit in wrong[:2]
        ]
        lines = tuple(shape for unit in wrong[:2] for shape in drawing.measure_gap(landing, unit))
        why = (
            " ".join(told) or f"It strikes {words.listed(struck)}. Meteors do not care whose side you are on."
        )
        return Mark(not wrong, why, "B9", lines, scene=shown(settings, table))

    return Lesson(
        "Who is struck?",
        ("B9",),
        f"The heavy template is {words.inches(2 * radius)} across. "
        "A unit is struck if any part of any base is under it.",
        "Tap every unit that this meteor strikes.",
        lambda _: shown(settings, unmarked),
        (Ticks("struck", "Struck", (), tuple(unit.name for unit in table.units), ordered=False),),
        mark,
        ("One base that only touches the edge is enough.", "The defender's own units can be struck too."),
        {"struck": tuple(struck)},
        focus=(landing, 2.6),
    )


def hits_and_saves(settings: BarrageSettings, example: Example) -> Lesson:
    table, rolled = _struck(settings, example), 7
    struck = barrage.struck_on_screen(table, 0)
    unit, rock = table.unit(struck[0]), settings.rock("heavy")
    shares = meteors.shares(settings, rolled, len(struck), TableDice("lesson", ["1"]))
    parts = meteors.save_parts(settings, "heavy", unit, table.terrain)
    needs = base_game.needs(sum(parts.values()))
    spare = {
        "nearest": "spare hits go to the units nearest the impact",
        "diced": "spare hits are diced for, and the die has picked the nearest unit",
        "dropped": "spare hits are dropped",
    }[settings.spare_hits]

    def mark(answers: Answers) -> Mark:
        shared = words.listed(f"{share} on {name}" for share, name in zip(shares, struck, strict=True))
        saves = f"{unit.name} saves on {needs} or less: Res {unit.res} less SV {rock.strike_value}."
        why = f"The hits go {shared}."
        if answers["hits"] == shares[0]:
            why += f" {saves} It also takes a pin."
        counts = (
            Label(table.unit(name).centre, words.count(share, "hit"), "measure", sits="above", clear=(2, 1.5))
            for share, name in zip(shares, struck, strict=True)
        )
        return Mark((answers["hits"], answers["save"]) == (shares[0], needs), why, "B10", tuple(counts))

    return Lesson(
        "Hits and saves",
        ("B10",),
        f"There is no roll to hit. A heavy meteor does D{settings.heavy_hits} hits at SV{rock.strike_value}, shared "
        f"equally among the units struck. By the ruling in force, {spare}. "
        "Each hit is saved on Res less SV, or under (assumed).",
        f"The die shows {rolled}. {unit.name} is nearest, in the open, with Res {unit.res}. "
        "How many hits does it take, and what does it save on?",
        lambda _: shown(settings, table),
        (Number("hits", "Hits", 0, 0, 12), Number("save", "Saves on", 0, 0, 10)),
        mark,
        (f"{words.count(len(struck), 'unit')} have a red model, so they share the hits.",),
        {"hits": shares[0], "save": needs},
        focus=(table.meteors[0].landing or unit.centre, 2.6),
    )


def dash(settings: BarrageSettings, example: Example) -> Lesson:
    falling = (
        Meteor(weight="heavy", aim=(36, 24)),
        Meteor(weight="light", aim=(42, 18)),
        Meteor(weight="light", aim=(30, 18)),
    )
    declared = set_out(settings, example, {STRIKE: (38, 27)}, turn=3, phase="dash", meteors=falling)
    table = tried(settings, declared, Move(barrage.dash, unit=STRIKE), ("2",)).state
    unit = table.unit(STRIKE)

    def risk(to: Point) -> float:
        return questions.chance_struck(settings, falling, unit.moved(to))

    def drawn(answers: Answers) -> Scene:
        to, danger = answers["to"], questions.danger_map(settings, falling, unit)
        role: Role = "measure" if risk(to) < SAFE else "aim"
        figure = Label(to, f"Struck: {words.percent(risk(to))}", role, sits="right", clear=(3, 4.5))
        heat = danger_heat(danger, float(danger.max()))
        return replace(shown(settings, table, {STRIKE: to}), heat=heat).plus(figure)

    def mark(answers: Answers) -> Mark:
        if refusal := tried(settings, table, Move(battle.move, unit=STRIKE, to=answers["to"])).refusal:
            return replace(refusal, shapes=tuple(drawing.measure(unit.centre, answers["to"], "blocked")))
        there, here = (words.percent(risk(at)) for at in (answers["to"], unit.centre))
        why = f"There it has {words.a(there)} chance of being struck, against {here} where it stood."
        return Mark(risk(answers["to"]) < SAFE, why, "B7")

    reach = (
        geometry.towards(unit.centre, bearing, settings.dash_move - 0.2) for bearing in range(0, 360, 30)
    )
    return Lesson(
        "Dash to cover",
        ("B6", "B7"),
        f"From turn {settings.first_barrage}, the aim points are declared as the turn starts. A unit within "
        f"{words.inches(settings.dash_range)} of one may test to dash, before any meteor scatters. "
        f"A dash is up to {words.inches(settings.dash_move)} (assumed). The colour shows the danger.",
        f"{STRIKE} has passed its test. Drag it to where its chance of being struck is under {SAFE:.0%}.",
        drawn,
        (Spot("to", STRIKE, unit.centre),),
        mark,
        (
            f"A meteor can scatter {words.inches(settings.scatter)}, so a short step is no use.",
            "Go away from all three.",
        ),
        {"to": tuple(round(part, 1) for part in min(reach, key=risk))},
        {drawing.unit_piece(STRIKE): "to"},
    )
