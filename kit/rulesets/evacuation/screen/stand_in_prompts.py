"""A player's turn against the computer: every move, and then one unit's shot or charge at a time."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kit.bots import firefight
from kit.core import words
from kit.display import drawing
from kit.display.prompts import Choice, Preview, Prompt
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import attacks
from kit.rulesets.evacuation.screen import attack_prompts, reserve_prompts, turn_end
from kit.rulesets.evacuation.settings import ATTACKER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

OFFERED = 2  # of a unit's attacks, beside the end of the turn. Its card has them all


class Attack(NamedTuple):
    choice: Choice
    foreseen: Preview


def queue(settings: EvacuationSettings, view: Evacuation) -> list[tuple[Squad, list[Attack]]]:
    """The units that can attack, in the order that they are offered. A charge ends the shooting, so it comes last."""
    able = [(unit, found) for unit in view.standing() if (found := _attacks(settings, view, unit))]
    return sorted(able, key=lambda pair: pair[1][0].choice.action == "charge")


def prompts(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    able = queue(settings, view)
    if not stand_in.shooting_has_begun(view):
        yield _moving(settings, view, anybody_can_attack=bool(able))
    elif able:
        unit, (first, *rest) = able[0]
        others = (attack.choice for attack in rest[: OFFERED - 1])
        choices = (replace(first.choice, main=True), *others, turn_end.button(settings, view))
        lines = Preview(shapes=first.foreseen.shapes)
        yield Prompt(first.foreseen.text, choices=choices, preview=lambda _: lines, for_side=unit.side)
    else:
        yield turn_end.prompt(settings, view, "Nobody else can shoot.")
    for unit, found in able:
        yield from (replace(_alone(attack), folded=unit.name) for attack in found)


def card(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Iterator[Prompt]:
    """Every attack that a unit may make now."""
    return map(_alone, _attacks(settings, view, unit))


def _alone(attack: Attack) -> Prompt:
    return Prompt(attack.foreseen.text, choices=(attack.choice,))


def _moving(settings: EvacuationSettings, view: Evacuation, anybody_can_attack: bool) -> Prompt:
    if view.entering:
        text = f"{reserve_prompts.arrivals(view, 'Drag on')} The others may move too."
    elif any(unit.side == view.playing and not unit.has_moved for unit in view.standing()):
        text = "Drag any unit that should move. Past its ring is a run, which costs its shot."
    else:
        text = "Nobody is left to move."
    if not anybody_can_attack:
        return turn_end.prompt(settings, view, f"{text} No target is in range.")
    done = Choice("Go on to shooting", "finish_moving", main=True)
    return Prompt(text, choices=(done,), for_side=view.playing)


def shot_at(settings: EvacuationSettings, unit: Squad, enemy: Squad) -> Preview:
    """A unit's shots at another, with their exact odds under the kit's model."""
    shots, each = stand_in.shots(settings, unit), questions.shot_wounds(settings)
    text = (
        f"{unit.name} has {words.count(shots, 'shot')} at {enemy.name}: "
        f"{words.percent(1 - (1 - each) ** shots)} to wound it."
    )
    return Preview(text, tuple(drawing.measure(unit.centre, enemy.centre, "clear", arrow=True)))


def _attacks(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> list[Attack]:
    """What a unit may attack, likeliest choice first."""
    if unit.side != view.playing or not unit.on_table:
        return []
    this, at_pad, at_units, charges = {"unit": unit.name}, [], [], []
    if stand_in.may_shoot(unit) and not stand_in.charging_has_begun(view):
        for enemy in firefight.targets(settings, view, unit.side, unit.centre):
            shoot = Choice(f"Shoot {enemy.name}", "open_fire", {**this, "target": enemy.name})
            at_units.append(Attack(shoot, shot_at(settings, unit, enemy)))
        if unit.side == ATTACKER and unit.gun and not attacks.aim(settings, unit, snap=unit.snaps)[1]:
            foreseen = attack_prompts.shot_at_pad(settings, view, unit, unit.snaps)
            at_pad.append(Attack(Choice("Fire at the pad", "fire", this), foreseen))
    if unit.side == ATTACKER and stand_in.may_charge(settings, view, unit):
        foreseen = attack_prompts.charge_at_pad(settings, view, unit)
        charges.append(Attack(Choice("Charge the pad", "charge", this), foreseen))
    return [*at_pad, *charges, *at_units]
