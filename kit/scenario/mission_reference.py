"""The JSON Schema of a mission's file, and its reference page. Both are made from the blocks themselves."""

import json
from collections.abc import Iterator
from inspect import getdoc
from typing import Any, get_args

from kit.rulesets.custom import mission_file, templates
from kit.rulesets.custom.blocks import kinds
from kit.rulesets.custom.mission import MOST_BLOCKS
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import Block, Topic
from kit.rulesets.custom.parts.header import Header
from kit.rulesets.custom.parts.slots import Slotted, Spec
from kit.scenario import variant_file

_HOLDS = {
    "switch": "`true` or `false`",
    "text": "text",
    "point": "`[east, north]`",
    "points": "a list of `[east, north]`",
    "turns": "a list of turns",
}
_NAMES = {
    "side": "a side",
    "place": "a [place](#places)",
    "landmark": "a [place](#places) that is not a zone",
    "tag": "a unit's tag",
    "objectives": "the name of some objectives",
    "map": "a map's name",
    "event": "a dice table's name",
}


def schema() -> str:
    top = _record(Header)
    top["properties"] |= {"format": {"const": mission_file.FORMAT}, "ruleset": {"const": mission_file.CUSTOM}}
    for name, kind in kinds().items():
        one = {"$ref": f"#/definitions/{name}"}
        top["properties"][name] = {"anyOf": [one, {"type": "array", "items": one, "maxItems": kind.most}]}
    top |= {"title": "Scenario kit mission", "description": "See docs/blocks.md.", "required": ["ruleset"]}
    definitions = {name: _record(kind) | {"title": kind.heading} for name, kind in kinds().items()}
    whole = {"$schema": "http://json-schema.org/draft-07/schema#", **top, "definitions": definitions}
    return json.dumps(whole, indent=1).replace('"prefixItems"', '"items"') + "\n"  # draft 7's word for it


def _record(kind: type[Slotted]) -> dict[str, Any]:
    found = kind.model_json_schema()
    for name, spec in kind.specs().items():
        field = found["properties"][name]
        field["description"] = field["title"]
        if spec.type in ("points", "turns"):  # one may be given without the list
            field["anyOf"] = [field["items"], {"type": field.pop("type"), "items": field.pop("items")}]
    return found


def page() -> str:
    return "\n".join(_lines())


def _lines() -> Iterator[str]:
    yield "# Every block of a mission\n"
    yield "<!-- Made from the blocks by `python -m tests.reference`. -->\n"
    yield (
        f"A mission's file has a top, and then up to {MOST_BLOCKS} blocks. A key that is left out takes its default. "
        "Lengths are in the mission's own measure. [The editor](designer.md) writes such a file, and "
        "[mission.schema.json](../scenarios/mission.schema.json) lets a text editor check one.\n"
    )
    yield f'## The top\n\nIt begins with `ruleset = "{mission_file.CUSTOM}"`.\n'
    yield from _table(Header)
    yield f"| `sides` | The two sides | two names | `{json.dumps(Header().sides)}` |\n"
    examples = _examples()
    for topic in get_args(Topic):
        yield f"## {topic}\n"
        for name, kind in kinds().items():
            if kind.topic == topic:
                yield f"### {kind.heading}: `{f'[{name}]' if kind.most == 1 else f'[[{name}]]'}`\n"
                yield (getdoc(kind) or "") + (f" The limit is {kind.most}.\n" if kind.most > 1 else "\n")
                yield from [f"> {examples[kind]}\n"] if kind in examples else ()
                yield from (*_table(kind), "")
    yield "## Places\n"
    yield f"The name of a zone or of terrain, or one of: {', '.join(f'`{name}`' for name in places.BUILT_IN)}.\n"


def _examples() -> dict[type[Block], str]:
    """A sentence of each kind, from the templates."""
    found: dict[type[Block], str] = {}
    for name in templates.names():
        mission = mission_file.from_data(variant_file.parsed(templates.path(name).read_text("utf-8"), name))
        for block in mission.blocks:
            found.setdefault(type(block), f"{block.told(mission)} (`{name}`)")
    return found


def _table(kind: type[Slotted]) -> Iterator[str]:
    yield "| Key | Means | Holds | Default |\n|---|---|---|---|"
    for name, spec in kind.specs().items():
        default = kind.model_fields[name].default
        yield f"| `{name}` | {spec.label} | {_holds(spec)} | `{json.dumps(default)}` |"


def _holds(spec: Spec) -> str:
    if spec.type in ("whole", "number"):
        return f"{'a whole number, ' if spec.type == 'whole' else ''}{spec.low:g} to {spec.high:g}"
    listed = [
        *([_NAMES.get(spec.refers, spec.refers)] if spec.refers else []),
        *(f"`{c}`" for c in spec.choices),
    ]
    return ", ".join(listed) or _HOLDS[spec.type]
