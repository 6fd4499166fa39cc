"""The settings of a mission's game. `numbers` makes a subclass for each mission, with a field for each number."""

from functools import lru_cache
from typing import Any, ClassVar

from kit.rules.referee import Referee
from kit.rules.settings import Settings
from kit.rulesets.custom.mission import Mission


class MissionSettings(Settings):
    written: ClassVar[Mission]  # with the numbers of its file

    @property
    def mission(self) -> Mission:
        """The mission with these numbers."""
        return _varied(self.__class__, tuple(self.__dict__.values()))


Ref = Referee[MissionSettings]


@lru_cache(maxsize=256)
def _varied(kind: type[MissionSettings], values: tuple[Any, ...]) -> Mission:
    return kind.written.with_numbers(dict(zip(kind.model_fields, values, strict=True)))
