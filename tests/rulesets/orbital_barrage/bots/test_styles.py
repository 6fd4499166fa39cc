"""What Orbital Barrage's computer players do in some telling positions."""

from random import Random

import pytest

import kit
from kit.rulesets.orbital_barrage.bots import aiming, movement, studies, styles
from kit.rulesets.orbital_barrage.lessons import coach
from kit.rulesets.orbital_barrage.state import Meteor, Trooper

SCENARIO = kit.load("orbital-barrage")
SETTINGS = SCENARIO.settings


def table(turn, drawn="attacker", **units):
    """The objectives are at (12, 12), (36, 12) and (60, 12). A name that starts with D is a defender's."""
    squads = tuple(
        Trooper(name=name, side="defender" if name[0] == "D" else "attacker", **details)
        for name, details in units.items()
    )
    start = kit.Game(SCENARIO).start
    return start.but(units=squads, terrain=(), turn=turn, phase="battle", modelled=True, drawn=drawn)


def go(view, name):
    return movement.go(SETTINGS, view, view.unit(name))


def test_the_larger_force_assaults_a_trench_and_the_smaller_stays_in_it():
    view = table(5, A={"at": (34, 15)}, B={"at": (38.5, 15)}, D={"at": (36, 9), "dug_in": True})
    assert (go(view, "A").name, go(view, "D").name) == ("assault", "open_fire")


@pytest.mark.parametrize(("turn", "y"), [(2, 29), (4, 24)])
def test_an_attacker_runs_only_when_it_would_be_late(turn, y):
    view = table(turn, A={"at": (36, 34)}, D={"at": (36, 8)})
    assert go(view, "A").args["to"] == pytest.approx((36, y), abs=0.01)


def test_a_squad_leaves_an_objective_that_is_won_but_not_a_fight_on_the_last_turn():
    squads = {"A": {"at": (10, 14)}, "B": {"at": (14.5, 14)}, "D": {"at": (36, 9)}}
    assert go(table(5, **squads), "B").args["to"][0] > 19
    last_stand = table(6, **squads, Dregs={"at": (12, 10), "size": 1})
    assert go(last_stand, "B").args["target"] == "Dregs"


@pytest.mark.parametrize(
    ("turn", "does", "says"), [(3, "hold_fire", "walk to later"), (6, "move", "must be")]
)
def test_a_trench_is_left_at_the_last_moment_and_the_coach_agrees(turn, does, says):
    view = table(turn, "defender", D={"at": (36, 5), "dug_in": True}, A={"at": (36, 40)})
    assert go(view, "D").name == does and says in coach.explains(SETTINGS, view, "defender")


def test_the_aim_varies_and_is_kept_off_the_defenders_own_squads():
    def heavy_aims(view):
        targets = aiming.ahead(SETTINGS, view)
        return {aiming.best_aims(SETTINGS, view, targets, Random(n))["heavy"][0] for n in range(12)}

    assert len(heavy_aims(table(2, A={"at": (39, 34)}, D={"at": (36, 9)}))) > 1
    for aim in heavy_aims(table(5, A={"at": (36, 13)}, D={"at": (36, 9)})):
        ours, theirs = (aiming.risk(SETTINGS, [Meteor(weight="heavy", aim=aim)], (36, y)) for y in (9, 13))
        assert 2 * ours < theirs


def test_a_squad_that_has_dashed_is_expected_to_stay_there():
    view = table(3, A={"at": (36, 24), "order": "used"}, B={"at": (60, 24)})
    expected = [y for (_, y), _ in aiming.ahead(SETTINGS, view)]
    assert expected == pytest.approx([24, 19])


def test_the_search_is_offered_an_assault_and_a_shot():
    view = table(5, A={"at": (36, 15)}, D={"at": (36, 9)})
    assert {move.name for move in styles.candidates(SETTINGS, view, "attacker")} == {"assault", "open_fire"}


@pytest.mark.parametrize(
    ("at", "ending"),
    [((12, 2), "Attacker wins with 1 objective"), ((12, 10), "Draw: 1 each and a fight unsettled")],
)
def test_an_ending_says_what_won_or_why_nothing_did(at, ending):
    squads = {"A": {"at": (60, 14)}, "B": {"at": (36, 14)}, "D": {"at": (36, 10)}}
    view = table(6, **squads, Dug={"at": at})
    assert studies.ending(SETTINGS, view) == ending
