"""Converts numbers such as `1,5` and `1.200,5` to use a decimal point, and reports those that are ambiguous."""

import re
from collections.abc import Container, Iterator, Sequence

from rulec.diagnostics import Report
from rulec.formats.csv.cells import Line, names_die
from rulec.syntax.typed_text import DASHES
from rulec.syntax.yaml.nodes import Scalar

_NUMBER = re.compile(r"\d++(?:[.,]\d++| \d{3}(?!\d))*+")
_FIGURE = re.compile(rf"[-+−<>≤≥]?=? ?{_NUMBER.pattern}(?: ?[-–—] ?-?{_NUMBER.pattern}|\+)?(?: ?%)?")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_COMMA_STYLE = re.compile(r"\d+,\d+|[1-9]\d{0,2}(?:[. ]\d{3})+(?:,\d+)?")
_POINT_STYLE = re.compile(r"\d+\.\d+|[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")


def respell_numbers(lines: Sequence[Line], separator: str, report: Report, certain: Container[Scalar] = ()) -> None:
    """Rewrite the numeric columns in place. The cells in `certain` are known to use a decimal point already."""
    typed = ([cell for cell in cells if cell not in certain] for cells in _columns(lines))
    columns = [(cells, [each for cell in cells for each in _NUMBER.findall(cell.text)]) for cells in typed]
    is_continental = separator == ";" or any(_shows(_COMMA_STYLE, numbers, ",") for _, numbers in columns)
    for cells, numbers in columns:
        has_commas, has_points = _shows(_COMMA_STYLE, numbers, ",."), _shows(_POINT_STYLE, numbers, ",.")
        if has_commas and has_points:
            cell = next(cell for cell in cells if _shows(_COMMA_STYLE, _NUMBER.findall(cell.text), ",."))
            message = f"this column mixes decimal points with numbers such as `{cell.text}`"
            report.error("import", message, cell.span, "Write all its numbers the same way.")
            continue
        for cell in () if has_points else cells:
            unclear = next(filter(_EITHER.fullmatch, _NUMBER.findall(cell.text)), "")
            # In a column with `1,5`, `1,125` is a decimal. `1,000` stays ambiguous, as that decimal would be written
            # `1`.
            is_settled = has_commas and not ("," in unclear and unclear.endswith("0"))
            if unclear and not is_settled and (is_continental or separator == "\t" and "," in unclear):
                _ask(cell, unclear, report, is_error=is_continental)
                break
            if has_commas or is_continental:
                cell.text = _NUMBER.sub(_with_point, cell.text)


def _ask(cell: Scalar, number: str, report: Report, *, is_error: bool) -> None:
    whole, decimal = re.sub("[.,]", "", number), number.replace(",", ".").rstrip("0").rstrip(".")
    padded = f"{decimal}0" if _EITHER.fullmatch(decimal) else decimal
    hint = f"Write `{whole}` or `{padded}`, and likewise in the rest of the column."
    if is_error:
        report.error("import", f"`{number}` could mean {whole} or {decimal}", cell.span, hint)
    else:
        report.warn("import", f"`{number}` is read as {whole}, though it could mean {decimal}", cell.span, hint)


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
            elif at not in figures and names_die(cell.text):
                under_die.add(at)
            elif at in figures and cell.text and cell.text not in DASHES:
                words[at] = words.get(at, 0) + 1
    for at, cells in figures.items():
        if words.get(at, 0) < len(cells) and not (at == 0 and _counts_up(cells)):
            yield cells


def _counts_up(cells: Sequence[Scalar]) -> bool:
    """Return whether the cells count up from 1, as the keys `1,2`, `3` and `4,5` do."""
    parts = [part for cell in cells for part in cell.text.split(",")]
    return parts == [str(number) for number in range(1, len(parts) + 1)]
