"""The referee that each action is given: it holds the settings and dice, writes the log and refuses breaches."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from kit.core.errors import Refusal, cite
from kit.core.frozen import Frozen
from kit.rules.dice import Dice
from kit.rules.settings import Settings
from kit.rules.table_dice import Roll, Scattered

S_co = TypeVar("S_co", bound=Settings, covariant=True)

TABLE, UMPIRE = "table", "umpire"  # viewers besides the sides: everybody, and one who sees all
BASE_GAME = "base game"  # cited for a rule that is not the scenario's own
SHOOTING, ASSAULTS = "Shooting", "Assaults"  # the causes of loss that mean the sides have met


def may_see(viewer: str, secret_to: str | None) -> bool:
    return secret_to is None or viewer in (secret_to, UMPIRE)


class Line(Frozen):
    """One sentence of the log, with the faces that led to it."""

    text: str
    rule: str = ""
    faces: tuple[int | str, ...] = ()  # a symbol is written "die:symbol"
    secret_to: str | None = None
    dice: tuple[str, ...] = ()  # the name of the die that showed each face

    def __str__(self) -> str:
        faces = " ".join(str(face).rpartition(":")[2] for face in self.faces)
        sentence = cite(self.text, self.rule)
        return f"{sentence} Dice: {faces}." if faces else sentence


class Referee(Generic[S_co]):
    """Runs one action. `rolls` is the record that `dice` adds to, if it keeps one."""

    logs = True  # if not, a rule may skip work that only serves the log

    def __init__(
        self,
        settings: S_co,
        dice: Dice,
        rolls: Sequence[Roll] = (),
        umpire: bool = False,
        stand_in: object = None,
    ) -> None:
        self.settings, self.dice, self.umpire = settings, dice, umpire
        self.stand_in = stand_in  # see kit.rules.combat
        self.lines: list[Line] = []
        self.sketch: list[Scattered] = []  # shown on the table, until the next action
        self.side: str | None = None  # whose action this is
        self.reveals = False  # whether it shows somebody a secret
        self._secret_to: str | None = None
        self._rolls, self._told = rolls, 0

    def in_secret(self, side: str) -> None:
        """Mark the action as `side`'s secret, so that only they learn why it is refused."""
        self.side = self._secret_to = side

    def say(self, text: str, rule: str = "", secret_to: str | None = None) -> None:
        """Add a line to the log, with the faces rolled since the last one."""
        rolls = self._rolls[self._told :]
        faces = tuple(f"{r.die}:{face}" if isinstance(face, str) else face for r in rolls for face in r.faces)
        self._told = len(self._rolls)
        dice = tuple(roll.die for roll in rolls for _ in roll.faces)
        self.lines.append(Line(text=text, rule=rule, faces=faces, secret_to=secret_to, dice=dice))

    def require(self, legal: bool, otherwise: str, rule: str) -> None:
        """Refuse the action unless it is legal, or the umpire allows it."""
        if legal:
            return
        if not self.umpire:
            raise Refusal(otherwise, rule, self._secret_to)
        if self._secret_to:
            self.say(f"The umpire allows the {self._secret_to} an exception, in secret.")
        self.say(f"The umpire allows an exception to this: {otherwise}", rule, self._secret_to)

    def blame(self, cause: str | None, by: str | None = None) -> None:
        """Name what removes models in the rest of this action, for a simulation to count. None: they leave unharmed.

        `by` is the side that aims it, if it can strike that side too.
        """

    def tally(self, state: object) -> None:
        """Count the models that are gone by now, in an action that has more than one cause."""

    def umpire_edits(self, what: str) -> None:
        """Log an edit of the position, or refuse it unless the umpire is acting."""
        if not self.umpire:
            raise Refusal("Only the umpire may edit the position.", BASE_GAME)
        self.say(f"The umpire edits the position: {what}")


class SilentReferee(Referee[S_co]):
    """Runs every action of a simulated game. It refuses as any referee does, but keeps no log."""

    logs = False

    def say(self, text: str, rule: str = "", secret_to: str | None = None) -> None:
        pass
