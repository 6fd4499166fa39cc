"""The lessons on taking the spy alive (S9 to S12)."""

from collections.abc import Sequence
from itertools import count

from kit.analysis.odds import Odds
from kit.core import words
from kit.display.prompts import Pick
from kit.display.scene import Label, Path, Scene
from kit.lessons.lesson import Answers, Lesson, Mark, guess, guessed, tried
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rulesets.spy_shuttle.lessons import positions
from kit.rulesets.spy_shuttle.lessons.positions import RED, SHUTTLE, TIE
from kit.rulesets.spy_shuttle.odds import questions
from kit.rulesets.spy_shuttle.odds.questions import CONDITIONS, Tokens
from kit.rulesets.spy_shuttle.rules import damage, scoring, shooting, targets
from kit.rulesets.spy_shuttle.rules.combat_dice import DEFENCE
from kit.rulesets.spy_shuttle.rules.damage import Harm
from kit.rulesets.spy_shuttle.rules.ships import Kind, craft
from kit.rulesets.spy_shuttle.rules.targets import Shot
from kit.rulesets.spy_shuttle.screen import scene
from kit.rulesets.spy_shuttle.settings import REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Example, Ship

HOLD = "hold"
NEARLY = 0.95  # a shot with this share of the best chance is right too
MIDDLE = (900.0, 460.0)
SQUAD: tuple[tuple[str, Kind, bool], ...] = (
    (RED, "xwing", False),
    ("Green 1", "awing", False),
    ("Blue 1", "bwing", True),
    ("Red 2", "xwing", False),
    ("Gold 1", "ywing", False),
)


def crippled_at(settings: ShuttleSettings) -> int:
    shuttle = craft(settings, "shuttle")
    return next(taken for taken in count() if damage.condition(shuttle, Harm(taken)) != "moving")


def damage_track(settings: ShuttleSettings) -> str:
    whole = settings.shuttle_shields + settings.shuttle_hull
    return f"The shuttle is crippled at {crippled_at(settings)} damage, and destroyed at {whole}."


def closing(name: str, kind: Kind, ion: bool, bearing: float, length: float) -> Ship:
    """A rebel that faces the middle of the table, from this far off."""
    return positions.rebel(name, kind, geometry.towards(MIDDLE, bearing, length), bearing + 180, ion=ion)


def _shot(settings: ShuttleSettings, table: Ambush, ship: Ship, target: str = SHUTTLE) -> Shot:
    """A ship's shot, with its ion weapon if it has one."""
    return targets.shot(settings, table, ship, table.unit(target), targets.weapons(settings, ship)[-1])


def _odds(settings: ShuttleSettings, shot: Shot) -> Odds[str]:
    left = questions.through(shot.attack, shot.agility, Tokens(focus=bool(shot.attacker.focus)))
    after = questions.harm_after(settings, craft(settings, "shuttle"), shot.target.harm, shot.weapon, left)
    return questions.conditions(settings, after)


def _drawn(settings: ShuttleSettings, table: Ambush, shots: Sequence[Shot]) -> Scene:
    return scene.pieces(settings, table).plus(*(shape for shot in shots for shape in scene.draw_shot(shot)))


def too_hard(settings: ShuttleSettings, example: Example) -> Lesson:
    shuttle = positions.shuttle(settings, MIDDLE, damage=crippled_at(settings) - 1)
    table = positions.position("combat", shuttle, closing(RED, "xwing", False, 270, 150).but(focus=1))
    shot = _shot(settings, table, table.unit(RED))
    odds = _odds(settings, shot)

    def mark(answers: Answers) -> Mark:
        right, told = guessed(answers, odds["destroyed"])
        why = f"{told} A big attack risks the capture. You may leave a focus unspent, or hold fire."
        each = "\n".join(f"{words.percent(odds[condition])} {condition}" for condition in CONDITIONS)
        return Mark(right, why, "S9", (Label(MIDDLE, each, "measure", None, "right", (50, 50)),))

    return Lesson(
        "Do not hit too hard",
        ("S9",),
        f"With no speed left the shuttle is crippled, and the spy can be taken alive. {damage_track(settings)} "
        "Half of an attack die's faces hit, or three quarters if you spend a focus token. "
        f"A defence die dodges one hit {DEFENCE.symbols.count('evade')} times in {DEFENCE.sides}. "
        "Each hit that is not dodged does 1 damage, and a few do 2.",
        f"It has taken {shuttle.harm.damage} damage. {RED} fires {shot.attack} dice with a focus, against "
        f"{words.count(shot.agility, 'defence die', 'defence dice')}. Guess the chance that this destroys it.",
        lambda _: _drawn(settings, table, [shot]),
        (guess(start=20),),
        mark,
        (f"It has {shuttle.hull_left(settings)} hull left. How many hits do you expect?",),
        {"guess": round(100 * odds["destroyed"])},
        focus=((MIDDLE[0] - 60, MIDDLE[1]), 3.5),
    )


def who_fires(
    settings: ShuttleSettings, table: Ambush, title: str, teaches: str, hints: tuple[str, ...]
) -> Lesson:
    shots = {ship.name: _shot(settings, table, ship) for ship in table.force(REBELS)}
    odds = {name: _odds(settings, shot) for name, shot in shots.items()}
    odds[HOLD] = questions.conditions(settings, Odds([(table.shuttle.harm, 1.0)]))
    best = max(reversed(odds), key=lambda name: round(odds[name]["crippled"], 9))
    kind, now = craft(settings, "shuttle"), table.shuttle.harm
    spared = [
        n for n, s in shots.items() if s.weapon.ion and damage.ion_spares(settings, kind, now, s.weapon)
    ]
    options = {
        name: f"{name}: {shot.weapon.name if shot.weapon.ion else f'{shot.attack} dice'}"
        for name, shot in shots.items()
    } | {HOLD: "Hold fire"}

    def chances(name: str) -> Label:
        text = "\n".join(f"{words.percent(odds[name][each])} {each}" for each in ("crippled", "destroyed"))
        return Label(table.unit(name).base.at, text, "measure", None, "above", (28, 28))

    def mark(answers: Answers) -> Mark:
        name = answers["who"]
        crippled, destroyed = (words.percent(odds[name][each]) for each in ("crippled", "destroyed"))
        right = odds[name]["crippled"] >= NEARLY * odds[best]["crippled"]
        why = f"After {name}'s shot it is crippled {crippled} of the time, and destroyed {destroyed}."
        why += "" if right else " There is a better choice."
        if name == HOLD:
            why = (
                "It is crippled already, so leave it be." if right else "It is still moving, and will fly on."
            )
        rule = "S10" if name in spared else "S9"
        lines = (Path(shot.sight.line, "clear") for shot in shots.values() if shot.sight)
        return Mark(right, why, rule, (*lines, *map(chances, shots)), scene=scene.pieces(settings, table))

    return Lesson(
        title,
        ("S9", "S10"),
        teaches,
        f"It has taken {table.shuttle.harm.damage} damage, and nobody has a token. "
        "Tap the ship that is likeliest to leave it crippled, or hold fire.",
        lambda _: _drawn(settings, table, list(shots.values())),
        (Pick("who", "", "", options),),
        mark,
        hints,
        {"who": best},
        focus=(MIDDLE, 1.35 if max(s.sight.range for s in shots.values() if s.sight) > 2 else 2),
    )


def ion(settings: ShuttleSettings, example: Example) -> Lesson:
    shuttle = positions.shuttle(settings, MIDDLE, damage=crippled_at(settings) - settings.ion_speed)
    places = ((270, 150), (55, 240), (120, 240))
    ships = (closing(*ship, *place) for ship, place in zip(SQUAD, places, strict=False))
    hull = shuttle.hull_left(settings)
    later = "also protects" if settings.ion_protects == "crippled-too" else "does not protect"
    teaches = (
        f"The shuttle is down to speed {settings.ion_speed}. "
        "Now any ion cannon hit cripples it, and never destroys it. "
        f"(An ion hit does only 1 damage, so with {hull} hull left it never could.) "
        f"By the ruling in force, this {later} a shuttle that is already crippled."
    )
    hints = ("More dice hit more often, but can do too much.", "One weapon cannot do too much.")
    return who_fires(
        settings, positions.position("combat", shuttle, *ships), "Stop it with ion", teaches, hints
    )


def one_too_many(settings: ShuttleSettings, example: Example) -> Lesson:
    shuttle = positions.shuttle(settings, MIDDLE, damage=crippled_at(settings))
    tie = positions.escort(settings, (MIDDLE[0] + 25, MIDDLE[1] + 115), 200, damage=1)
    table = positions.position("combat", shuttle, tie, positions.rebel(RED, "xwing", (735, 510), 90))
    shots = {name: _shot(settings, table, table.unit(RED), name) for name in (SHUTTLE, TIE)}

    def mark(answers: Answers) -> Mark:
        if (name := answers["target"]) == HOLD:
            return Mark(False, scoring.score(settings, table).verdict.replace(" (S11)", ""), "S11")
        dice = " ".join(["hit"] * shots[name].attack), " ".join(["blank"] * shots[name].agility)
        after = tried(settings, table, Move(shooting.fire, unit=RED, target=name), dice).state
        right, points = scoring.outcome(settings, after) == "captured", scoring.score(settings, after)[REBELS]
        why = (
            f"The last escort is gone, so the spy is captured, for {words.count(points, 'point')}."
            if right
            else f"That kills the spy. The rebels win, but with {words.count(points, 'point')}, "
            f"not {settings.capture_points}."
        )
        wreck = Label(table.unit(name).base.at, f"{name} destroyed", "aim")
        return Mark(right, why, "S12", scene=scene.pieces(settings, after).plus(wreck))

    return Lesson(
        "One shot too many",
        ("S11", "S12"),
        f"Destroy the shuttle and the rebels win, for {words.count(settings.kill_points, 'point')} "
        "on top of the normal Mission Points. "
        "They may then break off or fight on. Cripple it and destroy every escort, and they capture the spy, "
        f"for {settings.capture_points}.",
        f"The shuttle is crippled, and {TIE} is the last escort. "
        f"Suppose that {RED} hits with every die, and none is dodged. "
        "Tap the target that scores most.",
        lambda _: _drawn(settings, table, list(shots.values())),
        (Pick("target", "", "", {SHUTTLE: SHUTTLE, TIE: TIE, HOLD: "Hold fire"}),),
        mark,
        ("A crippled shuttle is going nowhere, but it can still be destroyed.",),
        {"target": TIE},
        focus=((MIDDLE[0] - 60, MIDDLE[1] + 50), 3),
    )


LESSONS = (too_hard, ion, one_too_many)
