import os
from pathlib import Path

import pytest

from rulec.diagnostics import CompileError, Report
from rulec.project.sources.discovery import find_pack, find_packs
from sample_packs import put, put_pack


def found(*paths):
    report = Report()
    packs = find_packs(map(Path, paths), report)
    report.raise_errors()
    return [(pack.name, [file.path for file in pack.files]) for pack in packs.values()]


def refusal(*paths):
    with pytest.raises(CompileError) as caught:
        found(*paths)
    (diagnostic,) = caught.value.diagnostics
    return diagnostic


def test_folders_and_lone_files_come_in_order_with_the_head_first(project):
    for name in ("z.YML", "b/Pack.Yaml", "more/c.yaml"):
        put_pack(project / "rules" / name)
    for name in ("b/sub/y.yml", "b/a.yaml", "b/.a.yaml", "b/.git/x.yaml", "b/notes.txt", ".hidden.yaml", "art/map.png"):
        put(project / "rules" / name)
    assert found("rules") == [
        ("b", ["rules/b/Pack.Yaml", "rules/b/a.yaml", "rules/b/sub/y.yml"]),
        ("c", ["rules/more/c.yaml"]),
        ("z", ["rules/z.YML"]),
    ]


def test_any_file_of_a_pack_stands_for_the_whole_pack_once(project, monkeypatch):
    put_pack(project / "game/pack.yaml")
    put(project / "game/sub/part.yaml", "tables: {}")
    whole = [("game", ["game/pack.yaml", "game/sub/part.yaml"])]
    assert found("game/sub/part.yaml") == found("game/pack.yaml", "game", "./game/") == whole
    monkeypatch.chdir("game")
    assert found(".")[0][0] == "game"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lone_file_is_known_however_it_was_saved(project, encoding):
    (project / "game.yaml").write_text("format: 1\r\n", encoding=encoding)
    assert found(".") == [("game", ["game.yaml"])]


def test_what_is_not_a_pack_is_explained(project):
    put(project / "parts/tables.yaml", "tables: {}")
    put(project / "notes.txt")
    put_pack(project / "twice/pack.yaml")
    put_pack(project / "twice/pack.yml")
    (project / "empty").mkdir()
    assert refusal("prats").hint == "Did you mean `parts`?"
    assert refusal("empty").message == "there are no packs in `empty`"
    assert refusal("parts").message == "`parts` holds `tables.yaml`, but no `pack.yaml`"
    assert refusal("notes.txt").message == "`notes.txt` is not a `.yaml` or `.yml` file"
    assert refusal("twice").message == "`twice` has both `pack.yaml` and `pack.yml`"


@pytest.mark.parametrize(("link", "target"), [("part.yaml", "../other/part.yaml"), ("parts", "../other")])
def test_a_link_may_not_lead_out_of_the_pack(project, link, target):
    put_pack(project / "game/pack.yaml")
    put(project / "other/part.yaml")
    (project / "game" / link).symlink_to(target)
    assert refusal("game").message == f"`game/{link}` is a link that leads out of the pack"


def test_links_in_a_circle_end(project):
    put_pack(project / "rules/game/pack.yaml")
    (project / "rules/again").symlink_to(".")
    (project / "rules/game/again").symlink_to(".")
    assert found("rules") == [("game", ["rules/game/pack.yaml"])]


def test_a_huge_file_is_refused_unread(project, monkeypatch):
    os.truncate(put(project / "huge.yaml"), 33 * 1024 * 1024)
    monkeypatch.setattr(Path, "read_bytes", None)
    assert refusal("huge.yaml").code == "limit"


def test_a_name_finds_the_projects_pack_before_a_bundled_one(project, monkeypatch):
    monkeypatch.setattr("rulec.bundled.RULES", project / "bundled")
    for name in ("bundled/caves.yaml", "bundled/cliffs.yaml", "rules/cliffs/pack.yaml"):
        put_pack(project / name)
    assert find_pack("cliffs").files[0].path == "rules/cliffs/pack.yaml"
    assert find_pack("caves").files[0].path == "bundled/caves.yaml"
    with pytest.raises(CompileError, match="Did you mean `cliffs`"):
        find_pack("clifs")
    with pytest.raises(CompileError, match="`rules` is a folder of packs"):
        find_pack("rules")
