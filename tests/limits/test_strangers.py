"""A pack from anyone can be built: it runs no code, reads no other file and writes only to the output folder."""

import json
from pathlib import Path

import pytest

from helpers import run_cli
from rulec.project.outputs.manifest import MANIFEST, digest
from sample_packs import contents, put, put_pack

pytestmark = pytest.mark.usefixtures("project")
TABLE = "tables:\n  falls: {rows: [bruise, break]}\n"
PRIVATE = ["HUSH_key: HUSH_value\n", "title: HUSH\npin: HUSH\n", "format: HUSH\nHUSH: [\n", "HUSH\n"]


def build():
    before = contents(Path())
    result = run_cli("build", "--only", "python,js,html,md", "--out", "out")
    after = contents(Path())
    assert all(path.startswith("out/") for path in {*before, *after} if before.get(path) != after.get(path))
    assert "HUSH" not in result.output
    assert not any(b"HUSH" in data for data in contents(Path("out")).values())
    return result


@pytest.mark.parametrize("private", PRIVATE)
@pytest.mark.parametrize("name", ["../private/keys.yaml", "../private/keys", "{here}/private/keys.yaml"])
def test_extends_shows_nothing_of_a_file_that_is_no_pack(private, name):
    put(Path("private/keys.yaml"), private)
    put_pack(Path("rules/game.yaml"), f"extends: {name.format(here=Path.cwd())}\n")
    assert build().exit_code == 1


@pytest.mark.parametrize("private", PRIVATE)
@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("rules/other.yaml", "private/keys.txt"),
        ("rules/other/pack.yaml", "private/keys.txt"),
        ("rules/game/part.yaml", "private/keys.txt"),
        ("rules/game/parts", "private"),
        ("rules/others", "private"),
    ],
)
def test_a_link_shows_nothing_of_a_file_that_is_no_pack(private, link, target):
    put(Path("private/keys.txt"), private)
    put(Path("private/keys.yaml"), private)
    put_pack(Path("rules/game/pack.yaml"), TABLE)
    Path(link).parent.mkdir(exist_ok=True)
    Path(link).symlink_to(Path(target).absolute())
    assert build().exit_code == 1


@pytest.mark.parametrize("style", ["templates: {md: PATH/keys.txt}", "theme: {fonts: PATH}"])
@pytest.mark.parametrize("path", ["../../private", "{here}/private", ".link", "..\\..\\private"])
def test_fonts_and_templates_come_only_from_the_pack(style, path):
    put(Path("private/keys.txt"), "HUSH")
    put(Path("private/HUSH.ttf"), "HUSH")
    style = style.replace("PATH", path.format(here=Path.cwd()))
    put_pack(Path("rules/game/pack.yaml"), f"{TABLE}sheets:\n  aid:\n    {style}\n")
    Path("rules/game/.link").symlink_to(Path("private").absolute())
    assert "error[pack]" in build().output


@pytest.mark.parametrize("name", ["../../../away", "/away", "a/b", "..\\\\away", "C:away", "..", "con", "NUL", "lpt1"])
def test_a_sheets_name_is_a_plain_file_name_on_any_system(name):
    put_pack(Path("rules/game.yaml"), f'{TABLE}sheets:\n  "{name}": {{show: [falls]}}\n')
    assert "error[name]" in build().output


@pytest.mark.parametrize("name", ["aux", "Com1", "os", "a;b"])
def test_so_is_a_packs_name(name):
    put_pack(Path(f"rules/{name}.yaml"), TABLE)
    assert "error[name]" in build().output


@pytest.mark.parametrize("path", ["../mine.py", "sheets/../../mine.py", "sheets/link/mine.md", "{here}/mine.py"])
def test_a_planted_manifest_removes_nothing_outside(path):
    put_pack(Path("rules/game.yaml"), TABLE)
    put(Path("mine.py"), "mine")
    put(Path("home/mine.md"), "mine")
    entry = {"pack": "game", "source": "../rules/game.yaml", "sha256": digest("", b"mine")}
    put(Path("out", MANIFEST), json.dumps({"format": 1, "files": {path.format(here=Path.cwd()): entry}}))
    Path("out/sheets").mkdir()
    Path("out/sheets/link").symlink_to(Path("home").absolute())
    assert build().exit_code == 1


@pytest.mark.parametrize("opening", ['"""', '"', "'", "\n", "\r", "\\", "{", '\\"""'])
def test_text_never_becomes_code(opening):
    call = "open('ran', 'w')"
    text = f"{opening}+str({call})+{opening}\n{call}\r{call} {{{call}}} {{{{ 6 * 7 }}}}"
    prose = dict.fromkeys(["title", "about", "source"], text)
    step = {"text": f"{text} $(roll(falls))", "about": text}
    rule = {**prose, "steps": {"said": step}, "returns": "said", "examples": [{"dice": [1], "error": "never"}]}
    pack = {"format": 1, **prose, "tables": {"falls": {**prose, "rows": [text, text]}}, "rules": {"say": rule}}
    put(Path("rules/game.yaml"), json.dumps(pack))
    assert "error[example]" in build().output
    said = json.loads(run_cli("run", "game", "say", "--json").stdout)["result"]
    assert said.split() == f"{text} {text}".split()
    assert not Path("ran").exists()


def test_a_yaml_tag_builds_no_object():
    put_pack(Path("rules/game.yaml"), "about: !!python/object/apply:os.mkdir [ran]\n")
    assert build().exit_code == 1
    assert not Path("ran").exists()
