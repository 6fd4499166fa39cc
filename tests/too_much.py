"""Something past each stated limit, and the words that refuse it. The tests check those, and a benchmark times them."""

import json
from collections.abc import Callable
from pathlib import Path

import kit
from kit.play import saves
from tests.armies.files import zipped

HEAD = 'ruleset = "orbital-barrage"\n'
SAVE = f'{{"kind":"{saves.KIND}","format":1,"steps":'
PILOT = {"name": "rookiepilot", "ship": "xwing"}


def _units(count: int, size: int) -> str:
    return HEAD + "".join(
        f'[[example.units]]\nname="{n}"\nside="defender"\nsize={size}\n' for n in range(count)
    )


# For each file: its content, and the refusal.
FILES: dict[str, tuple[Callable[[], str | bytes], str]] = {
    "large.toml": (lambda: HEAD + "#" * 1_000_000, "limit is 1 MB"),
    "many-keys.toml": (lambda: HEAD + "".join(f"a{n}=1\n" for n in range(90_000)), "limit is 20,000"),
    "nested.toml": (lambda: HEAD + "a=" + "[" * 900_000, "limit is 60 levels"),
    "dotted-key.toml": (lambda: HEAD + "a" + '.a."b"' * 9000 + "=1", "limit is 60 levels"),
    "long-number.toml": (lambda: HEAD + "a=" + "9" * 900_000, "too many digits"),
    "units.toml": (lambda: _units(3000, 30), "'units' can hold at most 60"),
    "models.toml": (lambda: _units(1, 10**9), "from 1 to 30"),
    "large.json": (lambda: " " * 32_000_001, "limit is 32 MB"),
    "many-values.json": (lambda: SAVE + "[" + "[]," * 10_000_000 + "[]]}", "limit is 2,000,000"),
    "nested.json": (lambda: "[" * 1_900_000, "nested too deeply"),
    "actions.json": (lambda: SAVE + "[" + "{}," * 900_000 + "{}]}", "limit is 5,000"),
    "large.ros": (lambda: " " * 5_000_001, "limit is 5 MB"),
    "unzipped.rosz": (lambda: zipped({"a.ros": " " * 50_000_000}), "once unzipped: the limit is 5 MB"),
    "many-files.rosz": (lambda: zipped({f"{n}": "" for n in range(5000)}), "limit is 50"),
    "nested.ros": (lambda: "<a>" * 1_600_000, "limit is 60 levels"),
    "elements.ros": (lambda: "<roster>" + "<a/>" * 1_200_000, "limit is 100,000"),
    "attributes.ros": (lambda: "<roster " + "".join(f'a{n}="" ' for n in range(400_000)), "limit is 300,000"),
    "selections.ros": (lambda: "<roster>" + "<selection/>" * 99_000 + "</roster>", "limit is 5,000"),
    "entities.ros": (lambda: '<!DOCTYPE a [<!ENTITY a "aa">]><roster>&a;</roster>', "DOCTYPE"),
    "large.csv": (lambda: "Name\n" + " " * 1_000_000, "limit is 1 MB"),
    "units.csv": (lambda: "Name\n" + "a\n" * 490_000, "limit is 120"),
    "columns.csv": (lambda: "Name" + ",a" * 60_000, "limit is 100"),
    "nested.xws": (lambda: "[" * 900_000, "limit is 60 levels"),
    "units.xws": (lambda: json.dumps({"faction": "rebel", "pilots": [PILOT] * 20_000}), "limit is 120"),
}

REQUESTS: dict[str, tuple[Callable[[], object], str]] = {
    "dice in a question": (lambda: kit.load("agent-extraction").odds.boarding(10**9, 1, 1), "from 0 to 100"),
    "shots in a question": (
        lambda: kit.load("research-lab").odds.shots_through(10**9, (0, 0), (9, 9)),
        "from 0 to 100",
    ),
    "typed dice": (
        lambda: kit.Game(kit.load("orbital-barrage")).act("scatter_objectives", dice="1 " * 10**6),
        "limit is 1000",
    ),
    "simulated games": (lambda: kit.load("evacuation").simulate(10**9), "from 1 to 1,000,000"),
}


def write(name: str, folder: Path) -> Path:
    content = FILES[name][0]()
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def read(path: Path) -> object:
    if path.suffix in (".toml", ".json"):
        return kit.load(path) if path.suffix == ".toml" else kit.open_game(path)
    return kit.read_army(kit.load("spy-shuttle" if path.suffix == ".xws" else "evacuation"), path)
