"""The models that hits remove, in closed form: listing the saves of a large volley would take too long."""

from functools import lru_cache

from kit.analysis.odds import Odds
from kit.rules.dice import totals
from kit.rulesets.antares.rules import base_game


def _chances_to_live(hits: int, models: int, save: int) -> list[float]:
    each, spare = divmod(hits, models)
    return [(base_game.needs(save) / 10) ** (each + (model < spare)) for model in range(models)]


def casualties(hits: int, models: int, save: int) -> Odds[int]:
    """The odds of what `base_game.models_lost` returns."""
    lost: Odds[int] = Odds([(0, 1.0)])
    for lives in _chances_to_live(hits, models, save):
        fates = (0, lives), (1, 1 - lives)
        lost = Odds((before + more, p * q) for before, p in lost.items() for more, q in fates if q)
    return lost


@lru_cache(maxsize=4096)
def from_volley(shots: int, hits_on: int, models: int, save: int) -> float:
    """The models that so many shots remove, on average."""
    hits = totals(base_game.passes(hits_on), shots)
    return models - sum(p * sum(_chances_to_live(taken, models, save)) for taken, p in hits.items())
