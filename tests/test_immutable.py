"""`@immutable` classes compare, hash and print as frozen dataclasses do."""

from dataclasses import dataclass, field, replace

import pytest

from rulec.immutable import immutable


@pytest.mark.parametrize("eq", [True, False])
def test_it_acts_as_a_frozen_dataclass(eq):
    def observed(decorator):
        @decorator
        class Die:
            sides: int
            colour: str = field(default="red", compare=False, repr=False)

        die, twin = Die(6), Die(6, "blue")
        return repr(die), die == twin, die == Die(8), len({die, twin, die}), replace(twin, sides=8).colour

    assert observed(immutable(eq=eq)) == observed(dataclass(frozen=True, eq=eq))
