"""Points for something that only the players can judge."""

from collections.abc import Iterable

from kit.core import words
from kit.rulesets.custom.parts.block import Fault, Plan, Question, Ref
from kit.rulesets.custom.parts.moments import Timed
from kit.rulesets.custom.parts.slots import MOST_POINTS, Text, amount, text
from kit.rulesets.custom.state import Battle, Step


class ScoreByHand(Timed):
    """The kit asks the players for these points when the moment comes. Computer games leave them out."""

    kind, heading, topic, rank, most = "score_by_hand", "Score by hand", "Score", 2, 10
    asked_as = "score, bonus points, secondary objective"
    text: Text = text("For what")
    cap: float = amount("Most each time", 0.5, MOST_POINTS, 5, setting=False)

    def wording(self, mission: Plan) -> str:
        return f"{self.timing()}, {{side}} scores up to {{cap}}, entered by hand, for this: {{text}}"

    def faults(self, mission: Plan) -> Iterable[Fault]:
        yield from super().faults(mission)
        if not self.text:
            yield Fault("Say what the points are for.", "text")

    def rewards(self, mission: Plan, side: str) -> bool:
        return side in mission.each(self.side)

    def left_out(self, mission: Plan) -> str:
        return f"Points by hand for this: {self.text}"

    def _key(self, mission: Plan, state: Battle, side: str) -> str:
        return f"hand/{mission.rule(self)}/{side}/{state.turn}"

    def questions(self, mission: Plan, state: Battle, step: Step) -> Iterable[Question]:
        for side in () if state.modelled else self.acting(mission, state, step):
            label = f"{side.title()}: points for {self.text.rstrip('.')}"
            yield Question(self._key(mission, state, side), label, mission.rule(self), high=self.cap)

    def happen(self, mission: Plan, state: Battle, ref: Ref, step: Step) -> Battle:
        for side in self.acting(mission, state, step):
            if points := float(state.report(self._key(mission, state, side)) or 0):
                reason = words.capital(self.text.rstrip("."))
                ref.say(
                    f"{words.capital(mission.called(side))} scores {points:g}. {reason}.", mission.rule(self)
                )
                state = state.paying(side, points, reason, mission.rule(self))
        return state
