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
    pack, checked = changed.rules.pack(changed.settings), set()
    for step in (*pack.set_up, *pack.each_turn):
        cited = " ".join(changed.summaries[rule] for rule in re.findall(r"B\d+", step))
        numbers = set(re.findall(NUMBER, step))
        assert numbers <= set(re.findall(NUMBER, cited)), step
        checked |= numbers
    assert len(checked) == 10
