"""A step of the demonstration, or a lesson, as the Learn screen and the projector both show it."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from kit.display.charts import Chart
from kit.display.prompts import Pick, Ticks
from kit.display.scene import Disc, Path, Scene
from kit.display.turn_order import Go
from kit.panels.widgets import markup, phase_strip
from kit.play.course import Course, Place, phase_of, phases_of
from kit.play.demonstration import Demonstration, demonstration
from kit.rules.referee import TABLE
from kit.scenario.definition import Scenario, from_data

WATCH = "Watch a turn"
CUE = "teaching"  # the kind of the projector's cue


class Slide(NamedTuple):
    """All but the scene and the chart are HTML."""

    headline: str
    strip: str
    scene: Scene
    reading: str
    task: str = ""
    result: str = ""
    chart: Chart | None = None


def of_frame(shown: Demonstration, number: int) -> Slide:
    scenario, frame = shown.game.scenario, shown.frames[number]
    secret = "" if frame.seen_by == TABLE else f"In a game, only the {frame.seen_by} would see this."
    return Slide(
        headline(WATCH, f"{number + 1} of {len(shown.frames)}"),
        phase_strip.strip(phases_of(scenario), frame.go, scenario.sides),
        frame.scene,
        markup.sentence(frame.caption, classes="kit-caption") + markup.sentence(secret, classes="kit-quiet"),
        result=f'<div class="kit-said">{"".join(map(markup.line, frame.lines))}</div>' if frame.lines else "",
    )


def of_lesson(course: Course) -> Slide:
    lesson, mark, phases = course.lesson, course.mark, phases_of(course.scenario)
    phase = phase_of(lesson, phases)
    hints = () if mark else lesson.hints[: course.hints]
    result = "".join(markup.sentence(f"Hint: {hint}", classes="kit-quiet") for hint in hints)
    if mark:
        lead = "Right." if mark.right else "Now you know." if course.passed else "Not yet."
        why = f"{'Here is an answer.' if course.shown else lead} {mark.why}"
        result = markup.sentence(why, mark.rule, "kit-right" if course.passed else "kit-alert")
    return Slide(
        headline(
            lesson.title, "Drill" if course.drilling else f"{course.number + 1} of {len(course.lessons)}"
        ),
        phase_strip.strip(phases, Go(phase.name if phase else ""), course.scenario.sides),
        _scene(course),
        markup.sentence(lesson.teaches).replace("</p>", f"{''.join(map(markup.rule, lesson.rules))}</p>"),
        markup.sentence(lesson.task, classes="kit-task"),
        result,
        mark.chart if mark else None,
    )


def headline(title: str, more: str) -> str:
    return markup.sentence(title, classes="kit-name kit-no-terms") + markup.sentence(
        more, classes="kit-quiet"
    )


def _scene(course: Course) -> Scene:
    """The lesson's table, with whatever is chosen or can be dragged ringed."""
    lesson, answers, mark = course.lesson, course.answers, course.mark
    scene = (mark and mark.scene) or lesson.scene(answers)
    chosen = {answers[ask.name] for ask in lesson.asks if isinstance(ask, Pick)}
    chosen |= {name for ask in lesson.asks if isinstance(ask, Ticks) for name in answers[ask.name]}
    for handle in scene.handles:
        if handle.piece in lesson.drags or handle.piece.partition(":")[2] in chosen:
            outline = [Path((*handle.outline, handle.outline[0]), "chosen")] if handle.outline else []
            scene = scene.plus(*outline, *(Disc(spot, handle.radius, "chosen") for spot in handle.spots))
    handles = tuple(
        replace(handle, fixed=handle.piece not in lesson.drags, models=False) for handle in scene.handles
    )
    return replace(scene, handles=handles, focus=lesson.focus).plus(*(mark.shapes if mark else ()))


def cue(course: Course, frame: int | None) -> dict[str, Any]:
    """What another page needs to make the same slide."""
    return {
        "scenario": json.dumps(course.scenario.to_data()),
        "frame": frame,
        "place": course.place.model_dump(),
    }


def of_cue(details: dict[str, Any]) -> tuple[Scenario, Slide]:
    """The projector has no controls, so the slide spells out the choices and the answers."""
    course = _course(details["scenario"])
    scenario = course.scenario
    if details["frame"] is not None:
        return scenario, of_frame(_demonstration(details["scenario"]), details["frame"])
    course.return_to(Place(**details["place"]))
    slide = of_lesson(course)
    asked = "".join(_asked(ask, course.answers[ask.name]) for ask in course.lesson.asks)
    return scenario, slide._replace(task=slide.task + asked, reading="" if course.mark else slide.reading)


def _asked(ask: Any, value: Any) -> str:
    if isinstance(ask, Pick | Ticks):
        options = ask.options if isinstance(ask, Pick) else {option: option for option in ask.options}
        chosen = (value,) if isinstance(ask, Pick) else value
        each = (markup.sentence(text, "", "kit-on" if key in chosen else "") for key, text in options.items())
        return f'<div class="kit-options">{"".join(each)}</div>'
    return "" if isinstance(value, tuple) else markup.sentence(f"{ask.label}: {value:g}")


@lru_cache(maxsize=1)
def _demonstration(scenario: str) -> Demonstration:
    return demonstration(_course(scenario).scenario)


@lru_cache(maxsize=1)
def _course(scenario: str) -> Course:
    return Course(from_data(json.loads(scenario), "The teacher's scenario"), seed=0)
