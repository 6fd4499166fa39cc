"""A ruleset's demonstration of one turn, played by the real referee."""

from dataclasses import replace
from typing import NamedTuple

from kit.core.errors import KitError
from kit.display.scene import Scene
from kit.display.turn_order import Go
from kit.lessons.coaching import Played
from kit.play.course import with_rulings_only
from kit.play.game import Game
from kit.rules.referee import UMPIRE, Line, may_see
from kit.scenario.definition import Scenario

SEED = "demonstration"


class Frame(NamedTuple):
    """One beat, as its audience sees it."""

    go: Go
    caption: str
    lines: tuple[Line, ...]  # what the referee said of its moves
    scene: Scene
    seen_by: str
    at: int  # how many of the game's actions have been taken


class Demonstration(NamedTuple):
    game: Game
    frames: tuple[Frame, ...]


def demonstration(scenario: Scenario) -> Demonstration:
    """It starts from the example set-up. Like the lessons, it has the published numbers and the club's rulings."""
    ruled = with_rulings_only(scenario)
    if not (beats := ruled.rules.demonstration):
        raise KitError(f"{scenario.title} has no demonstration.")
    game, frames = Game(ruled, seed=SEED), []
    for beat in beats(ruled.settings, ruled.example):
        lines: list[Line] = []
        for played in beat.skipped:
            _take(game, played)
        goes = [_go(game)]
        for played in beat.moves:
            _take(game, played)
            lines += [line for line in game.steps[-1].record.log if may_see(beat.seen_by, line.secret_to)]
            goes.append(_go(game))
        kept = sorted(range(len(lines)), key=lambda n: not lines[n].faces)[: beat.most_lines]
        lines = [lines[n] for n in sorted(kept)]
        scene = ruled.rules.scene(ruled.settings, game.view(beat.seen_by)).plus(*beat.shapes)
        scene = replace(scene, handles=(), templates={}, focus=beat.focus)
        go = next((go for go in goes if go.phase == beat.phase), Go(beat.phase))
        frames.append(Frame(go, beat.caption, tuple(lines), scene, beat.seen_by, len(game.steps)))
    return Demonstration(game, tuple(frames))


def _take(game: Game, played: Played) -> None:
    owner = played.move.owner(game.scenario.settings, game.view(UMPIRE))
    game.take(played.move, game.dice(played.dice), umpire=owner == UMPIRE)


def _go(game: Game) -> Go:
    order = game.scenario.rules.turn_order
    return order.go(game.scenario.settings, game.view()) if order else Go("")
