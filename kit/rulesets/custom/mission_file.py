"""A mission as the data of a TOML file or a saved game, and as short, readable TOML."""

import textwrap
from collections.abc import Mapping
from typing import Any

import tomli_w

from kit.core.errors import KitError, hint, nearest
from kit.core.frozen import checked
from kit.rulesets.custom.blocks import kinds
from kit.rulesets.custom.mission import MOST_BLOCKS, Mission, where
from kit.rulesets.custom.parts.block import Block
from kit.rulesets.custom.parts.header import Header
from kit.rulesets.custom.parts.slots import Slotted, same_word

CUSTOM, FORMAT, WIDTH = "custom", 1, 116
_ALWAYS = ("title", "sides", "width", "depth")


def from_data(data: Mapping[str, Any], name: str = "The mission") -> Mission:
    """The mission that parsed TOML describes. Each block is checked by itself: see `Mission.problems` for the rest."""
    top: dict[str, Any] = {}
    tables: list[tuple[type[Block], list[Any]]] = []
    if data.get("format", FORMAT) != FORMAT or data.get("format") is True:
        raise KitError(f"{name}: 'format' must be the number {FORMAT}.")
    for key, value in data.items():
        if kind := same_word(key, dict.fromkeys(kinds(), "")):
            tables.append((kinds()[kind], value if isinstance(value, list) else [value]))
        elif key in Header.model_fields:
            top[key] = value
        elif key == "settings":
            raise KitError(f"{name}: a mission has no [settings]. Change each number in its own block.")
        elif key not in ("format", "ruleset"):
            is_block = isinstance(value, dict | list) and not nearest(key, ["sides"])
            known = list(kinds() if is_block else Header.model_fields)
            raise KitError(
                f"{name}: there is no {'block' if is_block else 'key'} called '{key[:60]}'. {hint(key, known)}"
            )
    if sum(len(rows) for _, rows in tables) > MOST_BLOCKS:
        raise KitError(f"{name} has too many blocks: the limit is {MOST_BLOCKS}.")
    header = checked(Header, top, name)
    blocks = [
        _block(kind, row, f"{kind.kind} {number}" if rows[1:] else kind.kind, name, header)
        for kind, rows in tables
        for number, row in enumerate(rows, 1)
    ]
    try:
        return Mission(header, tuple(blocks)).spelt_out()
    except KitError as error:
        raise KitError(f"{name}: {error}") from None


def _block(kind: type[Block], row: object, key: str, name: str, header: Header) -> Block:
    if not isinstance(row, dict):
        raise KitError(f"{name}: '{kind.kind}' is a block. Put its keys under a [[{kind.kind}]] line.")
    at = f"{name}: {where(key, row.get('name'))}"
    for field, value in row.items():
        misplaced = field in Header.model_fields or (field in kinds() and isinstance(value, list))
        if misplaced and field not in kind.model_fields:
            raise KitError(f"{at}: '{field}' belongs at the top of the file, above the first [heading].")
    return checked(kind, kind.unstated(header) | row, at)


def _stated(record: Slotted, always: tuple[str, ...] = ()) -> dict[str, Any]:
    """The fields that are not at their defaults, with a name first."""
    whole, fields = record.model_dump(mode="json"), type(record).model_fields
    keys = [key for key in whole if key in always or getattr(record, key) != fields[key].default]
    return {key: _short(whole[key]) for key in sorted(keys, key=lambda key: key != "name")}


def _short(value: Any) -> Any:
    if isinstance(value, list):
        return [_short(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def to_data(mission: Mission, whole: bool = False) -> dict[str, Any]:
    """What `from_data` reads. `whole` states every field, so that a saved game outlives a change of default."""
    data = {"format": FORMAT, "ruleset": CUSTOM}
    data |= _stated(mission.header, tuple(Header.model_fields) if whole else _ALWAYS)
    for block in mission.blocks:
        told = {
            slot.name for slot in block.sentence(mission) if not isinstance(slot, str) and slot.spec.setting
        }
        always = tuple(block.specs()) if whole else ("name", "what", "at", *(() if block.one_line else told))
        row = {key: value for key, value in _stated(block, always).items() if whole or value != []}
        rows: Any = data.get(block.kind, [])
        data[block.kind] = row if block.most == 1 else [*rows, row]
    return data


def to_toml(mission: Mission) -> str:
    data = to_data(mission)
    top = [_line(key, value) for key, value in data.items() if key not in kinds()]
    lists, tables = [], []
    for name, kind in kinds().items():
        rows = [data[name]] if kind.most == 1 and name in data else data.get(name, [])
        if kind.one_line and rows:
            lists += [f"{name} = [", *(f"  {_inline(row)}," for row in rows), "]"]
            continue
        for row in rows:
            tables += [
                "",
                f"[{name}]" if kind.most == 1 else f"[[{name}]]",
                *(_line(*each) for each in row.items()),
            ]
    return "\n".join([*top, *([""] if lists else []), *lists, *tables, ""])


def _line(key: str, value: object) -> str:
    line = f"{key} = {_inline(value)}"
    if len(line) <= WIDTH or not isinstance(value, str):
        return line
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    lines = textwrap.wrap(escaped, WIDTH - 2, break_long_words=False, break_on_hyphens=False)
    return f'{key} = """\n' + " \\\n".join(lines) + '"""'


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")
