"""What a mission can count, and the test that a count is put to. Scores and sudden deaths are both made of these."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple

from kit.core import words
from kit.rulesets.custom.parts import objectives, places
from kit.rulesets.custom.parts.block import BOTH, Fault, Names, Plan, Question, Want
from kit.rulesets.custom.parts.moments import Timed
from kit.rulesets.custom.parts.objectives import ANY, NOBODY, Objectives
from kit.rulesets.custom.parts.slots import Word, amount, choice, flag, length, reference
from kit.rulesets.custom.state import Battle, Marker, Troop


class Phrases(NamedTuple):
    one: str
    many: str
    share: str  # after a percentage


# "unit" is replaced by whatever is counted.
OF_OBJECTIVES = {
    "held": Phrases("objective it holds", "objectives held", "of the objectives held"),
    "held-alone": Phrases(
        "objective it holds with no enemy near",
        "objectives held with no enemy near",
        "of the objectives held with no enemy near",
    ),
    "reached": Phrases("objective it has reached", "objectives reached", "of the objectives reached"),
    "carried": Phrases("objective it carries", "objectives in its hands", "of the objectives in its hands"),
    "carried-off": Phrases(
        "objective it has carried off the table", "objectives carried off", "of the objectives carried off"
    ),
    "passed": Phrases("objective whose test it has passed", "objectives passed", "of the objectives passed"),
}
OF_UNITS = {
    "destroyed": Phrases("enemy unit destroyed", "enemy units destroyed", "of the enemy's units destroyed"),
    "destroyed-first": Phrases(
        "enemy unit that was the game's first loss",
        "enemy units destroyed first",
        "of the enemy's units destroyed first",
    ),
    "lost": Phrases("unit it has lost", "units lost", "of its units lost"),
    "surviving": Phrases("unit it has left", "units left", "of its units left"),
    "on-table": Phrases("unit it has on the table", "units on the table", "of its units on the table"),
    "escaped": Phrases("unit that has left the table", "units escaped", "of its units escaped"),
}
WHATS = (
    OF_OBJECTIVES | OF_UNITS | {"scored": Phrases("point it has scored", "points scored", "points scored")}
)
TESTS = {
    "each": "each",
    "at-least": "at least",
    "over": "more than",
    "at-most": "at most",
    "most": "more",
    "all": "all",
}
COUNTING = {"units": "units", "models": "models", "points": "army points"}
_WHOSE = {
    ANY: "anybody's",
    "own": "its own",
    "enemy": "the enemy's",
    "neutral": "those that are nobody's",
    "picked": "its secret pick",
    "enemy-picked": "the enemy's secret pick",
}
_NEEDS = {"held": "hold", "held-alone": "hold", "carried": "fetch", "carried-off": "fetch", "passed": "test"}
_ADD = {"hold": "held. Add a hold", "fetch": "carried. Add a carry", "test": "tested. Add a test"}


class Tally(NamedTuple):
    have: float
    out_of: float
    names: tuple[str, ...] = ()


def strength(unit: Troop, counting: str, lost: bool = False) -> float:
    """What a unit still has, or has lost. Only models are lost bit by bit."""
    if counting == "models":
        return unit.size - len(unit.models) if lost else len(unit.models)
    return (unit.points if counting == "points" else 1) * (bool(unit.models) != lost)


class Counted(Timed):
    """A block that counts something for a side."""

    leads: ClassVar[str] = ""  # the words before any test but "each"
    what: str = choice("What is counted", {name: phrases.one for name, phrases in WHATS.items()})
    test: str = choice("How it counts", TESTS)
    number: float = amount("How many", 0, 10_000, 1)
    objectives: Word = reference("Only these objectives", "objectives", ANY, {ANY: "any objective"})
    whose: str = choice("Whose objectives", _WHOSE)
    within: float = length("Reached from this far", 1)
    tag: Word = reference("Only these units", "tag", ANY)
    zone: Word = reference("Only in", "place", "table")
    wholly: bool = flag("A unit must be wholly in it")
    counting: str = choice("Counted in", COUNTING)
    percent: bool = flag("As a percentage")

    def counted(self) -> str:
        """The wording of the test and of what it counts."""
        one = self.test == "each" and self.number == 1 and not self.percent
        number = "" if one or self.test in ("most", "all") else " {number}"
        told = f"{{test}}{number} {{what}}"
        told += " than the enemy[, by {number} or more]" if self.test == "most" else ""
        told += " (with a unit now within {within}, enemies or not)" if self.what == "reached" else ""
        if self.what in OF_OBJECTIVES:
            return told + "[, counting only {objectives}][, counting only {whose}][, in {zone}]"
        where = "[, wholly in {zone}]" if self.wholly else "[, in {zone}]"
        where = "[, touching {zone}]" if self.zone in places.LINES and not self.wholly else where
        where = where if self.what == "on-table" else ""
        return told + (f"{where}[, counting only {{tag}}]" if self.what in OF_UNITS else "")

    def options(self, mission: Plan, name: str) -> Names:
        if name == "test":
            every = "each" if self.number == 1 and not self.percent else "every"
            tests = super().options(mission, name)
            return {test: every if test == "each" else self.leads + told for test, told in tests.items()}
        if name != "what":
            return super().options(mission, name)
        return {what: self._phrase(what) for what in WHATS}

    def _phrase(self, what: str) -> str:
        one, many, share = WHATS[what]
        told = one if self.test == "each" and self.number == 1 else many
        if self.percent and self.test != "all":
            told = share if self.test == "most" else f"per cent {share}"
        elif self.number == 1 and self.test not in ("most", "all"):
            told = told.replace("units", "unit").replace("objectives", "objective")
        return told.replace("unit", COUNTING[self.counting].removesuffix("s"))

    def idle(self, mission: Plan) -> Iterable[str]:
        yield from super().idle(mission)
        if self.what not in OF_OBJECTIVES:
            yield from ("objectives", "whose")
        if self.what != "reached":
            yield "within"
        if self.what not in OF_UNITS:
            yield from ("tag", "counting")
        if self.what != "on-table":
            yield from ("wholly",) if self.what in OF_OBJECTIVES else ("wholly", "zone")
        if self.test == "all":
            yield from ("number", "percent")

    def lets(self, side: str, do: str) -> bool:
        return do == "count alone" and self.what == "held-alone"

    @property
    def is_secret(self) -> bool:
        return self.what in OF_OBJECTIVES and self.whose.endswith("picked")

    def met(self, mission: Plan, state: Battle, side: str) -> tuple[float, Tally]:
        """How many times over a side passes the test, and what was counted."""
        tally = self.tally(mission, state, side)
        have = self._figure(tally)
        match self.test:
            case "each":
                return have if self.number in (0, 1) else (have + 1e-9) // self.number, tally
            case "at-least":
                return have >= self.number - 1e-9, tally
            case "over":
                return have > self.number + 1e-9, tally
            case "at-most":
                return have <= self.number + 1e-9, tally
            case "all":
                return 0 < tally.out_of <= tally.have, tally
        lead = have - self._figure(self.tally(mission, state, mission.enemy(side)))
        return lead > 1e-9 and (self.number == 1 or lead >= self.number - 1e-9), tally

    def reason(self, tally: Tally) -> str:
        """What was counted, for the log and the score."""
        many = WHATS[self.what].many.replace("unit", COUNTING[self.counting].removesuffix("s"))
        told = f"{words.capital(many)}: {tally.have:g}"
        told += f" of {tally.out_of:g}" if self.percent or self.test == "all" else ""
        if self.test == "most":
            return f"{told}, {'a greater share' if self.percent else 'more'} than the enemy"
        return f"{told} ({words.listed(tally.names)})" if 0 < len(tally.names) <= 5 else told

    def _figure(self, tally: Tally) -> float:
        return 100 * tally.have / (tally.out_of or 1) if self.percent else tally.have

    def tally(self, mission: Plan, state: Battle, side: str) -> Tally:
        if self.what == "scored":
            return Tally(sum(paid.points for paid in state.paid if paid.side == side), 0)
        if self.what in OF_OBJECTIVES:
            markers = self.markers(mission, state, side)
            mine = [marker for marker in markers if self._has(mission, state, marker, side)]
            names = () if self.is_secret and not state.over else tuple(marker.name for marker in mine)
            return Tally(sum(m.worth for m in mine), sum(m.worth for m in markers), names)
        return unit_tally(mission, state, side, self.what, self.tag, self.counting, self.zone, self.wholly)

    def markers(self, mission: Plan, state: Battle, side: str, guessing: bool = False) -> list[Marker]:
        """The objectives that count for a side. If `guessing`, also those that might come to."""
        found = [marker for marker in state.markers if objectives.among(self.objectives, marker)]
        if self.zone != "table" and not (guessing and self.what == "carried"):
            zone = places.ground(mission, self.zone, side, state.map)
            found = [marker for marker in found if places.holds(zone, marker.at)]
        whose = mission.enemy(side) if self.whose.startswith("enemy") else side
        if self.is_secret:
            picks = [secret.objective for secret in state.secrets if secret.side == whose]
            return [marker for marker in found if marker.name in picks or (guessing and "" in picks)]
        return [
            m for m in found if self.whose == ANY or m.owner == ("" if self.whose == "neutral" else whose)
        ]

    def _has(self, mission: Plan, state: Battle, marker: Marker, side: str) -> bool:
        if self.what == "passed":
            return side in marker.passed
        if self.what == "reached":
            if state.real_table:
                return state.report(self._reached(marker)) in (side, BOTH)
            near = (
                objectives.within_reach(mission, state, marker, u, self.within) for u in state.force(side)
            )
            return not marker.gone and any(near)
        if self.what.startswith("held"):
            control, alone = objectives.control(mission, state, marker)
            return control.side == side and (alone or self.what == "held")
        if state.real_table:
            return state.report(f"{self.what}/{marker.name}") == side
        if not marker.carrier or marker.gone != (self.what == "carried-off"):
            return False
        return state.unit(marker.carrier).side == side

    def _reached(self, marker: Marker) -> str:
        return f"reached/{self.within:g}/{marker.name}"

    def asks(self, mission: Plan, state: Battle, sides: Iterable[str]) -> Iterator[Question]:
        """What players at a real table must report before it is counted. No question gives a pick away."""
        rule = mission.rule(self)
        sides = mission.sides if self.test == "most" and sides else tuple(sides)
        if not (state.real_table and sides) or self.what in ("passed", "scored"):
            return
        if self.what in OF_UNITS:
            for side in sides:
                count = self.what, self.tag, self.counting, self.zone, self.wholly
                yield from unit_questions(
                    mission, state, side, rule, self.percent or self.test == "all", *count
                )
            return
        for marker in state.markers:
            if marker.gone or not objectives.among(self.objectives, marker):
                continue
            if self.what.startswith("held"):
                yield objectives.holder_question(mission, state, marker, rule)
                continue
            key, sides_ = f"{self.what}/{marker.name}", {side: side.title() for side in mission.sides}
            label = f"Who {'carries' if self.what == 'carried' else 'has carried off'} {marker.name}?"
            if self.what == "reached":
                key, sides_ = self._reached(marker), sides_ | {BOTH: "Both"}
                label = f"Who has a unit within {mission.measured(self.within)} of {marker.name}?"
            yield Question(key, label, rule, state.report(key) or NOBODY, {NOBODY: "Nobody"} | sides_)

    def cannot(self, mission: Plan, side: str) -> Fault | None:
        """Why a side can never have any of what is counted."""
        if self.what in OF_OBJECTIVES:
            groups = [g for g in mission.every(Objectives) if self.objectives in (ANY, g.name)]
            owner = {"own": side, "enemy": mission.enemy(side), "neutral": ""}.get(self.whose)
            if not groups:
                return Fault("It counts objectives, but the mission has none.", "what")
            if owner is not None and not any(owner in group.owners(mission) for group in groups):
                whose = _WHOSE[self.whose].removeprefix("those that are ")
                return Fault(
                    f"No objective is {whose}. The block that makes them says whose they are.", "whose"
                )
            if self.what in _NEEDS and not any(mission.reach(g.name, _NEEDS[self.what]) for g in groups):
                return Fault(
                    f"Nothing says how these objectives are {_ADD[_NEEDS[self.what]]} block.", "what"
                )
            picker = mission.enemy(side) if self.whose.startswith("enemy") else side
            if self.is_secret and not mission.lets(picker, "pick"):
                return Fault("It counts a secret pick, but none is made. Add a secret block.", "whose")
            if self.what == "passed" and not mission.lets(side, "test"):
                return Fault(f"{words.capital(mission.called(side))} may not test objectives.", "side")
        if self.what in ("escaped", "carried-off") and not mission.lets(side, "leave"):
            return Fault("It counts what leaves the table, but nothing may. Add an exit block.", "what")
        return None

    def faults(self, mission: Plan) -> Iterable[Fault]:
        yield from super().faults(mission)
        reasons = [self.cannot(mission, side) for side in mission.each(self.side)]
        if all(reasons) and reasons[0]:
            yield reasons[0]
        elif self.percent and self.number > 100:
            yield Fault("No share is over 100 per cent.", "number")
        elif self.what in OF_OBJECTIVES and self.test in ("at-least", "over") and not self.percent:
            groups = (g for g in mission.every(Objectives) if self.objectives in (ANY, g.name))
            most = sum(group.most_made(mission) for group in groups)
            if most < self.number + (self.test == "over") and not mission.lets("", "revalue"):
                yield Fault(
                    f"It can never be met: there are at most {words.count(most, 'objective')}.", "number"
                )

    def pursuit(self, mission: Plan, view: Battle, side: str, worth: float) -> Iterator[Want]:
        """What a side should do to pass the test, which is worth so much. If less than nothing, to fail it."""
        worth = -worth if self.test == "at-most" else worth
        each = self.test == "each" and not self.percent
        if self.what in OF_OBJECTIVES and worth > 0:
            markers = self.markers(mission, view, side, guessing=True)
            share = worth / (len(markers) or 1) if self.is_secret or not each else worth
            for marker in markers:
                if self.what == "passed":
                    if side not in marker.passed or mission.lets("", "pass again"):
                        yield Want("test", share * marker.worth, marker.name)
                else:
                    held, bring = (
                        self.what in ("held", "held-alone", "reached"),
                        self.what == "carried" and self.zone != "table",
                    )
                    yield Want(
                        "hold" if held else "fetch",
                        share * marker.worth,
                        marker.name,
                        self.zone if bring else "",
                        within=self.within if self.what == "reached" else None,
                        guessed=self.is_secret and len(markers) > 1,
                    )
                    if self.what == "carried-off" and marker.carrier and not marker.gone:
                        yield Want("leave", 5 * share, marker.name)
        elif self.what in OF_UNITS:
            every = worth if each else worth / 3
            if self.what.startswith("destroyed"):
                yield Want("attack", every, tag=self.tag)
            elif self.what == "escaped":
                yield Want("leave", every, tag=self.tag, each=True)
            elif self.what == "on-table" and self.zone != "table":
                many = self.test != "at-least" or self.number > 1
                yield Want("stand", every if many else worth, place=self.zone, tag=self.tag, each=many)
            else:
                yield Want("survive", -every if self.what == "lost" else every, tag=self.tag)


def unit_tally(
    mission: Plan,
    state: Battle,
    side: str,
    what: str,
    tag: str,
    counting: str,
    zone: str = "table",
    wholly: bool = False,
) -> Tally:
    """Some of a force, out of what it started with. On a real table it is as the players last reported."""
    whose = mission.enemy(side) if what.startswith("destroyed") else side
    force = [unit for unit in state.units if unit.side == whose and unit.has(tag)]
    total = sum(strength(unit, counting) + strength(unit, counting, lost=True) for unit in force)
    lost = what in ("destroyed", "destroyed-first", "lost")
    if state.real_table:
        have, out_of = map(state.report, _keys(whose, what, tag, counting, zone, wholly))
        total = total if out_of is None else float(out_of)
        usual = total if what in ("surviving", "on-table") and zone == "table" else 0
        return Tally(usual if have is None else float(have), total)
    if what == "destroyed-first":
        force = [unit for unit in force if unit.name in state.first_loss][:1]
    elif what == "escaped":
        force = [unit for unit in force if unit.escaped]
    elif what == "on-table":
        shape, inside = (
            places.ground(mission, zone, side, state.map),
            places.wholly_in if wholly else places.touches,
        )
        force = [unit for unit in force if unit.on_table and (zone == "table" or inside(shape, unit))]
    counts = {unit.name: some for unit in force if (some := strength(unit, counting, lost))}
    return Tally(sum(counts.values()), total, tuple(counts) if counting != "models" else ())


def _keys(whose: str, what: str, tag: str, counting: str, zone: str, wholly: bool) -> tuple[str, str]:
    where = f"/{zone}/{wholly}" if what == "on-table" else ""
    force = f"{whose}/{tag}/{counting}"
    return f"{'lost' if what == 'destroyed' else what}/{force}{where}", f"started/{force}"


def unit_questions(
    mission: Plan,
    state: Battle,
    side: str,
    rule: str,
    share: bool,
    what: str,
    tag: str,
    counting: str,
    zone: str = "table",
    wholly: bool = False,
) -> Iterator[Question]:
    """The count that `unit_tally` needs from a real table and, for a `share`, what the force started with."""
    whose = mission.enemy(side) if what.startswith("destroyed") else side
    have, started = _keys(whose, what, tag, counting, zone, wholly)
    tally = unit_tally(mission, state, side, what, tag, counting, zone, wholly)
    things = f"{whose.title()}: {COUNTING[counting]}"
    only = "" if tag == ANY else f" ({mission.names('tag')[tag]} only)"
    where = (
        "on the table"
        if zone == "table"
        else f"{'wholly in' if wholly else 'in'} {mission.names('place')[zone]}"
    )
    told = {"surviving": "left", "on-table": where, "escaped": "escaped"}.get(what, "lost")
    first = what == "destroyed-first"
    label = f"{whose.title()} had the game's first loss (1 for yes)" if first else f"{things} {told}"
    yield Question(have, label + only, rule, tally.have, high=1 if first else 10_000)
    if share and state.report(started) is None:
        yield Question(started, f"{things} at the start{only}", rule, tally.out_of)
