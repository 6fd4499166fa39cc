"""The position, and the choices, that Evacuation's what-if questions are asked about."""

from typing import Any, Literal

from kit.core.frozen import Frozen
from kit.display.prompts import Ask, asks_for
from kit.display.scene import Handle, Scene
from kit.display.what_if import later_on, unit_dragged, without_fixed_handles
from kit.rules import bounds
from kit.rules.geometry import Point
from kit.rules.settings import About, described, number, switch
from kit.rulesets.evacuation import state
from kit.rulesets.evacuation.rules.weapons import GUN_NAMES, MOST_WEAPONS, Special
from kit.rulesets.evacuation.screen.attack_prompts import SPECIALS
from kit.rulesets.evacuation.screen.scene import scene
from kit.rulesets.evacuation.settings import ATTACKER, SLOTS, EvacuationSettings, Slot
from kit.rulesets.evacuation.state import Evacuation, Example

_SKILLS = {str(skill): f"BS {skill}" for skill in range(1, 6)} | {"automatic": "Hits automatically"}


def _guns(gun: str, default: int = 0) -> Any:
    return number(f"{GUN_NAMES[gun]}s", 0, MOST_WEAPONS, default=default)


class WhatIfState(Frozen):
    table: Evacuation
    lead: str = ""
    dropper: str = ""
    copied: bool = False  # whether the table is a game's
    aim: Point | None = None  # None: a clear place near the pad

    slot: Slot = described(About("Bought as", readings=SLOTS), "heavy-support")
    transport: bool = switch("Dedicated transport", default=False)
    scout: bool = switch("Scout", default=False)
    move_through_cover: bool = switch("Move Through Cover", default=False)

    shots: int = number("Shots", 0, 200, default=12)
    strength: int = number("Strength", 1, 10, default=9)
    skill: Literal["1", "2", "3", "4", "5", "automatic"] = described(About("To hit", readings=_SKILLS), "3")
    special: Literal[Special, "none"] = described(About("Special rule", readings=SPECIALS), "none")
    twin_linked: bool = switch("Twin-linked", default=False)

    lascannon: int = _guns("lascannon", 6)
    krak_missile: int = _guns("krak-missile")
    meltagun: int = _guns("meltagun", 3)
    multi_melta: int = _guns("multi-melta")
    railgun: int = _guns("railgun")
    bright_lance: int = _guns("bright-lance")
    demolisher: int = _guns("demolisher", 1)
    laser_destroyer: int = _guns("laser-destroyer", 1)
    assault_cannon: int = _guns("assault-cannon")
    bombs: int = number("Melta bombs", 0, MOST_WEAPONS, default=0)
    half_range: bool = switch("Melta in half range", default=True)

    @property
    def ballistic_skill(self) -> int | None:
        return None if self.skill == "automatic" else int(self.skill)

    def asks(self, *names: str) -> tuple[Ask, ...]:
        every = {ask.name: ask for ask in asks_for(WhatIfState, dict(self))}
        return tuple(every[name] for name in names)


def start(settings: EvacuationSettings, example: Example) -> WhatIfState:
    table = state.start(settings, example)
    table = later_on(settings, table, example.later)
    table = table.but(turn=example.later_turn, phase="battle", first=ATTACKER, playing=ATTACKER)
    return WhatIfState(table=table, lead=next(iter(example.later), ""))


def from_game(situation: WhatIfState, view: Evacuation) -> WhatIfState:
    lead = next((unit.name for unit in view.force(ATTACKER) if unit.placed and not unit.arrived), "")
    return situation.but(table=view, lead=lead, copied=True, aim=None)


def drag(
    settings: EvacuationSettings, situation: WhatIfState, handle: Handle, to: Point, model: int | None
) -> WhatIfState:
    if handle.action == "aim":
        return situation.but(aim=bounds.nearest_on_table(settings, to))
    return situation.but(table=unit_dragged(settings, situation.table, handle, to, model))


def draw(settings: EvacuationSettings, table: Evacuation, tray: bool) -> Scene:
    """The table with no zones, and only its units to drag."""
    return without_fixed_handles(scene(settings, table.but(phase="battle", playing=None), tray))
