import pytest

from kit.core.frozen import Frozen


class Token(Frozen):
    name: str
    pins: int = 0


def test_a_copy_changes_only_the_named_fields():
    assert Token.of(name="A").but(pins=2) == Token(name="A", pins=2)


@pytest.mark.parametrize("make", [Token(name="A").but, Token.of])
def test_a_mistyped_field_is_refused(make):
    with pytest.raises(TypeError, match=r"Token has no field 'pnis'\. Did you mean 'pins'\?"):
        make(name="B", pnis=2)
