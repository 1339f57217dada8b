"""Calls a rule in the traced module, and records what it did."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from rulec.execute.call import Face, Outcome, attempt
from rulec.execute.loader import Loaded
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.pack import Rule
from rulec.model.types import Value
from rulec.runtime import Dice

MOST_EVENTS = 10_000


@immutable
class Event:
    """One report to the module's `_trace` hook, or a thrown die (kind `die`), or a rerolled row (kind `again`)."""

    kind: str
    name: str
    values: tuple[Any, ...]


@immutable
class Trace:
    """The events of a call, whose values are objects of `loaded`. `whole` is false if they passed `MOST_EVENTS`."""

    loaded: Loaded
    outcome: Outcome
    events: tuple[Event, ...]
    whole: bool


def trace(program: Program, rule: Rule, given: Mapping[str, Value], dice: Sequence[Face] | Dice | int | None) -> Trace:
    events: list[Event] = []

    def note(kind: str, name: str, *values: object) -> None:
        if len(events) <= MOST_EVENTS:
            events.append(Event(kind, name, values))

    loaded = program.traced(rule)
    inside = vars(loaded.module)
    inside["_trace"] = note
    if "_draw_rows" in inside:
        inside["_draw_rows"] = partial(_noting_rerolls, inside["_draw_rows"], note)
    outcome = attempt(loaded, rule, given, dice, lambda die, face: note("die", die, face))
    return Trace(loaded, outcome, tuple(events[:MOST_EVENTS]), len(events) <= MOST_EVENTS)


def _noting_rerolls(
    draw_rows: Callable[..., Iterator[int]],
    note: Callable[[str, str], None],
    dice: object,
    table: str,
    count: int,
    different: bool,
    draw: Callable[[], int],
    *rest: int,
) -> Iterator[int]:
    """Wrap the module's `draw_rows` to record an event for each row that it rejects."""
    waiting = False

    def draw_again() -> int:
        nonlocal waiting
        if waiting:
            note("again", table)
        waiting = True
        return draw()

    for index in draw_rows(dice, table, count, different, draw_again, *rest):
        waiting = False
        yield index
