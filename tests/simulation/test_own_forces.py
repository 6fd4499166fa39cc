"""A designer's own forces, kept in a variant and weighed against their limits."""

import pytest

import kit
from kit.bots.studies import wins
from kit.scenario.definition import from_text
from kit.simulation import own_forces
from kit.simulation.estimates import Estimate
from kit.simulation.findings import with_interval
from kit.simulation.match import Match


def without_a_unit(name, side):
    game = kit.Game(kit.load(name))
    game.act("remove_unit", unit=game.view().force(side)[-1].name)
    return game


def forces(view):
    return sorted((unit.side, unit.name, len(unit.models)) for unit in view.units)


@pytest.mark.parametrize(
    ("name", "side"),
    [
        ("orbital-barrage", "attacker"),
        ("research-lab", "blue"),
        ("evacuation", "attacker"),
        ("agent-extraction", "defender"),
        ("spy-shuttle", "rebels"),
    ],
)
def test_the_variants_file_opens_and_simulates_with_the_very_forces(name, side):
    game = without_a_unit(name, side)
    saved = from_text(own_forces.kept_in(game.scenario, game.view()).to_toml(), "mine.toml")
    assert forces(kit.Game(saved).view()) == forces(game.view())
    assert forces(Match.of(saved).game(1, 1).view(at=0)) == forces(game.view())


def test_a_game_under_way_gives_its_variant_no_forces(barrage):
    assert own_forces.kept_in(barrage, barrage.simulate(1).game(1).view()) is barrage


def test_a_side_that_leaves_points_unspent_is_named(barrage):
    assert not own_forces.claims(Match.from_game(kit.Game(barrage), barrage))
    game = without_a_unit("orbital-barrage", "attacker")
    [claim] = own_forces.claims(Match.from_game(game, barrage))
    spent, most = sum(u.points for u in game.view().force("attacker")), barrage.settings.attacker_points
    assert claim.headline == f"No: the attacker has only {spent:g} of its {most:g} points."


def test_a_share_is_never_rounded_out_of_its_own_interval():
    assert with_interval(Estimate(0.995, 0.97, 0.999), wins("a")) == "99.5% (97% to 99.9%)"
