"""Lessons on the reserves: who arrives, and where."""

from dataclasses import replace

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Spot, Ticks
from kit.display.scene import Label, Role, Scene, Shape
from kit.lessons.lesson import Answers, Lesson, Mark, tried
from kit.rules.actions import Move
from kit.rulesets.evacuation.lessons import positions
from kit.rulesets.evacuation.lessons import reserve_sums as sums
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import battle, landing, measuring, reserves
from kit.rulesets.evacuation.rules.weapons import GUNS
from kit.rulesets.evacuation.screen import scene
from kit.rulesets.evacuation.settings import EvacuationSettings
from kit.rulesets.evacuation.state import Example

RISK = 0.1  # the chance of a mishap that a Deep Strike must get under


def who_arrives(settings: EvacuationSettings, example: Example) -> Lesson:
    turn, bikes = 2, example.unit("Riders").but(name="Bikes", slot="troops")
    rolls = {"Platoon": 5, "Veterans": 4, "Bikes": 4, "Riders": 4, "Sentinels": 2, "Gun teams": 5}
    units = positions.in_rows(
        settings, [bikes if name == bikes.name else example.unit(name) for name in rolls]
    )
    arriving = [unit.name for unit in units if sums.arrives(settings, unit, turn, rolls[unit.name])]
    captions = {
        unit.name: "\n".join([*positions.traits(unit), f"Rolls {rolls[unit.name]}"]) for unit in units
    }
    totals = {
        u.name: f"{captions[u.name]}, total {sums.total(settings, u, turn, rolls[u.name])}" for u in units
    }

    def mark(answers: Answers) -> Mark:
        wrong = positions.wrongly_ticked(units, answers, arriving)
        told = [
            f"{sums.worded(settings, unit, turn, rolls[unit.name])} It "
            + ("arrives." if unit.name in arriving else "waits.")
            + (" It was bought as Troops, however fast it is." if unit.name == bikes.name else "")
            for unit in wrong
        ]
        if not wrong:
            why = f"{words.listed(arriving)} arrive. The rest roll again next turn."
            return Mark(True, why, "E5, E6", scene=positions.draw_line_up(settings, units, totals))
        rule = "E7" if wrong[0].name == bikes.name else "E5, E6"
        return Mark(False, " ".join(told), rule, positions.red_rings(*wrong))

    return Lesson(
        "Who arrives?",
        ("E5", "E6", "E7"),
        f"Each turn, every unit in reserve rolls a die, and arrives on a total of {settings.arrives_on} or more. "
        f"Add {sums.every_modifier(settings)}. "
        "A unit counts as what it was bought as: bikes bought as Troops are Troops.",
        f"It is turn {turn}, and these reserves have rolled. Tap every unit that arrives.",
        lambda _: positions.draw_line_up(settings, units, captions),
        (Ticks("units", "Arrives", (), tuple(rolls), ordered=False),),
        mark,
        (
            f"On turn {turn}, everybody adds {settings.turn_bonus * (turn - 1)}.",
            f"{len(arriving)} of them arrive.",
        ),
        {"units": tuple(arriving)},
    )


def natural_six(settings: EvacuationSettings, example: Example) -> Lesson:
    platoon, tank = example.unit("Platoon"), example.unit("Siege tank")
    turn, edge_roll = 1 + (settings.first_turn_reserves == "no"), 1
    rolls = {
        platoon.name: settings.arrives_on - sums.total(settings, platoon, turn, 1),
        tank.name: settings.always_on,
    }
    table = positions.table_of(settings, example, (platoon, tank), turn).but(phase="reserves")
    dice = map(str, (*rolls.values(), edge_roll))
    rolled = tried(settings, table, Move(reserves.roll_reserves), dice).state
    edge = settings.edges[edge_roll - 1]
    comes = f"{sums.worded(settings, tank, turn, rolls[tank.name])} A natural {settings.always_on} always arrives."

    def mark(answers: Answers) -> Mark:
        brought = {unit.name: unit for unit in positions.brought_on(settings, table, answers)}
        if platoon.name in brought:
            rolled_low = sums.worded(settings, platoon, turn, rolls[platoon.name])
            why = f"{rolled_low} It waits: drag it back above the table."
            return Mark(False, why, "E5", positions.red_rings(brought[platoon.name]))
        if tank.name not in brought:
            return Mark(False, f"{comes} Drag it on.", "E5")
        strip = tuple(scene.entry_zones(settings, rolled))
        move = Move(battle.move, unit=tank.name, to=answers[tank.name])
        if refusal := tried(settings, rolled, move).refusal:
            return replace(refusal, why=f"That is the right unit. {refusal.why}", shapes=strip)
        return Mark(True, f"{comes} A roll of {edge_roll} is the {edge} edge.", "E5, E8", strip)

    late = " By the ruling in force, nobody rolls on turn 1, the only turn when that saves a low total."
    return Lesson(
        f"A natural {settings.always_on} always arrives",
        ("E5", "E8"),
        f"If the die itself shows {settings.always_on}, the unit arrives, even with a total under "
        f"{settings.arrives_on}.{late if turn > 1 else ''} An arriving unit rolls again for its table edge, "
        "and moves on from there. The numbers round the table are the kit's stand-in for a lost diagram.",
        f"Turn {turn}. {platoon.name} (Troops) rolls {rolls[platoon.name]}. {tank.name} (Heavy Support, "
        f"{settings.heavy_support_bonus:+d}) rolls {rolls[tank.name]}. The edge die shows {edge_roll}. "
        "Drag on whichever arrives, near its edge.",
        lambda answers: positions.drawn_with(settings, table, positions.brought_on(settings, table, answers)),
        positions.tray_spots(settings, table),
        mark,
        ("Look at the die before you add anything.", f"Find the {edge_roll} beside the table."),
        {tank.name: (8, 22)},
        positions.tray_drags(table),
    )


def deep_strike(settings: EvacuationSettings, example: Example) -> Lesson:
    unit = example.unit("Drop squad")
    table, gun = positions.table_of(settings, example, (unit,), turn=2), GUNS["meltagun"]
    arrives = (
        f"the base game's {settings.base_arrives_on}+, from turn {settings.base_first_turn}"
        if settings.deep_strikers == "base-game"
        else "the same roll as the rest"
    )

    def drawn(answers: Answers) -> Scene:
        aim, size = answers["aim"], settings.width / 90
        risk = questions.mishap_chance(settings, table, unit, aim)
        role: Role = "aim" if risk >= RISK else "measure"
        return scene.scene(settings, table, tray=False).plus(
            *scene.draw_reach(settings, gun.range),
            *scene.draw_scatter(settings, table, unit, aim),
            *drawing.drag_ring("aim", aim, "aim", size, 3 * size),
            Label(aim, f"Mishap: {words.percent(risk)}", role, None, "right", (3, 4.5)),
        )

    def mark(answers: Answers) -> Mark:
        aim, due = answers["aim"], table.with_unit(unit.but(drop="due"))
        move = Move(landing.deep_strike, unit=unit.name, to=aim, real_table="safe")
        if refusal := tried(settings, due, move).refusal:
            return refusal
        there, odds = landing.base_to_base(unit, aim), questions.deep_strike(settings, table, unit, aim)
        risk, away = 1 - odds["lands"], measuring.range_to_pad(settings, there)
        in_range = gun.reaches(away)
        why = (
            f"The chance of a mishap is {words.percent(risk)}{', which is too high' if risk >= RISK else ''}. "
            f"On target, it is {words.inches(away)} from the pad{'' if in_range else ': out of range'}."
        )
        line: tuple[Shape, ...] = tuple(scene.draw_range(settings, there, in_range))
        return Mark(risk < RISK and in_range, why, "E9", line, questions.fate_bars(odds))

    return Lesson(
        "Drop in by Deep Strike",
        ("E9",),
        f"A unit with Deep Strike may skip the edges. By the ruling in force, it arrives on {arrives}. "
        "Aim it anywhere, but it often scatters to one of the rings (assumed). Red is a mishap, which may "
        f"destroy it: off the table, on a unit, or within {words.inches(settings.mishap_range)} of an enemy.",
        f"Drag the squad in the middle of the rings to the zone within {words.inches(gun.range)} of the pad, "
        f"with less than {RISK:.0%} chance of a mishap.",
        drawn,
        (Spot("aim", "Aim", (52, 36)),),
        mark,
        (
            "Watch the figure beside the squad. The less red on the rings, the lower it is.",
            "Try above the pad and to the right, as far out as you may.",
        ),
        {"aim": (43, 20)},
        {"aim": "aim"},
    )
