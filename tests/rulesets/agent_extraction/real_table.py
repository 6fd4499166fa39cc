"""A busy turn beside real models: one extraction fails, a second works, and the carrier leaves."""


def real_table_turn(screen):
    for label in ("Real table", "We have an attacker", "Written down", "Deployment is done"):
        screen.press(label)
    screen.counting()
    for label in (
        "Declare the extraction",
        "Repelled",
        "Try again",
        "Agent out",
        "It shunts out",
        "End turn 1",
    ):
        screen.press(label)
