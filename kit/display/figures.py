"""The silhouettes that show what a token is. Each fits a circle of radius 1, with y upwards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kit.rules import geometry
from kit.rules.geometry import Point

Outline = tuple[Point, ...]


@dataclass(frozen=True, eq=False)
class Figure:
    body: tuple[Outline, ...]
    marks: tuple[Outline, ...] = ()  # drawn over the body, in the colour of the base


def figure(*body: Sequence[Point], marks: Iterable[Sequence[Point]] = ()) -> Figure:
    return Figure(tuple(map(_tidy, body)), tuple(map(_tidy, marks)))


def _tidy(corners: Sequence[Point]) -> Outline:
    """Anticlockwise, so that parts which overlap leave no hole."""
    area = sum(corners[n - 1][0] * y - x * corners[n - 1][1] for n, (x, y) in enumerate(corners))
    return tuple((round(x, 2), round(y, 2)) for x, y in (corners if area > 0 else corners[::-1]))


def drawn(text: str) -> Outline:
    """An outline written in hundredths: "0,90 -40,10 ..."."""
    return tuple((int(x) / 100, int(y) / 100) for x, y in (pair.split(",") for pair in text.split()))


def mirrored(half: Sequence[Point]) -> Outline:
    """A whole outline from its right half."""
    return (*half, *((-x, y) for x, y in reversed(half) if x))


def dot(x: float, y: float, radius: float) -> Outline:
    return tuple(geometry.towards((x, y), angle, radius) for angle in range(0, 360, 30))


def _both(text: str) -> Outline:
    return mirrored(drawn(text))


def _star(points: int, inner: float) -> Outline:
    return tuple(
        geometry.towards((0, 0), 180 * n / points, inner if n % 2 else 0.88) for n in range(2 * points)
    )


_TROOPER = dot(0, 0.58, 0.23), _both("0,32 32,30 26,-15 36,-78 10,-78 0,-32")
INFANTRY = figure(*_TROOPER, drawn("-58,-14 -50,-30 76,28 70,42"))
JUMP = figure(dot(0, 0.55, 0.21), _both("0,30 22,28 80,48 72,10 48,-8 22,-12 20,-50 0,-88"))
HEAVY = figure(
    drawn("-62,2 -52,-30 80,34 72,52"),
    dot(-0.15, -0.3, 0.4),
    drawn("-20,-20 -76,-44 -68,-58 -10,-44"),
    marks=[dot(-0.15, -0.3, 0.15)],
)
LEADER = figure(_star(5, 0.38))
SCOUT = figure(
    dot(-0.4, -0.2, 0.36),
    dot(0.4, -0.2, 0.36),
    _both("0,20 14,20 18,56 48,56 72,-8 0,-14"),
    marks=[dot(-0.4, -0.2, 0.18), dot(0.4, -0.2, 0.18)],
)
RIDER = figure(
    dot(-0.52, -0.34, 0.3),
    dot(0.52, -0.34, 0.3),
    dot(0.06, 0.58, 0.17),
    drawn("-62,4 -30,4 -16,42 14,38 42,16 60,-30 0,-36"),
    marks=[dot(-0.52, -0.34, 0.12), dot(0.52, -0.34, 0.12)],
)
WALKER = figure(
    _both("0,72 30,72 42,50 70,50 70,-4 48,-4 48,22 34,4 44,-30 38,-58 56,-74 16,-74 20,-32 10,-10 0,-10"),
    marks=[_both("0,52 20,52 16,36 0,36")],
)
VEHICLE = figure(
    drawn("-84,-14 -66,8 62,8 84,-14 62,-48 -62,-48"),
    drawn("-46,10 -36,44 18,44 24,36 84,36 84,24 30,24 34,10"),
    marks=[dot(x, -0.26, 0.11) for x in (-0.5, -0.17, 0.17, 0.5)],
)
TRANSPORT = figure(
    drawn("-78,-30 -78,42 30,42 56,10 82,4 82,-30"),
    dot(-0.42, -0.36, 0.22),
    dot(0.44, -0.36, 0.22),
    marks=[drawn("6,30 26,30 42,10 6,10"), dot(-0.42, -0.36, 0.09), dot(0.44, -0.36, 0.09)],
)

# Ships are seen from above, nose first.
_ARCS = tuple(
    tuple(geometry.towards((0, 0), a + da, r) for da, r in ((-2, 0.99), (2, 0.99), (0, 0.55)))
    for a in (45, 135, 225, 315)
)
BATTLESHIP = figure(
    _both("0,94 12,84 22,44 16,34 32,22 32,-12 24,-20 42,-36 42,-70 26,-70 24,-84 8,-84 6,-74 0,-74"),
    *_ARCS,
    marks=[dot(0, 0.5, 0.07), dot(0, 0.22, 0.09), _both("0,-4 9,-10 12,-50 0,-50")],
)
CRUISER = figure(
    _both("0,92 18,62 12,40 16,0 44,-26 44,-62 30,-48 18,-48 16,-80 0,-72"),
    *_ARCS,
    marks=[dot(0, 0.55, 0.07), _both("0,2 7,-8 7,-36 0,-36")],
)
FRIGATE = figure(_both("0,88 20,10 48,-58 16,-40 12,-70 0,-60"), *_ARCS, marks=[_both("0,26 8,-8 0,-16")])

FLAG = figure(drawn("-42,-72 -42,72 66,36 -24,0 -24,-72"))
DEBRIS = figure(
    dot(0, 0, 0.3),
    drawn("-22,8 -8,-20 -60,-56 -82,-24"),
    drawn("10,22 24,-6 52,12 50,30 74,34 58,58"),
    drawn("-10,20 0,26 -22,62 -6,76 -52,62 -32,56"),
    drawn("22,-40 52,-34 38,-66"),
    marks=[dot(0, 0, 0.12)],
)
GENERATOR = figure(drawn("26,82 -50,-12 -6,-12 -26,-82 50,16 6,16"))
CRATE = figure(
    _both("0,56 56,56 56,-56 0,-56"),
    marks=[drawn("-42,32 -32,42 42,-32 32,-42"), drawn("42,32 32,42 -42,-32 -32,-42")],
)
PERSON = figure(dot(0, 0.36, 0.3), _both("0,0 36,-6 54,-56 0,-66"))

UNITS = {
    "infantry": INFANTRY,
    "jump": JUMP,
    "heavy": HEAVY,
    "leader": LEADER,
    "scout": SCOUT,
    "rider": RIDER,
    "walker": WALKER,
    "vehicle": VEHICLE,
    "transport": TRANSPORT,
    "battleship": BATTLESHIP,
    "cruiser": CRUISER,
    "frigate": FRIGATE,
}
OBJECTIVES = {"flag": FLAG, "debris": DEBRIS, "generator": GENERATOR, "crate": CRATE, "person": PERSON}
