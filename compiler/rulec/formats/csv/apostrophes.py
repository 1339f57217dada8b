"""The apostrophe that keeps a spreadsheet from reading a cell as a formula, a date or another number."""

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
    """Text that already looks marked gets a second mark, so that `unmarked` gives it back."""
    return f"'{text}" if _AT_RISK.fullmatch(text) else text


def unmarked(text: str) -> str:
    """The apostrophe of `'Tis` is no mark."""
    return text[1:] if text.startswith("'") and _AT_RISK.fullmatch(text) else text
