"""A game on a real table that is never laid out on screen."""

import pytest

import kit
from kit.rulesets.spy_shuttle.screen import tally
from tests.rulesets.checks import refused, told


def begun(*lairs, blank=False):
    game = kit.Game(kit.load("spy-shuttle"), blank=blank)
    game.act("use_real_table")
    game.act("finish_field")
    for ship, lair in zip(game.view().force("rebels"), lairs, strict=False):
        game.act("hide", unit=ship.name, asteroid=lair)
    for lair in lairs[len(game.view().force("rebels")) :]:
        game.act("hide_another", asteroid=lair)
    game.act("start_battle")
    return game


def report(game, *events):
    return " ".join(told(game.act("report", events=[event])) for event in events)


@pytest.mark.parametrize(
    ("events", "winner", "points"),
    [
        (("5 damage", "2 damage", "Ion hit", "Escorts destroyed"), "rebels", 4),
        (("Escorts destroyed", "5 damage", "5 damage"), "rebels", 2),
        (("3 damage", "Shuttle escapes"), "empire", 0),
        (("Rebels destroyed",), "empire", 0),
    ],
)
@pytest.mark.parametrize("blank", [False, True])
def test_reports_lead_to_each_result(events, winner, points, blank):
    game = begun(blank=blank)
    report(game, *events[:-1])
    assert not game.over
    report(game, events[-1])
    assert (game.over, game.score().winner, game.score()["rebels"]) == (True, winner, points)


def test_a_neared_asteroid_forces_its_ship_out_or_is_marked_clear():
    game = begun(3, 8, 11)
    assert "Nobody is hiding" in report(game, "Asteroid 2")
    assert "Centre Rebel 3 on asteroid 11, facing any way. It cannot move" in report(game, "Asteroid 11")
    refused(game, "S6", "reveal", unit="Red 1")
    tiles = {tile.event: tile.text for tile in tally.tiles(game.scenario.settings, game.view())}
    assert (tiles["Asteroid 2"], tiles["Asteroid 3"]) == ("2\nclear", "3")


def test_what_cannot_happen_is_refused():
    game = begun(3)
    report(game, "5 damage", "3 damage")
    for event in ("Shuttle escapes", "Rebels destroyed", "Asteroid 13"):
        with pytest.raises(kit.KitError, match=event):
            report(game, event)


def test_no_ship_is_drawn_and_the_public_screen_is_the_same_wherever_they_hide():
    def screen(game):
        rules, settings, view = game.scenario.rules, game.scenario.settings, game.view()
        return rules.scene(settings, view), list(rules.prompts(settings, view))

    assert screen(begun(3, 8, 11)) == screen(begun(1, 2, 4))
    assert not screen(begun())[0].handles


def test_what_if_takes_only_the_shuttles_damage():
    game = begun()
    report(game, "5 damage")
    what_if = game.scenario.rules.what_if
    start = what_if.start(game.scenario.settings, game.scenario.example)
    taken = what_if.from_game(start, game.view())
    assert (taken.taken, taken.field, taken.shuttle.base) == (5, start.field, start.shuttle.base)
