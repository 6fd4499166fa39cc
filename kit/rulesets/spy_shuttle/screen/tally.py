"""What stands in for the map beside a real table: the shuttle's state, and a tile for each thing to report."""

from collections.abc import Iterator
from typing import NamedTuple

from kit.core import words
from kit.display.scene import Area, Label, Role, Scene, Shape
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle.rules import damage, real_table
from kit.rulesets.spy_shuttle.rules.ships import ION_CANNON
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush

CELL, ACROSS, TALL, MARGIN = 100.0, 6, 88.0, 5.0
WIDTH, DEPTH = CELL * ACROSS, 500.0
# The heights of the rows' middles, and of the captions over them.
_ASTEROIDS_CAPTION, _ASTEROIDS, _SHUTTLE_CAPTION, _DAMAGE, _ENDINGS = 480.0, 416.0, 245.0, 160.0, 54.0


class Tile(NamedTuple):
    event: str  # as `report` takes it
    text: str
    at: Point
    role: Role | None  # with none, only its text is drawn
    side: str | None = None
    width: float = CELL


def asteroid_places(view: Ambush) -> dict[str, Point]:
    return {
        str(n + 1): ((n % ACROSS + 0.5) * CELL, _ASTEROIDS - n // ACROSS * TALL)
        for n in range(len(view.asteroids))
    }


def _asteroid_tiles(view: Ambush) -> Iterator[Tile]:
    events = real_table.asteroids_by_name(view)
    for (event, number), at in zip(events.items(), asteroid_places(view).values(), strict=True):
        here = [name for name, lair in (view.hiding | view.sprung).items() if lair == number]
        if here:
            who = words.cut(here[0], 7) if len(here) == 1 else words.count(len(here), "ship")
            yield Tile(event, f"{number}\n{who}", at, "zone", REBELS)
        elif number in view.searched:
            yield Tile(event, f"{number}\nclear", at, None)
        else:
            yield Tile(event, str(number), at, "zone")


def tiles(settings: ShuttleSettings, view: Ambush) -> Iterator[Tile]:
    """What can be tapped now."""
    if view.phase == "deploy" or view.hidden():
        yield from _asteroid_tiles(view)
    if not view.turn or view.over:
        return
    if view.shuttle.on_table:
        ion = "Ion\nhit" if settings.ion_turret == "counts" else "Ion\ncannon"
        hits = {event: f"+{points}" for event, points in real_table.DAMAGE.items()} | {real_table.ION: ion}
        for column, (event, text) in enumerate(hits.items()):
            yield Tile(event, text, ((column + 0.5) * CELL, _DAMAGE), "zone", EMPIRE)
    endings = real_table.endings(settings, view)
    for column, event in enumerate(endings):
        width = WIDTH / len(endings)
        yield Tile(event, event.replace(" ", "\n"), ((column + 0.5) * width, _ENDINGS), "zone", width=width)


def _shuttle(settings: ShuttleSettings, view: Ambush) -> str:
    shuttle = view.shuttle
    if not shuttle.models:
        return f"The shuttle {'has escaped' if shuttle.escaped else 'is destroyed'}"
    speed = shuttle.top_speed(settings)
    left = f"{words.count(shuttle.shields_left(settings), 'shield')}, {shuttle.hull_left(settings)} hull"
    state = f"Shuttle: {f'top speed {speed}' if speed else 'crippled'}, {left}"
    if view.over or not view.turn:
        return state
    ion = speed and damage.ion_spares(settings, shuttle.craft(settings), shuttle.harm, ION_CANNON)
    return f"{state}\n{'An ion hit now cripples it' if ion else 'Tap the damage that it takes'}"


def _drawn(tile: Tile) -> Iterator[Shape]:
    (x, y), across, up = tile.at, tile.width / 2 - MARGIN, TALL / 2 - MARGIN
    if tile.role:
        yield Area(geometry.rectangle(x - across, y - up, x + across, y + up), tile.role, tile.side)
    yield Label(tile.at, tile.text, "name")


def scene(settings: ShuttleSettings, view: Ambush) -> Scene:
    hidden = words.count(len(view.hidden()), "ship")
    caption = f"Asteroids: {hidden} hidden" if view.hidden() else "No ship is hidden"
    if not view.turn:
        caption = "Your asteroids, by number" if view.phase == "deploy" else "The map is your own table"
    return Scene(WIDTH, DEPTH, space=True).plus(
        Label((WIDTH / 2, _ASTEROIDS_CAPTION), caption, "name"),
        Label((WIDTH / 2, _SHUTTLE_CAPTION), _shuttle(settings, view), "name"),
        *(shape for tile in tiles(settings, view) for shape in _drawn(tile)),
    )
