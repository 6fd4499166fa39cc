"""The chance that the pad holds out, on two simple assumptions about what the attackers do.

In both, nobody is lost, nothing blocks a shot, and every listed weapon in range fires at the pad each turn.
Closing in, every unit arrives by its own odds and heads straight for the pad. Otherwise nobody moves or arrives.
Units then act independently, so their damage is summed exactly.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kit.analysis.odds import Odds
from kit.analysis.questions import exact, last_turn
from kit.core import words
from kit.rules.ledger import Ledger
from kit.rules.scatter import Floats
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import attacks, measuring, pad, reserves, scoring
from kit.rulesets.evacuation.rules.pad import Volley
from kit.rulesets.evacuation.rules.turns import refreshed, shuttle_rolls_mid_turn
from kit.rulesets.evacuation.rules.weapons import MELTA_BOMB
from kit.rulesets.evacuation.settings import ATTACKER, SIDES, Edge, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation, Squad

Plan = tuple[tuple[Volley, ...], ...]  # a unit's volleys turn by turn. The last turn's go on for ever
Chances = tuple[tuple[int, float], ...]
Prospects = tuple[
    Chances, tuple[tuple[Plan, float], ...]
]  # the turns before a unit starts, and what it then does
LONGEST_MARCH = 200  # turns. No game has more than a negligible chance of lasting longer

ASSUMPTIONS = (
    "These chances are exact only if no attacker is lost, nothing blocks a shot, and every listed weapon in range "
    "fires at the pad each turn at full BS. Closing in, units arrive by their odds, land at the pad with no mishap or "
    "move straight at it, and plant their bombs once they touch it. Penetration is assumed; the edges are a stand-in."
)


class Forecast(NamedTuple):
    holds: float
    standing: dict[int, float]  # after each of the attacker's turns to come, if the game gets that far


def _volleys(settings: EvacuationSettings, unit: Squad, away: float, turn: int) -> Iterator[Volley]:
    """The attacks that a unit may still make this turn, from this far away."""
    if unit.ran or unit.shot:
        return
    if (gun := unit.gun) and attacks.may_fire(unit) and gun.reaches(away):
        yield Volley(pad.from_afar(gun, away), unit.weapons_left, unit.skill)
    if away <= 0 and attacks.may_plant(settings, unit, turn):
        yield Volley(MELTA_BOMB, unit.bombs_left, None)


def _plan(settings: EvacuationSettings, unit: Squad, away: float, pace: float, now: int) -> Plan:
    """A unit's volleys from this turn on, as it nears the pad by `pace` inches a turn."""
    away -= 0 if unit.has_moved else pace
    plan, later = [tuple(_volleys(settings, unit, away, now))], refreshed(unit).but(arrived=0)
    for _ in range(LONGEST_MARCH):
        away -= pace
        plan.append(tuple(_volleys(settings, later, away, now + len(plan))))
        if away <= 0 or not pace:
            break
    return tuple(plan)


@lru_cache(maxsize=16)
def _edges(settings: EvacuationSettings) -> Odds[Edge]:
    return exact(lambda dice: reserves.roll_edge(settings, dice))


@lru_cache(maxsize=1024)
def _prospects(
    settings: EvacuationSettings, unit: Squad, now: int, next_roll: int, closing: bool
) -> Prospects:
    """When a unit starts, and what it does. `now` is the attacker's present or next turn."""
    pace, at_once = unit.move * closing, ((0, 1.0),)
    if unit.on_table:
        plan = _plan(settings, unit, measuring.range_to_pad(settings, unit), pace, now)
        return at_once, ((plan, 1.0),)
    waits = tuple((turn - now, p) for turn, p in questions.arrival(settings, unit, next_roll).items())
    corners = measuring.pad_corners(settings)
    edges = [(float(measuring.from_edge(settings, e, corners).min()), p) for e, p in _edges(settings).items()]
    new, starts = unit.but(arrived=now), [(0.0, 1.0)] if unit.drops else edges
    plans = tuple((_plan(settings, new, away, pace, now), p) for away, p in starts)
    return at_once if unit.landing else waits, plans


def _added(a: Floats, b: Floats) -> Floats:
    """The chances of the sum of two amounts of damage, as far as the pad survives it."""
    total = np.zeros_like(a)
    for damage in range(size := a.shape[-1]):
        total[..., damage:] += a[..., damage, None] * b[..., : size - damage]
    return total


@lru_cache(maxsize=1024)
def _one_turn(settings: EvacuationSettings, volleys: tuple[Volley, ...]) -> Floats:
    left = questions.structure_left(settings, volleys, settings.structure)
    return np.array([left[points] for points in range(settings.structure, 0, -1)])


@lru_cache(maxsize=1024)
def _damage_by_turn(settings: EvacuationSettings, plan: Plan, turns: int) -> Floats:
    """Row n: the chance of each amount of damage that a whole pad survives, after n turns of a plan."""
    full = settings.structure
    steps = [_one_turn(settings, volleys) for volleys in plan]
    rows = [np.eye(full)[0]]
    for turn in range(turns):
        rows.append(np.convolve(rows[-1], steps[min(turn, len(steps) - 1)])[:full])
    return np.array(rows)


@lru_cache(maxsize=1024)
def _unit_damage(settings: EvacuationSettings, prospects: Prospects, turns: int) -> Floats:
    (waits, chances), plans = zip(*prospects[0], strict=True), prospects[1]
    once_started = np.sum([p * _damage_by_turn(settings, plan, turns) for plan, p in plans], axis=0)
    played = np.maximum(np.arange(turns + 1) - np.array(waits)[:, None], 0)
    damage: Floats = np.tensordot(chances, once_started[played], 1)
    return damage


@lru_cache(maxsize=64)
def _last_turn_from(settings: EvacuationSettings, next_roll: int) -> Odds[int]:
    return last_turn(settings.length.from_turn(next_roll))


def last_turn_of(settings: EvacuationSettings, state: Evacuation) -> Odds[int]:
    """The last turn of a game that has got this far, if the pad stands."""
    rolled = shuttle_rolls_mid_turn(settings, state) and state.playing != state.first
    return _last_turn_from(settings, state.turn + rolled)


def forecast(settings: EvacuationSettings, state: Evacuation, closing: bool) -> Forecast:
    if not state.first:  # the roll-off is even
        both = [
            forecast(settings, state.but(turn=1, first=s, playing=s, phase="reserves"), closing)
            for s in SIDES
        ]
        return Forecast((both[0].holds + both[1].holds) / 2, both[0].standing)
    now, playing = state.turn + state.attacker_has_played, state.playing == ATTACKER
    # When the shuttle is rolled for before the attacker plays, the attacker misses the last turn.
    early, last = shuttle_rolls_mid_turn(settings, state), last_turn_of(settings, state)
    turns = max(max(last) + 1 - now, 12)
    damage = _damage_by_turn(settings, ((),), turns)
    for unit in state.force(ATTACKER):
        if unit.on_table or (unit.waiting and closing):
            fresh = unit if playing else unit.but(has_moved=False)
            prospects = _prospects(settings, fresh, now, state.next_roll, closing)
            damage = _added(damage, _unit_damage(settings, prospects, turns))
    stands = damage[:, : state.structure(settings)].sum(axis=-1).clip(0, 1).tolist()
    holds = sum(p * stands[turn + 1 - early - now] for turn, p in last.items())
    return Forecast(min(1, holds), dict(enumerate(stands[1:], now)))


def outlook(settings: EvacuationSettings, state: Evacuation) -> tuple[str, str, str]:
    """Three sentences: what the forecast supposes, and its two chances."""
    closing, staying = (words.percent(forecast(settings, state, closes).holds) for closes in (True, False))
    return (
        "The chance that the pad holds out if the defender kills nobody. Kills can only raise it.",
        f"Worst case, with every attacker closing in: {closing}.",
        f"Against only the attackers in range now: {staying}.",
    )


def score_with_outlook(settings: EvacuationSettings, state: Evacuation) -> Ledger:
    """The score, with the forecast as its notes while the game goes on and the kit knows where units stand."""
    notes = () if state.over or state.real_table else (" ".join(outlook(settings, state)), ASSUMPTIONS)
    return replace(scoring.score(settings, state), notes=notes)
