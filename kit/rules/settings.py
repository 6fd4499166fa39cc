"""Settings fields with a label, range, rule and source: one definition for validation, controls and docs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, Field

from kit.core.caching import by_identity
from kit.core.frozen import Frozen

# Where a value comes from: the scenario's text, a gap in it, the base game (sure, or not),
# or the kit's own model for computer games.
Source = Literal["published", "ruling", "known", "assumed", "model"]
# What a club may settle for itself, and still be playing the author's scenario.
OPEN_TO_RULING: tuple[Source, ...] = ("ruling", "known", "assumed")


@dataclass(frozen=True)
class About:
    label: str
    rule: str = ""
    source: Source = "published"
    unit: str = ""
    low: float = 0
    high: float = 0
    readings: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def numbered_label(self) -> str:
        """The label, after its rule's number if it has one."""
        return f"{self.rule}: {self.label}" if self.rule else self.label

    def shown(self, value: Any) -> str:
        if isinstance(value, bool):
            return ("no", "yes")[value]
        return f"{value:g}" if isinstance(value, float) else str(self.readings.get(value, value))

    def measured(self, value: Any) -> str:
        return self.shown(value) + (self.unit if len(self.unit) < 2 else f" {self.unit}")

    def told(self, value: Any) -> str:
        return f"{self.label.rstrip('?')}: {self.measured(value)}"


def described(about: About, default: object = ..., **limits: Any) -> Any:
    info = Field(default, **limits)
    info.metadata.append(about)
    return info


def number(
    label: str,
    low: float,
    high: float,
    rule: str = "",
    source: Source = "published",
    *,
    unit: str = "",
    default: object = ...,
) -> Any:
    return described(About(label, rule, source, unit, low, high), default, ge=low, le=high)


def switch(label: str, rule: str = "", source: Source = "published", *, default: object = ...) -> Any:
    return described(About(label, rule, source), default)


def ruling(gap: str, rule: str, readings: Mapping[str, str]) -> Any:
    """A gap in the author's text, and each way to read it."""
    return described(About(gap, rule, "ruling", readings=readings))


def abouts(kind: type[BaseModel]) -> dict[str, About]:
    """The fields of a record that people may set."""
    fields = kind.model_fields.items()
    return {name: about for name, info in fields for about in info.metadata if isinstance(about, About)}


def differences(old: BaseModel, new: BaseModel) -> list[str]:
    """Each described field that differs, with its new value."""
    fields = ((about, getattr(old, name), getattr(new, name)) for name, about in abouts(type(new)).items())
    return [about.told(value) for about, was, value in fields if value != was]


def changed(old: BaseModel, new: BaseModel) -> dict[str, Any]:
    """The new value of each field that differs."""
    return {name: value for name, value in new if value != getattr(old, name)}


def open_to_ruling(kind: type[BaseModel]) -> list[str]:
    return [name for name, about in abouts(kind).items() if about.source in OPEN_TO_RULING]


@by_identity
def _hash(settings: BaseModel) -> int:
    """Worked out once, since most of the rules' caches are keyed by the settings."""
    return hash(tuple(vars(settings)[name] for name in type(settings).model_fields))


class Settings(Frozen):
    """Every number and ruling of a scenario. The values are in its TOML file."""

    width: float
    depth: float

    def __hash__(self) -> int:
        return _hash(self)

    def in_force(self) -> dict[str, Any]:
        """Each value as the rules' summaries quote it. One setting may overrule another."""
        return dict(self)
