"""The chance of each outcome."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from html import escape
from typing import Any, TypeVar

from kit.core import words
from kit.display.charts import Bars, chance_bars
from kit.rules.dice import Dice
from kit.rules.dice_sources import every_outcome

K = TypeVar("K", bound=Hashable)
L = TypeVar("L", bound=Hashable)


class Odds(Mapping[K, float]):
    """A mapping of outcome to probability. `samples` is None when it is exact."""

    def __init__(
        self, chances: Iterable[tuple[K, float]], title: str = "", samples: int | None = None
    ) -> None:
        merged: defaultdict[Any, float] = defaultdict(float)
        for outcome, chance in chances:
            merged[outcome] += chance
        counted = all(isinstance(outcome, int | float) for outcome in merged)
        self._chances = {k: p for k, p in sorted(merged.items()) if p > 0} if counted else dict(merged)
        self.title, self.samples = title, samples

    def __getitem__(self, outcome: K) -> float:
        """A number that cannot come up has a chance of 0. Any other unknown outcome is a KeyError."""
        return self._chances.get(outcome, 0.0) if isinstance(outcome, int | float) else self._chances[outcome]

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._chances

    def __iter__(self) -> Iterator[K]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    @property
    def mean(self: "Odds[int] | Odds[float]") -> float:
        return sum(outcome * chance for outcome, chance in self.items())

    @property
    def basis(self) -> str:
        if self.samples is None:
            return "exact"
        within = 100 / math.sqrt(self.samples)
        return f"simulated {self.samples:,} times, each within {within:.1f} percentage points at 95%"

    def named(self, title: str) -> "Odds[K]":
        return Odds(self.items(), title, self.samples)

    def then(self, step: Callable[[K, Dice], L]) -> "Odds[L]":
        """The odds after one more rule. Equal outcomes merge, so long chains stay small."""

        def after(outcome: K) -> Iterator[tuple[L, float]]:
            return every_outcome(lambda dice: step(outcome, dice))

        chances = ((new, p * q) for old, p in self.items() for new, q in after(old))
        return Odds(chances, self.title, self.samples)

    def bars(self) -> Bars:
        return chance_bars(self.title, self)

    def __repr__(self) -> str:
        chances = ", ".join(f"{outcome!r}: {words.percent(p)}" for outcome, p in self.items())
        return f"{self.title or 'Odds'} ({self.basis}): {chances}"

    def _repr_html_(self) -> str:
        top = max(self.values())
        rows = "".join(
            f"<tr><th>{escape(str(outcome))}</th><td>{escape(words.percent(p))}</td>"
            f'<td><div style="width:{240 * p / top:.0f}px;height:12px;background:#3b92c9"></div></td></tr>'
            for outcome, p in self.items()
        )
        caption = f"<caption>{escape(self.title or 'Odds')} ({self.basis})</caption>"
        return f'<table class="mathjax_ignore">{caption}{rows}</table>'
