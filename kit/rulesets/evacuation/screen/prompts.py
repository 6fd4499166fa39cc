"""What Evacuation's players may do next."""

from collections.abc import Iterator, Mapping
from typing import Any

from kit.core import words
from kit.core.errors import KitError
from kit.display import common_tabs
from kit.display.prompts import (
    Choice,
    Number,
    Pick,
    Preview,
    Prompt,
    SideTab,
    Spot,
    correction,
    instant,
    pick_name,
    turn_prompts,
    verdict_prompts,
)
from kit.display.scene import Disc
from kit.rules import bounds
from kit.rulesets.evacuation.odds import forecast, questions
from kit.rulesets.evacuation.rules import army, landing, scoring, turns
from kit.rulesets.evacuation.rules.battle import LAST_SET_TURN
from kit.rulesets.evacuation.screen import boards, scene, stand_in_prompts
from kit.rulesets.evacuation.screen.attack_prompts import attack_prompts
from kit.rulesets.evacuation.settings import ATTACKER, SIDES, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

_STAND_IN = (
    "The edge table is the kit's stand-in for a lost diagram. Change it under Rulings, before the battle."
)


def status(settings: EvacuationSettings, view: Evacuation) -> str:
    if view.over:
        return f"Game over on turn {view.turn}"
    if not view.turn:
        return f"Set-up: {'the defender deploys' if view.phase == 'deploy' else 'the Lead Element'}"
    return f"Turn {view.turn}: the {view.playing}{'’s reserves' * (view.phase != 'battle')}"


def prompts(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif view.phase == "deploy":
        outer = "s. Only Scouts may use the outer one" * (len(settings.zones) > 1)
        text = f"Defender: drag your units inside the blue zone{outer}."
        yield Prompt(text, "E3", (Choice("The defender has deployed", "finish_deploying", main=True),))
        verdict = next(army.faults(settings, view), "Both armies are legal.")
        yield Prompt(
            f"{verdict} Change units under Units, or the limit under Armies.",
            "E1",
            board=boards.armies(settings, view),
        )
    elif view.phase == "lead":
        yield from _lead(view)
    elif view.phase == "reserves":
        roll = Choice("Roll for reserves", "roll_reserves", main=True)
        text = "Each unit rolls to arrive, then for its edge."
        yield Prompt(text, "E5, E6", (roll,), board=boards.needs(settings, view, view.turn))
    elif view.phase == "arrivals":
        entering = any(unit.rolled is not None for unit in view.attackers)
        text = "Drag each new unit in from its edge." if entering else "Nobody enters by an edge this turn."
        if entering and view.modelled:
            text = "Each new unit stands on its edge. Carry on, and then drag it in."
        text += " The edges are the kit's stand-in." * entering
        yield Prompt(
            text, "E8", (Choice("Carry on", "carry_on", main=True),), board=boards.rolls(settings, view)
        )
    elif view.dropping:
        yield from _drop(settings, view, view.dropping[0])
    else:
        yield from _battle(settings, view)


def _entry(unit: Squad, label: str) -> Prompt:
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
            f"The Lead Element is {words.listed(names)}. The rest wait in reserve.", "E4", (roll_off, *back)
        )
    else:
        text = (
            "Attacker: drag one Troops or Scout unit from above the table into the Lead Element's zone. "
            "Or just pick it, and the kit places it."
        )
        asks = (pick_name("lead", "Lead Element", able),) if able else ()
        yield Prompt(text, "E4", (roll_off,), asks)
    yield from (_entry(unit, unit.name) for unit in view.reserves if unit.deep_strike)


def _drop(settings: EvacuationSettings, view: Evacuation, unit: Squad) -> Iterator[Prompt]:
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
        why, models = (
            landing.trouble(settings, view, unit, answers["to"]),
            landing.huddled(unit, answers["to"]).models,
        )
        return Preview(
            f"Not {why}." * bool(why), tuple(Disc(at, unit.radius, "ghost", unit.side) for at in models)
        )

    this, due = {"unit": unit.name}, unit.drop == "due"
    spot = Spot("to", "Where", landing.suggestion(settings, view, unit, near_pad=due), dragged=True)
    if not due:
        text = f"Defender: {unit.name} is misplaced. Drag the red ring to anywhere that it can safely land."
        yield Prompt(
            text, "E9", (Choice("Put it here", "misplace", this, main=True),), (spot,), preview=placing
        )
        return
    choices = (
        Choice("Deep Strike here", "deep_strike", this, main=True),
        Choice("Real table: safe", "deep_strike", {**this, "real_table": "safe"}),
        Choice("Real table: mishap", "deep_strike", {**this, "real_table": "mishap"}),
    )
    text = f"{unit.name} arrives by Deep Strike. Drag the red ring to aim."
    yield Prompt(text, "E9", choices[:1] if view.modelled else choices, (spot,), preview=scatter)


def _battle(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    attacking, shuttle = view.playing == ATTACKER, turns.shuttle_roll_follows(settings, view)
    text = (
        "Drag units to move them, then attack the pad."
        if attacking
        else "Drag a unit to move it. Tap one to record losses."
    )
    if view.modelled:
        text = stand_in_prompts.advice(settings, view)
    if shuttle:
        text += (
            f" When this turn ends, a D6 is rolled. On {settings.leaves_on}+ the last shuttle leaves: the game is "
            "over, and the defender wins. Otherwise play goes on."
        )
    end = Choice(f"End the {view.playing}'s turn", "end_turn", main=True)
    yield Prompt(text, "E11" if shuttle else "", (end,))
    if view.modelled:
        yield from stand_in_prompts.prompts(settings, view)
        return
    if attacking:
        yield from attack_prompts(settings, view)
    for line in forecast.outlook(settings, view):
        yield Prompt(line, folded="Worst-case odds that the pad holds out")


def side_tabs(settings: EvacuationSettings, view: Evacuation) -> Iterator[SideTab]:
    def own(unit: Squad) -> Iterator[Prompt]:
        if not view.turn and unit.side == ATTACKER and unit.deep_strike:
            yield _entry(unit, "Arrival")

    yield common_tabs.units_tab(view, Squad, SIDES, own)
    yield SideTab("Reserves", prompts=tuple(_reserves(settings, view)))
    yield common_tabs.terrain_tab(view, cover=False)
    yield SideTab(
        "Umpire", prompts=(*common_tabs.strength_prompts(view), *_umpire(settings, view)), umpire=True
    )


def _reserves(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    if view.reserves and not view.over:
        turn = view.next_roll
        yield Prompt(f"To arrive on turn {turn}:", "E5, E6", board=boards.needs(settings, view, turn))
    yield Prompt(_STAND_IN, "E8", board=boards.edges(settings))
    if (arrived := boards.arrived(view)).rows:
        yield Prompt(board=arrived)


def _umpire(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    if view.turn:
        left = Number("structure", "Structure points", view.structure(settings), 0, settings.structure)
        yield correction("Damage or mend the pad", "set_structure", left)
    yield from turn_prompts(view.turn, LAST_SET_TURN)
