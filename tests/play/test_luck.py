from collections import defaultdict
from itertools import product

import icepool
import pytest

import kit
from kit.play import saves
from kit.play.luck import UNTOLD, luck_report
from kit.rules.actions import Move
from kit.rules.dice import D6, D10, NOBODY, Die, at_most
from kit.rules.dice_sources import SimulatedDice
from kit.rules.table_dice import NotedDice
from kit.rulesets.spy_shuttle.rules.combat_dice import ATTACK, DEFENCE
from tests.play.endings import simulated

EXPLODING = Die((0, 0, 0, 1, 1, 2), explodes=True)


def throw(game, die, count, typed=None, source=None, secret=False, **about):
    def rolls(state, ref):
        ref.side = "defender"
        ref.dice.roll(die, count, "A test", **about)
        ref.say("Rolled.", secret_to="defender" if secret else None)
        return state

    game.take(Move(rolls), source or game.dice(typed))


@pytest.fixture
def game(barrage):
    return kit.Game(barrage, seed=1)


def test_pools_of_one_kind_are_added_up_against_an_independent_oracle(game):
    throw(game, at_most(3), 4, ["1 2 3 9"], kind="Saves made", good="high")
    throw(game, at_most(6), 3, ["1 1 6"], kind="Saves made", good="high")
    oracle = 4 @ (icepool.d10 <= 3) + 3 @ (icepool.d10 <= 6)
    [row] = luck_report(game).rows
    assert (row.side, row.dice, row.rolled, row.expected) == ("defender", 7, 6, 3)
    assert row.chance == pytest.approx(float(oracle.probability(">=", 6)))
    assert row.at_most == pytest.approx(float(oracle.probability("<=", 6)))
    usual = [n for n in range(8) if min(oracle.probability("<=", n), oracle.probability(">=", n)) > 0.1]
    assert (row.verdict, row.usual) == ("Unusually lucky", (usual[0], usual[-1]))


@pytest.mark.parametrize(
    ("faces", "good", "verdict"),
    [
        ("1 1 1 1", "low", "Remarkably lucky"),
        ("1 1 1 1", "high", "Remarkably unlucky"),
        ("1 1 1 1", "", "Remarkably low"),
        ("6 6 5 5", "low", "Unusually unlucky"),
        ("5 5 5 4", "", "A little high"),
        ("5 5 4 4", "high", "Ordinary"),
    ],
)
def test_the_verdict_minds_which_way_is_good(game, faces, good, verdict):
    throw(game, D6, 4, [faces], kind="Inches", good=good)
    assert luck_report(game).rows[0].verdict == verdict


def test_extra_dice_belong_to_the_pool_that_earned_them(game):
    throw(game, EXPLODING, 2, ["6 1", "6", "4"], kind="Successes")
    [row] = luck_report(game).rows
    assert (row.dice, row.rolled, row.expected) == (2, 5, pytest.approx(1.6))


@pytest.mark.parametrize(("die", "good"), [(ATTACK, {"hit", "critical"}), (DEFENCE, {"evade"})])
def test_a_packed_total_is_told_as_successes(die, good):
    for faces in product(range(die.sides), repeat=3):
        assert die.score(sum(die.values[f] for f in faces)) == sum(die.symbols[f] in good for f in faces)


def test_typed_rolled_and_simulated_dice_count_and_outlive_a_save_but_undone_ones_do_not(game):
    throw(game, D10, 1, ["7"], kind="Pips")
    throw(game, D10, 2, kind="Pips")
    throw(game, D10, 4, source=NotedDice(SimulatedDice(1)), kind="Pips")
    throw(game, D10, 8, kind="Pips")
    game.undo(agreed=True)
    found = luck_report(saves.from_text(saves.to_text(game)))
    assert (found.rows[0].dice, found.rows[0].expected, found.typed, found.throws) == (7, 38.5, 1, 3)
    assert found.rows[0].rolled == sum(step.record.dice[0].total for step in game.steps)


def test_a_roll_goes_to_its_owner_and_is_never_guessed(game):
    for about in ({"kind": "A", "by": "attacker"}, {"kind": "A", "by": NOBODY}, {"kind": "A"}, {}):
        throw(game, D6, 1, **about)
    throw(game, D6, 1, secret=True, kind="Not until the end")
    assert [row.side for row in luck_report(game).rows] == ["attacker", NOBODY, "defender", UNTOLD]


@pytest.mark.parametrize("name", kit.bundled())
def test_every_roll_of_a_whole_game_has_a_kind_and_the_owner_that_its_words_name(name):
    game = simulated(name)
    rows = luck_report(game).rows
    assert {row.side for row in rows} - {NOBODY} == set(game.scenario.sides)
    owners = defaultdict(set)
    for step in game.steps:
        for roll in (roll for roll in step.record.dice if roll.pool):
            named = [unit.side for unit in step.state.units if roll.why.startswith(f"{unit.name} ")]
            assert not named or (roll.pool.by or step.record.side) == named[0], roll
            owners[roll.why].add(roll.pool.by or step.record.side)
    assert owners["Another turn"] | owners["The next order die"] <= {NOBODY}
    assert owners["Anti-boarding"] <= {"defender"}
