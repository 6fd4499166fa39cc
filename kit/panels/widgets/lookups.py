"""Tappable glossary terms and rule tags for one panel, and the way from it to another panel."""

from collections.abc import Callable, Mapping
from typing import Any

from kit.panels.widgets.live import Live, script

# Each spelling with its term, and each term with its sentence.
Terms = tuple[Mapping[str, str], Mapping[str, str]]


class Lookups(Live):
    """`on_rule` is given the first number of a rule tag that was tapped."""

    _esm = script("live.js", "lookups.js")

    def __init__(self, terms: Callable[[], Terms], on_rule: Callable[[str], None]) -> None:
        super().__init__()
        self._terms, self._on_rule = terms, on_rule

    def go(self, part: str) -> None:
        self.send({"go": part})

    def greet(self, hello: dict[str, Any]) -> None:
        forms, says = self._terms()
        self.send({"forms": dict(forms), "says": dict(says)})

    def heard(self, message: dict[str, Any], buffers: list[Any]) -> None:
        self._on_rule(str(message["rule"]).split(",")[0])
