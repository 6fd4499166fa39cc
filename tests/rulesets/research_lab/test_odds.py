"""The exact odds against icepool, the cover map against the rule, and the race against the referee."""

from random import Random

import icepool
import pytest

import kit
from kit.rules import geometry
from kit.rulesets.research_lab.odds import questions
from kit.rulesets.research_lab.rules import corners, fields
from tests.rulesets.research_lab.positions import begun, points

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


def ask(title, **changes):
    what_if = LAB.rules.what_if
    return what_if.questions[title](LAB.settings, what_if.start(LAB.settings, LAB.example).edited(**changes))


def test_the_race_at_a_run_and_at_a_sprint():
    assert ask("Who wins the race?").board.rows[0] == ("1", "3", "6", "6", "12 (late)")
    assert ask("Who wins the race?", pace="sprint").board.rows[1] == ("2", "3", "6", "3", "6")
    assert ask("Who wins the race?", enters=2).board.rows[3][3:] == ("4", "7 (50%)")


def test_a_model_that_sprints_the_quickest_route_is_home_when_the_race_says():
    game = begun(first_wave=25)
    run = questions.quickest(LAB.settings, corners.edges(LAB.settings, game.view(), "blue"), (18, 33), 15)
    game.act("lose", unit="Azure", models=4)
    game.act("enter", units=["Amber"])
    for inches in (14.5, 26.5, 14.5):
        game.act(
            "move",
            unit="Azure",
            to=geometry.towards(run.gate, geometry.bearing_of(run.gate, (18, 33)), inches),
        )
        assert points(game)[0] == 2 * (game.view().turn >= run.reached)
        game.act("end_turn")
    game.act("carry_off", unit="Azure")
    assert game.view().turn == run.carried_off


def test_what_if_reads_out_shots_blasts_and_munitions():
    assert ask("Will the shots get through?").sentences[0].startswith("2 fields: 36% get through")
    assert ask("Will the shots get through?", arc=True).sentences[0].startswith("3 fields: 18% get through")
    assert "13% of shots" in ask("Where is the cover?").sentences[0]
    assert "5 pins, halved to 2" in ask("What if it lands in a field?", falling="net").sentences[0]
    assert (
        "(57, 33)" in ask("What if it lands in a field?", falling="munition", landing=(55, 33)).sentences[0]
    )
