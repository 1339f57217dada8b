"""`rulec run` prints a measure with the same singular or plural unit as a rule's own text does."""

import pytest

from helpers import run_cli

PACK = """
format: 1
title: Trek
types:
  distance: {units: {%s}}
rules:
  march:
    inputs: {far: distance}
    steps:
      tale: {text: We went $(far).}
    returns: {gone: far, tale: tale}
"""


@pytest.mark.parametrize(
    ("units", "far", "said"),
    [
        ("mile: 1, miles: 1", "9", "9 miles"),
        ("mile: 1, miles: 1", "1", "1 mile"),
    ],
)
def test_the_unit_agrees_with_its_number(tmp_path, units, far, said):
    pack = tmp_path / "trek.yaml"
    pack.write_text(PACK % units, encoding="utf-8")
    assert run_cli("run", pack, "march", f"far={far}").stdout == f"Gone: {said}\nTale: We went {said}.\n"
