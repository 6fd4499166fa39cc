import math

import numpy as np
import pytest
from icepool import d6

import kit
from kit.rules.dice import D6, totals
from kit.rulesets.evacuation.odds import questions
from kit.rulesets.evacuation.rules import landing, pad
from kit.rulesets.evacuation.rules.weapons import GUNS, MELTA_BOMB
from tests.rulesets.evacuation.odds.icepool_model import left, one_shot
from tests.rulesets.evacuation.positions import started


def same(odds, die):
    for outcome in {*odds, *die.outcomes()}:
        assert odds[outcome] == pytest.approx(float(die.probability(outcome)), abs=1e-12)


def round_the_rings(steps):
    angles = (np.arange(steps) + 0.5) * math.tau / steps
    return [(roll, p, np.column_stack([np.cos(angles), np.sin(angles)])) for roll, p in totals(D6, 2).items()]


@pytest.mark.parametrize(
    "special", [None, "melta", "armourbane", "ordnance", "lance", "rending", "gauss", "haywire"]
)
@pytest.mark.parametrize("shot", [(4, 9, False), (None, 6, False), (2, 8, True)])
def test_the_pad_against_icepool(evacuation, special, shot):
    skill, strength, twin_linked = shot
    odds = evacuation.odds.pad(7, skill, strength, special, twin_linked)
    same(odds, left(7 @ one_shot(skill, strength, special, twin_linked)))


def test_a_mixed_volley_against_icepool(evacuation):
    volleys = [pad.Volley(GUNS["assault-cannon"], 2, 4), pad.Volley(MELTA_BOMB, 3, None)]
    expected = 8 @ one_shot(4, 6, "rending") + 3 @ one_shot(None, 8, "armourbane")
    same(questions.structure_left(evacuation.settings, volleys, 3), left(expected))


@pytest.mark.parametrize(
    ("unit", "bonus"),
    [(("hq",), 0), (("heavy-support",), -1), (("fast-attack", True, True, True), 3), (("elites", True), 1)],
)
def test_arrival_against_icepool(evacuation, unit, bonus):
    def wait(turn):
        later = wait(turn + 1) if turn < 8 else 99
        return d6.map(lambda face: turn if face == 6 or face + bonus + turn - 1 >= 6 else later)

    same(evacuation.odds.arrival(*unit), wait(1))


def test_game_length_against_icepool(evacuation):
    same(evacuation.odds.game_length(), 6 + (d6 < 4).if_else(1, 0).explode([1], depth=60))


def test_the_worked_cases(evacuation):
    odds = evacuation.odds
    by_turn_3 = [
        questions.by_turn(odds.arrival(slot), 3) for slot in ("troops", "heavy-support", "fast-attack")
    ]
    assert by_turn_3 == pytest.approx([0.722, 0.537, 0.889], abs=5e-4)
    assert max(odds.arrival("troops")) == 6
    assert evacuation.variant(armour=8).odds.pad(6, None, 10)[0] == pytest.approx(
        21 / 32
    )  # six that penetrate
    assert dict(odds.pad(1000, None, 7)) == {3: pytest.approx(1)}
    assert 1 - questions.by_turn(odds.game_length(), 8) == pytest.approx(1 / 8)


@pytest.mark.parametrize(
    ("question", "given", "said"),
    [
        ("arrival", ("bikes",), "'slot' is 'bikes'"),
        ("pad", (10**9, 4, 9), "from 0 to 1,000"),
        ("pad", (1, 6, 9), "'skill' is 6"),
        ("pad", (1, 4, 9, "plasma"), "'special' is 'plasma'"),
    ],
)
def test_bad_questions_name_the_cause(evacuation, question, given, said):
    with pytest.raises(kit.KitError, match=said):
        getattr(evacuation.odds, question)(*given)


@pytest.mark.parametrize(("width", "depth", "skill"), [(8, 8, 3), (2, 11, 1), (1, 1, 4)])
def test_a_blasts_closed_form_agrees_with_the_rule(evacuation, width, depth, skill):
    settings, blast = evacuation.variant(pad_width=width, pad_depth=depth).settings, GUNS["demolisher"]
    scattered = sum(
        p
        * np.mean(
            [pad.blast_covers(settings, blast, at) for at in settings.pad + max(0, roll - skill) * ways]
        )
        for roll, p, ways in round_the_rings(720)
    )
    assert questions.blast_hits(settings, blast, skill) == pytest.approx(1 / 3 + 2 / 3 * scattered, abs=1e-3)


@pytest.mark.parametrize("aim", [(33, 18), (3, 45), (36, 12), (0, 0), (50, 3), (55, 34)])
def test_the_mishap_chance_agrees_with_the_rule(evacuation, aim):
    settings, table = evacuation.settings, started(evacuation).view()
    unit = table.unit("Drop squad")

    def risk(centres):
        return np.any(list(landing.mishap_causes(settings, table, unit, centres).values()), axis=0).mean()

    expected = risk([aim]) / 3 + 2 / 3 * sum(
        p * risk(aim + roll * ways) for roll, p, ways in round_the_rings(1440)
    )
    assert questions.mishap_chance(settings, table, unit, aim) == pytest.approx(expected, abs=1e-3)


def test_points_on_the_table_against_icepool():
    units = [(200, 2), (150, 3), (150, 6), (900, 1)]
    total = sum((d6 <= faces).if_else(points, 0) for points, faces in units)
    got = questions.outnumbers([(points, faces / 6) for points, faces in units], 350)
    assert got == pytest.approx(float(total.probability(">", 350)))
