"""Each folder holds a pack beside its outputs. RULEC_REWRITE=1 rewrites them; read the difference before committing."""

import os
from pathlib import Path

import pytest

import rulec

CASES = sorted(path.parent for path in Path(__file__).parent.glob("*/*.yaml"))


def texts_in(folder):
    found = (path for path in folder.rglob("*") if path.suffix in (".py", ".mjs", ".mts", ".md", ".html"))
    return {path.relative_to(folder): path.read_text(encoding="utf-8") for path in found}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_outputs_are_as_recorded(case, tmp_path):
    rulec.build(case / f"{case.name}.yaml", tmp_path, only=["python", "js", "html", "md"])
    made = texts_in(tmp_path)
    for path, text in made.items() if os.environ.get("RULEC_REWRITE") else ():
        (case / "expected" / path).parent.mkdir(parents=True, exist_ok=True)
        (case / "expected" / path).write_text(text, encoding="utf-8")
    assert made == texts_in(case / "expected")
