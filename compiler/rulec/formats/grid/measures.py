"""Reads keys that have units or decimals, such as `1-10 ft`, as the keys of a lookup."""

import re
from fractions import Fraction
from itertools import pairwise

from rulec.diagnostics import Report, listing, quoted
from rulec.formats.grid.decimal_commas import respell_column
from rulec.formats.grid.keys import in_english, is_date
from rulec.formats.grid.layout import Block
from rulec.formats.pack.found import FoundMeasure
from rulec.immutable import immutable
from rulec.runtime import read_measure
from rulec.syntax.keys import Stretch, parse_key
from rulec.syntax.numbers import Number, split_number

# Each line is one kind of measure. Only units with one worth everywhere are here, so coins and tons are not.
_KINDS = (
    {"in inch inches": 1, "ft foot feet": 12, "yd yds yard yards": 36, "mi mile miles": 63_360},
    {"mm": 1, "cm": 10, "m metre metres meter meters": 1000, "km": 1_000_000},
    {"oz ounce ounces": 1, "lb lbs pound pounds": 16},
    {"g gram grams": 1, "kg": 1000},
    {"s sec second seconds": 1, "min mins minute minutes": 60, "h hr hrs hour hours": 3600}
    | {"day days": 86_400, "week weeks": 604_800},
    {"month months": 1, "yr yrs year years": 12},
)
_KNOWN = [{unit: worth for units, worth in kind.items() for unit in units.split()} for kind in _KINDS]
_UNIT = re.compile(r"[^\W\d_]+|%|°[CF]?")


@immutable
class MeasuredKeys:
    keys: list[str]
    type: str | FoundMeasure
    match: str


def measured_keys(block: Block, report: Report) -> MeasuredKeys | None:
    """Return the first column as keys, if it holds ranges that have units or decimals."""
    cells = [row[0].saying(_tidied(row[0].text)) for row in block.rows]
    if len(cells) < 2 or any(is_date(cell.text) for cell in cells):
        return None
    if 2 * sum(bool(re.search(r"\d", cell.text)) for cell in cells) <= len(cells):
        return None
    trial = [re.sub(r"(?<=\d)[., ](?=\d{3})|(?<=\d),(?=\d)", "", cell.text) for cell in cells]
    units: dict[str, None] = {}
    found = [stretch for text in trial for stretch in _stretches(text, None, units)]
    has_decimals = any(re.search(r"\d\.\d", cell.text) for cell in cells)
    has_ordinals = any(re.search(r"\d(st|nd|rd|th)\b", text) for text in block.column(0))
    if not (units or has_decimals or has_ordinals) or 2 * len(found) <= len(cells):
        return None
    if all(each.low == each.high for each in found):
        return None
    worths = _worths(list(units))
    if worths is None:
        if len(units) < len(cells) or all(any(unit.lower() in kind for kind in _KNOWN) for unit in units):
            message = f"these keys mix the units {listing(units)}, so they are read as names and not as ranges"
            hint = "Write them in one unit, or declare the measure in the pack and add `by`."
            report.warn("import", message, cells[0].span, hint)
        return None
    if units:
        respell_column(cells, report)
    keys = [cell.text for cell in cells]
    rows = [(each, cell) for cell in cells for each in _stretches(cell.text, worths, {})]
    bounds = [end for each, _ in rows for end in (each.low, each.high) if end is not None]
    is_whole = all(end == int(end) for end in bounds)
    match = ""
    for (one, above), (other, cell) in pairwise(rows):
        is_shared = one.high == other.low and not (one.high_open or other.low_open) and one.high is not None
        if is_shared and not match:
            message = f"the end that {quoted(above.text)} and {quoted(cell.text)} share could belong to either row"
            report.warn("import", f"{message}; it goes to the first", cell.span, "If not, change the keys.")
            match, is_whole = "first", False
    if not units:
        return MeasuredKeys(keys, "int" if is_whole else "number", match)
    return MeasuredKeys(keys, FoundMeasure(tuple(worths.items()), is_whole), match)


def _tidied(text: str) -> str:
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", in_english(" ".join(text.split())))
    text = re.sub(r"(?<=\d) ?['’′]", " ft", re.sub(r"(?<=[^\W\d])\.", "", text))
    text = re.sub(r"(?<=\d) ?[\"”″]", " in", text)
    return re.sub(r"(\d) (or (?:more|less|fewer)) (\S+)$", r"\1 \3 \2", text)


def _stretches(text: str, worths: dict[str, int] | None, seen: dict[str, None]) -> list[Stretch]:
    """Parse a key, and add its units to `seen`. Without `worths`, every unit counts as 1."""
    units: dict[str, None] = {}

    def read(part: str) -> Number | None:
        words = _UNIT.findall(part)
        if len(words) > 1 and (own := known_worths(words)) and read_measure(part, own) is not None:
            units.update(dict.fromkeys(words))
            return read_measure(part, worths or own)
        found = split_number(part)
        if not found or found[1] and not _UNIT.fullmatch(found[1]):
            return None
        units[found[1]] = None
        return found[0] * (worths or {}).get(found[1], 1)

    parsed = parse_key(text, read) if len(text) < 80 else None
    if not parsed or parsed[1]:
        return []
    seen.update({unit: None for unit in units if unit})
    return parsed[0]


def known_worths(units: list[str]) -> dict[str, int] | None:
    """Return each unit's worth in the smallest of them, if all are everyday units of one kind."""
    for kind in _KNOWN:
        if units and all(unit.lower() in kind for unit in units):
            least = min(kind[unit.lower()] for unit in units)
            return {unit: int(Fraction(kind[unit.lower()], least)) for unit in units}
    return None


def _worths(units: list[str]) -> dict[str, int] | None:
    """Return each unit's worth in the smallest of them, or None if that is not known."""
    if known := known_worths(units):
        return known
    # A singular and its plural, such as `Tag` and `Tage`, are one unit.
    stem = min(units, key=len, default="").lower()
    is_one = all(unit.lower() == stem or len(stem) > 2 and unit.lower()[: len(stem)] == stem for unit in units)
    return dict.fromkeys(units, 1) if is_one and all(len(unit) <= len(stem) + 2 for unit in units) else None
