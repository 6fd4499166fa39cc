"""How far to zoom in on a fight, since the whole table leaves a ship a few pixels wide on a phone."""

import math
from collections.abc import Iterator

from kit.display.scene import Label
from kit.rules.geometry import Point
from kit.rulesets.spy_shuttle.settings import REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush

MARGIN = 220.0  # mm around the ships: about one move
STEP, MOST_ZOOM = 150.0, 2.0


def close_up(settings: ShuttleSettings, view: Ambush) -> tuple[Point, float] | None:
    """A scene's focus that holds every ship that this view knows of. It moves in steps, so it is mostly still."""
    ships = view.standing()
    if not view.turn or view.over or view.real_table or not any(ship.side == REBELS for ship in ships):
        return None
    lairs = (view.asteroid(number).at for number in (view.hiding | view.sprung).values())
    xs, ys = zip(*(ship.base.at for ship in ships), *lairs, strict=True)
    (left, right), (bottom, top) = _span(xs, settings.width), _span(ys, settings.depth)
    zoom = min(MOST_ZOOM, settings.width / (right - left), 1.2 * settings.depth / (top - bottom))
    return (((left + right) / 2, (bottom + top) / 2), zoom) if zoom > 1.15 else None


def way_out(settings: ShuttleSettings, focus: tuple[Point, float] | None) -> Iterator[Label]:
    """A close-up may leave out the escape edge or its name, so a sign points to it."""
    if focus:
        (x, y), zoom = focus
        across, up = settings.width / zoom, settings.depth / zoom
        at = min(x + 0.4 * across, settings.width - 0.1 * across), min(y + 0.4 * up, settings.depth - 30)
        if at[0] < settings.width - 0.2 * across or at[1] < settings.depth - 0.2 * up:
            yield Label(at, "Escape →", "caption")


def _span(values: tuple[float, ...], length: float) -> tuple[float, float]:
    low, high = math.floor((min(values) - MARGIN) / STEP), math.ceil((max(values) + MARGIN) / STEP)
    return max(0, low * STEP), min(length, high * STEP)
