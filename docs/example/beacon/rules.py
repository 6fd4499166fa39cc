"""The settings, the state and the actions. Each rule is here, once."""

import math
from typing import Literal

from kit.authoring import (
    D6,
    EITHER,
    Dice,
    Entry,
    Layout,
    Ledger,
    Point,
    Position,
    Referee,
    Settings,
    Unit,
    forces,
    geometry,
    named_side,
    number,
    owned_by,
    ruling,
    unit_owner,
    words,
)

SIDES = ("blue", "orange")
Side = Literal["blue", "orange"]


class BeaconSettings(Settings):
    width: float = number("Table width", 24, 72, "H1", unit='"')
    depth: float = number("Table depth", 24, 48, "H1", unit='"')
    stride: float = number("Longest move", 1, 24, "H2", unit='"')
    reach: float = number("Range of the beacon", 1, 12, "H3", unit='"')
    lights_on: int = number("Roll that lights it", 1, 6, "H3")
    turns: int = number("Turns", 1, 12, "H4")
    tie: Literal["nobody", "both"] = ruling(
        "Who rolls if the sides have as many models there?", "H3", {"nobody": "Nobody", "both": "Both sides"}
    )

    @property
    def beacon(self) -> Point:
        return self.width / 2, self.depth / 2


class Example(Layout[Unit]):
    pass


class Beacon(Position[Unit]):
    moved: tuple[str, ...] = ()  # the units that have moved this turn
    signals: tuple[tuple[int, str], ...] = ()  # each turn in which it was lit, and by which side


Ref = Referee[BeaconSettings]


def start(settings: BeaconSettings, example: Example) -> Beacon:
    return Beacon(units=example.units, terrain=example.terrain)


def view(state: Beacon, viewer: str) -> Beacon:
    return state  # nothing is secret


def holders(settings: BeaconSettings, state: Beacon) -> list[str]:
    """The sides that may roll (H3)."""
    near = dict.fromkeys(SIDES, 0)
    for unit in state.standing():
        gaps = (math.dist(model, settings.beacon) - unit.radius for model in unit.models)
        near[unit.side] += sum(geometry.within(gap, settings.reach) for gap in gaps)
    most = [side for side in SIDES if 0 < near[side] == max(near.values())]
    return most if len(most) == 1 or settings.tie == "both" else []


def lights(settings: BeaconSettings, dice: Dice) -> int:
    """The VP for one try (H3). The referee and the odds both call this."""
    return int(dice.roll(D6, 1, "Lighting the beacon") >= settings.lights_on)


def score(settings: BeaconSettings, view: Beacon) -> Ledger:
    entries = tuple(Entry(side, 1, f"Lit the beacon in turn {turn}", "H3") for turn, side in view.signals)
    winner = Ledger(SIDES, entries).leader
    return Ledger(SIDES, entries, winner, f"{winner.title()} has more VP." if winner in SIDES else "A draw.")


@owned_by(named_side)
def add_unit(state: Beacon, ref: Ref, side: Side, **details: object) -> Beacon:
    ref.require(state.turn == 0, "Units join before the first turn.", "H1")
    return forces.enlist(state, ref, Unit, side, details)


@owned_by(unit_owner())
def remove_unit(state: Beacon, ref: Ref, unit: str) -> Beacon:
    return forces.dismiss(state, ref, unit)


@owned_by(unit_owner())
def move(state: Beacon, ref: Ref, unit: str, to: Point, model: int | None = None) -> Beacon:
    old = state.unit(unit)
    new = forces.shifted(ref, old, to, model)
    if state.turn == 0:
        ref.say(f"{unit} deploys at {words.place(new.centre)}.", "H1")
        return state.with_unit(new)
    far, most = max(map(math.dist, old.models, new.models)), ref.settings.stride
    ref.require(old.placed, f"{unit} was not deployed.", "H1")
    ref.require(unit not in state.moved, f"{unit} has moved this turn.", "H2")
    ref.require(geometry.within(far, most), f"{unit} may move only {words.inches(most)}.", "H2")
    ref.say(f"{unit} moves {words.inches(far)}.", "H2")
    return state.with_unit(new).but(moved=(*state.moved, unit))


@owned_by(EITHER)
def end_turn(state: Beacon, ref: Ref) -> Beacon:
    """Turn 0 is the set-up, in which nobody scores."""
    for side in holders(ref.settings, state) if state.turn else ():
        if lights(ref.settings, ref.dice):
            ref.say(f"{side.title()} lights the beacon, for 1 VP.", "H3")
            state = state.but(signals=(*state.signals, (state.turn, side)))
        else:
            ref.say(f"{side.title()} fails to light the beacon.", "H3")
    if state.turn >= ref.settings.turns:
        ref.say("The game is over.", "H4")
        return state.but(over=True)
    ref.say(f"Turn {state.turn + 1} begins.")
    return state.but(turn=state.turn + 1, moved=())
