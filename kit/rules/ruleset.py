"""All that the rest of the kit knows about a scenario's rules."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from kit.rules.errors import unknown
from kit.rules.ledger import Ledger
from kit.rules.lessons import Syllabus
from kit.rules.pack import Pack
from kit.rules.players import E, P, S, WholeGame
from kit.rules.prompts import Drawer, Prompt
from kit.rules.scene import Scene
from kit.rules.what_if import WhatIf


@dataclass(frozen=True)
class Ruleset(Generic[S, P, E]):
    sides: tuple[str, ...]
    settings: type[S]
    state: type[P]
    example: type[E]
    start: Callable[[S, E], P]
    actions: tuple[Callable[..., P], ...]  # each is (state, referee, arguments) -> state
    view: Callable[[P, str], P]  # what one viewer may know. All that follows is drawn from a view
    status: Callable[[S, P], str]
    prompts: Callable[[S, P], Iterable[Prompt]]
    drawers: Callable[[S, P], Iterable[Drawer]]
    scene: Callable[[S, P], Scene]
    score: Callable[[S, P], Ledger]
    odds: Callable[[S], Any]  # an object whose methods are the exact questions
    what_if: WhatIf[Any]
    secrets: bool = False  # whether the sides' views ever differ
    assumptions: tuple[str, ...] = ()  # what it takes for granted, beyond its settings
    fixed_rulings: tuple[str, ...] = ()  # gaps in the text that the kit reads only one way
    after_the_game: tuple[Callable[..., P], ...] = ()  # the actions that are still allowed then
    paid: Callable[[S, P], dict[int, Ledger]] | None = None  # the score by turn, if it is paid as play goes
    whole_game: WholeGame[S, P, E] | None = None  # its computer players
    syllabus: Syllabus[S, E] | None = None  # its lessons and its drill
    pack: Callable[[S], Pack] | None = None  # its sheets to print

    def action(self, name: str) -> Callable[..., P]:
        for action in self.actions:
            if action.__name__ == name:
                return action
        raise unknown("action", name, (action.__name__ for action in self.actions))
