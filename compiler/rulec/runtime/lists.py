"""Lists, and the members of a choice."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rulec.runtime.errors import RuleError
from rulec.runtime.limits import T, check_length, sized

F = TypeVar("F")


def item_at(items: Sequence[T], place: int) -> T:
    if 0 < place <= len(items):
        return items[place - 1]
    raise RuleError(f"a list of {len(items)} has no item {sized(place)}; its items count from 1")


def filled(items: Iterable[T], use: str) -> list[T]:
    if found := list(items):
        return found
    raise RuleError(f"there is no `{use}` of an empty list")


def leading(items: Sequence[T], count: int) -> tuple[T, ...]:
    if count < 0:
        raise RuleError(f"cannot take {sized(count)} items of a list: the fewest is 0")
    return tuple(items[:count])


def or_else(value: T | None, fallback: F) -> T | F:
    return fallback if value is None else value


def known(value: T | None) -> T:
    """Pass on a value that has just been tested against none, for the sake of type checkers."""
    assert value is not None
    return value


def shifted(members: Sequence[str], position: int) -> str:
    """Return the member at a position, or at the nearer end if the position is past it."""
    return members[0] if position < 1 else members[-1] if position > len(members) else members[position - 1]


def positions(members: Sequence[str]) -> dict[str, int]:
    return {member: position for position, member in enumerate(members, 1)}


def joined(texts: Sequence[str], separator: str) -> str:
    check_length(sum(map(len, texts)) + len(separator) * (len(texts) - 1))
    return separator.join(texts)


def listed(texts: Iterable[str]) -> str:
    kept, length = [], -2
    for text in texts:
        check_length(length := length + len(text) + 2)
        kept.append(text)
    return ", ".join(kept)
