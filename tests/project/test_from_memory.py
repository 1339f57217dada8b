"""A pack is read from memory by the same rules as from the disk."""

from pathlib import Path

import fontpkg_source_sans_3
import pytest

from rulec import bundled
from rulec.diagnostics import CompileError, Report
from rulec.pipeline import compile_pack
from rulec.project.sources.bases import pack_from_memory, read_pack

HEAD = b"format: 1\ntitle: Game\n"
FONT = min(Path(fontpkg_source_sans_3.__file__).parent.rglob("*.[ot]tf"))
FILES = {
    "rules/base/pack.yaml": HEAD + b"theme: {fonts: type}\noptions: {fee: {type: int, default: 2}}",
    "rules/base/parts/toll.yml": b"rules: {toll: {formula: fee * 10}}",
    "rules/base/.draft.yaml": b"not: [read",
    "rules/base/type/deep/font.ttf": FONT.read_bytes(),
    "far/away.yaml": HEAD + b"theme: {fonts: type}",
    "rules/house/pack.yaml": HEAD
    + b"extends: [base, ../far/away]\nchange: {options: {fee: 3}}\nsheets: {s: {templates: {md: own.jinja}}}",
    "rules/house/own.jinja": b"Ours",
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(files):
    for path, data in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(data)


def outcome(read):
    try:
        return read()
    except CompileError as error:
        return str(error)


def test_a_pack_its_bases_and_its_attachments_come_from_memory():
    program = compile_pack(pack_from_memory(FILES, "rules/house/pack.yaml"), Report())
    assert program.module.toll() == 30
    assert program.pack.sheets["s"].templates["md"].text == "Ours"
    assert [font.data for font in program.pack.theme.font_files] == [FONT.read_bytes()]


@pytest.mark.parametrize(
    "changed",
    [
        {},
        {"rules/house/pack.yaml": HEAD + b"extends: bsae"},
        {"rules/base/pack.yaml": HEAD + b"extends: house"},
        {"rules/house/pack.yaml": HEAD + b"theme: {fonts: ../base/type}"},
        {"rules/house/pack.yaml": HEAD + b"sheets: {s: {templates: {md: onw.jinja}}}"},
        {"rules/house/pack.yml": HEAD},
        {"rules/base/type/bad.otf": b"no font"},
    ],
)
def test_memory_and_the_disk_agree(changed):
    files = FILES | changed
    in_memory = outcome(lambda: pack_from_memory(files, "rules/house"))
    save(files)
    assert in_memory == outcome(lambda: read_pack(Path("rules/house")))


def test_unsaved_files_lie_over_a_folder_only_when_asked():
    save(FILES)
    unsaved = {
        "rules/base/parts/toll.yml": b"rules: {toll: {formula: fee}}",
        "rules/house/new.yaml": b"rules: {one: {formula: 1}}",
    }
    module = compile_pack(pack_from_memory(unsaved, "rules/house", over_disk=True), Report()).module
    assert (module.toll(), module.one()) == (3, 1)
    with pytest.raises(CompileError, match="no pack `base`"):
        pack_from_memory({"rules/top.yaml": HEAD + b"extends: base"}, "rules/top.yaml")
    with pytest.raises(CompileError, match="no `pack.yaml`"):
        pack_from_memory(unsaved, "rules/house")
    with pytest.raises(CompileError, match="cannot read"):
        pack_from_memory({}, "rules/house")


def test_a_bundled_pack_can_be_extended():
    (base,) = pack_from_memory({"top.yaml": HEAD + b"extends: marvel-multiverse"}, "top.yaml").bases
    assert base == read_pack(bundled.RULES / "marvel-multiverse")
