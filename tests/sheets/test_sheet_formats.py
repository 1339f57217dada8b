"""Each format, read back as its reader would."""

import random
import re

import pytest
from markdown_it import MarkdownIt

import rulec
from helpers import ROOT, first_sheet, load_text
from rulec.check.definitions import File, PackFiles
from rulec.diagnostics import Report
from rulec.pipeline import compile_pack
from rulec.project.pdf.typeset import fingerprint, typeset
from rulec.sheets.render import render_sheets
from rulec.sheets.view.parts import PictureCell
from sheets.reading_back import TRICKY, Page, assert_legible, ink, opened, pack_of, squeezed


def rendered(program, suffix, paper=None):
    return render_sheets(program, {suffix}, paper, Report())[f"reference.{suffix}"]


def pdf_of(program, paper=None):
    report = Report()
    data = typeset(rendered(program, "pdf", paper), report)
    report.raise_errors()
    return opened(data)


def page_of(program, suffix):
    text = rendered(program, suffix)
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text) if suffix == "md" else text)


def saying(text):
    table = {"title": text, "about": text, "notes": [text], "columns": {"c": {"type": "text", "label": text}}}
    return pack_of(title=text, credit=text, tables={"t": {**table, "rows": [text, "plain"]}})


@pytest.mark.parametrize("text", TRICKY)
def test_text_stays_text_in_the_pdf(text):
    assert ink(*pdf_of(saying(text)).pages).count(squeezed(text)) == 7


@pytest.mark.parametrize("suffix", ["html", "md"])
@pytest.mark.parametrize("text", TRICKY)
def test_text_stays_text_on_the_web(text, suffix):
    page = page_of(saying(text), suffix)
    assert page.tags == page_of(saying("plain"), suffix).tags
    assert page.texts.count(text) == 8  # The contents name the table once more.


def test_a_long_narrow_list_folds_and_keeps_every_row_under_a_header():
    rows = [f"item{n}." for n in range(250)]
    pdf = pdf_of(pack_of(credit="By us.", license="CC0", tables={"t": {"rows": rows, "notes": ["Last word."]}}))
    assert re.findall(r"item\d+\.", ink(*pdf.pages)) == rows
    assert re.search(r"item249\.•Forad250,.*•Lastword\.", ink(pdf.pages[-1]))
    for page in pdf.pages:
        assert ink(page).count("d250Result") == len({round(word["x0"]) for word in page.search("item")}) > 2
        assert "Byus.CC0" in ink(page)
    assert_legible(pdf)


def test_short_tables_stay_whole_and_the_contents_and_bookmarks_find_them():
    names = [f"table{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    pdf = pdf_of(pack_of(tables={name: {"rows": [f"{name}-{n}" for n in range(9)]} for name in names}))
    assert len(pdf.pages) > 2
    assert [title for _, title, *_ in pdf.doc.get_outlines()] == [name.title() for name in names]
    for name in names:
        words = [word for page in pdf.pages for word in page.search(f"{name}-")]
        (page,) = [page for page in pdf.pages if f"{name}-" in ink(page)]
        assert len(words) == 9 and len({round(word["x0"]) for word in words}) == 1
        assert re.search(rf"{name.title()}\.+{page.page_number}", ink(pdf.pages[0]))


def test_a_cell_taller_than_the_page_loses_nothing():
    words = [f"w{n}." for n in range(900)]
    pdf = pdf_of(pack_of(tables={"t": {"rows": ["a", " ".join(words)]}}), "a5")
    assert re.findall(r"w\d+\.", ink(*pdf.pages)) == words
    assert_legible(pdf)


@pytest.mark.parametrize(("columns", "paper"), [(1, "letter"), (3, "a4"), (8, "letter"), (30, "a4"), (4, "poker")])
def test_long_words_and_many_columns_never_overprint(columns, paper):
    draw = random.Random(columns)

    def word():
        return "".join(draw.choices("WMmnoil", k=draw.choice([4, 6, 9, 18, 45])))

    rows = {f"row{n}": [f"{word()} {word()}" for _ in range(columns)] for n in range(4)}
    table = {"title": "W" * 60, "about": "m" * 90, "columns": {f"c{n}": "text" for n in range(columns)}, "rows": rows}
    pdf = pdf_of(pack_of(tables={"t": table}), paper)
    printed = ink(*pdf.pages)
    assert [cell for row in rows.values() for cell in row if squeezed(cell) not in printed] == []
    assert_legible(pdf)


def test_numbers_align_right_and_a_wide_table_spans_the_page():
    columns = {f"column_{letter}": "int" for letter in "abcdefgh"}
    (page,) = pdf_of(
        pack_of(tables={"t": {"columns": columns, "rows": {"x": [0] * 7 + [-7], "y": [0] * 7 + [1234]}}})
    ).pages
    (short,), (long,) = page.search("−7"), page.search("1234")
    assert short["x1"] == pytest.approx(long["x1"], abs=0.1)
    assert long["x1"] > 0.9 * page.width


def test_a_licence_too_long_for_the_footer_prints_once():
    pdf = pdf_of(pack_of(license="You may share this. " * 200, tables={"t": {"rows": ["a", "b"]}}))
    assert ink(*pdf.pages).count("Youmaysharethis.") == 200
    assert_legible(pdf)


@pytest.mark.parametrize(
    ("table", "char", "message"),
    [
        (
            "{rows: [plain, a 龍 here]}",
            "龍",
            "`龍` (U+9F8D cjk unified ideograph-9f8d), in row `2`, column `result` of `t`",
        ),
        ("{rows: [é, b], notes: [Roll 🎲]}", "🎲", "`🎲` (U+1F3B2 game die), in `T`"),
    ],
)
def test_a_character_that_no_font_has_is_an_error_at_its_place(table, char, message):
    program, report = load_text(f"tables:\n  t: {table}"), Report()
    assert typeset(rendered(program, "pdf"), report) == b""
    (error,) = report.diagnostics
    assert (error.code, error.message) == ("font", f"no font can print {message}")
    assert error.span.source.text[error.span.start : error.span.end] == char
    assert char in rendered(program, "html") and char in rendered(program, "md")


def test_the_pdf_depends_only_on_its_source():
    source = rendered(saying("Ωμέγα ≥ Я"), "pdf")
    data = typeset(source, Report())
    assert data == typeset(source, Report())
    assert not {"CreationDate", "ModDate"} & set(opened(data).metadata)
    assert all("SourceSans3" in char["fontname"] for char in opened(data).chars)
    assert fingerprint(source) == fingerprint(rendered(saying("Ωμέγα ≥ Я"), "pdf"))
    assert fingerprint(source) != fingerprint(rendered(saying("Ωμέγα ≥ Я"), "pdf", "a4"))


def test_files_become_sections_and_every_link_has_a_target():
    files = [
        File("pack.yaml", b"format: 1\ntitle: G\noptions: {fee: {type: int, default: 5, about: Paid daily.}}"),
        File("10-towns.yaml", b"tables: {inns: {rows: [a, b]}}"),
        File("2-wild-places.yaml", b"rules: {toll: {formula: fee}}\ntables: {wild_places: {rows: [a, b]}}"),
    ]
    program = compile_pack(PackFiles("game", files), Report())
    sections = first_sheet(program).sections
    assert [(each.title, [entry.title for entry in each.entries]) for each in sections] == [
        ("Wild places", ["Toll", "Wild places"]),
        ("Towns", ["Inns"]),
        ("Appendix", ["Options"]),
    ]
    assert sections[-1].entries[0].table.rows == (("Fee", "5", "Paid daily."),)
    attributes = page_of(program, "html").attributes
    links = [value for name, value in attributes if name in ("href", "src")]
    ids = [f"#{value}" for name, value in attributes if name == "id"]
    assert ids == [*links, "#play-description", "#play-worker"]
    assert links[:3] == ["#wild-places", "#toll", "#wild-places-1"]
    assert ink(*pdf_of(program).pages).count("Wildplaces") == 2


@pytest.mark.parametrize("folder", sorted(ROOT.glob("rules/*/")), ids=lambda folder: folder.name)
def test_every_cell_of_a_bundled_game_is_printed(folder):
    program = rulec.load(folder).program
    pdf = pdf_of(program)
    printed = ink(*pdf.pages)
    for entry in rendered(program, "pdf").sheet.entries:
        rows = entry.table.rows if entry.table else ()
        # A cell that rolls on another table gains a page number, which has tests of its own.
        pointing = {pointer.row for pointer in entry.table.pointers} if entry.table else ()
        lines = [[cell for cell in row if not isinstance(cell, PictureCell)] for row in rows]
        for text in (*entry.about, *entry.notes, *("".join(row) for at, row in enumerate(lines) if at not in pointing)):
            assert squeezed(text) in printed
    assert_legible(pdf)


def test_a_pack_with_nothing_in_it_prints_its_title():
    program = pack_of(title="Bare")
    assert "Bare" in ink(*pdf_of(program).pages)
    assert rendered(program, "md") == "# Bare\n"
