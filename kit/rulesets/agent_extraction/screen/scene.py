"""Agent Extraction's table, as shapes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kit.bots import ground
from kit.core import words
from kit.display import drawing, figures
from kit.display.scene import Area, Disc, Label, Scene, Shape
from kit.rules import geometry
from kit.rules.position import Layout
from kit.rulesets.agent_extraction.bots import stand_in
from kit.rulesets.agent_extraction.rules import boarding, ships
from kit.rulesets.agent_extraction.rules.set_up import fleet_name
from kit.rulesets.agent_extraction.rules.ships import Ship
from kit.rulesets.agent_extraction.screen import real_table
from kit.rulesets.agent_extraction.settings import DEFENDER, SIDES, ExtractionSettings
from kit.rulesets.agent_extraction.state import Extraction

HALO = 0.5  # from a ship's base to the ring that marks it
HULLS = {1: figures.BATTLESHIP, 2: figures.CRUISER, 3: figures.FRIGATE}  # by tier


def table(settings: ExtractionSettings, layout: Layout[Ship], terrain_fixed: bool) -> Scene:
    drawn = drawing.draw_layout(
        settings, layout, terrain_fixed, tray=False, figure=lambda ship: HULLS[ship.tier]
    )
    shapes = tuple(_facing(shape) for shape in drawn.shapes)
    return replace(
        drawn,
        shapes=shapes,
        space=True,
        handles=tuple(replace(handle, models=False) for handle in drawn.handles),
    )


def _facing(shape: Shape) -> Shape:
    """The kit keeps no headings, so each fleet is drawn facing the other's edge."""
    return replace(shape, facing=180) if isinstance(shape, Disc) and shape.side != DEFENDER else shape


def scene(settings: ExtractionSettings, view: Extraction, reach: bool = True) -> Scene:
    """The table in play. With `reach`, boarding range is drawn round the agent's ship."""
    if view.real_table and view.turn:
        return real_table.diagram(settings, view)
    if view.real_table:
        return Scene(settings.width, settings.depth, space=True).plus(*_zones(settings, view))
    drawn = table(settings, view, terrain_fixed=view.turn > 0)
    return drawn.plus(*_zones(settings, view), *_agent(settings, view, reach), *_next_go(settings, view))


def _next_go(settings: ExtractionSettings, view: Extraction) -> Iterator[Shape]:
    """Rings on the ships that may move, and how far."""
    in_battle = view.modelled and view.phase == "battle" and not view.over
    side = stand_in.awaited(settings, view) if in_battle else None
    for ship in stand_in.may_go(view, side) if side else ():
        if not ship.go:
            yield Disc(ship.centre, ship.radius, "chosen")
            speed = stand_in.speed_of(settings, ship)
            outline = ground.ring(view.terrain, ship.centre, speed, settings.rough_going)
            yield drawing.move_ring(ship.centre, speed, outline, "ring")


def _zones(settings: ExtractionSettings, view: Extraction) -> Iterator[Shape]:
    for side in () if view.turn else SIDES:
        left, bottom, right, top = settings.zone(side)
        yield Area(geometry.rectangle(left, bottom, right, top), "zone", side)
        owner = fleet_name(view, side)
        text = f"{words.capital(owner)}'s zone, {words.inches(settings.zone_depth)} deep (stand-in map)"
        near = side == DEFENDER
        yield Label(
            (right / 2, top if near else bottom),
            text,
            "note",
            side,
            "above" if near else "below",
            short=(f"{words.capital(owner)}'s zone",),
        )


def _agent(settings: ExtractionSettings, view: Extraction, reach: bool) -> Iterator[Shape]:
    if view.phase == "pick":
        yield from (Disc(s.centre, s.radius + HALO, "range") for s in ships.candidates(settings, view))
    if not view.agent or view.phase == "carrier":
        return
    ship = view.unit(view.carrier or view.agent)
    if not ship.on_table:
        return
    ring = ship.radius + HALO
    yield Disc(ship.centre, ring, "template")
    yield Label(
        ship.centre, "Agent" if view.revealed else "Agent (secret)", "aim", None, "above", (ring, ring)
    )
    if reach and view.turn and not (view.over or view.mission.success or view.barred):
        yield Disc(ship.centre, settings.boarding_range, "range")


def boarding_lines(settings: ExtractionSettings, boarders: Iterable[Ship], target: Ship) -> Iterator[Shape]:
    for ship in boarders:
        reaches = boarding.in_range(settings, ship, target)
        yield from drawing.measure(ship.centre, target.centre, "clear" if reaches else "blocked")
