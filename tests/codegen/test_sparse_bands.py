"""Very large tables keep only some bands' rows, and must find the same rows all the same."""

from random import Random

from helpers import load_text


def test_sparse_bands_find_every_row_that_covers_a_value(monkeypatch):
    monkeypatch.setattr("rulec.codegen.plan.lookups._MOST_BITS", 0)
    random = Random(1)
    spans = [sorted(random.sample(range(1, 300), 2)) for _ in range(160)]
    rows = ", ".join(f"[{low}-{high}, {place}]" for place, (low, high) in enumerate(spans))
    program = load_text(f"tables: {{hits: {{by: {{n: int}}, match: all, columns: {{place: int}}, rows: [{rows}]}}}}")
    assert "SparseBands([" in program.source
    for n in range(-1, 302):
        expected = [place for place, (low, high) in enumerate(spans) if low <= n <= high]
        assert [row.place for row in program.module.hits(n)] == expected
