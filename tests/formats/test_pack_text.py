"""Whatever an importer finds comes back from the written pack as it was."""

from random import Random

import pytest

from helpers import diagnostics_of, load_text
from rulec.formats.pack.found import Found, FoundRow, FoundTable, InlineDice, Link
from rulec.formats.pack.text import write_pack

BITS = [
    *"-?:,[]{}#&*!|>'\"%@`=~\\$( )\n\t\x07é😀a0",
    ": ",
    " #",
    "$(",
    "$$(",
    "none",
    "null",
    "No",
    "1,000",
    "<<",
    "---",
]


def written(*tables):
    return write_pack([Found(list(tables))], "Tables").text


def rolled(title, *lines, **more):
    rows = [FoundRow([str(key)], cells) for key, cells in enumerate(lines, 1)]
    return FoundTable(title, [""] * len(lines[0]), rows, roll=f"d{len(lines)}", **more)


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("width", [1, 3])
def test_text_stays_text(seed, width):
    random = Random(seed)
    lines = [["".join(random.choices(BITS, k=random.randrange(5))).strip() for _ in range(width)] for _ in range(20)]
    lines.append(["words"] * width)
    text = written(rolled("Things", *lines))
    assert not diagnostics_of(text)
    game = load_text(text).module
    assert [list(vars(game.things(key)).values()) for key in range(1, 22)] == lines


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["+1", "−2", "1,000"], [1, -2, 1000]),
        (["1.5", "—", ""], [1.5, None, None]),
        (["007", "12"], ["007", "12"]),
        (["3/4", "1"], ["3/4", "1"]),
        (["d6", "2d4+1"], ["d6", "2d4+1"]),
    ],
)
def test_a_column_is_typed_only_where_every_cell_agrees(cells, values):
    game = load_text(written(rolled("T", *([cell] for cell in cells)))).module
    assert [game.t(key).result for key in range(1, len(cells) + 1)] == values


def test_links_and_dice_roll_and_other_links_stay_words():
    cell = ["Pay $", InlineDice("1d4"), " for ", Link("b", "Beasts"), " or ", Link("gone", "a $(thing)")]
    game = load_text(written(rolled("A", [cell], ["x"]), rolled("Beasts", ["wolf"], ["bear"], ids=["b"]))).module
    assert game.roll_a(dice=game.Dice.fixed([1, 3, 2])).result == "Pay $3 for bear or a $(thing)"


def test_awkward_titles_get_names_that_work_together():
    titles = ["Loot", "Loot", "roll loot", "LOOT!", "d6", "class", "Dice", "1st", "", "if", "lo_ot", "Größe", "text"]
    text = written(*(rolled(title, ["x"], ["y"]) for title in titles))
    assert not diagnostics_of(text)
    assert len(load_text(text).pack.tables) == len(titles)
