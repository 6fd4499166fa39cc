"""The handout's ready-made pictures, as shapes in a box that is 30 wide and 20 deep."""

from kit.display.pack import Icon
from kit.display.scene import Area, Disc, Label, Path, Role, Shape
from kit.rules.geometry import Point, rectangle, towards

_PIPS = {3: ((-1, -1), (0, 0), (1, 1)), 5: ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1))}


def _points(numbers: tuple[float, ...]) -> tuple[Point, ...]:
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _line(*numbers: float, role: Role = "clear") -> Path:
    return Path(_points(numbers), role)


def _arrow(*numbers: float) -> Path:
    return Path(_points(numbers), "clear", arrow=True)


def _area(*numbers: float, role: Role = "ghost") -> Area:
    return Area(_points(numbers), role)


def _die(x: float, y: float, face: int, half: float = 5) -> tuple[Shape, ...]:
    pips = (Disc((x + a * half / 2, y + b * half / 2), half / 6, "marker") for a, b in _PIPS[face])
    return Area(rectangle(x - half, y - half, x + half, y + half), "ghost"), *pips


def _squad(x: float, y: float, role: Role = "marker") -> tuple[Shape, ...]:
    return tuple(Disc((x + a, y + b), 1.8, role) for a, b in ((-1.6, 2.4), (-1.6, -2.4), (2.4, 0)))


def _burst(at: Point, size: float) -> Area:
    return Area(tuple(towards(at, 18 * n, size * (0.55 if n % 2 else 1)) for n in range(20)), "template")


def _ship(x: float, y: float) -> Area:
    return _area(x + 5, y, x - 4, y + 4, x - 2, y, x - 4, y - 4, role="marker")


_CARD = Area(rectangle(8.5, 1.5, 21.5, 18.5), "ghost")
_FACE = Disc((15, 10), 8.5, "ghost")
ICONS: dict[Icon, tuple[Shape, ...]] = {
    "dice": (*_die(9, 8, 5), *_die(21, 12, 3)),
    "bag": (
        _area(9, 14, 4.5, 9, 3.5, 4, 6, 1.5, 16, 1.5, 18.5, 4, 17.5, 9, 13, 14, role="template"),
        _area(9, 14, 7, 18, 15, 18, 13, 14, role="template"),
        *_die(23.5, 13, 3, 3.5),
    ),
    "secret": (_CARD, Label((15, 10), "?", "number")),
    "reveal": (
        _area(3, 10, 7, 14, 12, 16.2, 18, 16.2, 23, 14, 27, 10, 23, 6, 18, 3.8, 12, 3.8, 7, 6),
        Disc((15, 10), 4.8, "template"),
        Disc((15, 10), 2.2, "marker"),
    ),
    "move": (*_squad(4.5, 7, "range"), _arrow(10, 8.5, 19.5, 11.5), *_squad(25, 13)),
    "arrive": (_line(6, 1, 6, 19), _arrow(1, 10, 17, 10), *_squad(23, 10)),
    "leave": (_line(22, 1, 22, 19), _arrow(12, 10, 29, 10), *_squad(6, 10)),
    "shoot": (*_squad(4.5, 8), _line(10, 9, 19, 11, role="range"), _burst((23, 12), 6.5)),
    "blast": (_burst((15, 10), 9.5), *_squad(15, 10)),
    "scatter": (
        Disc((21, 11), 7.5, "template"),
        _line(2, 4, 6, 8),
        _line(2, 8, 6, 4),
        _arrow(7.5, 7, 21, 11),
    ),
    "measure": (
        Area(rectangle(2, 3, 28, 9), "ghost"),
        *(_line(x, 9, x, 6) for x in range(5, 28, 4)),
        Disc((4, 14), 2, "marker"),
        Disc((26, 14), 2, "ghost"),
        _arrow(7, 14, 23, 14),
    ),
    "shield": (_area(15, 19, 22.5, 16.5, 22, 8, 19, 3.5, 15, 1, 11, 3.5, 8, 8, 7.5, 16.5, role="template"),),
    "search": (_line(17, 8, 24, 1.5), Disc((13, 12), 6.5, "ghost"), Disc((13, 12), 1.8, "marker")),
    "flag": (_area(11, 19, 24, 15, 11, 10.5, role="marker"), _line(11, 19, 11, 2), _line(6, 2, 16, 2)),
    "score": (
        _area(10, 16.5, 6, 16.5, 7, 12.5, 11, 11, 19, 11, 23, 12.5, 24, 16.5),
        _area(9.5, 18.5, 20.5, 18.5, 19.5, 11, 16, 8, 16, 4, 14, 4, 14, 8, 10.5, 11, role="template"),
        Area(rectangle(10.5, 1.5, 19.5, 4), "marker"),
    ),
    "clock": (_FACE, _line(15, 16, 15, 10, 19.5, 7.5)),
    "dial": (_FACE, _arrow(12.5, 4.5, 12.5, 10, 14, 12, 20.5, 12.5)),
    "ship": (_ship(7, 6), _arrow(13.5, 6, 19, 7, 23, 10, 26, 17)),
    "carry": (Disc((6, 9), 3.5, "marker"), Area(rectangle(8, 9, 14, 15), "ghost"), _arrow(17, 10, 28, 10)),
    "radio": (
        *(Disc((15, 11), radius, "range") for radius in (4.5, 8)),
        _area(15, 11, 18, 1, 12, 1),
        Disc((15, 11), 1.6, "marker"),
    ),
}
