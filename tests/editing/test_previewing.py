"""The previews of a sheet are what a build writes, and lead back to the text."""

import gzip
from pathlib import Path

import pytest

from helpers import run_cli
from rulec.editing.previewing.page import preview_page
from rulec.editing.previewing.pdf import preview_pdf
from rulec.editing.snapshot import Snapshot

PATH = "rules/moor.yaml"
GAME = """\
format: 1
title: Moor
options:
  luck: {type: int, default: 2}
tables:
  birds: {rows: [Gull, Tern]}
  omens: {rows: [Doom, Hope]}
sheets:
  screen:
    layout: screen
    panels:
      - {title: Sky, show: [birds, {text: Look up., title: Advice}]}
      - {title: Fate, show: [luck, {together: [birds, omens]}]}
  deck: {layout: cards, show: [omens]}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules").mkdir()


def pack(text, path=PATH):
    Path(path).write_bytes(text.encode())
    return Snapshot(path)


def test_previews_are_the_bytes_of_a_build():
    snapshot = pack(GAME.partition("  deck:")[0])
    assert run_cli("build", "--only", "pdf,html").exit_code == 0
    assert preview_page(snapshot, "screen").html.encode() == Path("generated/sheets/moor/screen.html").read_bytes()
    preview = preview_pdf(snapshot, "screen")
    assert preview.pdf == Path("generated/sheets/moor/screen.pdf").read_bytes()
    assert [(page.width, page.height) for page in preview.pages] == [(11 * 72, 8.5 * 72)] * 2
    assert [each.anchor for each in preview.pages[0].headings] == ["sky", "birds", "advice"]
    assert gzip.decompress(preview.pages[1].picture).startswith(b"<svg")


def test_each_entry_leads_to_what_it_prints():
    snapshot = pack(GAME)
    origins = {each.title: each for each in preview_page(snapshot, "no such sheet").origins}
    assert origins["Luck: 2"].definitions == (("options", "luck"),)
    assert origins["Birds and Omens"].definitions == (("tables", "birds"), ("tables", "omens"))
    assert GAME[origins["Advice"].place.start : origins["Advice"].place.end] == "Look up."
    cards = preview_page(snapshot, "deck").origins
    assert [(each.title, each.definitions) for each in cards] == [
        (each, (("tables", "omens"),)) for each in ("Doom", "Hope")
    ]


def test_a_house_rule_has_its_changes_to_preview():
    pack(GAME)
    house = pack("format: 1\ntitle: Friday\nextends: moor\nchange: {options: {luck: 3}}\n", "rules/friday.yaml")
    preview = preview_page(house, "changes")
    assert [each.name for each in preview.choices] == ["screen", "deck", "changes"]
    assert "2 → 3" in preview.html


def test_a_pdf_that_cannot_be_made_says_why():
    preview = preview_pdf(pack(GAME.replace("Gull", "Gull 🐦")), "screen")
    assert not preview.pages
    assert preview.problems[0].code == "font"
