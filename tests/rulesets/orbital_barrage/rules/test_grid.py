from kit.rulesets.orbital_barrage.rules import grid


def test_the_grid_is_13_by_9_and_includes_the_edges(barrage):
    points = grid.points(barrage.settings)
    assert len(points) == 13 * 9
    assert (points["LS-0"], points["C-4"], points["RS-8"]) == ((0, 0), (18, 24), (72, 48))
    assert grid.points(barrage.variant(grid=10).settings)["RS-5"] == (72, 48)
