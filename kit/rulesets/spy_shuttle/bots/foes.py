"""The shots that a computer pilot expects to trade, from a place where it might end."""

from typing import NamedTuple

from kit.rulesets.spy_shuttle.bots import arcs
from kit.rulesets.spy_shuttle.bots.arcs import Guns
from kit.rulesets.spy_shuttle.bots.forecasts import Forecast
from kit.rulesets.spy_shuttle.bots.judging import Pose


class Foe(NamedTuple):
    """An enemy, as one pilot sees it."""

    seen: Forecast
    size: float
    own_size: float
    prize: float  # how much it matters to hit it
    mine: Guns
    theirs: Guns


def harm_done(foes: list[Foe], at: Pose) -> float:
    most = 0.0
    for seen, size, own, prize, mine, _ in foes:
        if (worth := prize * arcs.shot(mine, at, seen.now, own, size, seen.doubt)) > most:
            most = worth
    return most


def harm_taken(foes: list[Foe], at: Pose) -> float:
    total = 0.0
    for seen, size, own, _, _, theirs in foes:
        total += arcs.shot(theirs, seen.now, at, size, own, seen.doubt)
    return total
