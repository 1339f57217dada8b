"""Whole builds, in processes that are killed, run out of room, may not write, or race each other."""

import os
import shutil
import signal
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from helpers import run_cli
from rulec.project.outputs.manifest import MANIFEST
from rulec.project.outputs.update import STAGING
from sample_packs import contents, put, put_pack

resource = pytest.importorskip("resource")
# Each child is forked with the compiler already loaded, which keeps dozens of builds quick.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
OUT = Path("out")
NOBODY = 65534


def build(version):
    return run_cli("build", f"{version}/game.yaml", "--only", "python,md", "--out", OUT)


def start(version, prepare=lambda: None):
    if child := os.fork():
        return child
    status = 2
    try:
        prepare()
        result = build(version)
        status = result.exit_code if "error[write]" in result.output or not result.exit_code else 2
    finally:
        os._exit(status)


def ending(child):
    """0 for success, 1 for the message `write`, or the negative of a signal."""
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def restore(files):
    shutil.rmtree(OUT, ignore_errors=True)
    for path, data in files.items():
        put(OUT / path, data.decode())


@pytest.fixture
def built(project):
    """The whole folder after a build of each version, with the user's own files. The old one is in place."""
    found = {}
    for version in ("new", "old"):
        yaml = f"tables:\n  falls: {{rows: [{version}, b]}}\nsheets:\n  aid: {{}}\n  {version}_aid: {{}}\n"
        put_pack(Path(version, "game.yaml"), yaml.replace("{}", "{show: [falls]}"))
        restore({"mine.py": b"mine", "sheets/game/mine.md": b"mine"})
        assert build(version).exit_code == 0
        found[version] = contents(OUT)
    return found


def die_at(point):
    """Just before that opening, renaming, making or removal within the output folder, or just after an opening."""
    points = count()

    def reach(*_):
        if next(points) == point:
            os.kill(os.getpid(), signal.SIGKILL)

    def audit(event, args):
        is_change = event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir")
        if is_change or event == "open" and STAGING in str(args[0]):
            reach()

    sys.addaudithook(audit)
    os.fsync = reach


@pytest.mark.parametrize("following", ["new", "old"])
def test_a_kill_at_each_point_leaves_whole_files_and_the_next_build_heals(built, following):
    for point in count():
        restore(built["old"])
        status = ending(start("new", lambda point=point: die_at(point)))
        left = contents(OUT)
        for path in {*built["old"], *built["new"]} - {MANIFEST}:
            assert left.get(path) in (built["old"].get(path), built["new"].get(path))
        assert build(following).exit_code == 0
        assert contents(OUT) == built[following]
        if status != -signal.SIGKILL:
            break
    assert status == 0
    assert point > 15


@pytest.mark.parametrize("size", [0, 2000])
def test_a_full_disk_changes_nothing(built, size):
    assert ending(start("new", lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))) == 1
    assert contents(OUT) == built["old"]
    assert build("new").exit_code == 0
    assert contents(OUT) == built["new"]


@pytest.fixture
def within_reach(built, monkeypatch):
    """Work in a copy that any user can reach by its full path, which pytest's own folders are not."""
    with TemporaryDirectory() as copy, monkeypatch.context() as patch:
        shutil.copytree(".", copy, dirs_exist_ok=True)
        patch.chdir(copy)
        yield


@pytest.mark.usefixtures("within_reach")
@pytest.mark.parametrize("folder", ["out", "out/sheets/game"])
def test_a_read_only_folder_is_a_message_and_the_next_build_heals(built, folder):
    def give_up_root():
        """Root ignores modes."""
        if os.getuid() == 0:
            os.setuid(NOBODY)

    for path in [Path(), *Path().rglob("*")]:
        path.chmod(0o777)
    Path(folder).chmod(0o555)
    assert ending(start("new", give_up_root)) == 1
    for path, data in contents(OUT).items():
        assert path == MANIFEST or data in (built["old"].get(path), built["new"].get(path))
    Path(folder).chmod(0o777)
    assert ending(start("new", give_up_root)) == 0
    assert contents(OUT) == built["new"]


def test_builds_at_once_leave_the_whole_of_one(built):
    children = [start(version) for version in ("new", "old") * 3]
    assert [ending(child) for child in children] == [0] * 6
    assert contents(OUT) in built.values()
