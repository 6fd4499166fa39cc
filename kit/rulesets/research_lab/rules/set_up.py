"""Setting up: the forces, the terrain between the corners (L3), and who has which corner (L4)."""

import math
from functools import lru_cache
from itertools import product

import shapely

from kit.core import words
from kit.core.errors import KitError
from kit.rules import forces
from kit.rules.actions import EITHER, named_side, owned_by, unit_owner
from kit.rules.dice import D10
from kit.rules.geometry import Point
from kit.rules.position import Terrain
from kit.rules.referee import BASE_GAME
from kit.rulesets.antares.rules.set_up import mustering
from kit.rulesets.research_lab.rules import corners, generators
from kit.rulesets.research_lab.settings import BLUE, ORANGE, SIDES, LabSettings, Ref, Side
from kit.rulesets.research_lab.state import Bearer, Race

BLOCKS_SIGHT = ("woods", "ruin", "building", "hill")
EYE = 0.5  # a model that has just entered stands this far in from the edge


@owned_by(mustering(named_side))
def add_unit(state: Race, ref: Ref, side: Side, **details: object) -> Race:
    ref.require(not state.turn, "Both forces are settled before turn 1.", BASE_GAME)
    return forces.enlist(state, ref, Bearer, side, details)


@owned_by(mustering(unit_owner()))
def remove_unit(state: Race, ref: Ref, unit: str) -> Race:
    ref.require(not state.turn, "Both forces are settled before turn 1. Record a loss instead.", BASE_GAME)
    if state.unit(unit).carrying:
        state = generators.drop(state, ref, unit)
    return forces.dismiss(state, ref, unit)


@owned_by(EITHER)
def choose_corners(state: Race, ref: Ref, left: Side | None = None) -> Race:
    """L4: `left` takes the left corner. With no side named, it is diced for."""
    ref.require(not state.turn, "Corners are settled before turn 1.", "L4")
    if left is None:
        why = "Corners: blue takes the left on 1 to 5"
        left = BLUE if ref.dice.roll(D10, 1, why, kind="Roll for corners", by="nobody") <= 5 else ORANGE
    ref.say(f"{left.title()} takes the left corner, and {ORANGE if left == BLUE else BLUE} the right.", "L4")
    return state.but(left_corner=left, corners_settled=True)


def sight_line(settings: LabSettings, state: Race) -> tuple[Point, Point] | None:
    """The shortest clear line between the two sides' entry edges, if there is one."""
    return _sight_line(settings, tuple(piece for piece in state.terrain if piece.kind in BLOCKS_SIGHT))


@lru_cache(maxsize=32)
def _sight_line(settings: LabSettings, blocking: tuple[Terrain, ...]) -> tuple[Point, Point] | None:
    steps = [max(EYE, settings.entry_range * step / 12) for step in range(13)]
    left = [(EYE, step) for step in steps] + [(step, EYE) for step in steps]
    right = [(settings.width - x, y) for x, y in left]
    pairs = list(product(left, right))
    screen = shapely.union_all([shapely.Polygon(piece.outline) for piece in blocking])
    shapely.prepare(screen)
    blocked = shapely.intersects(screen, shapely.linestrings(pairs))
    clear = (pair for pair, hidden in zip(pairs, blocked, strict=True) if not hidden)
    return min(clear, key=lambda pair: math.dist(*pair), default=None)


def sight_warning(settings: LabSettings, state: Race) -> str:
    if not sight_line(settings, state):
        return ""
    return (
        "The corners can see each other. The author advises blocking terrain between them, "
        f"about {words.inches(settings.screen_depth)} deep."
    )


@owned_by(EITHER)
def start_battle(state: Race, ref: Ref) -> Race:
    if state.turn:
        raise KitError("Turn 1 has already begun.")
    ref.require(state.corners_settled, "Dice for the corners, or choose them, first.", "L4")
    if state.real_table:
        ref.say("Turn 1 begins.", "L5")
        return state.but(turn=1, corners_settled=True)
    for side in SIDES:
        ref.require(bool(state.force(side)), f"{side.title()} has no units. Add some under Units.", BASE_GAME)
    early = [unit.name for unit in state.standing()]
    ref.require(not early, f"Nothing starts on the table, but it has {words.listed(early)} on it.", "L4")
    if ref.logs and (warning := sight_warning(ref.settings, state)):
        ref.say(warning, "L3")
    waves = {side: corners.first_wave(ref.settings, state, side) for side in SIDES}
    ref.say(f"Turn 1 begins. To enter now: {corners.counted_by_side(ref.settings, waves)}.", "L5")
    return state.but(turn=1, corners_settled=True)
