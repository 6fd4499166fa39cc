"""A folder for each scenario, named after its TOML file, whose `RULESET` holds its rules."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from kit.authoring.ruleset import Ruleset


@cache
def names() -> tuple[str, ...]:
    return tuple(sorted(module.name.replace("_", "-") for module in iter_modules(__path__)))


@cache
def find(name: str) -> Ruleset[Any, Any, Any]:
    ruleset: Ruleset[Any, Any, Any] = import_module(f"{__name__}.{name.replace('-', '_')}").RULESET
    return ruleset
