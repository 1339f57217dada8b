"""Drawing cards from a deck, without putting them back."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from rulec.runtime.errors import RuleError
from rulec.runtime.limits import _sized
from rulec.runtime.meter import _Meter


def _check_deal(table: str, count: int, left: int) -> None:
    if count < 0:
        raise RuleError(f"cannot draw {_sized(count)} cards from `{table}`: the fewest is 0")
    if count > left:
        raise RuleError(
            f"cannot draw {_sized(count)} from `{table}`, which has {left} left; "
            "draw fewer cards, or put some back by leaving them out of `without`"
        )


def _cards_left(
    table: str, names: Sequence[str], copies: Sequence[int], count: int, without: Iterable[str]
) -> list[int]:
    """How many copies of each card are not in `without`. It refuses unless `count` more cards can be drawn."""
    left = dict(zip(names, copies, strict=True))
    for name in without:
        left[name] -= 1
    for name, held in zip(names, copies, strict=True):
        if left[name] < 0:
            raise RuleError(
                f"`without` has {held - left[name]} of {name}, but `{table}` holds {held}; "
                "draw each hand without the ones before it, and list each card once"
            )
    _check_deal(table, count, sum(left.values()))
    return list(left.values())


def _deal(
    dice: _Meter, table: str, names: Sequence[str], copies: Sequence[int], count: int, without: Sequence[str]
) -> Iterator[int]:
    """The indexes of `count` cards. Each is picked from those that are left, as if by a die with a face for each."""
    left = _cards_left(table, names, copies, count, without)
    dice.spend(count + (len(without) + len(names)) // 10 + count * len(names) // 100)
    for _ in range(count):
        index = dice.pick(names, list(accumulate(left)))
        left[index] -= 1
        yield index
