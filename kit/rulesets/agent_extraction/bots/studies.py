"""Whole games of Agent Extraction: its fleets, its endings and its questions."""

from kit.bots.players import WholeGame
from kit.bots.studies import Axis, Balance, Case, Compare, Measure, Outcome, Secret, Sweep, wins
from kit.rulesets.agent_extraction.bots import secret_choices, styles
from kit.rulesets.agent_extraction.rules.scoring import FAILED_AT_FIRST
from kit.rulesets.agent_extraction.rules.ships import MOST_ASSAULT, TYPICAL, Ship
from kit.rulesets.agent_extraction.settings import ATTACKER, DEFENDER, SIDES, ExtractionSettings
from kit.rulesets.agent_extraction.state import Example, Extraction


def muster(settings: ExtractionSettings, example: Example) -> Example:
    def with_extra_assault(ship: Ship) -> Ship:
        if ship.side != ATTACKER or ship.tier != TYPICAL["cruiser"]["tier"]:
            return ship
        return ship.but(assault=max(0, min(MOST_ASSAULT, ship.assault + settings.extra_assault)))

    return example.but(units=tuple(map(with_extra_assault, example.units)))


def ending(settings: ExtractionSettings, state: Extraction) -> str:
    if not state.mission.success:
        return "Every attempt failed" if state.mission.tried else "Never tried"
    if any((booking.rule, booking.reason) == ("A7", FAILED_AT_FIRST) for booking in state.bookings):
        return "Agent out after a failed turn"
    return "Agent out in the first turn of trying"


def _margin(game: Outcome) -> float:
    return game.scores[SIDES.index(ATTACKER)] - game.scores[SIDES.index(DEFENDER)]


# Sitting still wins every game by A10, as it is written, so a share of wins would say little.
MARGIN = Measure(
    "the attacker's average margin", _margin, share=False, even=0, aside="in the scenario's own points"
)

_STILL = Case("Sit still", {ATTACKER: "sit still"})
_DEFENDERS = {"tempt": "defender comes to meet it", "keep away": "defender keeps away"}
_TIMINGS = tuple(
    Case(f"{style.capitalize()}, {does}", {ATTACKER: style, DEFENDER: defender})
    for defender, does in _DEFENDERS.items()
    for style in ("try early", "wait")
)
_TRY_OR_NOT = (_STILL, Case("Try", {ATTACKER: "wait"}))
_A10 = {
    "attacker-gains": "as written",
    "attacker-loses": "attacker loses",
    "defender-gains": "defender gains",
}
_READINGS = tuple(
    Case(f"{style.capitalize()}, {reads}", {ATTACKER: style, "never_trying": reading})
    for style in ("sit still", "play the odds")
    for reading, reads in _A10.items()
)
_OWN_POINTS = "Nobody shoots. Unless kills are rolled for, only the scenario's own Battle Log points count."
_AVERAGE = f"The attacker has an average fleet: typical cruisers' Assault Points, not boarding cruisers'. {_OWN_POINTS}"


def _average_fleet(cases: tuple[Case, ...]) -> tuple[Case, ...]:
    fewer = TYPICAL["cruiser"]["assault"] - TYPICAL["boarding cruiser"]["assault"]
    return tuple(Case(case.label, {**case.changes, "extra_assault": fewer}) for case in cases)


WHOLE_GAME = WholeGame(
    styles=styles.STYLES,
    due=styles.due,
    candidates=styles.candidates,
    passes=styles.passes,
    ending=ending,
    measure=MARGIN,
    muster=muster,
    sample_hidden=styles.sample_hidden,
    break_even=Balance(
        "extra_assault",
        -3,
        2,
        (Case("If the attacker tries, on the scenario's own points", {ATTACKER: "wait"}),),
    ),
    basis=(
        _OWN_POINTS,
        "The author pays an attacker who never tries (A10). With no kills, that alone wins, and no defender can "
        "stop it. So judge by the margin: the attacker's Battle Log less the defender's.",
        "Moving, terrain and help against boarders follow the kit's own small model, not the rulebook.",
        "The fleets are examples, and the boarding dice are partly assumed.",
    ),
    questions={
        "Try, wait or sit still?": Compare(
            (_STILL, *_TIMINGS),
            MARGIN,
            f"“Try early” goes in as soon as most of the best squadron can. {_OWN_POINTS}",
        ),
        "Does never trying still win if kills count?": Sweep(
            Axis("kill_dice", (0, 1, 2, 3, 4)),
            _TRY_OR_NOT,
            wins(ATTACKER),
            "Each side rolls the same dice for its kills, as if the fleets were evenly matched. That is the kit's "
            "stand-in: it does not know what kills are worth.",
        ),
        "Which ship should have the agent?": Secret(
            ATTACKER,
            secret_choices.is_due,
            secret_choices.pose,
            {ATTACKER: "wait"},
            MARGIN,
            f"The attacker always tries, and the ships deploy after the pick. {_OWN_POINTS}",
            afresh=secret_choices.afresh,
        ),
        "What reward makes an average fleet try?": Sweep(
            Axis("success", (1, 3, 5, 7, 9)), _average_fleet(_TRY_OR_NOT), MARGIN, _AVERAGE
        ),
        "What if failure cost an average fleet less?": Sweep(
            Axis("failure", (0, 1, 2, 3, 4)), _average_fleet(_TRY_OR_NOT), MARGIN, _AVERAGE
        ),
        "What does the reading of A10 do?": Compare(_average_fleet(_READINGS), MARGIN, _AVERAGE),
        "What does a boarding fleet gain?": Sweep(
            Axis("extra_assault", (-3, -2, -1, 0, 1, 2)),
            _TRY_OR_NOT,
            MARGIN,
            f"At 0 the attacker has the example's boarding cruisers, and at -1 typical ones. {_OWN_POINTS}",
        ),
    },
    unlogged=("A5",),
)
