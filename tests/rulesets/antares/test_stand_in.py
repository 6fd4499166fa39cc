"""The kit's model in an Antares game: its losses, its terrain and its assaults, and what a person is shown of them."""

import pytest

from kit.analysis.questions import exact
from kit.bots.firefight import MODEL
from kit.display.scene import Area, Label
from kit.rules import geometry
from kit.rules.actions import Move
from kit.rules.referee import SilentReferee
from kit.rulesets.antares.bots import fighting
from kit.rulesets.antares.bots.shot_odds import models_shot
from kit.rulesets.antares.lessons import coach
from kit.rulesets.antares.odds.casualties import casualties
from kit.rulesets.antares.rules import base_game
from kit.rulesets.orbital_barrage.bots.stand_in import assault, open_fire
from tests.rulesets.antares.positions import RUIN, WOOD, duel
from tests.rulesets.checks import refused, told

AT_THEM = {"unit": "Ours", "target": "Theirs"}
IN_THE_WOOD, NEAR = {"at": (30, 24)}, {"at": (27, 24)}


def mean_lost(game, action, unit):
    """By every way that the action's own dice can fall."""
    settings, view = game.scenario.settings, game.view()
    left = exact(lambda dice: len(action(view, SilentReferee(settings, dice), **AT_THEM).unit(unit).models))
    return len(view.unit(unit).models) - left.mean


def green_box(game):
    return next(iter(game.scenario.rules.prompts(game.scenario.settings, game.view())))


def labels(shapes):
    return [shape.text for shape in shapes if isinstance(shape, Label)]


@pytest.mark.parametrize(
    ("ours", "theirs", "settings", "lost"),
    [
        ({}, {}, {}, 5 * 0.5 * 0.5),  # Acc 5, and Res 7 less SV2
        ({"pins": 2}, {}, {}, 5 * 0.3 * 0.5),
        ({"pins": 9}, {}, {}, 5 * 0.1 * 0.5),  # a 1 always hits
        ({}, {"dug_in": True}, {}, 5 * 0.5 * 0.3),
        ({}, IN_THE_WOOD, {}, 5 * 0.5 * 0.3),
        ({}, IN_THE_WOOD | {"dug_in": True, "res": 9}, {}, 5 * 0.5 * 0.1),  # a 10 always fails
        ({}, {"size": 1}, {}, 1 - 0.75**5),
        # One hit removes half a model, two hits 1, and then each falls on a model that has been hit already.
        ({}, {"size": 2}, {}, (5 * 0.5 + 10 * 1 + 10 * 1.25 + 5 * 1.5 + 1.625) / 32),
        ({"size": 2, "acc": 7, "shots": 2, "sv": 0}, {"res": 6}, {}, 4 * 0.7 * 0.4),
        ({"size": 2, "acc": 7, "sv": 0}, {}, {"hits_on": 4, "shots_each": 2, "gun_sv": 3}, 4 * 0.6 * 0.4),
    ],
)
def test_a_volley_removes_what_the_base_games_figures_give(ours, theirs, settings, lost):
    game = duel(ours, theirs, [WOOD] if "at" in theirs else [], **settings)
    settings, view = game.scenario.settings, game.view()
    assert mean_lost(game, open_fire, "Theirs") == pytest.approx(lost)
    assert fighting.shot_losses(settings, view, *view.units) == pytest.approx(lost)
    assert models_shot(settings, view, Move(open_fire, **AT_THEM)).mean == pytest.approx(lost)


@pytest.mark.parametrize("hits", [0, 2, 3, 8])
def test_the_closed_form_is_the_rule_for_spreading_hits(hits):
    listed = exact(lambda dice: base_game.models_lost(hits, 3, 6, dice))
    assert dict(casualties(hits, 3, 6)) == pytest.approx(dict(listed))


def test_more_hits_than_models_are_spread_and_give_one_pin():
    game = duel(theirs={"size": 2})
    log = told(game.act("open_fire", **AT_THEM, dice=["1 1 1 9 9", "9", "1"]))
    assert "takes 3 hits on 2 models, saving each on 5 or less" in log
    assert (len(game.view().unit("Theirs").models), game.view().unit("Theirs").pins) == (1, 1)


@pytest.mark.parametrize(
    ("ours", "terrain", "why", "drawn"),
    [
        ({}, [RUIN], "Ruin hides Theirs from Ours", "Out of sight"),
        ({"gun_range": 10}, [], 'guns reach 10"', '16"'),
        ({"shots": 0}, [], "Ours has no gun", '16"'),
    ],
)
def test_a_shot_that_is_refused_is_explained_and_not_offered(ours, terrain, why, drawn):
    game = duel(ours, terrain=terrain)
    assert why in refused(game, MODEL, "open_fire", **AT_THEM)
    assert "open_fire" not in [choice.action for choice in green_box(game).choices]
    assert labels(coach.shows_go(game.scenario.settings, game.view(), Move(open_fire, **AT_THEM))) == [drawn]


def test_a_hidden_enemy_is_marked_and_named():
    game = duel(terrain=[RUIN])
    assert "Out of sight" in labels(game.scenario.rules.scene(game.scenario.settings, game.view()).shapes)
    game.act("move", unit="Ours", to=(21, 24))
    assert green_box(game).text == "Ours has moved, but Ruin hides Theirs."
    assert "shoots" in told(duel(terrain=[RUIN], terrain_blocks=False).act("open_fire", **AT_THEM))


def test_rough_ground_shortens_a_run_and_turns_a_walk_into_one():
    game = duel({"at": (25, 24)}, {"at": (45, 24)}, [RUIN])
    assert 'that is 8", which rough ground makes 12"' in refused(
        game, MODEL, "move", unit="Ours", to=(33, 24)
    )
    assert 'makes that 7": a run, with no shot' in told(game.act("move", unit="Ours", to=(30, 24)))
    assert game.view().unit("Ours").order == "used"
    lone = duel({"at": (25, 24)}, {"at": (45, 24)}, [RUIN])
    assert "rough ground" in refused(lone, MODEL, "move", unit="Ours", to=(33, 24), model=0)


def test_the_reach_that_is_drawn_is_the_reach_that_is_allowed():
    table = {"at": (24, 22)}, {"at": (60, 40)}, [WOOD]
    game = duel(*table)
    shapes = game.scenario.rules.scene(game.scenario.settings, game.view()).shapes
    _, run = (shape for shape in shapes if isinstance(shape, Area) and shape.role == "ring")
    for edge in run.outline[::4]:
        beyond = geometry.towards(edge, geometry.bearing_of((24, 22), edge), 0.1)
        refused(game, MODEL, "move", unit="Ours", to=beyond)
        game.act("move", unit="Ours", to=edge)
        game.undo(agreed=True)


def test_an_assault_takes_one_tap_and_both_units_lose_models():
    game = duel({"dug_in": True}, NEAR | {"dug_in": True, "pins": 3})
    buttons = {choice.label: choice for choice in green_box(game).choices}
    assert buttons.keys() == {"Assault Theirs", "Shoot Theirs", "Hold fire"}
    best = buttons["Assault Theirs"]
    game.act(best.action, **best.args, dice=["1 1 9 9 9", "6 6", "1 9 9 9 9", "6"])
    ours, theirs = game.view().units
    assert (len(ours.models), len(theirs.models), ours.order, ours.dug_in) == (4, 2, "used", False)


def test_an_assault_that_would_go_badly_is_offered_second():
    game = duel({"size": 2}, NEAR)
    assert [choice.label for choice in green_box(game).choices][:2] == ["Shoot Theirs", "Assault Theirs"]


def test_the_coach_gives_an_assaults_exact_losses():
    game = duel(theirs=NEAR | {"size": 3})
    mine, theirs = (mean_lost(game, assault, unit) for unit in ("Ours", "Theirs"))
    advice = coach.advises_fire(game.scenario.settings, game.view(), Move(assault, **AT_THEM))
    assert f"removes {theirs:.1f} models and loses {mine:.1f}" in advice.text


def test_an_assault_from_too_far_is_refused_with_the_gap():
    game = duel()
    [gap] = labels(coach.shows_go(game.scenario.settings, game.view(), Move(assault, **AT_THEM)))
    assert f'{gap} away, and an assault reaches 5"' in refused(game, MODEL, "assault", **AT_THEM)
