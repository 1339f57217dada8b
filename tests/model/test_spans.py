"""Spans lead back to the file as it was saved."""

import json
import random
import re
from unicodedata import normalize

import pytest

from helpers import ROOT, load_text
from rulec.check.definitions import File, PackFiles
from rulec.diagnostics import NOWHERE, Report, Span
from rulec.model.expressions import Var, within
from rulec.model.operators import Op
from rulec.pipeline import compile_pack
from rulec.project.sources.discovery import find_pack
from rulec.syntax.decoding import decode

NAMES = ("größe", "한글", "café", "x")


def formula(rng, depth):
    """Return a formula, and the text of each expression in it that is not a name, outermost first."""
    kind = rng.randrange(5) if depth else rng.randrange(2)
    if kind == 0:
        return rng.choice(NAMES), []
    if kind == 1:
        text = str(rng.randrange(1, 99))
        return text, [text]
    (left, lefts), (right, rights) = formula(rng, depth - 1), formula(rng, depth - 1)
    if kind == 2:
        text = f"({left}) {rng.choice('+×−')} ({right})"
        return text, [text, *lefts, *rights]
    if kind == 3:
        text = f"clamp({left}, 1, {right})"
        return text, [text, *lefts, "1", *rights]
    test = '"é🎲\'s" == "ü"'
    text = f"if {test} then {left} else {right}"
    return text, [text, test, '"é🎲\'s"', '"ü"', *lefts, *rights]


# Each way to write a scalar, and how it spells a piece of one.
STYLES = {
    "block": (lambda text: f">-\n      {text}", str),
    "single": (lambda text: "'" + text.replace("'", "''") + "'", lambda text: text.replace("'", "''")),
    "double": (lambda text: json.dumps(text, ensure_ascii=False), lambda text: text.replace('"', '\\"')),
    "anchored": (lambda text: f"&clamp1 |\n      {text}", str),
}


@pytest.mark.parametrize("seed", range(120))
def test_slicing_the_saved_file_by_a_span_gives_the_expression(seed):
    rng = random.Random(seed)
    text, pieces = formula(rng, 3)
    scalar, spelled = STYLES[rng.choice(list(STYLES))]
    form, line_end, blank = rng.choice(["NFC", "NFD"]), rng.choice(["\n", "\r\n", "\r"]), rng.choice(" \u00a0")

    def as_saved(clean):
        return normalize(form, clean).replace("\n", line_end).replace(" ", blank)

    inputs = ", ".join(f"{name}: int" for name in NAMES)
    saved = as_saved(f"format: 1\ntitle: Été\nrules:\n  r:\n    inputs: {{{inputs}}}\n    formula: {scalar(text)}\n")
    data = (rng.choice(["", "\ufeff"]) + saved).encode(rng.choice(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"]))
    pack = compile_pack(PackFiles("game", [File("game.yaml", data)]), Report()).pack
    spans = [expr.span for expr in within(pack.rules["r"].result.value) if not isinstance(expr, Var)]
    assert [saved[span.saved.start : span.saved.end] for span in spans] == [as_saved(spelled(each)) for each in pieces]
    used = [saved[use.span.saved.start : use.span.saved.end] for use in pack.uses.all]
    assert used == [as_saved(name) for name in re.findall("|".join(NAMES), text)]
    for span in spans:
        lines = saved[: span.saved.start].split(line_end)
        assert (span.line, span.column) == (len(lines), len(lines[-1]) + 1)


@pytest.mark.parametrize("seed", range(40))
def test_any_text_maps_back(seed):
    """The pieces include ones that grow, shrink and reorder when composed, and line ends that only YAML knows."""
    rng = random.Random(seed)
    pieces = ["a", "\r\n", "\r|", "\u2028", "e\u0301", "\u0958", "\u1112\u1161\u11ab", "q\u0307\u0323", "≥", "\u212b"]
    chosen = rng.choices(pieces, k=40)
    source, at = decode("file", ("x" + "".join(chosen)).encode()), 1
    for number, piece in enumerate(chosen):
        length = len(normalize("NFC", piece.replace("\r\n", "\n")))
        span = Span(source, at, at + length)
        assert span.saved.text == piece
        assert span.line == 1 + sum("\r" in each for each in chosen[:number])
        at += length


def test_escapes_and_folded_lines_keep_their_spelling():
    pack = load_text(r"""
        rules:
          r:
            inputs: {é: int}
            formula: "\u00e9 *\t
              (\xe9 + 2)"
        """).pack
    assert [use.span.text for use in pack.uses.all] == [r"\u00e9", r"\xe9"]
    (inner,) = (expr for expr in within(pack.rules["r"].result.value) if getattr(expr, "op", None) is Op.ADD)
    assert inner.span.text == r"\xe9 + 2"


@pytest.mark.parametrize("place", sorted((ROOT / "rules").iterdir()), ids=lambda place: place.name)
def test_every_expression_of_a_real_pack_has_a_span(place):
    pack = compile_pack(find_pack(place), Report()).pack
    expressions = [expr for entry in pack.entries.values() for expr in within(*entry.formulas())]
    assert expressions
    assert [expr for expr in expressions if expr.span is NOWHERE] == []
