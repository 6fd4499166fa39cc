"""One file for each kind of block. A new file here is found by itself."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import get_args

from kit.rulesets.custom.parts.block import Block, Topic


@cache
def kinds() -> dict[str, type[Block]]:
    """Every kind of block by its heading in a file, in the order that a mission tells them."""
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    classes = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    found = [each for each in classes if issubclass(each, Block) and "kind" in vars(each)]
    found.sort(key=lambda kind: (get_args(Topic).index(kind.topic), kind.rank, kind.kind))
    return {kind.kind: kind for kind in found}
