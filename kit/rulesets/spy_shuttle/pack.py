"""Spy Shuttle on paper: the brief, the shuttle's damage track, hiding slips and asteroid numbers."""

import shapely

from kit.core import words
from kit.display.pack import (
    Blank,
    Box,
    Cutout,
    Dimension,
    Handout,
    Map,
    Pack,
    Pictured,
    Sheet,
    Slip,
    Slips,
    Table,
    Track,
)
from kit.display.scene import Area, Label, Path, Shape
from kit.rules import geometry, plane
from kit.rules.geometry import MM_PER_INCH
from kit.rulesets.spy_shuttle.rules import damage, ranges
from kit.rulesets.spy_shuttle.rules.damage import Harm
from kit.rulesets.spy_shuttle.rules.ships import ION_CANNON, LARGE, Craft, craft
from kit.rulesets.spy_shuttle.screen.turn_order import DIALS, FIRE, MOVE, REVEAL, SCORE
from kit.rulesets.spy_shuttle.settings import MOST_SHIPS, ShuttleSettings

TAG = 0.7  # inches across: an asteroid's number


def pack(settings: ShuttleSettings) -> Pack:
    shuttle, numbers = craft(settings, "shuttle"), [str(n + 1) for n in range(settings.asteroids)]
    slips = (_slip(settings, numbers),) * MOST_SHIPS if numbers else ()
    return Pack(
        map=_map(settings),
        scoring=(_score_boxes(settings),),
        sheets=(
            Sheet(
                "The shuttle",
                (_figures(settings, shuttle), _damage(settings, shuttle), _dial(shuttle)),
                large=True,
            ),
            Slips(slips, 2, 4),
        ),
        cutouts=tuple(Cutout(number, TAG) for number in numbers),
        handout=_handout(settings),
    )


def _length(millimetres: float) -> str:
    return f'{millimetres:.0f} mm ({round(millimetres / MM_PER_INCH, 1):g}")'


def _map(settings: ShuttleSettings) -> Map:
    width, depth, gap = settings.width, settings.depth, settings.asteroid_gap * ranges.BAND
    base = geometry.rectangle(0, (depth - LARGE) / 2, LARGE, (depth + LARGE) / 2)
    reach = settings.escort_range * ranges.BAND
    escorts = plane.outline(shapely.Polygon(base).buffer(reach))
    shapes: tuple[Shape, ...] = (
        Area(geometry.rectangle(gap, gap, width - gap, depth - gap), "ruin"),
        Area(tuple((max(0, x), min(max(0, y), depth)) for x, y in escorts), "zone"),
        Area(base, "marker"),
        Path(((width / 2, 0), (width / 2, depth)), "range"),
        Path(((width, 0), (width, depth)), "clear"),
        Label((LARGE + reach, depth / 2), "Shuttle and escorts", "name", sits="right"),
        Label((width / 2, 0.75 * depth), "Rebels start on this line, or hide", "name"),
        Label((0.75 * width, 0.25 * depth), "Asteroids inside the dots", "name"),
    )
    return Map(
        width,
        depth,
        shapes,
        (
            Dimension("top", (0, depth), (width, depth), _length(width)),
            Dimension("left", (0, 0), (0, depth), _length(depth)),
            Dimension("bottom", (0, 0), (width / 2, 0), _length(width / 2)),
        ),
        {"right": "Escape edge"},
        note=f"Asteroids go inside the dotted line, {gap:g} mm from the edges.",
    )


def _handout(settings: ShuttleSettings) -> Handout:
    return Handout(
        win=(
            "Empire: fly the shuttle off the far edge, or destroy every rebel.",
            f"Rebels: destroy the shuttle for {words.count(settings.kill_points, 'point')}. "
            f"Or cripple it and destroy its escorts, for {settings.capture_points}.",
        ),
        turn=(
            Pictured(REVEAL, "Hidden rebels may appear on their asteroids, facing any way.", "reveal"),
            Pictured(DIALS, "Secretly choose each ship’s move.", "dial"),
            Pictured(MOVE, "Lowest pilot skill first: fly, then take one action.", "ship"),
            Pictured(FIRE, "Highest skill first. Each hull point lost slows the shuttle.", "shoot"),
            Pictured(SCORE, "Has it escaped, or been destroyed or captured? If not, play on.", "score"),
        ),
        mistakes=(
            f"Hiding too long. An Imperial ship that stops within range {settings.ambush_range} of your asteroid "
            "forces you out, and you cannot move that round.",
            "One shot too many. A destroyed shuttle cannot be captured, so hold fire once it is crippled.",
            "Forgetting the escorts. A crippled shuttle is not captured while one of them lives.",
        ),
    )


def _score_boxes(settings: ShuttleSettings) -> Table:
    heads = (
        "Side and player",
        "Normal Mission Points",
        f"Shuttle destroyed: +{settings.kill_points}",
        f"Or spy captured: +{settings.capture_points}",
        "Total",
        "Winner (S8, S11)",
    )
    rows = ("Rebels", "", "", "", "", ""), ("Empire", "", "–", "–", "", "")
    return Table("Score (S12)", heads, rows, widths=(1.8, 1.1, 1.1, 1.1, 0.7))


def _figures(settings: ShuttleSettings, shuttle: Craft) -> Table:
    figures = settings.shuttle_skill, shuttle.attack, shuttle.agility, shuttle.hull, shuttle.shields
    heads = "Base", "Pilot skill", "Attack", "Agility", "Hull", "Shields", "Action"
    note = "These are the scenario's figures, not the retail ship's. The action is a ruling."
    return Table("Its figures (S2)", heads, (("Large", *map(str, figures), "Focus"),), note)


def _box(settings: ShuttleSettings, shuttle: Craft, points: int) -> Box:
    taken = Harm(points)
    condition = damage.condition(shuttle, taken)
    left = f"Shields {damage.shields_left(shuttle, taken)}, hull {damage.hull_left(shuttle, taken)}"
    if condition != "destroyed" and damage.ion_spares(settings, shuttle, taken, ION_CANNON):
        left += ". An ion hit cripples it" if condition == "moving" else ". An ion hit cannot destroy it"
    text = f"Speed {damage.top_speed(shuttle, taken)}" if condition == "moving" else condition.title()
    return Box(text, f"{points} damage", left, bold=condition != "moving")


def _damage(settings: ShuttleSettings, shuttle: Craft) -> Track:
    boxes = tuple(_box(settings, shuttle, points) for points in range(shuttle.shields + shuttle.hull + 1))
    turret = "counts" if settings.ion_turret == "counts" else "does not count"
    note = (
        f"Move a counter along as it takes damage. An ion turret {turret} as an ion cannon. Crippled, with its "
        f"escorts destroyed, it scores {settings.capture_points}. Destroyed, it scores {settings.kill_points} (S12)."
    )
    return Track("Damage and top speed (S9, S10)", boxes, note)


def _dial(shuttle: Craft) -> Table:
    colours = {(each.speed, each.way): each.colour for each in shuttle.dial}
    ways = "turn left", "bank left", "straight", "bank right", "turn right", "K-turn"
    speeds = sorted({each.speed for each in shuttle.dial}, reverse=True)
    rows = tuple((str(speed), *(colours.get((speed, way), "–") for way in ways)) for speed in speeds)
    note = "Cross out each row as the shuttle loses that speed."
    return Table("Its dial, which is the Y-wing's (S2)", ("Speed", *map(words.capital, ways)), rows, note)


def _slip(settings: ShuttleSettings, numbers: list[str]) -> Slip:
    return Slip(
        "Secret: hiding place",
        (
            Blank("Rebel ship"),
            Track("", tuple(map(Box, numbers))),
            "Circle its asteroid, and fold this (S5). Open it when the ship reveals, or when an Imperial ship "
            f"ends a move within range {settings.ambush_range} of that asteroid (S6, S7).",
        ),
    )
