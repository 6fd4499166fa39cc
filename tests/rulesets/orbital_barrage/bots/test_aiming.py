import pytest

from kit.rules.settings import abouts
from kit.rulesets.orbital_barrage.bots import aiming
from kit.rulesets.orbital_barrage.odds import questions
from kit.rulesets.orbital_barrage.state import Meteor, Trooper

HEAVY = [Meteor(weight="heavy", aim=(0, 0))]


@pytest.mark.parametrize("away", [0, 6, 14, 20])
def test_a_computers_sense_of_risk_is_the_exact_chance_of_being_struck(barrage, away):
    squad = Trooper(name="Squad", side="attacker", at=(away, 0))
    exact = questions.chance_struck(barrage.settings, HEAVY, squad)
    assert aiming.risk(barrage.settings, HEAVY, (away, 0)) == pytest.approx(exact, abs=1e-4)


def test_no_settings_let_a_meteor_strike_further_than_the_computer_looks(barrage):
    limits = abouts(type(barrage.settings))
    largest = {name: int(limits[name].high) for name in ("scatter", "light_template", "beyond_rim")}
    settings = barrage.variant(**largest, large_template="stand-in").settings
    assert aiming.risk(settings, HEAVY, (30, 0)) > 0 == aiming.risk(settings, HEAVY, (aiming.FURTHEST, 0))
