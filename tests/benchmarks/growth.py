"""How the time and memory of a whole process grow when its input is ten times as large."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from builds import COLUMNS, ROWS, Cost, build, cells, one_key, ranges, run, write

TURNS = 2


def rule(number):
    return (
        f"  attack{number}:\n    inputs: {{skill: int, armour: int}}\n"
        f"    steps:\n      total: 3d6 + skill\n      margin: total - armour - {number}\n"
        "    returns: if margin > 0 then max(1, margin * 2) else 0\n"
    )


def three_keys(rows):
    """The first key has a range of its own for every four rows."""
    lines = (
        f"      - [{row // 4 * 10 + 1}-{row // 4 * 10 + 10}, {('1-5', '6-10')[row % 2]}, "
        f"{('no', 'yes')[row // 2 % 2]}, {cells(row)}]\n"
        for row in range(rows)
    )
    return {"game": f"tables:\n  loot:\n    by: {{total: int, level: int, magic: bool}}\n{COLUMNS}{''.join(lines)}"}


def tables(count):
    return {"game": "tables:\n" + "".join(ranges(20, f"loot{number}") for number in range(count))}


def rules(count):
    return {"game": "rules:\n" + "".join(map(rule, range(count)))}


def packs(count):
    return {f"game{number}": tables(10)["game"] + rules(10)["game"] for number in range(count)}


def building(make, count, formats="python"):
    with TemporaryDirectory() as temporary:
        write(Path(temporary), make(count))
        return min(build(temporary, turn, formats) for turn in range(TURNS))


def markdown_table(number):
    rows = "".join(f"| {roll} | Find {roll} of hoard {number} |\n" for roll in range(1, 17))
    return f"## Hoard {number}\n\n| d20 | Find |\n|---|---|\n{rows}| 17–20 | Nothing |\n\n"


def importing(count):
    """Tables of 17 rows, imported from Markdown and built to Python."""
    with TemporaryDirectory() as temporary:
        Path(temporary, "hoards.md").write_text("".join(map(markdown_table, range(count))), encoding="utf-8")
        imported = run(temporary, "-m", "rulec", "import", "hoards.md", "--out", "rules/hoards.yaml")
        built = build(temporary, 0)
    return Cost(imported.seconds + built.seconds, max(imported.megabytes, built.megabytes))


def book_table(number):
    """A table of 150 rows, in one of four layouts."""
    layouts = [
        ("d300 | Find | Value", lambda row: f"{2 * row + 1}–{2 * row + 2} | Find {row} | {row * 25:,}"),
        ("d30 | d10 | Find", lambda row: f"{row // 5 + 1} | {row % 5 * 2 + 1}–{row % 5 * 2 + 2} | Find {row}"),
        ("Depth | Find | Value", lambda row: f"{10 * row + 1}–{10 * row + 10} ft | Find {row} | {row}"),
        ("Find | Chance | Value", lambda row: f"Find {row} | {('0.5%', '1%')[row % 3 // 2]} | {row}"),
    ]
    header, cells_of = layouts[number % len(layouts)]
    rows = "".join(f"| {cells_of(row)} |\n" for row in range(150))
    return f"## Hoard {number}\n\n| {header} |\n|---|---|---|\n{rows}\n"


def importing_a_book(count):
    with TemporaryDirectory() as temporary:
        Path(temporary, "book.md").write_text("".join(map(book_table, range(count))), encoding="utf-8")
        return run(temporary, "-m", "rulec", "import", "book.md", "--out", "rules/book.yaml")


GROWTH = {
    "rows, one key": (partial(building, one_key), ROWS),
    "rows, three keys": (partial(building, three_keys), ROWS),
    "tables": (partial(building, tables), 100),
    "rules": (partial(building, rules), 100),
    "packs": (partial(building, packs), 10),
    "rows, as a PDF": (partial(building, one_key, formats="pdf"), 1000),
    "tables, imported and built": (importing, 300),
    "tables of 150 rows, imported": (importing_a_book, 200),
}


def measure():
    """What is multiplied by ten, and the cost before and after."""
    for what, (cost, count) in GROWTH.items():
        yield f"{count:,} → {count * 10:,} {what}", cost(count), cost(count * 10)
