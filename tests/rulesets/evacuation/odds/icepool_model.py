"""The pad's rules written again in icepool, to check the kit's odds against."""

import icepool
from icepool import d3, d6


def one_shot(skill, strength, special=None, twin_linked=False):
    """icepool's account of the structure points that a shot removes."""
    hit = icepool.Die([True]) if skill is None else (d6.highest(2, 1) if twin_linked else d6) >= 7 - skill
    rolls = {
        "melta": 2 @ d6,
        "armourbane": 2 @ d6,
        "ordnance": d6.highest(2, 1),
        "rending": d6.map({6: 6 + d3}),
        "gauss": d6.map({6: max(6, 14 - strength)}),
    }
    margin = strength + rolls.get(special, d6) - (12 if special == "lance" else 14)
    if special == "haywire":
        margin = d6.map({1: -1, 2: 0, 3: 0, 4: 0, 5: 0, 6: 1})
    damage = margin.map(lambda by: (d6 >= (4 if by > 0 else 6 if by == 0 else 7)).if_else(1, 0))
    return hit.if_else(damage, 0)


def left(damage):
    return damage.map(lambda lost: max(0, 3 - lost))
