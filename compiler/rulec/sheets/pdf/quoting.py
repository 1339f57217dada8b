"""Escapes values for Typst. Every value that its templates print passes through here."""

import re
from dataclasses import fields

from rulec.sheets.pdf.emphasis import with_marks
from rulec.sheets.view.parts import Line
from rulec.syntax.rich import Rich
from rulec.wording.quoting import printable_text

_TYPST_SPECIAL = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029]')


def for_typst(value: object) -> str:
    """Return the value as a Typst literal, for use in code and never in markup."""
    if isinstance(value, str):
        value = with_marks(value) if isinstance(value, Rich) else value
        return '"' + _TYPST_SPECIAL.sub(lambda found: f"\\u{{{ord(found[0]):x}}}", value.replace("\ufeff", "")) + '"'
    if isinstance(value, (tuple, list)):
        return f"({''.join(f'{for_typst(item)}, ' for item in value)})"
    if isinstance(value, Line):
        return f"({', '.join(f'{each.name}: {for_typst(getattr(value, each.name))}' for each in fields(value))})"
    return printable_text(value).lower()
