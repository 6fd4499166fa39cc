"""Rolling for reserves, and the edge that they enter by (E5 to E9)."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kit.core import words
from kit.core.errors import KitError
from kit.rules import reserves
from kit.rules.actions import owned_by
from kit.rules.dice import D6, Dice
from kit.rules.geometry import SLACK, Point
from kit.rules.plane import circle
from kit.rulesets.evacuation.rules import measuring
from kit.rulesets.evacuation.settings import ATTACKER, SLOTS, Edge, EvacuationSettings, Ref, Slot
from kit.rulesets.evacuation.state import Evacuation, Squad

SURE, NEVER = reserves.SURE, reserves.never()
ENOUGH_ROOM = 6


class Need(NamedTuple):
    """The lowest face that brings a unit on."""

    face: int
    why: str
    rule: str

    def __str__(self) -> str:
        return reserves.needing(self.face)


def modifiers(settings: EvacuationSettings, unit: Squad, turn: int) -> dict[str, int]:
    """A unit's reserve modifiers (E6), by the slot that it was bought in (E7)."""
    slot = {"fast-attack": settings.fast_attack_bonus, "heavy-support": settings.heavy_support_bonus}
    scouts = settings.scout_bonus if unit.scout or unit.move_through_cover else 0
    every = {
        SLOTS[unit.slot]: slot.get(unit.slot, 0),
        "transport": settings.transport_bonus * unit.transport,
        "Scout" if unit.scout else "Move Through Cover": scouts,
        "turn": settings.turn_bonus * (turn - 1),
    }
    return {why: bonus for why, bonus in every.items() if bonus}


def need(settings: EvacuationSettings, unit: Squad, turn: int) -> Need:
    if unit.drop == "delayed":
        return Need(SURE, "delayed by a mishap", "E9")
    if unit.drops and settings.deep_strikers == "base-game":
        if turn >= settings.base_sure_turn:
            return Need(SURE, f"Deep Strike, sure from turn {settings.base_sure_turn}", "E9")
        if turn < settings.base_first_turn:
            return Need(NEVER, f"Deep Strike rolls from turn {settings.base_first_turn}", "E9")
        return Need(settings.base_arrives_on, "Deep Strike, base game's roll", "E9")
    if turn == 1 and settings.first_turn_reserves == "no":
        return Need(NEVER, "no reserves on turn 1", "E5")
    bonuses = modifiers(settings, unit, turn)
    why = ", ".join(f"{name} {bonus:+d}" for name, bonus in bonuses.items()) or "no modifier"
    face, lowest = settings.arrives_on - sum(bonuses.values()), SURE + (settings.natural_one == "fails")
    if face > settings.always_on:
        face, why = settings.always_on, f"{why}; natural {settings.always_on}"
    elif face < lowest and settings.natural_one == "fails":
        why += "; a 1 fails"
    return Need(max(face, lowest), why, "E5, E6")


def kinds() -> dict[str, tuple[Squad, ...]]:
    """For each slot that rolls differently, a unit: plain, with a transport, with Scout, and with both."""
    slots: dict[Slot, str] = {"troops": "HQ, Elites or Troops"}
    slots |= {slot: SLOTS[slot] for slot in ("fast-attack", "heavy-support")}
    return {
        name: tuple(
            Squad(name=name, side=ATTACKER, slot=slot, transport=transport, scout=scout)
            for scout in (False, True)
            for transport in (False, True)
        )
        for slot, name in slots.items()
    }


def roll_for(needed: Need, dice: Dice, who: str = "") -> tuple[bool, int]:
    """Whether the unit arrives, and its roll: 0 if it takes none."""
    return reserves.roll_to_arrive(needed.face, dice, who)


def roll_edge(settings: EvacuationSettings, dice: Dice, who: str = "") -> Edge:
    return settings.edges[dice.roll(D6, 1, f"{who}, table edge", kind="Table edge rolls") - 1]


def edge_faces(settings: EvacuationSettings) -> dict[Edge, str]:
    """The rolls that give each edge, in words."""
    told = {}
    for edge in dict.fromkeys(settings.edges):
        faces = [face for face, gives in enumerate(settings.edges, 1) if gives == edge]
        in_a_run = len(faces) > 1 and faces[-1] - faces[0] < len(faces)
        told[edge] = f"{faces[0]}–{faces[-1]}" if in_a_run else ", ".join(map(str, faces))
    return told


def any_may_arrive(settings: EvacuationSettings, state: Evacuation) -> bool:
    return any(need(settings, unit, state.turn).face != NEVER for unit in state.reserves)


def entry_depth(settings: EvacuationSettings, unit: Squad) -> float:
    return unit.move + settings.run


def require_entered(ref: Ref, unit: Squad, edge: Edge) -> None:
    (near, far), most = measuring.span_from_edge(ref.settings, edge, unit), entry_depth(ref.settings, unit)
    if near > SLACK and far > most + SLACK:  # a huge unit can always stand on its edge
        why = (
            f"{unit.name} enters by the {edge} edge, and a move and a run take it only {words.inches(most)}."
        )
        ref.require(False, why, "E8")


@lru_cache(maxsize=256)
def _along(settings: EvacuationSettings, unit: Squad, edge: Edge) -> list[tuple[Point, ...]]:
    """Where a unit's models would stand at each place on an edge, from the middle of it outwards."""
    centres = measuring.places(settings, unit)
    inward = measuring.from_edge(settings, edge, centres)
    centres = centres[inward <= inward.min() + 1e-6]
    aside = np.linalg.norm(centres - centres.mean(axis=0), axis=-1)
    return [unit.moved((x, y)).models for x, y in centres[aside.argsort(kind="stable")].tolist()]


def _on_its_edge(settings: EvacuationSettings, state: Evacuation, unit: Squad, edge: Edge) -> Squad:
    """The unit at the middle of its edge, or the nearest place that has room, or else the roomiest."""
    places = _along(settings, unit.but(rolled=None), edge)
    (middle, size), others = circle(places[0]), []
    line = math.dist(middle, measuring.on_edge(settings, edge, middle))
    for other in state.standing():
        at, spread = circle(other.models)
        apart = size + unit.radius + spread + other.radius + ENOUGH_ROOM
        if math.dist(at, measuring.on_edge(settings, edge, at)) < line + apart:
            others.append((at, apart))

    def has_room(models: tuple[Point, ...]) -> bool:
        here = circle(models)[0]
        return all(math.dist(here, at) >= apart for at, apart in others)

    if not (models := next(filter(has_room, places), None)):
        centres = [circle(each)[0] for each in places]
        models = places[int(measuring.clearance(unit, centres, state.standing()).argmax())]
    return unit.but(models=models, placed=True, edge=edge, arrived=state.turn, drop=None)


@owned_by(ATTACKER)
def roll_reserves(state: Evacuation, ref: Ref) -> Evacuation:
    """Roll for each reserve, and then for its edge. It is put on that edge, ready to move."""
    if not state.turn:
        raise KitError("The first turn has not begun.")
    ref.side = ATTACKER
    ref.require(state.phase == "reserves", "Reserves roll once, at the start of the attacker's turn.", "E5")
    if not (waiting := state.reserves):
        ref.say("Nobody is left in reserve.", "E5")
    for unit in waiting:
        needed = need(ref.settings, unit, state.turn)
        arrives, face = roll_for(needed, ref.dice, unit.name)
        if ref.logs:
            roll = (
                f"needs {needed} ({needed.why}) and rolls {face}" if face else f"takes no roll ({needed.why})"
            )
            ref.say(f"{unit.name} {roll}: {'it arrives' if arrives else 'still in reserve'}.", needed.rule)
        unit = unit.but(rolled=face)
        if arrives and unit.drops:
            unit = unit.but(drop="due")
        elif arrives:
            edge = roll_edge(ref.settings, ref.dice, unit.name)
            ref.say(f"{unit.name} enters by the {edge} edge, on the kit's stand-in table.", "E8")
            unit = _on_its_edge(ref.settings, state, unit, edge)
        state = state.with_unit(unit)
    return state.but(phase="arrivals")


@owned_by(ATTACKER)
def carry_on(state: Evacuation, ref: Ref) -> Evacuation:
    """Go on from the results of the reserve rolls to the rest of the turn."""
    if state.phase != "arrivals":
        raise KitError("That follows the reserve rolls.")
    ref.side = ATTACKER
    left = f"has {words.count(len(state.reserves), 'unit')} left in reserve"
    ref.say(f"The attacker {'has rolled for its reserves' if state.unlisted else left}.", "E5")
    return state.but(phase="battle")
