"""Each faulty pack stands beside its exact messages. `RULEC_REWRITE=1 pytest tests/errors` rewrites them."""

import os
from functools import cache
from pathlib import Path

import pytest

from rulec.check.definitions import File, PackFiles, extended_by
from rulec.diagnostics import Report
from rulec.diagnostics.render import render_text
from rulec.model.call_graph import entries_used
from rulec.model.pruning import definitions_of
from rulec.pipeline import compile_pack, compile_partly, try_examples
from rulec.sheets.view.compose import compose

FOLDER = Path(__file__).parent / "packs"
PACKS = sorted(path for path in FOLDER.iterdir() if path.suffix != ".txt")
# Every other pack holds one mistake, and so must give one message.
MISTAKES = {"several_faults": 6, "unused_things": 3, "dead_rows": 2, "other_word_for_key": 2}


@cache
def files_of(pack):
    """What a pack extends is in `bases`."""
    paths = sorted(pack.iterdir(), key=lambda path: path.name != "pack.yaml") if pack.is_dir() else [pack]
    files = [File(path.relative_to(pack.parent).as_posix(), path.read_bytes()) for path in paths]
    bases = [FOLDER.with_name("bases") / f"{name.text}.yaml" for name in extended_by(files[0])]
    return PackFiles(pack.stem, files, [files_of(base) for base in bases if base.exists()])


def diagnostics_for(pack):
    report = Report()
    if program := compile_pack(files_of(pack), report):
        try_examples(program, report)
        if program.pack.sheets:
            compose(program, None, report)
    return report.in_order()


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.stem)
def test_a_faulty_pack_gives_exactly_its_messages(pack):
    diagnostics = diagnostics_for(pack)
    rendered = "\n\n".join(map(render_text, diagnostics)) + "\n"
    expected = pack.with_suffix(".txt")
    if os.environ.get("RULEC_REWRITE"):
        expected.write_text(rendered, encoding="utf-8", newline="\n")
    assert rendered == expected.read_text(encoding="utf-8")
    assert len(diagnostics) == MISTAKES.get(pack.stem, 1)
    assert all(each.span and each.hint for each in diagnostics)


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.stem)
def test_what_is_sound_in_a_faulty_pack_still_makes_a_module(pack):
    program = compile_partly(files_of(pack)).program
    assert not program.pack.omitted & definitions_of(program.pack).keys()
    assert set(entries_used(each for entry in program.pack.entries.values() for each in entry.formulas())) <= set(
        program.pack.entries
    )
    assert program.module.RuleError
