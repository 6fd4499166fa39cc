"""What The Research Lab's players may do next."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from kit.core import words
from kit.core.frozen import arguments_of, checked
from kit.display.prompts import Choice, Number, Pick, Preview, Prompt, Spot, instant, verdict_prompts
from kit.rules import forces
from kit.rules.actions import Action
from kit.rulesets.antares.screen.prompts import buttons, go_prompts
from kit.rulesets.research_lab.bots.movement import Route
from kit.rulesets.research_lab.bots.stand_in import STAND_IN, may_wait
from kit.rulesets.research_lab.rules import corners, fields, generators, lab, scoring, set_up, shooting
from kit.rulesets.research_lab.rules.combat import LabCombat
from kit.rulesets.research_lab.rules.fields import MOST_SHOTS
from kit.rulesets.research_lab.screen import previews
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import MOST_ARCS, Bearer, Generator, Race

_SHOOT, _BLAST, _MUNITION = "Shoot through the fields", "Drop a blast or Net", "Drop a special munition"
_TICK, _COUNT = "On a real table? Tick who holds what", "On a real table? Count the fields crossed"


def status(settings: LabSettings, view: Race) -> str:
    if view.over:
        return f"Game over after turn {view.turn}"
    if not view.turn:
        return f"Set-up: {'terrain and forces' if view.corners_settled else 'corners'}"
    if view.turn > settings.turns:
        return f"Turn {view.turn}: an extra turn"
    return f"Turn {view.turn} of {settings.turns}"


def prompts(settings: LabSettings, view: Race) -> Iterator[Prompt]:
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif not view.turn:
        yield from _set_up(settings, view)
    elif view.modelled:
        yield from _against_the_computer(settings, view)
    else:
        yield _first_wave(settings, view) or _turn(settings, view)
        yield from buttons(
            leave(u) for u in view.standing() if generators.can_leave(settings, view, u, LabCombat())
        )
        yield from _fire(settings, view)
        yield from (tick_generator(view, generator, _TICK) for generator in view.generators)
        yield from tick_lab(settings, view, _TICK)


def _against_the_computer(settings: LabSettings, view: Race) -> Iterator[Prompt]:
    if not view.ready():
        end = Choice(f"End turn {view.turn}", "end_turn", main=True)
        text = f"Every unit has had its go. {settings.ending(view.turn)}".strip()
        yield _first_wave(settings, view) or Prompt(text, "L6", (end,))
        return
    yield from go_prompts(settings, view, partial(_go, settings, view))
    if view.drawn and (owed := corners.owed(settings, view, view.drawn)):
        text = f"Still to enter this turn: {corners.counted(settings, owed)}, wholly inside the {view.drawn} zone."
        yield Prompt(text, "L5", for_side=view.drawn)


def leave(unit: Bearer) -> Choice:
    return Choice(f"{unit.name} leaves with {words.listed(unit.carrying)}", "carry_off", {"unit": unit.name})


def handling(settings: LabSettings, view: Race, unit: Bearer) -> Iterator[Choice]:
    """What a unit can pick up and drop."""
    for name in (each.name for each in generators.in_contact(settings, view, unit)):
        yield Choice(f"{unit.name} picks up {name}", "pick_up", {"unit": unit.name, "generator": name})
    for name in unit.carrying:
        yield Choice(f"{unit.name} drops {name}", "drop", {"unit": unit.name, "generator": name})


def _go(settings: LabSettings, view: Race, unit: Bearer, usual: tuple[Choice, ...]) -> tuple[Choice, ...]:
    """A unit's choices on its go, under the kit's own model."""
    if not unit.placed:
        enter = (_bring_on(settings, view, unit),) if corners.may_enter(settings, view, unit) else ()
        return enter + usual if may_wait(settings, view, unit) else enter
    hindered = generators.hindrance(settings, view, unit)
    own = [choice for choice in handling(settings, view, unit) if choice.action == "drop" or not hindered]
    leaves = [leave(unit)] if generators.can_leave(settings, view, unit, STAND_IN) else []
    return *leaves, *usual, *own


def _bring_on(settings: LabSettings, view: Race, unit: Bearer) -> Choice:
    """The button that runs a unit on towards the middle, since entering takes its whole go."""
    label = f"Bring on {unit.name}"
    if spot := Route(settings, view, unit).entry((settings.width / 2, settings.depth / 2)):
        return Choice(label, "move", {"unit": unit.name, "to": spot})
    return Choice(label, "enter", {"units": [unit.name]})


def _set_up(settings: LabSettings, view: Race) -> Iterator[Prompt]:
    if view.corners_settled:
        other = next(side for side in SIDES if side != view.left_corner)
        choices = (
            Choice("Start turn 1", "start_battle", main=True),
            Choice("Swap corners", "choose_corners", {"left": other}),
        )
        yield Prompt("Drag the terrain if you wish. Nothing starts on the table.", "L4", choices)
    else:
        chosen = (Choice(f"{side.title()} left", "choose_corners", {"left": side}) for side in SIDES)
        text = "Each side enters by one of the two bottom corners. "
        text += "Dice for them, or choose who is on the left."
        yield Prompt(text, "L4", (Choice("Dice for corners", "choose_corners", main=True), *chosen))
    if warning := set_up.sight_warning(settings, view):
        name = forces.spare_name("Ruin", (piece.name for piece in view.terrain))
        at = settings.width / 2, settings.screen_depth / 2
        ruin = {"name": name, "kind": "ruin", "depth": settings.screen_depth, "at": at}
        yield Prompt(warning, "L3", (Choice("Put a ruin there", "add_terrain", ruin),))
    spent = words.listed(f"{side} {forces.spent(view, side):g}" for side in SIDES)
    advice = "The forces should match, at force level 1 or 2. Add or change units under Units."
    yield Prompt(f"Points: {spent}. {advice}")


def _first_wave(settings: LabSettings, view: Race) -> Prompt | None:
    owed = {side: amount for side in SIDES if (amount := corners.owed(settings, view, side))}
    if not owed:
        return None
    next_up = corners.next_up(settings, view)
    text = f"Still to enter this turn: {corners.counted_by_side(settings, owed)}."
    if view.ready():  # with the bag empty, they may be the computer's units
        text = f"Drag units from the tray until wholly in their own zone. {text}"
    return Prompt(text, "L5", (Choice("Bring them on for me", "enter", {"units": next_up}, main=True),))


def _turn(settings: LabSettings, view: Race) -> Prompt:
    if view.turn >= settings.turns:
        text, rule = f"{settings.ending(view.turn)} Get into the lab, and get your generators home.", "L6"
    elif view.turn > 1 and any(unit.waiting for unit in view.units):
        text, rule = "Units in the tray may enter now. Drag a unit onto a generator to pick it up.", "L5"
    else:
        text = "Drag a unit onto a generator to pick it up. Tap a unit or the lab to record losses."
        rule = "L7"
    return Prompt(text, rule, (Choice(f"End turn {view.turn}", "end_turn", main=True),))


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
    counts = (
        Number("generators", "Generators' fields", 1, 0, len(view.generators)),
        Number("arcs", "Ordinary Arc fields", 0, 0, MOST_ARCS),
    )
    yield Prompt(choices=(Choice("Test the shots", "shoot_through"),), asks=(*counts, shots), folded=_COUNT)


def tick_generator(view: Race, generator: Generator, folded: str = "") -> Prompt:
    holder = Pick("holder", generator.name, generators.claim(view, generator), generators.CLAIMS)
    return instant("hold", holder, {"generator": generator.name}, folded)


def tick_lab(settings: LabSettings, view: Race, folded: str = "") -> Iterator[Prompt]:
    if not lab.destroyed(settings, view):
        holders = {"measured": "As on screen"} | {who: generators.CLAIMS[who] for who in (*SIDES, "nobody")}
        yield instant("hold_lab", Pick("holder", "The lab", view.lab_ticked, holders), folded=folded)
