"""What a Scenario needs of a custom mission: its words, its index of rules, and its file."""

from typing import Any

from kit.core import words
from kit.core.errors import KitError
from kit.core.frozen import checked
from kit.rulesets.custom import mission_file
from kit.rulesets.custom.mission import Mission
from kit.rulesets.custom.numbers import settings_of
from kit.rulesets.custom.parts.block import TABLE_RULE
from kit.rulesets.custom.screen.vocabulary import asked_as, glossary
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Forces
from kit.scenario.vocabulary import IndexEntry, Vocabulary


def vocabulary(mission: Mission) -> Vocabulary:
    index = {
        TABLE_RULE: IndexEntry(title="The table", topic="Table", words="size, edge, terrain, impassable")
    }
    for block in (block for block in mission.blocks if block.numbered):
        title = words.cut(words.capital(block.title(mission)), 80)
        index[mission.rule(block)] = IndexEntry(
            title=title, topic=block.topic, words=asked_as(mission, block)
        )
    return Vocabulary(index=index, glossary=glossary(mission))


def read(data: dict[str, Any], name: str) -> tuple[MissionSettings, Forces]:
    """A mission's settings and example. A saved game also has the numbers and forces that it was played with."""
    mission = mission_file.from_data(
        {k: v for k, v in data.items() if k not in ("settings", "example")}, name
    )
    mission.check_names(name)
    usual, given = settings_of(mission), data.get("settings", {})
    if not isinstance(given, dict):
        raise KitError(f"{name}: 'settings' should be keys with their values.")
    settings = checked(type(usual), dict(usual) | given, f"{name}, [settings]")
    return settings, checked(
        Forces, data["example"], f"{name}, [example]"
    ) if "example" in data else mission.forces
