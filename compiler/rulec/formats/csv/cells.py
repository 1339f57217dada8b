"""Splits a text file into cells with their places, and works out what separates them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import groupby, islice

from rulec.diagnostics import Diagnostic, Fault, Report, Source, Span, as_one
from rulec.syntax.yaml.nodes import Scalar

Line = list[Scalar]

_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_NO_SEPARATOR = "\r"  # Decoded text never contains a carriage return.
_SAMPLE_LINES = 200
_NAMED_SEPARATOR = re.compile(r'\s*"?sep=([^\w\n" ])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)
_KEY = re.compile(r"'?[-−<>≤≥]?\d+(?: ?[-‐‑‒–—―−] ?-?\d+|\+)?")
_DIE = re.compile(r"(?:roll\W*)?\(?\d*[dw](?:\d+|%|f)(?: ?[-+] ?\d+)?\)?|roll|dic?e", re.IGNORECASE)
_NUMBERED = re.compile(r"\d+(?:[-–—]\d+)?[.):] \S")
_WORDED = re.compile(r"[(\[#]?\d+(?:[-–—]\d+)?[.):\]]* +\S")
_QUOTING = 'Put the whole cell between quotes, and write each `"` inside it twice.'


def names_die(text: str) -> bool:
    return bool(_DIE.fullmatch(text.strip()))


def split_cells(source: Source, report: Report) -> tuple[list[Line], str]:
    """Return the file's lines of cells, and the separator that was used."""
    named = _NAMED_SEPARATOR.match(source.text)
    separator = named[1] if named else _find_separator(source, report)
    lines = list(_lines(source, separator, named.end() if named else 0))
    for is_filled, block in groupby(lines, _is_filled):
        if is_filled:
            _check_widths(list(block), separator, report)
    return lines, separator


def tabbed_cells(source: Source) -> list[Line]:
    """Return the lines of cells that a spreadsheet puts on the clipboard, which only tabs separate."""
    return list(_lines(source, "\t"))


def only_column(source: Source) -> list[Scalar]:
    """Return the cells of a file that a spreadsheet saved from one column, or nothing if it has more."""
    lines = list(_lines(source, _find_separator(source, Report()), is_trial=True))
    is_whole = lines and lines[-1][-1].end >= len(source.text.rstrip())
    is_plain = all("\n" not in line[0].text and not any(cell.text for cell in line[1:]) for line in lines)
    return [line[0] for line in lines] if is_whole and is_plain else []


def may_be_pasted(source: Source, is_spreadsheet: bool) -> bool:
    """Return whether the file's separators, if it has any, may be the punctuation or the spacing of pasted text."""
    if _NAMED_SEPARATOR.match(source.text):
        return False
    separator = _find_separator(source, Report())
    lines = list(filter(_is_filled, _lines(source, separator, is_trial=True)))
    split = [line for line in lines if any(cell.text for cell in line[1:])]
    if not split:
        return True
    keyed = sum(_is_key(line[0]) or bool(re.fullmatch(r"[\d–-]+[.):]", line[0].text)) for line in split)
    if keyed > 1 or keyed == len(split):
        is_ragged = any(len(line) == 1 for line in lines[2:]) and not any(line[0].text == "" for line in lines)
        return separator == "\t" and is_ragged and not is_spreadsheet or separator == "," and _lists_keys(split)
    if separator == "\t" and all(_WORDED.match(cell.text) for line in split[1:] for cell in line[:2]):
        return True
    numbered = sum(bool(_WORDED.match(line[0].text)) for line in lines)
    return (
        2 * len(split) <= len(lines) or numbered > 1 and (len(split) < len(lines) - 1 or all(map(_is_sentence, split)))
    )


def _lists_keys(split: Sequence[Line]) -> bool:
    """Return whether the commas after keys only lead to further keys, as in `1, 2  Fog`."""
    return all(_WORDED.match(line[1].text) and _is_sentence(line) for line in split if _is_key(line[0])) and all(
        int(re.findall(r"\d{1,9}", line[1].text)[0]) - 1 == int(line[0].text)
        for line in split
        if re.fullmatch(r"\d{1,9}", line[0].text)
    )


def _lines(source: Source, separator: str, at: int = 0, *, is_trial: bool = False) -> Iterator[Line]:
    text = source.text
    rest = rf"[^{re.escape(separator)}\n]*"
    # `csv` gives a cell's text but not its place, and is silent about a stray quote.
    as_written = re.compile(rf' *(?P<quoted>"(?:[^"]++|"")*+(?P<closed>")?)?(?P<rest>{rest})')
    delimiter = "\uffff" if separator == _NO_SEPARATOR else separator
    try:
        for texts in csv.reader(StringIO(text[at:]), delimiter=delimiter, skipinitialspace=True):
            line = []
            for cell in texts or [""]:
                found = as_written.match(text, at)
                assert found
                if found["quoted"] and (not found["closed"] or found["rest"].strip()):
                    if not is_trial and (not found["closed"] or "\n" in found["quoted"]):
                        place = Span(source, found.start("quoted"), found.start("quoted") + 1)
                        raise Fault("import", "this quote is never closed", place, _QUOTING)
                    cell = found[0]  # The quotes are part of the text, as in `"Halt!" cries a guard`.
                line.append(Scalar(source, at, found.end(), cell.strip()))
                at = min(found.end() + 1, len(text))
            yield line
    except csv.Error:
        if not is_trial:
            message = f"a cell of this row is longer than the limit of {csv.field_size_limit():,} characters"
            raise Fault("limit", message, Span(source, at, at + 1), "Look for a quote that is never closed.") from None


def _is_filled(line: Line) -> bool:
    return any(cell.text for cell in line)


def _is_key(cell: Scalar) -> bool:
    return bool(_KEY.fullmatch(cell.text)) or names_die(cell.text)


def _is_punctuation(before: Scalar, after: Scalar) -> bool:
    """Return whether the separator between two cells looks like punctuation, as in `a rat, asleep` or `1,000`."""
    around = before.source.text[max(before.end - 1, 0) : after.start + 5]
    return bool(re.match(r'[^\s",;][,;] \S|\d,\d{3}(?!\d)', around))


def _is_sentence(line: Line) -> bool:
    return all(map(_is_punctuation, line, line[1:]))


def _likelihood(lines: Sequence[Line]) -> int:
    """Score a candidate separator. It scores more where it follows a key, and less where it looks like punctuation."""
    split = [line for line in lines if len(line) > 1]
    return sum(1 + any(map(_is_key, line[:1])) + (not _is_punctuation(*line[:2])) for line in split)


def _find_separator(source: Source, report: Report) -> str:
    trials = {
        separator: list(islice(filter(_is_filled, _lines(source, separator, is_trial=True)), _SAMPLE_LINES))
        for separator in _SEPARATORS
        if separator in source.text
    }
    if not trials:
        return ","
    separator = max(trials, key=lambda each: _likelihood(trials[each]))
    lines = trials[separator]
    split = [line for line in lines if len(line) > 1]
    if separator == "|" and 2 * len(split) <= len(lines):
        return _NO_SEPARATOR
    if not all(map(_is_sentence, split)) or 2 * sum(_is_key(line[0]) for line in split) > len(lines):
        return separator
    is_even = len(split) > max(1, len(lines) // 2) and len({len(line) for line in lines[-len(split) :]}) == 1
    if not is_even or all(_NUMBERED.match(line[0].text) for line in split):
        return _NO_SEPARATOR
    if not all(_KEY.fullmatch(line[-1].text) for line in split[1:]):
        message = f"each {_SEPARATORS[separator]} is taken to start a new column, though it may be part of the text"
        hint = f"If this is a plain list, put each line between quotes. If not, add a first line `sep={separator}`."
        report.warn("import", message, Span(source, split[0][0].end, split[0][1].start), hint)
    return separator


def _check_widths(block: Sequence[Line], separator: str, report: Report) -> None:
    """Rejoin a title that was split at the separator, and report rows that have more cells than the header."""
    usual = Counter(map(len, block)).most_common(1)[0][0]
    width, faults = 0, []
    for number, line in enumerate(block):
        is_title = not width and len(line) > 1 and _is_sentence(line) and not _is_key(line[0])
        if is_title and any(len(below) > 1 and not _is_sentence(below) for below in block[number + 1 : number + 2]):
            source, start, end = line[0].source, line[0].start, line[-1].end
            is_quoted = '"' in source.text[start:end]
            if not is_quoted and (len(line) != usual or names_die(block[number + 1][0].text)):
                line[:] = [Scalar(source, start, end, source.text[start:end].strip())]
        is_first_full = not width and len(line) >= usual and not _is_key(line[0])
        if len(line) > 1 and (is_first_full or names_die(line[0].text)):
            width = len(line)
        elif width and (extra := next((cell for cell in line[width:] if cell.text), None)):
            name = _SEPARATORS.get(separator, f"`{separator}`")
            hint = f"If a cell holds a {name}, put that cell between quotes. Otherwise give the column a heading."
            message = f"this row has {len(line)} cells, but there are only {width} headings"
            faults.append(Diagnostic("error", "import", message, extra.span, hint, "this has no column"))
    report.add([as_one(faults, "and here")] if faults else [])
