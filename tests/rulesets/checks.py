"""Assertions that every ruleset's tests use."""

import kit


def refused(game, rule, action, **args):
    """Assert that an action is refused under a rule, and give the reason."""
    try:
        game.act(action, **args)
    except kit.Refusal as refusal:
        assert refusal.rule == rule and f"({rule})" in str(refusal), str(refusal)
        return str(refusal)
    raise AssertionError(f"{action} was not refused")


def told(lines):
    return " ".join(map(str, lines))
