from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import yaml
from openpyxl import Workbook

from helpers import run_cli
from rulec.formats.workbook.number_formats import shown_number

WEATHER = [["d6", "Result"], ["1-5", "Fog"], [6.0, "Sun"]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book, *changes):
    """Each change replaces some bytes in the first sheet, to give what openpyxl would not write."""
    plain, changed = BytesIO(), BytesIO()
    book.save(plain)
    with ZipFile(plain) as before, ZipFile(changed, "w", ZIP_DEFLATED) as after:
        for name in before.namelist():
            data = before.read(name)
            for old, new in changes if name == SHEET else ():
                assert old in data
                data = data.replace(old, new)
            after.writestr(name, data)
    return changed.getvalue()


@pytest.fixture
def bring(tmp_path):
    def run(data):
        path = tmp_path / "book.xlsx"
        path.write_bytes(data if isinstance(data, bytes) else saved(data))
        return run_cli("import", path)

    return run


def rows_of(result):
    assert result.exit_code == 0, result.stderr
    tables = yaml.load(result.stdout.replace("–", "-"), yaml.BaseLoader)["tables"]
    return {name: table["rows"] for name, table in tables.items()}


def test_each_visible_sheet_is_a_table(bring):
    book = workbook(Weather=WEATHER, Empty=[], Loot=[["Rope"], ["Lamp"]], Drafts=WEATHER)
    book["Drafts"].sheet_state = "hidden"
    result = bring(book)
    assert rows_of(result) == {"weather": {"1-5": "Fog", "6": "Sun"}, "loot": ["Rope", "Lamp"]}
    assert "`Drafts` is hidden" in result.stderr


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (1.0, "General", "1"),
        (0.1 + 0.2, "General", "0.3"),
        (1e20, "0.00E+00", "100000000000000000000"),
        (0.07, "0%", "7%"),
        (0.125, "0%", "12.5%"),
        (1 / 3, "0.0%", "33.3%"),
        (0, "00", "00"),
        (1200, "#,##0.00", "1200"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (1.5, "# ?/?", "1 1/2"),
        (5, '0" gp"', "5 gp"),
        (5, '0"%"', "5%"),
        (5, "[$€-407]0", "€5"),
        (5, "@", "5"),
    ],
)
def test_numbers_read_as_they_are_shown(value, number_format, shown):
    assert shown_number(value, number_format) == shown


def test_a_merged_cell_counts_in_each_row_and_a_title_once(bring):
    book = workbook(Weather=[["Weather"], ["d2", "Sky", "Wind"], [1, "Fog", "Calm"], [2, "Sun"]])
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("C3:C4")
    assert rows_of(bring(book)) == {"weather": {"1": ["Fog", "Calm"], "2": ["Sun", "Calm"]}}


def test_a_formula_gives_its_saved_value(bring):
    book = workbook(Weather=[["d2", "Result"], [1, "Fog"], ["=A2+1", "Sun"]])
    data = saved(book, (b"</f><v />", b"</f><v>2</v>"))
    assert rows_of(bring(data)) == {"weather": {"1": "Fog", "2": "Sun"}}


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ([datetime(2024, 1, 2), "Fog"], "cell A2 holds a date: a spreadsheet turned a range such as `1-2` into a date"),
        (["1-2", "=1+1"], "cell B2 has a formula with no saved value"),
        (["1-2", "#REF!"], "cell B2 shows the error `#REF!`"),
    ],
)
def test_a_spoilt_cell_is_named(bring, row, words):
    result = bring(workbook(Weather=[["d6", "Result"], row, ["3-6", "Sun"]]))
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr
    assert "book.xlsx[Weather]:2:" in result.stderr


def test_a_date_among_the_results_is_kept_and_mentioned(bring):
    result = bring(workbook(Days=[["d2", "Result"], [1, datetime(2024, 1, 2)], [2, "Never"]]))
    assert rows_of(result) == {"days": {"1": "2024-01-02", "2": "Never"}}
    assert "cell B2 holds a date" in result.stderr


def test_claimed_dimensions_do_not_matter(bring):
    for claim in (b"A1:XFD1048576", b"A1:A1"):
        data = saved(workbook(Weather=WEATHER), (b"A1:B3", claim))
        assert rows_of(bring(data)) == {"weather": {"1-5": "Fog", "6": "Sun"}}


def scattered():
    book = workbook(Wide=[])
    for at in range(1, 1600):
        book.active.cell(at, at, "x")
    return book


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"d6,Result\n", "damaged"),
        (lambda: saved(workbook(A=WEATHER))[:-200], "damaged"),
        (lambda: saved(workbook(A=WEATHER), (b"</sheetData>", b"")), "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "password"),
        (lambda: saved(workbook(A=WEATHER), (b"<sheetData>", b"<sheetData>" + b" " * 2**25)), "unpacks to more"),
        (lambda: saved(workbook(A=WEATHER), (b'r="A3"', b'r="A99999999999"')), "1,048,576 rows"),
        (scattered, "2,000,000 cells"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused(bring, make, words):
    result = bring(make())
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr


def test_numbers_stored_as_text_may_have_decimal_commas(bring):
    book = workbook(Loads=[["d3", "Load"], [1, "1,5"], [2, 1.125], [3, "'1,5"]])
    assert rows_of(bring(book)) == {"loads": {"1": "1.5", "2": "1.125", "3": "1,5"}}
