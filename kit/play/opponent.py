"""The computer's part in a game against a person."""

from itertools import takewhile
from random import Random

from kit.bots import firefight, search
from kit.core.errors import KitError
from kit.play.game import Game, Opponent, UndoNeedsConsent
from kit.rules.referee import TABLE


def seat(game: Game, opponent: Opponent | None) -> None:
    """The computer takes a side, or gives it back."""
    if opponent:
        game.scenario.whole_game.style(opponent.side, opponent.style)
        if game.view().real_table and not game.over:
            raise KitError("The computer cannot see a real table.")
    game.opponent = opponent
    game.note(
        f"The computer takes a side: {opponent.side}, in the style “{opponent.style}”."
        if opponent
        else "People play both sides."
    )
    if not opponent and not game.over and (move := firefight.switch(game.view(), on=False)):
        game.take(move, computer=True)


def play_on(game: Game) -> None:
    """Make each of the computer's moves that is due. It sees its own side's view, and rolls the kit's dice."""
    if not (opponent := game.opponent):
        return
    whole, settings = game.scenario.whole_game, game.scenario.settings
    if not game.over and (move := firefight.switch(game.view(), on=True)):
        game.take(move, computer=True)
    choose = search.for_one_reply(game.scenario.rules, opponent.side, opponent.style)
    while (
        not game.over
        and isinstance(due := whole.due(settings, game.view(TABLE)), tuple)
        and opponent.side in due
    ):
        rng = Random(f"{game.seed}/{len(game.steps)}")
        game.take(choose(settings, game.view(opponent.side), rng), computer=True)


def undo(game: Game, agreed: bool) -> None:
    """Take back a person's last action, and with it the computer's reply."""
    latest = reversed(game.steps) if game.opponent else ()
    replies = len(list(takewhile(lambda step: step.record.computer, latest)))
    if replies and replies == len(game.steps):
        raise KitError("You have done nothing to undo. To take back the computer's moves, choose two people.")
    if (
        replies
        and not agreed
        and any(step.record.dice or step.record.reveals for step in game.steps[-replies - 1 :])
    ):
        raise UndoNeedsConsent("Dice or a secret have been seen since. If you undo it, the log will say so.")
    for _ in range(replies + 1):
        game.undo(agreed=agreed)


def redo(game: Game) -> None:
    game.redo()
    while game.opponent and game.undone and game.undone[-1].record.computer:
        game.redo()
