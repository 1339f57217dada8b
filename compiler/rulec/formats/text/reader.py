"""Reads a text file whose kind only its contents show: pasted text, a plain list, or cells between separators."""

from rulec.check.definitions import File
from rulec.diagnostics import Report
from rulec.formats.csv.reader import read_text
from rulec.formats.pack.found import Found, Options


def read(file: File, options: Options, report: Report) -> Found:
    return read_text(file, options, report, is_spreadsheet=False)
