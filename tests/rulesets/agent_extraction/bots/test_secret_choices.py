"""Which ship to hide the agent on."""

from dataclasses import replace

import kit

EXTRACTION = kit.load("agent-extraction")


def test_the_agent_is_best_hidden_on_a_ship_that_cannot_defend_itself():
    stout = {"Amber": {"assault": 12, "point_defence": 12}, "Basalt": {"assault": 0, "point_defence": 0}}
    stout["Cobalt"] = stout["Amber"]
    example = EXTRACTION.example
    ships = tuple(ship.but(**stout.get(ship.name, {})) for ship in example.units)
    solved = replace(EXTRACTION, example=example.but(units=ships)).secret_choice(30)
    assert solved.mix("attacker") == {"Amber": 0, "Basalt": 1, "Cobalt": 0}
    assert solved.runs[0].results.game(1).steps[-1].state.agent == "Basalt"
