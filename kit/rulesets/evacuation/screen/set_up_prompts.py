"""The set-up on the screen: the defenders, and then the Lead Element."""

from collections.abc import Iterator

from kit.core import words
from kit.display.prompts import Choice, Pick, Prompt, instant, pick_name
from kit.rulesets.evacuation.rules import army
from kit.rulesets.evacuation.screen import boards
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

DEPLOYED = Choice("The defender has deployed", "finish_deploying", main=True)
ROLL_OFF = Choice("Roll off for the first turn", "start_battle", main=True)


def deploy(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    zone = "zones. Only Scouts may use the outer one" if len(settings.zones) > 1 else "zone"
    yield Prompt(f"Defender: drag your units inside the blue {zone}.", "E3", (DEPLOYED,), for_side=DEFENDER)
    if fault := next(army.faults(settings, view), ""):
        yield Prompt(f"{fault} {army.MEND}", "E1")
    yield armies(settings, view)


def armies(settings: EvacuationSettings, view: Evacuation) -> Prompt:
    verdict = next(army.faults(settings, view), "Both armies are legal.")
    return Prompt(verdict, "E1", board=boards.armies(settings, view), folded="Points and the force chart")


def leaders(view: Evacuation) -> list[str]:
    """The units that may be the Lead Element, with the longest reach first."""
    able = (unit for unit in view.reserves if unit.may_lead)
    return [u.name for u in sorted(able, key=lambda u: -u.gun.range * u.weapons if u.gun else 0)]


def lead(view: Evacuation) -> Iterator[Prompt]:
    text = "Attacker: drag one Troops or Scout unit from above the table into the Lead Element's zone."
    if view.attackers:
        yield lead_chosen(view)
    elif able := leaders(view):
        first = Choice(ROLL_OFF.label, "start_battle", {"lead": able[0]}, main=True)
        yield Prompt(f"{text} Or just roll off, and {able[0]} leads.", "E4", (first,), for_side=ATTACKER)
        pick = pick_name("lead", "Lead Element", able)
        yield Prompt(asks=(pick,), choices=(ROLL_OFF,), folded="Let the kit place another Lead Element")
    else:
        yield Prompt(text, "E4", (ROLL_OFF,), for_side=ATTACKER)
    yield from entries(view)


def lead_chosen(view: Evacuation) -> Prompt:
    names = [unit.name for unit in view.attackers]
    back = Choice(f"Take back {names[-1]}", "recall", {"unit": names[-1]})
    text = f"The Lead Element is {words.listed(names)}. The rest wait in reserve."
    return Prompt(text, "E4", (ROLL_OFF, back), for_side=ATTACKER)


def entries(view: Evacuation) -> Iterator[Prompt]:
    for unit in view.reserves:
        if unit.deep_strike:
            yield entry(unit, unit.name, folded="Deep Strike, or enter by an edge")


def entry(unit: Squad, label: str, folded: str = "") -> Prompt:
    """The choice between Deep Strike and a table edge."""
    ways = {"deep-strike": "Will Deep Strike", "edge": "Will enter by a table edge"}
    ask = Pick("by", label, "deep-strike" if unit.drops else "edge", ways)
    return instant("choose_entry", ask, {"unit": unit.name}, folded)
