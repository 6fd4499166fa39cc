import pytest

import kit
from kit.rulesets.spy_shuttle import state
from kit.rulesets.spy_shuttle.odds import routes
from tests.rulesets.spy_shuttle.positions import game_at, ship, shuttle

SCENARIO = kit.load("spy-shuttle")


@pytest.mark.parametrize(("speed", "rounds"), [(4, 9), (3, 9), (2, 11), (1, 14)])
def test_the_earliest_escape_on_an_empty_table(speed, rounds):
    """1,748.8 mm to go, at 200 a round at best: a red 4 is paid for with a green 2. Weaving 1 banks make 124.9."""
    start = routes.Route(state.start(SCENARIO.settings, SCENARIO.example).shuttle.base, 0)
    assert len(routes.fastest(routes.Planner(SCENARIO.settings, (), start, speed)).flights) == rounds


@pytest.mark.slow
def test_a_route_does_in_a_game_just_what_was_said_of_it():
    field, start = SCENARIO.example.asteroids, shuttle((40, 457.2))
    route = routes.quietest(routes.Planner(SCENARIO.settings, field, routes.Route(start.base, 0), 4))
    quiet = min({rock.number for rock in field} - route.triggered)
    game = game_at("plan", start, ship("Rebel", "xwing"), hiding={"Rebel": quiet})
    game.start = game.start.but(asteroids=field)
    for flight in route.flights:
        game.act("plan", side="rebels")
        game.act("plan", side="empire", dials={"Shuttle": flight.manoeuvre.name})
        game.act("fly", unit="Shuttle", dice=[])
        if game.view().acting:
            game.act("focus")
    cleared = [
        line.text.partition("behind asteroid ")[2] for line in game.log() if line.text.startswith("Nobody is")
    ]
    assert {
        int(word.strip(",.")) for text in cleared for word in text.split() if word != "or"
    } == route.triggered
    assert game.score().winner == "empire" and route.crashes == 0
