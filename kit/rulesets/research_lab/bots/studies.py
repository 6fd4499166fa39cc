"""Whole games of The Research Lab: their endings and their questions."""

from kit.bots import firefight
from kit.bots.players import WholeGame
from kit.bots.studies import Axis, Case, Grid, Sweep, wins
from kit.rules.ledger import DRAW
from kit.rulesets.research_lab.bots import styles
from kit.rulesets.research_lab.bots.styles import CAMP, CARRY, GRAB
from kit.rulesets.research_lab.rules import lab, scoring
from kit.rulesets.research_lab.settings import BLUE, ORANGE, LabSettings
from kit.rulesets.research_lab.state import Example, Race


def ending(settings: LabSettings, state: Race) -> str:
    side, why = lab.control(settings, state)
    if side:
        return f"{side.title()} holds the lab"
    level = scoring.score(settings, state).winner == DRAW
    fate = why if why in ("contested", "destroyed") else "not held"
    return f"Lab {fate}, generators {'level' if level else 'decide'}"


_BLUE_WINS = wins(BLUE)
_STYLES = GRAB, CARRY, CAMP
_NARROW = (
    "If like forces split the generators and both reach the lab, one VP decides the game, so a small edge can win "
    "nearly every time. The question about deadlier guns shows how far that rests on the kit's model."
)
_PLANS = tuple(Case(style.capitalize(), {BLUE: style}) for style in _STYLES)


def _between_styles(setting: str, *values: float) -> Sweep:
    """Each style against the same opponent, so that the highest curve is the best plan."""
    note = "Each curve is a style for blue, against the style chosen for orange. No style changes its plan."
    return Sweep(Axis(setting, values), _PLANS, _BLUE_WINS, note)


WHOLE_GAME: WholeGame[LabSettings, Race, Example] = WholeGame(
    styles=styles.STYLES,
    due=styles.due,
    passes=styles.passes,
    ending=ending,
    measure=_BLUE_WINS,
    basis=(
        firefight.BASIS,
        "The model has no sprints, line of sight, assaults or blasts, and nobody shoots at the lab itself.",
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
