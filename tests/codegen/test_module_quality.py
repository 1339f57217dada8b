"""Whatever `check` accepts imports, and satisfies the linter and the type checker."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from awkward_packs import NAMES, TEXTS, named_packs, text_pack, with_probe
from helpers import ROOT, load_text
from random_lookups import lookup_pack, wide_table
from random_packs import formula_pack, odd_pack, seeds
from rulec import CompileError


def pack_texts():
    yield "odd_0", odd_pack()
    yield "odd_shop", (shop := (ROOT / "tests/conformance/packs/shop.yaml").read_text(encoding="utf-8"))
    yield "odd_shop_names", shop + "".join(f"  {name}: {{formula: 1}}\n" for name in ("numeric", "re", "next", "str"))
    for seed in seeds(2):
        yield f"formulas_{seed}", formula_pack(seed)[0]
        yield f"lookups_{seed}", lookup_pack(Random(seed))[0]
        yield f"lookups_wide_{seed}", wide_table(Random(seed))[0]
    for place, text in enumerate(TEXTS[: len(seeds(2))]):
        yield f"text_{place}", text_pack(text)
    for place, name in enumerate(NAMES[: len(seeds(2))]):
        for position, pack, formula in named_packs(name):
            yield f"name_{place}_{position.replace(' ', '_')}", with_probe(pack, formula)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("modules")
    for name, text in pack_texts():
        with suppress(CompileError):
            program = load_text(text)
            for rule in program.pack.rules.values():
                program.traced(rule)
            (folder / f"{name}.py").write_text(program.source, encoding="utf-8")
    assert {path.name.split("_")[0] for path in folder.iterdir()} == {"formulas", "lookups", "text", "name", "odd"}
    return folder


def assert_passes(folder, *args, python=sys.executable):
    done = subprocess.run([python, *args], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("rules", [["--isolated"], ["--config", ROOT / "pyproject.toml"]], ids=["default", "ours"])
def test_modules_pass_ruff(folder, rules):
    assert_passes(folder, "-m", "ruff", "check", "--no-cache", "--output-format", "concise", *rules, ".")


def test_modules_pass_strict_mypy(folder):
    assert_passes(folder, "-m", "mypy", "--strict", "--python-version", "3.10", ".")


def test_modules_import_without_warnings_on_the_oldest_python(folder):
    pythons = sorted(Path.home().glob(".pyenv/versions/3.10.*/bin/python"))
    if not pythons:
        pytest.skip("pyenv has no Python 3.10")
    code = "import glob\nfor name in glob.glob('*.py'): __import__(name[:-3])"
    assert_passes(folder, "-B", "-W", "error", "-c", code, python=pythons[0])
