"""The settings of a mission's game. `numbers` makes a subclass for each mission, with a field for each number."""

from functools import lru_cache
from typing import Any, ClassVar

from kit.core.caching import by_identity
from kit.rules.referee import Referee
from kit.rules.settings import Settings
from kit.rulesets.custom.mission import Mission


class MissionSettings(Settings):
    written: ClassVar[Mission]  # with the numbers of its file

    @property
    def mission(self) -> Mission:
        """The mission with these numbers."""
        return _mission(self)


Ref = Referee[MissionSettings]


@by_identity
def _mission(settings: MissionSettings) -> Mission:
    return _varied(settings.__class__, tuple(settings.__dict__.values()))


@lru_cache(maxsize=256)
def _varied(kind: type[MissionSettings], values: tuple[Any, ...]) -> Mission:
    return kind.written.with_numbers(dict(zip(kind.model_fields, values, strict=True)))
