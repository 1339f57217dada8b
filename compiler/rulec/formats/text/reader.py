"""Reads a text file whose kind only its contents show: pasted text, a plain list, or cells between separators."""

import re

from rulec.check.definitions import File
from rulec.diagnostics import Report
from rulec.formats.csv.reader import read_text
from rulec.formats.pack.found import Found, Options
from rulec.formats.text.licences import stated_licence
from rulec.syntax.decoding import decode


def read(file: File, options: Options, report: Report) -> Found:
    found = read_text(file, options, report, is_spreadsheet=False)
    text = decode(file.path, file.data, options.encoding, "").text
    found.credit, found.license = stated_licence(re.split(r"\n[ \t]*\n", text))
    return found
