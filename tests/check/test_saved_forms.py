"""However an editor saved a pack, it gives the same module."""

from unicodedata import normalize

import pytest

import rulec

CLEAN = """format: 1
title: Größen
tables:
  größe:
    roll: d6
    rows:
      1–3: Café for $(1d4 + 1) hours
      4 or more: |
        Two
        lines
rules:
  höhe: {inputs: {maß: int}, formula: größe(maß).result}
"""


def module_of(data, tmp_path):
    (tmp_path / "game.yaml").write_bytes(data)
    return rulec.load(tmp_path / "game.yaml").program.source


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        f"\ufeff{CLEAN}".encode("utf-16-be"),
        CLEAN.replace(" ", "\u00a0").encode(),
        normalize("NFD", CLEAN).encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "utf-16-be", "non-breaking", "decomposed"],
)
def test_the_module_is_the_same(data, tmp_path):
    assert module_of(data, tmp_path) == module_of(CLEAN.encode(), tmp_path)


def test_a_legacy_encoding_is_named_at_its_line(tmp_path):
    with pytest.raises(rulec.CompileError) as caught:
        module_of(CLEAN.encode("cp1252"), tmp_path)
    (found,) = caught.value.diagnostics
    assert (found.code, found.span.line) == ("encoding", 2)
    assert "UTF-8" in found.hint
