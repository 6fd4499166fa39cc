"""A game to watch. It is rehearsed with the real rules, and its telling moments become the steps."""

import math
from collections.abc import Iterator
from random import Random

from kit.core import words
from kit.lessons.coaching import Beat, Played
from kit.rules.actions import Move
from kit.rules.ledger import DRAW
from kit.rules.referee import TABLE, Referee
from kit.rules.table_dice import TableDice
from kit.rulesets.custom import state
from kit.rulesets.custom.blocks.arrive import Arrive
from kit.rulesets.custom.blocks.carry import Carry
from kit.rulesets.custom.blocks.deploy import Deploy
from kit.rulesets.custom.blocks.exit import Exit
from kit.rulesets.custom.blocks.hold import Hold
from kit.rulesets.custom.blocks.length import Length
from kit.rulesets.custom.blocks.objective_test import Tested
from kit.rulesets.custom.blocks.place import Placed
from kit.rulesets.custom.blocks.secret import Picked
from kit.rulesets.custom.bots import aims, movement, styles
from kit.rulesets.custom.bots.survey import Survey
from kit.rulesets.custom.parts import objectives, places
from kit.rulesets.custom.parts.block import Block
from kit.rulesets.custom.parts.prose import merged
from kit.rulesets.custom.rules import battle, scoring, set_up, turns
from kit.rulesets.custom.screen import phases, wording
from kit.rulesets.custom.settings import MissionSettings
from kit.rulesets.custom.state import Forces

MOVERS = 4, 2  # the units that each side moves, so that one gets ahead
MOST_WORDS, SCORE_WORDS = 22, 52
MOST_LINES = 6
SHOWN, LATEST = 3, 8  # moves whose lines are shown, and the last turn that is waited for


class _Rehearsal:
    def __init__(self, settings: MissionSettings, example: Forces) -> None:
        self.settings, self.mission = settings, settings.mission
        self.table = set_up.start(settings, example)
        self._played: list[Played] = []
        self._taken = 0

    def take(self, move: Move) -> None:
        dice = TableDice(f"watch/{self._taken}")
        self.table = move.action(self.table, Referee(self.settings, dice, dice.rolls), **move.args)
        thrown = (" ".join(map(str, roll.faces)) or str(roll.bearing) for roll in dice.rolls)
        self._played.append(Played(move, tuple(thrown)))
        self._taken += 1

    def beat(self, phase: str, caption: str, shown: int = SHOWN, seen_by: str = TABLE) -> Beat:
        """What has been played since the last, with only the latest moves told."""
        played, self._played = self._played, []
        cut = max(0, len(played) - shown)
        return Beat(
            phase, caption, tuple(played[cut:]), seen_by, skipped=tuple(played[:cut]), most_lines=MOST_LINES
        )

    def rule_or(self, blocks: list[Block], otherwise: str, most: int = MOST_WORDS) -> str:
        """The rules in their own words, if those are few enough."""
        told = " ".join(merged(self.mission, blocks))
        return told if 0 < len(told.split()) <= most else otherwise

    def carry_on(self) -> None:
        """Take each step that is nobody's choice."""
        while isinstance(due := styles.due(self.settings, self.table), Move):
            self.take(due)

    def end_go(self) -> None:
        self.carry_on()
        if not self.table.over:
            self.take(Move(turns.end_turn))
            self.carry_on()

    def go(self, side: str) -> bool:
        """Move some of a side's units, and say whether any then did something that the mission offers."""
        if self.table.ending:
            return False
        mission, seen = self.mission, state.view(self.table, side)
        survey, plan = Survey(self.settings, seen, side), aims.Plan(fight=0.1, hurry=True)
        goals = aims.assigned(survey, plan, Random(1))[: MOVERS[mission.sides.index(side)]]
        for name, to in movement.marched(survey, goals, plan).items():
            if not self.table.ending:
                self.take(Move(battle.move, unit=name, to=to))
        before = self._taken
        while not self.table.ending and (move := styles.wise_move(mission, self.table, side)):
            self.take(move)
        return self._taken > before

    def goes(self) -> bool:
        """As `go`, for whoever is playing."""
        sides = self.mission.each(self.table.playing)
        done = [self.go(side) for side in reversed(sides)]
        return any(done)

    def holds_any(self) -> bool:
        return any(objectives.control(self.mission, self.table, m)[0].side for m in self.table.markers)

    def is_stuck(self) -> bool:
        """Whether nobody is ahead, and the second side can spare a unit."""
        level = scoring.score(self.settings, self.table.but(over=True)).leader == DRAW
        return level and sum(unit.side == self.mission.sides[1] for unit in self.table.standing()) > 2

    def destroy_one(self) -> str:
        """The second side loses the unit that is nearest to the enemy."""
        first, second = ([u for u in self.table.standing() if u.side == side] for side in self.mission.sides)
        if self.table.ending or not (first and second):
            return ""
        lost = min(second, key=lambda unit: min(math.dist(unit.centre, other.centre) for other in first))
        self.take(Move(battle.lose, unit=lost.name, models=len(lost.models)))
        return lost.name


def demonstration(settings: MissionSettings, example: Forces) -> Iterator[Beat]:
    game = _Rehearsal(settings, example)
    yield from _set_up(game)
    yield from _first_turn(game)
    yield from _later(game)
    yield from _ending(game)


def _set_up(game: _Rehearsal) -> Iterator[Beat]:
    mission = game.mission
    early = len(places.maps(mission)) > 1 or bool(mission.having(Block.waits_for))
    if early and game.table.phase == "roll":
        game.take(Move(set_up.roll_set_up))
    first, second = map(mission.called, mission.sides)
    size = f"{mission.measured(mission.header.width)} by {mission.measured(mission.header.depth)}"
    told = f"{words.capital(first)} and {second} meet on a table {size}."
    yield game.beat(phases.TABLE, told + (" A die picks the map." if len(places.maps(mission)) > 1 else ""))
    choices = Random(1)
    for kind in (Placed, Picked):
        side = TABLE
        while (
            (awaited := set_up.awaited(mission, game.table))
            and isinstance(awaited[0], kind)
            and game.table.phase == "choose"
        ):
            side = awaited[1][0]
            game.take(awaited[0].choose(mission, game.table, side, choices))
        if kind is Picked and side != TABLE:
            told = game.rule_or(
                [*mission.every(Picked)], "An objective is picked in secret, and shown only at the end."
            )
            yield game.beat(phases.OBJECTIVES, told, 1, side)
        elif kind is Placed and game.table.markers:
            many = words.count(len(game.table.markers), "objective")
            placed = "The players place objectives, keeping to the limits. " if side != TABLE else ""
            yield game.beat(phases.OBJECTIVES, f"{placed}The fight is over {many}.", 5)
    while game.table.phase != "deploy":
        awaited = set_up.awaited(mission, game.table) if game.table.phase == "choose" else None
        game.take(
            awaited[0].choose(mission, game.table, awaited[1][0], choices)
            if awaited
            else Move(set_up.roll_set_up)
        )
    waiting = " The rest wait above the table." if any(unit.waiting for unit in game.table.units) else ""
    told = (
        game.rule_or([*mission.every(Deploy)], "The forces deploy in their shaded zones.", MOST_WORDS - 6)
        + waiting
    )
    yield game.beat(phases.DEPLOY, told if game.table.standing() else "Nothing starts on the table.")


def _first_turn(game: _Rehearsal) -> Iterator[Beat]:
    mission = game.mission
    game.take(Move(set_up.start_battle))
    if before := [b for b in phases.blocks_in(mission, phases.DEPLOY) if not isinstance(b, Deploy)]:
        yield game.beat(
            phases.DEPLOY,
            game.rule_or(
                before, f"Before turn 1: {wording.first_words(before[0].title(mission), 8).rstrip('.')}."
            ),
        )
    if phases.blocks_in(mission, phases.START):
        yield game.beat(
            phases.START, f"Each turn has a first step. {phases.pictured(mission, phases.START).caption}"
        )
    game.carry_on()
    if arriving := mission.every(Arrive):
        turn = min(block.turn for block in arriving)
        told = (
            "Units come on at their arrows."
            if turn == 1
            else f"Nobody arrives yet. The first come in turn {turn}."
        )
        yield game.beat(phases.ARRIVE, f"Turn 1. {told}")
    whole = bool(game.table.playing)
    first = game.table.first
    game.go(first)
    order = "The sides take whole turns" if whole else "Both sides act in each turn"
    yield game.beat(
        phases.PLAY, f"{order}, moving by your rulebook. {wording.who(mission, first)} starts.", 4
    )
    if whole:
        game.end_go()
    game.go(mission.enemy(first))
    there = any(unit.side != first for unit in game.table.standing())
    yield game.beat(
        phases.PLAY,
        f"{wording.who(mission, mission.enemy(first))} {'answers' if there else 'has nothing on the table yet'}.",
        4,
    )


def _later(game: _Rehearsal) -> Iterator[Beat]:
    mission = game.mission
    doing: list[Block] = [*mission.every(Carry), *mission.every(Tested), *mission.every(Exit)]
    rolled = False
    while not game.table.ending and game.table.turn < min(LATEST, mission.length.turns):
        game.take(Move(turns.end_turn))
        if game.table.phase == "arrivals" and game.table.turn > 1 and not rolled:
            rolled = True
            game.take(Move(turns.roll_reserves))
            yield game.beat(
                phases.ARRIVE,
                f"Turn {game.table.turn}. Each unit in reserve rolls. One that fails tries again next turn.",
                1,
            )
        game.carry_on()
        if game.goes() or (not doing and (game.holds_any() or not mission.every(Hold))):
            break
    told = game.rule_or(
        (doing or [*mission.every(Hold)])[:1], phases.pictured(mission, phases.PLAY).caption, MOST_WORDS + 14
    )
    yield game.beat(phases.PLAY, f"Turn {game.table.turn}. {told}", 2)
    if lost := game.destroy_one():
        yield game.beat(
            phases.PLAY,
            f"You shoot and fight by your rulebook, and tell the kit the losses. {lost} is destroyed.",
        )


def _ending(game: _Rehearsal) -> Iterator[Beat]:
    mission = game.mission
    scores = [block for block in mission.blocks if block.topic == "Score"]
    last = mission.length.turns if mission.every(Length) else game.table.turn + 1
    order = game.table.first, mission.enemy(game.table.first)
    while not game.table.over and (game.table.turn < last or game.table.playing == order[0]):
        game.end_go()
        if LATEST < game.table.turn < last - 1:
            continue
        game.goes()
        if game.is_stuck():
            game.destroy_one()
    if scores or phases.blocks_in(mission, phases.SCORE):
        phase = phases.SCORE if phases.blocks_in(mission, phases.SCORE) else phases.phase_of(scores[0])
        usual = (
            wording.summary(mission, scores, SCORE_WORDS)
            if scores
            else phases.pictured(mission, phase).caption
        )
        yield game.beat(phase, f"Turn {game.table.turn}. {usual}", 0)
    while (
        not mission.every(Length)
        and sum(u.side == mission.sides[1] for u in game.table.standing()) > 1
        and game.destroy_one()
    ):
        pass
    for _ in range(2 * (mission.length.extra + 1)):
        game.end_go()
    told = game.rule_or(
        phases.blocks_in(mission, phases.END), phases.pictured(mission, phases.END).caption, MOST_WORDS + 8
    )
    yield game.beat(phases.END, told, 1)
