"""Adds and removes the apostrophe that stops a spreadsheet from reading a cell as a formula, date or number."""

import re

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_AT_RISK = re.compile(
    rf"""'*+\s*+(?:
        [-+=@＝＋－＠].*
      | (?!(?:0|[1-9]\d{{0,10}})(?:\.\d*[1-9])?$) [<>≤≥−]?=?\ ?\d [-‐‑‒–—―−+\d\s/.,:]* (?:e[-+]?\d+|\ ?[ap]m|%)?
      | \(\d+\) | true | false
      | \d+[-/\ ]{_MONTH}(?:[-/\ ]\d+)? | {_MONTH}[-/\ ]\d+
    )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def marked(text: str) -> str:
    """Prefix an apostrophe if needed. Text that already looks escaped gets another, so `unmarked` restores it."""
    return f"'{text}" if _AT_RISK.fullmatch(text) else text


def unmarked(text: str) -> str:
    """Remove an apostrophe that `marked` would have added. An ordinary one, as in `'Tis`, stays."""
    return text[1:] if text.startswith("'") and _AT_RISK.fullmatch(text) else text
