"""What an action is: a function of the state, the referee and its arguments, with an owner who may take it."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from kit.rules.position import Layout, Position
from kit.rules.referee import UMPIRE
from kit.rules.settings import Settings

S = TypeVar("S", bound=Settings)
P = TypeVar("P", bound=Position[Any])
E = TypeVar("E", bound=Layout[Any])
Action = Callable[..., Any]
A = TypeVar("A", bound=Action)

EITHER = "either side"
# A side, EITHER or UMPIRE. Or a function that gives one of those, from the settings, the state and the arguments.
Owner = str | Callable[[Any, Any, Mapping[str, Any]], str]


class Move:
    """One of the ruleset's actions, with its arguments."""

    __slots__ = ("action", "args")

    def __init__(self, action: Action, /, **args: Any) -> None:
        self.action, self.args = action, args

    @property
    def name(self) -> str:
        return self.action.__name__

    def __repr__(self) -> str:
        return f"{self.name}({self.args})"

    def owner(self, settings: Settings, state: Position[Any]) -> str:
        """Whose move it is. An action that declares no owner is either side's."""
        owner: Owner = getattr(self.action, "owner", EITHER)
        return owner if isinstance(owner, str) else owner(settings, state, self.args)

    def is_open_to(self, seat: str, settings: Settings, state: Position[Any]) -> bool:
        return seat == UMPIRE or self.owner(settings, state) in (seat, EITHER)


def owned_by(owner: Owner) -> Callable[[A], A]:
    """Declare whose an action is. A function may use public facts alone, and may be asked with arguments missing."""

    def declare(action: A) -> A:
        vars(action)["owner"] = owner
        return action

    return declare


def unit_owner(argument: str = "unit") -> Owner:
    """The side of the unit that an argument names."""
    return lambda settings, state, args: state.unit(args[argument]).side if args.get(argument) else EITHER


def named_side(settings: Settings, state: Position[Any], args: Mapping[str, Any]) -> str:
    """The side in the argument `side`."""
    return str(args.get("side") or EITHER).strip().lower()
