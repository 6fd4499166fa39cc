"""Which ship to hide the agent on."""

from dataclasses import replace

import kit
from kit.rules.referee import UMPIRE
from kit.simulation.answers import answer
from kit.simulation.findings import Experiment
from kit.simulation.match import Match

EXTRACTION = kit.load("agent-extraction")


def test_the_agent_is_best_hidden_on_a_ship_that_cannot_defend_itself():
    stout = {"Amber": {"assault": 12, "point_defence": 12}, "Basalt": {"assault": 0, "point_defence": 0}}
    stout["Cobalt"] = stout["Amber"]
    example = EXTRACTION.example
    ships = tuple(ship.but(**stout.get(ship.name, {})) for ship in example.units)
    solved = replace(EXTRACTION, example=example.but(units=ships)).secret_choice(30)
    assert solved.mix("attacker") == {"Amber": 0, "Basalt": 1, "Cobalt": 0}
    assert solved.runs[0].results.game(1).steps[-1].state.agent == "Basalt"


def test_a_game_that_is_past_the_pick_is_set_up_afresh():
    game = EXTRACTION.simulate(1, styles={"attacker": "wait"}).game(1)
    view = game.view(UMPIRE, len(game.steps) - 1)
    *_, solved = answer(
        *EXTRACTION.whole_game.secrets.values(), Experiment(Match.of(EXTRACTION, view=view), 1, 1)
    )
    again = solved.runs[0].results.game(1).start
    assert view.mission.tried and "set up afresh" in repr(solved) and "too few games" in solved.sentences[0]
    assert again.phase == "pick" and all(ship.on_table and not ship.boarded for ship in again.units)
