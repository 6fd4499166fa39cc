import re

import pytest

from kit.rulesets.evacuation.screen.turn_order import go, phases
from tests.rulesets.evacuation.positions import reserves_due


@pytest.mark.parametrize(
    ("rule", "figures"),
    [
        ("E1", {"points": 1200, "deployment_range": 10, "scout_range": 20}),
        ("E4", {"lead_gap": 19}),
        ("E5", {"arrives_on": 7, "always_on": 5}),
        ("E11", {"turns": 8, "leaves_on": 3}),
        ("E12", {"glancing_on": 5, "penetrating_on": 2}),
    ],
)
def test_a_step_gives_the_figures_of_the_rule_that_it_cites(evacuation, rule, figures):
    settings = evacuation.variant(**figures, attacker_bonus=0).settings
    (step,) = [phase.what for phase in phases(settings) if rule in phase.rules]
    assert list(dict.fromkeys(map(int, re.findall(r"\b\d+", step)))) == list(figures.values())


def test_the_strip_follows_a_turn_to_the_last_shuttle(evacuation):
    game = reserves_due(evacuation, 5, "Gun teams")
    seen = [go(evacuation.settings, game.view())]
    for action, args in [
        ("roll_reserves", {"dice": [6, 2]}),
        ("carry_on", {}),
        ("move", {"unit": "Gun teams", "to": (10, 42)}),
        ("end_turn", {}),
    ]:
        game.act(action, **args)
        seen.append(go(evacuation.settings, game.view()))
    assert [each.phase for each in seen] == ["Reserves", "Arrive", "Arrive", "Attack", "Defend"]
    game.act("end_turn")
    game.act("end_turn", dice=[4])
    assert go(evacuation.settings, game.view()) == ("Shuttle", ())
