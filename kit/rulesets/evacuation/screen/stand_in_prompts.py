"""A player's turn against the computer: every move, and then one unit's shot, assault or charge at a time."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kit.bots import assault
from kit.core import words
from kit.display import drawing
from kit.display.prompts import Choice, Preview, Prompt
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.screen import attack_prompts, distances, reserve_prompts, turn_end
from kit.rulesets.evacuation.settings import ATTACKER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

OFFERED = 2  # of a unit's attacks, beside the end of the turn. Its card has them all


class Attack(NamedTuple):
    choice: Choice
    foreseen: Preview
    instead: str = ""  # its odds, told after another attack's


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
        others = sorted(rest, key=lambda attack: attack.choice.action not in ("charge", "assault"))[
            : OFFERED - 1
        ]
        choices = (
            replace(first.choice, main=True),
            *(a.choice for a in others),
            turn_end.button(settings, view),
        )
        text = " ".join([first.foreseen.text, *(other.instead for other in others if other.instead)])
        lines = Preview(shapes=first.foreseen.shapes)
        yield Prompt(text, choices=choices, preview=lambda _: lines, for_side=unit.side)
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
        return turn_end.prompt(settings, view, f"{text} No target is in range and sight.")
    done = Choice("Go on to shooting", "finish_moving", main=True)
    return Prompt(text, choices=(done,), for_side=view.playing)


def shot_at(settings: EvacuationSettings, view: Evacuation, unit: Squad, enemy: Squad) -> Preview:
    """A unit's shots at another, with their exact average under the kit's model."""
    shots, rolls = stand_in.shots_at(settings, view, unit, enemy)
    where = ", in cover" if stand_in.cover(view.terrain, enemy.models) else ""
    most, each = stand_in.fighters(settings, unit, enemy)[1].wounds, rolls.chance
    mean = sum(
        min(n, most) * math.comb(shots, n) * each**n * (1 - each) ** (shots - n) for n in range(shots + 1)
    )
    text = (
        f"{unit.name} has {words.count(shots, 'shot')} at {enemy.name}{where}: {mean:.1f} wounds on average."
    )
    return Preview(text, tuple(drawing.measure(unit.centre, enemy.centre, "clear", arrow=True)))


def _exchange(settings: EvacuationSettings, unit: Squad, enemy: Squad) -> str:
    taken, dealt = assault.expected(*stand_in.fighters(settings, unit, enemy))
    return f"{dealt:.1f} wounds dealt and {taken:.1f} taken"


def assault_on(settings: EvacuationSettings, unit: Squad, enemy: Squad) -> Preview:
    """A unit's assault on another, with its exact averages under the kit's model."""
    text = f"{unit.name} can assault {enemy.name}: {_exchange(settings, unit, enemy)}, on average."
    return Preview(text, distances.nearest_line(unit, [enemy], True))


def _assaults(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Iterator[Attack]:
    near = assault.targets(view.units, unit, settings.assault_range)
    for enemy in sorted(near, key=lambda each: assault.gap(unit, each)):
        if stand_in.may_assault(settings, view, unit, enemy):
            choice = Choice(f"Assault {enemy.name}", "assault", {"unit": unit.name, "target": enemy.name})
            instead = f"Or assault: {_exchange(settings, unit, enemy)}."
            yield Attack(choice, assault_on(settings, unit, enemy), instead)


def _attacks(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> list[Attack]:
    """What a unit may attack, likeliest choice first."""
    if unit.side != view.playing or not unit.on_table:
        return []
    this, at_pad, at_units, charges = {"unit": unit.name}, [], [], []
    if stand_in.may_shoot(unit) and not stand_in.charging_has_begun(view):
        for enemy in stand_in.targets(settings, view, unit):
            shoot = Choice(f"Shoot {enemy.name}", "open_fire", {**this, "target": enemy.name})
            at_units.append(Attack(shoot, shot_at(settings, view, unit, enemy)))
        at_units += _assaults(settings, view, unit)
        if unit.side == ATTACKER and stand_in.may_fire_at_pad(settings, view, unit):
            foreseen = attack_prompts.shot_at_pad(settings, view, unit, unit.snaps)
            at_pad.append(Attack(Choice("Fire at the pad", "fire", this), foreseen))
    if unit.side == ATTACKER and stand_in.may_charge(settings, view, unit):
        foreseen = attack_prompts.charge_at_pad(settings, view, unit)
        charges.append(Attack(Choice("Charge the pad", "charge", this), foreseen))
    return [*at_pad, *charges, *at_units]
