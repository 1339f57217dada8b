import errno
import json
import os
import threading
from itertools import count
from pathlib import Path

import pytest

from rulec.diagnostics import CompileError
from rulec.pipeline import FORMATS, Output
from rulec.project.outputs.drift import Target
from rulec.project.outputs.lock import locked
from rulec.project.outputs.manifest import MANIFEST
from rulec.project.outputs.update import STAGING, write_outputs
from sample_packs import contents, put

pytestmark = pytest.mark.usefixtures("project")
OUT = Path("out")
OLD = {"a.py": "one\n", "sheets/a/old.md": "one\n", "sheets/a/r.pdf": "one"}
NEW = {"a.py": "two\n", "sheets/a/new.md": "two\n", "sheets/a/r.pdf": "two"}


def write(files, *, pack="a", folder="rules", formats=FORMATS, force=False, out=OUT):
    outputs = {path: Output(pack, text.encode(), text * path.endswith(".pdf")) for path, text in files.items()}
    target = Target(out, formats, {pack: put(Path(folder, f"{pack}.yaml"))}, [Path(folder)])
    return {each.path: each.kind for each in write_outputs(outputs, target, force=force)}


def texts():
    return {path: data.decode() for path, data in contents(OUT).items() if path != MANIFEST}


def test_only_what_differs_is_touched():
    write(OLD)
    put(OUT / "sheets/a/mine.md", "mine")
    (OUT / "a.py").write_bytes(b"one\r\n")
    assert write(OLD) == {}
    changes = {"a.py": "changed", "sheets/a/r.pdf": "changed", "sheets/a/new.md": "missing", "sheets/a/old.md": "stale"}
    assert write(NEW) == changes
    assert texts() == NEW | {"sheets/a/mine.md": "mine"}


@pytest.mark.parametrize(
    ("path", "words"),
    [("a.py", "edited.*replace"), ("sheets/a/old.md", "edited.*remove"), ("sheets/a/new.md", "not written by rulec")],
)
def test_someone_elses_work_is_lost_only_by_force(path, words):
    write(OLD)
    put(OUT / path, "mine")
    before = contents(OUT)
    with pytest.raises(CompileError, match=words):
        write(NEW)
    assert contents(OUT) == before
    write(NEW, force=True)
    assert texts() == NEW


def test_other_packs_and_formats_stay_until_their_pack_leaves_the_folder():
    write(OLD)
    write({"b.py": "b"}, pack="b", folder="elsewhere")
    assert write({"c.py": "c"}, pack="c") == {"c.py": "missing"}
    assert write({"a.py": "one\n"}, formats=["python"]) == {}
    Path("rules/a.yaml").unlink()
    Path("elsewhere/b.yaml").unlink()
    write({"c.py": "c"}, pack="c")
    assert sorted(os.listdir(OUT)) == [MANIFEST, "b.py", "c.py"]


def test_a_pdf_from_another_platform_is_kept():
    write(OLD)
    before = contents(OUT)
    target = Target(OUT, ["pdf"], {"a": Path("rules/a.yaml")}, [])
    assert write_outputs({"sheets/a/r.pdf": Output("a", b"other bytes", "one")}, target, force=False) == []
    assert contents(OUT) == before


@pytest.mark.parametrize("following", [OLD, NEW, {"a.py": "three\n"}])
@pytest.mark.parametrize("renames", range(5))
def test_a_build_killed_at_any_point_is_healed_by_the_next(monkeypatch, renames, following):
    write(OLD)
    calls, replace = count(), os.replace

    def rename_or_die(source, target):
        if next(calls) == renames:
            raise KeyboardInterrupt
        replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", rename_or_die)
        write(NEW)
    assert all(text in (OLD.get(path), NEW.get(path)) for path, text in texts().items())
    put(OUT / STAGING / "0", "left by a kill")
    write(following)
    write(following, out=Path("clean"))
    assert contents(OUT) == contents(Path("clean"))


@pytest.mark.parametrize("error", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_refuses_is_a_message_and_changes_nothing(monkeypatch, error):
    write(OLD)
    before, calls = contents(OUT), count()

    def refuse_the_last(descriptor):
        if next(calls) == 4:
            raise OSError(error, os.strerror(error))

    monkeypatch.setattr(os, "fsync", refuse_the_last)
    with pytest.raises(CompileError, match=f"cannot write to `out`: {os.strerror(error)}"):
        write(NEW)
    assert contents(OUT) == before


def test_a_second_build_waits_for_the_first():
    write(OLD)
    second = threading.Thread(target=write, args=[NEW])
    with locked(OUT):
        second.start()
        second.join(0.2)
        assert texts() == OLD | {".rulec-lock": ""}
    second.join()
    assert texts() == NEW


@pytest.mark.parametrize("path", ["../keep.py", "sheets/../../keep.py", "sheets/../x.md", "{here}/keep.py"])
def test_a_manifest_cannot_name_a_file_outside(path):
    write(OLD)
    put(Path("keep.py"), "one\n")
    manifest = json.loads((OUT / MANIFEST).read_text())
    manifest["files"][path.format(here=Path.cwd())] = manifest["files"]["a.py"]
    put(OUT / MANIFEST, json.dumps(manifest))
    with pytest.raises(CompileError, match="damaged"):
        write(NEW)
    write(NEW, force=True)
    assert Path("keep.py").exists()


def test_nothing_is_written_through_a_link():
    put(Path("mine/keep"))
    OUT.mkdir()
    (OUT / "sheets").symlink_to("../mine")
    with pytest.raises(CompileError, match="a link leads"):
        write(OLD, force=True)
    assert os.listdir("mine") == ["keep"]


def test_a_newer_manifest_is_never_overwritten():
    put(OUT / MANIFEST, '{"format": 2}')
    with pytest.raises(CompileError, match="newer rulec"):
        write(OLD, force=True)
