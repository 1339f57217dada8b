"""For random tables that roll on each other in loops, the odds are those of a direct calculation in floats."""

from random import Random

import pytest

from helpers import load_text
from random_packs import as_yaml, seeds
from rulec.api import LoadedPack

NAMES = ("north", "south", "west")
WORDS = ("a", "b", "ab", "aa", "bab", "abab")


def random_rows(random):
    """A row is a list of pieces, each a word or the name of a table. Most rows end, so that the loops do."""
    ending = [[random.choice("ab")] for _ in range(random.randint(4, 6))]
    shapes = [[NAMES], [NAMES], ["ab", NAMES], [NAMES, NAMES]]
    return ending + [[random.choice(piece) for piece in random.choice(shapes)] for _ in range(random.randint(1, 2))]


def chance_of(pieces, word, known):
    """The chance that the pieces spell the word, by trying every place at which the first could end."""
    if not pieces:
        return float(not word)
    first, *rest = pieces
    starts = ((word[:cut], word[cut:]) for cut in range(1, len(word) + 1))
    return sum(
        (known.get((first, head), 0) if first in NAMES else head == first) * chance_of(rest, tail, known)
        for head, tail in starts
    )


@pytest.mark.parametrize("seed", seeds(12))
def test_the_chance_of_a_text_is_solved(seed):
    random = Random(seed)
    rows = {name: random_rows(random) for name in NAMES}
    known = {}
    parts = {word[start:end] for word in WORDS for end in range(len(word) + 1) for start in range(end)}
    for _ in range(60):
        known = {
            (name, part): sum(chance_of(row, part, known) for row in rows[name]) / len(rows[name])
            for name in NAMES
            for part in parts
        }
    tables = {
        name: {"rows": ["".join(f"$(roll({piece}))" if piece in NAMES else piece for piece in row) for row in own]}
        for name, own in rows.items()
    }
    pack = LoadedPack(load_text(as_yaml({"tables": tables})), ())
    for word in WORDS:
        odds = pack.odds("north", of=f'result == "{word}"')
        # Where rows roll twice, the odds may be cut off, and must then say so.
        assert odds.exact or any(set(row) <= set(NAMES) and len(row) == 2 for own in rows.values() for row in own)
        allowed = 1e-12 if odds.exact else 1e-3
        assert float(odds.outcomes.get(True, 0)) == pytest.approx(known["north", word], abs=allowed)
        assert not odds.errors
