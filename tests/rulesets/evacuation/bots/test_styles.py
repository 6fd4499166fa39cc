from random import Random

from kit.rulesets.evacuation.rules import measuring
from kit.simulation.match import Match
from tests.rulesets.evacuation.positions import modelled


def test_hunters_leave_the_pad_and_guards_do_not(evacuation):
    def furthest(style):
        game = Match.of(evacuation, {"defender": style}).game(1, 2)
        units = (u for step in game.steps for u in step.state.force("defender") if u.on_table and not u.scout)
        return max(measuring.to_pad(evacuation.settings, unit.centre) for unit in units)

    assert furthest("guard the pad") < 16 < furthest("hunt")


def test_a_rush_sets_off_at_once_and_a_gathering_waits(evacuation):
    view = modelled(evacuation, {"Veterans": (68, 44)}).view()
    riders = evacuation.example.unit("Riders")
    view = view.but(turn=1, units=tuple(u for u in view.with_unit(riders).units if u.name != "Platoon"))
    view = view.with_unit(view.unit("Veterans").but(arrived=0))
    rush, gather = (
        evacuation.whole_game.style("attacker", name).choose(evacuation.settings, view, Random(1))
        for name in ("rush", "gather")
    )
    assert rush.args["to"][1] < 35 and gather.action.__name__ == "end_turn"
