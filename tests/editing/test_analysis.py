"""A check that follows another sees all that a first one would."""

import pytest

from rulec.editing.analysis import analyse
from rulec.editing.snapshot import Snapshot


@pytest.mark.parametrize("part", ["{rol: d2, rows: {1: a, 2: b}}", "{roll: d2, rows: {1: a}}"])
def test_a_fault_in_one_file_outlasts_edits_of_another(project, part):
    for title in ("One", "Two", "Three"):
        texts = {"game/pack.yaml": f"format: 1\ntitle: {title}\n", "game/more.yaml": f"tables: {{coin: {part}}}\n"}
        found = analyse(Snapshot("game", texts))
        assert [each.place.path for each in found.problems] == ["game/more.yaml"]
