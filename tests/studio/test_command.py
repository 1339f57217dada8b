"""What `rulec studio` makes of its path, its port and its installation."""

import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from helpers import ROOT, run_cli
from rulec.studio import installing
from rulec.studio.launch import listen
from rulec.studio.project import Project, find_project

HEAD = "format: 1\ntitle: A game\n"
IN_RULES = ["rules/big", "rules/more/deep.yaml", "rules/small.yaml"]


@pytest.fixture
def home(tmp_path, monkeypatch):
    heads = ["game/rules/small.yaml", "game/rules/big/pack.yaml", "game/rules/more/deep.yaml"]
    heads += ["loose/one.yaml", "loose/two/pack.yaml", "loose/far/down/three.yaml"]
    parts = ["game/rules/big/rules/part.yaml", "loose/settings.yaml", "loose/tables.csv"]
    for path in (*heads, *parts):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(HEAD if path in heads else "tables: {}\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path.resolve()


@pytest.mark.parametrize(
    ("start", "path", "root", "first", "packs"),
    [
        (".", "game", "game", None, IN_RULES),
        (".", "game/rules", "game", None, IN_RULES),
        (".", "game/rules/more", "game", None, IN_RULES),
        (".", "game/rules/small.yaml", "game", "rules/small.yaml", IN_RULES),
        (".", "game/rules/big/rules/part.yaml", "game", "rules/big", IN_RULES),
        ("game/rules/big", ".", "game", "rules/big", IN_RULES),
        ("game", "deep", "game", "rules/more/deep.yaml", IN_RULES),
        (".", "loose", "loose", None, ["one.yaml", "two"]),
        (".", "loose/two/pack.yaml", "loose", "two", ["one.yaml", "two"]),
        (".", "new/Café game", "new/Café game", None, []),
    ],
)
def test_a_path_leads_to_its_project(home, monkeypatch, start, path, root, first, packs):
    monkeypatch.chdir(start)
    project = find_project(Path(path))
    monkeypatch.chdir(project.root)
    assert (project.root, project.first, list(project.packs())) == (home / root, first, packs)


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("typo.yaml", "there is no file `typo.yaml`"),
        ("loose/tables.csv", "is not a folder or a `.yaml` file"),
        ("loose/tables.csv/game", "cannot make the folder"),
        ("linked", "is a link that leads out of the project"),
    ],
)
def test_a_wrong_path_gets_a_plain_message(home, path, words):
    (home / "linked").mkdir()
    (home / "linked/rules").symlink_to(home / "game/rules")
    result = run_cli("studio", path, "--no-browser", "--port", "0")
    assert result.exit_code == 1
    assert words in result.output


def test_links_out_of_the_project_are_passed_over(home, monkeypatch):
    monkeypatch.chdir("game")
    Path("rules/file.yaml").symlink_to(home / "loose/one.yaml")
    Path("rules/folder").symlink_to(home / "loose/two")
    project = Project(home / "game")
    assert list(project.packs()) == IN_RULES
    assert project.links_out() == [Path("rules/file.yaml"), Path("rules/folder")]
    assert project.holds("rules/new.yaml")
    assert not any(map(project.holds, ["rules/file.yaml", "rules/folder/new.yaml", "../loose", str(home), "a\0"]))


def test_an_emptied_file_can_still_be_opened_and_hides_no_other_pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rules/moor").mkdir(parents=True)
    Path("rules/moor/pack.yaml").write_text("format: 1\ntitle: Moor\n")
    Path("rules/fen.yaml").touch()
    Path("loose.yaml").touch()
    assert list(find_project(Path()).packs()) == ["rules/fen.yaml", "rules/moor"]
    assert "loose.yaml" in find_project(Path("loose.yaml")).packs()


def test_a_project_keeps_its_port_and_finds_another_when_that_is_taken(home):
    with closing(listen(home, None)) as first, closing(listen(home, None)) as second:
        usual = first.getsockname()
        assert usual[0] == "127.0.0.1"
        assert second.getsockname() != usual
        result = run_cli("studio", "game", "--no-browser", "--port", str(usual[1]))
        assert result.exit_code == 1
        assert f"port {usual[1]} is in use" in result.output
    with closing(listen(home, None)) as again:
        assert again.getsockname() == usual


def test_the_requirement_is_that_of_the_extra():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert extras["studio"] == [installing.REQUIREMENT]


@pytest.mark.parametrize(
    ("marker", "has_pip", "command"),
    [
        ("", True, "/bin/python -m pip install"),
        ("", False, "/bin/python -m ensurepip"),
        ("pipx_metadata.json", True, "pipx inject rulec"),
        ("pyvenv.cfg", False, "uv pip install --python /bin/python"),
    ],
)
def test_without_the_extra_it_says_how_to_add_it(tmp_path, monkeypatch, marker, has_pip, command):
    (tmp_path / "rulec").mkdir()
    (tmp_path / "rulec" / (marker or "other")).write_text("home = /bin\nuv = 0.9.0\n")
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "rulec"))
    monkeypatch.setattr(sys, "executable", "/bin/python")
    monkeypatch.setattr(installing, "find_spec", lambda name: has_pip)
    monkeypatch.setattr(installing, "version", lambda name: "3.9.0")
    result = run_cli("studio", str(tmp_path / "new"))
    assert result.exit_code == 1
    assert command in result.output
    assert '"nicegui>=4.2,<5"' in result.output
    assert not (tmp_path / "new").exists()
