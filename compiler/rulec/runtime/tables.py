"""Finding and drawing rows."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from rulec.runtime.errors import RuleError
from rulec.runtime.limits import _sized, _sized_fraction
from rulec.runtime.meter import _Meter
from rulec.runtime.text import _show_number, _suggestion


def _show_key(key: object) -> str:
    return _show_number(_sized_fraction(key)) if isinstance(key, (int, Fraction)) else str(key)


def _no_row(table: str, covered: str, *keys: tuple[str, object]) -> RuleError:
    asked = ", ".join(f"{name} {_show_key(key)}" for name, key in keys)
    missing = f"`{table}` has no row for {asked}"
    return RuleError(f"{missing}; its rows cover {covered}" if covered else missing)


def _suggesting(refusal: RuleError, texts: Sequence[str], *keys: str | None) -> RuleError:
    """Add to a lookup's refusal the written keys that are like a text that found no row."""
    hints = (_suggestion(key, texts) for key in keys if key is not None and key not in texts)
    return RuleError(f"{refusal}{next(filter(None, hints), '')}")


def _rows_by_band(bands: int, rows: Sequence[Sequence[int]]) -> list[int]:
    """For each band of a key, the rows that cover it as bits, with the first row highest.

    Each row lists the bands at which it starts and stops.
    """
    masks = [0] * (bands + 1)
    for bit, edges in enumerate(reversed(rows)):
        for edge in edges:
            masks[edge] ^= 1 << bit
    for band in range(1, bands):
        masks[band] ^= masks[band - 1]
    return masks


class _SparseBands:
    """`rows_by_band` for a very large table: it keeps a few of the bands, and works the others out from those."""

    def __init__(self, rows: Sequence[Sequence[int]], step: int = 64) -> None:
        changes = sorted((edge, bit) for bit, edges in enumerate(reversed(rows)) for edge in edges)
        self.edges, self.bits = [edge for edge, _ in changes], [bit for _, bit in changes]
        self.step, self.kept = step, [0]
        for done in range(step, len(changes) + 1, step):
            self.kept.append(self.after(len(self.kept) - 1, done))

    def after(self, start: int, done: int) -> int:
        mask = self.kept[start]
        for bit in self.bits[start * self.step : done]:
            mask ^= 1 << bit
        return mask

    def __getitem__(self, band: int) -> int:
        done = bisect_right(self.edges, band)
        return self.after(done // self.step, done)


def _by_label(labels: Sequence[object], bands: Sequence[int]) -> dict[object, int]:
    """The bands of a key that is not a number: none, then anything unlisted, then each label."""
    return dict(zip((None, ..., *labels), bands, strict=False))


def _every_row(found: int, rows: int, *fallbacks: int) -> Iterator[int]:
    """The index of each row in `found`. For each of `fallbacks`, that many last rows count only if no other does."""
    for count in fallbacks:
        if found >> count:
            found = found >> count << count
            break
    while found:
        yield rows - found.bit_length()
        found ^= 1 << found.bit_length() - 1


def _check_draws(table: str, count: int, available: int, different: bool) -> None:
    if count < 0:
        raise RuleError(f"cannot roll {_sized(count)} times on `{table}`: the fewest is 0")
    if count > available and (different or not available):
        raise RuleError(f"`{table}` cannot give {_sized(count)} different rows: only {available} can come up")


def _draw_rows(
    dice: _Meter, table: str, count: int, different: bool, draw: Callable[[], int], available: int, skip: int
) -> Iterator[int]:
    """The indexes of `count` rolled rows. Row `skip`, and repeats if `different`, are rolled again."""
    _check_draws(table, count, available, different)
    barred = {skip}
    dice.spend(count)
    for _ in range(count):
        index = draw()
        while index in barred:
            dice.spend(1)
            index = draw()
        if different:
            barred.add(index)
        yield index
