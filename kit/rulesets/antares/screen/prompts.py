"""Prompts for pins, and for a go against the computer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from kit.bots import ground
from kit.bots.firefight import MODEL
from kit.core import words
from kit.display.prompts import Choice, Prompt
from kit.rules.actions import Move
from kit.rulesets.antares.bots import fighting
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement, Q

MOST_BUTTONS = 3  # in the next step
Offer = Callable[[Q, tuple[Choice, ...]], tuple[Choice, ...]]  # amends a unit's choices, best first


def step(text: str, rule: str, label: str, action: str, **about: Any) -> Prompt:
    """A prompt with one button."""
    return Prompt(text, rule, (Choice(label, action, main=True),), **about)


def missing_force(view: Engagement[Any], sides: Iterable[str]) -> str:
    """What to do about a side that has no units. Empty if both have some."""
    if not (empty := [side for side in sides if not view.force(side)]):
        return ""
    return (
        f"There are no {words.listed(empty, 'or')} units yet. Open Menu, and add some under Units or Armies."
    )


def pin_prompts(squad: Squad) -> Iterator[Prompt]:
    more = Choice("Add a pin", "pin", {"unit": squad.name})
    fewer = Choice("Remove a pin", "pin", {"unit": squad.name, "pins": -1})
    yield Prompt(choices=(more, fewer) if squad.pins else (more,))


def buttons(choices: Iterable[Choice], folded: str = "") -> Iterator[Prompt]:
    """A prompt each, so that a long row wraps."""
    return (Prompt(choices=(choice,), folded=folded) for choice in choices)


def next_unit(settings: AntaresSettings, view: Engagement[Q]) -> Q | None:
    """The unit that is asked about, of those that may take the drawn die: one with a target comes first."""
    units = view.to_order()
    armed = (unit for unit in units if fighting.attacks(settings, view, unit))
    return next(armed, units[0] if units else None)


def go_prompts(settings: AntaresSettings, view: Engagement[Q], offer: Offer[Q]) -> Iterator[Prompt]:
    """One unit's go, while the bag is not empty. Every choice of every unit that may go is also folded away."""
    if not (unit := next_unit(settings, view)):
        dice = words.count(len(view.ready()), "order die", "order dice")
        yield step(
            f"The bag holds {dice}, one for each unit.", MODEL, "Draw an order die", "draw", automatic=True
        )
        return
    best, *others = go_choices(settings, view, unit, offer)
    shown = replace(best, main=True), *_beside(best, others[:-1]), *others[-1:]
    yield Prompt(_what_to_do(settings, view, unit), MODEL, shown[:MOST_BUTTONS], for_side=unit.side)
    for each in view.to_order():
        yield from buttons(go_choices(settings, view, each, offer), f"Orders for {each.name}")


def _beside(best: Choice, others: list[Choice]) -> list[Choice]:
    """The next best choice. But a unit that could assault is shown both its best assault and its best shot."""
    firsts = {choice.action: choice for choice in reversed((best, *others))}
    attacks = [firsts.get(action) for action in ("assault", "open_fire")] if "assault" in firsts else []
    return [choice for choice in others if choice in attacks] or others[:1]


def go_choices(
    settings: AntaresSettings, view: Engagement[Q], unit: Q, offer: Offer[Q]
) -> tuple[Choice, ...]:
    """What a unit can do without being dragged. The last is to do nothing."""
    attacks = [_attack(unit, attack) for attack in fighting.attacks(settings, view, unit)]
    idle = "Hold fire" if attacks else "Stay here" if unit.placed else "Wait"
    return offer(unit, (*attacks, Choice(idle, "hold_fire", {"unit": unit.name})))


def _attack(unit: Squad, attack: fighting.Attack) -> Choice:
    verb, action = ("Assault", "assault") if attack.assaults else ("Shoot", "open_fire")
    return Choice(f"{verb} {attack.target.name}", action, {"unit": unit.name, "target": attack.target.name})


def card_prompts(
    settings: AntaresSettings, view: Engagement[Q], unit: Q, offer: Offer[Q]
) -> Iterator[Prompt]:
    """The choices on a unit's own card, if it may go."""
    if view.modelled and not view.over and unit in view.to_order():
        yield from buttons(go_choices(settings, view, unit, offer))


def as_choice(label: str, move: Move) -> Choice:
    return Choice(label, move.action.__name__, move.args)


def why_no_shot(settings: AntaresSettings, view: Engagement[Any], unit: Squad) -> str:
    """Why a unit on the table has no target, as it reads in the middle of a sentence."""
    for enemy, piece in fighting.hidden(settings, view, unit):
        return f"{piece.name} hides {enemy.name}"
    return "nobody is in range" if unit.shots else "it has no gun"


def _what_to_do(settings: AntaresSettings, view: Engagement[Q], unit: Q) -> str:
    if unit.name == view.acting:
        ways = {"assault" if each.assaults else "shoot" for each in fighting.attacks(settings, view, unit)}
        if not ways:
            return f"{unit.name} has moved, but {why_no_shot(settings, view, unit)}."
        return f"{unit.name} has moved, and may still {words.listed(sorted(ways, reverse=True), 'or')}."
    another = " Or pick another unit." if len(view.to_order()) > 1 else ""
    if not unit.placed:
        return f"Your go. Drag {unit.name} from above the table into your zone.{another}"
    run = unit.move * settings.run_moves
    slowed = ground.slows(view.ground(settings), unit.centre, run, settings.rough_going)
    return (
        f"Your go. Drag {unit.name} up to {words.inches(unit.move)} and shoot, "
        f"or run it {words.inches(run)}{', less on rough ground' if slowed else ''}.{another}"
    )
