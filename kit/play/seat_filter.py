"""What one seat is offered: a screen's prompts, tabs and handles, less those that are the other side's."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from kit.display.prompts import Ask, Choice, Pick, Prompt, SideTab
from kit.display.scene import Scene
from kit.rules.actions import Move
from kit.rules.referee import UMPIRE
from kit.scenario.definition import Scenario


@dataclass(frozen=True)
class SeatFilter:
    seat: str
    scenario: Scenario
    view: Any

    def _allows(self, action: str, args: Mapping[str, object]) -> bool:
        move = Move(self.scenario.rules.action(action), **args)
        return move.is_open_to(self.seat, self.scenario.settings, self.view)

    def prompts(self, prompts: Iterable[Prompt]) -> Iterator[Prompt]:
        for prompt in prompts:
            choices = tuple(choice for choice in prompt.choices if self._allows(choice.action, choice.args))
            asks = tuple(self._narrowed(ask, choices) for ask in prompt.asks)
            usable = choices and all(ask.options for ask in asks if isinstance(ask, Pick))
            if (usable or not prompt.choices) and self.seat in (prompt.for_side or self.seat, UMPIRE):
                yield replace(prompt, choices=choices, asks=asks)

    def _narrowed(self, ask: Ask, choices: tuple[Choice, ...]) -> Ask:
        """A list of units or sides, without the other side's."""
        if not isinstance(ask, Pick) or not choices:
            return ask
        options = {
            option: label
            for option, label in ask.options.items()
            if any(self._allows(choice.action, {**choice.args, ask.name: option}) for choice in choices)
        }
        return replace(
            ask, options=options, value=ask.value if ask.value in options else next(iter(options), "")
        )

    def side_tab(self, tab: SideTab) -> SideTab:
        if tab.umpire:
            return tab
        cards = tuple(replace(card, prompts=tuple(self.prompts(card.prompts))) for card in tab.cards)
        return replace(tab, cards=cards, prompts=tuple(self.prompts(tab.prompts)))

    def scene(self, scene: Scene) -> Scene:
        handles = (
            handle
            if handle.fixed or not handle.action or self._allows(handle.action, handle.args)
            else replace(handle, fixed=True)
            for handle in scene.handles
        )
        return replace(scene, handles=tuple(handles))
