"""A dice table that is rolled at a stated moment, and its results."""

from collections.abc import Iterable

from kit.core import words
from kit.rules import bounds, geometry
from kit.rules.dice import NOBODY, Dice, d
from kit.rulesets.custom.parts import places
from kit.rulesets.custom.parts.block import Block, Fault, Names, Plan, Ref
from kit.rulesets.custom.parts.moments import BEFORE, EACH_TURN, MOMENTS, TURN_START, Timed
from kit.rulesets.custom.parts.objectives import ANY, among
from kit.rulesets.custom.parts.slots import (
    MOST_POINTS,
    SINGLE_DICE,
    Refers,
    Text,
    Title,
    Word,
    amount,
    choice,
    reference,
    text,
    whole,
)
from kit.rulesets.custom.state import Battle, Step

DICE = {name: (1, top) for name, top in SINGLE_DICE.items()} | {"2D6": (2, 6), "3D6": (3, 6)}
_FOR = {"game": "once", "side": "for", "unit": "for each unit", "objective": "for each objective"}
_EFFECTS = {
    "remind": "the players see to this",
    "nothing": "nothing happens",
    "lose-models": "the unit loses models",
    "score": "the side scores",
    "remove": "the objective is removed",
    "worth": "the objective counts as",
    "drift": "the objective drifts in a random direction by",
    "end": "the game ends",
}
_NEEDS = {"lose-models": ("unit",), "score": ("side", "unit")} | dict.fromkeys(
    ("remove", "worth", "drift"), ("objective", "game")
)


class Event(Timed):
    """A roll on a table of results: once, or for each side, unit on the table or objective."""

    kind, heading, topic, rank, most = "event", "Dice table", "Events", 1, 8
    asked_as = "event, random table, bombardment, weather, roll"
    when: str = choice("When", EACH_TURN | {BEFORE: MOMENTS[BEFORE]}, TURN_START)
    name: Title = text("Name", "Event")
    die: str = choice("Dice", {name: name for name in DICE})
    rolled: str = choice("Rolled", _FOR)
    tag: Word = reference("Only these units", "tag", ANY)
    zone: Word = reference("Only units in", "place", "table")
    objectives: Word = reference("Only these objectives", "objectives", ANY, {ANY: "any objective"})

    def wording(self, mission: Plan) -> str:
        whom = {
            "side": " {side}",
            "unit": "[ of {side}] on the table[, in {zone}][, counting only {tag}]",
            "objective": "[, counting only {objectives}]",
        }
        return f"{{name}}: {self.timing()}, roll {{die}} {{rolled}}{whom.get(self.rolled, '')}."

    def told(self, mission: Plan) -> str:
        return " ".join([super().told(mission), *(row.row_told(mission) for row in self.results(mission))])

    def idle(self, mission: Plan) -> Iterable[str]:
        yield from super().idle(mission)
        yield from () if self.rolled == "unit" else ("tag", "zone")
        yield from () if self.rolled == "objective" else ("objectives",)

    def names(self, mission: Plan, refers: Refers) -> Names:
        return {self.name: self.name} if refers == "event" else {}

    def results(self, mission: Plan) -> list["Result"]:
        return [row for row in mission.every(Result) if row.event == self.name]

    def faults(self, mission: Plan) -> Iterable[Fault]:
        yield from super().faults(mission)
        if [each.name for each in mission.every(Event)].count(self.name) > 1:
            yield Fault("Two dice tables have this name. Give each its own.", "name")
        elif not self.results(mission):
            yield Fault("It has no results. Add a result block for it.")

    def rewards(self, mission: Plan, side: str) -> bool:
        return side in mission.each(self.side) and any(r.effect == "score" for r in self.results(mission))

    def left_out(self, mission: Plan) -> str:
        told = [row.text for row in self.results(mission) if row.effect == "remind" and row.text]
        return f"{self.name}: {' '.join(told)}" if told else ""

    def roll(self, dice: Dice, who: str = "", side: str = "") -> int:
        count, top = DICE[self.die]
        return dice.roll(
            d(top), count, f"{self.name}, {who}" if who else self.name, self.name, side or NOBODY
        )

    def outcome(self, mission: Plan, total: int) -> str:
        rows = (row for row in self.results(mission) if row.covers(total))
        return " ".join(row.effect_told(mission) for row in rows) or "Nothing happens."

    def happen(self, mission: Plan, state: Battle, ref: Ref, step: Step) -> Battle:
        rule = mission.rule(self)
        for who, side in self._subjects(mission, state, self.acting(mission, state, step)):
            total = self.roll(ref.dice, who, side)
            rows = [row for row in self.results(mission) if row.covers(total)]
            told = self.outcome(mission, total)
            ref.say(f"{self.name}{f', {who}' if who else ''}: {total}. {told}", rule)
            for row in rows:
                state = row.applied(mission, state, ref, self, who, side)
        return state

    def _subjects(self, mission: Plan, state: Battle, sides: tuple[str, ...]) -> list[tuple[str, str]]:
        """Whom or what each roll is for, and whose roll it is."""
        if not sides or self.rolled == "side":
            return [(side.title(), side) for side in sides]
        if self.rolled == "objective":
            return [(m.name, "") for m in state.markers if among(self.objectives, m) and not m.gone]
        if self.rolled == "game":
            return [("", "")]
        units = [unit for unit in state.standing() if unit.side in sides and unit.has(self.tag)]
        if self.zone != "table" and not state.real_table:
            units = [
                u for u in units if places.touches(places.ground(mission, self.zone, u.side, state.map), u)
            ]
        return [(unit.name, unit.side) for unit in units]


class Result(Block):
    """One row of a dice table. A roll that no row covers does nothing."""

    kind, heading, topic, rank, most = "result", "Result of a dice table", "Events", 2, 40
    numbered, one_line = False, True
    event: Word = reference("Dice table", "event", "Event")
    low: int = whole("From", 1, 20, 1, setting=False)
    high: int = whole("To, if more than one total", 0, 20, 0, setting=False)
    effect: str = choice("Effect", _EFFECTS)
    amount: float = amount("How much", -MOST_POINTS, MOST_POINTS, 1, setting=False)
    objectives: Word = reference("Only these objectives", "objectives", ANY, {ANY: "any objective"})
    text: Text = text("In your own words")

    def wording(self, mission: Plan) -> str:
        much = {"lose-models": ": {amount}", "score": " {amount}", "worth": " {amount}", "drift": " {amount}"}
        only = "[, if it is {objectives}]" if "objective" in _NEEDS.get(self.effect, ()) else ""
        words_ = ": {text}" if self.effect == "remind" else "[. {text}]"
        return f"{{event}}, on {{low}}[ to {{high}}]: {{effect}}{much.get(self.effect, '')}{only}{words_}"

    def idle(self, mission: Plan) -> Iterable[str]:
        yield from ("amount",) if self.effect in ("remind", "nothing", "remove", "end") else ()
        yield from () if "objective" in _NEEDS.get(self.effect, ()) else ("objectives",)

    def covers(self, total: int) -> bool:
        return self.low <= total <= max(self.low, self.high)

    def effect_told(self, mission: Plan) -> str:
        which = "The objective" if self.objectives == ANY else f"“{self.objectives}”"
        told = {
            "nothing": "Nothing happens.",
            "lose-models": f"The unit loses {words.count(self.amount, 'model')}.",
            "score": f"The side scores {self.amount:g}.",
            "remove": f"{which} is removed.",
            "worth": f"{which} counts as {self.amount:g}.",
            "drift": f"{which} drifts {mission.measured(self.amount)} in a random direction.",
            "end": "The game ends.",
        }.get(self.effect, "")
        own = self.text if self.text.endswith((".", "!", "?")) or not self.text else f"{self.text}."
        return f"{told} {words.capital(own)}".strip()

    def row_told(self, mission: Plan) -> str:
        """The row as its table's rule tells it."""
        return f"{self.low}{f' to {self.high}' if self.high > self.low else ''}: {self.effect_told(mission)}"

    def lets(self, side: str, do: str) -> bool:
        return (do, self.effect) in (("revalue", "worth"), ("end", "end"))

    def faults(self, mission: Plan) -> Iterable[Fault]:
        event = next(each for each in mission.every(Event) if each.name == self.event)
        count, top = DICE[event.die]
        if 0 < self.high < self.low:
            yield Fault(f"Its totals run backwards, from {self.low} to {self.high}.", "high")
        elif self.low > count * top or max(self.low, self.high) < count:
            yield Fault(f"{event.die} cannot roll {self.low}.", "low")
        if event.rolled not in (needs := _NEEDS.get(self.effect, (event.rolled,))):
            yield Fault(f"That effect needs {event.name} to be rolled for each {needs[0]}.", "effect")
        if self.effect == "lose-models" and (self.amount < 1 or self.amount % 1):
            yield Fault("A unit loses a whole number of models, from 1 up.", "amount")
        if self.effect == "remind" and not self.text:
            yield Fault("Say what the players must do.", "text")

    def applied(self, mission: Plan, state: Battle, ref: Ref, event: Event, who: str, side: str) -> Battle:
        rule = mission.rule(event)
        if self.effect == "end":
            return state.ended(words.cut(event.name, 40), rule)
        if self.effect == "score":
            return state.paying(side, self.amount, event.name, rule)
        if self.effect == "remind" or (self.effect == "lose-models" and state.real_table):
            return state.reminding(f"{who or event.name}: {self.effect_told(mission)}", rule)
        if self.effect == "lose-models":
            unit = state.unit(who)
            state = state.with_unit(
                unit.but(models=unit.models[: max(0, len(unit.models) - int(self.amount))])
            )
            ref.blame(event.name)
            ref.tally(state)
            return state
        for marker in state.markers if self.effect != "nothing" else ():
            if who not in ("", marker.name) or marker.gone or not among(self.objectives, marker):
                continue
            if self.effect == "remove":
                state = state.with_marker(marker.but(gone=True, carrier=""))
            elif self.effect == "worth":
                state = state.with_marker(marker.but(worth=self.amount))
            elif not (marker.zone or marker.carrier):
                to = geometry.towards(
                    marker.at, ref.dice.bearing(f"{marker.name} drifts", marker.at), self.amount
                )
                to = bounds.nearest_on_table(ref.settings, to)
                ref.say(f"{marker.name} comes to rest at {words.place(to)}.", rule)
                state = state.with_marker(marker.but(at=to))
        return state
