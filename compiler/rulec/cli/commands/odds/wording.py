"""Words the figures and notes of `rulec odds` for a terminal."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from rich.text import Text

from rulec.cli.commands.odds.inquiry import Inquiry
from rulec.cli.commands.odds.statistics import Figures, as_decimal
from rulec.cli.output import printable
from rulec.diagnostics.wording import capital
from rulec.model.types import Numeric, without_none
from rulec.odds.questions import cut_off, tally_notes
from rulec.wording.averages import average_words
from rulec.wording.results import labelled
from rulec.wording.values import percent_words


def plain(text: str, style: str = "") -> Text:
    """Wrap text so that Rich prints it literally and never reads it as markup."""
    return Text(printable(text), style, overflow="fold")


def chance_words(figures: Figures, chance: Fraction) -> str:
    text, margin = percent_words(figures.odds.unsure(chance), 2), figures.margin(chance)
    return text if margin is None else f"{text} ±{max(100 * margin, 0.01):.2f}"


def mean_words(figures: Figures) -> str:
    type_, mean, margin = without_none(figures.type), figures.mean, figures.mean_margin
    assert isinstance(type_, Numeric) and mean is not None
    if words := average_words(mean, type_, 2):
        spread = average_words(Fraction(margin or 0), replace(type_, signed=False), 2)
        return words if margin is None else f"{words} ±{spread}"
    style = ".2g" if 0 < abs(mean) < Fraction(1, 100) else ".2f"
    sign = "−" if mean < 0 else "+" if type_.signed and mean > 0 else ""
    text = f"{sign}{as_decimal(abs(mean)):{style}}"
    text += type_.measure.suffix if type_.measure else ""
    return text if margin is None else f"{text} ±{margin:{'.2g' if 0 < 100 * margin < 1 else '.2f'}}"


def heading(inquiry: Inquiry) -> Text:
    pack, rule, given = inquiry.program.pack, inquiry.request.rule, inquiry.request.given
    inputs = labelled((field for field in rule.inputs if field.name in given), given, pack)
    title = pack.entries[rule.name].info.title
    return plain(f"{title}: {inputs}" if inputs else title, "bold")


def caveats(inquiry: Inquiry, answers: Iterable[Figures]) -> list[Text]:
    if inquiry.samples:
        return [plain(f"These are estimates from {inquiry.samples:,} rolls. Each ± is a 95% margin.", "yellow")]
    odds = [each.odds for each in answers]
    notes = tally_notes(odds)
    if cut := capital(cut_off(odds)):
        notes.insert(0, f"{cut} were cut off at depth {inquiry.depth}. `--depth N` follows them further.")
    return [plain(note, "yellow") for note in notes]
