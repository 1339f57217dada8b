"""`@immutable` makes a dataclass whose fields are never assigned to. The type checker enforces that.

`@dataclass(frozen=True)` would also enforce it at run time, but such a class takes three to five times as long to
define, and its objects three times as long to make. Every command defines over a hundred classes as it starts. Objects
that are handed to users' programs are still frozen dataclasses, since no type checker may be watching there.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform, overload

_Class = TypeVar("_Class", bound=type)


@overload
def immutable(cls: _Class, /) -> _Class: ...
@overload
def immutable(
    *, eq: bool = True, order: bool = False, kw_only: bool = False, slots: bool = False
) -> Callable[[_Class], _Class]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(cls: type | None = None, /, *, eq: bool = True, **options: bool) -> Any:
    """Take the options of `dataclass`. Objects hash by their fields, or with `eq=False` by identity."""

    def decorate(cls: Any) -> Any:
        # `dataclass` would otherwise compile a `__repr__` for each class, and work a docstring out from its fields.
        cls.__repr__, cls.__doc__ = _shown, cls.__doc__ or cls.__name__
        return dataclass(repr=False, eq=eq, unsafe_hash=eq, **options)(cls)

    return decorate(cls) if cls else decorate


def _shown(self: Any) -> str:
    parts = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(parts)})"
