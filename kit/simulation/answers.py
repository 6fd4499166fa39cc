"""Each kind of study: the cases that it plays, its chart, and the sentences that read it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise, product
from typing import Any

from kit.bots.studies import Axis, Balance, Case, Compare, Grid, Measure, Rank, Secret, Study, Sweep
from kit.core import words
from kit.core.errors import KitError
from kit.display.charts import Bands, Chart, Span, Spans, Tiles
from kit.simulation import secret_choices
from kit.simulation.balance import balance
from kit.simulation.estimates import Estimate
from kit.simulation.findings import Experiment, Finding, Run, cautions, change, figure, with_interval
from kit.simulation.parameters import Parameter, parameter, parameters

Reading = tuple[Sequence[str], Chart]  # the sentences and the chart for some runs
SWEEP_VALUES, GRID_VALUES, MOST_RANKED = 7, 4, 12


def answer(study: Study, experiment: Experiment) -> Iterator[Finding]:
    """Findings that sharpen as more games are played. The last is the whole answer."""
    measure = experiment.measure(study.measure)
    match study:
        case Balance():
            findings = balance(study, experiment)
        case Compare():
            findings = _played(experiment, study.cases, partial(_compared, measure))
        case Sweep():
            findings = _sweep(study, experiment, measure)
        case Grid():
            findings = _grid(study, experiment, measure)
        case Rank():
            findings = _rank(study, experiment, measure)
        case Secret():
            findings = secret_choices.findings(study, experiment)
    for finding in findings:
        note = [study.note] if study.note and finding.sentences else []
        yield replace(finding, sentences=(*finding.sentences, *cautions(finding, experiment, measure), *note))


def _played(
    experiment: Experiment, cases: Sequence[Case], read: Callable[[list[Run]], Reading]
) -> Iterator[Finding]:
    for done, runs, left_out in experiment.play(cases):
        if runs:
            sentences, chart = read(runs)
            yield Finding(done, (*sentences, *left_out), (chart,), tuple(runs))
        else:
            yield Finding(done)


def _gain(gain: Estimate, measure: Measure) -> str:
    if gain.low == gain.high == 0:
        return "nil in every game"
    text = change(gain, measure)
    return f"{text}, which is within the noise" if gain.covers(0) else text


def _compared(measure: Measure, runs: list[Run]) -> Reading:
    first, *others = runs
    estimates = {run.case.label: run.results.estimate(measure) for run in runs}
    spans = tuple(
        Span(label, *estimate, with_interval(estimate, measure)) for label, estimate in estimates.items()
    )
    best = max(estimates, key=lambda label: estimates[label].value)
    gains = [(run.case.label, run.results.gain_over(first.results, measure)) for run in others]
    if len(runs) <= 2:
        figures = (f"{with_interval(each, measure)} for “{label}”" for label, each in estimates.items())
        lead = f"{words.capital(measure.label)} is {' and '.join(figures)}."
        more = [
            f"Game for game on the same seeds, the difference is {_gain(gain, measure)}." for _, gain in gains
        ]
    else:
        top = next(run.results for run in runs if run.case.label == best)
        level = [
            run for run in runs if run.results is not top and top.gain_over(run.results, measure).covers(0)
        ]
        lead = f"{words.capital(measure.label)} is highest for “{best}”, at {with_interval(estimates[best], measure)}."
        if level:
            lead += f" These games cannot tell it from {words.listed((f'“{r.case.label}”' for r in level), 'or')}."
        clear = [f"“{label}”, {change(gain, measure)}" for label, gain in gains if not gain.covers(0)]
        rest = ["the rest are within the noise" if clear else "all are within the noise"]
        each = "; ".join(clear if len(clear) == len(gains) else clear + rest)
        more = [f"Against “{first.case.label}” on the same seeds: {each}."]
    chart = Spans(measure.title, spans, (0, 1) if measure.share else None, measure.even)
    return [lead, *more], chart


def _values(experiment: Experiment, axis: Axis, count: int) -> tuple[Parameter, tuple[Any, ...]]:
    found = parameter(experiment.match, axis.name)
    return found, axis.values or found.values(count)


def _sweep(study: Sweep, experiment: Experiment, measure: Measure) -> Iterator[Finding]:
    along, values = _values(experiment, study.along, SWEEP_VALUES)
    cases = [along.set_in(case, value) for case, value in product(study.cases, values)]
    line_of = {along.set_in(case, value).label: case.label for case, value in product(study.cases, values)}

    def lines_of(runs: Sequence[Run]) -> dict[str, dict[float, Run]]:
        lines: dict[str, dict[float, Run]] = {}
        for run in runs:
            lines.setdefault(line_of[run.case.label], {})[run.case.changes[along.name]] = run
        return lines

    def worth_more(runs: Sequence[Run]) -> list[Case]:
        return [run.case for line in lines_of(runs).values() for run in _near_crossing(line, measure)]

    def read(runs: list[Run]) -> Reading:
        lines = lines_of(runs)
        curves = {
            name: {x: run.results.estimate(measure) for x, run in line.items()}
            for name, line in lines.items()
        }
        sentences = [_trend(name, along, line, measure) for name, line in lines.items()]
        chart = Bands(measure.title, along.label, curves, measure.share, measure.even, along.now)
        return [_leaders(along, curves, measure), *sentences] if len(lines) > 1 else sentences, chart

    if along.choices:
        return _played(experiment, cases, partial(_compared, measure))
    if measure.even is None or experiment.first_look().games == experiment.games:
        return _played(experiment, cases, read)
    return _in_two_passes(experiment, cases, read, worth_more)


def _near_crossing(line: dict[float, Run], measure: Measure) -> list[Run]:
    """The runs on either side of where a line crosses even, and any that may be even. With no crossing, all."""
    level, runs = measure.even or 0, [line[x] for x in sorted(line)]
    figures = {run.results: run.results.estimate(measure) for run in runs}
    beside = {
        each
        for pair in pairwise(figures)
        if (figures[pair[0]].value > level) != (figures[pair[1]].value > level)
        for each in pair
    }
    return [run for run in runs if not beside or run.results in beside or figures[run.results].covers(level)]


def _in_two_passes(
    experiment: Experiment,
    cases: Sequence[Case],
    read: Callable[[list[Run]], Reading],
    worth_more: Callable[[Sequence[Run]], list[Case]],
) -> Iterator[Finding]:
    """A first look at every case, and then all the games for those that are worth them."""
    tried: dict[str, Run] = {}
    notes: tuple[str, ...] = ()
    for stage, start, share in ((experiment.first_look(), 0, 0.4), (experiment, 0.4, 0.6)):
        for done, runs, left_out in stage.play(cases):
            notes = notes or left_out
            for run in runs:
                if run.results.games >= tried.get(run.case.label, run).results.games:
                    tried[run.case.label] = run
            if not tried:
                yield Finding(start + share * done)
                continue
            sentences, chart = read([*tried.values()])
            yield Finding(start + share * done, (*sentences, *notes), (chart,), tuple(tried.values()))
        cases = worth_more([*tried.values()])


def _trend(name: str, along: Parameter, line: dict[float, Run], measure: Measure) -> str:
    ranked = sorted(line, key=lambda x: line[x].results.estimate(measure).value)
    least, most = line[ranked[0]].results, line[ranked[-1]].results
    low, high = (figure(each.estimate(measure).value, measure) for each in (least, most))
    what = f"{name}: {measure.label}" if name else words.capital(measure.label)
    tried = f"from {along.shown(min(line))} to {along.shown(max(line))}, between these players"
    if low == high:
        return f"{what} is {low} with “{along.about.label}” {tried}."
    if most.gain_over(least, measure).covers(0):
        return f"{what} stays from {low} to {high} with “{along.about.label}” {tried}, which is within the noise."
    lowest, highest = along.shown(ranked[0]), along.shown(ranked[-1])
    return f"{what} runs from {low}, with “{along.about.label}” at {lowest}, to {high} at {highest}."


def _leaders(along: Parameter, curves: dict[str, dict[float, Estimate]], measure: Measure) -> str:
    def leader(x: float) -> str:
        ranked = sorted((line[x], name) for name, line in curves.items() if x in line)
        clear = len(ranked) == 1 or ranked[-1][0].low > ranked[-2][0].high
        return f"highest for “{ranked[-1][1]}”" if clear else "about the same for the leading lines"

    xs = sorted({x for line in curves.values() for x in line})
    stretches = [(name, list(group)) for name, group in groupby(xs, leader)]
    if len(stretches) == 1:
        return f"{words.capital(measure.label)} is {stretches[0][0]} at every value tried."
    told = (
        f"{name} at {' to '.join(dict.fromkeys(map(along.shown, (at[0], at[-1]))))}" for name, at in stretches
    )
    return f"{words.capital(measure.label)} is {words.listed(told)}."


def _axis_labels(axis: Parameter, values: Sequence[Any]) -> tuple[str, tuple[str, ...]]:
    return axis.label, tuple(f"{axis.shown(v)} (now)" if v == axis.now else axis.shown(v) for v in values)


def _grid(study: Grid, experiment: Experiment, measure: Measure) -> Iterator[Finding]:
    if study.across.name == study.up.name:
        raise KitError("Choose two different things to sweep.")
    (across, xs), (up, ys) = (
        _values(experiment, study.across, GRID_VALUES),
        _values(experiment, study.up, GRID_VALUES),
    )
    places = {
        f"{across.told(x)}; {up.told(y)}": (i, j) for (i, x), (j, y) in product(enumerate(xs), enumerate(ys))
    }
    cases = [Case(label, {across.name: xs[i], up.name: ys[j]}) for label, (i, j) in places.items()]

    def read(runs: list[Run]) -> Reading:
        estimates = {run.case.label: run.results.estimate(measure) for run in runs}
        least, *_, most = sorted([*estimates] * 2, key=lambda label: estimates[label].value)
        low, high = (0, 1) if measure.share else (estimates[least].value, estimates[most].value)
        if measure.side == experiment.match.scenario.sides[1]:  # a full shade is the first side's colour
            low, high = high, low
        tiles = {
            places[label]: (
                (each.value - low) / (high - low or 1),
                with_interval(each, measure).replace(" (", "\n("),
            )
            for label, each in estimates.items()
        }
        ends = (f"{figure(estimates[label].value, measure)} ({label})" for label in (least, most))
        sentences = [f"{words.capital(measure.label)} runs from {' to '.join(ends)}."]
        if (level := measure.even) is not None:
            nearest = min(estimates, key=lambda label: abs(estimates[label].value - level))
            sentences.append(f"Nearest to even, at {with_interval(estimates[nearest], measure)}: {nearest}.")
        axes = _axis_labels(across, xs), _axis_labels(up, ys)
        return sentences, Tiles(measure.title, *axes, tiles, {places[label]: label for label in estimates})

    return _played(experiment, cases, read)


def _rank(study: Rank, experiment: Experiment, measure: Measure) -> Iterator[Finding]:
    doubtful = [
        each
        for each in parameters(experiment.match).values()
        if each.is_doubtful and each.name not in experiment.match.styles
    ]
    chosen = [parameter(experiment.match, name) for name in study.only] or doubtful
    cases = [Case(each.told(value), {each.name: value}) for each in chosen for value in each.nudges()]

    def read(runs: list[Run]) -> Reading:
        base, *others = runs
        if base.case.changes or not others:
            raise KitError("The computer players cannot play this, or any change to it.")
        gains = [(run.case, run.results.gain_over(base.results, measure)) for run in others]
        largest: dict[str, tuple[Case, Estimate]] = {}
        for case, gain in sorted(gains, key=lambda each: -abs(each[1].value)):
            largest.setdefault(next(iter(case.changes)), (case, gain))
        ranked = list(largest.values())
        clear = [(case, gain) for case, gain in ranked if not gain.covers(0)]
        idle = sum(gain.low == gain.high == 0 for _, gain in ranked)
        lead = f"Nothing moves {measure.label} beyond the noise."
        if clear:
            lead = f"“{clear[0][0].label}” moves {measure.label} most: {change(clear[0][1], measure)}."
        sentences = [
            lead,
            f"As things stand it is {with_interval(base.results.estimate(measure), measure)}. "
            f"Of {len(ranked)} rulings and "
            f"assumptions, {len(clear)} move it clearly, and {idle} changed no game's result between these players.",
            "Each ruling is tried in its other readings, and each number a quarter lower and higher. With so many "
            "tried, one or two may stand out by luck.",
        ]
        spans = tuple(Span(case.label, *gain, change(gain, measure)) for case, gain in ranked[:MOST_RANKED])
        return sentences, Spans(f"The largest changes in {measure.label}", spans, level=0)

    return _played(experiment, [Case("As things stand"), *cases], read)
