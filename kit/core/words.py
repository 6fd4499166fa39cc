"""Numbers and lists as they read in a sentence."""

import re
from collections.abc import Iterable

# Eight, eleven and eighteen; a vowel that is not said "you" or "won"; a letter such as X that is said by its name.
_VOWEL_SOUND = re.compile(r"8|1[18](?!\d)|(?i:(?!uni[tfoq]|us[eu]|eu|one\b)[aeiou])|[FHLMNRSX](?:\b|\d|Q\b)")
_ONE_OF_MANY = re.compile(
    r"(?<![\w.,])(1 (?:\w+ )?(?:point|turn|round|asteroid|fighter|meteor|objective|generator))s\b"
)

_COLOURS = {"red", "blue", "green", "yellow", "orange", "purple", "black", "white", "gold", "grey"}


def count(number: float, thing: str, things: str = "") -> str:
    return f"{number:.10g} {thing if number == 1 else things or thing + 's'}"


def dice(number: int) -> str:
    return count(number, "die", "dice")


def points(number: float) -> str:
    return count(number, "point")


def a(thing: object) -> str:
    """The thing with "a" or "an" before it: "an 18% chance", "an X-wing", "a unit"."""
    return f"{'an' if _VOWEL_SOUND.match(str(thing)) else 'a'} {thing}"


def the(side: str) -> str:
    """A side in a sentence: "the attacker", but "blue"."""
    return side if side in _COLOURS else f"the {side}"


def agreed(text: str) -> str:
    """A text whose numbers were filled in later, with "1 points" and "a 8" put right."""
    text = _ONE_OF_MANY.sub(r"\1", text)
    return re.sub(r"\b(an?) (\d+)", lambda found: a(found[2]), text)


def listed(items: Iterable[object], last: str = "and") -> str:
    *first, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(first)} {last} {final}" if first else final


def inches(length: float) -> str:
    return f'{round(length, 1) + 0:g}"'


def place(point: tuple[float, float]) -> str:
    return f"({round(point[0], 1) + 0:g}, {round(point[1], 1) + 0:g})"


def compass(bearing: float) -> str:
    """The nearest of eight directions, with the degrees if it is not exactly that."""
    points = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
    point, degrees = points[round(bearing / 45) % 8], round(bearing) % 360
    return f"{point} ({degrees}°)" if degrees % 45 else point


def percent(chance: float) -> str:
    """A percentage to one decimal place, but never rounded to impossible or certain."""
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return ">99.9%"
    return f"{round(100 * chance, 1) + 0:g}%"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
