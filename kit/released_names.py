"""The first release's import paths, which rulesets were written against. They lead to where each thing is now."""

import sys
from collections.abc import Mapping
from functools import wraps
from importlib import import_module
from operator import attrgetter
from types import ModuleType
from typing import Any

from kit.authoring.ruleset import Ruleset
from kit.bots.players import WholeGame
from kit.display.scene import Scene

# A module of kit.rules, and the modules that now hold what it held.
MOVED = {
    "armies": ("rules.army_lists", "core.text"),
    "chance": ("rules.dice_sources",),
    "clashes": ("scenario.setting_clashes",),
    "drawing": ("display.drawing",),
    "errors": ("core.errors",),
    "faults": ("core.validation_errors",),
    "firefight": ("bots.firefight", "bots.steering"),
    "forces": ("display.common_tabs",),
    "frozen": ("core.frozen",),
    "length": ("rules.game_length",),
    "lessons": ("lessons.lesson",),
    "pack": ("display.pack",),
    "players": ("bots.players", "rules.actions"),
    "prompts": ("display.prompts",),
    "ruleset": ("authoring.ruleset",),
    "scene": ("display.scene",),
    "studies": ("bots.studies",),
    "terrain": ("display.common_tabs",),
    "typed": ("rules.typed_dice",),
    "what_if": ("display.what_if", "display.charts"),
    "words": ("core.words",),
}
RENAMED = {
    "Drawer": "SideTab",
    "Grip": "Handle",
    "Trial": "WhatIfState",
    "handle": "drag_ring",
    "terrain_drawer": "terrain_tab",
    "units_drawer": "units_tab",
    "without_fixed_grips": "without_fixed_handles",
}
RENAMED_MEMBERS: dict[type, dict[str, str]] = {
    Ruleset: {"drawers": "side_tabs"},
    Scene: {"grips": "handles", "grip": "handle"},
    WholeGame: {"imagine": "sample_hidden"},
}


def install() -> None:
    for old, homes in MOVED.items():
        module = sys.modules.setdefault(f"kit.rules.{old}", ModuleType(f"kit.rules.{old}"))
        setattr(sys.modules["kit.rules"], old, module)
        for home in homes:
            names = {k: v for k, v in vars(import_module(f"kit.{home}")).items() if not k.startswith("_")}
            names |= {was: names[now] for was, now in RENAMED.items() if now in names}
            vars(module).update(names | vars(module))
    for kind, members in RENAMED_MEMBERS.items():
        _accept_old_members(kind, members)


def _accept_old_members(kind: Any, members: Mapping[str, str]) -> None:
    init = kind.__init__

    @wraps(init)
    def by_either_name(self: object, *args: object, **named: object) -> None:
        # `dataclasses.replace` passes both names, and the old one holds the change.
        renamed = {now: named.pop(was) for was, now in members.items() if was in named}
        init(self, *args, **named | renamed)

    kind.__init__ = by_either_name
    for was, now in members.items():
        setattr(kind, was, property(attrgetter(now)))
