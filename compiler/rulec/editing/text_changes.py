"""The changes between two texts, counted in UTF-16 units as a browser and a language server count them."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from os.path import commonprefix

# From where, up to where, and the new text. All of a list's offsets count in the text before any of them.
Change = tuple[int, int, str]
_MOST_LINES_COMPARED = 3000


def to_units(text: str, offset: int) -> int:
    return offset if text.isascii() else len(_encoded(text[:offset])) // 2


def to_offset(text: str, units: int) -> int:
    return len(_encoded(text)[: 2 * max(units, 0)].decode("utf-16-le", "ignore"))


def with_changes(text: str, changes: Iterable[Change]) -> str:
    """Half of a surrogate pair cannot be saved, so it becomes the replacement character, which is just as long."""
    data, pieces, done = _encoded(text), [], 0
    for start, end, new in changes:
        pieces += [data[done : 2 * start], _encoded(new)]
        done = 2 * end
    return b"".join([*pieces, data[done:]]).decode("utf-16-le", "replace")


def changes_between(old: str, new: str) -> list[Change]:
    """Return small changes, so that a cursor, or a key just typed, between two of them stays where it is."""
    changes: list[Change] = []
    done = units = 0
    for start, end, text in _by_line(old, new):
        head, tail = common_ends(old[start:end], text)
        units += len(_encoded(old[done : start + head])) // 2
        done = start + head
        changes.append((units, units + len(_encoded(old[done : end - tail])) // 2, text[head : len(text) - tail]))
    return changes


def _by_line(old: str, new: str) -> Iterator[Change]:
    head, tail = common_ends(old, new)
    before, after = (text[head : len(text) - tail].splitlines(keepends=True) for text in (old, new))
    starts = list(accumulate(map(len, before), initial=head))
    if len(before) + len(after) <= _MOST_LINES_COMPARED:
        blocks = [each[1:] for each in SequenceMatcher(None, before, after).get_opcodes() if each[0] != "equal"]
    else:
        blocks = [(0, len(before), 0, len(after))]
    for first, last, new_first, new_last in blocks:
        if last - first == new_last - new_first:
            pairs = zip(range(first, last), after[new_first:new_last], strict=True)
            yield from ((starts[at], starts[at + 1], line) for at, line in pairs if line != before[at])
        else:
            yield starts[first], starts[last], "".join(after[new_first:new_last])


def common_ends(one: str, other: str) -> tuple[int, int]:
    """Return how many characters two texts share at the start, and how many of the rest at the end."""
    head = len(commonprefix([one, other]))
    return head, len(commonprefix([one[head:][::-1], other[head:][::-1]]))


def _encoded(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")
