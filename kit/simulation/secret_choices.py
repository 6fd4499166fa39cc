"""Solving a secret choice: each side's best blend, and what a predictable player gives away."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from itertools import product
from random import Random
from typing import Any, Self

import numpy as np

from kit.bots import playout
from kit.bots.secret_choices import Dilemma, Option
from kit.bots.studies import Case, Measure, Secret, wins
from kit.core.errors import KitError
from kit.rules.scatter import Floats
from kit.simulation import blends, runs
from kit.simulation.estimates import Estimate
from kit.simulation.findings import Experiment, Finding, Run
from kit.simulation.match import Match
from kit.simulation.results import Results
from kit.simulation.secret_findings import NIL, SecretChoice, Solution

Blend = tuple[tuple[Option, float], ...]


@dataclass(frozen=True)
class _Committed(Match):
    """A match in which each side first draws one option from its blend."""

    blends: Mapping[str, Blend] = field(default_factory=dict)

    @classmethod
    def like(cls, match: Match, blends: Mapping[str, Blend]) -> Self:
        return cls(**{part.name: getattr(match, part.name) for part in fields(match)}, blends=blends)

    def played_until(self, secret: Secret, seed: int) -> Any:
        """The first state in which the choice is due, in one game. None if the game ends first."""
        settings, rng, found = self.scenario.settings, Random(f"{seed}/1/players"), []
        take = playout.silently(self.scenario.rules, settings, f"{seed}/1")

        def watched(state: Any) -> Any:
            if state.over or not secret.is_due(settings, state):
                return state
            found.append(state)
            return state.but(over=True)  # which stops the players

        self._play(watched(self._start(rng)), rng, lambda state, move: watched(take(state, move)))
        return found[0] if found else None

    def _play(self, state: Any, rng: Random, take: playout.Take) -> Any:
        players = self.players()
        for side, blend in self.blends.items():
            [(option, _)] = rng.choices(blend, [share for _, share in blend])
            for move in option.moves:
                state = take(state, move)
            if option.plays:
                players[side] = partial(option.plays, players[side])
        return playout.play_out(self.scenario.rules, self.scenario.settings, state, players, rng, take)


def findings(secret: Secret, experiment: Experiment) -> Iterator[Finding]:
    """The share done, while there are games to play, and then the `SecretChoice`."""
    games, seed = runs.checked_size(experiment.games, experiment.seed)
    match, whence = _at_the_choice(secret, experiment.match.changed(secret.changes), seed)
    dilemma = secret.pose(match.scenario.settings, match.view)
    if not (dilemma.options and dilemma.answers):
        raise KitError("There is nothing to choose between in this position.")
    if dilemma.odds is None:
        trial = _Trial(secret, dilemma, replace(experiment, match=match, games=games, seed=seed))
        solution = yield from trial.solved()
    else:
        solution = _exact(dilemma)
    yield SecretChoice.of(secret, dilemma, match, solution, whence)


def _at_the_choice(secret: Secret, match: Match, seed: int) -> tuple[Match, str]:
    """The match from the next moment at which the choice is made, and where that position came from."""
    settings, view = match.scenario.settings, match.view
    if found := _Committed.like(match, {}).played_until(secret, seed):
        played = (
            f"The table is {match.scenario.rules.turn} {found.turn} of a simulated game, with seed {seed}."
        )
        return replace(match, view=found), played if found.turn != (view.turn if view else 0) else ""
    if view is not None and not secret.afresh:
        raise KitError("That choice does not come up again in this game. Slide its replay back to before it.")
    if view is not None and secret.afresh:
        again = replace(match, view=secret.afresh(settings, view))
        found = _Committed.like(again, {}).played_until(secret, seed)
    if not found:
        raise KitError("That choice never comes up with these rules and forces.")
    return replace(
        match, view=found
    ), "That game is past the choice, so its forces and table were set up afresh."


def _exact(dilemma: Dilemma) -> Solution:
    shape, odds = (len(dilemma.options), len(dilemma.answers)), dilemma.odds or ()
    if [len(row) for row in odds] != [shape[1]] * shape[0] or not np.isfinite(odds).all():
        raise KitError("A secret choice's odds need a number for each option against each answer.")
    table, names = np.array(odds, dtype=float), [answer.part for answer in dilemma.answers]
    parts = [names.index(name) for name in names]
    best, alone = blends.both(table, parts), blends.guaranteed(table, parts).round(9)
    habit = int(alone.argmax())
    figures = best.value, float(alone[habit]), max(0.0, round(best.value - float(alone[habit]), 7))
    value, habitual, gain = (Estimate(figure, figure, figure) for figure in figures)
    return Solution(best.rows, best.columns, habit, value, habitual, gain)


class _Trial:
    """A blend is fitted to some games. All that is said of it is then measured on others."""

    def __init__(self, secret: Secret, dilemma: Dilemma, experiment: Experiment) -> None:
        self.side, self.dilemma, self.experiment, self.played = secret.side, dilemma, experiment, 0
        self.budget = secret.cases * experiment.games / 2  # the games of each stage
        self.measure: Measure = secret.measure or wins(secret.side)

    def solved(self) -> Generator[Finding, None, Solution]:
        options, answers = self.dilemma.options, self.dilemma.answers
        pairs = list(product(map(_always, options), answers))
        fitted = yield from self._play(pairs, self.experiment.seed, 0)
        figures = [[self.measure.of(game) for game in each.outcomes] for each in fitted]
        games = np.reshape(figures, (len(options), len(answers), -1)).astype(float)
        rows, columns = blends.steadied(games, self.experiment.seed)
        means = games.mean(axis=-1)
        habit = int(np.where(rows > 0, means.min(axis=1), -np.inf).argmax())
        ways = self._ways(rows, habit)
        pairs = list(product(ways.values(), answers))
        fresh = yield from self._play(pairs, self.experiment.seed + 1, 0.5)
        mixed, fixed = fresh[: len(answers)], fresh[-len(answers) :]
        value, habitual = (_least([each.estimate(self.measure) for each in way]) for way in (mixed, fixed))
        labels = (f"{way}, against {answer.name}" for way, answer in product(ways, answers))
        return Solution(
            rows,
            columns,
            habit,
            value,
            habitual,
            self._gain(mixed, fixed, value.value - habitual.value) if len(ways) > 1 else NIL,
            tuple(Run(Case(label), each) for label, each in zip(labels, fresh, strict=True)),
            fitted[0].games,
            self.played,
        )

    def _ways(self, shares: Floats, habit: int) -> dict[str, Blend]:
        """The blend and the habit, unless they are the same."""
        options = self.dilemma.options
        blend = tuple((each, share) for each, share in zip(options, shares.tolist(), strict=True) if share)
        always = {f"Always {options[habit].name}": _always(options[habit])}
        return {"The blend": blend, **always} if len(blend) > 1 else always

    def _gain(self, mixed: Sequence[Results], fixed: Sequence[Results], value: float) -> Estimate:
        """The blend's worst case less the habit's, from the game-by-game differences of each pair of answers."""
        gains = [_least([mine.gain_over(theirs, self.measure) for mine in mixed]) for theirs in fixed]
        return Estimate(value, max(gain.low for gain in gains), max(gain.high for gain in gains))

    def _play(
        self, pairs: Sequence[tuple[Blend, Option]], seed: int, start: float
    ) -> Generator[Finding, None, list[Results]]:
        match, each = self.experiment.match, max(2, round(self.budget / len(pairs)))
        each = min(each, runs.MOST_GAMES)
        other = next(side for side in match.scenario.sides if side != self.side)
        matches = [
            _Committed.like(match, {self.side: blend, other: _always(answer)}) for blend, answer in pairs
        ]
        results: list[Results] = []
        for results in runs.run(matches, each, seed, self.experiment.executor):
            if trouble := next((cell.trouble for cell in results if cell.trouble), ""):
                raise KitError(trouble)
            games = sum(cell.games for cell in results)
            yield Finding(start + 0.49 * games / each / len(pairs), played=self.played + games)
        self.played += each * len(pairs)
        return results


def _always(option: Option) -> Blend:
    return ((option, 1.0),)


def _least(estimates: Sequence[Estimate]) -> Estimate:
    return Estimate(*map(min, zip(*estimates, strict=True)))
