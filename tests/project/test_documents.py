"""Saving the files that an editor holds, beside other programs and on disks that fail."""

import errno
import os
import random
import stat
import time
from pathlib import Path

import pytest

from rulec.project.documents import history, trash
from rulec.project.documents.disk import DiskError
from rulec.project.documents.encoding import editor_text, saved_bytes
from rulec.project.documents.history import Draft, fingerprint
from rulec.project.documents.lines import compared, merged
from rulec.project.documents.store import Store

PATH, TEXT = "rules/trail/pack.yaml", "one\ntwo\nthree\nfour\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / PATH).parent.mkdir(parents=True)
    (tmp_path / PATH).write_bytes(TEXT.encode())
    return tmp_path / PATH


@pytest.fixture
def store(tmp_path, file):
    return Store(tmp_path, "first")


def type_in(store, text):
    store.put({PATH: text}, "Typing", is_typing=True)


def kept(store, place=PATH):
    return [store.history.text(version) for version in store.history.versions(place)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_save_keeps_the_encoding_mark_and_line_ends(encoding, mark, end):
    original = f"{mark}a: e\u0301\u00a0{end}b: 🎲".encode(encoding)
    text = editor_text(PATH, original).replace("b:", "new: 1\nb:")
    assert saved_bytes(original, text) == f"{mark}a: e\u0301\u00a0{end}new: 1{end}b: 🎲".encode(encoding)


def test_each_line_keeps_its_own_end():
    assert saved_bytes(b"a\r\nb\nc\r\nd\ne\r\n", "new\na\nB\nc\ne\n") == b"new\r\na\r\nB\nc\r\ne\r\n"


def test_unmarked_utf_16_gains_a_mark_when_it_would_be_misread_without():
    assert editor_text(PATH, saved_bytes("a: b\n".encode("utf-16-le"), "龍: b\n")) == "龍: b\n"


def test_any_edit_of_mixed_line_ends_reads_back():
    rng = random.Random(8)
    for _ in range(500):
        original = "".join(rng.choices(["a", "b", "\n", "\r", "\r\n"], k=12)).encode()
        text = editor_text(PATH, original)
        assert saved_bytes(original, text) == original
        start = rng.randrange(len(text))
        text = text[:start] + "".join(rng.choices("c\n", k=rng.randrange(3))) + text[start + rng.randrange(4) :]
        assert editor_text(PATH, saved_bytes(original, text)) == text


def test_a_file_that_is_emptied_and_refilled_keeps_its_line_ends_and_permissions(store, file):
    file.write_bytes(b"\xef\xbb\xbfa\r\n")
    file.chmod(0o640)
    for text in ("", "b\nc\n"):
        type_in(store, text)
        assert store.save()
    assert file.read_bytes() == b"\xef\xbb\xbfb\r\nc\r\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o640
    assert os.listdir(file.parent) == ["pack.yaml"]


def test_a_run_of_typing_is_one_version_unless_much_is_cut(store, tmp_path):
    long = TEXT + "a line that took a long time to get just right\n"
    for text in (TEXT + "a", TEXT + "a line", long):
        type_in(store, text)
        store.save()
    type_in(store, long + "!")
    type_in(store, "x")
    store.put({PATH: "y"}, "Changed a cell")
    store.save()
    assert kept(store) == ["y", "x", long + "!", TEXT]
    assert (tmp_path / ".rulec/.gitignore").read_text() == "*\n"


def test_reading_leaves_no_trace(store, tmp_path):
    store.open(PATH)
    store.refresh()
    assert store.save() and not kept(store) and not store.history.drafts() and not store.trash.listed()
    assert os.listdir(tmp_path) == ["rules"]


def test_a_change_elsewhere_is_followed_and_both_versions_are_kept(store, file):
    document = store.open(PATH)
    file.write_text("other\n")
    store.refresh()
    assert document.text == "other\n"
    assert kept(store) == ["other\n", TEXT]


@pytest.mark.parametrize(
    ("choice", "result"),
    [("mine", "ONE\ntwo\nthree\nfour\n"), ("theirs", "one\ntwo\nthree\nFOUR\n"), ("both", "ONE\ntwo\nthree\nFOUR\n")],
)
def test_a_conflict_overwrites_nothing_until_it_is_settled(store, file, tmp_path, choice, result):
    mine, theirs = TEXT.replace("one", "ONE"), TEXT.replace("four", "FOUR")
    other = Store(tmp_path, "second")
    type_in(store, mine)
    type_in(other, theirs)
    assert other.save() and not store.save()
    assert file.read_text() == theirs
    store.settle(PATH, choice)
    assert file.read_text() == store.open(PATH).text == result
    assert {mine, theirs, TEXT} <= set(kept(store))
    assert not store.history.drafts()


def test_new_line_ends_elsewhere_are_no_conflict(store, file):
    type_in(store, "five\n")
    file.write_bytes(TEXT.replace("\n", "\r\n").encode())
    store.refresh()
    assert store.save() and file.read_bytes() == b"five\r\n"


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("A\nb\nc", "a\nB\nc", "A\nB\nc"),
        ("A\nb\nc", "A\nb", "A\nb"),
        ("x\nb\nc", "y\nb\nc", None),
        ("a\nx\nb\nc", "a\ny\nb\nc", None),
        ("a\nc", "a\nB\nc", None),
    ],
)
def test_only_changes_to_different_lines_merge(mine, theirs, both):
    assert merged("a\nb\nc", mine, theirs) == merged("a\nb\nc", theirs, mine) == both


def test_a_comparison_leaves_out_what_is_far_from_a_change():
    lines = compared("\n".join("abcdefghijklm"), "\n".join("abcDefghijk+lm"))
    signs = {"same": "", "removed": "-", "added": "+", "gap": "…"}
    assert " ".join(signs[kind] + text for kind, text in lines) == "b c -d +D e f … j k ++ l m"


def test_a_conflict_outlasts_its_tab(store, file, tmp_path):
    type_in(store, "mine\n")
    file.write_text("theirs\n")
    store.save()
    later = Store(tmp_path, "second")
    assert later.recover(*later.history.drafts())
    assert later.open(PATH).is_in_conflict and later.open(PATH).text == "mine\n" and file.read_text() == "theirs\n"
    assert [draft.owner for draft in later.history.drafts()] == ["second"]


def test_a_draft_carries_on_from_any_text_that_it_passed_through(store, file):
    file.write_text(TEXT + "fi")
    trail = tuple(fingerprint(TEXT + "five"[:length]) for length in range(5))
    assert store.recover(Draft("gone", PATH, time.time(), TEXT, TEXT + "five", trail))
    assert file.read_text() == TEXT + "five"


def test_a_draft_that_was_saved_after_all_does_not_come_back(store, file):
    draft = Draft("gone", PATH, time.time(), TEXT, "five\n", (fingerprint(TEXT),))
    type_in(store, "five\n")
    store.save()
    file.write_text(TEXT)
    assert not store.recover(draft)
    assert file.read_text() == TEXT


def test_a_full_disk_leaves_the_file_whole_and_the_edits_waiting(store, file, monkeypatch):
    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    type_in(store, "five\n")
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", no_room)
        assert not store.save()
    assert store.open(PATH).failure == f"`{PATH}` could not be saved: the disk is full."
    assert file.read_text() == TEXT and os.listdir(file.parent) == ["pack.yaml"]
    assert store.save() and file.read_text() == "five\n"


def test_a_read_only_file_is_not_replaced(store, file):
    file.chmod(0o444)
    type_in(store, "five\n")
    assert not store.save() and "read-only" in store.open(PATH).failure
    assert file.read_text() == TEXT
    assert [draft.text for draft in store.history.drafts()] == ["five\n"]


def test_a_legacy_file_waits_to_be_converted_and_keeps_edits_made_meanwhile(store, file):
    original = "a: Меч\r\nb: Щит 1\r\n".encode("cp1251") + "c: é\r\n".encode()
    file.write_bytes(original)
    type_in(store, store.open(PATH).text.replace("1", "2"))
    assert not store.save() and file.read_bytes() == original
    store.convert(PATH, "cp1251")
    assert file.read_bytes() == "a: Меч\r\nb: Щит 2\r\nc: é\r\n".encode()
    assert store.history.holds(PATH, original)


def test_history_follows_a_rename_and_a_deleted_pack_comes_back_whole(store, tmp_path):
    store.create({Path("rules/trail/art/map.png"): b"\x89PNG"})
    type_in(store, "five\n")
    store.move(Path("rules/trail"), Path("rules/road"))
    assert kept(store, "rules/road") == ["five\n", TEXT] and not kept(store)
    store.delete(Path("rules/road"))
    assert not os.listdir(tmp_path / "rules")
    store.create({Path("rules/road/pack.yaml"): b"new"})
    assert store.trash.bring_back(*store.trash.listed()) == Path("rules/road-2")
    assert (tmp_path / "rules/road-2/art/map.png").read_bytes() == b"\x89PNG"
    assert (tmp_path / "rules/road-2/pack.yaml").read_text() == "five\n"
    assert (tmp_path / "rules/road/pack.yaml").read_text() == "new"


def test_a_pack_deleted_elsewhere_is_kept_once(store, file, tmp_path):
    tabs = [store, Store(tmp_path, "second")]
    for tab in tabs:
        tab.open(PATH)
    file.unlink()
    file.parent.rmdir()
    for tab in tabs:
        tab.refresh()
    assert store.trash.bring_back(*store.trash.listed()) == Path("rules/trail")
    assert file.read_text() == TEXT


def test_nothing_is_made_or_moved_over_what_is_there(store, file):
    store.create({Path("rules/other.yaml"): b"other"})
    with pytest.raises(DiskError, match="there already"):
        store.create({Path("rules/new.yaml"): b"", Path(PATH): b""})
    with pytest.raises(DiskError, match="there already"):
        store.move(Path("rules/other.yaml"), Path(PATH))
    assert file.read_text() == TEXT and sorted(os.listdir(file.parents[1])) == ["other.yaml", "trail"]


@pytest.mark.parametrize("path", ["../out/a.yaml", "rules/link/a.yaml", ".git/a.yaml"])
def test_nothing_is_written_outside_the_project_or_in_hidden_folders(tmp_path, path):
    for folder in ("out", "project/rules"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "project/rules/link").symlink_to(tmp_path / "out")
    store = Store(tmp_path / "project", "first")
    for write in (
        lambda: store.put({path: "x"}, "Edit"),
        lambda: store.create({Path(path): b"x"}),
        lambda: store.recover(Draft("gone", path, 0, None, "x")),
    ):
        with pytest.raises(DiskError):
            write()
    assert not list(tmp_path.rglob("a.yaml"))


def test_saving_goes_on_without_a_history_folder_that_is_a_link(store, file, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / ".rulec").symlink_to(tmp_path / "elsewhere")
    type_in(store, "five\n")
    assert store.save() and file.read_text() == "five\n"
    assert "link" in store.history_failure and not os.listdir(tmp_path / "elsewhere")
    with pytest.raises(DiskError):
        store.delete(Path(PATH))
    assert file.exists()


def test_a_damaged_history_starts_again(store, tmp_path):
    (tmp_path / ".rulec").mkdir()
    (tmp_path / ".rulec/history.sqlite").write_bytes(b"not a database" * 100)
    type_in(store, "five\n")
    assert store.save() and kept(store) == ["five\n", TEXT]


def test_the_oldest_go_when_there_are_too_many(store, monkeypatch):
    monkeypatch.setattr(history, "MOST_VERSIONS", 3)
    monkeypatch.setattr(trash, "MOST_KEPT", 2)
    for number in range(4):
        store.history.add(PATH, str(number).encode(), "Edit")
        store.create({Path(f"rules/{number}.yaml"): b""})
        store.delete(Path(f"rules/{number}.yaml"))
    assert kept(store) == ["3", "2", "1"]
    assert [each.place for each in store.trash.listed()] == ["rules/3.yaml", "rules/2.yaml"]
    monkeypatch.setattr(history, "MOST_STORED_BYTES", 1500)
    for number in range(3):
        store.history.add("rules/large.yaml", random.Random(number).randbytes(1000), "Edit")
    assert len(kept(store, "rules")) == 2
