"""The rules that never came up in any log, and the settings whose change altered no game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kit.bots.studies import Case
from kit.core import words
from kit.play.game import Game
from kit.rules.army_lists import some
from kit.rules.referee import UMPIRE
from kit.scenario.definition import Scenario
from kit.simulation import claims
from kit.simulation.assumptions import Screen
from kit.simulation.findings import Claim, Experiment, Run
from kit.simulation.match import Match
from kit.simulation.parameters import Parameter
from kit.simulation.stages import Stage, Stages

SET_UP = ("Setting up", "Table", "Forces")  # the topics of rules that only describe the set-up
MOST_NAMED, RETRIED = 6, 15  # names in a list, and games for each further try of a setting


def _numbers(text: str) -> list[str]:
    return [*text.split(", "), *re.findall(r"\w+", text)]


def cited(game: Game) -> set[str]:
    """The rules that a game's log or its score names."""
    ledger = game.score(UMPIRE)
    tags = {line.rule for line in game.log(UMPIRE)} | {entry.rule for entry in ledger.entries}
    return {number for text in (*tags, ledger.verdict, *ledger.notes) for number in _numbers(text)}


def _is_alike(run: Run, base: Run) -> bool:
    return run.results.outcomes == base.results.outcomes


def _by_setting(screened: Screen) -> Iterator[tuple[Parameter, list[Run]]]:
    about = {each.name: each for each, _ in screened.changed}
    for name, setting in about.items():
        yield setting, [run for each, run in screened.changed if each.name == name]


def _of_the_set_up(scenario: Scenario) -> set[str]:
    return {number for number, entry in scenario.index.items() if entry.topic in SET_UP}


def idle_settings(
    stages: Stages, best: Experiment, screened: Screen, elsewhere: Sequence[Match]
) -> Stage[list[Parameter]]:
    """Those that altered no game between the best styles, nor any in the other matches."""
    set_up = _of_the_set_up(best.match.scenario)
    idle = [
        (each, [run.case for run in tried])
        for each, tried in _by_setting(screened)
        if not each.is_the_kits and each.about.rule not in set_up
        if all(_is_alike(run, screened.base) for run in tried)
    ]
    for number, match in enumerate(elsewhere):
        few = replace(best, match=match, games=min(best.games, RETRIED))
        cases = [Case(""), *(case for _, tried in idle for case in tried)]
        base, *changed = yield from stages.play(few, cases, 1 / (len(elsewhere) - number))
        mattered = [run.case for run in changed if not _is_alike(run, base)]
        idle = [(each, tried) for each, tried in idle if not any(case in mattered for case in tried)]
    return [each for each, _ in idle]


def unseen(scenario: Scenario, seen: set[str], screened: Screen) -> dict[str, str]:
    """Rules and their titles. One whose number alters games, both lowered and raised, is at work without a word."""
    at_work = {
        number
        for each, tried in _by_setting(screened)
        if not each.choices and len(tried) > 1 and not any(_is_alike(run, screened.base) for run in tried)
        for number in _numbers(each.about.rule)
    }
    known = seen | at_work | _of_the_set_up(scenario) | set(scenario.whole_game.unlogged)
    return {number: title for number, title in scenario.rule_titles.items() if number not in known}


def _listed(settings: Sequence[Parameter], unseen_rules: Mapping[str, str]) -> list[str]:
    """The settings of a rule that never came up share a line."""
    lines = (
        f"• {each.about.rule}: its settings"
        if each.about.rule in unseen_rules
        else f"• {each.about.numbered_label}"
        for each in settings
    )
    return list(dict.fromkeys(lines))


def claim(scenario: Scenario, rules: Mapping[str, str], logs: int, settings: Sequence[Parameter]) -> Claim:
    found, said = [], list(scenario.whole_game.moot(scenario.settings))
    if rules:
        titled = words.listed(f"{number} ({title})" for number, title in rules.items())
        one = len(rules) == 1
        found.append(f"{titled if one else some(rules, MOST_NAMED)} never came up")
        said.append(f"No log of {words.count(logs, 'game')} mentions {'it' if one else titled}.")
    if settings:
        found.append(f"{words.count(len(settings), 'setting')} made no difference")
        said.append("A small change to these altered no game:")
        said += _listed(settings, rules)
    if found:
        said.append("They may still matter to people, or with other forces.")
    lead = [f"{words.capital(', and '.join(found))}."] if found else []
    answer = (
        "\n".join([*lead, *said])
        or "None. Every rule came up, and every number and ruling altered some game."
    )
    return Claim("Which rules never matter?", answer, claims.depends(False, False))
