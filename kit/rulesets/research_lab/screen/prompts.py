"""What The Research Lab's players may do next."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from kit.core import words
from kit.core.frozen import arguments_of, checked
from kit.display.prompts import Choice, Number, Pick, Preview, Prompt, Spot, instant, verdict_prompts
from kit.rules import forces
from kit.rules.actions import Action
from kit.rulesets.antares.screen.prompts import as_choice, buttons, go_prompts, missing_force, step
from kit.rulesets.research_lab.bots import attacks, styles
from kit.rulesets.research_lab.bots.situation import Situation
from kit.rulesets.research_lab.bots.stand_in import STAND_IN, fire_at_lab, may_wait
from kit.rulesets.research_lab.rules import (
    battle,
    corners,
    fields,
    generators,
    lab,
    scoring,
    set_up,
    shooting,
)
from kit.rulesets.research_lab.rules.combat import LabCombat
from kit.rulesets.research_lab.rules.fields import MOST_SHOTS
from kit.rulesets.research_lab.screen import previews, real_table
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import Bearer, Generator, Race

_SHOOT, _BLAST, _MUNITION = "Shoot through the fields", "Drop a blast or Net", "Drop a special munition"
_TICK, _COUNT = "Tick who holds what", "Count the fields crossed"


def status(settings: LabSettings, view: Race) -> str:
    if view.over:
        return f"Game over after turn {view.turn}"
    if not view.turn:
        return f"Set-up: {'terrain and forces' if view.corners_settled else 'corners'}"
    if view.to_count:
        return "Counting up"
    if view.turn > settings.turns:
        return f"Turn {view.turn}: an extra turn"
    return f"Turn {view.turn} of {settings.turns}"


def prompts(settings: LabSettings, view: Race) -> Iterator[Prompt]:
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif not view.turn:
        yield _corners(view)
        yield from () if view.real_table else _set_up_faults(settings, view)
    elif view.real_table:
        yield from real_table.prompts(settings, view)
    elif view.modelled:
        yield from _against_the_computer(settings, view)
    else:
        yield from list(_first_waves(settings, view)) or [_turn(settings, view)]
        yield from buttons(
            leave(u) for u in view.standing() if generators.can_leave(settings, view, u, LabCombat())
        )
        yield from _fire(settings, view)
        yield from (tick_generator(view, generator, _TICK) for generator in view.generators)
        yield from tick_lab(settings, view, _TICK)


def _against_the_computer(settings: LabSettings, view: Race) -> Iterator[Prompt]:
    if view.ready():
        yield from go_prompts(settings, view, partial(go_offer, settings, view))
    elif late := corners.next_up(settings, view):  # an edit has left a first wave short
        enter = Choice("Bring them on", "enter", {"units": late}, main=True)
        yield Prompt(f"{words.listed(late)} must still enter this turn.", "L5", (enter,))
    else:
        text = f"Every unit has had its go. {settings.ending(view.turn)}".strip()
        yield step(text, "L6", f"End turn {view.turn}", "end_turn")


def leave(unit: Bearer) -> Choice:
    return Choice(f"{unit.name} leaves with {words.listed(unit.carrying)}", "carry_off", {"unit": unit.name})


def handling(settings: LabSettings, view: Race, unit: Bearer) -> Iterator[Choice]:
    """What a unit can pick up and drop."""
    for name in (each.name for each in generators.in_contact(settings, view, unit)):
        yield Choice(f"{unit.name} picks up {name}", "pick_up", {"unit": unit.name, "generator": name})
    for name in unit.carrying:
        yield Choice(f"{unit.name} drops {name}", "drop", {"unit": unit.name, "generator": name})


def go_offer(
    settings: LabSettings, view: Race, unit: Bearer, usual: tuple[Choice, ...]
) -> tuple[Choice, ...]:
    """A unit's choices on its go, under the kit's own model."""
    *shots, idle = usual
    if not unit.placed:
        enter = (_bring_on(settings, view, unit),) if corners.may_enter(settings, view, unit) else ()
        return (*enter, idle) if may_wait(settings, view, unit) or not enter else enter
    hindered = generators.hindrance(settings, view, unit)
    pick_up = [each for each in handling(settings, view, unit) if each.action == "pick_up" and not hindered]
    shots = _best_first(settings, view, unit, shots)
    if generators.can_leave(settings, view, unit, STAND_IN):
        return leave(unit), *pick_up, *shots, idle
    if unit.name == view.acting:
        return *pick_up, *shots, idle
    goal, move = styles.next_goal(settings, view, unit)
    label = f"Run for {goal}" if unit.carrying else f"Go for {goal}"
    run = [as_choice(label, move)] if move.action is battle.move else []
    # A unit with empty hands has a race to run. A carrier has points to keep.
    return (*pick_up, *shots[:1], *run, *shots[1:], idle) if unit.carrying else (*pick_up, *run, *shots, idle)


def _best_first(settings: LabSettings, view: Race, unit: Bearer, usual: list[Choice]) -> list[Choice]:
    """A unit's attacks, by the VP at stake and the fields in the way. The lab is one only if it can be felled."""
    now = Situation(settings, view, unit.side)
    order = [(move.name, move.args["target"]) for _, move in attacks.ranked(now, unit)]
    at_lab = [shoot_lab(unit, "Shoot the lab")] if attacks.best(now, unit).action is fire_at_lab else []
    return at_lab + sorted(usual, key=lambda choice: order.index((choice.action, choice.args["target"])))


def shoot_lab(unit: Bearer, label: str) -> Choice:
    return Choice(label, "fire_at_lab", {"unit": unit.name})


def _bring_on(settings: LabSettings, view: Race, unit: Bearer) -> Choice:
    """The button that runs a unit on towards its prize, since entering takes its whole go."""
    _, move = styles.next_goal(settings, view, unit)
    return as_choice(f"Bring on {unit.name}", move)


def _corners(view: Race) -> Prompt:
    if not view.corners_settled:
        chosen = (Choice(f"{side.title()} left", "choose_corners", {"left": side}) for side in SIDES)
        text = "Each side enters by one of the two bottom corners. Dice for them, or choose."
        if view.real_table:
            text = "Lay out the table as shown, with terrain between the bottom corners. Then settle who has which."
        return Prompt(text, "L4", (Choice("Dice for corners", "choose_corners", main=True), *chosen))
    other = next(side for side in SIDES if side != view.left_corner)
    choices = (
        Choice("Start turn 1", "start_battle", main=True, together=True),
        Choice("Swap corners", "choose_corners", {"left": other}),
    )
    text = "Nothing starts on the table."
    if not view.real_table:
        text = missing_force(view, SIDES) or f"Drag the terrain if you wish. {text}"
    return Prompt(text, "L4", choices)


def _set_up_faults(settings: LabSettings, view: Race) -> Iterator[Prompt]:
    if set_up.sight_line(settings, view):
        name = forces.spare_name("Ruin", (piece.name for piece in view.terrain))
        at = settings.width / 2, settings.screen_depth / 2
        ruin = {"name": name, "kind": "ruin", "depth": settings.screen_depth, "at": at}
        yield Prompt(
            set_up.sight_warning(settings, view), "L3", (Choice("Put a ruin there", "add_terrain", ruin),)
        )
    spent = {side: forces.spent(view, side) for side in SIDES}
    if len(set(spent.values())) > 1 and all(map(view.force, SIDES)):
        yield Prompt(
            f"The forces should match. Points: {words.listed(f'{s} {n:g}' for s, n in spent.items())}."
        )


def _first_waves(settings: LabSettings, view: Race) -> Iterator[Prompt]:
    for side in SIDES:
        if owed := corners.owed(settings, view, side):
            text = f"{side.title()}: drag {corners.counted(settings, owed)} wholly into your zone."
            units = {"units": corners.next_up(settings, view, [side])}
            yield Prompt(
                text, "L5", (Choice(f"Bring {side} on for me", "enter", units, main=True),), for_side=side
            )


def _turn(settings: LabSettings, view: Race) -> Prompt:
    if view.turn >= settings.turns:
        text, rule = f"{settings.ending(view.turn)} Get into the lab, and get your generators home.", "L6"
    elif view.turn > 1 and any(unit.waiting for unit in view.units):
        text, rule = "Units above the table may enter now. Drag a unit onto a generator to pick it up.", "L5"
    else:
        text = "Drag a unit onto a generator to pick it up. To shoot through a field, open Menu, then Other choices."
        rule = "L7"
    return Prompt(text, rule, (Choice(f"End turn {view.turn}", "end_turn", main=True, together=True),))


def _fire(settings: LabSettings, view: Race) -> Iterator[Prompt]:
    around = fields.working(settings, view)

    def preview(action: Action, draw: Callable[..., Preview], answers: Mapping[str, Any]) -> Preview:
        """Draw the answers, once they are checked as the action would check them."""
        given = checked(arguments_of(action, 2), answers)
        return draw(settings, around, **{name: getattr(given, name) for name in answers})

    (start, end), landing = previews.example_line(settings), previews.example_landing(settings)
    shots = Number("shots", "Shots of one weapon", 5, 1, MOST_SHOTS)
    at = Spot("at", "Drag the hit", landing, True)
    yield Prompt(
        choices=(Choice("Test the shots", "shoot"),),
        asks=(Spot("start", "Drag the firer", start, True), Spot("end", "Drag the target", end, True), shots),
        folded=_SHOOT,
        preview=partial(preview, shooting.shoot, previews.shot),
    )
    yield Prompt(
        choices=(Choice("It is a blast", "blast"), Choice("It is a Net", "blast", {"net": True})),
        asks=(at, Number("hits", "Hits, or a Net's pins", 5, 1, MOST_SHOTS)),
        folded=_BLAST,
        preview=partial(preview, shooting.blast, previews.blast),
    )
    yield Prompt(
        choices=(Choice("It lands", "munition"), Choice("It lands as Arc ammo", "munition", {"arc": True})),
        asks=(at, Spot("firer", "Drag the firer", previews.example_firer(settings), True)),
        folded=_MUNITION,
        preview=partial(preview, shooting.munition, previews.munition),
    )
    yield real_table.counted_fields(view, _COUNT)


def tick_generator(view: Race, generator: Generator, folded: str = "") -> Prompt:
    holder = Pick("holder", generator.name, generators.claim(view, generator), generators.CLAIMS)
    return instant("hold", holder, {"generator": generator.name}, folded)


def tick_lab(settings: LabSettings, view: Race, folded: str = "") -> Iterator[Prompt]:
    if not lab.destroyed(settings, view):
        holders = {"measured": "As on screen"} | {who: generators.CLAIMS[who] for who in (*SIDES, "nobody")}
        yield instant("hold_lab", Pick("holder", "The lab", view.lab_ticked, holders), folded=folded)
