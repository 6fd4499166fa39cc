"""Points for something that the kit can count."""

from collections.abc import Iterable, Iterator

from kit.core import words
from kit.rules.ledger import Entry
from kit.rulesets.custom.parts.block import Fault, Plan, Question, Ref, Want
from kit.rulesets.custom.parts.counts import WHATS, Counted, Tally
from kit.rulesets.custom.parts.moments import EACH_TURN, GAME_END
from kit.rulesets.custom.parts.slots import MOST_POINTS, amount
from kit.rulesets.custom.state import Battle, Step

_LASTING = ("destroyed", "destroyed-first", "lost", "escaped", "carried-off")


class Score(Counted):
    """When, who, how much and for what. Points may be halves, or less than nothing."""

    kind, heading, topic, rank, most, leads = "score", "Score", "Score", 1, 24, "having "
    asked_as = "score, victory points, VP, worth, how many points"
    points: float = amount("Points", -MOST_POINTS, MOST_POINTS, 1)
    cap: float = amount("Most each time, or 0 for any", 0, MOST_POINTS, 0)
    game_cap: float = amount("Most in the game, or 0 for any", 0, MOST_POINTS, 0)

    def wording(self, mission: Plan) -> str:
        caps = "[, up to {cap}]" + (
            "[, and at most {game_cap} in the game]" if self.when in EACH_TURN else ""
        )
        since = ", since the last count" if self._only_new(mission) else ""
        return f"{self.timing()}, {{side}} scores {{points}} for {self.counted()}{since}{caps}."

    def title(self, mission: Plan) -> str:
        return f"Score: {WHATS[self.what].many}"

    def idle(self, mission: Plan) -> Iterable[str]:
        return (*super().idle(mission), *(() if self.when in EACH_TURN else ("game_cap",)))

    def faults(self, mission: Plan) -> Iterable[Fault]:
        yield from super().faults(mission)
        if self.test == "each" and not self.number:
            yield Fault("It cannot score for every 0.", "number")

    def rewards(self, mission: Plan, side: str) -> bool:
        earner = side if self.points > 0 else mission.enemy(side)
        possible = self.test == "at-most" or not self.cannot(mission, earner)
        return bool(self.points) and earner in mission.each(self.side) and possible

    def _only_new(self, mission: Plan) -> bool:
        """Whether it is counted again and again, for something that is never undone."""
        lasting = self.what in _LASTING or (self.what == "passed" and not mission.lets("", "pass again"))
        return lasting and self.when in EACH_TURN and self.test != "all"

    def tally(self, mission: Plan, state: Battle, side: str) -> Tally:
        whole = super().tally(mission, state, side)
        before = dict(state.counted).get(f"{mission.rule(self)}/{side}", 0)
        return Tally(max(0, whole.have - before), whole.out_of) if before else whole

    def earned(self, mission: Plan, state: Battle, side: str) -> Entry | None:
        """What a side would score if it were counted now."""
        times, tally = self.met(mission, state, side)
        if not (points := times * self.points):
            return None
        rule = mission.rule(self)
        so_far = sum(abs(paid.points) for paid in state.paid if (paid.side, paid.rule) == (side, rule))
        limited = self.game_cap and self.when in EACH_TURN
        most = min(self.cap or abs(points), self.game_cap - so_far if limited else abs(points), abs(points))
        reason = self.reason(tally) + (", capped" if most < abs(points) else "")
        return Entry(side, most if points > 0 else -most, reason, rule) if most > 0 else None

    def questions(self, mission: Plan, state: Battle, step: Step) -> Iterable[Question]:
        return self.asks(mission, state, self.acting(mission, state, step)) if state.real_table else ()

    def happen(self, mission: Plan, state: Battle, ref: Ref, step: Step) -> Battle:
        if self.when == GAME_END or not (sides := self.acting(mission, state, step)):
            return state
        for entry in filter(None, [self.earned(mission, state, side) for side in sides]):
            ref.say(
                f"{words.capital(mission.called(entry.side))} scores {entry.points:g}. {entry.reason}.",
                entry.rule,
            )
            state = state.paying(entry.side, entry.points, entry.reason, entry.rule)
        if not self._only_new(mission):
            return state
        counted = dict(state.counted)
        for side in mission.sides if self.test == "most" else sides:
            have = super().tally(mission, state, side).have
            spare = self.tally(mission, state, side).have % self.number if self._in_steps else 0
            counted[f"{mission.rule(self)}/{side}"] = have - spare
        return state.but(counted=tuple(counted.items()))

    @property
    def _in_steps(self) -> bool:
        """Whether it scores for every few, so that any over are kept for the next count."""
        return self.test == "each" and self.number > 1 and not self.percent

    def entries(self, mission: Plan, state: Battle) -> Iterator[Entry]:
        if self.when == GAME_END and (state.over or not self.is_secret):
            yield from filter(None, (self.earned(mission, state, side) for side in mission.each(self.side)))

    def wants(self, mission: Plan, view: Battle, side: str) -> Iterable[Want]:
        if side not in mission.each(self.side):
            return ()
        return self.pursuit(mission, view, side, self.points * min(3, self.times(mission, max(1, view.turn))))
