"""Messages about screen panels and cards that are too full.

Only Typst can measure text, so the fitting itself is done in `sheets/pdf/templates/screen-fitting.typ.j2`, which
explains the method. It writes a verdict on each panel into the PDF's keywords, and this module reads them back. A PDF
that is kept from an earlier build therefore gives the same messages as a new one.

For example, `panel 1 at 11.75 pt` needs no message. `panel 2 at 9 pt move 3` gives a warning that the type is small,
with the advice to move that panel's third entry. `panel 3 overfull divide 1` is an error: the panel does not fit even
in 8 pt, and its first entry would be too big for any panel. `card 5 overfull` is the same error for a card,
and `card 5 continues` warns that a card of a shuffled deck runs on to another.
"""

import re
from collections.abc import Sequence

from rulec.diagnostics import Mark, Report, listing, quoted
from rulec.sheets.render import PdfSource
from rulec.sheets.view.parts import Entry, Section, Sheet
from rulec.sheets.view.together import together_hint

_SMALLEST, _READABLE = 8, 10  # Points, as in screen-fitting.typ.j2.
_KEYWORDS = re.compile(rb"<pdf:Keywords>([^<]*)</pdf:Keywords>")
_VERDICT = re.compile(r"panel (\d+) (?:overfull|at ([\d.]+) pt)((?: (?:move|divide) \d+)*)")
_MOST_MARKED = 4


def report_fitting(source: PdfSource, pdf: bytes, report: Report) -> None:
    if not (sheet := source.sheet):
        return
    keywords = b"".join(_KEYWORDS.findall(pdf)).decode()
    _report_cards(sheet, keywords, report)
    verdicts = _VERDICT.findall(keywords)
    # The panels of a screen that is shared out exist only in the PDF, so its verdicts count through all its entries.
    panels = [Section("", "", tuple(sheet.entries))] * len(verdicts) if sheet.shares_out else sheet.sections
    for panel, (number, size, advice) in zip(panels, verdicts, strict=False):
        if size and float(size) >= _READABLE:
            continue
        moved, divided = (_entries(panel, verb, advice) for verb in ("move", "divide"))
        named = f"the panel {quoted(panel.title)}" if panel.title else f"panel {number}"
        named += f" of `{sheet.name}`"
        span, hint = panel.span or sheet.head.span, _hint(panel, moved, divided)
        if not sheet.shares_out:
            hint = f"{together_hint(panel, sheet.pack)} {hint}".strip()
        marks = [Mark(entry.span, "too big for one panel") for entry in divided]
        marks = [*marks, *(Mark(entry.span, "move this") for entry in moved)][:_MOST_MARKED]
        if size:
            message = f"{named} fits only in {size} pt type, and less than {_READABLE} pt is hard to read at the table"
            report.warn("small-type", message, span, hint, marks=marks)
        else:
            report.error("overfull", f"{named} does not fit, even in {_SMALLEST} pt type", span, hint, marks=marks)


def type_sizes(pdf: bytes) -> list[float]:
    """Return the size in points of each panel's type, which is 0 for a panel that does not fit."""
    return [float(size or 0) for _, size, _ in _VERDICT.findall(b"".join(_KEYWORDS.findall(pdf)).decode())]


def _report_cards(sheet: Sheet, keywords: str, report: Report) -> None:
    deck = sheet.deck
    for number, verdict in re.findall(r"card (\d+) (overfull|continues)", keywords):
        card = deck[int(number) - 1]
        named = f"the card {_titles([card])} of `{sheet.name}`"
        hint = "Shorten it, or use a larger `card`, such as `index` or `4 x 6 in`."
        hint += " `columns` chooses which of a table's cells are shown." if card.kicker else ""
        if verdict == "continues":
            message = f"{named} runs on to another card, which would change the odds if it were shuffled in"
            report.warn("overfull", message, card.span, f"Keep that card out of the deck. {hint}")
        else:
            report.error("overfull", f"{named} does not fit, even in {_SMALLEST} pt type", card.span, hint)


def _entries(panel: Section, verb: str, advice: str) -> list[Entry]:
    return [panel.entries[int(number) - 1] for number in re.findall(rf"{verb} (\d+)", advice)]


def _hint(panel: Section, moved: Sequence[Entry], divided: Sequence[Entry]) -> str:
    steps = [f"Move {_titles(moved)} to another panel."] if moved else []
    if divided:
        steps.append(f"Shorten {_titles(divided)}, or use a `handout`, which runs over as many pages as it needs.")
    if panel.columns:
        steps.append("Without `columns`, the number that fits best is chosen.")
    return " ".join([*steps, "Larger `paper` also makes room."])


def _titles(entries: Sequence[Entry]) -> str:
    return listing(entry.title or " ".join(entry.about) for entry in entries)
