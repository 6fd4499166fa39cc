from tests.rulesets.checks import refused
from tests.rulesets.spy_shuttle.positions import duel
from tests.rulesets.spy_shuttle.rules.test_shooting import fire


def test_crippled_with_an_escort_alive_is_no_win_yet():
    game = duel(7)
    fire(game, "h b b", "b")
    assert (game.over, game.score().winner, game.score()["rebels"]) == (False, "draw", 0)


def test_crippled_and_alone_is_the_capture():
    game = duel(7, escort=False)
    fire(game, "h h b", "b")
    assert (game.over, game.score().winner, game.score()["rebels"]) == (True, "rebels", 4)


def test_crippled_and_then_destroyed_is_two_points_and_the_choice_to_break_off():
    game = duel(8)
    refused(game, "S11", "break_off")
    fire(game, "h h b", "b")
    assert (game.over, game.score().winner, game.score()["rebels"]) == (False, "rebels", 2)
    game.act("fight_on")
    assert game.view().turn == 2
    game.act("break_off")
    game.act("award", side="rebels", points=3, reason="Club points")
    assert game.over and game.score()["rebels"] == 5
