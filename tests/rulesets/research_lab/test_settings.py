"""Where the lab and the generators stand: L1 and L2."""

import pytest

import kit

LAB = kit.load("research-lab")


@pytest.mark.parametrize(
    ("settings", "walls"),
    [
        ({}, (32, 32, 40, 38)),
        ({"lab_face": "front"}, (32, 38, 40, 44)),
        ({"lab_width": 10, "lab_depth": 4, "lab_shift": -6}, (25, 34, 35, 38)),
    ],
)
def test_l1_places_the_lab(settings, walls):
    assert LAB.variant(**settings).settings.lab == walls


def test_a_lab_or_generator_off_the_table_is_an_error():
    with pytest.raises(kit.KitError, match="lab off the table"):
        LAB.variant(lab_face="front", lab_depth=11)
    with pytest.raises(kit.KitError, match="'inner_inset' can be at most 36"):
        LAB.variant(inner_inset=37)


def test_l2_places_the_generators():
    assert [each.at for each in kit.Game(LAB).view().generators] == [(18, 33), (30, 33), (42, 33), (54, 33)]
