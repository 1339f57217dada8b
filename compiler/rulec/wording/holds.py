"""How tightly a phrase holds together, which decides where it needs brackets."""

from collections.abc import Iterable
from enum import IntEnum


class Hold(IntEnum):
    """The precedence of a phrase. A phrase needs brackets inside one of higher precedence."""

    CASES = 0
    LOGIC = 1
    CLAUSE = 2  # It ends in words, such as ", rounded down", that could be taken to cover what stands before it.
    PHRASE = 3
    SUM = 4
    PRODUCT = 5
    SIGN = 6
    WORD = 7


Said = tuple[str, Hold]


def series(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final
