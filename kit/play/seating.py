"""Whose a game is: one screen's, or a seat's for each side. It is kept beside the game's file, never in it."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from kit.core.frozen import Frozen
from kit.play.game import Attempt, Game, Opponent

Wish = Literal["undo", "redo", "allow", "take back", "give up", "dice", "one screen", "computer"]


class Seat(Frozen):
    """With a name and no device, it is booked for that player."""

    name: str = ""
    device: str = ""
    booked: bool = False  # the name stays if the seat is freed


class Request(Frozen):
    """What one seat may do only if the other agrees, or the organiser."""

    side: str
    wish: Wish
    text: str  # it follows "Ann asks", and holds no secret
    attempt: Attempt | None = None
    opponent: Opponent | None = None
    agreed: bool | None = None  # None until it is answered


class Ready(Frozen):
    """One seat's press of a button that both must press."""

    side: str
    attempt: Attempt
    label: str


class Seating(Frozen):
    seated: bool = False
    screen: str = ""  # if it is not seated: the device that runs it. Without one, it is the organiser's
    code: str = ""
    seats: dict[str, Seat] = Field(default_factory=dict)
    known: dict[str, str] = Field(default_factory=dict)  # each device that has sat, and whose view it had
    swapped: bool = False  # whether `seats` and `known` go by the sides after the players have changed them
    chosen: bool = False  # whether the players have said if their table is real
    rolling: str = ""  # the seat whose dice are half entered
    ready: Ready | None = None
    request: Request | None = None
    title: str = ""  # such as "Table 3". With one, the seats can call the organiser
    called: datetime | None = None
    notice: str = ""  # from the organiser, for everybody at this table
    notice_link: str = ""  # an address in the club that the notice leads to

    def seat(self, side: str) -> Seat:
        return self.seats.get(side, Seat())

    def side_of(self, device: str) -> str | None:
        return next((side for side, seat in self.seats.items() if device and seat.device == device), None)

    def with_seat(self, side: str, seat: Seat) -> "Seating":
        known = self.known | ({seat.device: side} if seat.device else {})
        return self.but(seats=self.seats | {side: seat}, known=known)

    def matched_to(self, game: Game) -> "Seating":
        """Each player keeps their own force when the game swaps the sides, or an undo swaps them back."""
        if self.swapped == game.swapped():
            return self
        other = game.scenario.other_side
        seats = {other(side): seat for side, seat in self.seats.items()}
        known = {device: other(side) for device, side in self.known.items()}
        return self.but(swapped=not self.swapped, seats=seats, known=known, ready=None, request=None)

    def player(self, side: str) -> str:
        """What to call whoever has a side, in the middle of a sentence."""
        return self.seat(side).name or f"the {side}"
