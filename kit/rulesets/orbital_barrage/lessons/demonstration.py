"""One turn of Orbital Barrage to watch: a squad dashes clear, and another is caught."""

from collections.abc import Iterator, Mapping

from kit.core import words
from kit.lessons.coaching import Beat, Played
from kit.rules.actions import Move
from kit.rules.geometry import Point
from kit.rulesets.orbital_barrage.rules import barrage, battle, set_up, turns
from kit.rulesets.orbital_barrage.screen import turn_order as phase
from kit.rulesets.orbital_barrage.settings import DEFENDER, BarrageSettings
from kit.rulesets.orbital_barrage.state import Example

_ENTRIES = {
    "Lance squad": (13, 39),
    "Blade squad": (25, 42),
    "Strike squad": (38, 37),
    "Spear squad": (50, 41),
    "Scout squad": (66, 41),
}
_RUNS = {"Blade squad": (27, 32.5), "Spear squad": (49, 31.5), "Scout squad": (63, 32)}


def _moves(places: Mapping[str, Point]) -> tuple[Played, ...]:
    return tuple(Played(Move(battle.move, unit=unit, to=to)) for unit, to in places.items())


def demonstration(settings: BarrageSettings, example: Example) -> Iterator[Beat]:
    heavy = settings.rock("heavy")
    yield Beat(
        phase.DEBRIS,
        "Both sides want these three pieces of debris. A die nudges each one, so no two games start alike.",
        (Played(Move(set_up.scatter_objectives), ("3", "N", "2", "E", "5", "NW")),),
    )
    yield Beat(
        phase.DEPLOY,
        f"The defender digs in beside them. It is outnumbered, {settings.defender_points:g} points to "
        f"{settings.attacker_points:g}, but its ship can drop meteors.",
        (Played(Move(set_up.start_battle)),),
    )
    yield Beat(
        phase.AIM,
        f"In secret, the defender plots a grid point for each meteor. They fall on turn {settings.first_barrage}, "
        "so it must guess where the enemy will be.",
        (Played(Move(barrage.plot, heavy=("F-6",), light=("B-6", "J-6"))),),
        seen_by=DEFENDER,
    )
    yield Beat(
        phase.ORDERS,
        "Turn 1 has no meteors. The attacker runs on from the far edge, and cannot see the plot.",
        _moves(_ENTRIES),
    )
    yield Beat(
        phase.DECLARE,
        "Turn 2 shows a whole turn. First the plot is declared. Two of the guesses were good!",
        (Played(Move(turns.end_turn)), Played(Move(barrage.declare))),
    )
    yield Beat(
        phase.DASH,
        f"A unit within {words.inches(settings.dash_range)} of an aim point may try to dash. "
        "Lance squad passes its test and reaches the jungle, which uses up its order.",
        (Played(Move(barrage.dash, unit="Lance squad"), ("4",)), *_moves({"Lance squad": (11, 30)})),
        focus=((18, 34), 1.8),
    )
    yield Beat(
        phase.DASH,
        "Strike squad rolls too high. It must stand and hope.",
        (Played(Move(barrage.dash, unit="Strike squad"), ("9",)),),
        focus=((37, 35), 1.8),
    )
    yield Beat(
        phase.SCATTER,
        f"Each meteor scatters D{settings.scatter} inches, the way its die points. "
        "One lands just where Lance squad stood. The heavy one catches Strike squad.",
        (Played(Move(barrage.scatter), ("3", "E", "2", "N", "8", "SW")),),
    )
    yield Beat(
        phase.DAMAGE,
        f"A heavy meteor does D{heavy.most_hits} hits, and few models save against SV{heavy.strike_value}. "
        "Three are lost. It would have hurt defenders just the same.",
        (Played(Move(barrage.damage), ("4", "1 6 9 4")), *[Played(Move(barrage.damage))] * 2),
        focus=((37, 35), 1.8),
    )
    yield Beat(
        phase.PLOT,
        "Before anybody moves, the defender secretly plots the next barrage, further down the table.",
        (Played(Move(barrage.plot, heavy=("H-5",), light=("E-5", "J-5"))),),
        seen_by=DEFENDER,
    )
    yield Beat(
        phase.ORDERS,
        "Now units move and shoot, one for each order die drawn. "
        "The attackers keep apart, so that one meteor cannot catch two.",
        _moves(_RUNS),
    )
    yield Beat(
        phase.SCORE,
        f"So it goes until turn {settings.turns} ends. Each piece of debris that you then hold is worth "
        f"{settings.objective_vp} VP, and holding {settings.goal} is worth {settings.goal_vp} more. "
        f"Hold {settings.goal} to win.",
    )
