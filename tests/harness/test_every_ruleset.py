"""What must hold for every bundled scenario. A new one joins by adding tests/rulesets/<name>/trials.py."""

import json
from importlib import import_module
from random import Random

import pytest

import kit
from kit.analysis.questions import simulated
from kit.display.prompts import Number
from kit.play import saves
from kit.rules.settings import abouts
from tests.harness.random_play import answer, attempt, fork, pick, play, played


@pytest.fixture(params=kit.bundled())
def scenario(request):
    return kit.load(request.param)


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


@pytest.mark.parametrize("seed", range(6))
def test_random_play_ends(scenario, seed):
    game = played(scenario, seed)
    assert game.score().winner in (*scenario.sides, "draw")
    assert game.score().verdict
    with pytest.raises(kit.Refusal, match="over"):
        game.act(game.steps[-1].record.action, **game.steps[-1].record.args)


def test_random_play_ends_under_every_reading_of_every_ruling(scenario):
    readings = [
        (name, r) for name, about in abouts(type(scenario.settings)).items() for r in list(about.readings)[1:]
    ]
    assert readings
    for seed, (name, reading) in enumerate(readings):
        assert played(scenario.variant(**{name: reading}), seed).over


def test_each_ruling_starts_on_its_first_reading(scenario):
    for name, about in abouts(type(scenario.settings)).items():
        assert len(about.readings) != 1, f"{name} has one reading, so it belongs in fixed_rulings"
        assert not about.readings or getattr(scenario.settings, name) == next(iter(about.readings))


def test_any_number_at_its_limit_is_refused_or_can_be_shown(scenario):
    shown = 0
    for name, about in abouts(type(scenario.settings)).items():
        for value in (about.low, about.high) if about.low < about.high else ():
            try:
                variant = scenario.variant(**{name: value})
            except kit.KitError:
                continue
            game, random = kit.Game(variant, seed=1), Random(1)
            for _ in range(20):
                attempt(game, pick(game, random))
            shown += bool(seen_by(game, "umpire"))
    assert shown


def test_the_same_seed_gives_the_same_game(scenario):
    assert played(scenario, 7).log("umpire") == played(scenario, 7).log("umpire")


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


def test_a_game_opened_at_any_step_plays_on_the_same(scenario):
    game = played(scenario, 12)
    records, final = [step.record for step in game.steps], game.steps[-1].state
    opened = kit.Game(scenario, seed=12)
    for record in records[:80]:
        opened = saves.from_text(saves.to_text(opened))
        opened.act(record.action, **record.args)
    for record in records[80:]:
        opened.act(record.action, **record.args)
    assert opened.steps[-1].state == final


def test_recorded_dice_give_the_same_game_when_typed(scenario):
    game, again = played(scenario, 13), kit.Game(scenario, seed=99)
    for step in game.steps:
        typed = [roll.faces if roll.bearing is None else f"{roll.bearing:.20f}" for roll in step.record.dice]
        again.act(step.record.action, dice=typed, **step.record.args)
    assert again.log("umpire") == game.log("umpire")


@pytest.mark.parametrize("seed", range(4))
def test_a_meddling_umpire_cannot_break_a_game(scenario, seed):
    game, random = kit.Game(scenario, blank=seed == 0, seed=seed), Random(seed)
    for _ in range(150):
        if not attempt(game, pick(game, random, meddle=True)):
            assert seen_by(game, "table")
    for _ in play(game, random, umpire=True):
        pass
    assert saves.from_text(saves.to_text(game)).view("umpire") == game.view("umpire")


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


def test_every_what_if_question_survives_any_drag_control_or_game(scenario):
    what_if, settings, random = scenario.rules.what_if, scenario.settings, Random(3)
    game, start = played(scenario, 3), what_if.start(scenario.settings, scenario.example)
    views = [game.view(at=at) for at in (0, len(game.steps) // 2, None)] + [
        kit.Game(scenario, blank=True).view()
    ]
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
        for view in views:
            try:
                assert question(settings, what_if.from_game(situation, view)).sentences
            except kit.KitError as error:
                assert str(error)


def test_rule_summaries_have_every_number_filled_in(scenario):
    assert not [text for text in (*scenario.summaries.values(), *scenario.briefing) if "$" in text]
