from kit.play.seat_filter import SeatFilter
from tests.rulesets.research_lab.positions import begun


def test_each_seat_brings_on_its_own_first_wave():
    game = begun()
    scenario = game.scenario
    for seat, units in {"orange": ["Amber", "Copper"], "blue": ["Azure", "Cobalt"]}.items():
        prompts = scenario.rules.prompts(scenario.settings, game.view())
        [prompt] = [p for p in SeatFilter(seat, scenario, game.view()).prompts(prompts) if not p.folded]
        game.act(prompt.choices[0].action, seat=seat, **prompt.choices[0].args)
        assert [unit.name for unit in game.view().standing() if unit.side == seat] == units
