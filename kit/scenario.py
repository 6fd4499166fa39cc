"""A scenario: a ruleset, with the numbers, words and example from a TOML file."""

import os
import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, Literal

from pydantic import Field

from kit import rulesets
from kit.files import BUNDLED, read_text
from kit.rules.errors import KitError, unknown
from kit.rules.frozen import Frozen, checked
from kit.rules.ruleset import Ruleset
from kit.rules.settings import Settings, differences

FORMAT, MOST_BYTES = 1, 1_000_000


class _File(Frozen):
    format: Literal[1]
    ruleset: str
    title: str = Field(min_length=1)
    game: str
    credit: str
    story: str
    goal: str
    settings: dict[str, Any]
    rules: dict[str, str]
    example: dict[str, Any]


@dataclass(frozen=True, repr=False)
class Scenario:
    """Made by `kit.load`."""

    _file: _File = field(compare=False)
    settings: Any
    example: Any

    def __repr__(self) -> str:
        return f"<{self.title}, for {self.game}>"

    @property
    def ruleset(self) -> str:
        return self._file.ruleset

    @property
    def title(self) -> str:
        return self._file.title

    @property
    def game(self) -> str:
        return self._file.game

    @property
    def credit(self) -> str:
        return self._file.credit

    @property
    def briefing(self) -> tuple[str, str]:
        """The story, and how to win."""
        return self._filled(self._file.story), self._filled(self._file.goal)

    @property
    def summaries(self) -> dict[str, str]:
        """Each numbered rule in a sentence or two, with this scenario's own numbers."""
        return {number: self._filled(text) for number, text in self._file.rules.items()}

    @property
    def rules(self) -> Ruleset[Any, Any, Any]:
        return rulesets.find(self.ruleset)

    @property
    def sides(self) -> tuple[str, ...]:
        return self.rules.sides

    @property
    def odds(self) -> Any:
        """The scenario's exact questions."""
        return self.rules.odds(self.settings)

    def variant(self, **settings: object) -> "Scenario":
        """The same scenario with some settings or rulings changed."""
        return replace(self, settings=self.settings.edited(**settings))

    def changes(self) -> list[str]:
        """How its settings differ from the bundled ones, in words."""
        return differences(_bundled_settings(self.ruleset), self.settings)

    def to_data(self) -> dict[str, Any]:
        parts = {"settings": self.settings, "example": self.example}
        return self._file.model_dump() | {name: part.model_dump(mode="json") for name, part in parts.items()}

    def _filled(self, text: str) -> str:
        return Template(text).safe_substitute({k: str(v).removesuffix(".0") for k, v in self.settings})


def bundled() -> list[str]:
    """The names that `load` knows."""
    return [name for name in rulesets.names() if _published(name).is_file()]


def _published(name: str) -> Path:
    return BUNDLED / "scenarios" / f"{name}.toml"


@cache
def _bundled_settings(ruleset: str) -> Settings:
    settings: Settings = load(ruleset).settings
    return settings


def _read(path: Path) -> dict[str, Any]:
    return _parsed(read_text(path, MOST_BYTES), path.name)


def _parsed(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise KitError(f"{name} is not valid TOML: {error}.") from None


def load(scenario: str | os.PathLike[str]) -> Scenario:
    """A bundled scenario by name, or any scenario by the path of its TOML file."""
    path = _published(str(scenario)) if scenario in bundled() else Path(scenario)
    if not path.suffix and not path.is_file():
        raise unknown("scenario", scenario, bundled())
    return from_data(_read(path), path.name)


def from_text(text: str, name: str) -> Scenario:
    return from_data(_parsed(text, name), name)


def from_data(data: dict[str, Any], name: str) -> Scenario:
    """Whatever the data leaves out is as published, so old files outlive new settings."""
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise KitError(f"{name} is in scenario format {data['format']}. Open it with a newer kit.")
    data = data | {"ruleset": str(data.get("ruleset")).strip().lower()}
    if data["ruleset"] not in bundled():
        raise KitError(f"{name}: 'ruleset' must name one of: {', '.join(bundled())}.")
    published = _read(_published(data["ruleset"]))
    file = checked(_File, published | data, name)
    file = file.but(rules=published["rules"] | file.rules)
    rules = rulesets.find(file.ruleset)
    settings = checked(rules.settings, published["settings"] | file.settings, f"{name}, [settings]")
    example = checked(rules.example, file.example, f"{name}, [example]")
    for unit in example.units:
        if unit.side not in rules.sides:
            raise KitError(f"{name}, {unit.name}: {unknown('side', unit.side, rules.sides)}")
    return Scenario(file, settings, example)
