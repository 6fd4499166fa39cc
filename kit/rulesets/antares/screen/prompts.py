"""Prompts for pins, and for a go against the computer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from kit.bots import firefight
from kit.bots.firefight import MODEL
from kit.core import words
from kit.display.prompts import Choice, Prompt
from kit.rulesets.antares.rules.squad import Squad
from kit.rulesets.antares.settings import AntaresSettings
from kit.rulesets.antares.state import Engagement, Q

MOST_TARGETS = 4  # offered for each unit


def pin_prompts(squad: Squad) -> Iterator[Prompt]:
    more = Choice("Add a pin", "pin", {"unit": squad.name})
    fewer = Choice("Remove a pin", "pin", {"unit": squad.name, "pins": -1})
    yield Prompt(choices=(more, fewer) if squad.pins else (more,))


def go_prompts(
    settings: AntaresSettings,
    view: Engagement[Q],
    offer: Callable[[Q, tuple[Choice, ...]], tuple[Choice, ...]] = lambda unit, usual: usual,
) -> Iterator[Prompt]:
    """The next go, while the bag is not empty. `offer` amends a unit's choices: any that it adds must name the unit."""
    if not (units := view.to_order()):
        text = (
            f"The bag holds {words.count(len(view.ready()), 'order die', 'order dice')}, one for each unit."
        )
        yield Prompt(text, MODEL, (Choice("Draw an order die", "draw", main=True),))
        return
    yield Prompt(_what_to_do(settings, view, units), MODEL, for_side=view.drawn)
    offers = {unit.name: offer(unit, _shoot_or_hold(settings, view, unit)) for unit in units}
    if len(units) == 1:
        yield from buttons(offers[units[0].name])
        return
    every = [choice for choices in offers.values() for choice in choices]
    yield from buttons(each for each in every if each.action not in ("open_fire", "hold_fire"))
    for name, choices in offers.items():
        yield from buttons((each for each in choices if each.action == "open_fire"), f"Shoot with {name}")
    idle = (replace(each, label=str(each.args["unit"])) for each in every if each.action == "hold_fire")
    yield from buttons(idle, "Do nothing with a unit")


def buttons(choices: Iterable[Choice], folded: str = "") -> Iterator[Prompt]:
    """A prompt each, so that a long row wraps."""
    return (Prompt(choices=(choice,), folded=folded) for choice in choices)


def _what_to_do(settings: AntaresSettings, view: Engagement[Q], units: list[Q]) -> str:
    side, first = view.drawn.title(), units[0]
    if first.name == view.acting:
        in_range = firefight.targets(settings, view, first.side, first.centre)
        return f"{first.name} has moved, {'and may still shoot' if in_range else 'but nobody is in range'}."
    if not any(unit.placed for unit in units):
        return (
            f"{side}'s go. Drag {first.name if len(units) == 1 else 'one unit'} from the tray onto the table."
        )
    move = max(unit.move for unit in units)
    text = (
        f"{side}'s go. Drag {first.name if len(units) == 1 else 'one ringed unit'} up to {words.inches(move)} "
        f"and then shoot, or up to {words.inches(move * settings.run_moves)} as a run."
    )
    return f"{text} Or bring one on from the tray." if any(unit.waiting for unit in units) else text


def _shoot_or_hold(settings: AntaresSettings, view: Engagement[Q], unit: Q) -> tuple[Choice, ...]:
    this = {"unit": unit.name}
    near = firefight.targets(settings, view, unit.side, unit.centre)[:MOST_TARGETS] if unit.placed else []
    shots = (Choice(f"Shoot {enemy.name}", "open_fire", {**this, "target": enemy.name}) for enemy in near)
    return *shots, Choice("Hold fire" if unit.placed else "Wait", "hold_fire", this)
