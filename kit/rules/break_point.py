"""When a force has lost enough to be broken."""


def broken(lost: float, started: float, percent: float) -> bool:
    return lost > 0 and 100 * lost >= percent * started
