"""The tabs beside the table: units, terrain and the umpire's edits."""

from collections.abc import Iterator
from functools import partial

from kit.display import common_tabs
from kit.display.prompts import (
    Pick,
    Prompt,
    SideTab,
    Switch,
    correction,
    instant,
    pick_name,
    pick_side,
    turn_prompts,
)
from kit.rulesets.antares.screen.prompts import card_prompts, pin_prompts
from kit.rulesets.orbital_barrage.rules.battle import ORDERS
from kit.rulesets.orbital_barrage.screen.prompts import go_offer
from kit.rulesets.orbital_barrage.settings import DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Trooper


def side_tabs(settings: BarrageSettings, view: Barrage) -> Iterator[SideTab]:
    def own_prompts(unit: Trooper) -> Iterator[Prompt]:
        if not unit.models or not (view.turn or unit.side == DEFENDER):
            return
        this = {"unit": unit.name}
        if view.turn:
            yield from card_prompts(settings, view, unit, partial(go_offer, settings, view))
            yield from pin_prompts(unit)
        yield instant("give_order", Pick("order", "Order die", unit.order, ORDERS), this)
        yield instant("dig_in", Switch("dug_in", "Dug in", unit.dug_in), this)

    if view.real_table:
        yield SideTab("Umpire", prompts=tuple(_umpire(settings, view)), umpire=True)
        return
    yield common_tabs.units_tab(view, Trooper, SIDES, own_prompts)
    yield common_tabs.terrain_tab(view)
    yield SideTab(
        "Umpire", prompts=(*common_tabs.strength_prompts(view), *_umpire(settings, view)), umpire=True
    )


def _umpire(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    which = pick_name("objective", "Objective", (objective.name for objective in view.objectives))
    yield correction(
        "Tag or untag an objective", "set_tag", which, pick_side("Tagged by", ("nobody", *SIDES))
    )
    yield from turn_prompts(view.turn, settings.last_turn)
