"""The two promises of docs/contributing.md.

`format-1/` is a record of that release, so it is never rewritten. `released.json` lists what its manual showed and what
its seeds gave. A flag on that list may go only if CHANGELOG.md gives the upgrade step for it.
"""

import dataclasses
import inspect
import json
import re
import shutil
from pathlib import Path

import click
import pytest

import rulec
from helpers import ROOT, run_cli
from rulec.cli import main
from rulec.project.outputs.manifest import MANIFEST, read_manifest

FROZEN = Path(__file__).parent / "format-1"
RELEASED = json.loads((FROZEN / "released.json").read_text(encoding="utf-8"))


def has_upgrade_step(name):
    steps = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").split("### Upgrading")[1:]
    return any(f"`{name}`" in each.split("\n#")[0] for each in steps)


def parameters_of(thing):
    """In order: `name`, `*name` if it is keyword-only, and any plain default."""
    listed = []
    for each in inspect.signature(thing).parameters.values():
        is_plain = isinstance(each.default, (int, str, type(None)))
        default = "" if each.default is each.empty else f"={each.default!r}" if is_plain else "=…"
        listed.append("*" * (each.kind == each.KEYWORD_ONLY) + each.name + default)
    return listed


def assert_still_takes(thing, released):
    now = parameters_of(thing)
    positional = [each for each in released if not each.startswith("*")]
    assert now[: len(positional)] == positional
    assert set(released) <= set(now)
    assert all("=" in each for each in set(now) - set(released)), "a new parameter needs a default"


def plain(value):
    return dataclasses.asdict(value) if dataclasses.is_dataclass(value) else str(value)


def seeded(module, function, inputs, seed):
    """The result and the faces drawn. Dice that keep no log take a quicker path, and must give the same."""
    dice = module.Dice(seed, log=True)
    result = getattr(module, function)(**inputs, dice=dice)
    assert getattr(module, function)(**inputs, dice=module.Dice(seed)) == result
    return json.loads(json.dumps([result, dice.log], default=plain))


@pytest.fixture(scope="module")
def modules():
    return {name: rulec.load(FROZEN / "rules" / f"{name}.yaml").module for name in RELEASED["modules"]}


@pytest.mark.parametrize("pack", RELEASED["modules"])
def test_a_module_keeps_its_names_and_signatures(modules, pack):
    for name, released in RELEASED["modules"][pack].items():
        found = getattr(modules[pack], name)
        if isinstance(released, list):
            assert_still_takes(found, released)


@pytest.mark.parametrize("run", RELEASED["runs"], ids=lambda run: f"{run['pack']} {run['function']}")
def test_a_seed_gives_what_it_gave(modules, run):
    assert [seeded(modules[run["pack"]], run["function"], run["inputs"], seed) for seed in range(8)] == run["gave"]


@pytest.mark.parametrize("name", RELEASED["library"])
def test_the_library_keeps_its_signatures(name):
    owner = rulec.load(FROZEN / "rules/barrow.yaml") if name == "odds" else rulec
    assert_still_takes(getattr(owner, name), RELEASED["library"][name])


def flags_of(name):
    command = main.resolve_command(click.Context(main), [name])[1]
    return [flag for each in command.params if isinstance(each, click.Option) for flag in each.opts]


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_command_keeps_its_flags(name):
    gone = set(RELEASED["commands"][name]) - set(flags_of(name))
    assert not [flag for flag in gone if not has_upgrade_step(flag)]


def test_a_released_manifest_still_says_which_files_are_ours(tmp_path):
    shutil.copytree(FROZEN / "rules", tmp_path / "rules")
    out = shutil.copytree(FROZEN / "out", tmp_path / "out")
    built = run_cli("build", tmp_path / "rules", "--out", out)
    # Its screen does lack the tables that its rooms roll on.
    assert built.exit_code == 0 and set(re.findall(r"warning\[(.+?)\]", built.output)) == {"off-sheet"}
    assert (out / "sheets/grim-barrow/screen.pdf").exists()
    assert "The barrow" in (out / "sheets/barrow/screen.md").read_text(encoding="utf-8")
    assert not (out / "sheets/barrow/retired.md").exists()


def test_the_released_games_open_whole(tmp_path):
    """Every example holds, and every sheet is still made."""
    recorded = json.loads((FROZEN / "games/manifest.json").read_text(encoding="utf-8"))["files"]
    built = rulec.build(FROZEN / "games/rules", tmp_path, only=["python", "md"], strict=True)
    made = {path.relative_to(tmp_path).as_posix() for path in built.written}
    assert made == {path for path in recorded if path.endswith((".py", ".md"))}
    assert built.examples_passed == 223


def test_the_released_games_manifest_opens_whole(tmp_path):
    recorded = json.loads(shutil.copy(FROZEN / "games/manifest.json", tmp_path / MANIFEST).read_text(encoding="utf-8"))
    hashes = {path: entry.sha256 for path, entry in read_manifest(tmp_path).items()}
    assert hashes == {path: entry["sha256"] for path, entry in recorded["files"].items()}
