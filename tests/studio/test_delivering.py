"""Builds and exports as the studio runs them."""

from pathlib import Path

import pytest

from rulec.diagnostics import CompileError
from rulec.project.export import WRITERS
from rulec.studio import delivering
from rulec.studio.project import Project
from rulec.studio.views.building import TARGETS

TRAIL = "format: 1\ntitle: Trail\ntables:\n  weather:\n    roll: 1d6\n    rows:\n      1-3: Dry\n      4-6: Wet\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "outside").mkdir()
    (tmp_path / "game/rules").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "game")
    Path("rules/trail.yaml").write_text(TRAIL)
    return Project(Path.cwd())


def build(project, force=False):
    return delivering.build(project, None, ["python"], None, force)


def test_every_format_of_the_export_command_is_offered():
    assert TARGETS.keys() == WRITERS.keys()


def test_an_edited_output_is_replaced_only_when_asked_and_a_deleted_pack_is_cleared_away(project):
    Path("rules/moor.yaml").write_text(TRAIL)
    assert build(project).written == (Path("generated/moor.py"), Path("generated/trail.py"))
    Path("generated/trail.py").write_text("mine")
    Path("rules/moor.yaml").unlink()
    refused = build(project)
    assert refused.can_replace
    assert refused.notes[0].hint == "Make the change in the rules instead. “Replace” discards the edit."
    assert Path("generated/trail.py").read_text() == "mine"
    assert build(project, force=True).removed == (Path("generated/moor.py"),)
    assert "Wet" in Path("generated/trail.py").read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_fault_has_its_place_in_the_editors_text(project, encoding):
    text = TRAIL.replace("1d6", "1d6 + nothing")
    Path("rules/trail.yaml").write_text(text, encoding=encoding, newline="\r\n")
    delivery = build(project)
    place = delivery.notes[0].place
    assert text[place.start : place.end] == "roll: 1d6 + nothing"
    assert delivery.has_failed
    assert not delivery.can_replace


@pytest.mark.parametrize("link", ["generated", "generated/.rulec-staging", "exports", "exports/trail/csv"])
def test_no_link_leads_a_write_out_of_the_project(project, tmp_path, link):
    Path(link).parent.mkdir(parents=True, exist_ok=True)
    Path(link).symlink_to(tmp_path / "outside")
    notes = build(project, True).notes + delivering.export(project, "rules/trail.yaml", "csv", False, True).notes
    assert [note.message.endswith("out of the project") for note in notes] == [True]
    assert not any((tmp_path / "outside").iterdir())


def test_no_link_leads_a_read_out_of_the_project(project, tmp_path):
    (tmp_path / "outside/moor.yaml").write_text(TRAIL)
    Path("rules/moor.yaml").symlink_to(tmp_path / "outside/moor.yaml")
    assert build(project).written == (Path("generated/trail.py"),)
    with pytest.raises(CompileError, match="out of the project"):
        delivering.contents(project, Path("rules/moor.yaml"))


def test_secrets_are_exported_only_when_asked_and_to_a_folder_of_their_own(project):
    Path("rules/trail.yaml").write_text(TRAIL + "  plot:\n    secret: true\n    roll: 1d2\n    rows: {1-2: Ambush}\n")
    everything = delivering.export(project, "rules/trail.yaml", "obsidian", True, False)
    for_players = delivering.export(project, "rules/trail.yaml", "obsidian", False, False)
    assert everything.folder == Path("exports/trail/obsidian-with-secrets")
    assert "Ambush" in everything.written[0].read_text()
    assert "Ambush" not in for_players.written[0].read_text()
    assert for_players.notes[0].hint.startswith("Tick “Include secrets” to export everything")


def test_a_folder_that_cannot_be_written_gets_a_hint_without_flags(project):
    Path("generated").write_text("a file in the way")
    (note,) = build(project).notes
    assert note.message.startswith("cannot write to `generated`")
    assert note.hint.endswith("no other program has its files open.")
