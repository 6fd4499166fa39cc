"""Numbers and lists as they read in a sentence."""

from collections.abc import Iterable


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *first, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(first)} {last} {final}" if first else final


def inches(length: float) -> str:
    return f'{round(length, 1) + 0:g}"'


def place(point: tuple[float, float]) -> str:
    return f"({round(point[0], 1) + 0:g}, {round(point[1], 1) + 0:g})"


def percent(chance: float) -> str:
    """One decimal place, but never rounded to impossible or certain."""
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return ">99.9%"
    return f"{round(100 * chance, 1) + 0:g}%"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
