import json

import pytest
import yaml
from click.testing import CliRunner

from helpers import run_cli
from rulec.check.definitions import File
from rulec.cli import main
from rulec.diagnostics import CompileError, Report
from rulec.formats.importing.entry import import_files
from rulec.formats.pack.found import Options
from rulec.pipeline import compile_partly


def table(name, die, *rows, **more):
    results = [{"range": [low, high], "text": text} for low, high, text in rows]
    return json.dumps({"_id": name, "name": name, "formula": die, "results": results, **more}) + "\n"


LOOT = table("loot", "1d101", (1, 50, "Café"), (51, 100, "Gem"))
SKY = table("sky", "1d2", (1, 1, "Fog"), (2, 2, "Sun"))
CAVE = table("cave", "1d2", (1, 2, "@RollTable[room]")) + SKY + LOOT + table("room", "1d2", (1, 2, "@RollTable[loot]"))


def names(text):
    return list(yaml.safe_load(text)["tables"])


def bring(text, name="in.db", **settings):
    report = Report()
    return import_files([File(name, text.encode())], Options(), report, compile_partly, **settings), report


@pytest.fixture
def cave(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cave.db").write_text(CAVE, encoding="utf-8")
    return lambda *flags: run_cli("import", "cave.db", "--out", "rules/cave.yaml", *flags)


def test_the_summary_comes_last_and_gives_each_cure(cave):
    result = cave()
    assert result.exit_code == 1
    assert result.stderr.splitlines()[-5:] == [
        "1 table passes every check. 3 need a look:",
        "  cave: it rolls on `room`. Mend that first.",
        "  loot: no row covers a roll of 101. Its rows end at 100: if they are all there, write `roll: d100`.",
        "  room: it rolls on `loot`. Mend that first.",
        "To build the rest meanwhile, import again with `--set-aside --force`.",
    ]


def test_the_rest_builds_and_mended_tables_can_be_put_back(cave, tmp_path):
    assert cave("--set-aside").exit_code == 0
    pack, aside = tmp_path / "rules/cave.yaml", tmp_path / "rules/cave.set-aside.txt"
    assert names(pack.read_bytes()) == ["sky"]
    assert run_cli("check").exit_code == 0
    pack.write_bytes(pack.read_bytes() + aside.read_bytes().replace(b"d101", b"d100"))
    assert names(pack.read_bytes()) == ["sky", "cave", "loot", "room"]
    assert run_cli("check").exit_code == 0


def test_tables_set_aside_earlier_are_not_overwritten(cave, tmp_path):
    (tmp_path / "rules").mkdir()
    (aside := tmp_path / "rules/cave.set-aside.txt").write_text("Half mended")
    assert "error[exists]" in cave("--set-aside").stderr
    assert (aside.read_text(), (tmp_path / "rules/cave.yaml").exists()) == ("Half mended", False)


def test_messages_point_into_the_set_aside_text():
    imported, report = bring(CAVE, out="cave.yaml", set_aside=True)
    (told,) = report.diagnostics
    assert (told.severity, told.span.source.path, told.span.text) == ("warning", "cave.set-aside.txt", "51-100")
    assert imported.set_aside.splitlines()[told.span.line - 1].strip() == "51-100: Gem"
    assert (imported.tables, imported.rows, imported.summary.clean) == (1, 2, ["sky"])


@pytest.mark.parametrize(("text", "errors"), [(SKY, 0), (LOOT, 1)])
def test_nothing_is_moved_if_all_tables_are_sound_or_none_is(text, errors):
    imported, report = bring(text, set_aside=True)
    assert (imported.set_aside, imported.tables, report.errors) == ("", 1, errors)


def test_an_unreadable_file_holds_back_the_rest_only_without_the_flag():
    files, report = [File("a.json", b"{"), File("b.db", SKY.encode())], Report()
    with pytest.raises(CompileError):
        import_files(files, Options(), Report(), compile_partly)
    imported = import_files(files, Options(), report, compile_partly, set_aside=True)
    assert (names(imported.pack), report.errors) == (["sky"], 0)
    assert "# Not read, in a.json, line 1" in imported.set_aside
    assert list(imported.summary.lines())[-1] == "  a.json, line 1"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["1 Fog\r\n2 Sun\r\n", "d2|Result\r\n-|-\r\n1|Fog\r\n2|Sun", SKY])
def test_standard_input(text, encoding):
    result = CliRunner().invoke(main, ["import", "-"], input=text.encode(encoding), catch_exceptions=False)
    assert [each["rows"] for each in yaml.safe_load(result.stdout)["tables"].values()] == [{1: "Fog", 2: "Sun"}]


@pytest.mark.parametrize(
    ("tag", "is_secret"),
    [
        ('<section class="secret">', True),
        ("<SECTION id='a' class='wide secret'>", True),
        ("<section class=secret>", True),
        ('<span data-visibility="gm">', True),
        ('<section class="secret revealed">', False),
        ('<section class="secretary">', False),
    ],
)
@pytest.mark.parametrize("in_row", [True, False])
def test_foundrys_secrets_do_not_reach_the_players(tmp_path, tag, is_secret, in_row):
    row, about = (f"{tag}A mimic", "") if in_row else ("A box", f"{tag}A mimic")
    imported, _ = bring(table("chest", "1d2", (1, 1, row), (2, 2, "Dust"), description=about) + SKY)
    (tmp_path / "game.yaml").write_text(imported.pack, encoding="utf-8")
    assert run_cli("export", tmp_path / "game.yaml", "--to", "obsidian", "--out", tmp_path / "out").exit_code == 0
    exported = (tmp_path / "out/game.md").read_text(encoding="utf-8")
    assert ("mimic" in imported.pack, "mimic" in exported, "Fog" in exported) == (True, not is_secret, True)
