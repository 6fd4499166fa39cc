"""What Evacuation's players may do next."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from kit.core import words
from kit.core.errors import KitError
from kit.display.prompts import Choice, Pick, Preview, Prompt, Spot, instant, pick_name, verdict_prompts
from kit.rules import bounds
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import army, landing, scoring, turns
from kit.rulesets.evacuation.screen import attack_prompts, boards, scene, stand_in_prompts
from kit.rulesets.evacuation.settings import ATTACKER, DEFENDER, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad


class _CombatPrompts(NamedTuple):
    """What differs between playing by the rulebook and by the kit's stand-in combat."""

    entering: str
    real_table: tuple[str, ...]  # the results of a scatter that the players may report
    advice: Callable[[EvacuationSettings, Evacuation], str]
    attacks: Callable[[EvacuationSettings, Evacuation], Iterator[Prompt]]


_RULEBOOK = _CombatPrompts(
    "Drag each new unit in from its edge.", ("safe", "mishap"), attack_prompts.advice, attack_prompts.prompts
)
_STAND_IN = _CombatPrompts(
    "Each new unit stands on its edge. Carry on, and then drag it in.",
    (),
    stand_in_prompts.advice,
    stand_in_prompts.prompts,
)


def status(settings: EvacuationSettings, view: Evacuation) -> str:
    if view.over:
        return f"Game over on turn {view.turn}"
    if not view.turn:
        return f"Set-up: {'the defender deploys' if view.phase == 'deploy' else 'the Lead Element'}"
    return f"Turn {view.turn}: the {view.playing}{'' if view.phase == 'battle' else '’s reserves'}"


def prompts(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    combat = _STAND_IN if view.modelled else _RULEBOOK
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif view.phase == "deploy":
        zone = "zones. Only Scouts may use the outer one" if len(settings.zones) > 1 else "zone"
        done = Choice("The defender has deployed", "finish_deploying", main=True)
        yield Prompt(f"Defender: drag your units inside the blue {zone}.", "E3", (done,), for_side=DEFENDER)
        verdict = next(army.faults(settings, view), "Both armies are legal.")
        text = f"{verdict} Change units under Units, or the limit under Armies."
        yield Prompt(text, "E1", board=boards.armies(settings, view))
    elif view.phase == "lead":
        yield from _lead(view)
    elif view.phase == "reserves":
        roll = Choice("Roll for reserves", "roll_reserves", main=True)
        text = "Each unit rolls to arrive, then for its edge."
        yield Prompt(text, "E5, E6", (roll,), board=boards.needs(settings, view, view.turn))
    elif view.phase == "arrivals":
        text, done = "Nobody enters by an edge this turn.", Choice("Carry on", "carry_on", main=True)
        if any(unit.rolled is not None for unit in view.attackers):
            text = f"{combat.entering} The edges are the kit's stand-in."
        yield Prompt(text, "E8", (done,), board=boards.rolls(settings, view), for_side=ATTACKER)
    elif view.dropping:
        yield _drop(settings, view, view.dropping[0], combat.real_table)
    else:
        yield _end_turn(settings, view, combat.advice(settings, view))
        yield from combat.attacks(settings, view)


def entry_prompt(unit: Squad, label: str) -> Prompt:
    """The choice between Deep Strike and a table edge."""
    ways = {"deep-strike": "Will Deep Strike", "edge": "Will enter by a table edge"}
    ask = Pick("by", label, "deep-strike" if unit.drops else "edge", ways)
    return instant("choose_entry", ask, {"unit": unit.name})


def _lead(view: Evacuation) -> Iterator[Prompt]:
    roll_off = Choice("Roll off for the first turn", "start_battle", main=True)
    able = [unit.name for unit in view.reserves if unit.may_lead]
    if view.attackers:
        names = [unit.name for unit in view.attackers]
        back = (Choice(f"Take back {name}", "recall", {"unit": name}) for name in names)
        yield Prompt(
            f"The Lead Element is {words.listed(names)}. The rest wait in reserve.",
            "E4",
            (roll_off, *back),
            for_side=ATTACKER,
        )
    else:
        text = (
            "Attacker: drag one Troops or Scout unit from above the table into the Lead Element's zone. "
            "Or just pick it, and the kit places it."
        )
        asks = (pick_name("lead", "Lead Element", able),) if able else ()
        yield Prompt(text, "E4", (roll_off,), asks, for_side=ATTACKER)
    yield from (entry_prompt(unit, unit.name) for unit in view.reserves if unit.deep_strike)


def _drop(settings: EvacuationSettings, view: Evacuation, unit: Squad, real_table: tuple[str, ...]) -> Prompt:
    def scatter(answers: Mapping[str, Any]) -> Preview:
        to = answers["to"]
        if not bounds.on_table(settings, to):
            raise KitError("Aim at a point on the table.")
        odds = questions.deep_strike(settings, view, unit, to)
        text = (
            f"{words.percent(1 - odds['lands'])} chance of a mishap (the red arcs), and "
            f"{words.percent(odds['destroyed'])} of being destroyed. The scatter die is assumed."
        )
        return Preview(text, tuple(scene.draw_scatter(settings, view, unit, to)))

    def placing(answers: Mapping[str, Any]) -> Preview:
        why = landing.mishap_cause(settings, view, unit, answers["to"])
        return Preview(f"Not {why}." if why else "", tuple(scene.draw_ghost(unit, answers["to"])))

    this, due = {"unit": unit.name}, unit.drop == "due"
    spot = Spot("to", "Where", landing.suggested_spot(settings, view, unit, near_pad=due), dragged=True)
    if not due:
        text = f"Defender: {unit.name} is misplaced. Drag the red ring to anywhere that it can safely land."
        put = Choice("Put it here", "misplace", this, main=True)
        return Prompt(text, "E9", (put,), (spot,), preview=placing, for_side=DEFENDER)
    choices = (
        Choice("Deep Strike here", "deep_strike", this, main=True),
        *(Choice(f"Real table: {how}", "deep_strike", {**this, "real_table": how}) for how in real_table),
    )
    text = f"{unit.name} arrives by Deep Strike. Drag the red ring to aim."
    return Prompt(text, "E9", choices, (spot,), preview=scatter, for_side=ATTACKER)


def _end_turn(settings: EvacuationSettings, view: Evacuation, advice: str) -> Prompt:
    if shuttle := turns.shuttle_roll_follows(settings, view):
        advice += (
            f" When this turn ends, a D6 is rolled. On {settings.leaves_on}+ the last shuttle leaves: the game is "
            "over, and the defender wins. Otherwise play goes on."
        )
    end = Choice(f"End the {view.playing}'s turn", "end_turn", main=True)
    return Prompt(advice, "E11" if shuttle else "", (end,), for_side=view.playing)
