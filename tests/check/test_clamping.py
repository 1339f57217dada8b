"""Clamped tables against brute force: the proof, the module, the printed chances and the exports must all agree."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from helpers import diagnostics_of, load_text
from random_packs import seeds
from rulec.diagnostics import Report
from rulec.formats.export.flat import flatten
from rulec.odds.tables.row_chances import chances_by_row, roll_totals
from rulec.sheets.view.chances import table_chances

VALUES = range(1, 7)
FIRST_ROW_LINE = 9


def random_key(random):
    """Its text, the values that it matches, and the values that it names as ends."""
    low, high = sorted(random.choices(range(2, 6), k=2))
    span = (f"{low}-{high}", set(range(low, high + 1)), {low, high})
    others = [("any", set(VALUES), set()), (f"not {low}", set(VALUES) - {low}, set())]
    return random.choice([span, span, span, (f"{low}, {high}", {low, high}, {low, high}), *others])


def random_rows(random, keys):
    rows = [[random_key(random) for _ in range(keys)] for _ in range(random.randint(1, 6))]
    if random.random() < 0.3:
        rows.append(list(random.choice(rows)))
    if keys > 1 and random.random() < 0.3:
        random.choice(rows)[random.randrange(keys)] = ("otherwise", set(VALUES), set())
    if random.random() < 0.15:
        rows.append([("otherwise", set(VALUES), set())] * keys)
    return rows


def is_fallback(row):
    return any(text == "otherwise" for text, _, _ in row)


def matching(rows, case):
    return [at for at, row in enumerate(rows) if all(n in key[1] for n, key in zip(case, row, strict=True))]


def scan(rows, case, clamp):
    """Every row of the best kind. Keys are moved only if that finds none: as few as possible, and the last first."""
    ends = [[end for row in rows for end in row[axis][2]] for axis in range(len(case))]
    moved = [min(max(n, min(own)), max(own)) if own else n for n, own in zip(case, ends, strict=True)]
    for moves in sorted(product([False, clamp], repeat=len(case)), key=lambda moves: (sum(moves), moves)):
        if found := matching(rows, [new if move else old for old, new, move in zip(case, moved, moves, strict=True)]):
            return [at for at in found if not is_fallback(rows[at])] or found
    return []


@pytest.mark.parametrize("seed", seeds(300))
def test_every_output_finds_the_rows_of_a_scan(seed):
    random = Random(seed)
    keys, match, clamp = random.randint(1, 3), random.choice(["one", "first", "first", "all"]), random.random() < 0.85
    rows = random_rows(random, keys)
    by = ", ".join(f"k{axis}: 1..6" for axis in range(1, keys))
    head = ["roll: d6", f"by: {{{by}}}" if by else "title: T", f"match: {match}", "columns: {n: int}"]
    head += [f"outside: {'clamp' if clamp else 'error'}", "rows:"]
    lines = [*head, *(f"  - {[*(key[0] for key in row), at]}" for at, row in enumerate(rows))]
    text = "tables:\n  t:\n" + "".join(f"    {line}\n" for line in lines)
    cases = list(product(VALUES, repeat=keys))
    wanted = {case: scan(rows, case, clamp)[: None if match == "all" else 1] for case in cases}

    messages = diagnostics_of(text)
    has_gap = match != "all" and not all(wanted.values())
    has_overlap = match == "one" and any(sum(not is_fallback(rows[at]) for at in matching(rows, c)) > 1 for c in cases)
    errors = {each.code for each in messages if each.severity == "error"}
    assert errors == {code for code, is_there in (("gap", has_gap), ("overlap", has_overlap)) if is_there}
    if match != "all" and not has_overlap:
        dead = {each.span.line - FIRST_ROW_LINE for each in messages if each.code == "unreachable"}
        assert dead == set(range(len(rows))) - {at for found in wanted.values() for at in found}
    if errors:
        return

    program = load_text(text)
    for case in cases:
        found = program.module.t(*case)
        assert [row.n for row in (found if match == "all" else [found])] == wanted[case], case

    table, others = program.pack.tables["t"], list(product(VALUES, repeat=keys - 1))
    rolls = {
        rest: [frozenset(roll for roll in VALUES if at in wanted[roll, *rest]) for at in range(len(rows))]
        for rest in others
    }
    for at, chance in enumerate(chances_by_row(table, roll_totals(program, table, table.roll))):
        fitting = [rest for rest in others if all(n in key[1] for n, key in zip(rest, rows[at][1:], strict=True))]
        chances = {Fraction(len(rolls[rest][at]), 6) for rest in fitting}
        assert chance == (chances.pop() if len(chances) == 1 else None)

    exported = {
        tuple(
            frozenset(roll for row in flat.rows if row.index == at for roll in range(row.low, row.high + 1))
            for at in range(len(rows))
        )
        for flat in flatten(program, Report())
    }
    assert exported == {tuple(each) for each in rolls.values() if any(each)}


CRITS = "roll: d20, by: {keen: bool}, match: first, rows: [[19-20, yes, Crit], [20, no, Crit], [any, any, Normal]]"
GRID = "roll: d20, by: {level: int}, across: [1, 2], rows: {19-20: [Crit, Big], otherwise: [Normal, Fair]}"


@pytest.mark.parametrize(
    ("table", "keys", "result"),
    [
        (CRITS, (3, True), "Normal"),
        (CRITS, (19, True), "Crit"),
        (CRITS, (25, False), "Normal"),
        ("roll: d20, rows: {19-20: Crit, otherwise: Normal}", (3,), "Normal"),
        ("roll: d20, rows: {20: Crit, not 20: Normal}", (21,), "Normal"),
        (GRID, (3, 9), "Fair"),
        (GRID, (20, 9), "Big"),
        ("by: {n: int or none}, rows: {'none, 1-3': Low, 4-6: High}", (0,), "Low"),
        ("by: {n: number}, rows: {1 to 2: Low, over 2: High}", (0.5,), "Low"),
    ],
)
def test_only_what_no_row_matches_is_clamped(table, keys, result):
    assert load_text(f"tables:\n  t: {{outside: clamp, {table}}}").module.t(*keys).result == result


def test_rows_beyond_the_cut_off_of_explosions_are_still_possible():
    program = load_text("tables: {t: {roll: d6!, modifier: -1..0, rows: {0: a, 1-99: b, 100+: c}}}")
    assert table_chances(program, program.pack.tables["t"]).cells == ("—", ">99.9%", "<0.1%")
