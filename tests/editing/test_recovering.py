"""Deleted definitions are found in History and put back."""

from pathlib import Path

import pytest

from rulec.editing.recovering import removed_definitions, restore_definition
from rulec.editing.snapshot import Snapshot
from rulec.project.documents.store import Store

PATH, HEAD = "trail.yaml", "format: 1\ntitle: Trail\n"
WEATHER = "  # Roll at dawn.\n  weather:\n    rows: [Dry,  'Wet']  # Two will do.\n"
BEASTS, FINDS = "  beasts:\n    rows: [Wolf]\n", "  finds:\n    rows: [Coin]\n"


@pytest.fixture
def after(tmp_path, monkeypatch):
    """Saves these texts in turn, and gives what was removed and the text with the latest of that put back."""
    monkeypatch.chdir(tmp_path)

    def run(*texts):
        store = Store(tmp_path, "tab")
        for text in texts:
            store.put({PATH: HEAD + text}, "Edit")
        store.save()
        snapshot = Snapshot(PATH)
        removed = removed_definitions(Path.cwd(), snapshot)
        edits = restore_definition(snapshot, Path.cwd(), removed[0]) if removed else []
        return [each.route for each in removed], snapshot.after(edits).text(PATH).removeprefix(HEAD)

    return run


@pytest.mark.parametrize("order", [(WEATHER, BEASTS, FINDS), (BEASTS, WEATHER, FINDS), (BEASTS, FINDS, WEATHER)])
def test_a_table_returns_to_its_place_with_its_comments(after, order):
    whole = "tables:\n" + "\n".join(order)
    without = "tables:\n" + "\n".join(each for each in order if each != WEATHER)
    assert after(whole, "tables: [", without) == ([("tables", "weather")], whole)


@pytest.mark.parametrize("left", ["", "tables:\n", "tables: {}\n"])
def test_a_section_is_made_again_for_it(after, left):
    assert after("tables:\n" + WEATHER, left)[1].strip() == ("tables:\n" + WEATHER).strip()


def test_a_house_rule_and_an_option_return_too(after):
    change = "change:\n  tables:\n    weather:\n      why: Too dry.\n"
    routes, text = after("options:\n  harsh: true\n" + change, change, "")
    assert routes == [("change", "tables", "weather"), ("options", "harsh")]
    assert text.strip() == change.strip()


def test_a_rename_is_not_a_deletion(after):
    assert after(*("tables:\n" + BEASTS.replace("beasts", name) for name in ("beasts", "fo", "foes")))[0] == []


def test_a_table_whose_anchor_has_gone_is_written_out(after):
    before = "tables:\n  a:\n    rows: &both [x, z]\n  b:\n    rows: *both\n"
    _, text = after(before, "tables:\n  a:\n    rows: [x]\n")
    assert text == "tables:\n  a:\n    rows: [x]\n\n  b:\n    rows:\n      - x\n      - z\n"
