"""Lessons on how the game is won: the pad and the last shuttle."""

from kit.core import words
from kit.display.charts import chance_bars
from kit.display.prompts import Ticks
from kit.lessons.lesson import Answers, Lesson, Mark, guess, guessed
from kit.rules.game_length import chance_played
from kit.rules.table_dice import TableDice
from kit.rulesets.evacuation.lessons import positions
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import pad
from kit.rulesets.evacuation.rules.weapons import GUNS, Weapon
from kit.rulesets.evacuation.screen.scene import scene
from kit.rulesets.evacuation.settings import SHUTTLE_ROLLS, EvacuationSettings
from kit.rulesets.evacuation.state import Example


def _hit(settings: EvacuationSettings, weapon: Weapon, first: int, second: int) -> tuple[bool, str]:
    """Whether a hit with these two dice removes a structure point, and why."""
    dice = TableDice("lesson", [str(first), str(second)])
    harm = pad.penetrate(settings, weapon, 1, dice)
    lost = pad.structure_lost(settings, harm, dice)
    total = f"{weapon.strength} + {first} = {weapon.strength + first}"
    if not any(harm):
        return False, f"{total} is under the Armour, so the second die does not count"
    does, needs = (
        ("glances", settings.glancing_on) if harm.glancing else ("penetrates", settings.penetrating_on)
    )
    removes = "it removes a point" if lost else "nothing is lost"
    return bool(lost), f"{total} {does}. That needs {words.a(needs)} and rolls {second}, so {removes}"


def harm_the_pad(settings: EvacuationSettings, example: Example) -> Lesson:
    shots = {
        "Platoon": ((10, 16), GUNS["krak-missile"], 6, 6),
        "Sentinels": ((22, 40), GUNS["lascannon"], 5, 5),
        "Gun teams": ((50, 40), GUNS["lascannon"], 6, 4),
        "Veterans": ((62, 16), GUNS["krak-missile"], 5, 6),
    }
    units = [example.unit(name).moved(at) for name, (at, *_) in shots.items()]
    table = positions.table_of(settings, example, turn=5).but(units=tuple(units), terrain=())
    results = {name: _hit(settings, gun, first, second) for name, (_, gun, first, second) in shots.items()}
    harmful = [name for name, (lost, _) in results.items() if lost]
    captions = {
        name: f"Strength {gun.strength}\nRolls {first}, then {second}"
        for name, (_, gun, first, second) in shots.items()
    }

    def mark(answers: Answers) -> Mark:
        if wrong := positions.wrongly_ticked(units, answers, harmful):
            why = " ".join(f"{unit.name}: {results[unit.name][1]}." for unit in wrong)
            return Mark(False, why, "E12", positions.red_rings(*wrong))
        after = table.but(damage=len(harmful))
        why = f"{words.listed(harmful)} remove a point each, which leaves {after.structure(settings)}."
        return Mark(True, why, "E12", scene=positions.captioned(scene(settings, after, tray=False), captions))

    return Lesson(
        "Crack the pad",
        ("E12",),
        f"The pad has Armour {settings.armour} and {words.count(settings.structure, 'structure point')}, "
        "and falls at 0. For each hit, add a die to the weapon's Strength: "
        f"exactly {settings.armour} glances, and more "
        f"penetrates (assumed). Then roll again. A glance removes a point on a {settings.glancing_on}, "
        f"and a penetrating hit on {settings.penetrating_on} or more.",
        "Each unit has hit the pad once, and rolled both dice. Tap every unit that removes a point.",
        lambda _: positions.captioned(scene(settings, table, tray=False), captions),
        (Ticks("units", "Removes a point", (), tuple(shots), ordered=False),),
        mark,
        ("Add each unit's first die to its Strength.", f"A total under {settings.armour} does nothing."),
        {"units": tuple(harmful)},
    )


def last_shuttle(settings: EvacuationSettings, example: Example) -> Lesson:
    late = settings.turns + 2
    closing = [example.unit(name).moved(at) for name, at in example.later.items()]
    table = positions.table_of(settings, example, closing, settings.turns).but(damage=settings.structure - 1)
    length = questions.EvacuationOdds(settings).game_length()
    played = {turn: chance_played(length, turn) for turn in range(settings.turns, late + 3)}

    def mark(answers: Answers) -> Mark:
        right, told = guessed(answers, played[late])
        why = f"{told} The roll must fail on turn {settings.turns}, and again on turn {settings.turns + 1}."
        chart = chance_bars("Chance that the game reaches each turn", played, str(late))
        return Mark(right, why, "E11", chart=chart)

    return Lesson(
        "The last shuttle",
        ("E11", "E2"),
        f"From turn {settings.turns}, each turn brings one roll by the defender. On {settings.leaves_on} or more the "
        "last shuttle leaves, and the defender wins, however damaged the pad is. There is no last turn. "
        f"By the ruling in force, the roll comes {SHUTTLE_ROLLS[settings.shuttle_roll].lower()}.",
        f"It is turn {settings.turns}, and the attacker needs until turn {late} to finish the pad. "
        f"Guess the chance that the game reaches turn {late}.",
        lambda _: scene(settings, table, tray=False),
        (guess(),),
        mark,
        ("How often does one roll fail?", f"There are two rolls before turn {late}."),
        {"guess": round(100 * played[late])},
    )
