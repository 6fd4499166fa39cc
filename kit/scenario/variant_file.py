"""A scenario file as somebody typed it: its TOML, and the slips that would otherwise pass unseen."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches
from itertools import count
from typing import Any

from kit.authoring.ruleset import Ruleset
from kit.core import words
from kit.core.errors import KitError, hint, unknown
from kit.rules import geometry
from kit.rules.army_lists import DEEPEST
from kit.rules.position import Layout
from kit.rules.settings import Settings

MOST_VALUES = 20_000
PLACEHOLDER = re.compile(r"(?<!\$)\$(?:\{(\w+)\}|(\w+))", re.ASCII)  # $grid or ${grid}, but not $$x$$
# tomllib's memory grows with the square of a dotted key's length, so that is checked first.
_LONG_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""", re.ASCII
)
_WORD_SIGNS = ("CJK", "HIRAGANA", "KATAKANA")  # one or two of these letters make a word
_SLIPS = {
    r"\r.": "Its lines end in a carriage return alone. Save it with Windows or Unix line endings.",
    r"^\{\\rtf": "It was saved as rich text. Save it as plain text.",
    r"^[^\"']*[“”„\u2018’]": 'Put straight quotation marks (") round text, not curly ones.',
    r"^[^\"']*\xa0": "It has a no-break space. Type that space again.",
    r"=\s*-?\d+,\d+\s*(#|$)": "Write decimals with a point, and thousands with no mark.",
    r"=\s*(True|TRUE|False|FALSE)\b": "Write true and false in small letters.",
    r"=\s*[\d.]+\s*(\"|mm|in|%)": "Write the number alone, with no unit.",
    r"^[^\"']*=\s*(?!true|false)[^\W\d]": "Put quotation marks round text.",
}


def parsed(text: str, name: str) -> dict[str, Any]:
    if sum(map(text.count, ",.\n")) > MOST_VALUES:
        raise KitError(f"{name} has too many lines, commas and full stops: the limit is {MOST_VALUES:,}.")
    too_deep = KitError(f"{name} is nested too deeply: the limit is {DEEPEST} levels.")
    if _LONG_KEY.search(text):
        raise too_deep
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise KitError(f"{name} is not valid TOML: {error}.{_slip(text, str(error))}") from None
    except ValueError:
        raise KitError(f"{name} has a number with too many digits.") from None
    if not data:
        raise KitError(f"{name} is empty.")
    return data


def _slip(text: str, error: str) -> str:
    """The line that TOML stopped at, and its likely fault."""
    if not (at := re.search(r"at line (\d+), column \d+\)$|at end of document\)$", error)):
        return ""
    line = (text.split("\n")[int(at[1]) - 1] if at[1] else text.rstrip().rpartition("\n")[2])[:200].strip()
    advice = next((f" {advice}" for slip, advice in _SLIPS.items() if re.search(slip, line)), "")
    shown = "".join(letter if letter.isprintable() else " " for letter in words.cut(line, 60))
    return f"{advice} The line is: {shown}"


def check_places(
    data: Mapping[str, Any], top: Collection[str], rules: Ruleset[Any, Any, Any], name: str
) -> None:
    """In TOML a key belongs to the heading above it, so a right key is easily put in the wrong place."""
    settings, example = rules.settings.model_fields, rules.example.model_fields
    for key in data:
        if key in settings and key not in top:
            raise KitError(f"{name}: '{key}' is a setting, so it belongs under a [settings] line.")
    for part, own in {"settings": settings, "rules": {}, "example": example}.items():
        for key in data[part] if isinstance(data.get(part), dict) else ():
            if key in top and key not in own:
                raise KitError(f"{name}: '{key}' belongs at the top of the file, above [{part}].")
            if key in settings and key not in own:
                raise KitError(f"{name}: '{key}' is a setting, so it belongs under [settings], not [{part}].")


def check_rule_numbers(own: Iterable[str], bundled: Iterable[str], name: str) -> None:
    """A rule of the variant's own has a name in words, or else the next number."""
    own, known = list(own), list(bundled)
    letter = known[0].rstrip("0123456789") if known else ""
    numbers = (f"{letter}{number}" for number in count(len(known) + 1))
    while (following := next(numbers)) in own:
        known.append(following)
    for key in own:
        in_words = any(unicodedata.name(letter, "").startswith(_WORD_SIGNS) for letter in key[:5])
        if key not in known and not in_words and re.fullmatch(r"[^\W\d]{0,2}\W?\d+\w?|\w\w?", key.strip()):
            raise KitError(
                f"{name}, [rules]: '{key[:60]}' is not known. {hint(key, known)} "
                f"To add a rule, call it {following} or name it in words."
            )


def check_index(indexed: Iterable[str], rules: Collection[str], name: str) -> None:
    for key in indexed:
        if key not in rules:
            raise KitError(f"{name}, [index]: {unknown('rule', key, list(rules))}")


def check_placeholders(texts: Mapping[str, str], settings: Iterable[str], name: str) -> None:
    """A $word that is nearly a setting's name is a slip. Any other is just text."""
    settings = list(settings)
    found = {(m[1] or m[2])[:60]: key for key, text in texts.items() for m in PLACEHOLDER.finditer(text)}
    for word in [word for word in found if word not in settings][:100]:
        if near := get_close_matches(word.lower(), settings, 1, 0.75):
            key = found[word][:60]
            raise KitError(f"{name}: '{key}' has ${word}, which is not a setting. Did you mean ${near[0]}?")


def check_values(given: Mapping[str, Any], settings: Settings, name: str) -> None:
    for key, value in given.items():
        if isinstance(value, bool) and not isinstance(getattr(settings, key), bool):
            raise KitError(f"{name}, [settings]: '{key}' is {str(value).lower()}: should be a number.")


def check_example(example: Layout[Any], settings: Settings, name: str) -> None:
    for unit in example.units:
        if len(unit.models) > unit.size:
            raise KitError(
                f"{name}, [example]: {unit.name} has more 'models' than its 'size' of {unit.size}."
            )
    names = [unit.name for unit in example.units]
    for wrong in (key for key in getattr(example, "later", ()) if key not in names):
        raise KitError(f"{name}, [example.later]: {unknown('unit', wrong, names)}")
    for thing, at in off_the_table(example, settings).items():
        raise KitError(
            f"{name}, [example]: {thing} is off the table, at {words.place(at)}. "
            f"'at' must be from [0, 0] to [{settings.width:g}, {settings.depth:g}]."
        )


def off_the_table(example: Layout[Any], settings: Settings) -> dict[str, geometry.Point]:
    places = [(unit.name, unit.centre) for unit in example.standing()]
    places += [(piece.name, piece.at) for piece in example.terrain]
    table = 0, 0, settings.width, settings.depth
    return {name: at for name, at in places if not geometry.bases_inside([at], 0, *table)}
