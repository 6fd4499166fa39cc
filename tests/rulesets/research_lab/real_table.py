"""A typical turn beside real models, for hands that count their taps."""


def real_table_turn(screen):
    screen.press("Real table")
    screen.press("Dice for corners")
    screen.die(3)
    screen.press("Start turn 1")
    screen.press("End turn 1")
    screen.counting()
    for volley in ((2, 9, 5, 7, 1), (6, 10, 4), (3, 8, 8, 1), (7, 2)):
        screen.press(str(len(volley)))
        for face in volley:
            screen.die(face)
    screen.press("End turn 2")
