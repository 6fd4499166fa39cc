"""Results are (attacker, defender)."""

import pytest

import kit
from kit.panels.widgets import markup
from kit.rulesets.agent_extraction.rules import scoring
from tests.rulesets.agent_extraction.positions import attempt, battle, end_turn, finish, paid, until
from tests.rulesets.checks import told


@pytest.mark.parametrize(
    ("reading", "result"),
    [("attacker-gains", (1, 0)), ("attacker-loses", (-1, 0)), ("defender-gains", (0, 1))],
)
def test_a10_never_trying(reading, result):
    assert finish(battle(never_trying=reading)) == result


@pytest.mark.parametrize(
    ("how", "result"), [("extracted", (6, 0)), ("captured", (6, 0)), ("repelled", (-1, 3))]
)
def test_a7_to_a9_one_attempt(how, result):
    game = battle(turn=2)
    attempt(game, how)
    assert finish(game) == result and [turn for turn, *_ in paid(game)] == [2, 6]


@pytest.mark.parametrize(("turn", "result"), [(4, (2, 0)), (2, (6, 0))])
def test_failing_on_turn_2_and_then_succeeding(turn, result):
    game = battle(turn=2)
    attempt(game, "repelled")
    attempt(until(game, turn), "extracted", "Hook")
    assert finish(game) == result


def test_a8_is_paid_once_when_the_carrier_shunts_out():
    game = battle(turn=3)
    attempt(game, "extracted")
    game.act("shunt_out", unit="Amber")  # which no longer has the agent
    until(game, 5).act("shunt_out", unit="Fang")
    assert finish(until(game, 9)) == (6, 0)
    assert paid(game) == [(3, "attacker", 3, "A7"), (5, "attacker", 3, "A8")]
    logs = scoring.by_turn(game.scenario.settings, game.view())
    assert [log["attacker"] for log in logs.values()] == [0, 0, 0, 3, 3, 6, 6, 6, 6, 6]


@pytest.mark.parametrize(
    ("how", "entry"), [("repelled", ("defender", 3, "A9")), ("captured", ("attacker", 3, "A8"))]
)
def test_the_agents_own_ship_shunting_out_settles_the_mission(how, entry):
    game = battle()
    attempt(game, how)
    until(game, 4).act("shunt_out", unit="Amber")
    finish(game)
    assert paid(game)[1:] == [(4, *entry)]


def test_shunting_out_before_any_attempt_leaves_a10_to_the_end():
    game = battle()
    game.act("shunt_out", unit="Amber")
    finish(game)
    assert paid(game) == [(6, "attacker", 1, "A10")]


@pytest.mark.parametrize(("reading", "result"), [("pays", (6, 0)), ("forfeits", (3, 0))])
@pytest.mark.parametrize(("how", "carrier"), [("extracted", "Fang"), ("captured", "Amber")])
def test_the_carrier_is_destroyed_after_a_success(reading, result, how, carrier):
    game = battle(carrier_destroyed=reading)
    attempt(game, how)
    assert "(A8)" in told(game.act("destroy", unit=carrier)) and finish(game) == result


@pytest.mark.parametrize(
    ("reading", "turn", "result"),
    [
        ("counts", 2, (2, 0)),
        ("counts", 1, (6, 0)),
        ("does-not-count", 2, (-1, 3)),
        ("does-not-count", 1, (-1, 3)),
    ],
)
def test_an_ordinary_capture_after_a_failed_attempt(reading, turn, result):
    game = battle(ordinary_capture=reading)
    attempt(game, "repelled")
    until(game, turn).act("attack", ship="Amber", how="capture")
    assert finish(game) == result


def test_the_live_score_includes_what_is_not_yet_paid():
    game = battle()
    attempt(game, "extracted")
    end_turn(game, "6")
    assert [entry.reason.split(":")[0] for entry in game.score().entries] == ["Turn 1", "Not yet paid"]
    assert game.score().notes[0] == "Battle Logs as paid so far: defender 0, attacker 3."


def test_a11_kills_and_bands_are_the_players_own():
    game = battle()
    game.act("destroy", unit="Tyrant")
    assert game.score()["defender"] == 0 and "bands call" not in game.score().verdict
    game.act("record", side="defender", points=5, reason="Tyrant destroyed")
    game.act("add_band", name="Rout", margin=5)
    assert "below all your bands" in game.score().verdict
    game.act("add_band", name="Narrow", margin=1)
    game.act("add_band", name="Clear", margin=4)
    assert "would win by 5 to 1, a margin of 4, which your bands call Clear" in game.score().verdict
    game.act("remove_band", name="Clear")
    assert "Narrow" in game.score().verdict
    game.act("record", side="defender", points=-4, reason="Correction")
    assert finish(game) == (1, 1) and game.score().winner == "draw"


def test_an_entry_needs_a_change_and_a_reason():
    for points, reason, message in ((0, "Kill", "cannot be 0"), (2, " ", "'reason' cannot be empty")):
        with pytest.raises(kit.KitError, match=message):
            battle().act("record", side="attacker", points=points, reason=reason)


@pytest.mark.parametrize(("limit", "log"), [(0, 12), (10, 8)])
def test_a_limit_holds_a_log_as_each_change_is_made(limit, log):
    game = battle(log_limit=limit)
    for points in (14, -3):
        game.act("record", side="attacker", points=points, reason="Kills")
    assert finish(game) == (log, 0)


@pytest.mark.parametrize(("turn", "highest"), [(6, 3), (7, 4), (8, 5)])
def test_a12_the_roll_gets_harder_to_survive(turn, highest):
    for face in (highest, highest + 1):
        game = battle(turn=turn)
        assert "(A12)" in told(end_turn(game, str(face))) and game.over == (face == highest)


@pytest.mark.parametrize("turn", [5, 9])
def test_a12_turn_5_goes_on_and_turn_9_ends_with_no_roll(turn):
    game = battle(turn=turn)
    game.act("end_turn", dice=[])
    assert game.over == (turn == 9)


def test_one_point_is_not_points():
    score = battle().score()
    assert "Attacker: 1 point\n" in str(score) and "Defender: 0 points" in str(score)
    assert ">1 point<" in markup.score(score)
