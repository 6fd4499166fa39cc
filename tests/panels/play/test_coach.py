from kit.play import opponent
from kit.play.game import Opponent
from tests.panels.screen import labels, press


def asks_first(page) -> bool:
    return "kit-ask-first" in page.play._now.widget._dom_classes


def test_the_coachs_button_is_the_green_one_until_the_step_is_ready(page):
    press(page.play, "Guided first game")
    assert not asks_first(page)
    press(page.play, "Scatter the objectives", "Deployment is done")
    assert "Lock in the plot" in labels(page.play) and asks_first(page)
    for x in (10, 30, 50):
        page.play._tapped((x, 40), None)
    assert not asks_first(page)


def test_a_searching_opponent_is_said_to_be_thinking_until_it_has_moved(page, monkeypatch):
    play, seen = page.play, []
    play.do(lambda: page.session.play_against(Opponent(side="attacker", style="quick search")))
    monkeypatch.setattr(opponent, "play_on", lambda _: seen.append("kit-thinking" in play._app._dom_classes))
    press(play, "Scatter the objectives")
    assert seen == [True] and "kit-thinking" not in play._app._dom_classes
