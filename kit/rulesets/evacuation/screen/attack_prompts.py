"""A player's turn by the rulebook: the ways to attack the pad, each with its odds before the dice are rolled."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, get_args

from kit.core import words
from kit.core.frozen import arguments_of, checked
from kit.display.prompts import Choice, Number, Pick, Preview, Prompt, Switch
from kit.rules.geometry import within
from kit.rulesets.evacuation.odds import forecast, questions
from kit.rulesets.evacuation.rules import attacks, measuring
from kit.rulesets.evacuation.rules.pad import Volley
from kit.rulesets.evacuation.rules.weapons import GUN_NAMES, MELTA_BOMB, MOST_WEAPONS, Special
from kit.rulesets.evacuation.screen import reserve_prompts, scene, turn_end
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
    return f"{harms} to damage{f', {destroys} to destroy' if left[0] else ''} (assumed rules)."


def shot_at_pad(settings: EvacuationSettings, view: Evacuation, unit: Squad, snap: bool) -> Preview:
    """A unit's listed weapons fired at the pad, with their exact odds."""
    volley, _ = attacks.aim(settings, unit, snap=snap)
    guns = words.count(volley.count, volley.weapon.name) + (" (snap shot)" if snap else "")
    text = f"{unit.name} can fire {guns} at the pad: {chances(settings, view, volley)}"
    return Preview(text, tuple(scene.draw_range(settings, unit, True)))


def charge_at_pad(
    settings: EvacuationSettings, view: Evacuation, unit: Squad, there: bool = False
) -> Preview:
    """A unit's charge with its melta bombs, with its exact odds. `there`: it needs no roll."""
    reaches = questions.charge_reaches(0 if there else measuring.range_to_pad(settings, unit))
    then = chances(settings, view, Volley(MELTA_BOMB, unit.bombs_left, None), reaches)
    bombs = words.count(unit.bombs_left, MELTA_BOMB.name)
    text = f"{unit.name} can charge with {bombs}: {words.percent(reaches)} to get there, {then}"
    return Preview(text, () if there else tuple(scene.draw_range(settings, unit, reaches > 0)))


def prompts(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    yield _next_step(settings, view)
    if view.playing == ATTACKER:
        yield from _attacks(settings, view)
    for line in forecast.outlook(settings, view):
        yield Prompt(line, folded="Worst-case odds that the pad holds out")


def card(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Iterator[Prompt]:
    """The attacks that a unit can make on the pad from where it stands, with what is listed for it."""
    if view.playing != ATTACKER or unit not in view.attackers:
        return
    this = {"unit": unit.name}
    if unit.gun and attacks.may_fire(unit) and not attacks.aim(settings, unit)[1]:
        choices = [Choice("Fire at the pad", "fire", this, main=True)]
        if unit.snaps and not attacks.aim(settings, unit, snap=True)[1]:
            choices.append(Choice("Snap shot", "fire", {**this, "snap": True}))
        yield _offered(shot_at_pad(settings, view, unit, snap=False), *choices)
    near = within(measuring.range_to_pad(settings, unit), attacks.LONGEST_CHARGE)
    if near and attacks.may_plant(settings, unit, view.turn):
        yield _offered(
            charge_at_pad(settings, view, unit), Choice("Charge the pad", "charge", this, main=True)
        )


def _offered(attack: Preview, *choices: Choice) -> Prompt:
    return Prompt(attack.text, choices=choices, preview=lambda _: Preview(shapes=attack.shapes))


def _next_step(settings: EvacuationSettings, view: Evacuation) -> Prompt:
    if view.playing != ATTACKER:
        return turn_end.prompt(settings, view, "Drag a unit to move it. Tap one to record losses.")
    arrivals = reserve_prompts.arrivals(view, "Drag on")
    ready = (prompt for unit in view.attackers for prompt in card(settings, view, unit))
    if not (attack := min(ready, key=lambda prompt: prompt.choices[0].action == "charge", default=None)):
        text = f"{arrivals or 'Drag a unit to move it.'} Nobody can attack the pad from here."
        return turn_end.prompt(settings, view, text)
    text = f"{arrivals or 'Drag a unit to move it, or tap it.'} {attack.text}"
    return replace(
        attack, text=text, choices=(*attack.choices, turn_end.button(settings, view)), for_side=ATTACKER
    )


def _attacks(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    def shot(answers: Mapping[str, Any]) -> Preview:
        given = dict(checked(arguments_of(attacks.fire, 2), answers))
        unit = view.unit(given.pop("unit"))
        volley, why = attacks.aim(settings, unit, **given)
        line = scene.draw_range(settings, unit, not why) if given["distance"] == "measured" else ()
        return Preview(why or chances(settings, view, volley), tuple(line))

    units = sorted(view.attackers, key=lambda unit: measuring.range_to_pad(settings, unit))
    everyone = {unit.name: unit.name for unit in units}
    if chargers := [unit for unit in units if attacks.may_plant(settings, unit, view.turn)]:
        yield _charge(settings, view, chargers)
    if everyone:
        weapon = Pick("weapon", "Weapon", next(iter(GUN_NAMES)), GUN_NAMES)
        distance = Pick("distance", "Range", "measured", _DISTANCES)
        fire = (Choice("Fire", "fire"),)
        asks = (_pick(everyone), weapon, distance, Number("count", "How many", 1, 1, MOST_WEAPONS), _SNAP)
        yield Prompt(
            asks=asks,
            choices=fire,
            preview=shot,
            folded="Choose the weapon or the range",
        )
        profile = (
            _pick(everyone),
            Number("shots", "Shots or attacks", 1, 1, MOST_WEAPONS),
            Number("strength", "Strength", 8, 1, 10),
            Pick("special", "Special rule", "none", SPECIALS),
            Switch("twin_linked", "Twin-linked", False),
            Switch("melee", "In melee", False),
        )
        yield Prompt(asks=profile, choices=(Choice("Attack", "attack"),), folded="Type in a weapon's profile")
    yield typed_hits("Type hits that you rolled yourselves")


def typed_hits(title: str) -> Prompt:
    hits = (
        Number("glancing", "Glancing", 0, 0, MOST_WEAPONS),
        Number("penetrating", "Penetrating", 1, 0, MOST_WEAPONS),
    )
    choice = Choice("Roll for damage", "record_hits")
    return Prompt(asks=hits, choices=(choice,), folded=title)


def _charge(settings: EvacuationSettings, view: Evacuation, units: list[Squad]) -> Prompt:
    def preview(answers: Mapping[str, Any]) -> Preview:
        return charge_at_pad(settings, view, view.unit(answers["unit"]), answers["in_contact"])

    bombs = {unit.name: f"{unit.name}: {words.count(unit.bombs_left, MELTA_BOMB.name)}" for unit in units}
    asks = (_pick(bombs), Switch("in_contact", "Already there", False))
    return Prompt(
        asks=asks, choices=(Choice("Charge", "charge"),), preview=preview, folded="Charge with melta bombs"
    )
