"""Habits of writing that the kit's source keeps to."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def is_text(node):
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def is_condition(node):
    return isinstance(node, ast.Compare | ast.BoolOp) or ast.unparse(node).startswith(("bool(", "not "))


def multiplied_text(source):
    """The lines that multiply a string. A bare name may hold a condition, so only one character may be repeated."""
    products = (
        n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Mult)
    )
    return [
        node.lineno
        for node in products
        for text, times in ((node.left, node.right), (node.right, node.left))
        if is_text(text) and (is_condition(times) or len(getattr(text, "value", "")) != 1)
    ]


@pytest.mark.parametrize(
    "source", ['"s" * (n > 1)', 'f"{a}." * bool(a)', '" now" * unit.ready', '(not a) * "s"']
)
def test_text_times_a_condition_is_found(source):
    assert multiplied_text(source) == [1]


def test_a_row_of_one_character_is_allowed():
    assert multiplied_text('"-" * width + str(2 * (n > 1))') == []


def test_no_string_is_built_as_text_times_a_condition():
    found = {
        p.relative_to(ROOT): multiplied_text(p.read_text(encoding="utf-8")) for p in ROOT.glob("kit/**/*.py")
    }
    assert [f"{path}:{line}" for path, lines in found.items() for line in lines] == []
