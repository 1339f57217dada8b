"""The JavaScript module against hand-written JavaScript, zen-engine and rpg-dice-roller."""

import json
import subprocess
from itertools import accumulate, pairwise, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import rulec

HERE = Path(__file__).parent
RULES = HERE.parents[1] / "rules"
CASES = 200


def ranges(widths):
    spans, chance = [(low + 1, high) for low, high in pairwise([0, *accumulate(widths)])], Random(len(widths))
    rows = {f"{low}-{high}": place for place, (low, high) in enumerate(spans)}
    return {"score": "int"}, rows, spans, [{"score": chance.randint(1, sum(widths))} for _ in range(CASES)]


def three_keys(kind_count, size_count, bands):
    kinds, sizes = [f"kind{n}" for n in range(kind_count)], [f"size{n}" for n in range(size_count)]
    keys = [(kind, size, band * 5 + 1, band * 5 + 5) for kind, size, band in product(kinds, sizes, range(bands))]
    rows = [[kind, size, f"{low}-{high}", place] for place, (kind, size, low, high) in enumerate(keys)]
    chance = Random(bands)
    cases = [
        {"kind": chance.choice(kinds), "size": chance.choice(sizes), "level": chance.randint(1, bands * 5)}
        for _ in range(CASES)
    ]
    return {"kind": {"one_of": kinds}, "size": {"one_of": sizes}, "level": "int"}, rows, keys, cases


def write_modules(folder):
    """Build each pack's module, and write what each lookup's rows match and what it is asked."""
    lookups = {
        "short": ranges([5] * 20),
        "long": ranges([5] * 1000),
        "uneven": ranges(Random(1).choices(range(1, 10**6), k=1000)),
        "small_grid": three_keys(5, 2, 5),
        "large_grid": three_keys(10, 10, 10),
    }
    tables = {name: {"by": by, "columns": {"value": "int"}, "rows": rows} for name, (by, rows, *_) in lookups.items()}
    pack = folder / "lookups.yaml"
    pack.write_text(json.dumps({"format": 1, "title": "Lookups", "tables": tables}), encoding="utf-8")
    asked = {name: {"keys": keys, "cases": cases} for name, (*_, keys, cases) in lookups.items()}
    (folder / "lookups.json").write_text(json.dumps(asked), encoding="utf-8")
    for path in (
        pack,
        HERE / "dice.yaml",
        HERE / "rolls.yaml",
        RULES / "prowlers-paragons",
        RULES / "marvel-multiverse",
    ):
        rulec.build(path, out=folder / path.stem, only=["js"])


def node(*arguments):
    return subprocess.run(["node", *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def measure():
    """The work, the peer, and the seconds that each side takes."""
    with TemporaryDirectory() as folder:
        write_modules(Path(folder))
        # The check replaces `Math.random`, so it has a process of its own.
        node(HERE / "javascript" / "check.js", folder)
        yield from json.loads(node(HERE / "javascript" / "run.js", folder))
