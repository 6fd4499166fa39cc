"""The kit's own model: what terrain does, and assaults."""

import math
from random import Random
from types import SimpleNamespace
from typing import get_args

import pytest
import shapely

from kit.bots import assault, firefight, ground, steering
from kit.bots.assault import Fighter
from kit.core.errors import Refusal
from kit.rules.dice_sources import SimulatedDice, every_outcome
from kit.rules.position import Ground, Position, Terrain, Unit
from kit.rules.referee import Referee

SETTINGS = firefight.FirefightSettings(width=72, depth=48, run_moves=2, gun_range=24, shots_each=1, hits_on=5)
RUIN = Terrain(name="Ruin", kind="ruin", at=(20, 10), width=4, depth=8, cover=2)
US, THEM = Unit(name="Us", side="a", at=(10, 10)), Unit(name="Them", side="b", at=(30, 10))


@pytest.mark.parametrize("kind", get_args(Ground))
def test_the_model_measures_the_piece_that_is_drawn(kind):
    rng = Random(kind)
    for _ in range(40):
        size = {"width": rng.uniform(2, 14), "depth": rng.uniform(2, 14), "turned": rng.uniform(-180, 180)}
        piece = Terrain(name="It", kind=kind, at=(10, 10), **size)
        start, end = ((rng.uniform(0, 20), rng.uniform(0, 20)) for _ in range(2))
        line, drawn = shapely.LineString([start, end]), shapely.Polygon(piece.outline)
        least, most = (shapely.affinity.scale(drawn, by, by, origin=piece.at) & line for by in (0.93, 1.08))
        rough = ground.going((piece,), start, end, 2) - math.dist(start, end)
        assert least.length - 1e-9 <= rough <= most.length + 1e-9 if kind in ground.ROUGH else rough == 0
        assert ground.screen((piece,), start, end) == ground.screen((piece,), end, start)


def test_one_sees_into_a_piece_and_out_of_it_but_not_through():
    assert ground.screen((RUIN,), (10, 10), (30, 10)) is RUIN
    for start, end in [((10, 10), (21, 10)), ((19, 10), (30, 10)), ((10, 15), (30, 15)), ((9, 9), (9, 9))]:
        assert ground.screen((RUIN,), start, end) is None
    assert ground.screen((RUIN.but(kind="crater"),), (10, 10), (30, 10)) is None


def test_rough_ground_counts_double_and_overlaps_count_once():
    terrain = RUIN, RUIN.but(name="Annexe", at=(22, 10))
    assert ground.going(terrain, (10, 10), (30, 10), 2) == pytest.approx(26, abs=1e-3)
    assert ground.reach(terrain, (10, 10), (11, 10), 12, 2) == pytest.approx(10, abs=1e-3)
    assert steering.stride(SETTINGS, US, (30, 10), 12, terrain, 2) == pytest.approx((20, 10), abs=1e-3)


def test_the_edge_of_a_piece_is_open_ground_on_either_side():
    assert [ground.going((RUIN,), (x, 0), (x, 20), 2) for x in (18, 22)] == [20, 20]


def test_a_move_as_far_as_its_reach_takes_all_of_its_allowance():
    rng = Random(1)
    terrain = tuple(Terrain(name=str(n), at=(rng.uniform(0, 30), rng.uniform(0, 30))) for n in range(8))
    for _ in range(200):
        (x, y), (u, v) = ((rng.uniform(0, 30), rng.uniform(0, 30)) for _ in range(2))
        allowance, slow = rng.uniform(1, 20), rng.uniform(1, 3)
        share = ground.reach(terrain, (x, y), (u, v), allowance, slow) / math.dist((x, y), (u, v))
        end = x + (u - x) * share, y + (v - y) * share
        assert ground.going(terrain, (x, y), end, slow) == pytest.approx(allowance)


def test_a_moves_ring_is_dented_by_rough_ground():
    ring = ground.ring((RUIN,), (10, 10), 12, 2)
    assert [*ring[0], *ring[18]] == pytest.approx([10, 22, 20, 10], abs=1e-3)


def test_cover_needs_most_of_a_unit():
    assert ground.cover((RUIN,), ((20, 10), (21, 10), (30, 10))) == 2
    assert ground.cover((RUIN,), ((20, 10), (30, 10))) == 0


def test_a_hidden_unit_is_no_target_unless_the_assumption_is_turned_off():
    view = Position(units=(US, THEM), terrain=(RUIN,))
    assert firefight.targets(SETTINGS, view, "a", US.centre) == []
    assert firefight.targets(SETTINGS.but(terrain_blocks=False), view, "a", US.centre) == [THEM]
    with pytest.raises(Refusal, match="Ruin hides Them from Us"):
        firefight.require_target(Referee(SETTINGS, SimulatedDice(1)), US, THEM, view.terrain)


def test_an_assault_is_measured_between_the_nearest_bases():
    reach, ref = assault.gap(US, THEM), Referee(SETTINGS, SimulatedDice(1))
    assert assault.targets((US, THEM), US, reach) == [THEM]
    assert assault.targets((US, THEM), US, reach - 0.01) == []
    with pytest.raises(Refusal, match="an assault reaches 5"):
        assault.require_target(ref, US, THEM, 5)
    with pytest.raises(Refusal, match="turned off"):
        assault.require_target(ref, US, THEM.moved(US.centre), 0)


def test_the_loser_of_an_assault_loses_as_many_more_as_it_lost_by():
    rolls = iter([4, 1, 2, 1])  # our hits, their saves, their hits, our saves
    ref = Referee(SETTINGS, SimpleNamespace(roll=lambda *args, **named: next(rolls)))
    assert assault.fight(ref, US, Fighter(5, 5, 5, 5), THEM, Fighter(5, 5, 5, 8)) == (1, 5)
    assert ref.lines[-1].text == "Us wins the assault, 3 to 1. That costs the loser 2 more."


def test_the_expected_result_is_the_average_of_the_rule():
    us, them = Fighter(5, 6, 7, 4), Fighter(3, 12, 3, 3)
    ways = list(every_outcome(lambda dice: assault.fight(Referee(SETTINGS, dice), US, us, THEM, them)))
    average = [sum(lost[side] * chance for lost, chance in ways) for side in (0, 1)]
    assert assault.expected(us, them) == pytest.approx(average)
