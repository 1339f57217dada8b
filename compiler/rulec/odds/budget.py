"""How much work and memory one question may take."""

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


class Budget(Allowance):
    """The allowance of a question. `progress` is told now and then what share of it has been spent."""

    def __init__(self, units: float = MOST_WORK, progress: Callable[[float], None] | None = None) -> None:
        super().__init__("working out these odds", units)
        self._progress = progress

    def renew(self, units: float) -> None:
        """Start afresh, for another question."""
        super().__init__(self.work, units)

    def check(self) -> None:
        super().check()
        if self._progress:
            self._progress(self.spent / self.units)

    def refusal(self) -> Fault:
        return TooLarge()

    def hold(self, outcomes: int, bits_each: int) -> None:
        """Refuse what would not fit in memory."""
        if outcomes > MOST_OUTCOMES or outcomes * bits_each > MOST_BITS:
            raise TooLarge


def cost_of_weights(bits: int) -> float:
    """Return the units that one product of weights of this size takes."""
    return 1 + pow(bits / 1500, 1.6)


def cost_of_reducing(bits: int) -> float:
    """Return the units that bringing a chance of this size to its lowest terms takes, beyond those of a small one."""
    return pow(bits / 650, 2)
