"""The Teaching tab: the rules that were most often got wrong, and who has done which lessons."""

from functools import cache
from html import escape

from kit.core import words
from kit.night import progress
from kit.night.progress import Mistake
from kit.night.records import Night
from kit.panels.desk.screen import Screen, columns, top
from kit.panels.widgets import markup
from kit.play.course import as_taught
from kit.scenario.definition import Scenario

MOST_MISTAKES = 8
_NONE = "Nothing yet. Wrong answers in lessons and actions that the referee refuses are counted here."


class TeachingScreen(Screen):
    def html(self, night: Night) -> str:
        wrong = "".join(map(_mistake, progress.mistakes(night.id)[:MOST_MISTAKES]))
        taught = {
            each.original.name: each.original for each in night.scenarios.values() if each.rules.syllabus
        }
        return top("What to explain") + columns(
            "<h3>Most often got wrong</h3>"
            + (f"<ul>{wrong}</ul>" if wrong else markup.sentence(_NONE, classes="kit-quiet")),
            "".join(_lessons(night, scenario) for scenario in taught.values()),
        )


def _mistake(mistake: Mistake) -> str:
    counts = (mistake.in_lessons, "wrong answer"), (mistake.in_games, "refused action")
    how = words.listed(words.count(*each) for each in counts if each[0])
    return (
        f'<li class="kit-mistake"><strong>{mistake.in_lessons + mistake.in_games}</strong><div>'
        f"<p><b>{escape(mistake.rule)}: {escape(mistake.title)}</b> "
        f"<small>{escape(mistake.scenario)}, {how}</small></p>"
        f"{markup.sentence(mistake.summary, classes='kit-quiet')}</div></li>"
    )


def _lessons(night: Night, scenario: Scenario) -> str:
    done = progress.lessons_done(scenario)
    people = {each.name: done.get(each.name.casefold(), set()) for each in night.players if each.name}
    heads = "".join(f"<th><span>{escape(name)}</span></th>" for name in people)
    rows = "".join(
        f"<tr><th>{escape(title)}</th>{''.join(f'<td>{_tick(title in own)}</td>' for own in people.values())}</tr>"
        for title in _titles(scenario)
    )
    ticks = f'<div class="kit-ticks"><table><tr><td></td>{heads}</tr>{rows}</table></div>'
    return f"<h3>Lessons done: {escape(scenario.title)}</h3>{ticks}"


def _tick(done: bool) -> str:
    return "✓" if done else ""


@cache
def _titles(scenario: Scenario) -> list[str]:
    return [lesson.title for lesson in as_taught(scenario)[1]]
