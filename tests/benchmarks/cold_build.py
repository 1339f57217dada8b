"""A cold build of the three packs of commit 271f660, by that commit's compiler and by today's."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from typing import NamedTuple

import psutil
from timing import middle_turn

ROOT = Path(__file__).parents[2]
COMMIT = "271f660"
TURNS = 5


class Cost(NamedTuple):
    clock: float
    processor: float
    megabytes: float


def megabytes(process):
    """The memory of a process and all that it has started, or 0 if one ends while it is being counted."""
    try:
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 2**20
    except psutil.Error:
        return 0


def build(compiler, old):
    shutil.rmtree(old / "out", ignore_errors=True)
    environment = {**os.environ, "PYTHONPATH": str(compiler), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "rulec", "build", "--out", "out", "--format", "json"]
    start, before, peak = perf_counter(), os.times(), 0
    with psutil.Popen(command, cwd=old, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process))
            sleep(0.04)
    assert process.returncode == 0
    after = os.times()
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(perf_counter() - start, processor, peak), {path.relative_to(old) for path in old.glob("out/**/*.*")}


def measure():
    """Today's cost and the commit's, in the turn with the median ratio. A first turn fills the bytecode caches."""
    with TemporaryDirectory() as name:
        old = Path(name)
        subprocess.run(["git", "archive", "--output", old / "source.tar", COMMIT], cwd=ROOT, check=True)
        shutil.unpack_archive(old / "source.tar", old)
        turns = []
        for _ in range(TURNS + 1):
            (ours, made), (theirs, expected) = build(ROOT / "compiler", old), build(old / "compiler", old)
            assert made >= expected, f"today's build lacks {expected - made}"
            turns.append((ours, theirs))
    ours, theirs = middle_turn(turns[1:], lambda cost: cost.processor)
    return ours._replace(megabytes=max(each.megabytes for each, _ in turns)), theirs
