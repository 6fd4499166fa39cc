"""The turn on which games are decided, found by playing on from each turn of a sample of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median_low

from kit.core import words
from kit.play.game import Game
from kit.rules.referee import UMPIRE
from kit.simulation import claims
from kit.simulation.findings import Claim, Experiment
from kit.simulation.match import Match
from kit.simulation.results import Results
from kit.simulation.stages import Stage, Stages

PLAYED_ON, SURE = 10, 0.9  # games from each position, and the share that must end as the real one did
FAR = 2  # turns by which another sample must differ, to count as another answer
Sample = Mapping[Results, Sequence[Game]]  # some games of each run, with their logs


def turns(stages: Stages, experiment: Experiment, sample: Sample) -> Stage[dict[Results, list[int]]]:
    """For each game, the last turn at whose start the result was in doubt, or 0. It works back from the end."""
    found: dict[Results, list[int]] = {results: [] for results in sample}
    going = [(results, game, _starts(game)) for results, games in sample.items() for game in games]
    few = replace(experiment, games=min(PLAYED_ON, experiment.games))
    while going:
        for results, _, starts in going:
            found[results] += [] if starts else [0]
        going = [each for each in going if each[2]]
        matches: list[Match] = [
            replace(results.match, view=game.view(UMPIRE, starts.pop())) for results, game, starts in going
        ]
        sure = []
        for each, played in zip(going, (yield from stages.play_on(few, matches)), strict=True):
            if played.games and played.winner[each[1].score(UMPIRE).winner] >= SURE - 1e-9:
                sure.append(each)
            else:
                found[each[0]].append(played.match.view.turn)
        going = sure
    return found


def _starts(game: Game) -> list[int]:
    """The place in the replay at which each turn begins."""
    states = reversed(list(enumerate([game.start, *(step.state for step in game.steps)])))
    return sorted({state.turn: at for at, state in states if state.turn and not state.over}.values())


def _when(match: Match, turn: int) -> str:
    if turn:
        return f"on {match.scenario.rules.turn} {turn}"
    return "before play goes on" if match.view is not None and match.view.turn else "before play begins"


def claim(
    found: Mapping[Results, list[int]], best: Results, scripted: Sequence[Results], ends: Sequence[Results]
) -> Claim:
    unit, usual, sample = best.match.scenario.rules.turn, median_low(found[best]), found[best]
    times = f"{SURE * PLAYED_ON:.0f} times in {PLAYED_ON}"
    said = [
        f"Usually {_when(best.match, usual)}.",
        f"The average game ends on {unit} {best.length.mean:.1f}.",
        f"Once a game is decided, playing the rest again gives the same result at least {times}.",
        f"That was tried in {words.count(len(sample), 'game')} between the best styles.",
    ]
    far = []
    for others, whose in ((scripted, "other styles"), (ends, "other assumptions")):
        middles = [median_low(found[results]) for results in others if results is not best]
        far.append(any(abs(middle - usual) >= FAR for middle in middles))
        if far[-1]:
            furthest = max(middles, key=lambda middle: abs(middle - usual))
            said.append(f"With {whose} it can be {_when(best.match, furthest)}.")
    return Claim("When is it decided?", " ".join(said), claims.depends(*far))
