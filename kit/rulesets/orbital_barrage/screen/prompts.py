"""What Orbital Barrage's players may do next."""

from collections.abc import Iterator

from kit.core import words
from kit.display.prompts import Choice, Pick, Prompt, Taps, Ticks, instant, pick_name, verdict_prompts
from kit.rules import forces
from kit.rulesets.antares.screen.prompts import go_prompts
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import barrage, grid, meteors, scoring
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage

_REAL_TABLE = "Playing on a real table?"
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


def _next(text: str, rule: str, label: str, action: str, side: str | None = None) -> Prompt:
    return Prompt(text, rule, (Choice(label, action, main=True),), for_side=side)


def prompts(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif view.phase == "objectives":
        text = "Drag the terrain if you wish. Then each piece of debris moves the way its die points."
        yield _next(text, "B2", "Scatter the objectives", "scatter_objectives")
    elif view.phase == "deploy":
        text = "Defender: drag your units inside the blue zone. Tap one to dig it in or put it on Ambush."
        yield _next(text, "B3", "Deployment is done", "start_battle", DEFENDER)
        spent = (f"{s} {forces.spent(view, s):g} of {settings.points(s):g}" for s in SIDES)
        yield Prompt(
            f"Points: {', '.join(spent)}. Change units under Units, or the limit under Armies.", "B1"
        )
    elif view.phase == "plot":
        yield _plot(settings, view)
    elif view.phase == "declare":
        text = "Return the order dice to the bag. Then the defender reveals where the meteors were aimed."
        yield _next(text, "B6", "Declare the barrage", "declare")
    elif view.phase == "dash":
        yield from _dash(settings, view)
        yield from _dash_on_a_real_table(settings, view)
    elif view.falling is not None:
        yield from _damage(settings, view, view.falling)
    elif view.modelled and view.ready():
        yield from go_prompts(settings, view)
    else:
        yield from _battle(settings, view)


def _plot(settings: BarrageSettings, view: Barrage) -> Prompt:
    turn = view.next_barrage(settings)
    points = grid.points(settings)
    taps = tuple(
        Taps(weight, weight.title(), count, points, settings.rock(weight).radius)
        for weight, count in settings.meteors.items()
        if count
    )
    maybe = ", if there is one" if turn > settings.turns else ""
    # It ends by leading into the rule's tag, which alone would look like a grid reference.
    text = (
        f"Tap where two lines cross for each meteor of turn {turn}{maybe}. "
        "Aim where the enemy will be by then. See rule"
    )
    choice = Choice("Lock in the plot", "plot", main=True)
    return Prompt(text, "B11" if view.turn else "B4", (choice,), taps, secret_to=DEFENDER, for_side=DEFENDER)


def _dash(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    choosing = barrage.may_dash(settings, view)
    for unit, threat in choosing:
        this = {"unit": unit.name}
        risk = words.percent(questions.chance_struck(settings, view.meteors, unit))
        text = (
            f"{unit.name} is {words.inches(unit.gap(threat.aim))} from {grid.told(settings, threat.aim)}, with a "
            f"{risk} chance of being struck there. It may dash to cover on {meteors.dash_needs(unit)} or less."
        )
        choices = Choice("Dash", "dash", this, main=True), Choice("Stay", "stay", this)
        yield Prompt(text, "B7", choices, for_side=unit.side)
    scatter = (Choice("Scatter the meteors", "scatter", main=not choosing),)
    dragging = barrage.to_drag(settings, view)
    busy = {unit.side for unit in dragging} | {unit.side for unit, _ in choosing}
    for side in SIDES:
        if names := [unit.name for unit in dragging if unit.side == side]:
            text = f"Drag {words.listed(names)} up to {words.inches(settings.dash_move)}. Then scatter."
            yield Prompt(text, "B7", scatter if busy == {side} else (), for_side=side)
    if not dragging or len(busy) > 1:
        text = (
            "Scattering ends all dashes." if busy else "Nobody is left to dash. See where the meteors land."
        )
        yield Prompt(text, "B8", scatter)


def _dash_on_a_real_table(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    if others := [unit.name for unit in view.standing() if unit.can_react and not unit.reacted]:
        text = (
            f"Found a unit within {words.inches(settings.dash_range)} of a declared point with your own tape?"
        )
        asks = (pick_name("unit", "Unit", others),)
        yield Prompt(
            text, "B7", (Choice("Test to dash", "dash", {"measured": True}),), asks, folded=_REAL_TABLE
        )
    choice = Choice("We scattered them ourselves", "scatter", {"real_table": True})
    yield Prompt(
        "Place your own templates, then just tick who was struck.", "B8", (choice,), folded=_REAL_TABLE
    )


def _damage(settings: BarrageSettings, view: Barrage, number: int) -> Iterator[Prompt]:
    meteor, struck = view.meteors[number], barrage.struck_on_screen(view, number)
    name = f"Meteor {number + 1} of {len(view.meteors)}: the {meteors.called(settings, meteor)}"
    tick = "Tick every unit under its template, nearest to the impact first."
    ticks = Ticks("struck", "Struck", tuple(struck), tuple(unit.name for unit in view.standing()))
    strikes = f"{name} strikes {words.listed(struck) if struck else 'nobody'}."
    if view.modelled and meteor.landing:
        yield _next(strikes, "B9", "Roll hits and saves" if struck else "Go on", "damage")
    elif struck:
        text = f"{strikes} If your real table differs, change the ticks, nearest unit first."
        yield Prompt(text, "B9", (Choice("Roll hits and saves", "damage", main=True),), (ticks,))
    elif meteor.landing:
        yield _next(strikes, "B9", "Go on", "damage")
        title = "Did it strike somebody on your real table?"
        yield Prompt(tick, "B9", (Choice("Do the damage", "damage"),), (ticks,), folded=title)
    else:
        yield Prompt(f"{name}. {tick}", "B9", (Choice("Do the damage", "damage", main=True),), (ticks,))


def _battle(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    if view.modelled:
        text, rule = "Every unit has had its go.", ""
    elif any(unit.waiting for unit in view.force(ATTACKER)):
        text, rule = (
            "Attacker: drag each unit from the tray into the orange zone. Defenders may move too.",
            "B3",
        )
    elif view.turn >= settings.turns:
        text, rule = "Play the turn. Every objective that is held when it ends is tagged, and scores.", "B12"
    else:
        text, rule = "Play the turn. Drag a unit to move it. Tap one to record its losses and pins.", ""
    if ending := settings.ending(view.turn):
        text, rule = f"{text} {ending}", "B12"
    yield _next(text, rule, f"End turn {view.turn}", "end_turn")
    holders = {"measured": "As measured on screen"} | {each: each.title() for each in (*SIDES, "nobody")}
    for objective in view.objectives:
        if not objective.tagged:
            holder = Pick("holder", objective.name, objective.ticked, holders)
            yield instant("hold", holder, {"objective": objective.name}, f"{_REAL_TABLE} Tick who holds what")
