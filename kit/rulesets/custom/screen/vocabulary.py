"""A mission's glossary, and the words that players use for its rules."""

from collections.abc import Iterator

from kit.core import words
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.blocks.break_point import BreakPoint
from kit.rulesets.custom.blocks.hold import Hold
from kit.rulesets.custom.blocks.sudden_death import SuddenDeath
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import Block
from kit.rulesets.custom.parts.counts import OF_OBJECTIVES
from kit.rulesets.custom.parts.objectives import ANY, AboutObjectives, Objectives


def asked_as(mission: Mission, block: Block) -> str:
    """The words that players use for a block. One about objectives answers to their names too."""
    about = isinstance(block, AboutObjectives) or getattr(block, "what", "") in OF_OBJECTIVES
    names = [
        group.name
        for group in mission.every(Objectives)
        if about and getattr(block, "objectives", "") in (ANY, group.name)
    ]
    return ", ".join([block.asked_as, *names])


def glossary(mission: Mission) -> dict[str, str]:
    return {term: words.cut(text, 500) for term, text in _terms(mission)}


def _terms(mission: Mission) -> Iterator[tuple[str, str]]:
    said = " ".join(mission.rules.values())
    if mission.every(Objectives):
        yield "objective", "A marker or a piece of ground that the sides fight over."
    for hold in mission.every(Hold)[:1]:
        yield "hold, held", f"{hold.told(mission)} ({mission.rule(hold)})"
        yield "contest", "To stop the enemy holding an objective, by being near it too."
    if mission.every(Arrive):
        yield "reserve", "A unit that is not deployed, and comes on during the game."
    if "scoring unit" in said:
        yield "scoring unit", "Any unit, unless its list marks it as not scoring."
    if "leader" in said:
        yield "leader", "A unit that its list marks as leading the force."
    if "army points" in said:
        yield "army points", "What a unit costs in its army list. They are not victory points."
    if mission.every(BreakPoint):
        yield "broken, break point", "A force is broken once it has lost the share that the mission states."
    if mission.every(SuddenDeath):
        yield "sudden death", "A rule that can end the game before its last turn."
    yield "D12", "A twelve-sided die."
    yield "D20", "A twenty-sided die."
    yield "3D6", "Three six-sided dice, added together."
    yield "roll-off", "Each player rolls a die, and the higher wins."
