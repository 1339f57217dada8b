"""The comparison itself notices each kind of difference."""

import pytest

from both_targets import Both
from helpers import load_text


@pytest.mark.parametrize(
    ("python", "javascript"),
    [
        ("formula: d6 + 1", "formula: d6 + 2"),
        ("formula: 1", "formula: yes"),
        ("formula: d6 * 0", "formula: 2d6 * 0"),
        ("formula: 1, require: {d2 > 2: Never.}", "formula: 1, require: {d2 > 2: Not ever.}"),
    ],
    ids=["result", "type", "faces", "refusal"],
)
def test_a_difference_is_noticed(python, javascript):
    one, other = (load_text(f"rules: {{r: {{{rule}}}}}") for rule in (python, javascript))
    Both(one).agree("r", {})
    with pytest.raises(AssertionError):
        Both(one, other).agree("r", {})
