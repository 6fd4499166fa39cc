"""BattleScribe's and New Recruit's files: a zip, bare XML or JSON, as a tree of selections."""

import codecs
import io
import json
import math
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element, SubElement, TreeBuilder
from xml.parsers import expat

from kit.core.errors import KitError
from kit.core.text import plain, tidy
from kit.rules.army_lists import DEEPEST, too_deep

MOST_BYTES, MOST_ELEMENTS, MOST_ATTRIBUTES, MOST_ZIPPED = 5_000_000, 100_000, 300_000, 50
MOST_SELECTIONS = 5000
_POINTS = ("pts", "pt", "points", "point")
# The JSON has a list where the XML has an element that holds others.
_LISTS = {f"{tag}s": tag for tag in ("force", "selection", "cost", "rule", "profile", "characteristic")}
_LISTS["categories"] = "category"


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    kind: str  # plain, as are the keys of `figures`
    figures: dict[str, str]


@dataclass(frozen=True, eq=False)
class Selection:
    """A unit, a model or a piece of wargear."""

    name: str
    custom_name: str
    kind: str
    number: int
    points: float  # its own, for all `number` of it
    slot: str
    categories: tuple[str, ...]
    group: str  # the heading that it was chosen under
    rules: tuple[str, ...]
    profiles: tuple[Profile, ...]
    parts: tuple["Selection", ...]

    def all(self, but: tuple["Selection", ...] = ()) -> Iterator["Selection"]:
        """This selection, and everything below it."""
        yield self
        for part in self.parts:
            if part not in but:
                yield from part.all(but)

    @property
    def cost(self) -> float:
        return round(sum(each.points for each in self.all()), 6)


@dataclass(frozen=True)
class Roster:
    name: str
    made_by: str
    system: str
    points: float  # 0 if it does not say
    other_costs: tuple[str, ...]  # such as Power Level
    rules: tuple[str, ...]  # those of whole forces
    selections: tuple[Selection, ...]


def parsed(content: bytes) -> Roster:
    content = _unzipped(content) if content.startswith(b"PK") else content
    start = content.removeprefix(codecs.BOM_UTF8).lstrip()
    is_json = start.startswith((b"{", b"["))
    if not is_json and b"<" not in start[:4]:  # UTF-16 has its mark and a zero first
        raise KitError("It is not a roster: it starts as neither XML nor JSON. Export the roster again.")
    root = _json_tree(content) if is_json else _tree(content)
    if root.tag != "roster":
        data = " It is a data file for making rosters." if root.tag in ("catalogue", "gamesystem") else ""
        raise KitError(f"It is not a roster: its XML starts with '{tidy(root.tag)}'.{data}")
    if len(list(root.iter("selection"))) > MOST_SELECTIONS:
        raise KitError(f"It has too many units, models and upgrades: the limit is {MOST_SELECTIONS:,}.")
    _name_categories(root)
    new_recruit = is_json or "newrecruit" in plain(root.get("generatedby", ""))
    return Roster(
        name=tidy(root.get("name", "")),
        made_by="New Recruit" if new_recruit else tidy(f"BattleScribe {root.get('battlescribeversion', '')}"),
        system=tidy(root.get("gamesystemname", "")),
        points=_points(root),
        other_costs=tuple(name for name in _names(root, "costs/cost") if name and plain(name) not in _POINTS),
        rules=tuple(name for force in root.iter("force") for name in _names(force, "rules/rule")),
        selections=tuple(_chosen(root, "")),
    )


def _unzipped(content: bytes) -> bytes:
    if content.count(b"PK\x01\x02") > MOST_ZIPPED:  # the mark of each file, counted before any is listed
        raise KitError(f"Its zip holds too many files: the limit is {MOST_ZIPPED}.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # macOS adds a hidden twin of each file that it zips.
            files = [f for f in archive.infolist() if not f.filename.rpartition("/")[2].startswith("._")]
            rosters = [file for file in files if file.filename.lower().endswith(".ros")] or files
            if len(rosters) != 1:
                raise KitError("Its zip must hold exactly one roster (.ros).")
            (roster,) = rosters
            # Only these two can be unpacked a little at a time.
            if roster.flag_bits & 1 or roster.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise KitError(
                    "Its zip has a password or an unusual compression. Unzip it, and use the .ros."
                )
            with archive.open(roster) as file:
                xml = file.read(MOST_BYTES + 1)
    except KitError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise KitError("Its zip is damaged or cut short. Save the roster again.") from None
    if len(xml) > MOST_BYTES:
        raise KitError(f"It is too large once unzipped: the limit is {MOST_BYTES / 1e6:g} MB.")
    return xml


def _tree(xml: bytes) -> Element:
    """The XML's tree, with names in lower case and no namespace. A limit stops the parser once it is passed."""
    if xml.count(b"=") > MOST_ATTRIBUTES:
        raise KitError(f"Its XML has too many attributes: the limit is {MOST_ATTRIBUTES:,}.")
    builder, parser, elements = TreeBuilder(), expat.ParserCreate(), 0
    open_tags: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements
        elements += 1
        if elements > MOST_ELEMENTS:
            raise KitError(f"Its XML has too many elements: the limit is {MOST_ELEMENTS:,}.")
        if len(open_tags) == DEEPEST:
            raise too_deep()
        open_tags.append(tag.rpartition(":")[2].lower())
        builder.start(open_tags[-1], {name.lower(): value for name, value in attributes.items()})

    def doctype(*_: object) -> None:
        raise KitError("Its XML has a DOCTYPE, which no roster needs, and which could expand without limit.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, doctype
    parser.EndElementHandler = lambda _: builder.end(open_tags.pop())
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(xml.lstrip(), True)
    except KitError:
        raise
    except (expat.ExpatError, ValueError, LookupError) as error:
        told = f"It is not a roster, or its XML is damaged or cut short: {tidy(error)}."
        if "invalid token" in str(error):  # as a letter in the wrong encoding is
            told += " If it was edited, check that place, and save it as UTF-8."
        raise KitError(told) from None
    return builder.close()


def _json_tree(content: bytes) -> Element:
    """New Recruit's JSON, as the XML that it mirrors."""
    try:
        data = json.loads(content)
    except RecursionError:
        raise too_deep() from None
    except UnicodeDecodeError:
        raise KitError("It is not UTF-8 text. If it is the right file, save it again as UTF-8.") from None
    except ValueError as error:
        raise KitError(f"It is not a roster, or its JSON is damaged or cut short: {tidy(error)}.") from None
    if not isinstance(data, dict) or not isinstance(data.get("roster"), dict):
        raise KitError("It is not a roster from New Recruit: its JSON has no 'roster'.")
    root = Element("roster")
    waiting: list[tuple[Element, Any, int]] = [(root, data["roster"], 1)]
    for element, fields, depth in waiting:
        if depth > DEEPEST:
            raise too_deep()
        if not isinstance(fields, dict):
            raise KitError(f"Its JSON has '{tidy(fields, 40)}' where a {element.tag} should be.")
        for name, value in fields.items():
            if (key := name.lower()) in _LISTS and value is not None:
                if not isinstance(value, list):
                    raise KitError(f"In its JSON, '{key}' is not a list. Export the roster again.")
                if len(waiting) + len(value) > MOST_ELEMENTS:
                    raise KitError(f"Its JSON has too many elements: the limit is {MOST_ELEMENTS:,}.")
                holder = SubElement(element, key)
                waiting += [(SubElement(holder, _LISTS[key]), each, depth + 2) for each in value]
            elif isinstance(value, str | int | float):
                element.set("value" if key == "$text" else key, str(value))
    return root


def _name_categories(root: Element) -> None:
    """Give each selection its named categories, which BattleScribe 2.01 only links to."""
    names = {
        each.get("entryid"): each.get("name", "") for each in root.iter("category") if each.get("entryid")
    }
    for selection in list(root.iter("selection")):
        for link in selection.findall("categorylinks/categorylink"):
            if name := names.get(link.get("targetid")):
                SubElement(SubElement(selection, "categories"), "category", link.attrib | {"name": name})


def _chosen(element: Element, slot: str) -> Iterator[Selection]:
    """The top selections of every force. BattleScribe 1.15 puts each inside the category that is its slot."""
    for child in element:
        if child.tag == "selection":
            yield _selection(child, slot)
        else:
            yield from _chosen(child, tidy(child.get("name", "")) if child.tag == "category" else slot)


def _selection(element: Element, slot: str = "") -> Selection:
    categories = element.findall("categories/category")
    primary = (tidy(c.get("name", "")) for c in categories if plain(c.get("primary", "")) in ("true", "1"))
    return Selection(
        name=tidy(element.get("name", "")),
        custom_name=tidy(element.get("customname", "")),
        kind=plain(element.get("type", "")),
        number=max(0, int(_number(element, element.get("number", "1"), "number"))),
        points=_points(element),
        slot=next(primary, slot).rstrip(": "),
        categories=_names(element, "categories/category"),
        group=tidy(element.get("group", "")),
        rules=_names(element, "rules/rule"),
        profiles=tuple(map(_profile, _shown(element, "profiles/profile"))),
        parts=tuple(_chosen(element, "")),
    )


def _profile(element: Element) -> Profile:
    figures = {
        plain(each.get("name", "")): tidy(each.get("value") or each.text or "")
        for each in element.findall("characteristics/characteristic")
    }
    kind = element.get("typename") or element.get("profiletypename", "")
    return Profile(tidy(element.get("name", "")), plain(kind), figures)


def _shown(element: Element, path: str) -> list[Element]:
    """The elements at a path, less the rules and profiles that an option hides."""
    found = element.findall(path)
    return [each for each in found if each.tag == "category" or plain(each.get("hidden", "")) != "true"]


def _names(element: Element, path: str) -> tuple[str, ...]:
    return tuple(tidy(each.get("name", "")) for each in _shown(element, path))


def _points(element: Element) -> float:
    costs = (
        c.get("value", "0") for c in element.findall("costs/cost") if plain(c.get("name", "")) in _POINTS
    )
    return _number(element, next(costs, element.get("points", "0")), "cost")


def _number(element: Element, text: str, what: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) < 1e9:
        name = tidy(element.get("name", element.tag))
        raise KitError(f"The {what} of {name} is '{tidy(text)}'. It should be a number such as 10 or 12.5.")
    return number
