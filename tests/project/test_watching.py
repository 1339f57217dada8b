import subprocess
import sys

from helpers import run_cli
from rulec.diagnostics import Report
from rulec.project.build import Settings
from rulec.project.watch import Watcher

BASE = "format: 1\ntitle: Base\nrules: {hit: {formula: %s}}\n"
HOUSE = "format: 1\ntitle: House\nextends: base\n"


def put(folder, **packs):
    folder.mkdir(exist_ok=True)
    for name, text in packs.items():
        (folder / f"{name}.yaml").write_text(text)


def work(watcher):
    """The modules that were looked at, those removed, and the codes of any messages."""
    built, codes = [], set()
    for job in watcher.jobs():
        report = Report()
        with report.recovering():
            built += filter(None, [job(report)])
        codes |= {each.code for each in report.diagnostics}
    looked_at = {path.stem for each in built for path in (*each.written, *each.unchanged)}
    return looked_at, {path.stem for each in built for path in each.removed}, codes


def test_only_what_a_save_affects_is_rebuilt_and_a_broken_file_is_survived(tmp_path):
    rules = tmp_path / "rules"
    put(rules, base=BASE % 1, house=HOUSE, other=BASE % 2)
    watcher = Watcher([rules], Settings(tmp_path / "out", ["python"]))
    assert work(watcher) == ({"base", "house", "other"}, set(), set())
    assert work(watcher) == (set(), set(), set())
    put(rules, base=BASE % 3)
    assert work(watcher) == ({"base", "house"}, set(), set())
    put(rules, base=BASE % "1 +", other=BASE % 4)
    assert work(watcher) == ({"other"}, set(), {"syntax"})
    assert "return 3" in (tmp_path / "out/house.py").read_text()
    put(rules, base=BASE % 5)
    assert work(watcher) == ({"base", "house"}, set(), set())
    (rules / "other.yaml").unlink()
    assert work(watcher) == (set(), {"other"}, set())


def test_the_command_follows_a_base_in_another_folder(tmp_path):
    put(tmp_path / "rules", house=HOUSE.replace("base", "../games/base"))
    put(tmp_path / "games", base=BASE % 1)
    command = [sys.executable, "-m", "rulec", "build", "--watch", "--only", "python"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            for formula in (7, None):
                next(line for line in process.stderr if line.startswith("Watching"))
                if formula:
                    put(tmp_path / "games", base=BASE % formula)
        finally:
            process.kill()
    assert "return 7" in (tmp_path / "generated/house.py").read_text()


def test_a_missing_path_is_an_error_and_not_a_wait(tmp_path):
    result = run_cli("build", tmp_path / "nowhere", "--watch")
    assert (result.exit_code, "error[missing]" in result.stderr) == (1, True)
