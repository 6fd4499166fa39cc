"""What must hold for every bundled scenario. A new one joins by adding tests/rulesets/<name>/trials.py."""

import json
import re
from importlib import import_module
from random import Random

import pytest

import kit
from kit.analysis.questions import simulated
from kit.display.prompts import Number
from kit.play import saves
from kit.rules.settings import abouts
from tests.harness.extremes import at_limits, other_readings
from tests.harness.random_play import answer, attempt, finished, fork, pick, play, played


def trials(scenario):
    return import_module(f"tests.rulesets.{scenario.ruleset.replace('-', '_')}.trials")


def seen_by(game, viewer):
    """All that a viewer is ever shown."""
    rules, settings, view = game.scenario.rules, game.scenario.settings, game.view(viewer)
    prompts, side_tabs = list(rules.prompts(settings, view)), list(rules.side_tabs(settings, view))
    return (
        view,
        game.log(viewer),
        game.status(viewer),
        game.score(viewer),
        rules.scene(settings, view),
        prompts,
        side_tabs,
    )


@pytest.mark.parametrize("seed", range(1, 5))
def test_random_play_ends(scenario, seed):
    game = finished(scenario, seed)
    assert game.score().winner in (*scenario.sides, "draw")
    assert game.score().verdict
    with pytest.raises(kit.Refusal, match="over"):
        game.act(game.steps[-1].record.action, **game.steps[-1].record.args)


@pytest.mark.slow
def test_random_play_ends_under_every_reading_of_every_ruling(scenario):
    assert other_readings(scenario)
    for seed, reading in enumerate(other_readings(scenario)):
        assert played(scenario.variant(**reading), seed).score().verdict, reading


def test_each_ruling_starts_on_its_first_reading(scenario):
    for name, about in abouts(type(scenario.settings)).items():
        assert len(about.readings) != 1, f"{name} has one reading, so it belongs in fixed_rulings"
        assert not about.readings or getattr(scenario.settings, name) == next(iter(about.readings))


def test_every_number_is_taken_at_its_limits_and_refused_past_them(scenario):
    ranged = {
        name: about for name, about in abouts(type(scenario.settings)).items() if about.low < about.high
    }
    taken = list(at_limits(scenario))
    assert all(getattr(variant.settings, name) == limit for name, limit, variant in taken)
    assert len(taken) >= len(ranged)
    for name, about in ranged.items():
        for past in (about.low - 1, about.high + 1):
            with pytest.raises(kit.KitError, match=name):
                scenario.variant(**{name: past})


@pytest.mark.slow
def test_at_every_limit_the_set_up_can_be_finished_and_shown(scenario):
    for name, limit, variant in at_limits(scenario):
        game, random = kit.Game(variant, seed=1), Random(1)
        assert any(game.view().turn for _ in play(game, random, umpire=True)), (name, limit)
        *_, status, _, scene, prompts, _ = seen_by(game, "umpire")
        assert status and scene.shapes and (prompts or game.over), (name, limit)
        assert not re.search(r"\b(nan|inf)\b", f"{scene.shapes} {game.log('umpire')}"), (name, limit)


def test_the_same_seed_gives_the_same_game_and_another_gives_another(scenario):
    logs = [finished(scenario, seed).log("umpire") for seed in (1, 2)]
    assert played(scenario, 1).log("umpire") == logs[0] != logs[1]


@pytest.mark.slow
def test_undo_redo_and_saving_work_at_every_step(scenario):
    game, random = kit.Game(scenario, seed=11), Random(11)
    before, position = game.view("umpire"), game.start.model_dump(mode="json")
    for move in play(game, random):
        after = game.view("umpire")
        game.undo(agreed=True)
        assert game.view("umpire") == before
        if random.random() < 0.5:
            game.redo()
        else:
            game.act(move.action, **move.args)  # the kit's dice come up the same
        assert game.view("umpire") == after
        before, saved = after, json.loads(saves.to_text(game))
        for path, value in saved["steps"][-1]["changes"]:
            position = saves.changed(position, path, value)
        assert type(after).model_validate(position) == game.steps[-1].state
        if len(game.steps) % 10 == 0:
            opened = saves.from_text(json.dumps(saved))
            assert all(seen_by(opened, viewer) == seen_by(game, viewer) for viewer in game.viewers)


@pytest.mark.slow
def test_a_game_opened_at_any_step_plays_on_the_same(scenario):
    game = finished(scenario, 3)
    records, final = [step.record for step in game.steps], game.steps[-1].state
    opened = kit.Game(scenario, seed=3)
    for record in records[:40]:
        opened = saves.from_text(saves.to_text(opened))
        opened.act(record.action, **record.args)
    for record in records[40:]:
        opened.act(record.action, **record.args)
    assert opened.steps[-1].state == final


def test_recorded_dice_give_the_same_game_when_typed(scenario):
    game, again = finished(scenario, 2), kit.Game(scenario, seed=99)
    for step in game.steps:
        typed = [roll.faces if roll.bearing is None else f"{roll.bearing:.20f}" for roll in step.record.dice]
        again.act(step.record.action, dice=typed, **step.record.args)
    assert again.log("umpire") == game.log("umpire")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_meddling_umpire_cannot_break_a_game(scenario, seed):
    game, random = kit.Game(scenario, blank=seed == 0, seed=seed), Random(seed)
    for _ in range(150):
        if not attempt(game, pick(game, random, meddle=True)):
            seen_by(game, "table")  # every part of the screen can still be built
    for _ in play(game, random, umpire=True):
        pass
    assert saves.from_text(saves.to_text(game)).view("umpire") == game.view("umpire")


@pytest.mark.slow
def test_changing_a_secret_changes_nothing_for_anyone_else(scenario):
    compared, secrets = 0, scenario.rules.secrets
    for seed in range(20 if secrets else 2):
        game, random = kit.Game(scenario, seed=seed), Random(seed)
        for move in play(game, random) if compared < 100 else ():
            if move.secret_to and not game.steps[-1].record.reveals:
                compared += compare_with_another_secret(fork(game), move, random)
    assert compared >= 20 if secrets else not compared


def compare_with_another_secret(game, secret, random) -> int:
    """Play two games that differ in one secret side by side, until it is rightly revealed."""
    twin, compared = fork(game), 0
    twin.undo(agreed=True)
    for _ in range(200):
        other = pick(twin, random)
        if other.button == secret.button and other.args != secret.args and not attempt(twin, other):
            break
    else:
        return 0
    while (
        not game.over
        and not (game.steps[-1].record.reveals or twin.steps[-1].record.reveals)
        and compared < 15
    ):
        for viewer in set(game.viewers) - {secret.secret_to, "umpire"}:
            assert seen_by(game, viewer) == seen_by(twin, viewer)
        compared += 1
        move = pick(game, random)
        errors = attempt(game, move), attempt(twin, move)
        if str(errors[0]) != str(errors[1]):
            hidden = any(getattr(error, "secret_to", None) == secret.secret_to for error in errors)
            assert hidden or move.secret_to == secret.secret_to, errors
            break
    return compared


@pytest.mark.slow
def test_simulation_agrees_with_the_exact_odds(scenario):
    samples, asked = 4000, 0
    for exact, rule in trials(scenario).trials(scenario):
        sample, asked = simulated(rule, samples, seed=1), asked + 1
        assert exact.samples is None and sum(exact.values()) == pytest.approx(1)
        for outcome in exact.keys() | sample.keys():
            p = exact.get(outcome, 0)
            allowed = 4 * (p * (1 - p) / samples) ** 0.5 + (p > 0) / samples + 1e-9
            assert abs(sample.get(outcome, 0) - p) <= allowed, (exact, sample)
    assert asked


@pytest.mark.slow
def test_every_what_if_question_survives_any_drag_or_control(scenario):
    what_if, settings, random = scenario.rules.what_if, scenario.settings, Random(3)
    start = what_if.start(scenario.settings, scenario.example)
    for question in what_if.questions.values():
        situation = start
        for _ in range(6):
            told = question(settings, situation)
            assert told.sentences and told.basis
            for ask in told.asks:
                value = (
                    random.uniform(ask.low, ask.high) if isinstance(ask, Number) and not ask.whole else None
                )
                situation = situation.edited(
                    **{ask.name: answer(ask, told.scene, random) if value is None else value}
                )
            handles = told.scene.handles if told.scene else ()
            for handle in random.sample(handles, min(1, len(handles))):
                to = random.uniform(-5, 1.1 * settings.width), random.uniform(-5, 1.1 * settings.depth)
                situation = what_if.drag(settings, situation, handle, to, None)
        assert question(settings, what_if.from_game(situation, kit.Game(scenario).view())).sentences


def test_every_what_if_question_takes_a_games_position(scenario):
    """Only a finished game or a blank table may be refused, and then the way out is named."""
    what_if, settings, game = scenario.rules.what_if, scenario.settings, finished(scenario, 3)
    start, views = (
        what_if.start(settings, scenario.example),
        [game.view(at=at) for at in range(len(game.steps))],
    )
    begun = next(view for view in views if view.turn)
    assert what_if.from_game(start, views[0]) != what_if.from_game(start, game.view())
    for title, question in what_if.questions.items():
        for view in (
            views[0],
            begun,
            views[len(views) // 2],
            game.view(),
            kit.Game(scenario, blank=True).view(),
        ):
            try:
                assert question(settings, what_if.from_game(start, view)).sentences
            except kit.KitError as error:
                assert view.over or not view.force(scenario.sides[0]), (title, error)
                assert "Go back to the example" in str(error), title


def test_rule_summaries_have_every_number_filled_in(scenario):
    assert not [text for text in (*scenario.summaries.values(), *scenario.briefing) if "$" in text]
