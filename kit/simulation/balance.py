"""The search for the value of one setting that gives even chances."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from kit.bots.studies import Balance, Measure
from kit.core import words
from kit.display.charts import Bands
from kit.simulation.estimates import Estimate
from kit.simulation.findings import Experiment, Finding, Run, with_interval
from kit.simulation.parameters import Parameter, parameter

COARSE, FINE = 7, 5  # values tried over the whole range, and then near the crossing
Curve = Mapping[float, Estimate]


@dataclass(frozen=True)
class Crossing:
    """Where a curve meets a level, and the stretch around it in which its band holds that level."""

    value: float
    low: float
    high: float


def crossing(curve: Curve, level: float, near: float) -> Crossing | None:
    """The crossing nearest to `near`, if there is any, with straight lines joining the values tried."""
    tried = sorted(curve)
    xs = np.linspace(tried[0], tried[-1], 2001)
    value, low, high = (np.interp(xs, tried, [curve[x][part] for x in tried]) - level for part in range(3))
    crosses = np.append(value[:-1] * value[1:] <= 0, value[-1] == 0)
    inside = np.flatnonzero(crosses | ((low <= 0) & (high >= 0)))
    if not inside.size:
        return None
    stretches = np.split(inside, np.flatnonzero(np.diff(inside) > 1) + 1)
    stretch = min(stretches, key=lambda each: (not crosses[each].any(), np.abs(xs[each] - near).min()))
    best = stretch[crosses[stretch]] if crosses[stretch].any() else stretch[[np.abs(value[stretch]).argmin()]]
    return Crossing(float(xs[best[len(best) // 2]]), float(xs[stretch[0]]), float(xs[stretch[-1]]))


def balance(study: Balance, experiment: Experiment) -> Iterator[Finding]:
    """Search for even chances: coarsely over the whole range, and then finely where they cross."""
    setting, measure = parameter(experiment.match, study.setting), experiment.measure(study.measure)
    level, tried = measure.even or 0, dict[tuple[str, float], Run]()
    wanted = {case.label: setting.spaced(study.low, study.high, COARSE) for case in study.cases}
    notes: tuple[str, ...] = ()
    quick = experiment.first_look()
    for stage, start, share in ((quick, 0, 0.25), (experiment, 0.25, 0.75)):
        places = [(case, value) for case in study.cases for value in wanted.get(case.label, ())]
        tries = [setting.set_in(case, value) for case, value in places]
        cases = {each.label: place for each, place in zip(tries, places, strict=True)}
        for done, runs, left_out in stage.play(tries):
            notes = notes or left_out
            for run in runs:
                case, value = cases[run.case.label]
                if stage is quick or run.results.games >= quick.games:
                    tried[case.label, value] = run
            curves: dict[str, dict[float, Estimate]] = {}
            for (label, value), run in tried.items():
                curves.setdefault(label, {})[value] = run.results.estimate(measure)
            finding = _finding(study, experiment, curves, notes) if curves else Finding(0)
            yield replace(finding, done=start + share * done, runs=tuple(tried[key] for key in sorted(tried)))
        wanted = {label: _closer(setting, curve, level) for label, curve in curves.items()}


def _closer(setting: Parameter, curve: Curve, level: float) -> tuple[float, ...]:
    found, tried = crossing(curve, level, setting.now), sorted(curve)
    if not found or len(tried) == 1:
        return (min(curve, key=lambda x: abs(curve[x].value - level)),)
    room = max((tried[-1] - tried[0]) / 30, setting.whole)
    return setting.spaced(max(tried[0], found.low - room), min(tried[-1], found.high + room), FINE)


def _finding(
    study: Balance, experiment: Experiment, curves: Mapping[str, Curve], notes: tuple[str, ...]
) -> Finding:
    setting, measure = parameter(experiment.match, study.setting), experiment.measure(study.measure)
    sentences, proposal = [], {}
    for label, curve in curves.items():
        sentence, value = _verdict(study, experiment, setting, curve, measure)
        sentences.append(f"{label}: {sentence}" if label else words.capital(sentence))
        if value is not None and not any(case.changes for case in study.cases if case.label == label):
            proposal = {study.setting: value}
    sentences[-1] += f" It is now {setting.shown(setting.now)}."
    chart = Bands(measure.title, setting.label, curves, measure.share, measure.even, setting.now)
    return Finding(0, (*sentences, *notes), (chart,), proposal=proposal)


def _rounded(found: Crossing, whole: bool, tried: list[float]) -> tuple[float, float, float]:
    """The value and its ends, rounded no finer than the interval warrants. Whole ends round inwards."""
    if whole:
        near = round(found.value)
        return near, min(near, math.ceil(found.low - 1e-6)), max(near, math.floor(found.high + 1e-6))
    places = -math.floor(math.log10(max((found.high - found.low) / 3, (tried[-1] - tried[0]) / 100)))
    value, low, high = (
        min(max(round(x, places) + 0, tried[0]), tried[-1]) for x in (found.value, found.low, found.high)
    )
    return value, low, high


def _verdict(
    study: Balance, experiment: Experiment, setting: Parameter, curve: Curve, measure: Measure
) -> tuple[str, float | None]:
    level, tried, name = measure.even or 0, sorted(curve), f"“{setting.about.label}”"
    found = crossing(curve, level, setting.now)
    ends = f"from {setting.shown(tried[0])} to {setting.shown(tried[-1])}"
    even = "chances are even" if measure.share else f"{measure.label} is {level:g}"
    if not found:
        nearest = min(curve, key=lambda x: abs(curve[x].value - level))
        figure = with_interval(curve[nearest], measure)
        there = f"The nearest is {setting.shown(nearest)}, where {measure.label} is {figure}."
        return f"there is no value of {name} {ends} at which {even}. {there}", None
    if (found.low, found.high) == (tried[0], tried[-1]):
        return f"as far as these games can tell, {even} at every value of {name} {ends}.", None
    below, above = math.floor(found.value), math.floor(found.value) + 1
    if setting.whole and below < found.low and found.high < above and {below, above} <= curve.keys():
        steps = (f"{with_interval(curve[x], measure)} at {setting.shown(x)}" for x in (below, above))
        either_side = f"{measure.label} is {' and '.join(steps)}"
        return f"there is no whole value of {name} at which {even}: {either_side}.", None
    value, low, high = _rounded(found, setting.whole, tried)
    reads = f", {study.reads(experiment.match.scenario.settings, value)}" if study.reads else ""
    beyond = ", or beyond the range tried" if found.low == tried[0] or found.high == tried[-1] else ""
    interval = f"{setting.shown(low)} to {setting.shown(high)}{beyond}"
    if low == high:
        interval = f"and at no other value nearby{beyond}"
    return f"{even} with {name} at about {setting.shown(value)} ({interval}){reads}.", value
