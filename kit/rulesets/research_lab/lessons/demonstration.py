"""A turn of The Research Lab to watch: the race for the generators, and a shot through their fields."""

from collections.abc import Iterator

from kit.core import words
from kit.display.scene import Path
from kit.lessons.coaching import Beat, Played
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.research_lab.rules import battle, set_up, shooting, turns
from kit.rulesets.research_lab.screen import turn_order as phase
from kit.rulesets.research_lab.settings import LabSettings
from kit.rulesets.research_lab.state import Example

# The shot crosses one field from side to side, so it is tested whichever way the club has ruled.
_FIRER, _TARGET = (47, 32), (25, 27)


def _moves(**places: Point) -> tuple[Played, ...]:
    return tuple(Played(Move(battle.move, unit=unit, to=to)) for unit, to in places.items())


def demonstration(settings: LabSettings, example: Example) -> Iterator[Beat]:
    end_turn = Played(Move(turns.end_turn))
    line = Path((_FIRER, _TARGET), "blocked", arrow=True)
    yield Beat(
        phase.TABLE,
        "Two matched forces want these four shield generators, and the lab behind them. "
        "The circle round each generator is its field.",
    )
    yield Beat(
        phase.CORNERS,
        "A die gives each side a corner. Nothing starts on the table.",
        (Played(Move(set_up.choose_corners), ("3",)), Played(Move(set_up.start_battle))),
    )
    yield Beat(
        phase.ENTER,
        f"On turn 1, {settings.first_wave}% of each army sprints on, "
        f"from within {words.inches(settings.entry_range)} of its corner.",
        _moves(Azure=(8, 22), Amber=(64, 22), Cobalt=(11, 16), Copper=(60, 17.5)),
    )
    yield Beat(
        phase.ENTER,
        "From turn 2 the rest may enter. Units go one at a time, as their side's order dice are drawn.",
        (end_turn, *_moves(Indigo=(19, 9), Ember=(53, 9), Navy=(5, 12), Rust=(67, 12))),
    )
    yield Beat(
        phase.MOVE,
        f"Azure reaches a generator and picks it up. Holding it at the end is worth {settings.held_vp} VP.",
        _moves(Azure=(16.5, 31.5)),
        focus=((18, 28), 1.8),
    )
    yield Beat(
        phase.MOVE,
        "Orange takes one too. Carried off by its own corner, "
        f"a generator is safe, and worth {settings.carried_vp} VP.",
        _moves(Amber=(55.5, 31.5)),
    )
    yield Beat(
        phase.MOVE,
        "Cobalt and Copper race for the lab with empty hands, since nobody may take a generator inside.",
        _moves(Cobalt=(21, 24), Copper=(50.5, 28)),
    )
    yield Beat(
        phase.MOVE,
        "Turn 3 begins. Both edge forward, and Cobalt keeps a generator between itself and the enemy.",
        (end_turn, *_moves(Cobalt=_TARGET, Copper=_FIRER)),
        focus=((36, 30), 1.8),
    )
    yield Beat(
        phase.SHOOT,
        f"Copper fires five shots through that field. Each needs {settings.passes_on} or less on a D10 "
        "before it may even roll to hit. Two are turned aside.",
        (Played(Move(shooting.shoot, shots=5, start=_FIRER, end=_TARGET), ("2 9 5 7 1",)),),
        shapes=(line,),
        focus=((36, 30), 1.8),
    )
    yield Beat(
        phase.SHOOT,
        "The other three roll to hit as usual, and Cobalt loses a model. The prizes are also the best cover.",
        (Played(Move(battle.lose, unit="Cobalt")),),
        shapes=(line,),
        focus=((36, 30), 1.8),
    )
    yield Beat(
        phase.SCORE,
        f"After turn {settings.turns}, or one more, score {settings.held_vp} VP for each generator held, "
        f"{settings.carried_vp} for each carried off, and {settings.lab_vp} for having the lab to yourself. "
        "More VP wins.",
    )
