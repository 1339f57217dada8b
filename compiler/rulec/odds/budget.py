"""Limits the work and memory that one question about odds may take."""

from collections.abc import Callable
from math import pow

from rulec.diagnostics import Fault
from rulec.execute.allowance import Allowance

MOST_WORK = 30_000_000
MOST_OUTCOMES = 1_000_000
MOST_BITS = 1_600_000_000


class TooLarge(Fault):
    def __init__(self) -> None:
        hint = "Ask about fewer dice, or with `--of` about one part of the result. `--sample 100000` gives an estimate."
        super().__init__("limit", "working these odds out exactly would pass the limit on work", None, hint)


class Runaway(TooLarge):
    """A walk shows no sign of ending. An estimate is no help, since each such roll runs on to the limits of a call."""


class Budget(Allowance):
    """Counts the work of a question, and periodically calls `progress` with the fraction spent."""

    def __init__(self, units: float = MOST_WORK, progress: Callable[[float], None] | None = None) -> None:
        super().__init__("working out these odds", units)
        self._progress = progress

    def renew(self, units: float) -> None:
        """Reset the budget for another question."""
        super().__init__(self.work, units)

    def check(self) -> None:
        super().check()
        if self._progress:
            self._progress(self.spent / self.units)

    def refusal(self) -> Fault:
        return TooLarge()

    def foresee(self, units: float) -> None:
        """Raise TooLarge at once if work that is sure to come would pass the limit."""
        if self.spent + units > self.units:
            raise TooLarge

    def hold(self, outcomes: int, bits_each: int) -> None:
        """Raise TooLarge if this many outcomes of this size would take too much memory."""
        if outcomes > MOST_OUTCOMES or outcomes * bits_each > MOST_BITS:
            raise TooLarge


def cost_of_weights(bits: int) -> float:
    """Return the units of work for multiplying two weights of this many bits."""
    return 1 + pow(bits / 1500, 1.6)


def cost_of_reducing(bits: int) -> float:
    """Return the extra units of work for reducing a fraction of this many bits to its lowest terms."""
    return pow(bits / 650, 2)
