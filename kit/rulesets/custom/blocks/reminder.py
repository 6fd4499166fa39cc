"""A rule that no block can say, which the players see to themselves."""

from collections.abc import Iterable

from kit.core import words
from kit.rulesets.custom.parts.block import Fault, Plan, Ref
from kit.rulesets.custom.parts.moments import MOMENTS, TURN_START, Timed
from kit.rulesets.custom.parts.slots import Text, choice, text
from kit.rulesets.custom.state import Battle, Step

SET_UP, ALWAYS = "set-up", "always"


class Reminder(Timed):
    """Your own words, shown at a stated moment. One for "always" is a special rule, and is only in the brief."""

    kind, heading, topic, rank = "reminder", "Reminder", "Events", 3
    asked_as = "special rule, reminder"
    when: str = choice(
        "When", {SET_UP: "at the start of the set-up", **MOMENTS, ALWAYS: "all game"}, TURN_START
    )
    text: Text = text("What to remember")

    def wording(self, mission: Plan) -> str:
        return f"{self.timing()}[, for {{side}}]: {{text}}"

    def title(self, mission: Plan) -> str:
        return words.cut(self.text, 40) or self.heading

    def faults(self, mission: Plan) -> Iterable[Fault]:
        yield from super().faults(mission)
        if not self.text:
            yield Fault("Say what the players must remember.", "text")

    def left_out(self, mission: Plan) -> str:
        return self.text

    def happen(self, mission: Plan, state: Battle, ref: Ref, step: Step) -> Battle:
        if not (sides := self.acting(mission, state, step)):
            return state
        told = f"{sides[0].title()}: {self.text}" if len(sides) == 1 else self.text
        ref.say(f"Remember. {told}", mission.rule(self))
        return state.reminding(told, mission.rule(self))
