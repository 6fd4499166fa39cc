"""The values that a study tries for a setting, or for a side's style, and what they are called."""

import math
from dataclasses import dataclass
from typing import Any, get_args

from kit.bots.players import RANDOM
from kit.bots.studies import Case
from kit.core import words
from kit.core.errors import KitError, unknown
from kit.rules.settings import About, abouts
from kit.simulation.match import Match


@dataclass(frozen=True)
class Parameter:
    """Something that can be changed: a setting, or a side's style."""

    name: str
    about: About
    now: Any
    published: Any
    choices: tuple[Any, ...]  # none if it is a number
    whole: bool

    @property
    def label(self) -> str:
        unit = {'"': "inches"}.get(self.about.unit, self.about.unit)
        label = self.about.label.rstrip("?")
        return f"{label} ({unit})" if unit else label

    @property
    def is_doubtful(self) -> bool:
        """Whether it is a ruling or an assumption, and not the author's own number."""
        return self.about.source in ("ruling", "assumed", "model")

    @property
    def is_the_kits(self) -> bool:
        """Whether it belongs to the kit's own model for computer games."""
        return self.about.source == "model"

    def shown(self, value: Any) -> str:
        return self.about.measured(value)

    def told(self, value: Any) -> str:
        return self.about.told(value)

    def set_in(self, case: Case, value: Any) -> Case:
        """The case with this value as one more change."""
        label = f"{case.label}, {self.told(value)}" if case.label else self.told(value)
        return Case(label, {**case.changes, self.name: value})

    def rounded(self, value: float, step: float = 0) -> float:
        """The value to three figures, or to a round number that suits `step`."""
        if step:
            grain = 10 ** math.floor(math.log10(step)) / 2
            value = round(value / grain) * grain
        return round(value) if self.whole else float(f"{value:.{6 if step else 3}g}")

    def in_range(self, value: float) -> float:
        return min(self.about.high, max(self.about.low, value))

    def spaced(self, low: float, high: float, count: int) -> tuple[float, ...]:
        """Up to `count` values from `low` to `high`."""
        if self.choices:
            raise KitError(f"'{self.about.label}' is a choice, not a number.")
        if not self.about.low <= low < high <= self.about.high:
            limits = f"{self.about.low:g} to {self.about.high:g}"
            raise KitError(
                f"{self.about.label}: the range must run upwards, within {limits}. It is {low:g} to {high:g}."
            )
        step = (high - low) / (count - 1)
        values = (low, *(self.rounded(low + step * n, step) for n in range(1, count - 1)), high)
        return tuple(dict.fromkeys(round(value) if self.whole else float(value) for value in values))

    def usual_range(self) -> tuple[float, float]:
        """The range to try: all of a short one, or else 50% beyond the present and published values."""
        low, high, (least, most) = self.about.low, self.about.high, sorted((self.now, self.published))
        if high - low <= 12 or least <= 0:
            return low, high
        top = self.rounded(max(most * 1.5, most + 2), most / 4)
        return max(low, self.rounded(least / 2, least / 4)), min(high, top)

    def values(self, count: int) -> tuple[Any, ...]:
        return self.choices or self.spaced(*self.usual_range(), count)

    def around(self, steps: int) -> tuple[Any, ...]:
        """Every choice, or the number with so many steps of a quarter on each side of it."""
        if self.choices:
            return self.choices
        step = max(abs(self.now) / 4 or (self.about.high - self.about.low) / 10, self.whole)
        near = (self.rounded(self.now + n * step) if n else self.now for n in range(-steps, steps + 1))
        return tuple(dict.fromkeys(map(self.in_range, near)))

    def nudges(self) -> list[Any]:
        return [value for value in self.around(1) if value != self.now]


def parameters(match: Match) -> dict[str, Parameter]:
    settings, published, found = match.scenario.settings, match.scenario.as_published().settings, {}
    for name, about in abouts(type(settings)).items():
        now, kind = getattr(settings, name), type(settings).model_fields[name].annotation
        choices = (False, True) if kind is bool else tuple(about.readings) or get_args(kind)
        found[name] = Parameter(name, about, now, getattr(published, name), choices, kind is int)
    for side, styles in match.whole.styles.items():
        about = About(f"{words.capital(side)} style", source="model")
        choices = tuple(style for style in styles if style != RANDOM)
        found[side] = Parameter(side, about, match.styles[side], next(iter(styles)), choices, whole=False)
    return found


def parameter(match: Match, name: str) -> Parameter:
    if name not in (found := parameters(match)):
        raise unknown("setting", name, found)
    return found[name]
