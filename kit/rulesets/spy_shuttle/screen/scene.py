"""Spy Shuttle's table, as shapes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import shapely

from kit.core import words
from kit.display import drawing
from kit.display.scene import Area, Disc, Handle, Label, Path, Role, Scene, Shape
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.plane import outline
from kit.rulesets.spy_shuttle.rules import hiding, ranges, targets, turns
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS, SMALL, craft, dial_up_to
from kit.rulesets.spy_shuttle.rules.templates import Base, Flight, Manoeuvre, fly
from kit.rulesets.spy_shuttle.screen import tally
from kit.rulesets.spy_shuttle.screen.close_up import close_up, way_out
from kit.rulesets.spy_shuttle.screen.silhouettes import HALVES, figure_of
from kit.rulesets.spy_shuttle.settings import EMPIRE, REBELS, ShuttleSettings
from kit.rulesets.spy_shuttle.state import Ambush, Ship

TRAY = 150.0
_DIAL_ROLES: dict[str, Role] = {"green": "clear", "white": "measure", "red": "red"}


def draw_base(ship: Ship, base: Base, ghost: bool = False) -> Iterator[Shape]:
    look = FIGHTERS[ship.kind].look if ship.kind in FIGHTERS else "shuttle"
    if not ghost:
        piece = drawing.unit_piece(ship.name)
        yield Disc(
            base.at, base.size / 2, "base", ship.side, figure_of(look), piece, base.facing, square=True
        )
        return
    half, scale = HALVES[look], base.size / 20
    hull = tuple(base.point(x * scale, y * scale) for x, y in (*half, *((-x, y) for x, y in reversed(half))))
    yield from (Area(corners, "ghost", ship.side) for corners in (base.corners, hull))


def draw_flight(settings: ShuttleSettings, ship: Ship, flight: Flight) -> Iterator[Shape]:
    if flight.flown > 0:
        yield Area(outline(flight.template(settings.template_width)), "arc", ship.side)
    yield from draw_base(ship, flight.end, ghost=True)


def draw_arc(ship: Ship, base: Base) -> Iterator[Shape]:
    """The primary weapon's arc, in range bands."""
    for part in ranges.covered(base, FIGHTERS[ship.kind].arc if ship.kind in FIGHTERS else "front"):
        for band in range(1, ranges.BANDS + 1):
            yield Area(outline(base.shape.buffer(band * ranges.BAND).intersection(part)), "arc", ship.side)


def draw_asteroids(field: Iterable[Asteroid]) -> Iterator[Shape]:
    for asteroid in field:
        yield Area(asteroid.outline, "asteroids")
        left, bottom, right, top = asteroid.shape.bounds
        clear = (right - left) / 2, (top - bottom) / 2
        yield Label(asteroid.at, str(asteroid.number), "number", None, "above", clear)


def empty_table(settings: ShuttleSettings) -> Scene:
    exit_ = geometry.rectangle(settings.width - 14, 0, settings.width, settings.depth)
    table = Scene(settings.width, settings.depth, band=ranges.BAND, space=True)
    return table.plus(
        Area(exit_, "zone", EMPIRE), Label((settings.width - 70, settings.depth - 30), "Escape", "caption")
    )


def scene(settings: ShuttleSettings, view: Ambush) -> Scene:
    if view.off_screen:
        return tally.scene(settings, view)
    by_hand = not view.over and (view.real_table or not view.turn)
    table = replace(pieces(settings, view, by_hand), tray=TRAY, focus=close_up(settings, view))
    return table.plus(*_tray(settings, view), *_whose_turn(settings, view), *way_out(settings, table.focus))


def pieces(settings: ShuttleSettings, view: Ambush, by_hand: bool = False) -> Scene:
    """What is on the table itself. Ships that are moved by hand have a dot to turn them by."""
    parts: list[Shape | Handle] = [*draw_asteroids(view.asteroids), *_set_up(settings, view)]
    fixed = view.phase != "field"
    for rock in view.asteroids:
        piece, args = f"asteroid:{rock.number}", {"asteroid": rock.number}
        parts.append(Handle(piece, rock.at, "move_asteroid", args, outline=rock.outline, fixed=fixed))
    for ship in view.standing():
        parts += _ship(settings, view, ship, by_hand and (bool(view.turn) or ship.kind != "shuttle"))
    return empty_table(settings).plus(*parts, *_secrets(settings, view))


def _set_up(settings: ShuttleSettings, view: Ambush) -> Iterator[Shape]:
    width, depth, gap = settings.width, settings.depth, settings.asteroid_gap * ranges.BAND
    if view.phase == "field" and gap:
        strips = (
            (0, 0, width, gap),
            (0, depth - gap, width, depth),
            (0, gap, gap, depth - gap),
            (width - gap, gap, width, depth - gap),
        )
        yield from (Area(geometry.rectangle(*strip), "forbidden") for strip in strips)
        yield from (
            Area(outline(a.shape.buffer(gap, quad_segs=4).exterior), "forbidden") for a in view.asteroids
        )
        yield Label(
            (width / 2, gap / 2),
            "Red ground: too near an edge or an asteroid to place another",
            "note",
            short=("No asteroid on red ground",),
        )
    if view.phase == "deploy":
        yield Path(((width / 2, 0), (width / 2, depth)), "range", REBELS)
        yield Label((width / 2, 0), "Half-way line", sits="above")
        near = view.shuttle.base.shape.buffer(settings.escort_range * ranges.BAND)
        yield Area(outline(near.intersection(shapely.box(0, 0, width, depth))), "zone", EMPIRE)


def _health(settings: ShuttleSettings, ship: Ship) -> str:
    return f"{words.count(ship.shields_left(settings), 'shield')}, {ship.hull_left(settings)} hull"


def status_of(settings: ShuttleSettings, ship: Ship) -> list[str]:
    health = _health(settings, ship)
    tokens = {
        "stress": ship.stress,
        "focus": ship.focus,
        "evade": ship.evade,
        "ion": ship.ions,
        "lock": bool(ship.lock),
    }
    held = ", ".join(f"{count} {token}" if count > 1 else token for token, count in tokens.items() if count)
    return [line for line in (health.removeprefix("0 shields, ") if ship.harm.damage else "", held) if line]


def _ship(settings: ShuttleSettings, view: Ambush, ship: Ship, by_hand: bool) -> Iterator[Shape | Handle]:
    base, this, clear = ship.base, {"unit": ship.name}, 0.6 * ship.base.size
    yield from draw_base(ship, base)
    name, piece = words.cut(ship.name, 22), drawing.unit_piece(ship.name)
    text = "\n".join([name, *status_of(settings, ship)])
    yield Label(base.at, text, "name", ship.side, "below", (clear, clear), drawing.shorter(name), piece)
    if ship.trail:
        yield Path(ship.trail, "range", ship.side)
    if ship.lock and view.unit(ship.lock).on_table:
        yield Path((base.at, view.unit(ship.lock).base.at), "ring")
    yield Handle(piece, base.at, "move", this, (base.at,), base.corners, base.size / 2, fixed=not by_hand)
    if (by_hand and view.phase != "field") or (hiding.may_turn(view, ship) and not view.over):
        nose = base.point(0, base.size / 2 + 34)
        # A dot on another ship would catch that ship's drags.
        if any(other.gap(nose) < 8 for other in view.bases(ship)):
            nose = base.point(0, base.size / 2 - 2)
        yield from (Path((base.point(0, base.size / 2), nose), "ring"), Disc(nose, 8, "handle"))
        yield Handle(f"nose:{ship.name}", nose, "turn", this, (nose,), radius=8)


def _tray(settings: ShuttleSettings, view: Ambush) -> Iterator[Shape]:
    """The shuttle's dial, which fades as it is lost (S9), and who is still hidden."""
    shuttle, y = craft(settings, "shuttle"), settings.depth + 0.2 * TRAY
    top, x, step = view.shuttle.top_speed(settings), 0.0, settings.width / 40
    speed = f"top speed {top}" if top else "crippled"
    health = _health(settings, view.shuttle)
    yield Label(
        (0, y + 0.62 * TRAY),
        f"Shuttle's dial: {speed} ({health})",
        "caption",
        sits="right",
        short=(f"Shuttle's dial: {speed}",),
    )
    for level in sorted({manoeuvre.speed for manoeuvre in shuttle.dial}):
        yield Label((x + step / 3, y + step / 2), str(level), "caption")
        for manoeuvre in sorted((m for m in shuttle.dial if m.speed == level), key=lambda m: m.along(999)[1]):
            x += step
            role = _DIAL_ROLES[manoeuvre.colour] if level <= top else "lost"
            yield Path(_arrow(manoeuvre, (x, y), step), role, arrow=True)
        x += 1.1 * step
    if hidden := [ship.name for ship in view.units if ship.hidden]:
        text = words.listed(hidden) if len(words.listed(hidden)) < 24 else words.count(len(hidden), "ship")
        yield Label((x, y + step / 3), f"Hidden: {text}", "name", REBELS, "right")
    elif not view.turn:
        yield Label((x, y + step / 3), "Red moves add stress.", "caption", sits="right")


def _arrow(manoeuvre: Manoeuvre, foot: Point, size: float) -> tuple[Point, ...]:
    if manoeuvre.way == "K-turn":
        line: Iterable[Point] = ((-0.25, 0), (-0.25, 0.8), (0, 1), (0.25, 0.8), (0.25, 0.25))
    else:
        bearing = manoeuvre.along(manoeuvre.length)[1]
        knee = (-bearing / 400, 0.45 + abs(bearing) / 400)
        line = ((knee[0], 0), knee, geometry.towards(knee, bearing, 0.6))
    return tuple((foot[0] + x * size, foot[1] + y * size) for x, y in line)


def _secrets(settings: ShuttleSettings, view: Ambush) -> Iterator[Shape]:
    """The hiding places and the unflown dials that this view may see."""
    for name, number in (view.hiding | view.sprung).items():
        asteroid = view.asteroid(number)
        ring = asteroid.shape.buffer(settings.ambush_range * ranges.BAND, quad_segs=10).exterior
        yield Area(outline(ring), "range", REBELS)
        yield Label(asteroid.at, f"{name} (hidden)", "name", REBELS, "above", (SMALL, SMALL))
    for name, set_to in view.dials.items():
        if (ship := view.unit(name)).on_table:
            yield from draw_flight(settings, ship, fly(ship.base, dial_up_to(ship.kind)[set_to]))


def draw_shot(shot: targets.Shot) -> Iterator[Shape]:
    if shot.sight:
        yield Path(shot.sight.line, "blocked" if shot.sight.obstructed else "clear")
        text = f"range {shot.sight.range}: {shot.sight.length:.0f} mm"
        yield Label(geometry.centre(shot.sight.line), text, "measure")


def _whose_turn(settings: ShuttleSettings, view: Ambush) -> Iterator[Shape]:
    ships: list[Ship] = []
    if view.attack:
        ships = [view.unit(view.attack.attacker), view.unit(view.attack.target)]
        weapon = targets.weapon_of(settings, ships[0], view.attack.ion)
        if not view.attack.extra:
            yield from draw_shot(targets.shot(settings, view, ships[0], ships[1], weapon))
    elif view.acting:
        ships = [view.unit(view.acting)]
        yield from draw_arc(ships[0], ships[0].base)
    elif view.phase == "move" and not view.over:
        ships = turns.next_to_move(settings, view)
    elif view.phase == "combat" and not view.over:
        ships = turns.next_to_fire(settings, view)
        for ship in ships:
            yield from draw_arc(ship, ship.base)
    yield from (Path((*ship.base.corners, ship.base.corners[0]), "chosen") for ship in ships)
