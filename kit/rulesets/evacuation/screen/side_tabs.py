"""Evacuation's side tabs: units, reserves, terrain and the umpire's tools."""

from collections.abc import Iterator
from dataclasses import replace

from kit.display import common_tabs
from kit.display.prompts import Card, Number, Prompt, SideTab, correction, turn_prompts
from kit.rulesets.evacuation.rules.battle import LAST_SET_TURN
from kit.rulesets.evacuation.screen import attack_prompts, boards, set_up_prompts, stand_in_prompts
from kit.rulesets.evacuation.settings import ATTACKER, SIDES, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

_EDGES_NOTE = (
    "The edge table is the kit's stand-in for a lost diagram. Change it under Rulings, before the battle."
)
_TERRAIN_NOTE = (
    "It appears mid-table, ready to drag. Cover is for computer games: 2 is a 5+ save, and 3 a 4+."
)


def side_tabs(settings: EvacuationSettings, view: Evacuation) -> Iterator[SideTab]:
    def own(unit: Squad) -> Iterator[Prompt]:
        if not view.turn and unit.side == ATTACKER and unit.deep_strike:
            yield set_up_prompts.entry(unit, "Arrival")
        if view.phase == "battle" and not (view.over or view.dropping or view.real_table):
            yield from (stand_in_prompts if view.modelled else attack_prompts).card(settings, view, unit)

    units = common_tabs.units_tab(view, Squad, SIDES, own)
    yield replace(units, cards=tuple(map(_without_moves, units.cards))) if view.real_table else units
    yield SideTab("Reserves", prompts=tuple(_reserves(settings, view)))
    if not view.real_table:
        terrain = common_tabs.terrain_tab(view)
        yield replace(terrain, prompts=tuple(replace(add, text=_TERRAIN_NOTE) for add in terrain.prompts))
    yield SideTab(
        "Umpire", prompts=(*common_tabs.strength_prompts(view), *_umpire(settings, view)), umpire=True
    )


def _without_moves(card: Card) -> Card:
    kept = (prompt for prompt in card.prompts if all(choice.action != "move" for choice in prompt.choices))
    return replace(card, prompts=tuple(kept))


def _reserves(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    if view.reserves and not view.over:
        turn = view.next_roll
        yield Prompt(f"To arrive on turn {turn}:", "E5, E6", board=boards.needs(settings, view, turn))
    if view.unlisted and not view.over:
        turn = max(1, view.turn)
        yield Prompt(f"To arrive on turn {turn}:", "E5, E6", board=boards.needs_by_kind(settings, turn))
    yield Prompt(_EDGES_NOTE, "E8", board=boards.edges(settings))
    if (arrived := boards.arrived(view)).rows:
        yield Prompt(board=arrived)


def _umpire(settings: EvacuationSettings, view: Evacuation) -> Iterator[Prompt]:
    if view.turn:
        left = Number("structure", "Structure points", view.structure(settings), 0, settings.structure)
        yield correction("Damage or mend the pad", "set_structure", left)
    yield from turn_prompts(view.turn, LAST_SET_TURN)
