"""The ground and the terrain as SVG: the part of a table that seldom changes.

Lengths are whole tenths of an inch, with y upwards. There are no ids, so a page can hold many tables.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from random import Random

import shapely

from kit.display.scene import Area, Disc, Label, Path, Role, Scene, Shape
from kit.rules import geometry
from kit.rules.geometry import Point

Outline = Sequence[Point]
MOST_THINGS = 60  # trees or rocks in one piece of terrain
ONE_ROCK = 45  # asteroids narrower than this are a single rock
# The ground itself, its dark and light patches, and what grows or lies on it.
_GROUNDS = {
    "field": ("#46603c", "#2f4a2e", "#76804a", "#8fa562"),
    "jungle": ("#33553c", "#1d3b2b", "#5b6f3c", "#6fa062"),
    "dust": ("#62543f", "#463a2c", "#8a7653", "#a8956e"),
}


def is_scenery(shape: Shape) -> bool:
    return not isinstance(shape, Label) and (
        shape.role == "grid" or (shape.role in _PAINTERS and not isinstance(shape, Path))
    )


def ground(scene: Scene) -> str:
    """The bare table, in the scene's own lengths."""
    size = _tenths(scene)
    return _scaled(
        scene, _ground("space" if scene.space else scene.ground, scene.width * size, scene.depth * size)
    )


def terrain(scene: Scene) -> str:
    """What stands on the table, and its grid."""
    size, shapes = _tenths(scene), list(filter(is_scenery, scene.shapes))
    drawn = [
        _piece(shape, size) for shape in shapes if isinstance(shape, Area | Disc) and shape.role != "grid"
    ]
    grid = ([(x * size, y * size) for x, y in shape.points] for shape in shapes if isinstance(shape, Path))
    return _scaled(scene, "".join(drawn) + _lines(grid, "#fff", 0.7, 0.2))


def _tenths(scene: Scene) -> float:
    return (
        10 / geometry.MM_PER_INCH if scene.band else 100 / geometry.MM_PER_INCH if scene.centimetres else 10
    )


def _scaled(scene: Scene, art: str) -> str:
    return f'<g transform="scale({1 / _tenths(scene):g})" stroke-linecap="round" stroke-linejoin="round">{art}</g>'


def _path(lines: Iterable[Outline], end: str = "") -> str:
    return "".join(
        "M" + " ".join(f"{round(2 * x + 1e-6) / 2:g} {round(2 * y + 1e-6) / 2:g}" for x, y in line) + end
        for line in lines
    )


def _fill(
    outlines: Iterable[Outline], colour: str, opacity: float = 1, edge: str = "none", width: float = 1
) -> str:
    path = _path(outlines, "z")
    return f'<path d="{path}" fill="{colour}" opacity="{opacity}" stroke="{edge}" stroke-width="{width}"/>'


def _lines(lines: Iterable[Outline], colour: str, width: float, opacity: float = 1) -> str:
    return f'<path d="{_path(lines)}" fill="none" stroke="{colour}" stroke-width="{width:.1f}" opacity="{opacity}"/>'


def _dots(points: Iterable[Point], colour: str, width: float, opacity: float = 1) -> str:
    return _lines(((point, point) for point in points), colour, width, opacity)


def _moved(points: Outline, x: float, y: float, times: float = 1) -> list[Point]:
    return [(a * times + x, b * times + y) for a, b in points]


def _blob(rng: Random, at: Point, size: float, corners: int = 9, rough: float = 0.25) -> list[Point]:
    return [geometry.towards(at, 360 * n / corners, size * rng.uniform(1 - rough, 1)) for n in range(corners)]


def _between(a: Point, b: Point, part: float) -> Point:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part


def _reach(outline: Outline) -> float:
    """From the middle to the nearest edge."""
    return float(shapely.LinearRing(outline).distance(shapely.Point(0, 0)))


def _strewn(rng: Random, outline: Outline, apart: float) -> tuple[list[Point], float]:
    """Points spread over an outline, and how far apart they are."""
    whole = shapely.Polygon(outline)
    apart = max(apart, math.sqrt(whole.area / MOST_THINGS))
    inner, (left, bottom, right, top) = whole.buffer(-0.3 * apart), whole.bounds
    cells = product(range(int((right - left) / apart) + 1), range(int((top - bottom) / apart) + 1))
    points = [
        (left + apart * (x + y % 2 / 2 + rng.uniform(0, 0.5)), bottom + apart * (y + rng.uniform(0.2, 0.7)))
        for x, y in cells
    ]
    return [point for point in points if shapely.contains_xy(inner, *point)] or [(0, 0)], apart


@lru_cache(maxsize=16)
def _ground(kind: str, width: float, depth: float) -> str:
    rng, table = Random(kind), [geometry.rectangle(0, 0, width, depth)]

    def anywhere(count: int) -> list[Point]:
        return [(rng.uniform(0, width), rng.uniform(0, depth)) for _ in range(count)]

    def patches(colour: str, count: int, size: float, opacity: float) -> str:
        """Each is several faint blobs, one within another, so that its edge is soft."""
        middles = anywhere(count)
        return "".join(
            _fill((_blob(rng, at, size * part, 14, 0.3) for at in middles), colour, opacity)
            for part in (1, 0.8, 0.6, 0.4)
        )

    if kind == "space":
        bright = anywhere(9)
        art = [
            _fill(table, "#0a0f1f"),
            patches("#4a3a8c", 4, width / 5, 0.05),
            patches("#1f6683", 4, width / 6, 0.05),
            _dots(anywhere(170), "#aab8e0", 0.9, 0.55),
            _dots(anywhere(50), "#fff", 1.4, 0.7),
            _lines(
                (_moved(ray, *at) for at in bright for ray in (((-3, 0), (3, 0)), ((0, -3), (0, 3)))),
                "#fff",
                0.5,
                0.7,
            ),
        ]
    else:
        earth, dark, light, growth = _GROUNDS[kind]
        tuft = ((-2, 3), (0, 0), (0, 4), (0, 0), (2.5, 3)) if kind != "dust" else ((-4, 0), (0, 1), (4, 0))
        art = [
            _fill(table, earth),
            patches(dark, 12, width / 9, 0.11),
            patches(light, 9, width / 11, 0.08),
            _lines((_moved(tuft, *at) for at in anywhere(110)), growth, 0.6, 0.4),
            _dots(anywhere(130), dark, 1.8, 0.6),
            _dots(anywhere(70), growth, 1.2, 0.45),
        ]
    edge = _fill(table, "none", 1, "#56617d" if kind == "space" else "#8a6f4d", 2.5)
    return f'<svg width="{width:g}" height="{depth:g}">{"".join(art)}</svg>{edge}'


@lru_cache(maxsize=256)
def _piece(shape: Area | Disc, size: float) -> str:
    """A piece is painted about its own middle, so it looks the same wherever it is moved."""
    if isinstance(shape, Disc):
        outline = tuple(geometry.towards(shape.at, angle, shape.radius) for angle in range(0, 360, 12))
    else:
        outline = shape.outline
    if len(outline) < 3 or not shapely.Polygon(outline).area:
        return ""
    x, y = geometry.centre(outline)
    around = _moved(outline, -x * size, -y * size, size)
    rng = Random(round(shapely.Polygon(around).area))
    return f'<g transform="translate({x * size:.1f} {y * size:.1f})">{"".join(_PAINTERS[shape.role](rng, around))}</g>'


def _woods(rng: Random, outline: Outline) -> Iterator[str]:
    trees, apart = _strewn(rng, outline, 16)
    yield _fill([outline], "#17301f", 0.9, "#6c9a5e", 0.8)
    yield _dots(_moved(trees, 2, -2), "#07140c", apart, 0.6)
    for some, leaf, lit in ((trees[::2], "#24582f", "#3c7d3f"), (trees[1::2], "#2f6a34", "#559347")):
        yield _fill((_crown(rng, at, 0.62 * apart) for at in some), leaf, 1, "#122a19", 0.6)
        yield _fill((_crown(rng, at, 0.33 * apart) for at in _moved(some, -1.5, 1.5)), lit)


def _crown(rng: Random, at: Point, size: float) -> list[Point]:
    turn, size = rng.uniform(0, 60), size * rng.uniform(0.8, 1.1)
    return [geometry.towards(at, turn + 20 * n, size * (1 if n % 3 else 0.74)) for n in range(18)]


def _hill(rng: Random, outline: Outline) -> Iterator[str]:
    yield _fill([_moved(outline, 2, -3)], "#000", 0.25)
    for part, colour in ((1, "#666b41"), (0.72, "#7b7b4b"), (0.44, "#918c59")):
        yield _fill([_moved(outline, 0, 0, part)], colour, 1, "#3f4428", 0.8)
        yield _lines(
            (_moved([_between((0, 0), p, 0.88), p], 0, 0, part) for p in outline), "#3f4428", 0.6, 0.7
        )


def _crater(rng: Random, outline: Outline) -> Iterator[str]:
    reach = _reach(outline)
    yield _lines(((p, _between((0, 0), p, rng.uniform(1.03, 1.22))) for p in outline), "#8b7b60", 1.4, 0.55)
    yield _fill([outline], "#85765d", 1, "#3a3227", 0.8)
    yield _fill([_moved(outline, 0, 0, 0.8)], "#2a241c")
    yield _fill([_moved(outline, 0.09 * reach, -0.09 * reach, 0.66)], "#51473a")
    yield _dots(_strewn(rng, _moved(outline, 0, 0, 0.6), 11)[0], "#85765d", 1.8)


def _scorch(rng: Random, outline: Outline) -> Iterator[str]:
    rays = [_between((0, 0), p, rng.uniform(0.55, 0.7) if n % 2 else 1) for n, p in enumerate(outline)]
    yield _fill([outline], "#140f0b", 0.2)
    yield _fill([rays], "#140f0b", 0.45)
    yield _fill([_blob(rng, (0, 0), 0.28 * _reach(outline))], "#3a2c24", 1, "#c9622f", 0.8)


def _ruin(rng: Random, outline: Outline) -> Iterator[str]:
    inner = _moved(outline, 0, 0, 0.93)
    sides = list(pairwise([*inner, inner[0]]))
    walls = [
        (_between(a, b, rng.uniform(0.62, 0.8)), b, _between(b, c, rng.uniform(0.25, 0.45)))
        for (a, b), (_, c) in pairwise([*sides, sides[0]])
    ]
    walls += [
        (wall[0], _between(wall[0], (0, 0), 0.25), _between(wall[0], (0, 0), 0.5)) for wall in walls[:4:2]
    ]
    yield _fill([outline], "#4d5354", 1, "#2b3031", 0.8)
    yield _fill(
        (_blob(rng, at, rng.uniform(1.5, 4.5), 5, 0.5) for at in _strewn(rng, outline, 11)[0]),
        "#7b8384",
        1,
        "#2b3031",
        0.4,
    )
    yield _lines((_moved(wall, 1.5, -1.5) for wall in walls), "#15191a", 4, 0.7)
    yield _lines(walls, "#b9c0bf", 3.2)


def _building(rng: Random, outline: Outline) -> Iterator[str]:
    roof, reach = _moved(outline, 0, 0, 0.84), _reach(outline)
    yield _fill([_moved(outline, 3, -3)], "#000", 0.35)
    yield _fill([outline], "#8791a0", 1, "#d3d9e2", 1.2)
    yield _fill([roof], "#56606f", 1, "#2c323b", 0.8)
    if len(roof) == 4:
        ribs = ((_between(roof[0], roof[1], n / 8), _between(roof[3], roof[2], n / 8)) for n in range(1, 8))
        yield _lines(ribs, "#2c323b", 0.6, 0.6)
    for at in _moved(outline[:4], 0, 0, 0.62):
        yield _dots([at], "#aab3c0", 0.26 * reach) + _dots([at], "#2c323b", 0.14 * reach)
    yield _dots([(0, 0)], "#d3d9e2", 0.9 * reach) + _dots([(0, 0)], "#3f8496", 0.78 * reach)
    yield _dots([(-0.12 * reach, 0.12 * reach)], "#bdeaf2", 0.22 * reach, 0.7)


def _pad(rng: Random, outline: Outline) -> Iterator[str]:
    rim, reach = _moved(outline, 0, 0, 0.93), _reach(outline)
    stripes = (
        (_between(a, b, n / 9), _between(a, b, (n + 0.7) / 9))
        for a, b in pairwise([*rim, rim[0]])
        for n in range(0, 9, 2)
    )
    yield _fill([_moved(outline, 2, -2)], "#000", 0.35)
    yield _fill([outline], "#1b1e22", 1, "#c5ccd6", 0.8) + _lines(stripes, "#e8c93a", 0.07 * reach)
    yield _fill([_moved(outline, 0, 0, 0.86)], "#59616e")
    yield _dots([(0, 0)], "#e9ecf0", 1.56 * reach) + _dots([(0, 0)], "#434a55", 1.46 * reach)
    letter = (((-1, -1), (-1, 1)), ((1, -1), (1, 1)), ((-1, 0), (1, 0)))
    yield _lines((_moved(stroke, 0, 0, 0.14 * reach) for stroke in letter), "#e9ecf0", 0.07 * reach)


def _asteroids(rng: Random, outline: Outline) -> Iterator[str]:
    rocks: list[tuple[Point, Outline]] = [((0, 0), outline)]
    if 2 * max(math.hypot(*p) for p in outline) > ONE_ROCK:
        spots, apart = _strewn(rng, outline, 18)
        rocks = [(at, _blob(rng, (0, 0), apart * rng.uniform(0.22, 0.55), 8, 0.35)) for at in spots]
        yield _fill([outline], "#8a7a66", 0.22, "#e0cdb4", 0.8)
    yield _fill((_moved(rock, *at) for at, rock in rocks), "#54493e", 1, "#b3a48f", 0.6)
    yield _fill((_moved(rock, x - 0.7, y + 0.7, 0.76) for (x, y), rock in rocks), "#857663")
    pits = (
        _blob(rng, _moved([rock[n * len(rock) // 3]], *at, 0.42)[0], _reach(rock) * (0.3 - 0.07 * n), 7, 0)
        for at, rock in rocks
        for n in range(3)
    )
    yield _fill(pits, "#4a4036")


def _gas_cloud(rng: Random, outline: Outline) -> Iterator[str]:
    puffs, apart = _strewn(rng, outline, 17)
    yield _fill([outline], "#7d55a8", 0.3, "#d9bdf5", 0.8)
    for start, colour in enumerate(("#9a6cc9", "#d08ac0", "#7f8fe0")):
        for width in (1.7, 1.1):
            yield _dots(puffs[start::3], colour, width * apart, 0.13)


def _planet(rng: Random, outline: Outline) -> Iterator[str]:
    globe, reach = shapely.Polygon(outline), _reach(outline)

    def on_it(part: shapely.Geometry) -> list[Outline]:
        return [list(p.exterior.coords) for p in shapely.get_parts(globe.intersection(part)) if p.area]

    yield _fill([_moved(outline, 0, 0, 1.07)], "#8cc3d1", 0.2)
    yield _fill([outline], "#2f6c8c", 1, "#a9dbe6", 0.8)
    lands = (shapely.Polygon(_blob(rng, at, 0.45 * reach, 13, 0.5)) for at in _moved(outline[::9], 0, 0, 0.6))
    yield _fill((part for land in lands for part in on_it(land)), "#6c9a6a")
    yield _fill(
        on_it(globe - shapely.Point(-0.35 * reach, 0.35 * reach).buffer(1.08 * reach)), "#050912", 0.55
    )


_PAINTERS: dict[Role, Callable[[Random, Outline], Iterator[str]]] = {
    "woods": _woods,
    "hill": _hill,
    "crater": _crater,
    "scorch": _scorch,
    "ruin": _ruin,
    "building": _building,
    "pad": _pad,
    "asteroids": _asteroids,
    "gas cloud": _gas_cloud,
    "planet": _planet,
}
