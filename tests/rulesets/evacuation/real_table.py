"""A busy turn of Evacuation beside real models, for the tests that count taps."""


def real_table_turn(screen):
    def dice(*faces):
        for face in faces:
            screen.die(face)

    for label in ("Real table", "The defender has deployed", "Sentinels"):
        screen.press(label)
    dice(5, 2)  # the defender plays first
    screen.press("End the defender's turn")
    dice(1, 2, 3, 4, 3, 2, 1)  # nobody arrives on turn 1
    screen.press("End the attacker's turn")

    screen.counting()
    screen.press("End the defender's turn")
    dice(
        4, 1, 5, 3, 2, 3, 6, 4, 1, 2, 3
    )  # Command by the left, Veterans and Riders by the far edge, and Drop squad
    screen.press("It has landed")
    for hit, face in (("Glancing hit", 3), ("Penetrating hit", 2), ("Penetrating hit", 5)):
        screen.press(hit)
        dice(face)
    screen.press("End the attacker's turn")
