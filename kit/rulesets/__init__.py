"""A folder for each scenario, named after its TOML file, whose `RULESET` holds its rules. Packages may add more."""

import sys
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from kit.authoring.ruleset import Ruleset
from kit.core.errors import KitError

ENTRY_POINTS = "scenario_kit.rulesets"


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted(module.name.replace("_", "-") for module in iter_modules(__path__)))


@cache
def installed() -> dict[str, EntryPoint]:
    """The rulesets that other packages declare. None is imported until it is asked for."""
    found = sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name)
    return {point.name: point for point in found if point.name not in names()}


def installed_file(name: str) -> Path:
    """An installed ruleset's TOML file, which lies beside its module."""
    find(name)
    return Path(sys.modules[installed()[name].module].__file__ or "").with_name(f"{name}.toml")


@cache
def find(name: str) -> Ruleset[Any, Any, Any]:
    if name in names():
        ruleset: Ruleset[Any, Any, Any] = import_module(f"{__name__}.{name.replace('-', '_')}").RULESET
        return ruleset
    point = installed()[name]
    try:
        found = point.load()
    except Exception as error:  # another package's fault, which must not read as the kit's
        raise KitError(f"The ruleset '{name}' could not be imported from {point.value}: {error}") from error
    if not isinstance(found := getattr(found, "RULESET", found), Ruleset):
        raise KitError(f"The entry point '{name}' must name a Ruleset, but {point.value} is not one.")
    return found
