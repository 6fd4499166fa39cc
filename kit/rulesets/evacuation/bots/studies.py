"""Whole games of Evacuation: its endings and its questions."""

from dataclasses import replace

from kit.bots import firefight
from kit.bots.players import WholeGame
from kit.bots.studies import Axis, Balance, Case, Grid, wins
from kit.rulesets.evacuation.bots import muster, styles
from kit.rulesets.evacuation.settings import ATTACKER, LISTS, EvacuationSettings
from kit.rulesets.evacuation.state import Evacuation


def ending(settings: EvacuationSettings, state: Evacuation) -> str:
    if not state.structure(settings):
        return f"Pad destroyed {'after' if state.turn > settings.turns else 'by'} turn {settings.turns}"
    if not any(unit.models for unit in state.force(ATTACKER)):
        return "Attacker wiped out"
    return f"Shuttle left, pad {'damaged' if state.damage else 'unharmed'}"


def _ratio(settings: EvacuationSettings, bonus: float) -> str:
    return f"a force ratio of {1 + bonus / 100:.2f} to 1"


_WINS = replace(wins(ATTACKER), aside="")  # there are no draws
BREAK_EVEN = Balance("attacker_bonus", -50, 130, reads=_ratio, measure=_WINS)
_BETWEEN_UNITS = "This changes only the kit's model of fighting between units, not attacks on the pad."


def _sensitivity(note: str, *cases: Case) -> Balance:
    """The break-even search as set, and in each of these cases."""
    return replace(BREAK_EVEN, cases=(Case("As set"), *cases), note=note)


WHOLE_GAME = WholeGame(
    styles=styles.STYLES,
    due=styles.due,
    candidates=styles.candidates,
    passes=styles.passes,
    ending=ending,
    measure=_WINS,
    muster=muster.muster,
    as_listed=muster.as_listed,
    break_even=BREAK_EVEN,
    basis=(
        firefight.BASIS,
        "The example's armies and costs are stand-ins. A unit with no Toughness, Wounds or Save fights by its points.",
        "Every gun fired at a unit counts as boltguns. There is no morale, and the edge table is a stand-in.",
    ),
    questions={
        "Is +50% fair?": replace(
            BREAK_EVEN,
            cases=tuple(Case(f"{name.title()} list", {"attacker_list": name}) for name in LISTS),
            note="The three lists are the kit's own. Each faces the same defenders. "
            "A curve can jump where the points buy one more unit.",
        ),
        "How far does that hang on the costs?": _sensitivity(
            "Dearer units bring fewer weapons against the pad, but each is stronger in a firefight.",
            Case("Attackers 10% cheaper", {"attacker_costs": 90}),
            Case("Attackers 25% dearer", {"attacker_costs": 125}),
        ),
        "How far does it hang on how often shots hit?": _sensitivity(
            _BETWEEN_UNITS,
            Case("Half as many hit", {"hits_on": 3}),
            Case("Half as many again", {"hits_on": 9}),
        ),
        "How far does it hang on the guns' range?": _sensitivity(
            _BETWEEN_UNITS,
            Case('Guns reach 18"', {"gun_range": 18}),
            Case('Guns reach 36"', {"gun_range": 36}),
        ),
        "How far does it hang on terrain and assaults?": _sensitivity(
            "Each case leaves out one part of the kit's model.",
            Case("Nothing blocks sight", {"terrain_blocks": False}),
            Case("No rough ground", {"rough_going": 1}),
            Case("No assaults", {"assault_range": 0}),
        ),
        "Is the pad too tough?": Grid(
            Axis("structure", (1, 2, 3, 4, 5)),
            Axis("armour", (12, 13, 14, 15)),
            _WINS,
            note="The rules for penetrating Armour are assumed.",
        ),
    },
    unlogged=("E7",),
)
