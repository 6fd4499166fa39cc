"""The start of the attacker's turn: what each reserve needs, who has arrived, and Deep Strikes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kit.core import words
from kit.core.errors import KitError
from kit.display.prompts import Choice, Preview, Prompt, Spot
from kit.rules import bounds
from kit.rules.geometry import Point
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import landing, reserves
from kit.rulesets.evacuation.screen import boards, scene
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

LONGEST_NEEDS, LONGEST_ARRIVALS = 150, 90  # letters in a list of units, beyond which they are only counted


def _grouped(units: Iterable[tuple[str, Squad]]) -> dict[str, list[str]]:
    """The names of the units under each heading."""
    groups = defaultdict(list)
    for heading, unit in units:
        groups[heading].append(unit.name)
    return groups


def rolls(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    needs = sorted(
        ((reserves.need(settings, u, view.turn), u) for u in view.reserves), key=lambda n: n[0].face
    )
    groups = _grouped((str(need), unit) for need, unit in needs if need.face != reserves.NEVER)
    text = "To arrive, " + "; ".join(
        f"{', '.join(names)} {'need' if names[1:] else 'needs'} {need}" for need, names in groups.items()
    )
    text = f"{text}." if groups and len(text) <= LONGEST_NEEDS else "Each reserve rolls a die to arrive."
    roll = Choice("Roll for reserves", "roll_reserves", main=True)
    yield Prompt(text, "E5, E6", (roll,), automatic=view.real_table, for_side=ATTACKER)
    yield Prompt(board=boards.needs(settings, view, view.turn), folded="Why each unit needs that")


def arrivals(view: Evacuation, verb: str) -> str:
    """An instruction to bring on the units that are entering, if there are any."""
    groups = _grouped((f"the {unit.edge} edge", unit) for unit in view.entering)
    told = "; ".join(f"{words.listed(names)} from {edge}" for edge, names in groups.items())
    if len(told) > LONGEST_ARRIVALS:
        told = f"{words.count(len(view.entering), 'new unit')} from the edges shown"
    return f"{verb} {told}." if groups else ""


def rolled(view: Evacuation) -> Prompt:
    """A pause to read the rolls. On a real table the players have just thrown them, and need none."""
    names = [unit.name for unit in (*view.entering, *view.dropping)]
    who = words.listed(names) if names else "nobody"
    text = f"Arriving: {who if len(who) <= LONGEST_ARRIVALS else words.count(len(names), 'unit')}."
    done = Choice("Carry on", "carry_on", main=True)
    return Prompt(text, "E5", (done,), automatic=view.real_table, for_side=ATTACKER)


def landing_risk(settings: EvacuationSettings, view: Evacuation, unit: Squad, to: Point) -> Preview:
    if not bounds.on_table(settings, to):
        raise KitError("Aim at a point on the table.")
    odds = questions.deep_strike(settings, view, unit, to)
    text = (
        f"{words.percent(1 - odds['lands'])} chance of a mishap (the red arcs), and "
        f"{words.percent(odds['destroyed'])} of being destroyed. The scatter die is assumed."
    )
    return Preview(text, tuple(scene.draw_scatter(settings, view, unit, to)))


def drop(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Prompt:
    def scatter(answers: Mapping[str, Any]) -> Preview:
        return landing_risk(settings, view, unit, answers["to"])

    def placing(answers: Mapping[str, Any]) -> Preview:
        why = landing.mishap_cause(settings, view, unit, answers["to"])
        return Preview(f"Not {why}." if why else "", tuple(scene.draw_ghost(unit, answers["to"])))

    this, due = {"unit": unit.name}, unit.drop == "due"
    spot = Spot("to", "Where", landing.suggested_spot(settings, view, unit, near_pad=due), dragged=True)
    if not due:
        text = f"Defender: {unit.name} is misplaced. Drag the red ring to anywhere that it can safely land."
        put = Choice("Put it here", "misplace", this, main=True)
        return Prompt(text, "E9", (put,), (spot,), preview=placing, for_side=DEFENDER)
    here = Choice("Deep Strike here", "deep_strike", this, main=True)
    text = f"{unit.name} arrives by Deep Strike. Drag the red ring to aim."
    return Prompt(text, "E9", (here,), (spot,), preview=scatter, for_side=ATTACKER)
