"""The Research Lab's table, as shapes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import shapely
from shapely import affinity

from kit.core import words
from kit.display import drawing, figures
from kit.display.scene import Area, Disc, Handle, Label, Path, Scene, Shape
from kit.rules import geometry, plane
from kit.rules.geometry import Point
from kit.rulesets.antares.screen.prompts import next_unit
from kit.rulesets.antares.screen.scene import go_rings
from kit.rulesets.research_lab.bots.stand_in import combat_in
from kit.rulesets.research_lab.rules import corners, fields, lab, set_up
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import Race

LAB = "lab"
MARKER = 0.9  # drawn radius of a generator, which is measured to as a point
STRIP = 0.9  # drawn width of an entry edge


def generator_piece(name: str) -> str:
    return f"generator:{name}"


def arc_piece(name: str) -> str:
    return f"arc:{name}"


def scene(settings: LabSettings, view: Race, tray: bool = True) -> Scene:
    if view.real_table:
        return _plan(settings, view)
    left_first = sorted(view.units, key=lambda unit: unit.side != view.left_corner)
    table = drawing.draw_layout(settings, view.but(units=tuple(left_first)), view.turn > 0, tray)
    return replace(table, templates={"A field": settings.field_radius}, ground="jungle").plus(
        *_corners(settings, view),
        *_lab(settings, view),
        *_fields(settings, view),
        *_generators(settings, view),
        *(_short_of_lab(settings, view, shape) for shape in go_rings(settings, view)),
    )


def _short_of_lab(settings: LabSettings, view: Race, ring: Shape) -> Shape:
    """A carrier's reach, cut where any of its models would meet the lab (L12). Any other shape is as it was."""
    if not (isinstance(ring, Area | Disc) and ring.role == "ring") or lab.destroyed(settings, view):
        return ring
    if not (unit := next_unit(settings, view)) or not unit.carrying:
        return ring
    (x, y), walls = unit.centre, shapely.box(*settings.lab)
    barred = shapely.union_all([affinity.translate(walls, x - u, y - v) for u, v in unit.models])
    whole = (
        shapely.Point(x, y).buffer(ring.radius) if isinstance(ring, Disc) else shapely.Polygon(ring.outline)
    )
    if not whole.intersects(barred):
        return ring

    def cut(edge: Point) -> Point:
        if (met := barred & shapely.LineString([(x, y), edge])).is_empty:
            return edge
        clear = max(0, met.distance(shapely.Point(x, y)) - 0.01)
        return geometry.towards((x, y), geometry.bearing_of((x, y), edge), clear)

    return Area(tuple(map(cut, plane.outline(whole.segmentize(0.25)))), "ring")


def _plan(settings: LabSettings, view: Race) -> Scene:
    """The map of a real table, on which the kit knows only where things began."""
    view = view.but(units=(), terrain=())
    table = Scene(settings.width, settings.depth).plus(*_corners(settings, view), *_lab(settings, view))
    if view.turn:
        note = Label((settings.width / 2, settings.depth / 2), "The generators began on the rings", "note")
        return table.plus(
            *(Disc(at, settings.field_radius, "range") for at in settings.generator_spots), note
        )
    spots, top = settings.generator_spots, settings.depth
    middle = (settings.lab[0] + settings.lab[2]) / 2
    stops = [(0, spots[0][1]), *spots, (settings.width, spots[0][1])]
    low = [(x, y - 2 * settings.field_radius) for x, y in stops]
    lines = (
        *pairwise(low),
        ((spots[0][0], top), spots[0]),
        ((middle, top), (middle, lab.measured_face(settings))),
    )
    return table.plus(
        *_fields(settings, view),
        *(Disc(at, MARKER, "marker") for at in spots),
        *(Path((spot, foot), "grid") for spot, foot in zip(spots, low[1:], strict=False)),
        *(shape for start, end in lines for shape in drawing.measure(start, end)),
    )


def _corners(settings: LabSettings, view: Race) -> Iterator[Shape]:
    for side in SIDES:
        own = corners.edges(settings, view, side)
        (x, top), _, (end, _) = own
        out = x + (-STRIP if x else STRIP)
        yield Area((*own, (end, STRIP), (out, STRIP), (out, top)), "ghost", side)
        whose = f"{side.title()}'s corner" if view.corners_settled else "A corner"
        yield Label(((x + end) / 2, STRIP), whose, "name", side, "above")
        waiting = view.waiting(side)
        if waiting and not view.over and (view.turn > 1 or corners.owed(settings, view, side)):
            combat, asked = combat_in(view), next_unit(settings, view) if view.modelled else None
            fastest = max(waiting, key=lambda unit: combat.entry_reach(settings, unit))
            unit = asked if asked and asked in waiting else fastest
            yield Area(combat.entry_zone(settings, view, unit), "zone", side)
    if not (view.turn or view.real_table) and (line := set_up.sight_line(settings, view)):
        yield Path(line, "blocked")
        yield Label(geometry.centre(line), "The corners can see each other", "aim", sits="above")


def _lab(settings: LabSettings, view: Race) -> Iterator[Shape | Handle]:
    walls, (side, why) = geometry.rectangle(*settings.lab), lab.control(settings, view)
    middle, ruined = geometry.centre(walls), lab.destroyed(settings, view)
    yield Area(walls, "ruin" if ruined else "building")
    if side:
        yield Area(walls, "ghost", side)
    text = f"Lab: {why}" if view.turn and why != "not held" else "The lab"
    if view.lab_damage and not ruined:
        text += f"\ndamage {view.lab_damage} of {settings.damage_value}"
    yield Label(
        middle, text, "name", side, "above", (settings.lab_width / 2, settings.lab_depth / 2), ("Lab",)
    )
    yield Handle(LAB, middle, "", outline=walls, fixed=True)


def _nameplate(at: Point, text: str) -> Label:
    return Label(at, text, "number", sits="below", clear=(MARKER, MARKER))


def _tap_handle(piece: str, at: Point, action: str, **args: str) -> Handle:
    return Handle(piece, at, action, args, (at,), radius=MARKER, fixed=True)


def _fields(settings: LabSettings, view: Race) -> Iterator[Shape | Handle]:
    for field in fields.working(settings, view):
        yield Disc(field.at, field.radius, "forbidden" if field.ordinary else "field")
        if field.ordinary:
            yield Disc(field.at, MARKER / 2, "marker")
            yield _nameplate(field.at, field.name)
            yield _tap_handle(arc_piece(field.name), field.at, "move_arc", arc=field.name)


def _generators(settings: LabSettings, view: Race) -> Iterator[Shape | Handle]:
    for each in view.generators:
        if each.off:
            continue
        if carrier := view.carrier(each):
            yield Disc(carrier.centre, MARKER, "marker", None, figures.GENERATOR, generator_piece(each.name))
            continue
        side = each.claim if each.claim in SIDES else None
        yield Disc(each.at, MARKER, "marker", side, figures.GENERATOR, generator_piece(each.name))
        yield _nameplate(each.at, each.name.replace("Generator", "Gen"))
        if side:
            yield Label(each.at, f"held: {side}", "name", side, "below", (settings.field_radius,) * 2)
        yield _tap_handle(generator_piece(each.name), each.at, "move_generator", generator=each.name)
    for side in SIDES:
        if gone := [each for each in view.generators if each.claim == f"{side}-off"]:
            text = f"{words.count(len(gone), 'generator')}\ncarried off"
            yield Label(corners.edges(settings, view, side)[0], text, "name", side, "above")
