"""The kit's model of a firefight, with Antares' bag of order dice, pins and cover. It is only for computer games."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, Generic, TypeVar

from kit.bots import firefight
from kit.bots.firefight import MODEL, Skirmish
from kit.bots.players import Due
from kit.core import words
from kit.core.errors import KitError
from kit.display.prompts import Choice, Prompt
from kit.display.scene import Disc, Shape
from kit.rules import forces
from kit.rules.actions import Move
from kit.rules.dice import Die
from kit.rules.geometry import within
from kit.rules.referee import Referee
from kit.rulesets.antares.rules import base_game
from kit.rulesets.antares.rules.base_game import AntaresSettings
from kit.rulesets.antares.rules.squad import Squad

Q = TypeVar("Q", bound=Squad)
Ref = Referee[AntaresSettings]
ROUNDING = 1e-5  # inches that a model may shift as its place is rounded
MOST_TARGETS = 4  # offered for each unit


class Engagement(Skirmish[Q], Generic[Q]):
    drawn: str = ""  # the side whose order die is out of the bag
    acting: str = ""  # the unit that has moved on that die, and may still shoot

    def ready(self) -> list[Q]:
        """The units that are still to have their go this turn."""
        return [
            unit
            for unit in self.units
            if unit.order != "used" and unit.models and (unit.placed or unit.waiting)
        ]

    def to_order(self) -> list[Q]:
        """The units that may take the drawn die."""
        mine = [unit for unit in self.ready() if unit.side == self.drawn]
        return [unit for unit in mine if unit.name == self.acting] or mine


G = TypeVar("G", bound=Engagement[Any])


@lru_cache(maxsize=256)
def _bag(sides: tuple[str, ...]) -> Die:
    return Die(tuple(int(side != sides[0]) for side in sides), symbols=sides, called="order die")


def draw(state: G, ref: Ref) -> G:
    """Take an order die from the bag, which holds one for each unit that is still to go."""
    firefight.require_model(state, ref)
    if not state.turn or not state.ready():
        raise KitError("There is no order die in the bag.")
    ref.require(not state.to_order(), f"The {state.drawn} die that was drawn must be used first.", MODEL)
    state = _draw(state, ref)
    rolled = len({unit.side for unit in state.ready()}) > 1  # if so, the log shows the die beside this line
    ref.say("The order die shows who goes next." if rolled else f"{state.drawn.title()} goes next.", MODEL)
    return state


def _draw(state: G, ref: Ref) -> G:
    """After a go, this is not logged: the next unit to act shows whose die it was."""
    sides = tuple(sorted([unit.side for unit in state.ready()]))
    if not sides:
        return state.but(drawn="", acting="")
    side = (
        sides[-1]
        if sides[0] == sides[-1]
        or ref.dice.roll(
            _bag(sides), 1, "The next order die", kind=f"Order dice drawn: {sides[-1]}", by="nobody"
        )
        else sides[0]
    )
    return state.but(drawn=side, acting="")


def require_go(state: Engagement[Any], ref: Ref, unit: Squad) -> None:
    firefight.require_model(state, ref)
    ref.side = unit.side
    ref.require(unit.order != "used", f"{unit.name} has had its go this turn.", MODEL)
    ref.require(unit.side == state.drawn, f"{unit.name} must wait for its side's order die.", MODEL)
    if state.acting not in ("", unit.name) and any(each.name == state.acting for each in state.to_order()):
        ref.require(False, f"{state.acting} must shoot or hold fire first.", MODEL)


def _finish(state: G, ref: Ref, name: str) -> G:
    unit = state.unit(name)
    return _draw(state.with_unit(unit.but(order="used", pins=max(0, unit.pins - 1))), ref)


def moved(state: G, ref: Ref, before: Squad, length: float) -> G:
    """After a unit has moved `length`: a run, or an entry, ends its go. A shorter move leaves it a shot."""
    if not state.modelled:
        return state
    require_go(state, ref, before)
    ref.require(state.acting != before.name, f"{before.name} has moved. It may shoot or hold fire.", MODEL)
    run = before.move * ref.settings.run_moves
    if before.placed and not within(length, run + ROUNDING):
        why = f"{before.name} can run {words.inches(run)}, and that is {words.inches(length)}."
        ref.require(False, why, MODEL)
    if before.placed and within(length, before.move) and state.unit(before.name).on_table:
        return state.but(acting=before.name)
    return _finish(state, ref, before.name)


def save_of(settings: AntaresSettings, state: Engagement[Any], unit: Squad, shelter: int = 0) -> int:
    """What a unit saves on against guns. `shelter` is cover besides terrain."""
    cover = max(shelter, base_game.cover(unit, state.terrain)) + settings.dug_in_bonus * unit.dug_in
    return unit.res + cover - settings.gun_sv


def fire(
    state: G,
    ref: Ref,
    unit: str,
    target: str,
    lose: Callable[[G, Any, str, int], G] = forces.lose,
    through: Callable[[int], int] | None = None,
    shelter: int = 0,
) -> G:
    """A unit's shot. `through` gives how many shots reach the roll to hit."""
    firer, enemy = state.unit(unit), state.unit(target)
    settings, firer, enemy = ref.settings, forces.standing(firer), forces.standing(enemy)
    require_go(state, ref, firer)
    firefight.require_target(ref, firer, enemy)
    shots = len(firer.models) * settings.shots_each
    shots, save = through(shots) if through else shots, save_of(settings, state, enemy, shelter)
    hits_on = settings.hits_on - firer.pins
    hits, failed = firefight.volley(ref, firer, enemy, shots, hits_on, save) if shots else (0, 0)
    if hits:
        state = state.with_unit(enemy.pinned(1))
    if failed:
        state = lose(state, ref, enemy.name, min(failed, len(enemy.models)))
    ref.side = firer.side
    return _finish(state, ref, unit)


def hold_fire(state: G, ref: Ref, unit: str) -> G:
    """End a unit's go without a shot."""
    squad = forces.living(state.unit(unit))
    require_go(state, ref, squad)
    ref.say(f"{squad.name} {'holds its fire' if squad.placed else 'waits'}.", MODEL)
    return _finish(state, ref, unit)


def next_turn(state: G) -> G:
    """The order dice that were used go back in the bag."""
    units = tuple([unit.but(order="in bag") if unit.order == "used" else unit for unit in state.units])
    return state.but(turn=state.turn + 1, units=units, drawn="", acting="")


def require_bag_empty(state: Engagement[Any], ref: Ref) -> None:
    ref.require(not (state.modelled and state.ready()), "There are still order dice in the bag.", MODEL)


def due(view: Engagement[Any], then: Move) -> Due:
    """Whose go it is. `then` follows once the bag is empty."""
    if view.drawn and any(unit.side == view.drawn for unit in view.ready()):
        return (view.drawn,)
    return Move(draw) if view.ready() else then


def prompts(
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
    yield Prompt(_what_to_do(settings, view, units), MODEL)
    offers = {unit.name: offer(unit, _usual(settings, view, unit)) for unit in units}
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
    return (
        f"{side}'s go. Drag {first.name if len(units) == 1 else 'one ringed unit'} up to {words.inches(move)} "
        f"and then shoot, or up to {words.inches(move * settings.run_moves)} as a run."
        + " Or bring one on from the tray."
        * any(unit.waiting for unit in units)
    )


def _usual(settings: AntaresSettings, view: Engagement[Q], unit: Q) -> tuple[Choice, ...]:
    this = {"unit": unit.name}
    near = firefight.targets(settings, view, unit.side, unit.centre)[:MOST_TARGETS] if unit.placed else []
    shots = (Choice(f"Shoot {enemy.name}", "open_fire", {**this, "target": enemy.name}) for enemy in near)
    return *shots, Choice("Hold fire" if unit.placed else "Wait", "hold_fire", this)


def shapes(settings: AntaresSettings, view: Engagement[Any]) -> Iterator[Shape]:
    """Rings on the units that may go, and how far they can run or shoot."""
    for unit in view.to_order() if view.modelled and not view.over else ():
        if unit.on_table:
            yield from (Disc(model, unit.radius, "chosen") for model in unit.models)
            if unit.name != view.acting:
                yield from (Disc(unit.centre, unit.move * moves, "ring") for moves in (1, settings.run_moves))
