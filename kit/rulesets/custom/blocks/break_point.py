"""Losses that end the game."""

from collections.abc import Iterable

from kit.core import words
from kit.rules.break_point import broken
from kit.rulesets.custom.blocks.sudden_death import DECISIVE, EITHER, THEN, decided
from kit.rulesets.custom.parts import counts
from kit.rulesets.custom.parts.block import Block, Plan, Question, Ref, Want
from kit.rulesets.custom.parts.moments import TURN_END
from kit.rulesets.custom.parts.slots import Word, amount, choice, reference
from kit.rulesets.custom.state import Battle, Step


class BreakPoint(Block):
    """The game ends with the turn in which a force has lost a share of what it started with."""

    kind, heading, topic, rank, most = "break_point", "Break point", "End", 3, 2
    asked_as = "break point, broken, rout, casualties, losses, morale"
    side: Word = reference("Who", "side", EITHER, {EITHER: "either side"})
    lost: float = amount("Share lost", 1, 100, 50, "%")
    counting: str = choice("Counted in", counts.COUNTING, "models")
    then: str = choice("Then", {name: told for name, told in THEN.items() if name != "wins"})

    def wording(self, mission: Plan) -> str:
        return "The game ends with the turn in which {side} has lost {lost} or more of its {counting}. Then {then}."

    def lets(self, side: str, do: str) -> bool:
        return do == "end"

    def rewards(self, mission: Plan, side: str) -> bool:
        return self.then == "loses" and mission.enemy(side) in mission.each(self.side)

    def questions(self, mission: Plan, state: Battle, step: Step) -> Iterable[Question]:
        for side in mission.each(self.side) if state.real_table and step.moment == TURN_END else ():
            yield from counts.unit_questions(
                mission, state, side, mission.rule(self), True, "lost", "any", self.counting
            )

    def happen(self, mission: Plan, state: Battle, ref: Ref, step: Step) -> Battle:
        sides = []
        for side in mission.each(self.side) if step.moment == TURN_END else ():
            lost, started, _ = counts.unit_tally(mission, state, side, "lost", "any", self.counting)
            if broken(lost, started, self.lost):
                told = f"has lost {lost:g} of {started:g} {counts.COUNTING[self.counting]}, and is broken"
                ref.say(f"{words.capital(mission.called(side))} {told}.", mission.rule(self))
                sides.append(side)
        return (
            state.ended("A force broke", mission.rule(self), decided(mission, sides, self.then))
            if sides
            else state
        )

    def wants(self, mission: Plan, view: Battle, side: str) -> Iterable[Want]:
        if mission.enemy(side) in mission.each(self.side):
            yield Want("attack", DECISIVE / 3 if self.then == "loses" else 0.3)
