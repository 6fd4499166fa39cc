"""What a mission's blocks give a side to gain, and to deny the enemy."""

from dataclasses import dataclass
from functools import lru_cache, partial

from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.parts.block import Block, Want
from kit.rulesets.custom.parts.moments import EACH_TURN, Timed
from kit.rulesets.custom.state import Battle, Marker, Secret, Troop

DENIAL = 0.8  # what stopping the enemy's point is worth, beside scoring one
HINDERING = 0.15  # or shooting at an enemy who can only be stopped by being destroyed
MOST_KEPT = 256


@dataclass(slots=True)
class Stake:
    """Like wants, added up."""

    want: Want
    gain: float = 0
    denial: float = 0
    guessed: bool = False  # the denial counts only if this is the enemy's secret pick


def stakes(mission: Mission, view: Battle, side: str) -> list[Stake]:
    """They hang on few things, so they are remembered. Do not change them."""
    kept, timed = mission.kept(
        "stakes", lambda: (lru_cache(MOST_KEPT)(partial(_stakes, mission)), _is_timed(mission))
    )
    return kept(side, view.markers, view.secrets, view.map, view.turn if timed else 1)


def _is_timed(mission: Mission) -> bool:
    return any(block.topic == "Score" and block.when in EACH_TURN for block in mission.every(Timed))


def _stakes(
    mission: Mission,
    side: str,
    markers: tuple[Marker, ...],
    secrets: tuple[Secret, ...],
    map_: str,
    turn: int,
) -> list[Stake]:
    view = Battle.of(markers=markers, secrets=secrets, map=map_, turn=turn)
    found: dict[tuple[object, ...], Stake] = {}

    def stake(want: Want) -> Stake:
        key = want.do, want.marker, want.place, want.tag, want.each, want.within
        return found.get(key) or found.setdefault(key, Stake(want))

    enemy = mission.enemy(side)
    for block in mission.having(Block.wants):
        for want in block.wants(mission, view, side):
            stake(want).gain += want.worth
        for want in block.wants(mission, view, enemy):
            if want.worth > 0 and (denial := _denial(mission, want, side)):
                denied = stake(denial)
                denied.denial += denial.worth * DENIAL
                denied.guessed |= want.guessed
    return [each for each in found.values() if each.gain + each.denial > 0]


def _denial(mission: Mission, want: Want, side: str) -> Want | None:
    if want.do == "hold" or (want.do == "fetch" and mission.lets(side, "fetch")):
        return Want(want.do, want.worth, want.marker)
    if want.do in ("test", "fetch"):
        open_to_both = mission.lets(side, want.do)
        return (
            Want("attack", want.worth * HINDERING) if open_to_both else Want("hold", want.worth, want.marker)
        )
    return (
        Want("attack", want.worth) if want.do in ("leave", "stand", "survive") and not want.marker else None
    )


def wants_of(mission: Mission, view: Battle, side: str) -> list[Want]:
    """What a side wants, each with all that hangs on it."""
    return [each.want._replace(worth=each.gain + each.denial) for each in stakes(mission, view, side)]


def wants_to_leave(view: Battle, unit: Troop, want: Want) -> bool:
    if want.do != "leave":
        return False
    return view.marker(want.marker).carrier == unit.name if want.marker else unit.has(want.tag)
