"""Escapes values for Typst. Every value that its templates print passes through here."""

import re
from dataclasses import fields

from rulec.model.pictures import Picture
from rulec.sheets.pdf.emphasis import with_marks
from rulec.sheets.view.parts import MARK, Line, Marked, PictureCell
from rulec.syntax.rich import Rich
from rulec.wording.quoting import printable_text

_TYPST_SPECIAL = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029]')


def for_typst(value: object) -> str:
    """Return the value as a Typst literal, for use in code and never in markup."""
    if isinstance(value, PictureCell):  # The picture is drawn from its table's `pictures`.
        return for_typst(MARK if isinstance(value, Marked) else "")
    if isinstance(value, str):
        value = with_marks(value) if isinstance(value, Rich) else value
        return '"' + _TYPST_SPECIAL.sub(lambda found: f"\\u{{{ord(found[0]):x}}}", value.replace("\ufeff", "")) + '"'
    if isinstance(value, (tuple, list)):
        return f"({''.join(f'{for_typst(item)}, ' for item in value)})"
    if isinstance(value, Picture):
        return f"(file: {for_typst(value.file)}, alt: {for_typst(value.alt)}, ratio: {value.width / value.height:.5f})"
    if isinstance(value, Line):
        return f"({', '.join(f'{each.name}: {for_typst(getattr(value, each.name))}' for each in fields(value))})"
    return printable_text(value).lower()
