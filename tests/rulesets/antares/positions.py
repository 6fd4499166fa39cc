"""A go against the computer, on a table made to order."""

import kit
from kit.rules.position import Terrain
from kit.rulesets.orbital_barrage.state import Trooper

WOOD = {"name": "Wood", "kind": "woods", "at": (30, 24), "width": 8, "depth": 8, "cover": 2}
RUIN = WOOD | {"name": "Ruin", "kind": "ruin", "width": 4}  # from 28" to 32" across


def duel(ours=(), theirs=(), terrain=(), **settings):
    """Orbital Barrage's turn 3. It is the go of Ours, which attacks, and Theirs has had its go."""
    game = kit.Game(kit.load("orbital-barrage").variant(**settings), seed=1)
    units = (
        Trooper(**{"name": "Ours", "side": "attacker", "at": (20, 24), **dict(ours)}),
        Trooper(**{"name": "Theirs", "side": "defender", "at": (36, 24), "order": "used", **dict(theirs)}),
    )
    pieces = tuple(Terrain(**piece) for piece in terrain)
    game.start = game.start.but(
        units=units, terrain=pieces, turn=3, phase="battle", plotted=True, modelled=True, drawn="attacker"
    )
    return game
