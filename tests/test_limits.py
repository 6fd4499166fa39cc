import pytest

import kit
from kit.play import saves
from kit.play.session import Session
from tests import too_much


@pytest.mark.slow
@pytest.mark.parametrize("name", too_much.FILES)
def test_a_file_past_a_limit_is_refused_with_the_limit(name, tmp_path):
    path = too_much.write(name, tmp_path)
    with pytest.raises(kit.KitError, match=f"{name}.*{too_much.FILES[name][1]}"):
        too_much.read(path)
    path.unlink()


@pytest.mark.parametrize("what", too_much.REQUESTS)
def test_a_request_past_a_limit_is_refused_with_the_limit(what):
    request, words = too_much.REQUESTS[what]
    with pytest.raises(kit.KitError, match=words):
        request()


def test_a_game_that_outgrows_the_limit_keeps_its_last_save_that_opens(barrage, monkeypatch):
    session = Session(kit.Game(barrage))
    session.act("move", {"unit": "Core squad", "to": (30, 5)})
    monkeypatch.setattr(saves, "MOST_BYTES", len(saves.to_text(session.game)))
    session.act("move", {"unit": "Core squad", "to": (31, 5)})
    assert "too large" in session.unsaved and len(session.saved_games.read(session.game.id).steps) == 1


def test_an_opened_game_holds_one_copy_of_each_unit_that_stood_still(barrage):
    game = kit.Game(barrage)
    game.act("move", unit="Core squad", to=(30, 5))
    opened = saves.from_text(saves.to_text(game))
    assert opened.steps[0].state == game.steps[0].state
    assert opened.steps[0].state.unit("Watch squad") is opened.start.unit("Watch squad")
