"""The interval proofs against brute force over every combination of keys."""

import re
from itertools import product
from random import Random

import pytest

from helpers import diagnostics_of

SIZE = 5
EVERY = set(range(1, SIZE + 1))
FIRST_ROW_LINE = 6


def random_key(random):
    low, high = sorted(random.choices(range(1, SIZE + 1), k=2))
    return random.choice(
        [
            (f"{low}-{high}", set(range(low, high + 1))),
            (f"{low}-{high}", set(range(low, high + 1))),
            (f"{low}, {high}", {low, high}),
            (f"not {low}", EVERY - {low}),
            ("any", EVERY),
        ]
    )


def tiling(random, box):
    """Rows that cover the box exactly."""
    axis = random.randrange(len(box))
    low, high = box[axis]
    if low == high or random.random() < 0.25:
        return [[(f"{low}-{high}", set(range(low, high + 1))) for low, high in box]]
    cut = random.randrange(low, high)
    halves = ([*box[:axis], half, *box[axis + 1 :]] for half in ((low, cut), (cut + 1, high)))
    return [row for half in halves for row in tiling(random, half)]


def cases_in(message, keys):
    """Every combination that a message names."""
    axes = []
    for key in range(keys):
        phrase = re.search(rf"`k{key}` = ((?:\d(?:–\d)?(?:, | or )?)+)", message)[1]
        runs = re.findall(r"(\d)(?:–(\d))?", phrase)
        axes.append([n for low, high in runs for n in range(int(low), int(high or low) + 1)])
    return set(product(*axes))


@pytest.mark.parametrize("in_parts", [False, True])
@pytest.mark.parametrize("seed", range(150))
def test_random_tables_get_the_faults_that_brute_force_finds(seed, in_parts, monkeypatch):
    if in_parts:
        monkeypatch.setattr("rulec.check.tables.partition._BOXES_AT_ONCE", 1)
    random = Random(seed)
    keys, match = random.randint(1, 3), random.choice(["one", "one", "first"])
    rows = tiling(random, [(1, SIZE)] * keys)
    for _ in range(random.randrange(3)):
        rows[random.randrange(len(rows))] = [random_key(random) for _ in range(keys)]
    by = ", ".join(f"k{key}: 1..{SIZE}" for key in range(keys))
    lines = "".join(f"      - {[*(text for text, _ in row), 'x']}\n" for row in rows)
    found = diagnostics_of(f"tables:\n  t:\n    by: {{{by}}}\n    match: {match}\n    rows:\n{lines}")
    covering = {
        case: [at for at, row in enumerate(rows) if all(n in values for n, (_, values) in zip(case, row, strict=True))]
        for case in product(EVERY, repeat=keys)
    }
    gaps, overlaps, dead = ([each for each in found if each.code == code] for code in ("gap", "overlap", "unreachable"))

    assert len(found) == len(gaps + overlaps + dead)
    assert {case for gap in gaps for case in cases_in(gap.message, keys)} == {c for c in covering if not covering[c]}
    assert bool(overlaps) == (match == "one" and any(len(each) > 1 for each in covering.values()))
    for overlap in overlaps:
        pair = {span.line - FIRST_ROW_LINE for span in (overlap.span, overlap.marks[0].span)}
        assert all(pair <= set(covering[case]) for case in cases_in(overlap.message, keys))
    if not overlaps:
        chosen = {each[0] for each in covering.values() if each}
        assert {each.span.line - FIRST_ROW_LINE for each in dead} == set(range(len(rows))) - chosen


def test_a_billion_values_are_not_listed():
    (found,) = diagnostics_of("""
        tables:
          t:
            by: {a: 1..1000000000, b: 1..1000000000}
            rows: [[1-499999999, any, x], [500000001+, any, y], [500000000, 2+, z]]
    """)
    assert found.message == "no row of `t` covers `a` = 500000000 with `b` = 1"


def test_a_gap_is_not_described_by_a_row_that_can_never_be_chosen():
    gap, _ = diagnostics_of("tables:\n  t: {by: {height: {type: int, min: 0}}, rows: {1-10: low, -5: pit}}")
    assert (gap.code, gap.span.text, gap.label) == ("gap", "1-10", "this is the first row")
