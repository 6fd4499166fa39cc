import ipywidgets as w

from kit.panels import Page
from kit.play.autosave import home
from tests.panels.screen import buttons, field, markup, press, text, visible


def test_rulings_that_a_club_keeps_are_on_every_later_page(page, barrage):
    press(page.rules, "Rulings")
    field(page.rules, "B10: Meteor hits that do not divide").value = "diced"
    assert Page(barrage).scenario.settings.spare_hits == "nearest"
    press(page.rules, "Keep as our club’s rulings")
    assert "Put everything back" not in [button.description for button in buttons(page.rules)]
    later = Page(barrage)
    assert later.game.scenario.settings.spare_hits == "diced"
    field(later.rules, "Settle").value = "hits divide"
    assert "Club’s ruling Meteor hits that do not divide" in text(later.rules)
    press(later.rules, "Rulings", "Forget the club’s rulings", "Put everything back")
    assert later.game.scenario.settings == Page(barrage).scenario.settings == barrage.settings


def test_rulings_that_cannot_be_kept_or_read_say_so(page, barrage):
    home().mkdir()
    (home() / "rulings").write_text("in the way")
    press(page.rules, "Rulings", "Keep as our club’s rulings")
    assert "could not be kept" in text(page.rules)
    (home() / "rulings").unlink()
    press(page.rules, "Keep as our club’s rulings")
    (home() / "rulings" / "orbital-barrage.toml").write_text("?")
    assert "rulings are not in use" in text(Page(barrage).briefing)


def test_a_question_stays_text(page):
    next(x for x in visible(page.rules) if isinstance(x, w.Text)).value = "<img src=x>"
    assert "No rule seems to answer that" in text(page.rules) and "<img" not in markup(page.rules)
