"""Putting a game that is still being set up under other settings."""

from dataclasses import replace
from typing import Any

from kit.core.errors import KitError
from kit.play.game import Game
from kit.rules.actions import Move
from kit.rules.table_dice import ROLL, Roll
from kit.scenario.definition import Scenario


def _starting_from(scenario: Scenario, view: Any, seed: int | str) -> Game:
    shown = dict(view)
    example = scenario.example.but(**{name: shown[name] for name, _ in scenario.example if name in shown})
    game = Game(replace(scenario, example=example), seed=seed)
    game.start = scenario.rules.start(scenario.settings, example)  # as they stand, and not bought again
    return game


def _again(roll: Roll) -> str:
    if not roll.typed:
        return ROLL
    return " ".join(map(str, roll.faces)) if roll.bearing is None else f"{roll.bearing:f}"


def replayed(game: Game, scenario: Scenario) -> Game | None:
    """The same game, action for action, or None if the new settings forbid one of them."""
    start = game.view(at=0)
    untouched = not game.steps and game.scenario.example == scenario.example
    on_the_example = untouched and start == Game(game.scenario).view()  # which the settings may resize
    again = Game(scenario, seed=game.seed) if on_the_example else _starting_from(scenario, start, game.seed)
    again.id, again.notes, again.opponent = game.id, game.notes, game.opponent
    again.real_dice = game.real_dice
    try:
        for record in (step.record for step in game.steps):
            move = Move(scenario.rules.action(record.action), **record.args)
            again.take(move, again.dice(map(_again, record.dice)), record.umpire, record.computer)
    except KitError:
        return None
    return again


def restarted(game: Game, scenario: Scenario) -> Game:
    """A new game, with the forces and terrain as they now stand."""
    again = _starting_from(scenario, game.view(), game.seed)
    again.real_dice = game.real_dice
    return again
