"""The initiative test."""

from collections.abc import Mapping

from kit.rules.dice import D6
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, SIDES, Ref, Side


def winner(ref: Ref, called: Mapping[str, str], bonuses: tuple[int, int], rule: str) -> Side:
    """Each fleet rolls 2D6 and adds its bonus, until one is ahead."""
    while True:
        totals = {}
        for side, bonus in zip(SIDES, bonuses, strict=True):
            roll = ref.dice.roll(
                D6,
                2,
                f"Initiative for the {called[side]} fleet",
                kind="Initiative rolls",
                by=side,
                good="high",
            )
            totals[side] = roll + bonus
            ref.say(f"The {called[side]} fleet's initiative: {roll} + {bonus} = {totals[side]}.", rule)
        if totals[DEFENDER] != totals[ATTACKER]:
            return max(SIDES, key=totals.__getitem__)
        ref.say("That is a tie, so both roll again.", rule)
