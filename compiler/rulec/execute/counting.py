"""Makes a loaded module count its work against rulec's allowances.

The module's own code is not changed. Only the few support functions through which all repeated work passes are
replaced, by ones that do the same and also count.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from rulec.codegen.python.support import runtime_object
from rulec.execute.allowance import charge, check_clock

_PASSES_BETWEEN_CHECKS = 1000
# Fractions and powers take far longer than other arithmetic.
_SLOW_HELPERS = {"_divide": 5, "_whole_power": 3}


def count_work(space: dict[str, Any]) -> None:
    """Replace the support functions among a module's globals. Any that it lacks are added, for later snippets."""

    def own(name: str) -> Any:
        return space.get(name) or runtime_object(name)

    meter: Any = own("_Meter")

    class CountedMeter(meter):  # type: ignore[misc]
        def spend(self, passes: int) -> None:
            meter.spend(self, passes)
            charge(passes)

        def _take(self, count: int, sides: int) -> None:
            meter._take(self, count, sides)
            charge(count)

    plain_meter = own("_metered")

    def metered(dice: Any) -> Any:
        if type(dice) is CountedMeter:
            dice.spend(1)
            return dice
        made = plain_meter(dice)
        made.__class__, made._throw = CountedMeter, None  # Without `_throw`, every die passes through `_take`.
        return made

    space["_metered"] = metered
    for name in ("_counted", "_through"):
        space[name] = _in_batches(own(name))
    for name, units in _SLOW_HELPERS.items():
        space[name] = _costing(own(name), units)


def _in_batches(loop: Callable[..., Sequence[Any]]) -> Callable[..., Iterable[Any]]:
    """A loop pays for all its passes before it starts, so a long one must look at the clock as it goes."""

    def batches(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
        for start in range(0, len(items), _PASSES_BETWEEN_CHECKS):
            check_clock()
            yield items[start : start + _PASSES_BETWEEN_CHECKS]

    def watched(*args: Any) -> Iterable[Any]:
        items = loop(*args)
        return items if len(items) <= _PASSES_BETWEEN_CHECKS else chain.from_iterable(batches(items))

    return watched


def _costing(helper: Callable[..., Any], units: int) -> Callable[..., Any]:
    def counted(*args: Any) -> Any:
        charge(units)
        return helper(*args)

    return counted
