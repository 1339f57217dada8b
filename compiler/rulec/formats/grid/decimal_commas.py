"""Converts numbers such as `1,5`, `1.200,5` and `12 000` to plain ones, and reports those that are ambiguous."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from rulec.diagnostics import Report
from rulec.formats.csv.cells import Line, names_die
from rulec.formats.grid.dice import names_a_roll
from rulec.syntax.typed_text import DASHES
from rulec.syntax.yaml.nodes import Scalar

_GAP = "[ \xa0\u2009\u202f'’]"
_NUMBER = re.compile(rf"\d++(?:[.,]\d++|{_GAP}\d{{3}}(?!\d))*+")
_SPACED = re.compile(rf"(?<![\d.,])[1-9]\d{{0,2}}(?:{_GAP}\d{{3}})+(?!\d)")
_FIGURE = re.compile(rf"[-+−<>≤≥]?=? ?{_NUMBER.pattern}(?: ?[-–—] ?-?{_NUMBER.pattern}|\+)?(?:\s?%)?")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_COMMA_STYLE = re.compile(r"\d+,\d+|[1-9]\d{0,2}(?:[. ]\d{3})+(?:,\d+)?")
_POINT_STYLE = re.compile(r"\d+\.\d+|[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")


class _Settled(Scalar):
    """A number that has been respelled already, and that a second reading must leave alone."""

    __slots__ = ()


def respell_numbers(lines: Sequence[Line], separator: str, report: Report, certain: Container[Scalar] = ()) -> None:
    """Rewrite the numeric columns in place. The cells in `certain` are known to use a decimal point already.

    A reader calls this if it knows more than the cells show. `read_grid` then calls it for all that are left.
    """
    found = [cells for cells in _columns(lines) if not any(isinstance(cell, _Settled) for cell in cells)]
    settled = {id(cell): _Settled(cell.source, cell.start, cell.end, cell.text) for cells in found for cell in cells}
    # A reader will take the apostrophe off `'1,5`, which marks it as text.
    marked = (cell for line in lines for cell in line if cell.text[:1] == "'" and _FIGURE.fullmatch(cell.text[1:]))
    settled |= {id(cell): _Settled(cell.source, cell.start, cell.end, cell.text) for cell in marked}
    columns = [[settled[id(cell)] for cell in dict.fromkeys(cells) if cell not in certain] for cells in found]
    columns = [cells for cells in columns if not _lists_neighbours(cells) or separator == ";"]
    is_continental = separator == ";" or any(_shows(_COMMA_STYLE, _numbers(cells), ",") for cells in columns)
    done: set[Scalar] = set()
    for cells in columns:
        respell_column([cell for cell in cells if cell not in done], report, separator, is_continental)
        done.update(cells)
    for line in lines if settled else ():
        line[:] = [settled.get(id(cell), cell) for cell in line]


def respell_column(cells: Sequence[Scalar], report: Report, separator: str = "", is_continental: bool = False) -> None:
    """Rewrite one column's numbers. Doubt is an error in a file that has a `separator`, and otherwise a warning."""
    for cell in cells:
        cell.text = _SPACED.sub(lambda found: re.sub(_GAP, "", found[0]), cell.text)
    numbers = _numbers(cells)
    has_commas, has_points = _shows(_COMMA_STYLE, numbers, ",."), _shows(_POINT_STYLE, numbers, ",.")
    if has_commas and has_points:
        cell = next(cell for cell in cells if _shows(_COMMA_STYLE, _NUMBER.findall(cell.text), ",."))
        message = f"this column mixes decimal points with numbers such as `{cell.text}`"
        tell = report.error if separator else report.warn
        tell("import", message, cell.span, "Write all its numbers the same way.")
    if has_points:
        return
    unclear = [
        (cell, number)
        for cell in cells
        for number in _NUMBER.findall(cell.text)
        # In a column with `1,5`, `1,125` is a decimal. `1,000` stays ambiguous, as that decimal would be written `1`.
        if _EITHER.fullmatch(number) and "%" not in cell.text and not (has_commas and not re.search(r",..0", number))
    ]
    dotted = [(cell, number) for cell, number in unclear if "." in number]
    is_continental = is_continental or has_commas or any(re.search(r",\d+\s?%", cell.text) for cell in cells)
    # Nobody writes 1½ as `1.500` or 3 as `3.000`, unless the column also has thousands such as `1,500`.
    is_grouped = len(dotted) == len(unclear) and any(number.endswith("0") for _, number in dotted)
    if unclear and (is_continental or dotted or separator == "\t"):
        cell, number = (unclear if is_continental else dotted or unclear)[0]
        is_whole = ("." in number) == (is_continental or is_grouped)
        _ask(cell, number, report, is_error=is_continental and bool(separator), is_whole=is_whole)
    for cell in cells if is_continental or is_grouped else ():
        cell.text = cell.text.replace(",", ".") if "%" in cell.text else _NUMBER.sub(_with_point, cell.text)


def _numbers(cells: Sequence[Scalar]) -> list[str]:
    return [each for cell in cells for each in _NUMBER.findall(cell.text)]


def _lists_neighbours(cells: Sequence[Scalar]) -> bool:
    """Return whether the commas only ever part neighbours, as in `1,2` and `3,4`, which are lists and not decimals."""
    lists = [cell.text.split(",") for cell in cells if "," in cell.text]
    is_short = all(part.isdecimal() and len(part) < 3 for parts in lists for part in parts)
    return bool(lists) and is_short and all(int(b) == int(a) + 1 for parts in lists for a, b in pairwise(parts))


def _ask(cell: Scalar, number: str, report: Report, *, is_error: bool, is_whole: bool) -> None:
    whole, decimal = re.sub("[.,]", "", number), number.replace(",", ".").rstrip("0").rstrip(".")
    padded = f"{decimal}0" if _EITHER.fullmatch(decimal) else decimal
    hint = f"Write `{whole}` or `{padded}`, and likewise in the rest of the column."
    if is_error:
        report.error("import", f"`{number}` could mean {whole} or {decimal}", cell.span, hint)
    else:
        chosen, other = (whole, decimal) if is_whole else (decimal, whole)
        report.warn("import", f"`{number}` is read as {chosen}, though it could mean {other}", cell.span, hint)


def _with_point(found: re.Match[str]) -> str:
    return re.sub("[. ]", "", found[0]).replace(",", ".") if _COMMA_STYLE.fullmatch(found[0]) else found[0]


def _shows(style: re.Pattern[str], numbers: Sequence[str], signs: str) -> bool:
    """Return whether some number can be read only in this style."""
    return any(
        style.fullmatch(number) and not _EITHER.fullmatch(number) and any(sign in number for sign in signs)
        for number in numbers
    )


def _columns(lines: Sequence[Line]) -> Iterator[list[Scalar]]:
    """Yield the numeric cells of each mostly numeric column, except columns of rolls, where `1,2` means 1 or 2."""
    figures: dict[int, list[Scalar]] = {}
    words: dict[int, int] = {}
    under_die: set[int] = set()
    for line in lines:
        for at, cell in enumerate(line):
            if _FIGURE.fullmatch(cell.text):
                if at not in under_die:
                    figures.setdefault(at, []).append(cell)
            elif at not in figures and (names_die(cell.text) or len(cell.text) < 9 and names_a_roll(cell.text)):
                under_die.add(at)
            elif at in figures and cell.text and cell.text not in DASHES:
                words[at] = words.get(at, 0) + 1
    for at, cells in figures.items():
        if words.get(at, 0) < len(cells) and not _counts_up(cells):
            yield cells


def _counts_up(cells: Sequence[Scalar]) -> bool:
    """Return whether the cells count up from 1, as the keys `1,2`, `3` and `4,5` do."""
    parts = [part for cell in cells for part in cell.text.split(",")]
    runs = [re.fullmatch(r"0*(\d{1,9})(?: ?[-–—] ?0*(\d{1,9}))?", part) for part in parts]
    bounds = sorted((int(run[1]), int(run[2] or run[1])) for run in runs if run)
    is_unbroken = all(low == high + 1 for (_, high), (low, _) in pairwise([(0, 0), *bounds]))
    return len(bounds) == len(parts) > len(cells) and is_unbroken
