"""The drill: what does this unit need to arrive?"""

from collections.abc import Iterator
from random import Random

from kit.core import words
from kit.display.prompts import Pick
from kit.display.scene import Area, Disc, Handle, Label, Scene, Shape
from kit.lessons.lesson import Answers, Lesson, Mark
from kit.rules import geometry
from kit.rules.dice import D6
from kit.rules.geometry import Point
from kit.rulesets.evacuation.lessons import positions
from kit.rulesets.evacuation.lessons import reserve_sums as sums
from kit.rulesets.evacuation.rules import reserves
from kit.rulesets.evacuation.settings import ATTACKER, EvacuationSettings
from kit.rulesets.evacuation.state import Example, Squad

TURNS = (1, 1, 2, 2, 2, 3, 3, 4, 5)
_TWO, _FOUR = ((-1, -1), (1, 1)), ((-1, -1), (1, 1), (-1, 1), (1, -1))
PIPS = {
    1: ((0, 0),),
    2: _TWO,
    3: (*_TWO, (0, 0)),
    4: _FOUR,
    5: (*_FOUR, (0, 0)),
    6: (*_FOUR, (-1, 0), (1, 0)),
}


def _dice(
    settings: EvacuationSettings, unit: Squad, turn: int, below: Point, marked: bool
) -> Iterator[Shape | Handle]:
    """A die for each face, to tap. Once marked, each has its total, and those that arrive are gold."""
    for face in range(1, D6.sides + 1):
        x, y = at = below[0] + 3.4 * (face - (D6.sides + 1) / 2), below[1]
        outline = geometry.rectangle(x - 1, y - 1, x + 1, y + 1)
        arrives = sums.arrives(settings, unit, turn, face)
        yield Area(outline, "gain" if marked and arrives else "loss")
        yield from (Disc((x + 0.55 * dx, y + 0.55 * dy), 0.17, "handle") for dx, dy in PIPS[face])
        yield Handle(f"die:{face}", at, "", outline=outline)
        if marked:
            told = f"Total {sums.total(settings, unit, turn, face)}\n{'arrives' if arrives else 'waits'}"
            yield Label(at, told, "measure" if arrives else "note", sits="below", clear=(1, 1.2))


def drill(settings: EvacuationSettings, example: Example, random: Random) -> Lesson:
    turn = random.choice([turn for turn in TURNS if turn > 1 or settings.first_turn_reserves == "yes"])
    unit, (x, y) = random.choice(example.force(ATTACKER)), (settings.width / 2, settings.depth / 2)
    rules = {rule: random.random() < 0.3 for rule in ("transport", "scout", "move_through_cover")}
    rules["transport"] &= unit.size > 1
    slot = "troops" if unit.slot == "fast-attack" and random.random() < 0.3 else unit.slot
    unit = unit.but(slot=slot, deep_strike=False, **rules).moved((x, y + 4.5))
    needed, (bought, *has) = reserves.need(settings, unit, turn), positions.traits(unit)
    faces = {str(face): str(reserves.Need(face, "", "")) for face in range(1, D6.sides + 1)}
    faces["1"] = "Any roll"
    extras = f", with {words.listed(has)}".replace("Transport", "a transport") if has else ""

    def drawn(marked: bool) -> Scene:
        table = positions.draw_line_up(settings, [unit], {unit.name: ", ".join([bought, *has])})
        return table.plus(*_dice(settings, unit, turn, (x, y - 3.5), marked))

    def mark(answers: Answers) -> Mark:
        total = sums.total(settings, unit, turn, needed.face)
        why = f"It needs {faces[str(needed.face)].lower()}, with {sums.modifiers_in_words(settings, unit, turn)}."
        if total < settings.arrives_on:
            why += f" That totals only {total}, but a natural {settings.always_on} always arrives."
        elif total > settings.arrives_on and needed.face > reserves.SURE:
            why += " By the ruling in force, a 1 always fails."
        return Mark(answers["needs"] == str(needed.face), why, needed.rule, scene=drawn(True))

    return Lesson(
        "Drill: what does it need?",
        ("E5", "E6", "E7"),
        f"A unit arrives on a total of {settings.arrives_on} or more, or on a natural {settings.always_on}. "
        f"Add {sums.every_modifier(settings)}.",
        f"Turn {turn}. {unit.name} was bought as {bought}{extras}. Tap the lowest die that brings it on.",
        lambda _: drawn(False),
        (Pick("needs", "Needs", "", faces),),
        mark,
        (f"This unit rolls with {sums.modifiers_in_words(settings, unit, turn)}.",),
        {"needs": str(needed.face)},
        focus=((x, y), 3),
    )
