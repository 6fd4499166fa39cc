import pytest
import shapely

import kit
from kit.display.scene import Area
from kit.rules.geometry import base_radius
from tests.rulesets.checks import refused, told
from tests.rulesets.evacuation.positions import deployed, started

R = base_radius(25)


def zones(game, role):
    scene = game.scenario.rules.scene(game.scenario.settings, game.view())
    return [shapely.Polygon(s.outline) for s in scene.shapes if isinstance(s, Area) and s.role == role]


def test_a_blank_table_is_playable_without_placing_anything(evacuation):
    game = kit.Game(evacuation, blank=True, seed=2)
    refused(game, "E1", "finish_deploying")
    for side in evacuation.sides:
        for number, slot in enumerate(("hq", "troops", "troops")):
            game.act("add_unit", side=side, name=f"{side} {number}", slot=slot, size=10)
    game.act("finish_deploying")
    game.act("start_battle", lead="attacker 1")
    while not game.over:
        game.act("roll_reserves" if game.view().phase == "reserves" else "end_turn")
    assert game.score().winner == "defender" and not game.view().reserves


@pytest.mark.parametrize(("reading", "origin"), [("rim", 8), ("centre", 4)])
@pytest.mark.parametrize(("scout", "reach"), [(False, 12), (True, 24)])
def test_e3_defenders_deploy_near_the_pad_and_the_zones_show_where(evacuation, reading, origin, scout, reach):
    game = kit.Game(evacuation.variant(measured_from=reading))
    if scout:
        game.act("edit_unit", unit="Captain", scout=True)
    game.act("move", unit="Captain", to=(36, origin + reach + R))
    assert f'{reach + 0.1}" away' in refused(
        game, "E3", "move", unit="Captain", to=(36, origin + reach + R + 0.1)
    )
    assert zones(game, "zone")[scout].bounds[3] == pytest.approx(origin + reach)


def test_e3_and_e4_the_defender_deploys_first_and_then_stays_put(evacuation):
    game = kit.Game(evacuation)
    refused(game, "E4", "move", unit="Platoon", to=(60, 44))
    refused(game, "E3", "start_battle", lead="Platoon")
    refused(deployed(evacuation), "E3", "move", unit="Captain", to=(36, 13))


def test_e4_the_lead_element_is_one_troops_or_scout_unit(evacuation):
    game = deployed(evacuation)
    refused(game, "E4", "start_battle")
    assert "Elites, without Scout" in refused(game, "E4", "move", unit="Drop squad", to=(60, 44))
    refused(game, "E4", "start_battle", lead="Drop squad")
    with pytest.raises(kit.KitError, match="is a defender"):
        game.act("start_battle", lead="Alpha")
    game.act("move", unit="Sentinels", to=(60, 44))
    assert "is one unit" in refused(game, "E4", "move", unit="Veterans", to=(66, 34))
    game.act("recall", unit="Sentinels")
    game.act("move", unit="Veterans", to=(66, 34))
    game.act("start_battle")
    assert [unit.name for unit in game.view().attackers] == ["Veterans"]
    refused(game, "E4", "recall", unit="Veterans")


def test_e4_the_lead_element_keeps_24_inches_from_a_scout(evacuation):
    game = kit.Game(evacuation)
    for unit in ("Sentries", "Platoon"):
        game.act("edit_unit", unit=unit, size=1)
    game.act("move", unit="Sentries", to=(36, 20))
    game.act("finish_deploying")
    assert '23.9" from Sentries' in refused(game, "E4", "move", unit="Platoon", to=(36, 43.9 + 2 * R))
    game.act("move", unit="Platoon", to=(36, 44 + 2 * R))
    assert zones(game, "forbidden")[0].bounds[3] == pytest.approx(44 + R)


def test_e10_the_higher_roll_goes_first_and_ties_roll_again(evacuation):
    game = deployed(evacuation)
    assert "roll again (E10)" in told(game.act("start_battle", lead="Platoon", dice=[3, 3, 5, 4]))
    assert game.status() == "Turn 1: the defender"
    assert started(evacuation, "attacker").view().playing == "attacker"


def test_a_scout_range_under_the_others_is_shown_as_it_is_played(evacuation):
    variant = evacuation.variant(scout_range=6)
    assert 'or 12" if they have Scout' in variant.summaries["E3"]
    assert 'or 24" if they have Scout' in evacuation.summaries["E3"]
    game = kit.Game(variant)
    game.act("move", unit="Sentries", to=(36, 17))
    shapes = variant.rules.scene(variant.settings, game.view()).shapes
    assert [s.text for s in shapes if "within" in getattr(s, "text", "")] == ['Defenders within 12"']
