from kit.panels.play import moments
from kit.play.game import Opponent
from kit.simulation.match import Match
from kit.simulation.moments import Moment, Outlook
from tests.panels.screen import labels, press, text


def test_a_guided_games_moments_open_the_replay(page, monkeypatch):
    found = [Moment(at, 2, f"Event {at}.", Outlook(0.2, 0, 40), Outlook(0.8, 2, 40)) for at in (20, 30, 40)]
    monkeypatch.setattr(moments, "moments", lambda *_: found)
    game, play = Match.of(page.scenario).game(3, 1), page.play
    play.do(lambda: page.session.begin(game))
    assert play._now.moments.run is None  # it was not guided
    game.opponent = Opponent(
        side="attacker", style=next(iter(page.scenario.styles["attacker"])), coached=True
    )
    play.refresh()
    play._now.moments.run.thread.join()
    assert "Turn 2. Event 30." in text(play) and "Simulated, so rough: 40" in text(play)
    press(play, "30")
    assert page.session.at == 30 and "Event 20" not in text(play)
    press(play, "Back to now")
    assert {"20", "30", "40"} <= set(labels(play))
