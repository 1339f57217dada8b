"""The last check of an import: it looks for tables among the lines that no reader took."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from rulec.diagnostics import Report, plural
from rulec.formats.grid.dice import dice_in, is_only_dice
from rulec.formats.text.keys import Keyed, readings
from rulec.syntax.yaml.nodes import Scalar

_MOST_LINES_BETWEEN_KEYS = 8
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_RULE = re.compile(r"\s*(?:\+[-=:]{2,}(?:\+[-=:]+)+\+|-{3,}(?: +-{2,})+|={3,}(?: +={2,})+|[┌├╔╠][─═].*)\s*")
_MARKUP = re.compile(r"<table\b|\[table[\]=]|^\s*\{\||\\begin\{(?:tabular|longtable)|^\|===", re.IGNORECASE)
_INNER_KEY = re.compile(r"(?<![^\s(])(\d{1,3})(?:[-–—](\d{1,3}))?(?:[.):]|,? ?[-–=])?\s+(?=[^\W\d])")
_CELL_GAP = re.compile(r"\t+| {3,}")
_HINT = "If it is one, give it a header that names its die, as in `d6 Result`, and a line for each row."


def warn_of_leftovers(lines: Sequence[Scalar], report: Report) -> None:
    """Warn of whatever looks like a table or like keyed rows. `lines` were not imported, and are in file order."""
    filled = [line for line in lines if line.text.strip()]
    last = -2
    for start, end, what in sorted([*_keyed_rows(filled), *_columns(filled), *_marked(filled)]):
        if start > last + 1:
            report.warn("import", f"this looks like {what}, but was not imported as one", filled[start].span, _HINT)
        last = max(last, end)


def _names_dice(line: Scalar) -> bool:
    return len(line.text) < 200 and any(dice_in(line.text))


def _keyed_rows(lines: Sequence[Scalar]) -> Iterator[tuple[int, int, str]]:
    """Yield the first and last index of each run of rising keys, unless it seems to be numbered steps."""
    runs: list[list[tuple[int, Keyed]]] = []
    for at, line in enumerate(lines):
        for row in readings(line)[:1]:
            if runs and at - runs[-1][-1][0] <= _MOST_LINES_BETWEEN_KEYS and row.low > runs[-1][-1][1].low:
                runs[-1].append((at, row))
            else:
                runs.append([(at, row)])
    for run in runs:
        start, rows = run[0][0], [row for _, row in run]
        steps = sum(below.follows(above) for above, below in pairwise(rows))
        above = lines[max(start - 2, 0) : start]
        is_rolled = any(_names_dice(line) or re.search(r"(?i)\b(roll|random)", line.text) for line in above)
        is_ranged = any(row.is_range for row in rows)
        is_long = len(rows) > 2 and (not rows[0].mark or len(rows) in _USUAL_DICE[1:] or len(rows) > 12)
        if steps and (is_rolled or is_ranged or is_long) or len(rows) > 1 and is_rolled and is_ranged:
            yield start, run[-1][0], f"a table of {plural(len(rows), 'row')}"


def _shape(line: Scalar) -> str:
    text = line.text.strip()
    if "|" in re.sub(r"\[\[[^\[\]]*\]\]|`[^`]*`", "", text) or "│" in text:
        return "bars"
    return "gaps" if _CELL_GAP.search(re.sub(r"^(?:[-*+>]|\d+[.)])\s+", "", text)) else ""


def _columns(lines: Sequence[Scalar]) -> Iterator[tuple[int, int, str]]:
    for shape, group in groupby(range(len(lines)), lambda at: _shape(lines[at])):
        run = list(group)
        if shape and len(run) > (1 if shape == "bars" else 2):
            yield run[0], run[-1], "a table"


def _marked(lines: Sequence[Scalar]) -> Iterator[tuple[int, int, str]]:
    """Yield the lines that give a table away by themselves: its markup, its header, or its rows run together."""
    for at, line in enumerate(lines):
        first = line.text.split()[0]
        is_header = len(line.text) < 60 and is_only_dice(first) and any(dice_in(first)) and at + 2 < len(lines)
        is_header = is_header and not re.search(r"[.,]|^\S+\s+[a-z]", line.text.strip())
        if _RULE.fullmatch(line.text) or _MARKUP.search(line.text) or is_header or _is_run_together(line.text):
            yield at, at, "a table"


def _is_run_together(text: str) -> bool:
    """Return whether a line holds rows, as `Roll a d6: 1-3 rain, 4-5 fog, 6 sun` does."""
    top, count, is_ranged = 0, 0, False
    for found in _INNER_KEY.finditer(text):
        if int(found[1]) == top + 1:
            top, count, is_ranged = int(found[2] or found[1]), count + 1, is_ranged or bool(found[2])
    return count > 1 and top in _USUAL_DICE and (count > 2) + is_ranged + any(dice_in(text)) > 1
