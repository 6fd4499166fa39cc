"""What Orbital Barrage's players may do next."""

from collections.abc import Iterator

from kit.core import words
from kit.display import common_tabs
from kit.display.prompts import (
    Choice,
    Pick,
    Prompt,
    SideTab,
    Switch,
    Taps,
    Ticks,
    correction,
    instant,
    pick_name,
    pick_side,
    turn_prompts,
    verdict_prompts,
)
from kit.rules import forces
from kit.rulesets.antares.screen.prompts import go_prompts, pin_prompts
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.rules import barrage, grid, meteors, scoring
from kit.rulesets.orbital_barrage.rules.battle import ORDERS
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Trooper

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


def _next(text: str, rule: str, label: str, action: str) -> Prompt:
    return Prompt(text, rule, (Choice(label, action, main=True),))


def prompts(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    if view.over:
        yield from verdict_prompts(scoring.score(settings, view))
    elif view.phase == "objectives":
        text = "Drag the terrain if you wish. Then each piece of debris moves the way its die points."
        yield _next(text, "B2", "Scatter the objectives", "scatter_objectives")
    elif view.phase == "deploy":
        text = "Defender: drag your units inside the blue zone. Tap one to dig it in or put it on Ambush."
        yield _next(text, "B3", "Deployment is done", "start_battle")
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
    elif view.falling is not None:
        yield from _damage(settings, view, view.falling)
    elif view.modelled and view.ready():
        yield from go_prompts(settings, view)
    else:
        yield from _battle(settings, view)


def _plot(settings: BarrageSettings, view: Barrage) -> Prompt:
    turn = view.next_barrage(settings)
    taps = tuple(
        Taps(
            weight,
            weight.title(),
            count,
            grid.points(settings),
            settings.rock(weight).radius,
        )
        for weight, count in settings.meteors.items()
        if count
    )
    maybe = ", if there is one" * (turn > settings.turns)
    # It ends by leading into the rule's tag, which alone would look like a grid reference.
    text = (
        f"Tap where two lines cross for each meteor of turn {turn}{maybe}. "
        "Aim where the enemy will be by then. See rule"
    )
    choice = Choice("Lock in the plot", "plot", main=True)
    return Prompt(text, "B11" if view.turn else "B4", (choice,), taps, secret_to=DEFENDER)


def _dash(settings: BarrageSettings, view: Barrage) -> Iterator[Prompt]:
    choosing = barrage.may_dash(settings, view)
    for unit, threat in choosing:
        this = {"unit": unit.name}
        risk = words.percent(questions.chance_struck(settings, view.meteors, unit))
        text = (
            f"{unit.name} is {words.inches(unit.gap(threat.aim))} from {grid.told(settings, threat.aim)}, with a "
            f"{risk} chance of being struck there. It may dash to cover on {meteors.dash_needs(unit)} or less."
        )
        yield Prompt(text, "B7", (Choice("Dash", "dash", this, main=True), Choice("Stay", "stay", this)))
    dashing = [unit.name for unit in view.standing() if unit.dash_from]
    if dashing:
        text = f"Drag {words.listed(dashing)} up to {words.inches(settings.dash_move)}. Then scatter."
    else:
        text = (
            "Scattering ends all dashes."
            if choosing
            else "Nobody is left to dash. See where the meteors land."
        )
    yield Prompt(
        text, "B7" if dashing else "B8", (Choice("Scatter the meteors", "scatter", main=not choosing),)
    )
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


_REAL_TABLE = "Playing on a real table?"


def _damage(settings: BarrageSettings, view: Barrage, number: int) -> Iterator[Prompt]:
    meteor, struck = view.meteors[number], barrage.struck_on_screen(view, number)
    name = f"Meteor {number + 1} of {len(view.meteors)}: the {meteors.called(settings, meteor)}"
    tick = "Tick every unit under its template, nearest to the impact first."
    ticks = Ticks("struck", "Struck", tuple(struck), tuple(unit.name for unit in view.standing()))
    if struck:
        text = f"{name} strikes {words.listed(struck)}. "
        text += "If your real table differs, change the ticks, nearest unit first."
        yield Prompt(text, "B9", (Choice("Roll hits and saves", "damage", main=True),), (ticks,))
    elif meteor.landing:
        yield _next(f"{name} strikes nobody.", "B9", "Go on", "damage")
        yield Prompt(
            tick,
            "B9",
            (Choice("Do the damage", "damage"),),
            (ticks,),
            folded="Did it strike somebody on your real table?",
        )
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
    holders = {
        "measured": "As measured on screen",
        **{side: side.title() for side in SIDES},
        "nobody": "Nobody",
    }
    for objective in view.objectives:
        if not objective.tagged:
            holder = Pick("holder", objective.name, objective.ticked, holders)
            yield instant("hold", holder, {"objective": objective.name}, f"{_REAL_TABLE} Tick who holds what")


def side_tabs(settings: BarrageSettings, view: Barrage) -> Iterator[SideTab]:
    def own_prompts(unit: Trooper) -> Iterator[Prompt]:
        if not unit.models or not (view.turn or unit.side == DEFENDER):
            return
        this = {"unit": unit.name}
        if view.turn:
            yield from pin_prompts(unit)
        yield instant("give_order", Pick("order", "Order die", unit.order, ORDERS), this)
        yield instant("dig_in", Switch("dug_in", "Dug in", unit.dug_in), this)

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
