"""A mission's numbers as flat, named settings, so that variants and sweeps treat it like any scenario."""

from functools import cache
from typing import Any

from pydantic import Field, create_model

from kit.core import words
from kit.rules.settings import number, switch
from kit.rulesets.custom.blocks.model import Model
from kit.rulesets.custom.mission import Mission, Number
from kit.rulesets.custom.parts.slots import SINGLE_DICE
from kit.rulesets.custom.rules import set_up
from kit.rulesets.custom.settings import MissionSettings, Ref
from kit.rulesets.custom.state import Battle


class _Played(MissionSettings):
    def followed(self, state: Battle, ref: Ref) -> Battle:
        """What `acts` calls after an action. Blocks reach the run of the game only through this."""
        return set_up.followed(state, ref)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (self.written, dict(self))


def _rebuilt(mission: Mission, values: dict[str, Any]) -> MissionSettings:
    return settings_of(mission).but(**values)


def _field(mission: Mission, found: Number) -> tuple[type, Any]:
    block, spec, value = found.block, found.slot.spec, found.slot.value
    if spec.type == "switch":
        return bool, switch(spec.label, source="model")
    units: dict[str, str] = {"length": mission.header.unit, "+": ""}
    unit, low, high = units.get(spec.unit, spec.unit), spec.low, spec.high
    if spec.unit == "length":
        high = min(high, max(value, mission.header.width, mission.header.depth))
    elif spec.unit == "+":
        high = max(value, SINGLE_DICE[getattr(block, "die", "D6")])
    elif spec.low < 0 <= value:
        low = 0
    kind = int if spec.type == "whole" else float
    if isinstance(block, Model):
        return kind, number(block.label(mission, found.slot.name), low, high, "", "model", unit=unit)
    label = f"{words.cut(block.title(mission), 44)}: {spec.label[:1].lower()}{spec.label[1:]}"
    return kind, number(label, low, high, mission.rule(block), unit=unit)


@cache
def settings_of(mission: Mission) -> MissionSettings:
    """The settings as the mission is written. Its table keeps its size, as its zones are drawn to fit."""
    size = {"width": mission.header.width, "depth": mission.header.depth}
    fields: dict[str, Any] = {name: _field(mission, found) for name, found in mission.numbers.items()}
    fields |= {name: (float, Field(ge=length, le=length)) for name, length in size.items()}
    kind = create_model("MissionSettings", __base__=_Played, **fields)
    kind.written = mission
    return kind(**size, **{name: found.slot.value for name, found in mission.numbers.items()})
