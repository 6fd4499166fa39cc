from kit.panels.widgets import markup
from kit.rules.referee import Line
from tests.harness.random_play import finished


def test_a_logged_number_is_drawn_on_the_die_that_showed_it():
    drawn = markup.line(Line(text="Rolled.", faces=(4, 10), dice=("D6", "D10")))
    assert 'kit-d6 kit-face-4">4<' in drawn and 'kit-d10 kit-face-10">10<' in drawn
    assert 'kit-die">4<' in markup.line(Line(text="Rolled.", faces=(4,)))


def test_the_referee_names_the_die_of_every_face():
    lines = [line for line in finished("orbital-barrage").log() if line.faces]
    assert lines and all(len(line.dice) == len(line.faces) for line in lines)
    assert "D10" in {die for line in lines for die in line.dice}
