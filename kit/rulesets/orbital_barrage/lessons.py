"""Orbital Barrage's lessons, and its drill."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from kit.rules import drawing, forces, geometry, words
from kit.rules.geometry import Point
from kit.rules.lessons import Answers, Lesson, Mark, Syllabus, guess, guessed, tried
from kit.rules.players import Move
from kit.rules.prompts import Number, Spot, Ticks
from kit.rules.scene import Disc, Grip, Label, Path, Scene, Shape
from kit.rules.table_dice import TableDice
from kit.rulesets.antares import base_game
from kit.rulesets.orbital_barrage import barrage, battle, grid, meteors, questions, scoring, state, turns
from kit.rulesets.orbital_barrage.scene import danger_heat, draw_aim, scene
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Example, Meteor, Trooper

SAFE = 0.1  # the chance of being struck that a dash must get under
GOOD_AIM = 0.8  # the share of the best aim's worth that counts as right
SNAP = 2.0  # inches within which a dragged aim takes the nearest grid point
WATCH, CORE, STRIKE, LANCE, BLADE = "Watch squad", "Core squad", "Strike squad", "Lance squad", "Blade squad"


def _table(
    settings: BarrageSettings, example: Example, places: Mapping[str, Point], **fields: object
) -> Barrage:
    """Just these of the example's units, at these places."""
    table = state.start(settings, example)
    units = tuple(table.unit(name).moved(at).but(dug_in=False, order="in bag") for name, at in places.items())
    return table.but(units=units, **fields)


def _drawn(settings: BarrageSettings, table: Barrage, **moved: Point) -> Scene:
    return scene(settings, forces.stood_at(table, moved), tray=False)


def deploy(settings: BarrageSettings, example: Example) -> Lesson:
    dice = ("3", "120", "9", "north", "5", "west")
    table = tried(
        settings, _table(settings, example, {WATCH: (24, 23)}), Move(turns.scatter_objectives), dice
    ).state
    debris = table.objectives[0]

    def mark(answers: Answers) -> Mark:
        after, _, refusal = tried(settings, table, Move(battle.move, unit=WATCH, to=answers["to"]))
        unit = table.unit(WATCH).moved(answers["to"])
        if refusal:
            front = max(unit.models, key=lambda model: model[1])
            return replace(
                refusal, shapes=tuple(drawing.measure((front[0], 0), (front[0], front[1] + unit.radius)))
            )
        holds = scoring.control(settings, after, debris).side == DEFENDER
        gap, needs = words.inches(unit.gap(debris.at)), words.inches(settings.control_range)
        why = f"It is in the zone, and {gap} from the debris. Holding takes a base within {needs} (assumed)."
        return Mark(holds, why, "B3", tuple(drawing.measure_gap(debris.at, unit)))

    return Lesson(
        "Take up position",
        ("B1", "B2", "B3"),
        f"You are the defender, with {settings.defender_points:g} points against {settings.attacker_points:g}. "
        f"Each piece of debris has scattered D{settings.objective_scatter} inches. You deploy within "
        f"{words.inches(settings.deployment_depth)} of your edge, and the attacker walks on from the far one.",
        f"Drag {WATCH} to a legal place where it holds the left debris.",
        lambda answers: _drawn(settings, table, **{WATCH: answers["to"]}),
        (Spot("to", WATCH, table.unit(WATCH).centre),),
        mark,
        (
            "Every base must be wholly inside the blue zone.",
            "One base must reach the dashed ring round the debris.",
        ),
        {"to": (round(debris.at[0], 1), settings.deployment_depth - 1.5)},
        {drawing.unit_piece(WATCH): "to"},
    )


def scatter(settings: BarrageSettings, example: Example) -> Lesson:
    meteor = Meteor(weight="light", aim=(36, 24))
    lone = Trooper(name="Lone trooper", side=ATTACKER, size=1, models=(meteor.aim,), placed=True)
    table = _table(settings, example, {}, turn=2, phase="declare").but(units=(lone,))
    chance = questions.chance_struck(settings, [meteor], lone)

    def mark(answers: Answers) -> Mark:
        right, told = guessed(answers, chance)
        reach = meteors.reach(settings, "light", lone.radius)
        near = [ring for ring in questions.rings(settings) if ring <= reach]
        why = f"{told} It lands on one of these rings, and only a {words.listed(near, 'or')} leaves it near enough."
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
        lambda _: _drawn(settings, table).plus(*draw_aim(settings, meteor)),
        (guess(),),
        mark,
        ("There is no roll of 0.", "Which rolls leave the template still touching the trooper's base?"),
        {"guess": round(100 * chance)},
        focus=(meteor.aim, 2),
    )


def _struck(settings: BarrageSettings, example: Example) -> Barrage:
    """A heavy meteor has just landed among four units."""
    places = {STRIKE: (37.5, 19), LANCE: (31.9, 18.2), BLADE: (42.6, 13.6), CORE: (35, 12.2)}
    table = _table(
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
        return Mark(not wrong, why, "B9", lines, scene=_drawn(settings, table))

    return Lesson(
        "Who is struck?",
        ("B9",),
        f"The heavy template is {words.inches(2 * radius)} across. "
        "A unit is struck if any part of any base is under it.",
        "Tap every unit that this meteor strikes.",
        lambda _: _drawn(settings, unmarked),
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
    parts = meteors.save_sum(settings, "heavy", unit, table.terrain)
    needs = base_game.needs(sum(parts.values()))
    spare = {
        "nearest": "spare hits go to the units nearest the impact",
        "diced": "spare hits are diced for, and the die has picked the nearest unit",
        "dropped": "spare hits are dropped",
    }[settings.spare_hits]

    def mark(answers: Answers) -> Mark:
        shared = words.listed(f"{share} on {name}" for share, name in zip(shares, struck, strict=True))
        saves = f"{unit.name} saves on {needs} or less: Res {unit.res} less SV {rock.strike_value}."
        why = f"The hits go {shared}." + f" {saves} It also takes a pin." * (answers["hits"] == shares[0])
        counts = (
            Label(table.unit(name).centre, words.count(share, "hit"), "measure", sits="above", clear=(2, 1.5))
            for share, name in zip(shares, struck, strict=True)
        )
        return Mark((answers["hits"], answers["save"]) == (shares[0], needs), why, "B10", tuple(counts))

    return Lesson(
        "Hits and saves",
        ("B10",),
        f"There is no roll to hit. A heavy meteor does D{settings.heavy_hits} hits at SV{rock.strike_value}, shared "
        f"equally among the units struck. By your ruling, {spare}. "
        "Each hit is saved on Res less SV, or under (assumed).",
        f"The die shows {rolled}. {unit.name} is nearest, in the open, with Res {unit.res}. "
        "How many hits does it take, and what does it save on?",
        lambda _: _drawn(settings, table),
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
    declared = _table(settings, example, {STRIKE: (38, 27)}, turn=3, phase="dash", meteors=falling)
    table = tried(settings, declared, Move(barrage.dash, unit=STRIKE), ("2",)).state
    unit = table.unit(STRIKE)

    def risk(to: Point) -> float:
        return questions.chance_struck(settings, falling, unit.moved(to))

    def mark(answers: Answers) -> Mark:
        if refusal := tried(settings, table, Move(battle.move, unit=STRIKE, to=answers["to"])).refusal:
            return replace(refusal, shapes=tuple(drawing.measure(unit.centre, answers["to"], "blocked")))
        danger = questions.danger_map(settings, falling, unit)
        heat = danger_heat(danger, float(danger.max()))
        there, here = (words.percent(risk(at)) for at in (answers["to"], unit.centre))
        why = f"There it has a {there} chance of being struck, against {here} where it stood."
        after = replace(_drawn(settings, table, **{STRIKE: answers["to"]}), heat=heat)
        return Mark(risk(answers["to"]) < SAFE, f"{why} The colour shows the danger.", "B7", scene=after)

    reach = (
        geometry.towards(unit.centre, bearing, settings.dash_move - 0.2) for bearing in range(0, 360, 30)
    )
    return Lesson(
        "Dash to cover",
        ("B6", "B7"),
        f"From turn {settings.first_barrage}, the aim points are declared as the turn starts. A unit within "
        f"{words.inches(settings.dash_range)} of one may test to dash, before any meteor scatters. "
        f"A dash is up to {words.inches(settings.dash_move)} (assumed).",
        f"{STRIKE} has passed its test. Drag it to where its chance of being struck is under {SAFE:.0%}.",
        lambda answers: _drawn(settings, table, **{STRIKE: answers["to"]}),
        (Spot("to", STRIKE, unit.centre),),
        mark,
        (
            f"A meteor can scatter {words.inches(settings.scatter)}, so a short step is no use.",
            "Go away from all three.",
        ),
        {"to": tuple(round(part, 1) for part in min(reach, key=risk))},
        {drawing.unit_piece(STRIKE): "to"},
    )


def _aiming(settings: BarrageSettings, now: Barrage, then: Barrage, title: str, teaches: str) -> Lesson:
    """Plot the heavy meteor in the position `now`. It falls on the position `then`."""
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
        handle = Grip("aim", at, "aim", spots=(at,), radius=1.2)
        return _drawn(settings, now).plus(
            *courses(), *draw_aim(settings, Meteor(weight="heavy", aim=at)), handle
        )

    def mark(answers: Answers) -> Mark:
        others = [point for point in points.values() if point != aim(answers)][: settings.light_meteors]
        if refusal := tried(
            settings, now, Move(barrage.plot, heavy=(aim(answers),), light=tuple(others))
        ).refusal:
            return replace(
                refusal, shapes=tuple(drawing.measure(aim(answers), grid.snap(settings, aim(answers))))
            )
        name = grid.name(settings, aim(answers))
        good = [each for each in gains if gains[each] >= GOOD_AIM * gains[best]]
        why = (
            f"On average {name} kills {gains[name]:.2f} more attackers than defenders, and the best point "
            f"{gains[best]:.2f}. The gold points are within {1 - GOOD_AIM:.0%} of the best."
        )
        return Mark(name in good, why, "B4", tuple(Disc(points[each], 1.3, "gain") for each in good))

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
    now = _table(settings, example, places, turn=2, phase="plot")
    then = _table(settings, example, places | {STRIKE: (44, 30), LANCE: (52, 31)})
    teaches = (
        f"The defender secretly plots {settings.light_meteors} light meteors and {settings.heavy_meteors} heavy, "
        f"on grid points {words.inches(settings.grid)} apart. They fall at the start of the next turn, after "
        "everybody has moved. Then the next three are plotted."
    )
    return _aiming(settings, now, then, "Aim a turn ahead", teaches)


def score(settings: BarrageSettings, example: Example) -> Lesson:
    places = {WATCH: (12, 9.5), CORE: (36, 9), STRIKE: (37, 15.2), LANCE: (60, 14)}
    table = _table(settings, example, places, turn=settings.turns, phase="battle")
    lost = tuple(u.but(models=()) for u in example.force(ATTACKER) if u.name not in places)
    table = table.but(units=(*table.units, *lost))
    after = tried(settings, table, Move(turns.end_turn), ("1",)).state
    ledger = scoring.score(settings, after)

    def mark(answers: Answers) -> Mark:
        lines = "; ".join(f"{entry.side} {entry.points:+d} ({entry.reason})" for entry in ledger.entries)
        right = all(answers[side] == ledger[side] for side in SIDES)
        return Mark(right, f"{words.capital(lines)}. {ledger.notes[0]}", "B13", scene=_drawn(settings, after))

    return Lesson(
        "Score the ending",
        ("B12", "B13", "B14"),
        f"After turn {settings.turns}, each piece of debris that one side alone holds is tagged. It is worth "
        f"{settings.objective_vp} VP, and holding {settings.goal} is worth {settings.goal_vp} more. The defender gets "
        f"{settings.break_vp} more if the attacker has lost {settings.break_percent}% of its order dice (assumed).",
        f"Turn {settings.turns} ends, with no extra turn. The attacker has lost {len(lost)} of its "
        f"{len(table.force(ATTACKER))} order dice. What is the score?",
        lambda _: _drawn(settings, table),
        tuple(Number(side, f"{side.title()}'s VP", 0, 0, 20) for side in SIDES),
        mark,
        ("Debris with both sides in range is nobody's.", "Is the attacker broken?"),
        {side: ledger[side] for side in SIDES},
    )


def drill(settings: BarrageSettings, example: Example, random: Random) -> Lesson:
    now = then = _table(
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
    return _aiming(
        settings,
        now,
        then,
        "Drill: aim the heavy meteor",
        "A fresh position each time, marked by the exact odds.",
    )


SYLLABUS = Syllabus((deploy, scatter, who_is_struck, hits_and_saves, dash, plot, score), drill)
