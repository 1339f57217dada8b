"""A rule with no prose whose working is too long to read at the table prints only what goes in and what comes out."""

from collections.abc import Iterable
from dataclasses import replace

from rulec.diagnostics import Report
from rulec.model.pack import Pack, Rule
from rulec.sheets.view.parts import Entry, Line, Sheet
from rulec.sheets.view.rules import gives_line

_MOST_LINES = 24
_MOST_LETTERS = 1200
_LONGEST_LINE = 300
_LEFT_OUT = Line("", "Its steps are too long to print here.")


def shortened(entry: Entry, pack: Pack, rule: Rule) -> Entry:
    lengths = [len(line.label) + len(line.text) for line in entry.steps]
    if len(lengths) <= _MOST_LINES and sum(lengths) <= _MOST_LETTERS and max(lengths, default=0) <= _LONGEST_LINE:
        return entry
    return replace(entry, steps=(gives_line(pack, rule), _LEFT_OUT))


def tell_of_long_rules(sheets: Iterable[Sheet], report: Report) -> None:
    """Tell the author once of each rule that was shortened, however many sheets show it."""
    spans = {entry.name: entry.span for sheet in sheets for entry in sheet.entries if _LEFT_OUT in entry.steps}
    for name, span in spans.items():
        message = f"the steps of `{name}` are too long to put into words, so sheets print only its inputs and results"
        hint = (
            f"Give it an `about` that says how it is played. To print every step, show `{{rule: {name}, steps: yes}}`."
        )
        report.warn("long-rule", message, span, hint)
