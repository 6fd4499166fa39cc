"""Beside real models: only the reserves, the damage to the pad and the shuttle."""

from collections.abc import Iterator

from kit.core import words
from kit.display.prompts import Choice, Prompt, pick_name
from kit.rulesets.evacuation.rules import reserves
from kit.rulesets.evacuation.screen import attack_prompts, boards, reserve_prompts, set_up_prompts, turn_end
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

MOST_LEADERS = 3  # that each get a button
_FATES = {"landed": "It has landed", "delayed": "Delayed", "destroyed": "Destroyed"}
_HITS = (
    Choice("Glancing hit", "record_hits", {"glancing": 1}),
    Choice("Penetrating hit", "record_hits", {"penetrating": 1}),
)


def prompts(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    if view.phase == "deploy":
        yield from _deploy(settings, view)
    elif view.phase == "lead":
        yield _lead(settings, view)
        yield from set_up_prompts.entries(view)
    elif view.phase == "reserves":
        yield from reserve_prompts.rolls(settings, view)
    elif view.phase == "arrivals":
        yield _unlisted_reserves(settings, view) if view.unlisted else reserve_prompts.rolled(view)
    elif view.dropping:
        yield _drop(view.dropping[0])
    elif view.playing == DEFENDER:
        yield turn_end.prompt(settings, view, "Defender: play your turn by your rulebook.")
    else:
        text = (
            f"{reserve_prompts.arrivals(view, 'Bring on') or 'Attacker: play your turn.'} "
            f"Tap each hit on the pad's Armour {settings.armour}."
        )
        yield Prompt(text, "E12", _HITS, for_side=ATTACKER)
        yield turn_end.prompt(settings, view, "")
        yield attack_prompts.typed_hits("Many hits at once")


def _deploy(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    near, far = (words.inches(settings.zone_range(scout)) for scout in (False, True))
    text = (
        f"Defender: put the pad mid-way along your edge. Deploy within {near} of its "
        f"{settings.measured_from}, or {far} with Scout."
    )
    yield Prompt(text, "E3", (set_up_prompts.DEPLOYED,), for_side=DEFENDER)
    if not view.unlisted:
        own = Choice("We have other armies", "use_unlisted_armies")
        yield Prompt("The attacker's units are listed above the table.", choices=(own,))
        yield set_up_prompts.armies(settings, view)


def _lead(settings: EvacuationSettings, view: Evacuation) -> Prompt:
    if view.attackers:
        return set_up_prompts.lead_chosen(view)
    text = (
        f"Attacker: deploy one Troops or Scout unit, at least {words.inches(settings.lead_gap)} "
        "from every defender."
    )
    able, roll_off = set_up_prompts.leaders(view), (set_up_prompts.ROLL_OFF,)
    if not able:
        return Prompt(text, "E4", roll_off, for_side=ATTACKER)
    if len(able) > MOST_LEADERS:
        return Prompt(text, "E4", roll_off, (pick_name("lead", "Lead Element", able),), for_side=ATTACKER)
    choices = tuple(Choice(name, "start_battle", {"lead": name}, main=name == able[0]) for name in able)
    return Prompt(f"{text} Which is it?", "E4", choices, for_side=ATTACKER)


def _unlisted_reserves(settings: EvacuationSettings, view: Evacuation) -> Prompt:
    text = "Roll a D6 for each reserve, then for its edge: see the numbers round the table."
    if settings.deep_strikers == "base-game":
        dropper = Squad(name="Any", side=ATTACKER, deep_strike=True)
        text += f" Deep Strike: {reserves.need(settings, dropper, view.turn)}."
    done = Choice("Reserves are rolled", "carry_on", main=True)
    return Prompt(text, "E5, E6", (done,), board=boards.needs_by_kind(settings, view.turn), for_side=ATTACKER)


def _drop(unit: Squad) -> Prompt:
    choices = tuple(
        Choice(label, "report_landing", {"unit": unit.name, "fate": fate}, main=fate == "landed")
        for fate, label in _FATES.items()
    )
    text = f"{unit.name} arrives by Deep Strike. Place and scatter it by your rulebook. How did it end?"
    return Prompt(text, "E9", choices, for_side=ATTACKER)
