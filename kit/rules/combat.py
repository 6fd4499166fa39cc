"""The base class for the moving and fighting that a scenario leaves to its base game."""

from typing import Any, Self

from kit.rules.referee import Referee


class Combat:
    """A ruleset's subclass has a method for each such place, which leaves it to the players and their rulebook.

    A game with a computer player is given the ruleset's `stand_in`, which overrides them with the kit's own model.
    """

    @classmethod
    def of(cls, ref: Referee[Any]) -> Self:
        """The stand-in that this game was given, or else the players' rulebook."""
        return ref.stand_in if isinstance(ref.stand_in, cls) else cls()
