"""The tools of the Whole games panel: the controls of each, and the study that it runs."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from kit.bots.studies import Axis, Balance, Case, Compare, Grid, Rank, Sweep
from kit.core import words
from kit.core.errors import KitError
from kit.display.prompts import Number, Pick
from kit.simulation.answers import SWEEP_VALUES, answer
from kit.simulation.findings import Experiment, Finding
from kit.simulation.match import Match
from kit.simulation.parameters import Parameter, parameter, parameters
from kit.simulation.scenario_check import CHECK_GAMES, check
from kit.simulation.who_wins import with_the_club

Inputs = Mapping[str, Any]  # the answers to a tool's asks
Asks = tuple[Number | Pick, ...]
NOTHING, CHECK = "", "Check my scenario"


@dataclass(frozen=True)
class Tool:
    intro: str
    games: int  # for each case, unless the user says otherwise
    findings: Callable[[Inputs, Experiment], Iterator[Finding]]
    asks: Callable[[Inputs, Match], Asks] = lambda inputs, match: ()
    cases: bool = True  # it plays more than one
    precision: float | None = None  # where it stops, unless the user gives a number of games


def _options(found: Mapping[str, Parameter]) -> dict[str, str]:
    return {name: each.about.numbered_label for name, each in found.items()}


def _question(inputs: Inputs, match: Match) -> Asks:
    titles = {title: title for title in match.whole.questions}
    return (Pick("question", "Question", inputs.get("question", next(iter(titles))), titles),)


def worth_changing(match: Match) -> str:
    """A number to open on: the first that the scenario's own questions vary, and that can still take effect."""
    numbers = {name: each for name, each in parameters(match).items() if not each.choices}
    studies = (match.whole.break_even, *match.whole.questions.values())
    swept = (
        s.setting if isinstance(s, Balance) else s.along.name if isinstance(s, Sweep) else s.across.name
        for s in studies
        if isinstance(s, Balance | Sweep | Grid)
    )
    offered = (numbers[name] for name in (*swept, *numbers) if name in numbers)
    in_time = (each for each in offered if not any(match.is_too_late(each.name, v) for v in each.nudges()))
    return next((each.name for each in in_time), next(iter(numbers)))


def _ranged(inputs: Inputs, match: Match, label: str, numbers_only: bool) -> Asks:
    """A setting and, if it is a number, the range to try. Each setting remembers its own range."""
    found = {name: each for name, each in parameters(match).items() if not (numbers_only and each.choices)}
    chosen = found[inputs.get("setting") or worth_changing(match)]
    pick = Pick("setting", label, chosen.name, _options(found))
    if chosen.choices:
        return (pick,)
    limits = chosen.about.low, chosen.about.high, chosen.whole
    ends = zip(("From", "To"), chosen.usual_range(), strict=True)
    return pick, *(
        Number(key := f"{end} {chosen.name}", end, inputs.get(key, usual), *limits) for end, usual in ends
    )


def _range(inputs: Inputs) -> tuple[float, float]:
    return inputs[f"From {inputs['setting']}"], inputs[f"To {inputs['setting']}"]


def _sweep_asks(inputs: Inputs, match: Match) -> Asks:
    others = {NOTHING: "Nothing else: draw a curve"} | _options(parameters(match))
    return *_ranged(inputs, match, "Sweep", False), Pick("other", "And", inputs.get("other", NOTHING), others)


def _sweep(inputs: Inputs, experiment: Experiment) -> Iterator[Finding]:
    found, other = parameters(experiment.match), inputs["other"]
    first = found[inputs["setting"]]
    along = Axis(first.name, first.choices or first.spaced(*_range(inputs), 5 if other else SWEEP_VALUES))
    return answer(Grid(along, Axis(other, found[other].around(2))) if other else Sweep(along), experiment)


def balanced(experiment: Experiment, setting: str, between: tuple[float, float] | None) -> Iterator[Finding]:
    found = parameter(experiment.match, setting)
    if found.choices:
        raise KitError(f"'{setting}' is a choice, not a number. Sweep it instead.")
    return answer(Balance(setting, *(between or found.usual_range())), experiment)


def compared(experiment: Experiment) -> Iterator[Finding]:
    """The published scenario against this one."""
    scenario = experiment.match.scenario
    published = replace(experiment.match, scenario=scenario.original)
    changes, listed = published.changes_to(scenario), list(scenario.changes())
    if "example" in changes:
        listed.append("your own forces and terrain")
    note = f"Your changes: {'; '.join(listed)}."
    if not changes:
        example = parameters(experiment.match)[worth_changing(experiment.match)]
        changes = {example.name: example.nudges()[-1]}
        note = f"You have changed nothing yet, so this is an example. {words.capital(example.told(*changes.values()))}."
    cases = Case("As published"), Case("Changed", changes)
    return answer(Compare(cases, note=note), replace(experiment, match=published))


def chosen(
    experiment: Experiment, sweep: str | None, balance: str | None, compare: bool
) -> Iterator[Finding]:
    """The study that `kit study` was asked for."""
    if sweep:
        return answer(Sweep(Axis(sweep)), experiment)
    if balance:
        return balanced(experiment, balance, None)
    return compared(experiment) if compare else check(experiment)


TOOLS = {
    "Who wins": Tool(
        "Two computer players play until each side’s chance is known to 2 in 100, or for as many games as you type.",
        2400,
        lambda _, experiment: with_the_club(experiment),
        cases=False,
        precision=0.02,
    ),
    CHECK: Tool(
        "The verdict comes first. A mend and the other answers take some minutes.",
        CHECK_GAMES,
        lambda _, experiment: check(experiment),
    ),
    "Questions": Tool(
        "What people ask about this scenario.",
        400,
        lambda inputs, experiment: answer(experiment.match.whole.questions[inputs["question"]], experiment),
        _question,
    ),
    "Compare": Tool(
        "The published scenario against your changes, on the same seeds.",
        1200,
        lambda _, experiment: compared(experiment),
    ),
    "Sweep": Tool("Try a range of one setting, or of two at once.", 400, _sweep, _sweep_asks),
    "Balance it": Tool(
        "Choose a setting, and the kit looks for the value that gives even chances.",
        600,
        lambda inputs, experiment: balanced(experiment, inputs["setting"], _range(inputs)),
        lambda inputs, match: _ranged(inputs, match, "Setting", True),
    ),
    "What matters": Tool(
        "Which of the rulings and assumptions does the result hang on?",
        400,
        lambda _, experiment: answer(Rank(), experiment),
    ),
}
