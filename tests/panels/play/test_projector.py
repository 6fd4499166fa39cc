import os

import pytest

import kit
from kit.panels import Page
from kit.panels.play.projector import DWELL_SECONDS, Projector
from kit.panels.widgets.on_hidden import OnHidden
from kit.panels.widgets.tab_poller import TabPoller
from kit.play import projection
from kit.play.autosave import SavedGames
from tests.panels.screen import field, labels, press, text, visible


class Hall:
    """Games that are kept as a tab keeps them, and a projector on a clock that the test winds."""

    def __init__(self, stay_on=""):
        self.now, self.writes, self.shelves = 0, 0, {}
        self.projector = Projector(stay_on, clock=lambda: self.now)

    def keep(self, game):
        saved_games = self.shelves.setdefault(game.id, SavedGames(game.scenario.ruleset))
        saved_games.keep(game)
        self.writes += 1
        os.utime(
            saved_games.folder / f"{game.id}.json", (self.writes, self.writes)
        )  # a disk's clock is coarse
        return self.shown()

    def shown(self):
        next(child for child in visible(self.projector) if isinstance(child, TabPoller)).heard({}, [])
        return text(self.projector)


def games():
    return kit.Game(kit.load("orbital-barrage")), kit.Game(kit.load("spy-shuttle"))


def test_it_turns_to_a_new_game_at_once_but_does_not_flicker_between_two():
    hall, (barrage, shuttle) = Hall(), games()
    assert "No game yet" in hall.shown()
    assert "Orbital Barrage" in hall.keep(barrage)
    assert "Spy Shuttle" in hall.keep(shuttle)
    barrage.act("scatter_objectives")
    assert "Spy Shuttle" in hall.keep(barrage)
    hall.now += DWELL_SECONDS
    assert "Left debris moves" in hall.shown()


def test_it_stays_on_one_game_until_told_to_follow():
    hall, (barrage, shuttle) = Hall(), games()
    hall.keep(barrage)
    press(hall.projector, "Stay on this game")
    barrage.act("scatter_objectives")
    assert "Left debris moves" in hall.keep(barrage)
    hall.now += DWELL_SECONDS
    shuttle.act("add_unit", pilot="blacksquadronpilot", name="Black", umpire=True)
    assert "Orbital Barrage" in hall.keep(shuttle)
    press(hall.projector, "Follow the latest game")
    assert "Spy Shuttle" in hall.shown()


def test_a_page_where_nothing_was_played_does_not_take_it_from_a_live_game():
    hall, (barrage, _) = Hall(), games()
    barrage.act("scatter_objectives")
    hall.keep(barrage)
    idle = Page(kit.load("research-lab"))
    press(idle.rules, "Change the numbers")
    field(idle.rules, "Table width").value = 80
    assert idle.game.scenario.settings.width == 80
    hall.now += DWELL_SECONDS
    assert "Orbital Barrage" in hall.shown() and "Orbital Barrage" in Hall().shown()


def test_it_passes_over_a_damaged_game_and_says_when_its_own_is_missing():
    hall = Hall()
    hall.keep(games()[0])
    (SavedGames("orbital-barrage").folder / f"{'0' * 16}.json").write_text("{")
    assert "Orbital Barrage" in hall.shown()
    assert "cannot be found" in Hall(stay_on="0" * 16).shown()


def teacher():
    learn = Page(kit.load("orbital-barrage")).learn
    press(learn, "Lessons", next(each for each in learn.course.lessons if each.is_a_guess).title, "Projector")
    return learn


def test_it_follows_a_teachers_answers_and_then_goes_back_to_the_game():
    hall, learn = Hall(), teacher()
    assert learn.course.lesson.task in hall.keep(games()[1])
    press(learn, "Show me")
    assert learn.course.mark.why in hall.shown()
    press(learn, "Lessons", "Drill", "Check")
    assert learn.course.lesson.task in hall.shown() and learn.course.mark.why in hall.shown()
    press(learn, "Stop projecting")
    assert "Spy Shuttle" in hall.shown()


@pytest.mark.parametrize("how", ["leaves the screen", "closes the page", "is sent away"])
def test_it_goes_back_when_the_teacher(how):
    hall, learn = Hall(), teacher()
    assert "Orbital Barrage" in hall.shown()
    if how == "leaves the screen":
        next(each for each in visible(learn) if isinstance(each, OnHidden)).heard({}, [])
    elif how == "closes the page":
        learn._presenter._lock.release()  # as the end of its kernel does
    else:
        press(hall.projector, "Back to the games")
    assert hall.shown().startswith("No game yet")
    press(learn, "Check")
    assert "Projector" in labels(learn) and not projection.current()


def test_the_last_teacher_to_ask_has_it():
    first, second = teacher(), teacher()
    press(first, "Show me")
    assert "Here is an answer" not in Hall().shown()
    assert "Projector" in labels(first) and "Stop projecting" in labels(second)
