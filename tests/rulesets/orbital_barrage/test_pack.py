import re

NUMBER = r"(?<![B\d])\d+"


def test_each_step_of_the_brief_has_the_numbers_of_the_rules_that_it_cites(barrage):
    changed = barrage.variant(
        defender_points=81,
        attacker_points=131,
        objective_scatter=8,
        deployment_depth=14,
        light_meteors=4,
        heavy_meteors=2,
        first_barrage=3,
        dash_range=7,
        scatter=12,
        turns=9,
    )
    checked = set()
    for phase in changed.rules.turn_order.phases(changed.settings):
        cited = " ".join(changed.summaries[rule] for rule in phase.rules)
        numbers = set(re.findall(NUMBER, phase.what))
        assert numbers <= set(re.findall(NUMBER, cited)), phase
        checked |= numbers
    assert len(checked) == 10
