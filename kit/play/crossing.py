"""Whether an action still makes sense, when the other seat's actions have crossed with it."""

from collections.abc import Mapping

from kit.core.errors import KitError
from kit.play.game import Game
from kit.rules.actions import Move
from kit.rules.referee import TABLE, UMPIRE


def owner(game: Game, action: str, args: Mapping[str, object], at: int | None = None) -> str:
    """Whose an action is: now, or after `at` actions."""
    try:
        return Move(game.scenario.rules.action(action), **args).owner(
            game.scenario.settings, game.view(at=at)
        )
    except KitError:  # it names a unit that has gone
        return UMPIRE


def owner_of_step(game: Game, index: int) -> str:
    """Whose a step was, by the side that its player has now."""
    record, scenario = game.steps[index].record, game.scenario
    was = owner(game, record.action, record.args, index)
    return (
        scenario.other_side(was) if was in scenario.sides and game.swapped(index) != game.swapped() else was
    )


def _stage(game: Game, at: int | None) -> object:
    view, order = game.view(TABLE, at), game.scenario.rules.turn_order
    return view.turn, view.over, order.go(game.scenario.settings, view).phase if order else ""


def leaves_alone(game: Game, seat: str, since: int) -> bool:
    """Whether all since then was the other side's own business, in the same phase, and touched no unit of `seat`."""
    others = set(game.scenario.sides) - {seat}
    return (
        all(
            owner_of_step(game, index) in others and not game.steps[index].record.reveals
            for index in range(since, len(game.steps))
        )
        and _stage(game, since) == _stage(game, None)
        and game.view(seat, since).force(seat) == game.view(seat).force(seat)
    )


def still_fits(game: Game, seat: str, since: int, args: Mapping[str, object]) -> bool:
    """Whether a seat's action, chosen after `since` actions, means the same now. No unit that it names has changed."""
    then, now = (
        [unit for unit in game.view(seat, at).units if unit.name in args.values()] for at in (since, None)
    )
    return then == now and leaves_alone(game, seat, since)
