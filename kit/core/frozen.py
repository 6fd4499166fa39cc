"""Frozen, validated records."""

import inspect
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal, Self, TypeVar, get_args, get_origin, get_type_hints

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    StringConstraints,
    ValidationError,
    create_model,
    model_validator,
)

from kit.core.errors import KitError, hint
from kit.core.form_errors import BadValues, screen_faults
from kit.core.validation_errors import in_words

M = TypeVar("M", bound=BaseModel)


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _choices_in_any_case(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        typed = {name: _plain(data[name]) for name in _choices(cls) if isinstance(data.get(name), str)}
        return data | {name: _choices(cls)[name].get(text, data[name]) for name, text in typed.items()}

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. Only their names are checked: rules are trusted with the values."""
        # A faster `model_copy`: a simulated game makes hundreds of records.
        old, made = self.__dict__, _new(type(self))
        fields = old | changes
        if len(fields) != len(old):
            wrong = next(name for name in changes if name not in old)
            raise TypeError(f"{type(self).__name__} has no field '{wrong}'. {hint(wrong, old)}")
        _SET_FIELDS(made, fields)
        _SET_GIVEN(made, _NONE_GIVEN)
        _SET_EXTRA(made, None)
        _SET_PRIVATE(made, None)
        return made

    @classmethod
    def of(cls, **fields: Any) -> Self:
        """A new record, checked no more than by `but`."""
        blank: Self = _blank(cls)
        return blank.but(**fields)

    def edited(self, /, **changes: Any) -> Self:
        """A copy with some fields changed, and checked. For what people type."""
        return checked(type(self), dict(self) | changes)


_SET_FIELDS, _SET_GIVEN, _SET_EXTRA, _SET_PRIVATE = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)
_new = object.__new__
_NONE_GIVEN: set[str] = set()  # shared, since nothing sets a field of a frozen record


@cache
def _blank(kind: type[BaseModel]) -> Any:
    fields, blank = kind.model_fields.items(), _new(kind)
    _SET_FIELDS(blank, {name: info.get_default(call_default_factory=True) for name, info in fields})
    return blank


def _plain(text: str) -> str:
    return text.strip().casefold().replace("_", "-").replace(" ", "-")


@cache
def _choices(kind: type[BaseModel]) -> dict[str, dict[str, object]]:
    """For each field that is one of a few words, those words by their plain spelling."""
    fields = {name: info.annotation for name, info in kind.model_fields.items()}
    return {
        name: {_plain(str(choice)): choice for choice in get_args(annotation)}
        for name, annotation in fields.items()
        if get_origin(annotation) is Literal
    }


def _one_line(text: str) -> str:
    if any(unicodedata.category(letter) == "Cc" for letter in text):
        raise ValueError("must be one line of plain text")
    return unicodedata.normalize("NFC", text)


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40), AfterValidator(_one_line)
]


def checked(kind: type[M], data: object, where: str = "") -> M:
    """`data` as a `kind`, or an error that names what is wrong with it. `where` names the file that it is from."""
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        told = in_words(kind, data, error)
        raise (
            KitError(f"{where}: {told}") if where else BadValues(told, screen_faults(kind, error))
        ) from None


@cache
def arguments_of(function: Callable[..., object], skip: int) -> type[Frozen]:
    """A record of a function's arguments, all but the first `skip`."""
    hints = get_type_hints(function, include_extras=True)
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    fields: dict[str, Any] = {
        p.name: (hints[p.name], ... if p.default is p.empty else p.default)
        for p in parameters
        if p.kind is not p.VAR_KEYWORD
    }
    extra = "forbid" if len(fields) == len(parameters) else "allow"
    return create_model(function.__name__, __base__=Frozen, __cls_kwargs__={"extra": extra}, **fields)
