from itertools import product

import shapely

from kit.display.scene import Area
from kit.rulesets.evacuation.rules import set_up
from kit.rulesets.evacuation.screen.scene import scene
from kit.rulesets.evacuation.state import Squad
from tests.rulesets.evacuation.positions import deployed


def test_the_lead_elements_zone_is_where_the_rule_lets_it_stand(evacuation):
    game = deployed(evacuation, lead_gap=15)
    settings, view = game.scenario.settings, game.view()
    areas = (shape for shape in scene(settings, view).shapes if isinstance(shape, Area))
    zone = shapely.union_all([shapely.Polygon(area.outline) for area in areas if area.role == "zone"])
    units = [
        Squad(name="Lead", side="attacker", size=1, at=at) for at in product(range(2, 72, 7), range(2, 48, 7))
    ]
    legal = [set_up.may_stay(view, settings, unit) for unit in units]
    assert legal == [zone.contains(shapely.Point(unit.centre).buffer(unit.radius)) for unit in units]
    assert any(legal) and not all(legal)
