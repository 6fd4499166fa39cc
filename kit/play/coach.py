"""Coaching a person who plays against the computer. The coach sees only what they may."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from kit.core.errors import KitError, Refusal
from kit.display.prompts import Choice, Preview
from kit.display.scene import Disc, Path, Scene, Shape
from kit.play.game import Game
from kit.rules.actions import Move
from kit.scenario.definition import Scenario

TRIES = 30  # for a move by the unit that the green box names


class Suggestion(NamedTuple):
    move: Move
    advice: Preview


def _learner(game: Game) -> str:
    """The side that is being coached, if any."""
    against = game.opponent
    if not (against and against.coached and game.scenario.rules.coach) or game.over:
        return ""
    return game.scenario.other_side(against.side)


def explanation(game: Game) -> str:
    side, coach = _learner(game), game.scenario.rules.coach
    return coach.explains(game.scenario.settings, game.view(side), side) if side and coach else ""


def can_suggest(game: Game) -> bool:
    side = _learner(game)
    due = game.scenario.whole_game.due(game.scenario.settings, game.view()) if side else None
    return isinstance(due, tuple) and side in due


def suggestion(game: Game) -> Suggestion:
    """What the learner's side's usual computer player would do."""
    scenario, side, coach = game.scenario, _learner(game), game.scenario.rules.coach
    if not (coach and can_suggest(game)):
        raise KitError("There is no choice to make just now.")
    view, style = game.view(side), scenario.whole_game.style(side, next(iter(scenario.styles[side])))
    # Not the computer's own seed: a suggestion must tell nothing of its secret choices.
    rng, asked = Random(f"coach/{game.id}/{len(game.steps)}"), _unit_asked_about(scenario, view)
    unused, move = rng.getstate(), style.choose(scenario.settings, view, rng)
    if _by_another(move, asked) and rng.getstate() != unused:  # a style may take its units in any order
        others = (style.choose(scenario.settings, view, rng) for _ in range(TRIES))
        move = next((other for other in others if other.args.get("unit") == asked), move)
    advice = coach.advises(scenario.settings, view, move)
    lead = "Use another unit first. " if _by_another(move, asked) else ""
    return Suggestion(move, Preview(lead + advice.text, advice.shapes))


def differs(game: Game, choices: Iterable[Choice]) -> bool:
    """Whether the coach has another kind of move in mind than all of these, and not just another unit."""
    if not can_suggest(game):
        return False
    move = suggestion(game).move
    return not any(c.action == move.name or _by_another(move, c.args.get("unit")) for c in choices)


def _by_another(move: Move, unit: object) -> bool:
    return bool(unit) and move.args.get("unit", unit) != unit


def _unit_asked_about(scenario: Scenario, view: Any) -> object:
    prompts = (prompt for prompt in scenario.rules.prompts(scenario.settings, view) if not prompt.folded)
    return next(
        (choice.args.get("unit") for prompt in prompts for choice in prompt.choices if choice.main), None
    )


def refusal_shapes(
    scenario: Scenario, view: Any, scene: Scene, move: Move, refusal: Refusal
) -> Iterator[Shape]:
    """A refused move on the table: where the piece would have gone, and what forbids it."""
    for handle in scene.handles if "to" in move.args else ():
        if handle.action == move.action.__name__ and handle.args.items() <= move.args.items():
            to = move.args["to"]
            yield Path((handle.at, to), "blocked", arrow=True)
            yield Disc(to, max(handle.radius, scene.width / 90), "blocked")
            break
    if coach := scenario.rules.coach:
        yield from coach.shows(scenario.settings, view, move, refusal)
