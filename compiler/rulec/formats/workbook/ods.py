"""Gives the filled cells of an `.ods` workbook. Empty rows and cells cost nothing, however often they repeat."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import product
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from zipfile import ZipFile

from rulec.diagnostics import Fault
from rulec.formats.workbook.sheets import Allowance, Sheet, Trouble, shown
from rulec.syntax.decoding import tidy

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_ROW_GROUPS = (f"{_TABLE}table-header-rows", f"{_TABLE}table-rows", f"{_TABLE}table-row-group")
_NUMBER_KINDS = ("float", "percentage", "currency")
_SHOWN_NUMBER = re.compile(r"(\D*?)([.,]?\d(?:[\d.,'’/]| (?=\d))*+)(\D*)")
_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")
_MOST_ELEMENTS = 2_000_000


class _Builder(TreeBuilder):
    def doctype(self, *_: object) -> None:
        raise ValueError("no spreadsheet declares entities, which can fill any memory")


def read_sheets(archive: ZipFile, allowance: Allowance) -> list[Sheet]:
    if _is_encrypted(archive):
        hint = "Save a copy without a password."
        raise Fault("import", "this workbook is protected by a password", allowance.place, hint)
    content = _part(archive, "content.xml")
    if content.count(b"<") - content.count(b"</") > _MOST_ELEMENTS:
        raise allowance.refusal(f"has more than the limit of {_MOST_ELEMENTS:,} cells and paragraphs")
    parser = XMLParser(target=_Builder())
    parser.feed(content)
    root = parser.close()
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    (body,) = root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    sheets = []
    for table in body.iterfind(f"{_TABLE}table"):
        sheets.append(Sheet(tidy(table.get(f"{_TABLE}name", "Sheet")), table.get(f"{_TABLE}style-name", "") in hidden))
        if not sheets[-1].is_hidden:
            _fill(sheets[-1], table, allowance)
    return sheets


def _part(archive: ZipFile, name: str) -> bytes:
    """Read no more than the part's stated size, which has been checked against the limit."""
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)


def _is_encrypted(archive: ZipFile) -> bool:
    manifest = "META-INF/manifest.xml"
    return manifest in archive.namelist() and b":encryption-data" in _part(archive, manifest)


def _rows(parent: Element) -> Iterator[Element]:
    for child in parent:
        if child.tag == f"{_TABLE}table-row":
            yield child
        elif child.tag in _ROW_GROUPS:
            yield from _rows(child)


def _count(element: Element, name: str) -> int:
    count = int(element.get(f"{_TABLE}number-{name}", 1))
    if count < 1:
        raise ValueError("a count must be positive")
    return count


def _fill(sheet: Sheet, table: Element, allowance: Allowance) -> None:
    top = 1
    for row in _rows(table):
        left, down = 1, _count(row, "rows-repeated")
        for cell in row:
            across = _count(cell, "columns-repeated")
            # A covered cell can keep what it held before the merge, but does not show it.
            text, trouble = _value(cell, allowance) if cell.tag == f"{_TABLE}table-cell" else ("", None)
            if text:
                allowance.spend(down * across, down * across * len(text))
                allowance.check_place(top + down - 1, left + across - 1)
                height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                for place in product(range(top, top + down), range(left, left + across)):
                    sheet.texts[place] = text
                    if trouble:
                        sheet.troubles[place] = trouble
                    elif cell.get(f"{_OFFICE}value-type") in _NUMBER_KINDS:
                        sheet.numbers.add(place)
                    if height > 1 or width > 1:
                        sheet.merged.append((place, (place[0] + height - 1, place[1] + width - 1)))
            left += across
        top += down


def _value(cell: Element, allowance: Allowance) -> tuple[str, Trouble | None]:
    kind, formula = cell.get(f"{_OFFICE}value-type"), cell.get(f"{_TABLE}formula")
    paragraphs = [part for part in cell if part.tag in (f"{_TEXT}p", f"{_TEXT}h")]
    text = tidy("\n".join("".join(_pieces(paragraph, allowance)) for paragraph in paragraphs)).strip()
    if cell.get(f"{_CALC}value-type") == "error" or formula and re.fullmatch(r"#[A-Z/0]+[!?]|#N/A|Err:\d+", text):
        return text or "#N/A", "error"
    if formula and not kind and not paragraphs:
        return formula, "unsaved"
    if kind in _NUMBER_KINDS:
        return _number(float(cell.attrib[f"{_OFFICE}value"]), text, kind == "percentage"), None
    if kind == "date":
        return shown(datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"]), ""), "date"
    if kind == "boolean":
        return shown(cell.get(f"{_OFFICE}boolean-value") == "true", ""), None
    if kind == "time" and (found := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", ""))):
        return shown(timedelta(hours=int(found[1]), minutes=int(found[2]), seconds=float(found[3])), ""), None
    return text or shown(cell.get(f"{_OFFICE}string-value", ""), ""), None


def _pieces(element: Element, allowance: Allowance) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == f"{_TEXT}s":
            count = max(int(child.get(f"{_TEXT}c", 1)), 0)
            allowance.spend(characters=count)
            yield " " * count
        elif child.tag in (f"{_TEXT}tab", f"{_TEXT}line-break"):
            yield "\t" if child.tag == f"{_TEXT}tab" else "\n"
        elif child.tag.startswith(_TEXT):
            yield from _pieces(child, allowance)
        yield child.tail or ""


def _number(value: float, text: str, is_percentage: bool) -> str:
    """Spell the stored value with the units that the cell shows, whose digits may be rounded or in another language."""
    found = _SHOWN_NUMBER.fullmatch(text)
    if not found:
        # A format such as `"1d"0` has digits of its own.
        is_worded = re.search(r"\d", text) and not re.search(r"\d[Ee][-+]?\d", text)
        return text if is_worded else shown(value, "0%" if is_percentage else "General")
    before, digits, after = (part.replace('"', "").replace(";", "") for part in found.groups())
    if value < 0:
        before, after = re.sub("[-−(]", "", before), re.sub("[-−)]", "", after)
    decimals = re.search(r"[.,](\d+)$", digits)
    padding = len(digits) if digits.startswith("0") and digits.isdecimal() else 1
    pattern = "# ?/?" if "/" in digits else "0" * padding + ("." + "0" * len(decimals[1]) if decimals else "")
    if is_percentage:
        return shown(value, f'"{before.replace("%", "")}"{pattern}%')
    return shown(value, f'"{before}"{pattern}"{after}"')
