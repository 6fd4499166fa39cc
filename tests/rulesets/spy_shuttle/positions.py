"""Short ways to a position."""

import kit
from kit.rulesets.spy_shuttle.rules.asteroids import Asteroid
from kit.rulesets.spy_shuttle.rules.damage import Harm
from kit.rulesets.spy_shuttle.rules.ships import FIGHTERS
from kit.rulesets.spy_shuttle.rules.templates import Base
from kit.rulesets.spy_shuttle.state import Ambush, Ship

EAST, WEST = 90, 270


def ship(name, kind, at=None, facing=EAST, damage=0, **details):
    side = FIGHTERS[kind].side if kind in FIGHTERS else "empire"
    made = Ship(name=name, side=side, kind=kind, harm=Harm(damage), **details)
    return made.on(Base(at, facing, 0)) if at else made.but(hidden=True)


def shuttle(at=(200, 450), **details):
    return ship("Shuttle", "shuttle", at, **details)


def game_at(phase, *ships, rocks=(), settings=(), **state):
    """Round 1 of a game, with just these ships and asteroids."""
    game = kit.Game(kit.load("spy-shuttle").variant(**dict(settings)), seed=1)
    field = tuple(Asteroid(number=n, at=at) for n, at in enumerate(rocks, 1))
    game.start = Ambush(
        turn=1, phase=phase, units=ships, asteroids=field, real_table=phase == "table", **state
    )
    return game


def duel(damage, kind="xwing", gap=150, escort=True, settings=(), **details):
    """A rebel of skill 4 is `gap` behind the shuttle, and about to fire."""
    rebel = ship("Rebel", kind, (500 - 60 - gap, 450), **{"skill": 4} | details)
    escorts = [ship("TIE", "tiefighter", (1500, 100))] * escort
    return game_at("combat", shuttle((500, 450), damage=damage), rebel, *escorts, settings=settings)


def unit(game, name):
    return game.view("umpire").unit(name)
