"""Decks of cards, read back and cut out along their marks."""

import random

import pytest

from helpers import first_sheet
from rulec.diagnostics import Report
from rulec.project.pdf.typeset import typeset
from rulec.sheets.render import render_sheets
from sheets.reading_back import TRICKY, Page, assert_legible, ink, opened, pack_of, squeezed

HERBS = {
    "title": "Herbs",
    "columns": {"cost": "int", "effect": "text"},
    "rows": {"Sage": [2, "Calms"], "Rue": [0, ""]},
}


def deck_of(table, licence="CC0", **sheet):
    sheets = {"deck": {"layout": "cards", "show": ["t"], **sheet}}
    return pack_of(credit="By us.", license=licence, tables={"t": table}, sheets=sheets)


def printed(program, report=None):
    own = Report()
    data = typeset(render_sheets(program, {"pdf"}, None, own)["deck.pdf"], report or own)
    own.raise_errors()
    return opened(data)


def cuts(page):
    marks = [
        line for line in page.lines if line["linewidth"] == pytest.approx(0.4) and line["width"] + line["height"] < 8
    ]
    xs = sorted({round(line["x0"], 1) for line in marks if line["height"] > 1})
    return xs, sorted({round(line["top"], 1) for line in marks if line["width"] > 1})


def cut_out(pdf):
    """What is left on each card after a cut that strays by 7 pt."""
    for page in pdf.pages:
        xs, ys = cuts(page)
        boxes = [
            (xs[x] + 7, ys[y] + 7, xs[x + 1] - 7, ys[y + 1] - 7) for y in range(len(ys) - 1) for x in range(len(xs) - 1)
        ]
        yield from filter(None, (ink(page.within_bbox(box)) for box in boxes))


def test_each_row_is_a_card_without_its_empty_cells_and_notes_get_their_own():
    cards = first_sheet(deck_of({**HERBS, "notes": ["Dry first."]})).deck
    assert [
        (card.kicker, card.title, [(line.label, line.text) for line in card.steps], card.notes) for card in cards
    ] == [
        ("", "Herbs", [], ("Dry first.",)),
        ("Herbs", "Sage", [("Cost:", "2"), ("Effect:", "Calms")], ()),
        ("Herbs", "Rue", [("Cost:", "0")], ()),
    ]


def test_a_rolled_row_is_headed_by_its_name_or_else_its_table():
    named = {"roll": "d6", "columns": {"name": "text"}, "rows": {"1-2": "Imp", "3-6": "Orc"}}
    assert [card.title for card in first_sheet(deck_of(named)).deck] == ["Imp", "Orc"]
    nameless = first_sheet(deck_of({"rows": ["a " * 30, "b " * 30]})).deck
    assert [(card.title, card.card.key) for card in nameless] == [("T", "d2: 1"), ("T", "d2: 2")]


def test_the_web_shows_the_same_cards():
    files = render_sheets(deck_of(HERBS), {"html", "md"}, None, Report())
    assert Page(files["deck.html"]).tags.count("article") == 2
    assert files["deck.md"].count("*Herbs*") == 2 and "**Effect:** Calms" in files["deck.md"]


@pytest.mark.parametrize(
    ("sheet", "size", "across", "down"),
    [
        ({}, (180, 252), 4, 2),
        ({"orientation": "portrait"}, (180, 252), 3, 2),
        ({"paper": "a4"}, (180, 252), 3, 3),
        ({"card": "index"}, (360, 216), 2, 2),
        ({"card": "2 x 2 in"}, (144, 144), 4, 5),
    ],
)
def test_cards_are_their_true_size_and_centred_with_the_credit_below(sheet, size, across, down):
    (page,) = printed(deck_of(HERBS, **sheet)).pages
    for marks, count, side, whole in zip(cuts(page), (across, down), size, (page.width, page.height), strict=True):
        assert marks == pytest.approx([whole / 2 + (at - count / 2) * side for at in range(count + 1)], abs=0.1)
    assert "Byus.CC0" in ink(page.within_bbox((0, cuts(page)[1][-1] + 9, page.width, page.height)))


@pytest.mark.parametrize(("seed", "card", "columns"), [(1, "poker", 1), (2, "poker", 4), (3, "index", 5)])
def test_every_cell_is_inside_its_own_card(seed, card, columns):
    draw = random.Random(seed)

    def words(most):
        lengths = draw.choices([3, 6, 9, 20, 45], k=draw.randint(1, most))
        return " ".join("".join(draw.choices("WMmnoil", k=length)) for length in lengths)

    rows = {f"R{n}{words(1)}": [words(2) for _ in range(columns)] for n in range(10)}
    pdf = printed(deck_of({"columns": {f"c{n}": "text" for n in range(columns)}, "rows": rows}, card=card))
    for face, (name, cells) in zip(cut_out(pdf), rows.items(), strict=True):
        assert [text for text in (name, *cells) if squeezed(text) not in face] == []
    assert_legible(pdf)


def test_text_stays_text():
    for face, text in zip(cut_out(printed(deck_of({"rows": TRICKY}))), TRICKY, strict=True):
        assert face.endswith(squeezed(text))


def test_a_card_that_its_title_fills_is_named():
    rows = {"Sage": [1, "Calms"], "Rue" + " rue" * 150: [1, "Stings"]}
    report = Report()
    (page,) = printed(deck_of({**HERBS, "rows": rows}), report).pages
    (error,) = report.diagnostics
    assert "Calms" in ink(page) and error.code == "overfull" and error.message.startswith("the card `Rue rue")


def test_a_card_as_big_as_the_paper_is_a_page_and_the_licence_follows():
    pdf = printed(deck_of(HERBS, "Share this. " * 90, card="index", paper="index"))
    assert {(page.width, page.height) for page in pdf.pages} == {(360, 216)}
    assert "Sage" in ink(pdf.pages[0]) and "Rue" in ink(pdf.pages[1])
    assert ink(*pdf.pages[2:]).count("Sharethis.") == 90
