"""A player's turn by the rulebook: the ways to attack the pad, each with its odds before the dice are rolled."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, get_args

from kit.core import words
from kit.core.frozen import arguments_of, checked
from kit.display.prompts import Choice, Number, Pick, Preview, Prompt, Switch
from kit.rulesets.evacuation.odds import forecast, questions
from kit.rulesets.evacuation.rules import attacks, measuring
from kit.rulesets.evacuation.rules.pad import Volley
from kit.rulesets.evacuation.rules.weapons import GUN_NAMES, MELTA_BOMB, MOST_WEAPONS, Special
from kit.rulesets.evacuation.screen import scene
from kit.rulesets.evacuation.settings import ATTACKER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

SPECIALS = {"none": "None"} | {special: special.title() for special in get_args(Special)}
SPECIALS["melta"] = "Melta, in half range"
_DISTANCES = {
    "measured": "As measured on screen",
    "in-range": "In range on our table",
    "half-range": "In half range on our table",
}
_SNAP = Switch("snap", "Heavy, and moved", False)


def _pick(units: Mapping[str, str]) -> Pick:
    return Pick("unit", "Unit", next(iter(units)), units)


def chances(settings: EvacuationSettings, view: Evacuation, volley: Volley, reaches: float = 1) -> str:
    before = view.structure(settings)
    left = questions.structure_left(settings, [volley], before)
    harms, destroys = (words.percent(reaches * chance) for chance in (1 - left[before], left[0]))
    return f"{harms} to damage, {destroys} to destroy (assumed rules)."


def advice(settings: EvacuationSettings, view: Evacuation) -> str:
    if view.playing == ATTACKER:
        return "Drag units to move them, then attack the pad."
    return "Drag a unit to move it. Tap one to record losses."


def prompts(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    if view.playing == ATTACKER:
        yield from _attacks(settings, view)
    for line in forecast.outlook(settings, view):
        yield Prompt(line, folded="Worst-case odds that the pad holds out")


def _attacks(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    def shot(answers: Mapping[str, Any]) -> Preview:
        given = dict(checked(arguments_of(attacks.fire, 2), answers))
        unit = view.unit(given.pop("unit"))
        volley, why = attacks.aim(settings, unit, **given)
        line = scene.draw_range(settings, unit, not why) if given["distance"] == "measured" else ()
        return Preview(why or chances(settings, view, volley), tuple(line))

    units = sorted(view.attackers, key=lambda unit: measuring.range_to_pad(settings, unit))
    everyone = {unit.name: unit.name for unit in units}
    armed = [(unit, unit.gun) for unit in units if unit.gun and attacks.may_fire(unit)]
    armed.sort(key=lambda pair: bool(attacks.aim(settings, pair[0])[1]))
    fire = Choice("Fire", "fire")
    if armed:
        ready = {unit.name: f"{unit.name}: {words.count(unit.weapons_left, gun.name)}" for unit, gun in armed}
        own = Prompt(asks=(_pick(ready), _SNAP), choices=(fire,), preview=shot)
        yield replace(own, folded="Fire at the pad") if attacks.aim(settings, armed[0][0])[1] else own
    if chargers := [unit for unit in units if attacks.may_plant(settings, unit, view.turn)]:
        yield _charge(settings, view, chargers)
    if everyone:
        weapon = Pick("weapon", "Weapon", next(iter(GUN_NAMES)), GUN_NAMES)
        distance = Pick("distance", "Range", "measured", _DISTANCES)
        asks = (_pick(everyone), weapon, distance, Number("count", "How many", 1, 1, MOST_WEAPONS), _SNAP)
        yield Prompt(asks=asks, choices=(fire,), preview=shot, folded="Choose the weapon or the range")
        profile = (
            _pick(everyone),
            Number("shots", "Shots or attacks", 1, 1, MOST_WEAPONS),
            Number("strength", "Strength", 8, 1, 10),
            Pick("special", "Special rule", "none", SPECIALS),
            Switch("twin_linked", "Twin-linked", False),
            Switch("melee", "In melee", False),
        )
        yield Prompt(asks=profile, choices=(Choice("Attack", "attack"),), folded="Type in a weapon's profile")
    hits = (
        Number("glancing", "Glancing", 0, 0, MOST_WEAPONS),
        Number("penetrating", "Penetrating", 1, 0, MOST_WEAPONS),
    )
    choice = Choice("Roll for damage", "record_hits")
    yield Prompt(asks=hits, choices=(choice,), folded="Playing on a real table? Type the hits")


def _charge(settings: EvacuationSettings, view: Evacuation, units: list[Squad]) -> Prompt:
    def preview(answers: Mapping[str, Any]) -> Preview:
        unit, there = view.unit(answers["unit"]), answers["in_contact"]
        reaches = questions.charge_reaches(0 if there else measuring.range_to_pad(settings, unit))
        then = chances(settings, view, Volley(MELTA_BOMB, unit.bombs_left, None), reaches)
        line = () if there else scene.draw_range(settings, unit, reaches > 0)
        return Preview(f"{words.percent(reaches)} to get there, {then}", tuple(line))

    bombs = {unit.name: f"{unit.name}: {words.count(unit.bombs_left, MELTA_BOMB.name)}" for unit in units}
    asks = (_pick(bombs), Switch("in_contact", "Already there", False))
    return Prompt(
        asks=asks, choices=(Choice("Charge", "charge"),), preview=preview, folded="Charge with melta bombs"
    )
