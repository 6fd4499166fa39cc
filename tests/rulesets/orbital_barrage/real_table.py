"""A typical turn beside real models, for hands that count their taps."""


def scatter(screen, *throws):
    for inches, way in throws:
        screen.die(inches)
        screen.die(way)


def plot(screen, *aims):
    screen.press("Hand the screen to the defender")
    screen.press("I am the defender: show me")
    for aim in aims:
        screen.tap(aim)


def real_table_turn(screen):
    screen.press("Real table")
    screen.press("Scatter the objectives")
    scatter(screen, (3, "N"), (6, "E"), (9, "SW"))
    screen.press("Deployment is done")
    plot(screen, (18, 24), (36, 36), (54, 36))
    screen.press("End turn 1")
    screen.counting()
    scatter(screen, (7, "NE"), (2, "S"), (10, "W"))
    plot(screen, (36, 24), (18, 30), (54, 30))
    screen.press("End turn 2")
