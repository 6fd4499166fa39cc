"""How objectives are held."""

import math
from collections.abc import Iterable

from kit.core import words
from kit.core.caching import by_identities, by_identity
from kit.rules import geometry, holding
from kit.rules.geometry import SLACK, Point
from kit.rules.holding import Control
from kit.rules.plane import circle
from kit.rulesets.custom.parts import objectives, places
from kit.rulesets.custom.parts.block import Fault, Plan, Question, Ref
from kit.rulesets.custom.parts.moments import OWN_END
from kit.rulesets.custom.parts.objectives import CONTESTED, AboutObjectives, among
from kit.rulesets.custom.parts.slots import Word, choice, flag, length, reference
from kit.rulesets.custom.state import Battle, Marker, Step, Troop

_BY = {
    "alone": "a model, and no enemy has one,",
    "more-units": "more units than the enemy",
    "more-models": "more models than the enemy",
    "nearest": "a model nearer to its middle than the enemy has,",
    "more-points": "more army points than the enemy",
}


@by_identities
def _near(at: Point, units: tuple[Troop, ...], within: float) -> list[Troop]:
    """Remembered, since every block settles after every action."""
    likely = [
        unit for centre, girth, unit in _circles(units) if math.dist(at, centre) - girth <= within + SLACK
    ]
    return holding.near(at, likely, within)


@by_identity
def _circles(units: tuple[Troop, ...]) -> list[tuple[Point, float, Troop]]:
    found = ((*circle(unit.models), unit) for unit in units if unit.placed and unit.models)
    return [(centre, spread + unit.radius, unit) for centre, spread, unit in found]


class Hold(AboutObjectives):
    """Who holds an objective. One that is a whole zone is held from inside it, whatever the range."""

    kind, heading, rank, most = "hold", "Holding", 4, 6
    asked_as = "hold, control, capture, contest, seize, claim, range"
    by: str = choice("By having", _BY)
    within: float = length("Range", 3)
    tag: Word = reference("Units that can hold", "tag", "scoring")
    contested_by: Word = reference("Units that can contest", "tag", "any")
    kept: bool = flag("It stays held until the enemy takes it")

    def wording(self, mission: Plan) -> str:
        zones = [group.is_zone for group in self._groups(mission)]
        where = "in it" if zones and all(zones) else "within {within} of it"
        told = f"A side holds {{objectives}} if it has {{by}} {where}. "
        told += "Any unit counts" if self.tag == "any" else "Only {tag} count"
        if self.by == "alone" and self.tag != self.contested_by:
            told += ", but {contested_by} contest it"
        return told + (
            ". It stays held until the enemy takes it: a tie changes nothing." if self.kept else "."
        )

    def _groups(self, mission: Plan) -> list[objectives.Objectives]:
        return [
            g for g in mission.every(objectives.Objectives) if self.objectives in (objectives.ANY, g.name)
        ]

    def idle(self, mission: Plan) -> Iterable[str]:
        return () if self.by == "alone" else ("contested_by",)

    def faults(self, mission: Plan) -> Iterable[Fault]:
        yield from super().faults(mission)
        first = next(block for block in mission.every(Hold) if block.objectives == self.objectives)
        if first is not self:
            yield Fault(
                f"{mission.rule(first)} already says how these are held. Choose others, or remove this.",
                "objectives",
            )

    def lets(self, side: str, do: str) -> bool:
        return do == "outnumber" and self.by in ("more-models", "nearest")

    def reach(self, group: str, do: str) -> tuple[float, str] | None:
        return (
            (self.within, self.tag) if do == "hold" and self.objectives in (objectives.ANY, group) else None
        )

    def control(self, mission: Plan, state: Battle, marker: Marker) -> tuple[Control, bool] | None:
        if not among(self.objectives, marker):
            return None
        if ticked := str(state.report(f"holds/{marker.name}") or ""):
            found, alone = holding.as_ticked(ticked.removesuffix(CONTESTED)), not ticked.endswith(CONTESTED)
        else:
            found, alone = self._measured(mission, state, marker)
        if self.kept and marker.keeper and not found.side:
            return Control(marker.keeper, "kept"), found.why != "contested"
        return found, alone

    def _measured(self, mission: Plan, state: Battle, marker: Marker) -> tuple[Control, bool]:
        units = () if state.real_table else state.units
        if marker.zone:
            present = [u for u in units if u.on_table and not objectives.gap(mission, state, marker, u)]
        else:
            present = _near(marker.at, units, self.within)
        if self.by == "alone":
            present = [unit for unit in present if unit.has(self.tag) or unit.has(self.contested_by)]
            return holding.alone(present, lambda unit: unit.has(self.tag)), True
        only = len({unit.side for unit in present}) == 1
        if self.by == "nearest":
            gaps = [(round(unit.gap(marker.at), 6), unit) for unit in present if unit.has(self.tag)]
            nearest = [unit for gap, unit in gaps if gap == min(each for each, _ in gaps)]
            return holding.alone(nearest, bool), only
        strengths = dict.fromkeys(mission.sides, 0.0)
        for unit in present:
            strengths[unit.side] += unit.has(self.tag) * self._strength(mission, state, marker, unit)
        return holding.outnumbering(strengths), only

    def _strength(self, mission: Plan, state: Battle, marker: Marker, unit: Troop) -> float:
        if self.by != "more-models":
            return unit.points if self.by == "more-points" else 1
        if marker.zone:
            return int(
                (places.gaps(places.ground(mission, marker.zone, marker.owner, state.map), unit) <= 0).sum()
            )
        return sum(
            geometry.within(math.dist(model, marker.at) - unit.radius, self.within) for model in unit.models
        )

    def questions(self, mission: Plan, state: Battle, step: Step) -> Iterable[Question]:
        if not (self.kept and state.real_table and step.moment == OWN_END):
            return ()
        markers = (marker for marker in state.markers if among(self.objectives, marker) and not marker.gone)
        return [objectives.holder_question(mission, state, marker, mission.rule(self)) for marker in markers]

    def _is_unchallenged(self, state: Battle, marker: Marker) -> bool:
        """A quick test that none but its keeper is at an objective."""
        return all(unit.side == marker.keeper for unit in _near(marker.at, state.units, self.within))

    def settle(self, mission: Plan, state: Battle, ref: Ref) -> Battle:
        only_rule = len(mission.every(Hold)) == 1
        for marker in state.markers if self.kept and state.turn else ():
            if only_rule and not (marker.zone or state.reports) and self._is_unchallenged(state, marker):
                continue
            side = (
                objectives.control(mission, state, marker)[0].side if among(self.objectives, marker) else None
            )
            if side and side != marker.keeper:
                ref.say(f"{words.capital(mission.called(side))} takes {marker.name}.", mission.rule(self))
                state = state.with_marker(marker.but(keeper=side))
        return state
