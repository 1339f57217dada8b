"""How a handout fills its pages."""

import re

import pytest

from sheets.reading_back import assert_legible, ink
from sheets.test_sheet_formats import pack_of, pdf_of


def handout(panel, **parts):
    return pack_of(sheets={"reference": {"layout": "handout", "panels": [{"title": "Part", **panel}]}}, **parts)


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_a_section_has_its_prose_and_as_many_even_columns_as_it_asks(columns):
    show = [{"text": f"Saying{n}."} for n in range(6)]
    (page,) = pdf_of(handout({"about": "Read me.", "columns": columns, "show": show})).pages
    lefts = [round(word["x0"]) for word in page.search("Saying")]
    assert [lefts.count(left) for left in set(lefts)] == [6 // columns] * columns
    assert "PartReadme.Saying0." in ink(page)


def test_no_column_is_blank_before_a_wide_table():
    wide = {"columns": {f"column_{letter}": "int" for letter in "abcdefgh"}, "rows": {"x": [0] * 8}}
    (page,) = pdf_of(handout({"show": [{"text": "word " * 60}, "t"]}, tables={"t": wide})).pages
    assert max(word["x1"] for word in page.search("word")) > 0.85 * page.width


@pytest.mark.parametrize("paper", ["a4", "a5", "poker", "index", "2 x 2 in"])
def test_every_paper_holds_every_row(paper):
    rows = [f"item{n}." for n in range(40)]
    panel = {"about": "Read me.", "columns": 3, "show": [{"text": "Hello."}, "t"]}
    pdf = pdf_of(handout(panel, credit="By us.", tables={"t": {"rows": rows}}), paper)
    assert [row for row in rows if ink(*pdf.pages).count(row) != 1] == []
    assert_legible(pdf)


@pytest.mark.parametrize("notes", [20, 28])
def test_a_short_table_stays_whole_however_long_its_entry(notes):
    table = {
        "about": "Read me.\n" * notes,
        "notes": ["Mind."] * notes,
        "rows": [f"{n} is a long item." * 2 for n in range(16)],
    }
    pdf = pdf_of(handout({"show": ["t"]}, tables={"t": table}))
    found = [(page.page_number, word["x0"] > page.width / 2) for page in pdf.pages for word in page.search("long")]
    assert len(found) == 32
    assert len(set(found)) == 1


def test_contents_of_several_pages_read_in_order_a_page_at_a_time():
    pdf = pdf_of(handout({"show": [{"title": f"Topic{n}", "text": "Hm."} for n in range(110)]}), "a5")
    listed = [[int(n) for n in re.findall(r"Topic(\d+)\.{3}", ink(page))] for page in pdf.pages[:2]]
    assert listed[1] and listed[0] + listed[1] == list(range(110))
    assert "Topic0Hm." in ink(pdf.pages[1])
    assert_legible(pdf)
