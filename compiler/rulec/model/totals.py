"""The totals that dice can give."""

from collections.abc import Sequence
from itertools import product
from math import inf

from rulec.model.intervals import BOTTOM, TOP, Intervals, union
from rulec.runtime import DiceTerm, kept_ranks, top_face

_MOST_PIECES = 200_000
_MOST_EXPLOSIONS = 100
# Whole numbers from the first to the last, which may be endless.
_Runs = list[tuple[float, float]]


class TooManyTotals(Exception):
    pass


def faces_of(die: int | str) -> Sequence[int]:
    if isinstance(die, int):
        return range(1, die + 1)
    return range(-1, 2) if die == "F" else [int("".join(digits)) for digits in product("123456", repeat=len(die))]


def never_settles(die: int | str, explode: bool, reroll: Sequence[int]) -> bool:
    """Whether every face leads to another roll."""
    faces = faces_of(die)
    again = {face for face in reroll if face in faces} | ({top_face(die)} if explode else set())
    return len(again) >= len(faces)


def totals(terms: Sequence[DiceTerm], modifiers: tuple[float, float] = (0, 0)) -> Intervals:
    """Exact, but that every total beyond 100 explosions counts as possible."""
    runs = [modifiers]
    for term in terms:
        kept = len(kept_ranks(term.count, term.keep))
        runs = _add(runs, _scaled([(1, 1)] if term.die is None else _repeated(_one_die(term), kept), term.times))
    return union((BOTTOM if low == -inf else (low, 0), TOP if high == inf else (high + 1, 0)) for low, high in runs)


def _one_die(term: DiceTerm) -> _Runs:
    assert term.die is not None
    top = top_face(term.die)
    runs: _Runs = [(1, top)] if isinstance(term.die, int) else _merged([(face, face) for face in faces_of(term.die)])
    explodes = term.explode and top not in term.reroll
    for face in (*term.reroll, top) if explodes else term.reroll:
        runs = _merged(
            [part for low, high in runs for part in ((low, min(high, face - 1)), (max(low, face + 1), high))]
        )
    if not explodes:
        return runs
    chains = [(low + top * extra, high + top * extra) for extra in range(_MOST_EXPLOSIONS) for low, high in runs]
    return _merged([*chains, (top * _MOST_EXPLOSIONS, inf)])


def _repeated(runs: _Runs, times: int) -> _Runs:
    if times <= 1:
        return runs if times else [(0, 0)]
    half = _repeated(runs, times // 2)
    return _add(_add(half, half), runs) if times % 2 else _add(half, half)


def _scaled(runs: _Runs, factor: int) -> _Runs:
    if factor < 0:
        return _merged([(-high, -low) for low, high in _scaled(runs, -factor)])
    if factor <= 1:
        return runs if factor else [(0, 0)]
    if sum(high - low for low, high in runs if high != inf) > _MOST_PIECES:
        raise TooManyTotals
    steps = [value * factor for low, high in runs if high != inf for value in range(int(low), int(high) + 1)]
    return [*((step, step) for step in steps), *((low * factor, inf) for low, high in runs if high == inf)]


def _add(left: _Runs, right: _Runs) -> _Runs:
    if len(left) * len(right) > _MOST_PIECES:
        raise TooManyTotals
    return _merged([(_plus(one[0], other[0]), _plus(one[1], other[1])) for one in left for other in right])


def _plus(one: float, other: float) -> float:
    # A whole number too large for a float cannot be added to an endless one.
    return one if isinstance(one, float) else other if isinstance(other, float) else one + other


def _merged(runs: _Runs) -> _Runs:
    merged: _Runs = []
    for low, high in sorted(run for run in runs if run[0] <= run[1]):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
        else:
            merged.append((low, high))
    return merged
