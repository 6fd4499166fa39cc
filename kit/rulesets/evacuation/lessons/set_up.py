"""Lessons on setting up: the defenders, the armies and the Lead Element."""

from dataclasses import replace

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Spot, pick_name
from kit.display.scene import Shape
from kit.lessons.lesson import Answers, Lesson, Mark, tried
from kit.rules import forces
from kit.rules.actions import Move
from kit.rulesets.evacuation.lessons import positions
from kit.rulesets.evacuation.rules import army, battle, measuring, set_up
from kit.rulesets.evacuation.screen import distances
from kit.rulesets.evacuation.settings import ATTACKER, SLOTS, EvacuationSettings
from kit.rulesets.evacuation.state import Example


def deploy(settings: EvacuationSettings, example: Example) -> Lesson:
    unit = example.unit("Alpha").moved((58, 37))
    table = positions.table_of(settings, example).but(units=(unit, example.unit("Sentries").moved((17, 15))))
    near, far = (words.inches(settings.zone_range(scout)) for scout in (False, True))

    def mark(answers: Answers) -> Mark:
        refusal = tried(settings, table, Move(battle.move, unit=unit.name, to=answers["to"])).refusal
        line = distances.furthest_line(settings, unit.moved(answers["to"]), not refusal)
        if refusal:
            return replace(refusal, shapes=line)
        why = f"Every model is within {near}. The Sentries may stand further out, because they have Scout."
        return Mark(True, why, "E3", line)

    return Lesson(
        "Guard the pad",
        ("E3", "E2"),
        "The attacker wins by destroying the landing pad. Otherwise the defender wins: nothing else scores. "
        f"Defenders start within {near} of the pad, or {far} if they have the Scout rule. "
        f"By the ruling in force, measure from its {settings.measured_from}.",
        f"You are the defender. {unit.name} does not have Scout. Drag it to where it may start, then press Check.",
        lambda answers: positions.drawn_with(settings, table, [unit.moved(answers["to"])]),
        (Spot("to", unit.name, unit.centre),),
        mark,
        ("The outer blue zone is only for Scouts.", "Every model must reach the inner zone."),
        {"to": (settings.pad[0], settings.pad_depth + 3)},
        {drawing.unit_piece(unit.name): "to"},
    )


def armies(settings: EvacuationSettings, example: Example) -> Lesson:
    mortars = example.unit("Gun teams").but(name="Mortars", points=100)
    listed = [unit for unit in example.force(ATTACKER) if unit.name not in ("Drop squad", "Riders")]
    dearer = [unit.but(points=unit.points + 300) if unit.slot == "hq" else unit for unit in listed]
    units = positions.in_rows(settings, [*dearer, mortars])
    table, allowed = positions.table_of(settings, example, units), settings.allowance(ATTACKER)
    captions = {unit.name: f"{SLOTS[unit.slot]}\n{words.points(unit.points)}" for unit in units}

    def mark(answers: Answers) -> Mark:
        name = answers["unit"]
        after = tried(settings, table, Move(army.remove_unit, unit=name)).state
        if faults := " ".join(army.faults(settings, after)):
            return Mark(False, f"{name} will not do. {faults}", "E1", positions.red_rings(table.unit(name)))
        heavy = army.taken(after, ATTACKER, "heavy-support")
        why = f"That leaves {words.points(forces.spent(after, ATTACKER))}, and {heavy} Heavy Support."
        return Mark(True, why, "E1")

    return Lesson(
        "Choose the armies",
        ("E1",),
        f"The defender has {words.points(settings.points)}, and the attacker {settings.attacker_bonus:g}% more: "
        f"{allowed:g}. Both follow the force chart: {settings.fewest_hq} to {settings.most_hq} HQ, "
        f"{settings.fewest_troops} to {settings.most_troops} Troops, and up to {settings.most_others} each of "
        "Elites, Fast Attack and Heavy Support.",
        f"This attacking army costs {forces.spent(table, ATTACKER):g} stand-in points. "
        "Tap one unit to leave at home, so that the rest are legal.",
        lambda _: positions.draw_line_up(settings, units, captions),
        (pick_name("unit", "Leave out", captions, ""),),
        mark,
        ("Count the Heavy Support units.", "It must also save enough points."),
        {"unit": "Tank hunter"},
    )


def lead_element(settings: EvacuationSettings, example: Example) -> Lesson:
    choices = [example.unit(name) for name in ("Riders", "Platoon", "Sentinels")]
    table = positions.table_of(settings, example, choices).but(phase="lead")
    others = [unit for unit in example.force(ATTACKER) if unit not in choices]
    kinds = words.listed(
        f"{unit.name} is {SLOTS[unit.slot]}{' with Scout' if unit.scout else ''}" for unit in choices
    )

    def mark(answers: Answers) -> Mark:
        after, lines = table, tuple[Shape, ...]()
        for unit in positions.brought_on(settings, table, answers):
            after, _, refusal = tried(settings, after, Move(battle.move, unit=unit.name, to=unit.centre))
            far_enough = all(measuring.apart(unit, each) >= settings.lead_gap for each in table.standing())
            lines = distances.nearest_line(unit, table.standing(), far_enough or not refusal)
            if refusal:
                if unit.may_lead and not after.attackers:
                    return replace(refusal, shapes=lines)
                why = f"{refusal.why} Drag it back above the table."
                return replace(refusal, why=why, shapes=positions.red_rings(unit))
        whole_army = after.but(units=(*after.units, *others))
        _, said, refusal = tried(settings, whole_army, Move(set_up.start_battle), ("2", "5"))
        if refusal:
            return replace(refusal, why=f"{refusal.why} Drag a unit down from above the table.")
        return Mark(
            True, f"{after.attackers[0].name} leads, and the rest wait in reserve. {said}", "E4, E10", lines
        )

    return Lesson(
        "Only one attacker starts",
        ("E4", "E10"),
        "The attacker starts with just a Lead Element: one Troops unit, with its transport if it has one, or one "
        f"unit with Scout. It stands at least {words.inches(settings.lead_gap)} from every defender. "
        "Then both players roll a die for the first turn.",
        f"{kinds}. Drag one that may lead from above the table to a legal place.",
        lambda answers: positions.drawn_with(settings, table, positions.brought_on(settings, table, answers)),
        positions.tray_spots(settings, table),
        mark,
        (
            "Fast Attack may lead only with Scout.",
            "Keep every model in the Lead Element's zone, along the far edge.",
        ),
        {"Platoon": (62, 40)},
        positions.tray_drags(table),
    )
