"""The exact odds against icepool, and the cover map against the rule."""

from random import Random

import icepool
import pytest

import kit
from kit.rulesets.research_lab.odds import questions
from kit.rulesets.research_lab.rules import fields
from tests.rulesets.research_lab.positions import begun

LAB = kit.load("research-lab")


@pytest.mark.parametrize(("end", "chance"), [((36, 33), 0.36), ((62, 33), 0.1296), ((14, 33), 1)])
def test_a_shot_along_the_row(end, chance):
    assert LAB.odds.shots_through(1, (10, 33), end)[1] == pytest.approx(chance)


@pytest.mark.parametrize("shots", [0, 1, 7, 30])
@pytest.mark.parametrize(("passes_on", "arcs"), [(6, []), (6, [(24, 34)]), (10, [(24, 34)]), (0, [])])
def test_shots_through_agrees_with_icepool(shots, passes_on, arcs):
    left = icepool.Die([shots])
    for needs in [passes_on] * 2 + [5] * len(arcs):
        left = left @ (icepool.d10 <= needs).if_else(1, 0)
    odds = LAB.variant(passes_on=passes_on).odds.shots_through(shots, (10, 33), (36, 33), arcs=arcs)
    assert [odds[n] for n in range(shots + 1)] == pytest.approx(
        [float(left.probability(n)) for n in range(shots + 1)]
    )


def test_game_length_agrees_with_icepool():
    last = (icepool.d10 >= 6).if_else(7, 6)
    assert dict(LAB.odds.game_length()) == pytest.approx({n: float(last.probability(n)) for n in last})


def test_no_generators_means_no_fields_and_limits_are_named():
    assert dict(LAB.odds.shots_through(2, (10, 33), (62, 33), generators=[])) == {2: 1}
    with pytest.raises(kit.KitError, match="'shots' is 101"):
        LAB.odds.shots_through(101, (0, 0), (1, 1))
    with pytest.raises(kit.KitError, match="at most 20"):
        LAB.odds.shots_through(1, (0, 0), (1, 1), generators=[(0, 0)] * 21)


@pytest.mark.parametrize("reading", ["tested", "not-tested"])
@pytest.mark.parametrize("firer", [(9, 35), (19, 33)])
def test_the_cover_map_agrees_with_the_rule(reading, firer):
    game = begun(from_or_into=reading)
    game.act("munition", at=(40, 25), firer=firer, arc=True)
    settings, random = game.scenario.settings, Random(1)
    chances = questions.cover_map(settings, fields.working(settings, game.view()), firer)
    cells = questions.cells(settings)
    for _ in range(300):
        cell = random.randrange(70, 130), random.randrange(240)
        odds = game.scenario.odds.shots_through(1, firer, cells[cell].tolist(), arcs=[(40, 25)])
        assert chances[cell] == pytest.approx(odds[1])
