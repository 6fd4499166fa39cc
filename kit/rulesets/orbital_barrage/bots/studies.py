"""Whole games of Orbital Barrage: its forces, its endings and its questions."""

from dataclasses import replace

from kit.bots import firefight
from kit.bots.players import WholeGame
from kit.bots.studies import Axis, Balance, Case, Compare, Grid, Measure, Sweep
from kit.core import words
from kit.rules import forces
from kit.rules.ledger import DRAW
from kit.rulesets.orbital_barrage.bots import secret_choices, styles
from kit.rulesets.orbital_barrage.rules import scoring
from kit.rulesets.orbital_barrage.settings import SIDES, BarrageSettings
from kit.rulesets.orbital_barrage.state import Barrage, Example


def muster(settings: BarrageSettings, example: Example) -> Example:
    bought = (firefight.mustered(example.force(side), settings.points(side)) for side in SIDES)
    return example.but(units=tuple(unit for force in bought for unit in force))


def as_listed(settings: BarrageSettings, view: Barrage) -> dict[str, float]:
    priced = (side for side in SIDES if all(unit.points for unit in view.force(side)))
    return {f"{side}_points": forces.spent(view, side) for side in priced}


def ending(settings: BarrageSettings, state: Barrage) -> str:
    """What the winner holds, or why nobody has won."""
    controls = [scoring.control(settings, state, objective) for objective in state.objectives]
    held = {side: sum(control.side == side for control in controls) for side in SIDES}
    if (winner := scoring.score(settings, state).winner) != DRAW:
        return f"{winner.title()} wins with {words.count(held[winner], 'objective')}"
    contested = any(control.why == "contested" for control in controls)
    fewer, more = sorted(held.values())
    holds = "none held" if not more else f"{more} each" if more == fewer else f"held {more} to {fewer}"
    rest = (
        ""
        if more + fewer == len(controls)
        else " and a fight unsettled"
        if contested
        else " and the rest empty"
    )
    return f"Draw: {holds}{rest}"


def _ratio(settings: BarrageSettings, points: float) -> str:
    return f"a force ratio of {points / settings.defender_points:.2f} to 1"


BREAK_EVEN = Balance("attacker_points", 50, 200, reads=_ratio)
_NO_METEORS = Case("Without meteors", {"light_meteors": 0, "heavy_meteors": 0})

WHOLE_GAME = WholeGame(
    styles=styles.STYLES,
    due=styles.due,
    candidates=styles.candidates,
    passes=styles.passes,
    ending=ending,
    muster=muster,
    as_listed=as_listed,
    sample_hidden=styles.sample_hidden,
    break_even=BREAK_EVEN,
    basis=(
        firefight.BASIS,
        "Unit costs are unknown, so each side's points buy like squads at a stand-in price.",
        "Nobody uses Ambush or digs in during the battle, and nobody sprints except to enter.",
    ),
    questions={
        "Do the meteors make up for the points?": replace(
            BREAK_EVEN, cases=(Case("With meteors"), _NO_METEORS)
        ),
        "Where should the defender aim?": secret_choices.AIM,
        "Does it matter if one objective can win?": Compare(
            (Case("More VP wins", {"winner": "more-vp"}), Case("Only the goal wins", {"winner": "goal"})),
            Measure("the share of games that are drawn", lambda game: game.winner == DRAW),
            "Both cases play the same games, so the extra draws are the wins with too few objectives.",
        ),
        "What if the grid changes?": Sweep(Axis("grid", (3, 6, 9, 12, 18, 24))),
        "What if the scatter changes?": Sweep(Axis("scatter", (2, 4, 6, 8, 10, 12, 20))),
        "What if the templates change?": Grid(
            Axis("heavy_template", (4, 8, 12, 16)), Axis("light_template", (2, 4, 8))
        ),
    },
    unlogged=("B5",),
)
