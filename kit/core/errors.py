"""The kit's exceptions, and helpers for their messages. An error never changes a game."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches


class KitError(ValueError):
    """Bad input. The message names the cause."""

    def on_screen(self, labels: Mapping[str, str] | None = None) -> str:
        """The message for somebody who filled in controls. `labels` are theirs, by the argument that each fills."""
        return str(self)


class Refusal(KitError):
    """An action that breaks a rule. The umpire may allow it."""

    def __init__(self, text: str, rule: str, secret_to: str | None = None) -> None:
        super().__init__(text, rule, secret_to)
        self.text, self.rule, self.secret_to = text, rule, secret_to

    def __str__(self) -> str:
        return cite(self.text, self.rule)


def cite(text: str, rule: str) -> str:
    """A sentence with its rule's number before the full stop."""
    return f"{text.removesuffix('.')} ({rule})." if rule else text


def nearest(wrong: object, known: Iterable[str]) -> str | None:
    """The known name that `wrong` is most like, in any letter case, if it is like any."""
    names = {name.casefold(): name for name in known}
    return next((names[name] for name in get_close_matches(str(wrong)[:80].casefold(), names, n=1)), None)


def hint(wrong: object, known: Iterable[str]) -> str:
    """The nearest known name, or else the list of them."""
    names = list(known)
    if near := nearest(wrong, names):
        return f"Did you mean '{near}'?"
    return f"Choose from: {', '.join(names)}." if names else "There are none."


def unknown(what: str, wrong: object, known: Iterable[str]) -> KitError:
    return KitError(f"There is no {what} called '{str(wrong)[:80]}'. {hint(wrong, known)}")
