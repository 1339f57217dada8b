"""Chooses the reader for each file by its suffix."""

import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import PurePosixPath

from rulec.check.definitions import File
from rulec.diagnostics import Fault, Report, Source, Span
from rulec.formats.pack.found import Found, Options
from rulec.syntax.decoding import check_size

# Each module is within `rulec.formats`, has `read(file, options, report)`, and is loaded only when it is needed.
READERS = {
    **dict.fromkeys([".csv", ".tsv"], "csv.reader"),
    ".txt": "text.reader",
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], "workbook.reader"),
    **dict.fromkeys([".html", ".htm"], "html.reader"),
    **dict.fromkeys([".md", ".markdown"], "markdown.reader"),
    ".json": "json.reader",
    ".db": "foundry.packs",
}
# Pasted text has no suffix of its own, but these marks show that it is the source of another format.
_MARKS = {
    ".json": re.compile(rb'\A[\xef\xbb\xbf\xfe\xff\s]*+(?:\[\s*+)?\{\s*+"'),
    ".md": re.compile(rb"(?:^|\r) *+(?=[-: ]*+\|)\|? *+:?-++:? *+(?:\| *+:?-++:? *+)*+\|? *+(?:$|\r)", re.MULTILINE),
    ".html": re.compile(rb"<table[\s>]", re.IGNORECASE),
}


def reader_for(path: str) -> str:
    reader = READERS.get(PurePosixPath(path).suffix.lower())
    if reader is None:
        suffixes = ", ".join(f"`{suffix}`" for suffix in READERS)
        hint = f"Name files that end in one of {suffixes}. Save other spreadsheets as `.xlsx` or `.csv`."
        raise Fault("import", f"`{path}` is not a kind of file that can be imported", None, hint)
    return reader


def _reader_of(file: File) -> str:
    reader = reader_for(file.path)
    if reader == READERS[".txt"]:
        # Without its zero bytes, UTF-16 reads as ASCII.
        data = file.data.replace(b"\0", b"")
        for suffix, mark in _MARKS.items():
            if mark.search(data):
                return reader_for(f"{file.path}{suffix}")
    return reader


def read_all(files: Sequence[File], options: Options, report: Report) -> list[Found]:
    found = []
    for file in files:
        with report.recovering():
            errors = report.errors
            check_size(file.path, len(file.data))
            found.append(import_module(f"rulec.formats.{_reader_of(file)}").read(file, options, report))
            if not found[-1].tables and report.errors == errors:
                tell = report.warn if len(files) > 1 else report.error
                place = Span(Source(file.path, ""))
                tell("import", "there is no table in this file", place, "Check that it is the right one.")
    if not report.errors and not any(each.tables for each in found):
        report.error("import", "there is no table in any of these files", None, "Check that they are the right ones.")
    return found
