"""How much work running a pack's code may take.

A generated module limits each call by itself. An allowance limits many calls together, such as all of a pack's
examples. It counts work, so every machine gives the same verdict: a unit is one loop pass, one die, or in odds one
outcome handled once. A clock remains as a last guard against single formulas that are slow in themselves.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from time import thread_time

from rulec.diagnostics import AlreadyReported, CompileError, Fault, Span

# These are the limits for running calls, and for all the odds that one command or one pack's sheets ask for.
CALL_WORK = 30_000_000
ODDS_WORK = 90_000_000
# The clock allows each unit over ten times as long as it usually takes.
SECONDS_PER_UNIT = 4e-6
_FEWEST_SECONDS = 60
_UNITS_BETWEEN_CHECKS = 20_000
_HINT = "Use fewer loop passes or dice, or smaller values."

_active: ContextVar["Allowance | None"] = ContextVar("allowance", default=None)


def charge(units: float) -> None:
    """Count work against the allowance that is in force, if there is one."""
    if allowance := _active.get():
        allowance.spend(units)


class OverLimit(Fault):
    """An allowance has run out."""

    def __init__(self, message: str, hint: str = _HINT) -> None:
        super().__init__("limit", message, None, hint)


class Allowance:
    """A limit of `units` on some work. `work` is the subject of the message, such as "running the examples"."""

    def __init__(self, work: str, units: float) -> None:
        self.work, self.units = work, units
        self.spent = self._passed_on = self._seconds = 0.0
        self._next_check = min(units, _UNITS_BETWEEN_CHECKS)
        self._started: float | None = None  # The clock runs only while this allowance is in force.
        self._outer: Allowance | None = None
        self._is_reported = False

    def spend(self, units: float) -> None:
        """Count work before it is done, so that what is hopeless is refused at once."""
        self.spent += units
        if self.spent > self._next_check:
            self.check()

    def check(self) -> None:
        """Raise if the work or the clock has passed its limit, here or in an allowance around this one."""
        if self.spent > self.units:
            raise self.refusal()
        self._next_check = min(self.units, self.spent + _UNITS_BETWEEN_CHECKS)
        self._pass_on()
        self.check_clock()

    def check_clock(self) -> None:
        most = max(_FEWEST_SECONDS, self.units * SECONDS_PER_UNIT)
        if self._seconds_so_far() > most:
            message = f"{self.work} was stopped by the clock, after {most:.0f} seconds of processor time"
            raise OverLimit(message, "A faster machine might finish it. Shorten the formulas that loops repeat.")

    def refusal(self) -> Fault:
        return OverLimit(f"{self.work} takes more than the limit of {self.units:,.0f} units of work")

    def __enter__(self) -> None:
        """Put this allowance in force for the block. Its work also counts against any that was in force before."""
        self._outer, self._started = _active.get(), thread_time()
        _active.set(self)

    def __exit__(self, raised: type[BaseException] | None, *_: object) -> None:
        _active.set(self._outer)
        self._seconds, self._started = self._seconds_so_far(), None
        if not raised:
            self._pass_on()

    @contextmanager
    def spending(self, span: Span | None) -> Iterator[None]:
        """Count the block's work, and blame `span` if a limit is passed. After that, later blocks do not start."""
        if self._is_reported:
            raise AlreadyReported
        try:
            with self:
                yield
        except OverLimit as error:
            self._is_reported = True
            raise CompileError(replace(each, span=span) for each in error.diagnostics) from None
        except MemoryError:
            raise Fault("limit", f"{self.work} takes more memory than there is", span, _HINT) from None

    def _seconds_so_far(self) -> float:
        return self._seconds + (0 if self._started is None else thread_time() - self._started)

    def _pass_on(self) -> None:
        units, self._passed_on = self.spent - self._passed_on, self.spent
        if self._outer:
            self._outer.spend(units)


def check_clock() -> None:
    """Look at the clock of the allowance that is in force, in the middle of work that was counted in advance."""
    if allowance := _active.get():
        allowance.check_clock()
