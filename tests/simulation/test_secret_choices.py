"""Secret choices whose answer is known."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import kit
from kit.authoring import Dilemma, KitError, Ledger, Move, Option, Secret, Style, WholeGame
from kit.display.marks import marked_scene
from kit.display.scene import Disc
from kit.rules.dice import d
from kit.simulation import blends

PENNIES = ((10, 0), (0, 10))
HOST = kit.load("agent-extraction")  # a toy game borrows its state and its table


def hide(state, ref, row):
    return state.but(agent=str(row))


def seek(state, ref, chances):
    found = ref.dice.roll(d(10), 1, "The seeker's roll") > chances[int(state.agent)]
    return state.but(revealed=found, over=True)


@cache
def toy(tenths, exact=False, name="row {}"):
    """The attacker picks a row and the defender a column. The attacker wins so many times in ten."""
    options = tuple(
        Option(name.format(n), (10 + 10 * n, 30), moves=(Move(hide, row=n),)) for n in range(len(tenths))
    )
    answers = tuple(
        Option(f"column {n}", (10 + 10 * n, 10), moves=(Move(seek, chances=column),))
        for n, column in enumerate(zip(*tenths, strict=False))
    )
    dilemma = Dilemma(options, answers, (np.array(tenths) / 10).tolist() if exact else None, "the chance")
    whole = WholeGame(
        styles={side: {"idle": Style("Never asked.", print)} for side in HOST.sides},
        due=lambda settings, view: None,
        ending=lambda settings, state: "Over",
        basis=(),
        questions={"Which row?": Secret("attacker", lambda *_: True, lambda *_: dilemma)},
    )

    def score(settings, state):
        return Ledger(HOST.sides, (), "defender" if state.revealed else "attacker")

    rules = replace(HOST.rules, whole_game=whole, score=score)
    return type("Toy", (kit.Scenario,), {"rules": rules})(**vars(HOST))


def shares(solved, side="attacker"):
    return list(solved.mix(side).values())


@pytest.mark.parametrize(
    ("tenths", "rows", "columns", "value", "given_away"),
    [
        (PENNIES, [1 / 2] * 2, [1 / 2] * 2, 0.5, 0.5),
        (((9, 0), (0, 3)), [1 / 4, 3 / 4], [1 / 4, 3 / 4], 0.225, 0.225),
        (((5, 0, 10), (10, 5, 0), (0, 10, 5)), [1 / 3] * 3, [1 / 3] * 3, 0.5, 0.5),
        (((2, 3), (6, 9)), [0, 1], [1, 0], 0.6, 0),
        (((4, 4), (4, 4), (4, 4)), [1 / 3] * 3, [1 / 2] * 2, 0.4, 0),
    ],
    ids=["pennies", "lopsided pennies", "scissors", "dominant", "all alike"],
)
def test_exact_odds_give_the_textbook_answer(tenths, rows, columns, value, given_away):
    solved = toy(tenths, exact=True).secret_choice()
    assert shares(solved) == pytest.approx(rows) and shares(solved, "defender") == pytest.approx(columns)
    assert solved.value == pytest.approx([value] * 3) and solved.given_away == pytest.approx([given_away] * 3)
    assert ("It pays to vary" if given_away else "gives nothing away") in solved.sentences[0]
    assert solved.games == 0 and "The odds are exact." in solved.sentences


def test_parts_that_answer_for_themselves_are_solved_as_one_opponent_with_every_combination():
    table = np.random.default_rng(1).random((5, 7))
    combined = (table[:, :3, None] + table[:, None, 3:]).reshape(5, -1)
    parts = [0] * 3 + [3] * 4
    rows, columns, value = blends.both(table, parts)
    assert value == pytest.approx(blends.solve(combined)[1]) == pytest.approx((rows @ combined).min())
    assert (table @ columns).max() == pytest.approx(value)
    assert blends.guaranteed(table, parts) == pytest.approx(combined.min(axis=1))


def test_simulated_pennies_are_mixed_and_measured_on_fresh_seeds():
    solved = toy(((8, 2), (2, 8))).secret_choice(400, seed=3)
    assert shares(solved) == pytest.approx([0.5, 0.5], abs=0.06)
    assert solved.value.covers(0.5) and solved.given_away.covers(0.3) and solved.given_away.low > 0.15
    assert "It pays to vary" in solved.sentences[0]
    assert {run.results.seed for run in solved.runs} == {4} and solved.games == 4 * 400


def test_a_simulated_dominant_choice_is_always_taken():
    solved = toy(((1, 2), (7, 9), (3, 1))).secret_choice(100)
    assert shares(solved) == [0, 1, 0] and solved.given_away == (0, 0, 0) and solved.value.covers(0.7)
    assert "always row 1" in solved.sentences[1]


def test_simulated_options_that_are_alike_share_equally_and_gain_nothing():
    solved = toy(((5, 5),) * 3).secret_choice(60)
    assert shares(solved) == pytest.approx([1 / 3] * 3) and solved.given_away == (0, 0, 0)
    assert "cannot tell the choices apart" in solved.sentences[0]


def test_no_blend_is_fitted_to_mere_luck():
    luck = np.random.default_rng(1).random((4, 4, 40))
    rows, columns = blends.steadied((luck < 0.5).astype(float), 1)
    assert rows.tolist() == columns.tolist() == [0.25] * 4
    rows, _ = blends.steadied((luck < np.reshape([0.7, 0.7, 0.7, 0.2], (4, 1, 1))).astype(float), 1)
    assert min(rows[:3]) > 0.1 and rows[3] == 0


def test_an_executor_gives_the_same_answer():
    with ThreadPoolExecutor(1) as executor:
        assert repr(HOST.secret_choice(2, executor=executor)) == repr(HOST.secret_choice(2))


def test_a_marks_area_is_its_share_and_names_stay_text():
    solved = toy(((9, 0), (0, 3)), True, "<b>{}").secret_choice()
    discs = [s for s in marked_scene(solved.charts[0]).shapes if isinstance(s, Disc) and s.role == "share"]
    areas = {disc.at: disc.radius**2 for disc in discs}
    assert areas[20, 30] == pytest.approx(3 * areas[10, 30])
    html = solved._repr_html_()
    assert ">75%</text>" in html and "&lt;b&gt;1 (75%)" in html and "<b>1" not in html


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda: kit.load("evacuation").secret_choice(), "has no secret choice"),
        (lambda: toy(PENNIES).secret_choice(0), "games"),
        (lambda: toy(PENNIES).secret_choice("many"), "games"),
        (lambda: toy(PENNIES).secret_choice(question="Why?"), "Which row?"),
        (lambda: toy(PENNIES, True).secret_choice().mix("umpire"), "side"),
        (lambda: toy(((1, float("nan")),), True).secret_choice(), "a number for each option"),
        (lambda: toy(()).secret_choice(), "nothing to choose"),
    ],
)
def test_what_cannot_be_solved_says_why(ask, error):
    with pytest.raises(KitError, match=error):
        ask()
