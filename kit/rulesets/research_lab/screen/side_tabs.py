"""The tabs beside The Research Lab's table: a card for each thing that can be tapped."""

from collections.abc import Iterator
from functools import partial

from kit.core import words
from kit.display import common_tabs
from kit.display.prompts import Card, Choice, Number, Prompt, SideTab, correction, turn_prompts
from kit.rulesets.antares.screen.prompts import buttons, card_prompts, pin_prompts
from kit.rulesets.research_lab.bots.stand_in import why_lab_is_safe
from kit.rulesets.research_lab.rules import lab
from kit.rulesets.research_lab.screen import prompts, real_table, scene
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import Bearer, Race


def side_tabs(settings: LabSettings, view: Race) -> Iterator[SideTab]:
    damage = Number("damage", "Damage taken in all", view.lab_damage, 0, lab.MOST_DAMAGE)
    repair = correction("Correct the lab's damage", "set_lab_damage", damage)
    turn = [] if view.to_count else turn_prompts(view.turn, settings.last_turn)
    site = SideTab("Lab", tuple(_site(settings, view)))
    if view.real_table:
        yield from (site, SideTab("Umpire", prompts=(repair, *turn), umpire=True))
        return
    yield common_tabs.units_tab(view, Bearer, SIDES, partial(_unit, settings, view))
    yield site
    yield common_tabs.terrain_tab(view, cover=view.modelled)
    edits = *common_tabs.strength_prompts(view), repair, *turn
    yield SideTab("Umpire", prompts=edits, umpire=True)


def _unit(settings: LabSettings, view: Race, unit: Bearer) -> Iterator[Prompt]:
    if unit.gone:
        yield Prompt("It has carried a generator off the table.", "L7")
    elif view.turn and view.modelled and unit.models:
        yield from card_prompts(settings, view, unit, partial(prompts.go_offer, settings, view))
        yield from buttons(each for each in prompts.handling(settings, view, unit) if each.action == "drop")
    elif view.turn and unit.waiting:
        yield Prompt(choices=(Choice("Enter at its corner", "enter", {"units": [unit.name]}),))
    elif view.turn and unit.on_table:
        yield from buttons(prompts.handling(settings, view, unit))
        if unit.carrying:
            yield Prompt(choices=(prompts.leave(unit),))
        yield from pin_prompts(unit)


def _site(settings: LabSettings, view: Race) -> Iterator[Card]:
    yield Card(scene.LAB, f"The lab ({lab.control(settings, view).why})", tuple(_lab(settings, view)))
    for each in view.generators:
        told = Prompt(f"Its field reaches {words.inches(settings.field_radius)} from its centre.", "L8")
        ticks = [prompts.tick_generator(view, each)] if view.turn and not view.real_table else []
        yield Card(scene.generator_piece(each.name), each.name, (told, *ticks))
    for arc in view.arcs:
        remove = Prompt(choices=(Choice(f"Remove {arc.name}", "remove_arc", {"arc": arc.name}),))
        yield Card(scene.arc_piece(arc.name), f"{arc.name} (ordinary Arc)", (remove,))


def _lab(settings: LabSettings, view: Race) -> Iterator[Prompt]:
    if lab.destroyed(settings, view):
        yield Prompt("The lab has been destroyed, and nobody scores it.", "L13")
        return
    text = f"Damage: {view.lab_damage} of {settings.damage_value}. Damage Threshold: {settings.damage_threshold}."
    if not view.turn or view.real_table:
        yield Prompt(text, "L13")
        yield from real_table.lab_damage(settings, view)
        return
    if view.modelled and not view.over:
        able = [u for u in view.to_order() if u.placed and not why_lab_is_safe(settings, view, u)]
        yield Prompt(text, "L13")
        yield from buttons(prompts.shoot_lab(unit, f"Shoot the lab with {unit.name}") for unit in able)
        text = ""
    asks = (Number("damage", "Damage done", 1, 1, lab.MOST_DAMAGE),)
    text = f"{text} Work out the damage from your rulebook.".strip()
    yield Prompt(text, "L13", (Choice("Damage the lab", "damage_lab"),), asks)
    yield from prompts.tick_lab(settings, view)
