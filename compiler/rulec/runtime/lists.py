"""Lists, and the members of a choice."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rulec.runtime.errors import RuleError
from rulec.runtime.limits import _T, _check_length, _sized

_F = TypeVar("_F")


def _item_at(items: Sequence[_T], place: int) -> _T:
    if 0 < place <= len(items):
        return items[place - 1]
    raise RuleError(f"a list of {len(items)} has no item {_sized(place)}; its items count from 1")


def _filled(items: Iterable[_T], use: str) -> list[_T]:
    if found := list(items):
        return found
    raise RuleError(f"there is no `{use}` of an empty list")


def _leading(items: Sequence[_T], count: int) -> tuple[_T, ...]:
    if count < 0:
        raise RuleError(f"cannot take {_sized(count)} items of a list: the fewest is 0")
    return tuple(items[:count])


def _or_else(value: _T | None, fallback: _F) -> _T | _F:
    return fallback if value is None else value


def _known(value: _T | None) -> _T:
    """Pass on a value that has just been tested against none, for the sake of type checkers."""
    assert value is not None
    return value


def _shifted(members: Sequence[str], position: int) -> str:
    """Return the member at a position, or at the nearer end if the position is past it."""
    return members[0] if position < 1 else members[-1] if position > len(members) else members[position - 1]


def _positions(members: Sequence[str]) -> dict[str, int]:
    return {member: position for position, member in enumerate(members, 1)}


def _joined(texts: Sequence[str], separator: str) -> str:
    _check_length(sum(map(len, texts)) + len(separator) * (len(texts) - 1))
    return separator.join(texts)


def _listed(texts: Iterable[str]) -> str:
    kept, length = [], -2
    for text in texts:
        _check_length(length := length + len(text) + 2)
        kept.append(text)
    return ", ".join(kept)
