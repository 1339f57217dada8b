"""Formulas that the checker refuses. What valid ones compute is in tests/conformance."""

import pytest

from language.trying import errors, with_formula

# fmt: off
REFUSED = [
    "1 < 2 < 3", "1 ft + 1 lb", "1 ft * 1 ft", "1 ft < 1 lb", "floor(1 ft) + 1 lb", "(4 / 2)d6", "2 ^ (1/2)", "2 ^ -1",
    "five + 1", "if five == none then five + 1 else 0", "five != none or five > 1", "count(1, 2)", "water",
    "1,000", "soil == sizes.big", "less()", "it()", "if 1 then 2 else 3", "clamp(1, high = d6, low = d4)",
    "clamp(1, 2, low = 3)", "sizes(soil)",
]
# fmt: on


@pytest.mark.parametrize("formula", REFUSED)
def test_refused_at_build_time(formula):
    assert len(errors(with_formula(formula))) == 1
