"""The Research Lab's syllabus, and its lessons about entering, carrying and scoring."""

from dataclasses import replace

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Number, Spot, Ticks
from kit.display.scene import Area, Disc, Scene
from kit.lessons.lesson import Answers, Lesson, Mark, Syllabus, tried
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.research_lab.lessons.drill import drill
from kit.rulesets.research_lab.lessons.landing import blasts, munition
from kit.rulesets.research_lab.lessons.positions import drawn, set_out, walked
from kit.rulesets.research_lab.lessons.shots import take_cover, which_fields
from kit.rulesets.research_lab.rules import battle, corners, generators, lab, scoring, turns
from kit.rulesets.research_lab.rules.combat import LabCombat
from kit.rulesets.research_lab.screen.scene import scene
from kit.rulesets.research_lab.settings import BLUE, ORANGE, SIDES, LabSettings
from kit.rulesets.research_lab.state import Example, Race

AZURE, COBALT, INDIGO, AMBER, COPPER = "Azure", "Cobalt", "Indigo", "Amber", "Copper"


def _with_holders(table: Race, *holders: str) -> Race:
    """The table with a holder for each generator: a unit, a side that carried it off, or "" for nobody."""
    for each, holder in zip(table.generators, holders, strict=True):
        if holder in SIDES:
            table = table.with_generator(each.but(claim=f"{holder}-off"))
        elif holder:
            table = table.with_unit(table.unit(holder).but(carrying=(each.name,)))
    return table


def grab(settings: LabSettings, example: Example) -> Lesson:
    table = set_out(settings, example, {AZURE: (14, 23), AMBER: (60, 21)}, turn=2)
    spots, right, face = settings.generator_spots, settings.lab[2], lab.measured_face(settings)
    rulers = (
        *drawing.measure((right, settings.depth), (right, face)),
        *drawing.measure((spots[-1][0], settings.depth), spots[-1]),
        *drawing.measure((0, spots[0][1]), spots[0]),
    )

    def mark(answers: Answers) -> Mark:
        after, _, refusal = walked(settings, table, AZURE, answers["to"])
        if refusal:
            return refusal
        unit = after.unit(AZURE)
        if unit.carrying:
            why = (
                f"{AZURE} picks up {unit.carrying[0]}. It is worth {settings.held_vp} victory points (VP) "
                f"if {AZURE} still has it when the game ends."
            )
            return Mark(True, why, "L7", scene=drawn(settings, after))
        nearest = min(spots, key=unit.gap)
        why = (
            f"{AZURE} is {words.inches(unit.gap(nearest))} from the nearest generator's centre. "
            f"By the ruling in force, a base must come within {words.inches(settings.contact)}."
        )
        return Mark(False, why, "L7", tuple(drawing.measure_gap(nearest, unit)))

    return Lesson(
        "Grab a generator",
        ("L1", "L2", "L7"),
        f"Blue and orange race for a lab and four shield generators. The lab is {words.inches(settings.lab_gap)} "
        f"from the far edge. The generators are {words.inches(settings.generator_gap)} from it, and "
        f"{words.inches(settings.outer_inset)} and {words.inches(settings.inner_inset)} from each side. You are blue.",
        f"Drag {AZURE} onto Gen 1, the nearest generator. Then press Check.",
        lambda answers: drawn(settings, table, {AZURE: answers["to"]}).plus(*rulers),
        (Spot("to", AZURE, table.unit(AZURE).centre),),
        mark,
        ("The generator is the small marker. The big circle is only its shield field.",),
        {"to": spots[0]},
        {drawing.unit_piece(AZURE): "to"},
    )


def first_wave(settings: LabSettings, example: Example) -> Lesson:
    army = tuple(example.force(BLUE)[:3])
    table = set_out(settings, example, {}, turn=1).but(units=army)
    empty, wave = scene(settings, table), corners.first_wave(settings, table, BLUE)
    tray = {handle.piece.partition(":")[2]: handle.at for handle in empty.handles if handle.action == "move"}
    own = corners.edges(settings, table, BLUE)
    zone = Area(corners.zone(settings, own, LabCombat().entry_reach(settings, army[0])), "zone", BLUE)
    share = f"{settings.first_wave}% of {len(army)}"
    half = f"By the ruling in force, {share} rounds {settings.odd_army} to {wave}."

    def entering(answers: Answers) -> dict[str, Point]:
        top = settings.depth + empty.tray
        return {name: answers[name] for name in tray if not settings.depth < answers[name][1] <= top}

    def shown(answers: Answers) -> Scene:
        on = entering(answers)
        units = tuple(unit.moved(on[unit.name]) if unit.name in on else unit for unit in army)
        now = scene(settings, table.but(units=units))
        return now if zone in now.shapes else now.plus(zone)  # if it went, it would give the answer away

    def mark(answers: Answers) -> Mark:
        after = table
        for name, to in entering(answers).items():
            after, _, refusal = tried(settings, after, Move(battle.move, unit=name, to=to))
            if refusal and refusal.rule == "L4":
                unit = table.unit(name).moved(to)
                far = max(unit.models, key=lambda model: corners.from_gate(own, model))
                gate = corners.gate(own, far)
                end = geometry.towards(gate, geometry.bearing_of(gate, far), corners.inward(own, unit))
                return replace(refusal, shapes=tuple(drawing.measure(gate, end, "blocked")))
            if refusal:
                return replace(refusal, why=f"{refusal.why} {half}") if refusal.rule == "L5" else refusal
        if refusal := tried(settings, after, Move(turns.end_turn)).refusal:
            return refusal
        return Mark(True, f"{half} The rest may enter from turn 2, with no test.", "L5")

    return Lesson(
        "Only half come on at first",
        ("L3", "L4", "L5"),
        f"Nothing starts on the table. You enter along either edge within {words.inches(settings.entry_range)} of "
        "your corner, and terrain should hide the two corners from each other. "
        f"On turn 1, {settings.first_wave}% of your army must enter, "
        f"rounded {settings.odd_army} by the ruling in force. "
        "No more may come until turn 2 (assumed).",
        f"It is turn 1, and you have {len(army)} units. Drag the right number of them into the blue zone.",
        shown,
        tuple(Spot(name, name, at) for name, at in tray.items()),
        mark,
        (
            f"The zone is a sprint of {words.inches(army[0].sprint)} from your edges (assumed). "
            "Every base must be inside it.",
            f"{half} Drag any others back above the table.",
        ),
        dict(zip(list(tray)[:wave], ((6, 18), (16, 8)), strict=False)),
        {drawing.unit_piece(name): name for name in tray},
    )


def last_moves(settings: LabSettings, example: Example) -> Lesson:
    places = {AZURE: (30, 26), COBALT: (8, 15), AMBER: (56, 27)}
    table = _with_holders(set_out(settings, example, places, settings.turns), COBALT, AZURE, ORANGE, AMBER)
    drops = {f"{name} drops it first": name for name in (AZURE, COBALT)}
    before = scoring.score(settings, table)
    left, bottom, right, _ = settings.lab

    def dropped(answers: Answers) -> Race:
        after = table
        for option in answers["drops"]:
            after = tried(settings, after, Move(generators.drop, unit=drops[option])).state
        return after

    def mark(answers: Answers) -> Mark:
        after = dropped(answers)
        for name in drops.values():
            after, _, refusal = walked(settings, after, name, answers[name])
            if refusal:
                return replace(refusal, shapes=(*refusal.shapes, Disc(answers[name], 2.5, "red")))
        ledger = scoring.score(settings, after)
        mine = [f"{entry.points} VP ({entry.reason})" for entry in ledger.entries if entry.side == BLUE]
        why = f"Blue has {words.listed(mine)}, against orange's {ledger[ORANGE]}."
        if ledger.winner != BLUE:
            return Mark(False, why, "L7")
        why += " A dropped generator scores nothing, but the lab is worth more."
        return Mark(True, why, "L7", scene=drawn(settings, after))

    return Lesson(
        "Keep it, drop it or carry it off?",
        ("L7", "L12"),
        f"A generator is worth {settings.held_vp} VP in a unit's hands, or {settings.carried_vp} once carried off the "
        f"table by your own corner. Having the lab to yourself is worth {settings.lab_vp}. "
        "But no unit can take a generator into the lab: it must drop it first.",
        f"It is the last turn. You have {before[BLUE]} VP, and orange has {before[ORANGE]}. "
        f"Drag {AZURE} and {COBALT} so that you win. To leave, drag a unit right off the table.",
        lambda answers: drawn(settings, dropped(answers), {name: answers[name] for name in drops.values()}),
        (
            Ticks("drops", "Drops", (), tuple(drops), ordered=False),
            *(Spot(name, name, places[name]) for name in drops.values()),
        ),
        mark,
        (
            f"Drag {COBALT} right off the table, across the blue strip.",
            f"{AZURE} is too far from home. Press “{next(iter(drops))}”, and drag it into the lab.",
        ),
        {"drops": tuple(drops)[:1], AZURE: ((left + right) / 2 - 1, bottom + 1.5), COBALT: (-1, 10)},
        {drawing.unit_piece(name): name for name in drops.values()},
    )


def score(settings: LabSettings, example: Example) -> Lesson:
    damage, middle = 4, geometry.centre(geometry.rectangle(*settings.lab))
    places = {INDIGO: middle, AMBER: (50, 27), COPPER: (60, 20)}
    table = _with_holders(set_out(settings, example, places, settings.turns), BLUE, "", AMBER, COPPER)
    table = table.with_generator(table.generators[1].but(at=(22, 29)))
    table = table.but(lab_damage=settings.damage_value - damage)
    shot = tried(settings, table, Move(lab.damage_lab, damage=damage)).state
    after = tried(settings, shot, Move(turns.end_turn), ("1",)).state
    ledger = scoring.score(settings, after)

    def mark(answers: Answers) -> Mark:
        wrong = [side for side in SIDES if answers[side] != ledger[side]]
        told = [
            f"{side.title()} scores "
            + words.listed(f"{each.points} ({each.reason})" for each in ledger.entries if each.side == side)
            + "."
            for side in wrong or SIDES
        ]
        if wrong == [ORANGE]:
            return Mark(False, " ".join(told), "L7", scene=drawn(settings, after))
        fell = f"The lab's damage reaches {after.lab_damage}, so it is destroyed and nobody scores it."
        return Mark(not wrong, " ".join([fell, *told]), "L13", scene=drawn(settings, after))

    return Lesson(
        "Score the ending",
        ("L6", "L7", "L13"),
        f"After turn {settings.turns}, roll for another turn. Losses never end the game early. Score "
        f"{settings.held_vp} VP for each generator held, {settings.carried_vp} for each carried off, and "
        f"{settings.lab_vp} for the lab. The lab can be shot at, with Damage Threshold {settings.damage_threshold}. "
        f"It is destroyed at {settings.damage_value} damage (assumed), and then nobody scores it.",
        f"Orange's last shot does {damage} more damage to the lab. There is no extra turn. What is the score?",
        lambda _: drawn(settings, table),
        tuple(Number(side, f"{side.title()}'s VP", 0, 0, 20) for side in SIDES),
        mark,
        ("Is the lab still standing?", "Look by blue's corner. A generator on the ground is nobody's."),
        {side: ledger[side] for side in SIDES},
    )


SYLLABUS = Syllabus((grab, first_wave, which_fields, take_cover, blasts, munition, last_moves, score), drill)
