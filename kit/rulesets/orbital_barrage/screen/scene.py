"""Orbital Barrage's table, as shapes."""

from collections.abc import Iterator
from dataclasses import replace

from kit.core import words
from kit.display import drawing, figures
from kit.display.scene import Area, Disc, Handle, Heat, Label, Path, Scene, Shape
from kit.rules import geometry, holding
from kit.rules.scatter import Floats
from kit.rules.table_dice import Scattered
from kit.rulesets.antares.screen.scene import go_rings
from kit.rulesets.orbital_barrage.rules import barrage, grid, meteors, scoring
from kit.rulesets.orbital_barrage.settings import ATTACKER, DEFENDER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Meteor

MARKER = 1.2  # drawn radius of an objective, which is measured to as a point


def scene(settings: BarrageSettings, view: Barrage, tray: bool = True) -> Scene:
    if view.real_table:
        view, tray = view.but(units=(), terrain=()), False
    table = drawing.draw_layout(settings, view, terrain_fixed=not view.setting_up, tray=tray)
    templates = {
        f"{words.inches(2 * (r := settings.rock(w).radius))} template": r for w in ("light", "heavy")
    }
    return replace(table, templates=templates, ground="jungle").plus(
        *_grid(settings),
        *_zones(settings, view),
        *_objectives(settings, view),
        *_barrage(settings, view),
        *_dashes(settings, view),
        *go_rings(settings, view),
    )


def _grid(settings: BarrageSettings) -> Iterator[Shape]:
    for name, x in grid.columns(settings).items():
        yield Path(((x, 0), (x, settings.depth)), "grid")
        yield Label((x, -1.3), name, "caption")
    for name, y in grid.rows(settings).items():
        yield Path(((0, y), (settings.width, y)), "grid")
        yield Label((-1.3, y), name, "caption")


def _zones(settings: BarrageSettings, view: Barrage) -> Iterator[Shape]:
    width, depth = settings.width, settings.depth
    if view.turn == 0:
        yield Area(geometry.rectangle(0, 0, width, settings.deployment_depth), "zone", DEFENDER)
        text = f"Defender deploys within {words.inches(settings.deployment_depth)} of this edge"
        yield Label((width / 2, 0), text, "note", DEFENDER, "above", short=("Defender's zone",))
    if view.real_table:
        yield Label((width / 2, depth), "North: the attacker's edge", "note", ATTACKER, "below")
    if waiting := [unit for unit in view.force(ATTACKER) if unit.waiting]:
        inward = min(depth, max(unit.sprint for unit in waiting)) if view.turn else 1
        yield Area(geometry.rectangle(0, depth - inward, width, depth), "zone", ATTACKER)
        yield Label(
            (width / 2, depth - 1),
            "Attacker enters from this edge on turn 1",
            "note",
            ATTACKER,
            "below",
            short=("Attacker's edge",),
        )


def _objectives(settings: BarrageSettings, view: Barrage) -> Iterator[Shape | Handle]:
    for objective in view.objectives:
        at, (side, why) = objective.at, scoring.control(settings, view, objective)
        held = f"{'tagged' if objective.tagged else 'held'}: {side}" if side else why.split(",")[0]
        unknown = view.real_table and not objective.tagged and objective.ticked == "measured"
        yield Label(
            at,
            objective.name if unknown else f"{objective.name}\n{held}",
            "note",
            side,
            "above",
            (MARKER, MARKER),
            drawing.shorter(objective.name),
        )
        if objective.tagged:
            yield Disc(at, MARKER, "ghost", side)
            continue
        yield Disc(at, settings.control_range, "range", side)
        yield Disc(at, MARKER, "marker", side, figures.DEBRIS, f"objective:{objective.name}")
        args = {"objective": objective.name}
        yield Handle(
            f"objective:{objective.name}", at, "move_objective", args, (at,), radius=MARKER, fixed=True
        )
        if view.phase == "battle" and objective.ticked == "measured":
            for unit in holding.near(at, view.units, settings.control_range):
                yield from drawing.measure_gap(at, unit)


def draw_aim(settings: BarrageSettings, meteor: Meteor, note: str = "") -> Iterator[Shape]:
    yield Disc(meteor.aim, 0.8 if meteor.weight == "heavy" else 0.55, "aim")
    text = f"{grid.name(settings, meteor.aim)} {meteor.weight}{note}"
    yield Label(meteor.aim, text, "aim", sits="above", clear=(0.8, 0.8))


def _barrage(settings: BarrageSettings, view: Barrage) -> Iterator[Shape]:
    for meteor in view.plot:
        yield from draw_aim(settings, meteor, " (secret)")
    for number, meteor in enumerate(view.meteors):
        if view.phase in ("dash", "damage"):
            yield from draw_aim(settings, meteor)
        if view.phase == "dash":
            yield Disc(meteor.aim, settings.dash_range, "range")
        elif meteor.landing and (view.phase == "damage" or (view.real_table and not view.plotted)):
            yield from drawing.draw_scatter(
                Scattered(meteor.aim, meteor.landing, settings.rock(meteor.weight).radius)
            )
            for unit in (unit for unit in view.standing() if number in unit.struck_by):
                under = meteors.under(settings, meteor.weight, meteor.landing, unit)
                yield from (Disc(model, unit.radius, "struck") for model in under)
        elif meteor.landing:
            radius = settings.rock(meteor.weight).radius
            yield Disc(meteor.landing, radius, "scorch")
            yield Path((meteor.aim, meteor.landing), "ring", arrow=True, burst=radius)
    if view.falling is not None:
        meteor = view.meteors[view.falling]
        radius = settings.rock(meteor.weight).radius if meteor.landing else 0
        yield Disc(meteor.landing or meteor.aim, radius, "chosen")


def _dashes(settings: BarrageSettings, view: Barrage) -> Iterator[Shape]:
    for unit, threat in barrage.may_dash(settings, view):
        yield from drawing.measure_gap(threat.aim, unit)
    if asked := barrage.next_to_dash(settings, view):
        yield from (Disc(model, asked.radius, "chosen") for model in asked.models)
    for unit in view.standing():
        if unit.dash_from:
            yield Disc(geometry.centre(unit.dash_from), settings.dash_move, "range", unit.side)
            yield from (Disc(model, unit.radius, "ghost", unit.side) for model in unit.dash_from)


def danger_heat(danger: Floats, top: float) -> Heat:
    return Heat(danger, top, ("Chance of being struck: 0%", f"{top:.0%}"))
