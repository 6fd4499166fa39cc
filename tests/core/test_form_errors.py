"""A bad value is told by its key in Python and in a file, and by its label on screen."""

import pickle

import pytest

import kit
from kit.scenario.definition import from_text


def error_of(call, *args, **named):
    with pytest.raises(kit.KitError) as caught:
        call(*args, **named)
    return caught.value


@pytest.mark.parametrize(
    ("details", "key", "on_screen"),
    [
        ({"size": 0}, "'size' is 0", "“Models” must be from 1 to 30, not 0."),
        ({"size": 1.5}, "'size' is 1.5", "“Models” must be a whole number from 1 to 30, not 1.5."),
        ({"name": " "}, "'name' cannot", "“Name” cannot be empty."),
        ({"name": "x" * 41}, "'name' is", "“Name” can have at most 40 letters."),
        ({"name": "Core squad"}, "Two things", "Two things are called 'Core squad'. Give each its own name."),
    ],
)
def test_a_units_details(barrage, details, key, on_screen):
    error = error_of(kit.Game(barrage).act, "add_unit", side="attacker", **{"name": "New"} | details)
    assert key in str(error) and error.on_screen() == on_screen
    assert pickle.loads(pickle.dumps(error)).on_screen() == on_screen


def test_an_argument_goes_by_its_controls_label():
    error = error_of(kit.Game(kit.load("research-lab")).act, "enter", units=[])
    assert str(error) == "'units' must hold at least 1."
    assert error.on_screen({"units": "Who enters"}) == "“Who enters” needs at least 1 to be chosen."


def test_settings_that_clash(barrage):
    error = error_of(barrage.variant, depth=24, deployment_depth=30)
    assert "'deployment_depth'" in str(error) and "_" not in error.on_screen()


def test_a_file_is_told_by_its_keys_even_on_screen():
    error = error_of(from_text, 'ruleset = "evacuation"\n[settings]\nstructure = 0', "mine.toml")
    assert "'structure' is 0" in error.on_screen()
