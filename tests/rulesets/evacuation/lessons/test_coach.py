from random import Random

import pytest

import kit
from kit.display.scene import Disc, Label
from kit.play.game import Opponent
from kit.play.session import Session
from kit.rules.actions import Move
from kit.rulesets.evacuation.bots import stand_in, styles
from kit.rulesets.evacuation.lessons.coach import advises, explains, shows
from kit.rulesets.evacuation.rules import battle
from tests.rulesets.evacuation.positions import deployed, modelled, reserves_due


def refused(game, unit, to):
    with pytest.raises(kit.Refusal) as error:
        game.act("move", unit=unit, to=to)
    move = Move(battle.move, unit=unit, to=to)
    return list(shows(game.scenario.settings, game.view(), move, error.value))


def lengths(shapes):
    return [shape.text for shape in shapes if isinstance(shape, Label)]


def test_a_refused_move_is_drawn_with_the_length_that_decided_it(evacuation):
    assert lengths(refused(kit.Game(evacuation), "Captain", (36, 28.49))) == ['20"']
    assert float(lengths(refused(deployed(evacuation), "Platoon", (36, 30)))[0][:-1]) < 24
    assert lengths(refused(modelled(evacuation, {"Platoon": (60, 40)}), "Platoon", (60, 25))) == ['15"']
    game = reserves_due(evacuation, 2, "Siege tank")
    game.act("roll_reserves", dice=[6, 1])
    assert lengths(refused(game, "Siege tank", (28.03, 30))) == ['30"']


def test_a_unit_that_is_in_the_way_is_ringed(evacuation):
    game = modelled(evacuation, {"Platoon": (22, 26)})
    (ring,) = [s for s in refused(game, "Platoon", (22, 21)) if isinstance(s, Disc) and s.role == "red"]
    assert ring.at == game.view().unit("Sentries").centre


def test_a_shot_at_a_unit_is_advised_with_its_exact_odds(evacuation):
    view = modelled(evacuation, {"Platoon": (22, 30)}).view()
    advice = advises(evacuation.settings, view, Move(stand_in.open_fire, unit="Platoon", target="Sentries"))
    assert f"15 shots at Sentries: {15 * 0.4 * 0.2:.1f} wounds" in advice.text


@pytest.mark.slow
def test_the_coach_has_a_few_words_for_every_move_of_either_side(evacuation):
    game, settings, random = kit.Game(evacuation, seed=5), evacuation.settings, Random(5)
    game.act("use_model")
    while not game.over:
        view = game.view()
        (side,) = styles.due(settings, view)
        move = next(iter(styles.STYLES[side].values())).choose(settings, view, random)
        assert 0 < len(explains(settings, view, side).split()) <= 25
        assert 0 < len(advises(settings, view, move).text.split()) <= 30
        game.take(move)


@pytest.mark.slow
def test_the_green_button_alone_plays_a_guided_game_to_a_result(evacuation):
    session = Session(kit.Game(evacuation, seed=2))
    session.play_against(Opponent(side="defender", style="hunt", coached=True))
    while not session.game.over:
        (step,) = [prompt for prompt in session.prompts() if not prompt.folded]
        (main,) = [choice for choice in step.choices if choice.main]
        assert len(step.choices) <= 3 and len(step.text.split()) <= 40
        assert len(explains(evacuation.settings, session.view(), "attacker").split()) <= 25
        session.act(main.action, {**main.args, **{ask.name: ask.value for ask in step.asks}})
        assert not session.message
