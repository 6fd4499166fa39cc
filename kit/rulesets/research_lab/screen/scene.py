"""The Research Lab's table, as shapes."""

from collections.abc import Iterator
from dataclasses import replace

from kit.core import words
from kit.display import drawing
from kit.display.scene import Area, Disc, Handle, Label, Path, Scene, Shape
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rulesets.antares.screen.scene import go_rings
from kit.rulesets.research_lab.rules import battle, corners, fields, lab
from kit.rulesets.research_lab.settings import SIDES, LabSettings
from kit.rulesets.research_lab.state import Race

LAB = "lab"
MARKER = 0.7  # drawn radius of a generator, which is measured to as a point
STRIP = 0.9  # drawn width of an entry edge


def generator_piece(name: str) -> str:
    return f"generator:{name}"


def arc_piece(name: str) -> str:
    return f"arc:{name}"


def scene(settings: LabSettings, view: Race, tray: bool = True) -> Scene:
    left_first = sorted(view.units, key=lambda unit: unit.side != view.left_corner)
    table = drawing.draw_layout(settings, view.but(units=tuple(left_first)), view.turn > 0, tray)
    return replace(table, templates={"A field": settings.field_radius}).plus(
        *_corners(settings, view),
        *_lab(settings, view),
        *_fields(settings, view),
        *_generators(settings, view),
        *go_rings(settings, view),
    )


def _corners(settings: LabSettings, view: Race) -> Iterator[Shape]:
    for side in SIDES:
        own = corners.edges(settings, view, side)
        (x, top), _, (end, _) = own
        out = x + (STRIP if x else -STRIP)
        yield Area((*own, (end, -STRIP), (out, -STRIP), (out, top)), "ghost", side)
        whose = f"{side.title()}'s corner" if view.corners_settled else "A corner"
        yield Label(((x + end) / 2, 0.3), whose, "name", side, "above")
        waiting = view.waiting(side)
        if waiting and not view.over and (view.turn > 1 or corners.owed(settings, view, side)):
            reach = max(battle.reach_now(settings, view, unit) for unit in waiting)
            yield Area(corners.zone(settings, own, reach), "zone", side)
    if not view.turn and (line := corners.sight_line(settings, view)):
        yield Path(line, "blocked")
        yield Label(geometry.centre(line), "The corners can see each other", "aim", sits="above")


def _lab(settings: LabSettings, view: Race) -> Iterator[Shape | Handle]:
    walls, (side, why) = geometry.rectangle(*settings.lab), lab.control(settings, view)
    middle, ruined = geometry.centre(walls), lab.destroyed(settings, view)
    yield Area(walls, "ruin" if ruined else "building")
    if side:
        yield Area(walls, "ghost", side)
    damage = f"damage {view.lab_damage} of {settings.damage_value}" * bool(view.lab_damage and not ruined)
    text = "\n".join(filter(None, [f"Lab: {why}" if view.turn and why != "not held" else "The lab", damage]))
    yield Label(middle, text, "name", side, "above", (settings.lab_width / 2, settings.lab_depth / 2))
    yield Handle(LAB, middle, "", outline=walls, fixed=True)


def _nameplate(at: Point, text: str) -> Label:
    """Inside the field, so that it stays with its marker however crowded the table is."""
    return Label(at, text, "caption", sits="below", clear=(MARKER, MARKER))


def _fields(settings: LabSettings, view: Race) -> Iterator[Shape | Handle]:
    for field in fields.working(settings, view):
        yield Disc(field.at, field.radius, "forbidden" if field.ordinary else "field")
        if field.ordinary:
            yield Disc(field.at, MARKER / 2, "marker")
            yield _nameplate(field.at, field.name)
            args = {"arc": field.name}
            yield Handle(
                arc_piece(field.name), field.at, "move_arc", args, (field.at,), radius=MARKER, fixed=True
            )


def _generators(settings: LabSettings, view: Race) -> Iterator[Shape | Handle]:
    for each in view.generators:
        if each.off:
            continue
        if carrier := view.carrier(each):
            yield Disc(carrier.centre, MARKER, "marker")
            continue
        side = each.claim if each.claim in SIDES else None
        yield Disc(each.at, MARKER, "marker", side)
        yield _nameplate(each.at, each.name.replace("Generator", "Gen"))
        if side:
            yield Label(each.at, f"held: {side}", "name", side, "below", (settings.field_radius,) * 2)
        args = {"generator": each.name}
        yield Handle(
            generator_piece(each.name), each.at, "move_generator", args, (each.at,), radius=MARKER, fixed=True
        )
    for side in SIDES:
        if gone := [each for each in view.generators if each.claim == f"{side}-off"]:
            (x, top), *_ = corners.edges(settings, view, side)
            yield Label(
                (x, top), f"{words.count(len(gone), 'generator')}\ncarried off", "name", side, "above"
            )
