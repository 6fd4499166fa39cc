"""The start page's maps. `python -m tests.maps` draws them again after a scenario's example changes."""

import kit
from kit.core.files import BUNDLED
from kit.plots.picture import picture


def file(name):
    return BUNDLED / "notebooks" / "maps" / f"{name}.svg"


def drawn(name):
    scenario = kit.load(name)
    return picture(scenario.rules.scene(scenario.settings, kit.Game(scenario).view()), scenario.sides)


if __name__ == "__main__":
    for name in kit.bundled():
        file(name).write_text(drawn(name), encoding="utf-8")
