"""Dividing a force between the blocks that deploy it or bring it on."""

import math
from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from kit.core import words
from kit.rulesets.custom.parts.block import BOTH, EACH_SIDE, Block, Plan
from kit.rulesets.custom.parts.slots import Word, choice, reference, whole
from kit.rulesets.custom.state import Troop

_THIRDS = {33: 100 / 3, 66: 200 / 3, 67: 200 / 3}


class Group(Block):
    """A block that takes some of the units that the blocks before it have left."""

    deploys: ClassVar[bool] = False
    side: Word = reference("Who", "side", BOTH, EACH_SIDE)
    tag: Word = reference("Only these units", "tag", "any")
    units: int = whole("So many units, or 0 for a share", 0, 30, 0)
    share: int = whole("Share of the units", 0, 100, 100, "%")
    rounding: str = choice("Rounding", {"down": "down", "up": "up"})
    limit: str = choice("That number is", {"exactly": "exactly", "up-to": "up to", "at-least": "at least"})

    def taken(self, mission: Plan) -> str:
        """The wording of which units it takes."""
        before = mission.every(Group)[: [id(group) for group in mission.every(Group)].index(id(self))]
        first = not any({*mission.each(group.side)} & {*mission.each(self.side)} for group in before)
        pool = ("its " if first else "its remaining ") + ("{tag}" if self.is_set("tag") else "units")
        if self.units:
            return f"[{{limit}} ]{{units}} of {pool}"
        if self.share == 100:
            return f"[{{limit}} ]all {pool}"
        return f"[{{limit}} ]{{share}} of {pool}, rounded {{rounding}},"

    def idle(self, mission: Plan) -> Iterable[str]:
        return ("share", "rounding") if self.units else ("rounding",) if self.share == 100 else ()

    def quota(self, among: int) -> int:
        if self.units:
            return min(self.units, among)
        exact = round(among * _THIRDS.get(self.share, self.share) / 100, 6)
        return math.ceil(exact) if self.rounding == "up" else math.floor(exact)


class Share(NamedTuple):
    group: Group
    units: list[Troop]
    quota: int

    def breach(self, mission: Plan, side: str) -> str:
        """How the players' own choices break its limit, if they do."""
        over, limit = len(self.units) - self.quota, self.group.limit
        if not over or limit == ("at-least" if over > 0 else "up-to"):
            return ""
        many = f"{limit.replace('-', ' ')} {words.count(self.quota, 'unit')}"
        does = "deploys" if self.group.deploys else "brings on"
        return f"{words.capital(mission.called(side))} {does} {many} this way, not {len(self.units)}."


def groups_of(mission: Plan, side: str) -> list[Group]:
    return mission.kept(
        ("groups", side), lambda: [g for g in mission.every(Group) if side in mission.each(g.side)]
    )


def divided(mission: Plan, force: list[Troop], side: str) -> tuple[list[Share], list[Troop]]:
    """Each group's units, and those that none takes. The players' choices come first, and then the list's order."""
    shares, left = [], force
    for group in groups_of(mission, side):
        rule, pool = mission.rule(group), [unit for unit in left if unit.has(group.tag)]
        quota = group.quota(len(pool))
        chosen = [unit for unit in left if unit.group == rule]
        chosen += [unit for unit in pool if not unit.group][: max(0, quota - len(chosen))]
        names = {unit.name for unit in chosen}
        shares.append(Share(group, chosen, quota))
        left = [unit for unit in left if unit.name not in names]
    return shares, left
