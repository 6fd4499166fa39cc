"""What Orbital Barrage's players may do next."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kit.core import words
from kit.display.prompts import Choice, Pick, Prompt, Taps, Ticks, instant, pick_name, verdict_prompts
from kit.rules.actions import Move
from kit.rules.geometry import within
from kit.rulesets.antares.bots import fighting
from kit.rulesets.antares.screen.prompts import as_choice, go_prompts, missing_force, step
from kit.rulesets.orbital_barrage.bots import aiming, movement, styles
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import barrage, battle, grid, meteors, scoring, set_up, turns
from kit.rulesets.orbital_barrage.screen import real_table
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Trooper

_MEASURED = "Measured it yourselves?"
_STATUS = {
    "objectives": "objectives",
    "deploy": "deployment",
    "plot": "the defender plots",
    "battle": "the battle",
    "declare": "meteors incoming",
    "dash": "meteors declared",
    "damage": "meteors strike",
}


def status(settings: BarrageSettings, view: Barrage) -> str:
    if view.over:
        return f"Game over after turn {view.turn}"
    return f"{f'Turn {view.turn}' if view.turn else 'Set-up'}: {_STATUS[view.phase]}"


def prompts(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
        return
    if view.real_table:
        yield from real_table.prompts(settings, view)
    elif view.setting_up:
        yield _set_up(settings, view)
    elif view.phase == "declare":
        text = "Order dice go back in the bag. Then the defender reveals where the meteors were aimed."
        yield step(text, "B6", "Declare the barrage", "declare")
    elif view.phase == "dash":
        yield from _dash(settings, view)
        yield from _measured_dash(settings, view)
    elif view.falling is not None:
        yield from _damage(settings, view, view.falling)
    elif view.phase == "battle" and view.modelled and view.ready():
        yield from go_prompts(settings, view, partial(go_offer, settings, view))
    elif view.phase == "battle":
        yield from _battle(settings, view)
    if view.phase == "plot":
        yield _plot(settings, view)


def _set_up(settings: BarrageSettings, view: Barrage) -> Prompt:
    missing = missing_force(view, SIDES)
    if missing and view.modelled:  # the computer cannot deploy without them
        return Prompt(missing, "B1")
    if view.phase == "objectives":
        text = "Drag the terrain if you wish. Then each piece of debris moves the way its die points."
        return step(text, "B2", "Scatter the objectives", "scatter_objectives")
    text = "Defender: drag your units inside the blue zone. Tap one to dig it in."
    trouble = missing or next(set_up.points_faults(settings, view), "")
    return step(
        trouble or text, "B1" if trouble else "B3", "Deployment is done", "start_battle", for_side=DEFENDER
    )


def _plot(settings: BarrageSettings, view: Barrage) -> Prompt:
    turn = view.next_barrage(settings)
    points = grid.points(settings)
    taps = tuple(
        Taps(weight, weight.title(), count, points, settings.rock(weight).radius)
        for weight, count in settings.meteors.items()
        if count
    )
    maybe = ", if there is one" if turn > settings.turns else ""
    text = f"Tap where two lines cross for each meteor of turn {turn}{maybe}."
    rule, choice = "B11" if view.turn else "B4", Choice("Lock in the plot", "plot", main=True)
    return Prompt(text, rule, (choice,), taps, DEFENDER, instant=view.real_table, for_side=DEFENDER)


def _dash(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    """One unit at a time, and then the scatter."""
    if not (unit := barrage.next_to_dash(settings, view)):
        yield step(
            "Nobody is left to dash. See where the meteors land.", "B8", "Scatter the meteors", "scatter"
        )
        return
    this = {"unit": unit.name}
    if threat := None if unit.dash_from else meteors.nearest_threat(settings, unit, view.meteors):
        risk = words.percent(questions.chance_struck(settings, view.meteors, unit))
        text = (
            f"{unit.name} is {words.inches(unit.gap(threat.aim))} from {grid.told(settings, threat.aim)}, with "
            f"{words.a(risk)} chance of being struck there. It may dash to cover on {meteors.dash_needs(unit)} or less."
        )
        first = Choice("Dash", "dash", this, main=True)
    else:
        text = f"{unit.name} passed its test. Drag it up to {words.inches(settings.dash_move)}."
        clear = Move(battle.move, **this, to=aiming.refuge(settings, view.meteors, unit, unit.centre))
        first = replace(as_choice("Move it for me", movement.avoid_units(settings, view, clear)), main=True)
    yield Prompt(text, "B7", (first, Choice("Stay", "stay", this)), for_side=unit.side)
    scatter = Choice("Scatter the meteors", "scatter")
    yield Prompt("Scattering ends all dashes.", "B8", (scatter,), folded="Skip the dashes")


def go_offer(
    settings: BarrageSettings, view: Barrage, unit: Trooper, usual: tuple[Choice, ...]
) -> tuple[Choice, ...]:
    """A unit's choices against the computer, led by what the computer would do in its place."""
    if view.phase != "battle":
        return ()
    if not unit.placed:
        return as_choice(f"Bring on {unit.name}", styles.SPREAD.enter(settings, view, unit)), *usual
    move, (*attacks, idle) = movement.go(settings, view, unit, styles.SPREAD.apart), usual
    if move.action is not battle.move:
        return *sorted(attacks, key=lambda each: (each.action, each.args) != (move.name, move.args)), idle
    walks = within(fighting.going(settings, view, unit.centre, move.args["to"]), unit.move)
    return as_choice("Advance" if walks else "Run for the debris", move), *usual


def _measured_dash(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    if others := [unit.name for unit in view.standing() if unit.can_react and not unit.reacted]:
        text = (
            f"Found a unit within {words.inches(settings.dash_range)} of a declared point with your own tape?"
        )
        asks = (pick_name("unit", "Unit", others),)
        yield Prompt(
            text, "B7", (Choice("Test to dash", "dash", {"measured": True}),), asks, folded=_MEASURED
        )
    choice = Choice("We scattered them ourselves", "scatter", {"real_table": True})
    yield Prompt(
        "Place your own templates, then just tick who was struck.", "B8", (choice,), folded=_MEASURED
    )


def _damage(settings: BarrageSettings, view: Barrage, number: int) -> Iterator[Prompt]:
    meteor, struck = view.meteors[number], barrage.struck_on_screen(view, number)
    name = f"Meteor {number + 1} of {len(view.meteors)}: the {meteors.called(settings, meteor)}"
    tick = "Tick every unit under its template, nearest to the impact first."
    ticks = Ticks("struck", "Struck", tuple(struck), tuple(unit.name for unit in view.standing()))
    if not meteor.landing:
        yield Prompt(f"{name}. {tick}", "B9", (Choice("Do the damage", "damage", main=True),), (ticks,))
        return
    if struck:
        yield step(f"{name} strikes {words.listed(struck)}.", "B9", "Roll hits and saves", "damage")
    elif number or any(unit.struck_by for unit in view.units):
        yield step(f"{name} strikes nobody.", "B9", "Go on", "damage", automatic=True)
    else:  # a pause, so that the landings are seen
        yield step("Every meteor has missed.", "B9", "Go on", "damage")
    if not view.modelled:
        yield Prompt(
            tick, "B9", (Choice("Do the damage", "damage"),), (ticks,), folded="Change who is struck"
        )


def _battle(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    if view.modelled:
        text, rule = "Every unit has had its go.", ""
    elif any(unit.waiting for unit in view.force(ATTACKER)):
        text, rule = (
            "Attacker: drag each unit into the orange zone. Defenders may move too.",
            "B3",
        )
    elif view.turn >= settings.turns:
        text, rule = "Play the turn. Every objective that is held when it ends is tagged, and scores.", "B12"
    else:
        text, rule = "Play the turn. Drag a unit to move it. Tap one to record its losses and pins.", ""
    if ending := settings.ending(view.turn):
        text, rule = f"{text} {ending}", "B12"
    end = Choice(f"End turn {view.turn}", "end_turn", main=True, together=not turns.still_to_enter(view))
    yield Prompt(text, rule, (end,))
    holders = {"measured": "As measured on screen"} | {each: each.title() for each in (*SIDES, "nobody")}
    for objective in view.objectives:
        if not objective.tagged:
            holder = Pick("holder", objective.name, objective.ticked, holders)
            yield instant("hold", holder, {"objective": objective.name}, "Tick who holds what")
