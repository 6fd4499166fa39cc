"""The exact questions about a mission's dice. Each runs the block's own rule."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, TypeVar

from pydantic import Field

from kit.analysis.odds import Odds
from kit.analysis.questions import exact, question
from kit.core.errors import KitError, unknown
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.blocks.break_point import BreakPoint
from kit.rulesets.custom.blocks.event import Event
from kit.rulesets.custom.blocks.map import Map, rolled_map
from kit.rulesets.custom.blocks.objective_test import Tested
from kit.rulesets.custom.blocks.place import Placed
from kit.rulesets.custom.blocks.sudden_death import SuddenDeath
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import Block
from kit.rulesets.custom.parts.moments import EACH_TURN, OWN_END, OWN_START
from kit.rulesets.custom.settings import MissionSettings

NEVER = "never"
B = TypeVar("B", bound=Block)


@dataclass(frozen=True)
class MissionOdds:
    """Where a mission has several blocks of a kind, `rule` names one by its number."""

    settings: MissionSettings

    @property
    def _mission(self) -> Mission:
        return self.settings.mission

    def _block(self, kind: type[B], rule: str, usual: B | None = None) -> B:
        found = {self._mission.rule(block): block for block in self._mission.every(kind)}
        if not found:
            raise KitError(f"This mission has no {kind.kind} block.")
        if rule and rule not in found:
            raise unknown(f"{kind.kind} rule", rule, found)
        return found[rule] if rule else usual or next(iter(found.values()))

    def game_length(self) -> Odds[int]:
        """The last turn, by the dice. The title says if what happens on the table can end the game sooner."""
        mission, chances, playing = self._mission, [], 1.0
        events = [e for e in mission.every(Event) if any(row.effect == "end" for row in e.results(mission))]
        counted = [event for event in events if event.rolled in ("game", "side") and event.when in EACH_TURN]
        for turn in range(1, mission.last_turn + 1):
            goes_on = 1 - exact(partial(mission.length.rolled.ends, turn))[True]
            for event in counted:
                goes_on *= (1 - self._ends(event)) ** (event.in_turn(turn) * self._rolls(event))
            chances.append((turn, playing * (1 - goes_on)))
            playing *= goes_on
        sooner = any(isinstance(b, SuddenDeath | BreakPoint) for b in mission.blocks) or events != counted
        return Odds(chances, "Last turn, unless the fighting ends it sooner" if sooner else "Last turn")

    def _ends(self, event: Event) -> float:
        rows = [row for row in event.results(self._mission) if row.effect == "end"]
        return sum(p for total, p in exact(event.roll).items() if any(row.covers(total) for row in rows))

    def _rolls(self, event: Event) -> int:
        in_own_turns = event.when in (OWN_START, OWN_END) and self._mission.turn_order.order == "whole"
        return len(self._mission.each(event.side)) if event.rolled == "side" or in_own_turns else 1

    @question
    def arrivals(self, rule: str = "") -> Odds[int | str]:
        """The turn in which one unit arrives, if every turn is played. The usual rule is the first that rolls."""
        block = self._block(Arrive, rule, next((b for b in self._mission.every(Arrive) if b.needs > 1), None))
        chances: list[tuple[int | str, float]] = []
        waiting = 1.0
        for turn in range(1, self._mission.last_turn + 1):
            comes = sum(p for (arrives, _), p in exact(partial(block.roll, turn)).items() if arrives)
            chances.append((turn, waiting * comes))
            waiting *= 1 - comes
        told = (chance for chance in (*chances, (NEVER, waiting)) if chance[1] > 1e-15)
        return Odds(told, f"Turn of arrival ({self._mission.rule(block)})")

    def maps(self) -> Odds[str]:
        self._block(Map, "")
        return exact(lambda dice: rolled_map(self._mission, dice).name).named("The map")

    @question
    def objectives(self, rule: str = "") -> Odds[int]:
        """How many objectives are to be placed."""
        usual = next((block for block in self._mission.every(Placed) if block.plus != "none"), None)
        return exact(self._block(Placed, rule, usual).rolled_count).named("Objectives to place")

    @question
    def test(self, tries: Annotated[int, Field(ge=1, le=60)] = 1, rule: str = "") -> Odds[bool]:
        """Whether an objective's test is passed within so many tries."""
        block, odds = self._block(Tested, rule), Odds([(False, 1.0)], "The test is passed")
        for _ in range(tries):
            odds = odds.then(lambda passed, dice: passed or block.passes(dice))
        return odds

    @question
    def event(self, rule: str = "") -> Odds[str]:
        """What one roll on a dice table does."""
        block = self._block(Event, rule)
        return exact(lambda dice: block.outcome(self._mission, block.roll(dice))).named(block.name)
