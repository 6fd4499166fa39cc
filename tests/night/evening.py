"""Nights made quickly."""

from dataclasses import replace
from datetime import datetime
from functools import cache
from random import Random

import kit
from kit.night import drafts, nights, pairing, players, rounds
from kit.night.records import Night, Player, Result, Table
from tests.play.endings import finish

SIX = "Ann, Bob, Cy, Di, Ed, Flo"
loaded = cache(kit.load)


def begin(names=SIX, *scenarios):
    night = nights.start([loaded(name) for name in scenarios or ["research-lab"]])
    players.add(night, names)
    return night


def next_round(night, **how):
    drafts.pair(night, seed=1, **how)
    rounds.start(night)
    return nights.read(night).current


def play_out(table, winner=None):
    """A table of The Research Lab."""
    with table.game.editing() as game:
        game.act("choose_corners", left="blue")
        finish(game, winner)


def imagined(count, *scenarios):
    """A night that is in no database."""
    chosen = dict(enumerate(map(loaded, scenarios or ["orbital-barrage"]), 1))
    people = tuple(Player(number, f"P{number}") for number in range(count))
    return Night(1, datetime.now(), None, "", chosen, people, (), (), ())


def with_round(night, games):
    """Each game is a scenario's id, two players and a Result."""
    tables = (
        Table(0, night.round + 1, number, id_, night.scenarios[id_], (first, second), result=result)
        for number, (id_, first, second, result) in enumerate(games, 1)
    )
    return replace(night, tables=(*night.tables, *tables))


def played_on(night, seed, winner=None):
    """With one more round, paired by the kit."""
    rng = Random(seed)
    pairings = pairing.pair(night, night.playing, night.round + 1, rng)
    results = (Result(winner or rng.choice(night.scenarios[each.scenario_id].sides)) for each in pairings)
    return with_round(night, [(*each, result) for each, result in zip(pairings, results, strict=True)])
