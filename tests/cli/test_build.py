import json
from pathlib import Path

import pytest

from helpers import run_cli
from sample_packs import CLIFFS, contents, put, put_pack

OUT = Path("generated")
UNUSED = CLIFFS + "    options:\n      spare: {type: int, default: 1}\n"


@pytest.fixture(autouse=True)
def cliffs(project):
    return put_pack(project / "rules/sea-cliffs.yaml")


def test_a_build_writes_everything_and_typesets_only_what_changed(cliffs, monkeypatch):
    assert run_cli("build").exit_code == 0
    built = contents(OUT)
    sheets = {f"sheets/sea-cliffs/reference.{suffix}" for suffix in ("pdf", "html", "md")}
    modules = {f"sea_cliffs.{suffix}" for suffix in ("py", "mjs", "d.mts")}
    assert built.keys() == {".rulec-manifest.json", *modules, *sheets}
    assert built["sheets/sea-cliffs/reference.pdf"].startswith(b"%PDF")

    monkeypatch.setattr("rulec.project.pdf.typeset.typeset", lambda *_: pytest.fail("typeset again"))
    assert run_cli("build").stderr.splitlines()[-1] == "1 example passed; 6 files up to date."
    assert run_cli("build", "--check").exit_code == 0
    put_pack(cliffs, CLIFFS.replace("Rain", "Hail"))
    result = run_cli("build", "--check")
    assert result.exit_code == 1
    assert all(f"{path}` has changed" in result.stderr for path in (*sheets, "sea_cliffs.py", "sea_cliffs.mjs"))
    assert contents(OUT) == built


def test_check_names_what_is_missing_changed_or_stale(cliffs):
    assert run_cli("build", "--check").exit_code == 1
    assert not OUT.exists()
    put_pack(Path("rules/caves.yaml"))
    run_cli("build", "--only", "python")
    cliffs.rename("rules/coves.yaml")
    put(OUT / "caves.py", "edited")
    result = run_cli("build", "--check", "--only", "python", "--format", "json")
    assert [(each["code"], each["message"].split("`")[1]) for each in json.loads(result.stdout)] == [
        ("changed", "generated/caves.py"),
        ("missing", "generated/coves.py"),
        ("stale", "generated/sea_cliffs.py"),
    ]


def test_a_pack_that_leaves_only_its_folder_behind_is_gone():
    head = put_pack(Path("rules/caves/pack.yaml"))
    run_cli("build", "--only", "python")
    head.unlink()
    assert "Removed generated/caves.py" in run_cli("build", "--only", "python").stderr


def test_both_javascript_files_belong_to_the_format_js(cliffs):
    run_cli("build", "--only", "python,js")
    cliffs.rename("rules/coves.yaml")
    run_cli("build", "--only", "python")
    assert contents(OUT).keys() == {".rulec-manifest.json", "coves.py", "sea_cliffs.mjs", "sea_cliffs.d.mts"}
    put(OUT / "coves.mjs", "mine")
    assert "was not written by rulec" in run_cli("build", "--only", "js").stderr
    (OUT / "coves.mjs").unlink()
    run_cli("build", "--only", "js")
    assert contents(OUT).keys() == {".rulec-manifest.json", "coves.py", "coves.mjs", "coves.d.mts"}


def test_a_failing_example_in_one_pack_stops_every_output(cliffs):
    run_cli("build", "--only", "python, MD")
    before = contents(OUT)
    put_pack(Path("rules/caves.yaml"))
    put_pack(cliffs, CLIFFS.replace("expect: 3", "expect: 77"))
    for command in ("build", "test"):
        result = run_cli(command)
        assert result.exit_code == 1
        assert "77" in result.stderr
    assert result.stdout == "caves: 1 passed\nsea-cliffs: 1 failed\n"
    assert contents(OUT) == before


def test_faults_in_several_packs_come_in_one_run_as_json(cliffs):
    assert json.loads(run_cli("check", "--format", "json").stdout) == []
    put_pack(cliffs, CLIFFS.replace("7+", "8+"))
    put_pack(Path("rules/caves.yaml"), CLIFFS.replace("- padding", "- pading"))
    result = run_cli("check", "rules", "nowhere", "--format", "json")
    assert result.exit_code == 1
    assert [(each["code"], each["file"]) for each in json.loads(result.stdout)] == [
        ("missing", None),
        ("unknown-name", "rules/caves.yaml"),
        ("gap", "rules/sea-cliffs.yaml"),
    ]


def test_warnings_fail_only_when_strict(cliffs):
    put_pack(cliffs, UNUSED)
    result = run_cli("check")
    assert (result.exit_code, "warning[" in result.stderr) == (0, True)
    assert run_cli("check", "--strict").exit_code == run_cli("build", "--strict").exit_code == 1
    assert not OUT.exists()


def test_two_packs_may_not_give_one_module():
    put_pack(Path("rules/sea_cliffs/pack.yaml"))
    result = run_cli("check")
    assert result.exit_code == 1
    assert "would both be written to `sea_cliffs.py`" in result.stderr


@pytest.mark.parametrize("flags", [("--only", "pfd"), ("--only", ","), ("--paper", "huge"), ("--format", "xml")])
def test_wrong_usage_is_status_2(flags):
    assert run_cli("build", *flags).exit_code == 2


def test_an_output_folder_that_is_a_file_is_a_message():
    result = run_cli("build", "--only", "python", "--out", put(Path("taken")))
    assert result.exit_code == 1
    assert "cannot write to `taken`" in result.stderr
