"""What a computer player reads from the table before it chooses."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

from kit.core.caching import by_identities
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.position import Terrain
from kit.rulesets.antares.bots import fighting
from kit.rulesets.research_lab.rules import corners, lab
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Bearer, Race

NEVER = 1000  # the turn on which a unit that cannot move arrives


@dataclass(frozen=True, eq=False)
class Table:
    """The settings and the ground, as a key that is quick to hash."""

    settings: LabSettings
    terrain: tuple[Terrain, ...]


table_of = by_identities(lru_cache(maxsize=64)(Table))  # equal settings and ground give the same Table


class Situation:
    """One side's view, sorted once for one choice."""

    def __init__(self, settings: LabSettings, view: Race, side: str) -> None:
        self.settings, self.view, self.side = settings, view, side
        self.friends: list[Bearer] = []
        self.rivals: list[Bearer] = []
        for unit in view.units:
            if unit.models and not unit.gone:
                (self.friends if unit.side == side else self.rivals).append(unit)
        self.enemies = [unit for unit in self.rivals if unit.placed]  # the rivals on the table
        self.enemy_places = [enemy.centre for enemy in self.enemies]
        self.may_end = view.turn >= settings.turns  # with this turn
        self.lab_can_be_won = view.lab_ticked == "measured" and not lab.destroyed(settings, view)

    @cached_property
    def lead(self) -> int:
        """The side's lead in VP from generators, as they stand."""
        settings, lead = self.settings, 0
        for each in self.view.generators:
            if each.claim != "nobody":
                points = settings.carried_vp if each.off else settings.held_vp
                lead += points if each.claim.startswith(self.side) else -points
        held = sum([len(u.carrying) for u in self.friends]) - sum([len(u.carrying) for u in self.rivals])
        return lead + settings.held_vp * held

    def arrivals(self, unit: Bearer, places: list[Point], slack: float = 0) -> list[float]:
        """About when a unit could be within `slack` of each place. A fraction is the share of that turn's run."""
        if unit.placed:
            centre, spread = unit.circle
            gaps = [math.dist(centre, at) - spread - slack for at in places]
        else:
            own = corners.edges(self.settings, self.view, unit.side)
            gaps = [corners.from_gate(own, at) - slack for at in places]
        now = self.view.turn - (unit.order != "used") + geometry.HAIR
        run = unit.move * self.settings.run_moves
        return [now if gap <= 0 else now + gap / run if run else NEVER for gap in gaps]

    def in_the_lab(self, unit: Bearer) -> float:
        """About when a unit could be in the lab, or 0 if it is there now."""
        settings = self.settings
        if unit.placed and lab.inside(settings, unit):
            return 0
        start = unit.centre if unit.placed else corners.edges(settings, self.view, unit.side)[2]
        return self.arrivals(unit, [lab.door(settings, start)], -2 * unit.radius)[0]

    def nearest_enemy(self, unit: Bearer) -> float:
        """How far it is from a unit's centre to the nearest enemy's."""
        if not (unit.placed and self.enemies):
            return math.inf
        at = unit.centre
        return min([math.dist(at, enemy) for enemy in self.enemy_places])

    def sees_an_enemy(self, unit: Bearer, at: Point) -> bool:
        """Whether a unit would have a target from there."""
        return bool(fighting.targets(self.settings, self.view, unit, at))
