"""Whole games of The Research Lab: their endings and their questions."""

from kit.bots import firefight
from kit.bots.players import WholeGame
from kit.bots.studies import Axis, Case, Grid, Sweep, wins
from kit.rules.ledger import DRAW
from kit.rulesets.research_lab.bots import styles
from kit.rulesets.research_lab.bots.styles import CAMP, CARRY, GRAB
from kit.rulesets.research_lab.rules import generators, lab, scoring
from kit.rulesets.research_lab.settings import BLUE, ORANGE, LabSettings
from kit.rulesets.research_lab.state import Example, Race


def ending(settings: LabSettings, state: Race) -> str:
    """What decided the game, or why nothing did."""
    (holder, why), score = lab.control(settings, state), scoring.score(settings, state)
    if (winner := score.winner) == DRAW:
        fate = why if why in ("contested", "destroyed") else "not held"
        return "Lab against generators, level" if holder else f"Lab {fate}, generators level"
    if holder == winner and abs(score[BLUE] - score[ORANGE]) <= settings.lab_vp:
        return f"{winner.title()} wins by the lab"
    owners = [generators.claim(state, each).removesuffix("-off") for each in state.generators]
    if 2 * owners.count(winner) > len(owners) - owners.count("nobody"):
        return f"{winner.title()} has more generators"
    return f"{winner.title()} has carried more off"


_BLUE_WINS = wins(BLUE)
_STYLES = CARRY, GRAB, CAMP
_NARROW = (
    "Like forces take two generators each, and one model contests the lab. So like plans mostly draw, and the one "
    "VP for carrying off decides many games. The questions about length and deadlier guns show what that rests on."
)
_PLANS = tuple(Case(style.capitalize(), {BLUE: style}) for style in _STYLES)


def _between_styles(setting: str, *values: float) -> Sweep:
    """Each style against the same opponent, so that the highest curve is the best plan."""
    note = "Each curve is a style for blue, against the style chosen for orange."
    return Sweep(Axis(setting, values), _PLANS, _BLUE_WINS, note)


WHOLE_GAME: WholeGame[LabSettings, Race, Example] = WholeGame(
    styles=styles.STYLES,
    due=styles.due,
    passes=styles.passes,
    candidates=styles.candidates,
    ending=ending,
    measure=_BLUE_WINS,
    basis=(
        firefight.BASIS,
        "The model has no sprints, blasts or morale. What a hit does to the lab is the kit's own guess.",
    ),
    questions={
        "Grab, carry off or camp?": Grid(Axis(BLUE, _STYLES), Axis(ORANGE, _STYLES), _BLUE_WINS, _NARROW),
        "What if the length changes?": _between_styles("turns", 4, 5, 6, 7, 8, 10),
        "What if the VP for carrying off change?": _between_styles("carried_vp", 1, 2, 3, 4, 6),
        "What if the VP for the lab change?": _between_styles("lab_vp", 0, 1, 3, 5, 8),
        "What if the fields change?": _between_styles("passes_on", 2, 4, 6, 8, 10),
        "What if the guns are deadlier?": _between_styles("shots_each", 1, 2, 3, 4),
    },
)
