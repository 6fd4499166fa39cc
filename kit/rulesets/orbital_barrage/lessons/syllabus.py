"""Orbital Barrage's syllabus, and its lessons on deploying and scoring."""

from dataclasses import replace

from kit.core import words
from kit.display import drawing
from kit.display.prompts import Number, Spot
from kit.lessons.lesson import Answers, Lesson, Mark, Syllabus, tried
from kit.rules.actions import Move
from kit.rulesets.orbital_barrage.lessons.aiming import plot
from kit.rulesets.orbital_barrage.lessons.drill import drill
from kit.rulesets.orbital_barrage.lessons.meteors import dash, hits_and_saves, scatter, who_is_struck
from kit.rulesets.orbital_barrage.lessons.positions import CORE, LANCE, STRIKE, WATCH, set_out, shown
from kit.rulesets.orbital_barrage.rules import battle, scoring, set_up, turns
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Example


def deploy(settings: BarrageSettings, example: Example) -> Lesson:
    dice = ("3", "120", "9", "north", "5", "west")
    table = tried(
        settings, set_out(settings, example, {WATCH: (24, 23)}), Move(set_up.scatter_objectives), dice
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
        f"You are the defender, with {words.points(settings.defender_points)} against {settings.attacker_points:g}. "
        f"Each piece of debris has scattered D{settings.objective_scatter} inches. You deploy within "
        f"{words.inches(settings.deployment_depth)} of your edge, and the attacker walks on from the far one.",
        f"Drag {WATCH} so that it holds the left debris: every model in the blue zone, and one inside the dashed ring.",
        lambda answers: shown(settings, table, {WATCH: answers["to"]}),
        (Spot("to", WATCH, table.unit(WATCH).centre),),
        mark,
        (
            "Every base must be wholly inside the blue zone.",
            "One base must reach the dashed ring round the debris.",
        ),
        {"to": (round(debris.at[0], 1), settings.deployment_depth - 1.5)},
        {drawing.unit_piece(WATCH): "to"},
    )


def score(settings: BarrageSettings, example: Example) -> Lesson:
    places = {WATCH: (12, 9.5), CORE: (36, 9), STRIKE: (37, 15.2), LANCE: (60, 14)}
    table = set_out(settings, example, places, turn=settings.turns, phase="battle")
    lost = tuple(u.but(models=()) for u in example.force(ATTACKER) if u.name not in places)
    table = table.but(units=(*table.units, *lost))
    after = tried(settings, table, Move(turns.end_turn), ("1",)).state
    ledger = scoring.score(settings, after)

    def mark(answers: Answers) -> Mark:
        total = f"The score is defender {ledger[DEFENDER]}, attacker {ledger[ATTACKER]}."
        lines = " ".join(f"{entry.reason} ({entry.side} {entry.points:+d})." for entry in ledger.entries)
        right = all(answers[side] == ledger[side] for side in SIDES)
        return Mark(right, f"{total} {lines} {ledger.notes[0]}", "B13", scene=shown(settings, after))

    return Lesson(
        "Score the ending",
        ("B12", "B13", "B14"),
        f"After turn {settings.turns}, each piece of debris that one side alone holds is tagged. It is worth "
        f"{settings.objective_vp} VP, and holding {settings.goal} is worth {settings.goal_vp} more. The defender gets "
        f"{settings.break_vp} more if the attacker has lost {settings.break_percent}% of its order dice (assumed).",
        f"Turn {settings.turns} ends, with no extra turn. The attacker has lost {len(lost)} of its "
        f"{words.count(len(table.force(ATTACKER)), 'order die', 'order dice')}. What is the score?",
        lambda _: shown(settings, table),
        tuple(Number(side, f"{side.title()}'s VP", 0, 0, 20) for side in SIDES),
        mark,
        ("Debris with both sides in range is nobody's.", "Is the attacker broken?"),
        {side: ledger[side] for side in SIDES},
    )


SYLLABUS = Syllabus((deploy, scatter, who_is_struck, hits_and_saves, dash, plot, score), drill)
