"""Modules of packs that nobody tuned pass eslint, and their declarations pass `tsc --strict`.

The linter reads the paths that no call took, so it finds a missing helper or a misspelled name there too.
"""

from random import Random

import pytest

from awkward_packs import named_packs, text_pack, with_probe
from helpers import ROOT, load_text
from in_node import run_tool
from random_decks import deck_pack
from random_lookups import lookup_pack
from random_packs import formula_pack, seeds
from random_pools import pool_pack
from random_rules import Rules
from rulec.codegen.js.declarations import declare
from rulec.diagnostics import Report
from rulec.pipeline import make_outputs


def packs():
    for seed in seeds(1):
        yield formula_pack(seed)[0]
        yield lookup_pack(Random(seed))[0]
        yield Rules(Random(seed)).pack(12)[0]
        yield pool_pack(Random(seed), 12)[0]
        yield deck_pack(Random(seed), 12)[0]
    yield from map(
        text_pack, ["*/ `${x}` </script>", "eslint no-var: 7", "global x", "@ts-expect-error", "a\u2029\xa0b"]
    )
    yield "rules: {f: {steps: {n: {when: {d2 == 1: 1, (d2 == 1): 2, otherwise: 3}}, m: n + 1}, returns: m}}"
    for name in ("delete", "string"):
        yield from (with_probe(pack, formula) for _, pack, formula in named_packs(name))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, report = tmp_path_factory.mktemp("modules"), Report()
    programs = [load_text(text, f"game{place}") for place, text in enumerate(packs())]
    for path, output in make_outputs(programs, {"js"}, None, None, report).items():
        (folder / path).write_bytes(output.data)
    report.raise_errors()
    return folder


def test_the_modules_pass_eslint(folder):
    run_tool("eslint/bin/eslint.js", "--config", ROOT / "eslint.config.js", "--max-warnings", "0", ".", cwd=folder)


CALLER = """
import { Dice, f } from "./caller.mjs";
f();
f({ it: {} }, { dice: Dice.fixed(new Set([1, "oak"])) });
f({ toString: 2, it: { constructor: 3 } });
// @ts-expect-error
f({ toString: "2" });
// @ts-expect-error
Dice.fixed("12");
"""
CALLED = """
types: {thing: {fields: {constructor: {type: int, default: 1}}}}
rules:
  f: {inputs: {toString: {type: int, default: 1}, it: {type: thing, default: [2]}}, formula: toString + it.constructor}
"""


def test_the_declarations_and_a_caller_pass_tsc(folder):
    (folder / "caller.d.mts").write_text(declare(load_text(CALLED).pack), encoding="utf-8")
    (folder / "use.mts").write_text(CALLER, encoding="utf-8")
    flags = ["--strict", "--noEmit", "--module", "nodenext", "--lib", "es2023"]
    run_tool("typescript/bin/tsc", *flags, *folder.glob("*.mts"), cwd=folder)
