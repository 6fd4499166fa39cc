"""Writes the missions' JSON Schema and reference page: `python -m tests.reference`."""

from kit.core.files import BUNDLED
from kit.scenario import mission_reference

MADE = {"scenarios/mission.schema.json": mission_reference.schema, "docs/blocks.md": mission_reference.page}

if __name__ == "__main__":
    for name, make in MADE.items():
        (BUNDLED / name).write_text(make(), encoding="utf-8")
