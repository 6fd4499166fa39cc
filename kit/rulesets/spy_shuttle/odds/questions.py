"""Spy Shuttle's exact odds."""

from functools import lru_cache, partial
from typing import Annotated, NamedTuple, get_args

from pydantic import Field

from kit.analysis.odds import Odds
from kit.analysis.questions import exact, question
from kit.core.errors import KitError
from kit.rules.dice import Dice
from kit.rulesets.spy_shuttle.rules import combat_dice, damage
from kit.rulesets.spy_shuttle.rules.combat_dice import ATTACK, DEFENCE, MOST_DICE, Throw
from kit.rulesets.spy_shuttle.rules.damage import Condition, Harm
from kit.rulesets.spy_shuttle.rules.ships import Craft, Weapon, craft
from kit.rulesets.spy_shuttle.settings import ShuttleSettings

Pool = Annotated[int, Field(ge=0, le=MOST_DICE)]
CONDITIONS: tuple[str, ...] = get_args(Condition)


class Tokens(NamedTuple):
    """What each side spends, whenever it helps."""

    focus: bool = False
    lock: bool = False
    defender_focus: bool = False
    evade: bool = False


@lru_cache(maxsize=512)
def through(attack: int | Throw, agility: int, tokens: Tokens) -> Odds[tuple[int, int]]:
    """The hits and criticals that get through, from so many attack dice, or from dice already rolled."""
    hits = _fresh(attack, tokens) if isinstance(attack, int) else exact(partial(_modified, attack, tokens))
    dodged = exact(lambda dice: combat_dice.throw(DEFENCE, agility, dice, ""))
    evades = Odds((_defended(throw, tokens), p) for throw, p in dodged.items())
    return Odds((combat_dice.uncancelled(a, b), p * q) for a, p in hits.items() for b, q in evades.items())


def _modified(throw: Throw, tokens: Tokens, dice: Dice) -> Throw:
    throw = combat_dice.rerolled(throw, throw.misses(tokens.focus), dice) if tokens.lock else throw
    return Throw(*(throw.focused() if tokens.focus else throw)[:2])


def _fresh(count: int, tokens: Tokens) -> Odds[Throw]:
    """The odds of an attack roll after its tokens. They treat each die alike, so single dice are summed."""
    one = exact(lambda dice: _modified(combat_dice.throw(ATTACK, 1, dice, ""), tokens, dice)).items()
    pool = Odds([(Throw(), 1.0)])
    for _ in range(count):
        pool = Odds(
            (Throw(a.good + b.good, a.criticals + b.criticals), p * q)
            for a, p in pool.items()
            for b, q in one
        )
    return pool


def _defended(throw: Throw, tokens: Tokens) -> Throw:
    throw = throw.focused() if tokens.defender_focus else throw
    return Throw((throw.evaded() if tokens.evade else throw).good)


def harm_after(
    settings: ShuttleSettings,
    ship: Craft,
    before: Harm,
    weapon: Weapon,
    left: Odds[tuple[int, int]],
    direct_hits: bool = True,
) -> Odds[Harm]:
    return left.then(
        lambda hits, dice: damage.after_attack(settings, ship, before, weapon, hits, dice, direct_hits)
    )


def conditions(settings: ShuttleSettings, harms: Odds[Harm]) -> Odds[str]:
    shuttle = craft(settings, "shuttle")
    chances = [(damage.condition(shuttle, now), p) for now, p in harms.items()]
    return Odds([*((condition, 0.0) for condition in CONDITIONS), *chances], "The shuttle")


def under_fire(
    settings: ShuttleSettings, start: Harm, shots: int, attack: int, tokens: Tokens, direct_hits: bool
) -> Odds[str]:
    """The shuttle after so many attacks. Fire is held once it is crippled."""
    shuttle = craft(settings, "shuttle")
    left = through(attack, shuttle.agility, tokens)

    @lru_cache
    def shot_at(before: Harm) -> Odds[Harm]:
        if damage.condition(shuttle, before) != "moving":
            return Odds([(before, 1.0)])
        return harm_after(settings, shuttle, before, Weapon("", attack), left, direct_hits)

    harms = Odds([(start, 1.0)])
    for _ in range(shots):
        harms = Odds((after, p * q) for before, p in harms.items() for after, q in shot_at(before).items())
    return conditions(settings, harms)


class ShuttleOdds:
    """The exact questions, as `scenario.odds` offers them."""

    def __init__(self, settings: ShuttleSettings) -> None:
        self._settings = settings

    @question
    def damage(
        self,
        attack: Pool,
        agility: Pool,
        focus: bool = False,
        lock: bool = False,
        defender_focus: bool = False,
        evade: bool = False,
    ) -> Odds[int]:
        """Damage from one attack. A lock rerolls every die that would not end as a hit. Criticals count as 1."""
        left = through(attack, agility, Tokens(focus, lock, defender_focus, evade))
        return Odds(((sum(hits), p) for hits, p in left.items()), "Damage")

    @question
    def cripple(
        self,
        shots: Annotated[int, Field(ge=0, le=100)],
        attack: Pool,
        damage_taken: Annotated[int, Field(ge=0)] = 0,
        focus: bool = False,
        lock: bool = False,
        direct_hits: bool = False,
    ) -> Odds[str]:
        """The shuttle after so many attacks, with no tokens of its own. Fire is held once it is crippled."""
        settings, shuttle = self._settings, craft(self._settings, "shuttle")
        if damage_taken > (most := shuttle.shields + shuttle.hull):
            raise KitError(f"'damage_taken' is {damage_taken}: must be from 0 to {most}.")
        return under_fire(settings, Harm(damage_taken), shots, attack, Tokens(focus, lock), direct_hits)
