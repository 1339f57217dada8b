"""Words the figures and notes of `rulec odds` for a terminal."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from rich.console import Console, RenderableType
from rich.text import Text

from rulec.cli.output import print_rich, printable
from rulec.diagnostics.wording import capital
from rulec.model.types import Numeric, Type, without_none
from rulec.odds.comparison import Part
from rulec.odds.inquiry import Inquiry
from rulec.odds.questions import cut_off, tally_notes
from rulec.odds.statistics import Figures, as_decimal
from rulec.wording.averages import average_words
from rulec.wording.values import percent_words

_UNLIMITED = 1_000_000


def plain(text: str, style: str = "") -> Text:
    """Wrap text so that Rich prints it literally and never reads it as markup."""
    return Text(printable(text), style, overflow="fold")


def chance_words(figures: Figures, chance: Fraction, at_least: Fraction | None = None) -> str:
    """`at_least` is the chance of this result or a higher one. Below a proved floor, 0% and 100% are sure."""
    is_sure = figures.has_floor and at_least == 1
    text, margin = percent_words(chance if is_sure else figures.odds.unsure(chance), 2), figures.margin(chance)
    return text if margin is None else f"{text} ±{max(100 * margin, 0.01):.2f}"


def amount_words(amount: Decimal, type_: Type, signed: bool = False) -> str:
    """Round a mean or a spread, and give it the unit of its type."""
    type_ = without_none(type_)
    assert isinstance(type_, Numeric)
    sign = "−" if amount < 0 else "+" if signed and amount > 0 else ""
    if words := average_words(abs(Fraction(amount)), replace(type_, signed=False), 2):
        return sign + words
    style = ".2g" if 0 < 100 * abs(amount) < 1 else ".2f" if amount.adjusted() < 24 else ".6g"
    text = f"{sign}{abs(amount):{style}}"
    return text + (type_.measure.suffix if type_.measure else "")


def mean_words(figures: Figures) -> str:
    type_, mean, margin = without_none(figures.type), figures.mean, figures.mean_margin
    assert isinstance(type_, Numeric) and mean is not None
    if words := average_words(mean, type_, 2):
        spread = average_words(Fraction(margin or 0), replace(type_, signed=False), 2)
        return words if margin is None else f"{words} ±{spread}"
    text = amount_words(as_decimal(mean), type_, type_.signed)
    return text if margin is None else f"{text} ±{margin:{'.2g' if 0 < 100 * margin < 1 else '.2f'}}"


def deviation_words(figures: Figures) -> str:
    if figures.deviation is None:
        return ""
    type_ = without_none(figures.type)
    assert isinstance(type_, Numeric)
    return amount_words(figures.deviation, type_)


def certain_words(part: Part, sides: int) -> str:
    """Word a part that has only one result on each side."""
    words = [each.inquiry.words(next(iter(each.figures.odds.outcomes)), each.figures.type) for each in part.answers]
    if len(set(words)) == 1 and len(words) == sides:
        return f"{part.label}: always {words[0]}"
    each_side = (f"{result} for {answer.label}" for result, answer in zip(words, part.answers, strict=True))
    return f"{part.label}: always {'; '.join(each_side)}"


def print_blocks(blocks: Iterable[Sequence[RenderableType]], *, squeeze: bool = False) -> None:
    """Print blocks with empty lines between. Only with `squeeze` is a table made to fit, which may cut figures."""
    console = Console(width=None if squeeze else _UNLIMITED)
    for place, block in enumerate(filter(None, blocks)):
        if place:
            print_rich(console, "")
        for part in block:
            print_rich(console, part, soft_wrap=isinstance(part, Text))


def caveats(inquiry: Inquiry, answers: Iterable[Figures]) -> list[Text]:
    answers = list(answers)
    return [*_estimates(inquiry, answers), *_cuts(inquiry, answers)]


def rolls_words(answers: Iterable[Figures]) -> str:
    """Say how many rolls the estimates among these answers come from, or return an empty text."""
    counts = {each.odds.samples for each in answers if each.odds.samples}
    return f"{'at least ' if len(counts) > 1 else ''}{min(counts):,} rolls" if counts else ""


def _estimates(inquiry: Inquiry, answers: Sequence[Figures]) -> list[Text]:
    if not (rolls := rolls_words(answers)):
        return []
    which = "These" if all(each.odds.samples for each in answers) else "The figures with ±"
    lines = [f"{which} are estimates from {rolls}. Each ± is a 95% margin."]
    if not inquiry.samples:
        lines.append("Exact odds were too much work. `--exact` tries for longer, and `--sample N` rolls more.")
    return [plain(line, "yellow") for line in lines]


def _cuts(inquiry: Inquiry, answers: Sequence[Figures]) -> list[Text]:
    odds = [each.odds for each in answers]
    notes = tally_notes(odds)
    if cut := capital(cut_off(odds)):
        notes.insert(0, f"{cut} were cut off at depth {inquiry.depth}. `--depth N` follows them further.")
    return [plain(note, "yellow") for note in notes]
