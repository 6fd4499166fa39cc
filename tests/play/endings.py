"""Finished games, made quickly, and put among the autosaves."""

import os
from functools import cache
from itertools import count

import kit
from kit.play.autosave import SavedGames
from kit.simulation.match import Match

_clock = count(1_800_000_000, 60)


@cache
def simulated(name, number=2):
    return Match.of(kit.load(name)).game(1, number)


def started(scenario=None, seed=1):
    game = kit.Game(scenario or kit.load("research-lab"), seed=seed)
    game.act("choose_corners", left="blue")
    return game


def finish(game, winner=None):
    """Of The Research Lab. Only the winner's squad comes on, and it walks to a generator."""
    while not game.over:
        turn = game.view().turn
        if turn == 1 and winner:
            unit, to = {"blue": ("Azure", (18, 33)), "orange": ("Amber", (54, 33))}[winner]
            game.act("move", unit=unit, to=to, umpire=True)
        last = turn >= game.scenario.settings.turns
        game.act("end_turn" if turn else "start_battle", dice=["1"] * last, umpire=True)
    return game


def shelve(game):
    """Each save is a minute newer than the last."""
    saved_games = SavedGames(game.scenario.ruleset)
    saved_games.folder.mkdir(parents=True, exist_ok=True)
    path, now = saved_games.folder / f"{game.id}.json", next(_clock)
    kit.save_game(game, path)
    os.utime(path, (now, now))
    return path
