"""The Ruleset record: the interface between a scenario's rules and the rest of the kit."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Generic, get_args

from kit.bots import firefight, own_players, search
from kit.bots.players import IDLE, Style, WholeGame
from kit.core.errors import KitError, unknown
from kit.display.pack import Pack
from kit.display.prompts import Prompt, SideTab
from kit.display.scene import Scene
from kit.display.turn_order import TurnOrder
from kit.display.what_if import WhatIf
from kit.lessons.coaching import Beat, Coach
from kit.lessons.lesson import Syllabus
from kit.rules.actions import E, P, S, owned_by
from kit.rules.army_lists import Armies, list_owner, muster, recruit
from kit.rules.combat import Combat
from kit.rules.ledger import Ledger
from kit.rules.position import Unit
from kit.rules.referee import Referee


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
    side_tabs: Callable[[S, P], Iterable[SideTab]]
    scene: Callable[[S, P], Scene]
    score: Callable[[S, P], Ledger]
    odds: Callable[[S], Any]  # an object whose methods are the exact questions
    what_if: WhatIf[Any]
    armies: Armies = field(default_factory=Armies)  # the lists that it reads, besides CSV
    turn: str = "turn"  # what its players call one
    secrets: bool = False  # whether the sides' views ever differ
    swapped: Callable[[P], bool] | None = None  # whether the players have changed sides. Their seats follow
    assumptions: tuple[str, ...] = ()  # what it takes for granted, beyond its settings
    fixed_rulings: tuple[str, ...] = ()  # gaps in the text that the kit reads only one way
    after_the_game: tuple[Callable[..., P], ...] = ()  # the actions that are still allowed then
    paid: Callable[[S, P], dict[int, Ledger]] | None = None  # the score by turn, if it is paid as play goes
    whole_game: WholeGame[S, P, E] | None = None  # its computer players
    syllabus: Syllabus[S, E] | None = None  # its lessons and its drill
    turn_order: TurnOrder[S, P] | None = None  # for the phase strip
    demonstration: Callable[[S, E], Iterable[Beat]] | None = None  # "Watch a turn"
    coach: Coach[S, P] | None = None  # for a guided first game
    pack: Callable[[S], Pack] | None = None  # its sheets to print
    stand_in: Combat = field(default_factory=Combat)  # how units move and fight when a computer plays

    @cached_property
    def players(self) -> WholeGame[S, P, E]:
        """Its computer players, with the styles that every ruleset is given."""
        if not (whole := self.whole_game):
            raise KitError("This scenario has no computer players.")
        shared = {side: search.styles(self, side) for side in whole.styles}
        for side in whole.styles if whole.passes else ():
            shared[side][IDLE] = Style(
                "Passes whenever it may.", partial(own_players.do_nothing, whole, side)
            )
        return replace(whole, shared=shared)

    def stand_in_for(self, state: P) -> Combat | None:
        """The stand-in combat, if this game has been given it."""
        return self.stand_in if firefight.in_force(state) else None

    def action(self, name: str) -> Callable[..., P]:
        for action in (*self.actions, self.import_army):
            if action.__name__ == name:
                return action
        raise unknown("action", name, (action.__name__ for action in self.actions))

    @property
    def listed(self) -> type[Unit]:
        """The record whose described fields are an army list's columns."""
        return self.armies.unit or get_args(self.example.model_fields["units"].annotation)[0]

    @owned_by(list_owner)
    def import_army(
        self,
        state: P,
        ref: Referee[S],
        units: list[dict[str, Any]],
        replace: bool = True,
        source: str = "a list",
    ) -> P:
        """The action that every ruleset has: bring in a whole list, or none of it."""
        recruits = [recruit(self.listed, self.sides, details) for details in units]
        return muster(self.armies, self.action, state, ref, recruits, replace, source)
