"""Picking from a list, shuffling it, and tidying it for a sentence."""

from collections.abc import Sequence

from rulec.runtime.dice import Dice
from rulec.runtime.errors import RuleError
from rulec.runtime.limits import _T, _check_pool, _sized_text
from rulec.runtime.lists import _joined


def _check_pick(items: Sequence[object]) -> int:
    if not items:
        raise RuleError("there is no `pick` of an empty list")
    return len(items)


def _picked_item(dice: Dice, items: Sequence[_T]) -> _T:
    return items[dice.face(_check_pick(items)) - 1]


def _shuffled_items(dice: Dice, items: Sequence[_T]) -> tuple[_T, ...]:
    """Each die picks the next item from those that are left. The last item needs no die."""
    left = list(items)
    _check_pool(len(left[1:]), 1)
    taken = [left.pop(dice.face(sides) - 1) for sides in range(len(left), 1, -1)]
    return (*taken, *left)


def _unique_items(items: Sequence[_T]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(items))


def _unique_rows(rows: Sequence[_T], field: str) -> tuple[_T, ...]:
    firsts: dict[object, _T] = {}
    for row in rows:
        firsts.setdefault(getattr(row, field), row)
    return tuple(firsts.values())


def _joined_with_last(texts: Sequence[str], separator: str, last: str) -> str:
    if len(texts) < 2:
        return "".join(texts)
    return _sized_text(_joined(texts[:-1], separator) + last + texts[-1])
