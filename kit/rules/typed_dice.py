"""Reading what players type for their real dice."""

import re
import unicodedata

from kit.core import words
from kit.core.errors import KitError
from kit.rules.dice import Die

LONGEST = 1000
_COMPASS = "n north up, ne northeast, e east right, se southeast, s south down, sw southwest, w west left, nw northwest"
_POINTS = {word: 45.0 * i for i, names in enumerate(_COMPASS.split(",")) for word in names.split()}


def _tidy(text: str) -> str:
    if len(text) > LONGEST:
        raise KitError(f"That is too long for a roll: the limit is {LONGEST} characters.")
    return unicodedata.normalize("NFKC", text).strip().lower()


def read_faces(text: str, die: Die, count: int) -> tuple[int, ...]:
    """Faces from "6 6 3", "6,6,3", "663" or "hit focus". A 0 on a D10 is 10."""
    typed = re.findall(r"[^\s,;]+", _tidy(text))
    faces = _symbols(typed, die) if die.symbols else _numbers(typed, die, count)
    if len(faces) != count:
        raise KitError(f"This roll is {words.dice(count)}, but you typed {len(faces)}.")
    return faces


def _symbols(typed: list[str], die: Die) -> tuple[int, ...]:
    """Each symbol by its name or the start of it, or a run of first letters such as "hhf"."""
    names = list(dict.fromkeys(die.symbols))
    faces: list[int] = []
    for word in typed:
        named = [name for name in names if name.startswith(word)]
        spelt = [name for letter in word for name in names if name[0] == letter]
        if not named and len(spelt) != len(word):
            raise KitError(f"'{word[:20]}' is not on the {die.name}. Type {words.listed(names, 'or')}.")
        faces += [die.symbols.index(name) + 1 for name in named[:1] or spelt]
    return tuple(faces)


def _numbers(typed: list[str], die: Die, count: int) -> tuple[int, ...]:
    if len(typed) == 1 and len(typed[0]) == count and typed[0].isdecimal() and die.sides < 10:
        typed = list(typed[0])
    faces = {str(face): face for face in range(1, die.sides + 1)} | ({"0": 10} if die.sides == 10 else {})
    for word in typed:
        if word not in faces:
            numbers = f"from 1 to {die.sides}"
            wanted = f"a number {numbers}" if count == 1 else f"numbers {numbers}, with spaces between"
            raise KitError(f"'{word[:20]}' is not a face of a {die.name}. Type {wanted}.")
    return tuple(faces[word] for word in typed)


def read_bearing(text: str) -> float:
    """Degrees clockwise from straight up, from "90", "3 o'clock", "4:30", "NE" or "left"."""
    typed = _tidy(text)
    if (point := re.sub(r"[\s-]", "", typed)) in _POINTS:
        return _POINTS[point]
    clock = re.fullmatch(r"(1[0-2]|0?[1-9])(?::([0-5]\d)|\s*o['’ ]?\s*clock)", typed)
    if clock:
        return (30 * int(clock[1]) + int(clock[2] or 0) / 2) % 360
    degrees = re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?)\s*(?:°|deg|degrees)?", typed)
    if degrees and (bearing := float(degrees[1].replace(",", "."))) <= 360:
        return bearing % 360
    raise KitError(
        f"'{text.strip()[:20]}' is not a direction. Type degrees from 0 to 360 (0 is up, 90 is right), "
        "a clock face such as 3 o'clock, or a compass point such as NE."
    )
