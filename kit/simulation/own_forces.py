"""A designer's own forces: whether they spend their points, and the variant that keeps them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from kit.core import words
from kit.core.errors import KitError
from kit.rules import forces
from kit.scenario.definition import Scenario
from kit.simulation.findings import Claim
from kit.simulation.match import Match

UNEVEN = 0.1  # how much more of its points limit one side may spend than the other, without a word


def fitted(scenario: Scenario, view: Any) -> dict[str, Any]:
    """The settings that describe the forces of a game in its set-up, such as each side's points."""
    if view is not None and not view.turn:
        with suppress(KitError):  # no setting in range describes them
            changes = scenario.whole_game.as_listed(scenario.settings, view)
            scenario.variant(**changes)
            return {name: value for name, value in changes.items() if (name, value) not in scenario.settings}
    return {}


def kept_in(scenario: Scenario, view: Any) -> Scenario:
    """The scenario with the forces and terrain of a game in its set-up. It is unchanged by any other game."""
    if view is None or view.turn:
        return scenario
    shown, kind = dict(view), type(scenario.example)
    example = kind.of(**{name: shown[name] for name in kind.model_fields if name in shown})
    return replace(scenario.variant(**fitted(scenario, view)), example=example)


def claims(match: Match) -> list[Claim]:
    """A warning if one side has left more of its points unspent than the other."""
    scenario, limit = match.scenario, match.scenario.rules.armies.limit
    if match.view is None or not limit or not all(unit.points for unit in match.view.units):
        return []
    points = {s: (forces.spent(match.view, s), limit.points(scenario.settings, s)) for s in scenario.sides}
    shares = {side: spent / (most or 1) for side, (spent, most) in points.items()}
    short, other = sorted(shares, key=shares.__getitem__)
    if shares[other] - shares[short] <= UNEVEN:
        return []
    has = {side: f"{spent:g} of its {words.points(most)}" for side, (spent, most) in points.items()}
    needed = words.points(round(shares[other] * points[short][1]))
    answer = (
        f"No: {words.the(short)} has only {has[short]}. {words.capital(words.the(other))} has {has[other]}. "
        f"For the scenario’s own ratio, {words.the(short)} needs {needed}."
    )
    return [Claim("Are the armies as the rules intend?", answer)]
