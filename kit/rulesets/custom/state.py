"""The state of a custom mission's game, and each side's view of it."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from kit.bots.firefight import Skirmish
from kit.core.errors import unknown
from kit.core.frozen import Frozen
from kit.rules import geometry
from kit.rules.geometry import Point
from kit.rules.position import Layout, Unit
from kit.rules.referee import may_see
from kit.rules.settings import About, described, number, switch

# "roll" to "deploy" are the set-up. In "ask" the players tell the kit what it cannot see.
Phase = Literal["roll", "choose", "deploy", "ask", "arrivals", "play"]


def tags_in(text: str) -> list[str]:
    return [tag for part in text.split(",") if (tag := " ".join(part.lower().split()))]


class Troop(Unit):
    """A unit of a mission. Its lengths are in the mission's own measure."""

    scoring: bool = switch("Scoring", default=True)
    leader: bool = switch("Leader", default=False)
    tags: Annotated[str, StringConstraints(max_length=100)] = described(About("Tags"), "")
    speed: float = number("Speed", 0, 4, source="model", default=1)  # times a move
    # Its own figures in a computer's game. With 0 it has those of the mission's model.
    gun_range: float = number("Gun range (0 for the usual)", 0, 400, source="model", default=0)
    shots_each: int = number("Shots each (0 for the usual)", 0, 12, source="model", default=0)
    blows_each: int = number("Blows each (0 for the usual)", 0, 12, source="model", default=0)
    hits_on: int = number("D10 to hit (0 for the usual)", 0, 9, source="model", default=0)
    saves_on: int = number("D10 to save (0 for the usual)", 0, 9, source="model", default=0)
    per_inch: float = Field(default=1, gt=0, le=3)  # the mission's lengths to an inch
    group: str = ""  # the rule by which it deploys or arrives
    started: bool = False  # it was deployed before turn 1
    entry: tuple[str, ...] = ()  # in the turn that it arrives, the places that it may come on by
    escaped: bool = False
    pace: Literal["still", "walked", "ran", "fought"] = "still"  # this turn, in a computer's game
    busy: bool = False  # it has tried an objective this turn

    @property
    def radius(self) -> float:
        return self.base_mm / geometry.MM_PER_INCH / 2 * self.per_inch

    @property
    def waiting(self) -> bool:
        return not (self.placed or self.escaped) and bool(self.models)

    def formed_up(self, models: int, on: Point) -> tuple[Point, ...]:
        return geometry.formation(models, 2 * self.radius + self.per_inch / 2, on)

    @property
    def has_acted(self) -> bool:
        return bool(self.entry or self.busy or self.pace != "still")

    def scaled(self, per_inch: float) -> "Troop":
        """The unit for a table in another measure."""
        if per_inch == self.per_inch:
            return self
        unit = self.but(per_inch=per_inch)
        return unit.but(models=unit.formed_up(len(unit.models), unit.centre)) if unit.models else unit

    def has(self, tag: str) -> bool:
        match tag:
            case "any":
                return True
            case "scoring":
                return self.scoring
            case "leader":
                return self.leader
            case "starter":
                return self.started
            case "reserve":
                return not self.started
        return tag in tags_in(self.tags)

    def marks(self) -> list[str]:
        return [*(["leader"] if self.leader else []), *([] if self.scoring else ["not scoring"])]


class Marker(Frozen):
    """One objective: a point, or a whole zone."""

    name: str
    group: str  # the name of the block that made it
    at: Point
    zone: str = ""
    owner: str = ""
    worth: float = 1  # how many objectives it counts as
    keeper: str = ""  # who last held it, if it is kept until taken
    carrier: str = ""  # a unit's name
    passed: tuple[str, ...] = ()  # the sides that have passed its test
    gone: bool = False  # it is no longer on the table


class Secret(Frozen):
    """A side's pick of an objective. In another's view, `objective` is empty."""

    side: str
    rule: str
    objective: str = ""


class Payment(Frozen):
    """Points that were scored as play went."""

    turn: int
    side: str
    points: float
    reason: str
    rule: str


class Step(Frozen):
    """A moment that is still to come in this turn. `side` is whose own turn it belongs to."""

    moment: str
    side: str = ""


class Reminded(Frozen):
    text: str
    rule: str


class Forces(Layout[Troop]):
    """A mission's example: its units and terrain."""


class Battle(Skirmish[Troop]):
    phase: Phase = "roll"
    map: str = ""
    first: str = ""  # who places, deploys and plays first
    playing: str = ""  # whose go it is, or nobody's if both sides act at once
    to_place: tuple[tuple[str, str], ...] = ()  # each objective still to be placed: its rule, and by whom
    markers: tuple[Marker, ...] = ()
    secrets: tuple[Secret, ...] = ()
    deployed: tuple[str, ...] = ()  # the sides that have finished
    agenda: tuple[Step, ...] = ()
    paid: tuple[Payment, ...] = ()
    counted: tuple[tuple[str, float], ...] = ()  # for a rule and a side, what has been scored for already
    reports: tuple[tuple[str, str | float], ...] = ()  # the players' latest answer to each question
    answered: tuple[str, ...] = ()  # those that nothing has happened since
    goes: tuple[str, ...] = ()  # in a computer's game with shared turns, the sides still to move
    marched: bool = False  # the computer has made this go's moves
    reminders: tuple[Reminded, ...] = ()  # since the last go ended
    first_loss: tuple[str, ...] = ()  # the first unit to be destroyed, or several at once
    ending: str = ""  # how the game ended, or is about to
    ending_rule: str = ""
    winner: str = ""  # if a rule names one, whatever the score

    def marker(self, name: str) -> Marker:
        for marker in self.markers:
            if marker.name == name:
                return marker
        raise unknown("objective", name, (marker.name for marker in self.markers))

    def with_marker(self, marker: Marker) -> "Battle":
        return self.but(markers=tuple([marker if old.name == marker.name else old for old in self.markers]))

    def report(self, key: str) -> str | float | None:
        return next((value for asked, value in self.reports if asked == key), None)

    def paying(self, side: str, points: float, reason: str, rule: str) -> "Battle":
        paid = Payment.of(turn=self.turn, side=side, points=points, reason=reason, rule=rule)
        return self.but(paid=(*self.paid, paid))

    def reminding(self, text: str, rule: str) -> "Battle":
        return self.but(reminders=(*self.reminders, Reminded(text=text, rule=rule)))

    def ended(self, how: str, rule: str, winner: str = "") -> "Battle":
        """The game with its end decided. The first rule to end it stands."""
        return self if self.ending else self.but(ending=how, ending_rule=rule, winner=winner)


def view(state: Battle, viewer: str) -> Battle:
    """The picks are all that is ever secret, and the end of the game shows them."""
    if state.over or not state.secrets:
        return state
    known = (s if may_see(viewer, s.side) else Secret.of(side=s.side, rule=s.rule) for s in state.secrets)
    return state.but(secrets=tuple(known))
