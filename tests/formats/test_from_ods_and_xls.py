import struct
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlwt
import yaml

from helpers import run_cli

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "style", "table", "text")
)
HIDDEN = '<style:style style:name="off"><style:table-properties table:display="false"/></style:style>'


def cell(text, attributes=""):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def row(*cells, times=1):
    cells = "".join(each if each.startswith("<table:") else cell(each) for each in cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(*rows, before="", manifest=""):
    content = (
        f"{before}<office:document-content {SPACES}><office:automatic-styles>{HIDDEN}</office:automatic-styles>"
        f'<office:body><office:spreadsheet><table:table table:name="Weather">{"".join(rows)}</table:table>'
        f'<table:table table:name="Drafts" table:style-name="off">{row("Rope")}{row("Lamp")}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", content)
        archive.writestr("META-INF/manifest.xml", manifest)
    return data.getvalue()


def xls(*rows, merged=(), number_format="General"):
    book, data = xlwt.Workbook(), BytesIO()
    sheet = book.add_sheet("Weather")
    for down, cells in enumerate(rows):
        for across, value in enumerate(cells):
            if value == "#REF!":
                sheet.row(down).set_cell_error(across, value)
            else:
                shape = "d-mmm" if isinstance(value, date) else number_format if across else "General"
                sheet.write(down, across, value, xlwt.easyxf(num_format_str=shape))
    sheet.merged_ranges.extend(merged)
    drafts = book.add_sheet("Drafts")
    drafts.write(0, 0, "Rope")
    drafts.visibility = 1
    book.save(data)
    return data.getvalue()


@pytest.fixture
def bring(tmp_path):
    def run(data, suffix=None):
        path = tmp_path / f"book.{suffix or ('ods' if data.startswith(b'PK') else 'xls')}"
        path.write_bytes(data)
        return run_cli("import", path)

    return run


def rows_of(result):
    assert result.exit_code == 0, result.stderr
    tables = yaml.load(result.stdout.replace("–", "-"), yaml.BaseLoader)["tables"]
    assert [*tables] == ["weather"]
    return tables["weather"]["rows"]


MERGED = [
    ods(
        row(cell("Weather", 'table:number-columns-spanned="3"')),
        f"<table:table-header-rows>{row('d2', 'Wind', 'Sky')}</table:table-header-rows>",
        row("1", cell("Calm", 'table:number-rows-spanned="2"'), "<text:span>Grey</text:span><text:s/>fog"),
        row("2", "<table:covered-table-cell><text:p>Old</text:p></table:covered-table-cell>", "Été"),
        row('<table:table-cell table:number-columns-repeated="16384"/>', times=10**12),
    ),
    xls(
        ["Weather"],
        ["d2", "Wind", "Sky"],
        [1, "Calm", "Grey fog"],
        [2, None, "Été"],
        merged=[(0, 0, 0, 2), (2, 3, 1, 1)],
    ),
]


@pytest.mark.parametrize("suffix", [None, "xlsx"])
@pytest.mark.parametrize("data", MERGED, ids=["ods", "xls"])
def test_merged_cells_and_hidden_sheets_whatever_the_file_is_called(bring, data, suffix):
    result = bring(data, suffix)
    assert rows_of(result) == {"1": ["Calm", "Grey fog"], "2": ["Calm", "Été"]}
    assert "`Drafts` is hidden" in result.stderr


def test_repeated_rows_and_cells_all_count(bring):
    data = ods(row("Name"), row("Fog", times=3), row("Sun"))
    assert rows_of(bring(data)) == ["Fog", "Fog", "Fog", "Sun"]
    data = ods(
        row("d2", "Day", "Night"), row("1", cell("Fog", 'table:number-columns-repeated="2"')), row("2", "A", "B")
    )
    assert rows_of(bring(data))["1"] == ["Fog", "Fog"]


@pytest.mark.parametrize(
    ("kind", "value", "text", "number_format", "read"),
    [
        ("float", 1500, "1.500", "#,##0", "1500"),
        ("float", 1.125, "1,13", "0.00", "1.125"),
        ("float", -5, "-5 gp", '0" gp"', "-5 gp"),
        ("float", 1.5, "1 1/2", "# ?/?", "1 1/2"),
        ("float", 1e6, "1.00E+06", "0.00E+00", "1000000"),
        ("percentage", 0.125, "13 %", "0%", "12.5%"),
    ],
)
def test_a_number_keeps_its_value_and_its_units(bring, kind, value, text, number_format, read):
    stored = cell(text, f'office:value-type="{kind}" office:value="{value}"')
    assert rows_of(bring(ods(row("d2", "Find"), row("1", stored), row("2", "Nothing"))))["1"] == read
    assert rows_of(bring(xls(["d2", "Find"], [1, value], [2, "Nothing"], number_format=number_format)))["1"] == read


def spoilt(*cells):
    return ods(row("d6", "Sky"), row(*cells), row("3-6", "Sun"))


def with_looped_sectors():
    """Move the workbook to short sectors, whose table is all zeros, so that the first leads back to itself."""
    data = bytearray(xls(["d2", "Sky"]))
    new, root = len(data) // 512 - 1, data.index("Root Entry".encode("utf-16-le"))
    (table,) = struct.unpack_from("<i", data, 76)
    struct.pack_into("<ii", data, 512 * (table + 1) + 4 * new, -2, -2)
    struct.pack_into("<ii", data, 60, new, 1)
    struct.pack_into("<ii", data, root + 116, new + 1, 512)
    struct.pack_into("<ii", data, root + 128 + 116, 0, 64)
    return bytes(data + bytes(1024))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: spoilt(cell("2 Jan", 'office:value-type="date" office:date-value="2024-01-02"'), "Fog"), "A2 holds a"),
        (lambda: spoilt("1-2", cell("#REF!", 'table:formula="of:=#REF!"')), "B2 shows the error `#REF!`"),
        (lambda: spoilt("1-2", '<table:table-cell table:formula="of:=1+1"/>'), "B2 has a formula with no saved value"),
        (lambda: xls(["d6", "Sky"], [date(2024, 1, 2), "Fog"], ["3-6", "Sun"]), "A2 holds a date"),
        (lambda: xls(["d6", "Sky"], ["1-2", "#REF!"], ["3-6", "Sun"]), "book.xls[Weather]:2:"),
        (lambda: ods(row("x", times=10**12)), "2,000,000 cells"),
        (lambda: ods(row('<text:s text:c="999999999999"/>')), "32 MB of text"),
        (lambda: ods(row("", times=10**12), row("x")), "1,048,576 rows"),
        (lambda: ods(" " * 2**25), "unpacks to more"),
        (lambda: ods(row("&a;"), before='<!DOCTYPE d [<!ENTITY a "x">]>'), "damaged"),
        (lambda: ods(row("x", times=-1)), "damaged"),
        (lambda: ods(row("x"))[:-30], "not an `.ods` workbook"),
        (lambda: ods(row("x"), manifest="<manifest:encryption-data/>"), "password"),
        (lambda: xls(["d2", "Sky"])[:1000], "damaged"),
        (with_looped_sectors, "damaged"),
        (lambda: b"<html><table></table></html>", "Name it `.html`"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(bring, make, words):
    result = bring(make())
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr
