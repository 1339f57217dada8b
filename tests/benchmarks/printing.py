"""A book of 3,000 tables against one of 300, and a four-panel screen against an earlier commit's compiler."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pdfplumber
from builds import ranges, write
from cold_build import ROOT, build
from timing import middle_turn

SCREEN_COMMIT = "56c6213"
SCREEN_TURNS = 7
TABLES = 300


@contextmanager
def project(text):
    with TemporaryDirectory() as name:
        write(Path(name), {"game": text})
        yield Path(name)


def tables(count):
    return "tables:\n" + "".join(ranges(10, f"loot{number}") for number in range(count))


def linked_tables(count):
    """Nine tables in ten roll on another, anywhere in the book, and so print its page."""
    random, text = Random(1), "tables:\n"
    for number in range(count):
        last = f"$(roll(loot{10 * random.randrange(count // 10)}))" if number % 10 else "Nothing"
        rows = [*(f"Item {row} of {number}" for row in range(1, 10)), last]
        text += f"  loot{number}:\n    roll: d10\n    rows:\n"
        text += "".join(f"      {roll}: {row}\n" for roll, row in enumerate(rows, 1))
    return text


def book(written, count):
    """The cost of a default build, which makes every format."""
    with project(written(count)) as folder:
        cost, _ = build(ROOT / "compiler", folder)
        titles = set()
        for path in folder.glob("out/**/*.pdf"):
            with pdfplumber.open(path) as pdf:
                titles.update(title for _, title, *_ in pdf.doc.get_outlines())
        assert titles >= {f"Loot{number}" for number in range(count)}, "a table was not printed"
    return cost


def books(written):
    """The cost of 3,000 tables, and the mean of 300 before it and after."""
    before, large, after = book(written, TABLES), book(written, TABLES * 10), book(written, TABLES)
    return large, before._make((one + other) / 2 for one, other in zip(before, after, strict=True))


def screens():
    """Today's cost and the commit's. A first turn fills the bytecode caches."""
    panels = "".join(
        f"      - {{title: Panel {panel}, show: [{', '.join(f'loot{panel * 6 + at}' for at in range(6))}]}}\n"
        for panel in range(4)
    )
    with project(f"{tables(24)}sheets:\n  screen:\n    layout: screen\n    panels:\n{panels}") as folder:
        archive = folder / "source.tar"
        subprocess.run(
            ["git", "archive", "--output", archive, SCREEN_COMMIT, "compiler", "schemas"], cwd=ROOT, check=True
        )
        shutil.unpack_archive(archive, folder)
        turns = []
        for _ in range(SCREEN_TURNS + 1):
            (ours, made), (theirs, expected) = build(ROOT / "compiler", folder), build(folder / "compiler", folder)
            assert made >= expected, f"today's build lacks {expected - made}"
            turns.append((ours, theirs))
    return middle_turn(turns[1:], lambda cost: cost.processor)
