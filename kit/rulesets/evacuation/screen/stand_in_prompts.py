"""A player's turn against the computer: the shots and charges that the kit's model allows."""

from collections.abc import Iterator
from dataclasses import replace

from kit.bots import firefight
from kit.core import words
from kit.display.prompts import Choice, Prompt
from kit.rulesets.evacuation.bots import stand_in
from kit.rulesets.evacuation.rules import attacks, measuring
from kit.rulesets.evacuation.screen import attack_prompts
from kit.rulesets.evacuation.settings import ATTACKER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad


def advice(settings: EvacuationSettings, view: Evacuation) -> str:
    if stand_in.shooting_has_begun(view):
        return "Moving is over for this turn."
    then = "Then shoot, and charge last." if view.playing == ATTACKER else "Then shoot."
    new = [
        f"{unit.name} {words.inches(unit.move)}"
        for unit in view.attackers
        if view.entry_edge(unit) and not unit.has_moved
    ]
    entering = f"A new unit has no ring, and measures from its edge: {', '.join(new)}. " if new else ""
    return (
        "First drag every unit that you want to move. Past its ring is a run, and costs its shot. "
        f"{entering}{then} Guns reach {words.inches(settings.gun_range)}."
    )


def prompts(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    """Each unit's shots and charges: the first unit's open, and the rest folded under their names."""
    units = (unit for unit in view.standing() if unit.side == view.playing)
    able = [(unit, prompt) for unit in units if (prompt := _options(settings, view, unit)).choices]
    for place, (unit, prompt) in enumerate(able):
        named = replace(prompt, text=f"{unit.name}: {prompt.text}")
        yield replace(prompt, folded=unit.name) if place else named


def _options(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Prompt:
    this, choices, told = {"unit": unit.name}, [], []
    if stand_in.may_shoot(unit) and not stand_in.charging_has_begun(view):
        if enemies := firefight.targets(settings, view, unit.side, unit.centre):
            told.append(f"{words.count(stand_in.shots(settings, unit), 'shot')} at a unit.")
            choices += [Choice(f"Shoot {e.name}", "open_fire", {**this, "target": e.name}) for e in enemies]
        if unit.side == ATTACKER and unit.gun:
            volley, why = attacks.aim(settings, unit, snap=unit.snaps)
            if not why:
                guns = words.count(volley.count, volley.weapon.name) + (", snap shot" if unit.snaps else "")
                told.append(f"{guns} at the pad: {attack_prompts.chances(settings, view, volley)}")
                choices.append(Choice("Fire at the pad", "fire", this))
    if unit.side == ATTACKER and stand_in.may_charge(settings, view, unit):
        away = words.inches(measuring.range_to_pad(settings, unit))
        told.append(f"{words.count(unit.bombs_left, 'melta bomb')}, {away} from the pad.")
        choices.append(Choice("Charge the pad", "charge", this))
    return Prompt(" ".join(told), choices=tuple(choices))
