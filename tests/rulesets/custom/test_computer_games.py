"""A mission's model of moving and fighting, and the computer players that use it."""

import math
from random import Random

import pytest

import kit
from kit.bots import playout
from kit.bots.players import IDLE
from kit.rules.actions import Move
from kit.rulesets.custom import mission_file, templates
from kit.rulesets.custom.bots import stand_in
from kit.simulation.match import Match
from tests.rulesets.custom.positions import begun, put, written

# Blue is south of the woods, and Red north of them.
FIELD = """
measure = "{measure}"
unit = [{{ name = "Blue", side = "blue"{blue} }}, {{ name = "Red", side = "red"{red} }}]
terrain = [{{ name = "Woods", at = [36, 24], width = 8, depth = 4, ground = "ruin", cover = 2 }}]
deploy = [{{}}]
turns = {{ first = "blue" }}
score = [{{ what = "destroyed" }}]
length = {{ turns = 3 }}
"""


def field(blue_at, red_at, blue="", red="", measure="inches", **numbers):
    game = begun(written(FIELD.format(blue=blue, red=red, measure=measure)).variant(**numbers))
    put(game, {"Blue": blue_at, "Red": red_at})
    game.act("use_model", umpire=True)
    return game


def said(game, action, **args):
    game.act(action, **args)
    return " ".join(line.text for line in game.steps[-1].record.log)


def test_terrain_hides_a_target_unless_that_is_turned_off():
    assert "shoots" not in said(field((36, 18), (36, 30)), "end_turn")
    assert "Blue shoots at Red" in said(field((36, 18), (36, 30), terrain_blocks=False), "end_turn")


def test_rough_ground_makes_a_walk_a_run_and_a_run_too_long():
    game = field((36, 20), (5, 44))
    with pytest.raises(kit.KitError, match='can run 12", and that is 14", counting the rough ground'):
        game.act("move", unit="Blue", to=(36, 30))
    assert 'has to run: that is 8"' in said(game, "move", unit="Blue", to=(36, 25))
    assert game.view().unit("Blue").pace == "ran"
    field((36, 20), (5, 44), rough_going=1).act("move", unit="Blue", to=(36, 32))


def test_a_unit_shoots_and_saves_with_its_own_figures_and_its_cover():
    figures = ", gun_range = 30, shots_each = 4, hits_on = 9", ", saves_on = 2"
    told = said(field((10, 24), (36, 24), *figures), "end_turn")
    assert "of 20 hit, on 9 or less" in told and "on 4 or less" in told
    assert "shoots" not in said(field((10, 24), (36, 24)), "end_turn")


def test_an_army_list_gives_units_their_figures(tmp_path):
    (tmp_path / "list.csv").write_text("Name,Side,Gun range,D10 to hit\nSnipers,Blue,36,8\n", "utf-8")
    game = kit.Game(kit.load("signal-posts"))
    kit.read_army(game.scenario, tmp_path / "list.csv").join(game)
    unit, model = game.view().unit("Snipers"), game.scenario.mission.model
    assert stand_in.gun_range(model, unit) == 36 and stand_in.fighter(model, unit) == (5, 8, 5, 5)


def test_an_assault_takes_the_place_of_moving_on_and_shooting():
    game = field((10, 10), (10, 16), ", blows_each = 2, saves_on = 9", ", size = 30, hits_on = 1")
    assert "of 10 hit" in said(game, "assault", unit="Blue", target="Red")
    for action, args in (("assault", {"target": "Red"}), ("move", {"to": (10, 8)})):
        with pytest.raises(kit.KitError, match="Blue has fought this turn"):
            game.act(action, unit="Blue", **args)
    assert "shoots" not in said(game, "end_turn")


@pytest.mark.parametrize(
    ("numbers", "why"),
    [({"measure": "cm"}, "cm away, and an assault reaches 12.5 cm"), ({"assault_range": 0}, "turned off")],
)
def test_an_assault_is_refused_in_the_missions_own_measure(numbers, why):
    with pytest.raises(kit.KitError, match=why):
        field((10, 10), (40, 40), **numbers).act("assault", unit="Blue", target="Red")


def test_a_unit_assaults_only_if_that_is_better_than_shooting():
    def choice(game):
        style = game.scenario.whole_game.style("blue", "balanced")
        return style.choose(game.scenario.settings, game.view().but(marched=True), Random(1)).name

    assert choice(field((10, 10), (10, 16))) == "end_turn"
    assert choice(field((10, 10), (10, 16), ", blows_each = 4")) == "assault"


def test_a_save_from_before_the_newer_numbers_opens_with_them_in_its_measure():
    scenario = written("model = { hits_on = 4 }" + FIELD.format(blue="", red="", measure="cm"))
    newer = {"terrain_blocks", "rough_going", "assault_range", "blows_each"}
    saved = mission_file.to_data(scenario.mission, whole=True)
    saved["model"] = {key: value for key, value in saved["model"].items() if key not in newer}
    opened = mission_file.from_data(saved)
    assert opened == scenario.mission and opened.model.assault_range == 12.5


@pytest.mark.parametrize("name", templates.names())
def test_each_side_has_legal_candidates_and_a_way_to_pass(name):
    scenario = kit.load(name)
    whole, settings, game = scenario.whole_game, scenario.settings, Match.of(scenario).game(1, 1)
    choices = dict.fromkeys(scenario.sides, 0)
    take = playout.silently(scenario.rules, settings, "1")
    for state in (step.state for step in game.steps if step.state.turn < 3):
        if isinstance(due := whole.due(settings, state), tuple):
            view = scenario.rules.view(state, due[0])
            moves = [*whole.candidates(settings, view, due[0])]
            assert state.phase == "choose" or isinstance(whole.passes(settings, view, due[0]), Move)
            assert all(take(state, move) != state for move in moves)
            choices[due[0]] = max(choices[due[0]], len(moves) * bool(state.turn))
    assert min(choices.values()) >= 2


@pytest.mark.slow
@pytest.mark.parametrize("side", ["attacker", "defender"])
def test_search_plays_either_side_of_a_mission_with_a_secret(side):
    scenario = kit.load("secret-objective").variant(
        length_turns=1, length_needs=6, first_force=50, second_force=50
    )
    assert Match.of(scenario, {side: "quick search"}).outcome(1, 1).winner in scenario.sides


def test_a_side_that_must_guard_every_objective_places_them_together():
    match = Match.of(kit.load("secret-objective").variant(length_turns=1))
    for number in range(5):
        spots = [marker.at for marker in match.game(1, number).view().markers]
        assert max(math.dist(one, other) for one in spots for other in spots) < 36


def test_the_usual_player_beats_one_that_does_nothing():
    assert kit.load("signal-posts").simulate(6, styles={"red": IDLE}).winner["blue"] == 1


def test_a_draw_says_why():
    endings = kit.load("core-recovery").variant(test_needs=1, hits_on=1).simulate(3).draws
    assert list(endings) == ["Each side had all objectives passed, with the scores level"]


def test_a_secret_pick_is_solved_against_hunches_and_a_watcher():
    solved = kit.load("secret-objective").variant(length_turns=1, length_needs=6).secret_choice(games=2)
    assert len(solved.mix("attacker")) == 3 and "watch the advance" in solved.mix("defender")
