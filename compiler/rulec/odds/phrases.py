"""Puts odds into words, so that the command and the studio give the same figures."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from rulec.diagnostics.wording import capital, plural
from rulec.model.types import Numeric, Type, without_none
from rulec.odds.comparison import Answer, Part
from rulec.odds.questions import cut_off, tally_notes
from rulec.odds.statistics import Figures, as_decimal
from rulec.wording.averages import average_words
from rulec.wording.values import NOTHING_HERE, percent_words

_MOST_REFUSALS = 8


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


def rolls_words(answers: Iterable[Figures]) -> str:
    """Say how many rolls the estimates among these answers come from, or return an empty text."""
    counts = {each.odds.samples for each in answers if each.odds.samples}
    return f"{'at least ' if len(counts) > 1 else ''}{min(counts):,} rolls" if counts else ""


def cell_words(figures: Figures | None, outcome: object = True) -> str:
    if figures is None:
        return NOTHING_HERE
    if not figures.odds.outcomes:
        return "refused"
    if figures.is_numeric and figures.mean is None:
        return "none"
    text = mean_words(figures) if figures.is_numeric else chance_words(figures, figures.chance(outcome))
    return f"*{text}" if _is_partial(figures) else text


def _is_partial(figures: Figures) -> bool:
    is_sometimes_none = figures.is_numeric and 0 < figures.chance(None) < 1
    return bool(figures.odds.outcomes and figures.odds.errors) or is_sometimes_none


def standing_words(every: Sequence[Figures]) -> str:
    """Say whether these odds are exact, cut off or estimated."""
    cut = capital(cut_off(figures.odds for figures in every))
    cut = " ".join([cut and f"{cut} were cut off.", *tally_notes([figures.odds for figures in every])]).strip()
    if rolls := rolls_words(every):
        some = "Estimated" if all(figures.odds.samples for figures in every) else "Partly estimated"
        return f"{some} from {rolls}. {cut}"
    return cut or "Exact odds."


def partial_notes(cells: Sequence[Figures]) -> list[str]:
    """Explain the star that `cell_words` puts on some cells."""
    partial = next(filter(_is_partial, cells), None)
    if partial is None:
        return []
    meaning = "the mean leaves those out" if partial.is_numeric else "the chance is out of all rolls"
    return [f"* Some rolls give no value here, and {meaning}."]


def refusal_notes(cells: Sequence[Figures]) -> list[str]:
    """Return a sentence for each refusal, with its chance in the cell where it is likeliest."""
    worst: dict[str, tuple[Fraction, Figures]] = {}
    for figures in cells:
        for message, chance in figures.odds.errors.items():
            if message not in worst or chance > worst[message][0]:
                worst[message] = chance, figures
    return [
        f"Refused up to {chance_words(figures, chance)} of the time: {message}"
        for message, (chance, figures) in worst.items()
    ]


def summary_words(answer: Answer) -> str:
    """Give the median of ordered results, and the mean and spread of numbers. Other results have no summary."""
    figures = answer.figures
    if not (figures.is_ordered and figures.counted):
        return ""
    median = answer.inquiry.words(figures.median, figures.type)
    summary = f"Median {median}"
    if figures.is_numeric:
        summary = f"Mean {mean_words(figures)}, median {median}, standard deviation {deviation_words(figures)}"
    return summary + ("" if figures.counted == figures.total else ", where there is a value")


def refusal_words(answer: Answer) -> list[str]:
    errors = sorted(answer.figures.odds.errors.items(), key=lambda error: -error[1])
    if rest := errors[_MOST_REFUSALS:]:
        errors[_MOST_REFUSALS:] = [(plural(len(rest), "other reason"), sum((odds for _, odds in rest), Fraction()))]
    start = f"{answer.label}: refused" if answer.label else "Refused"
    return [f"{start} {chance_words(answer.figures, chance)} of the time: {message}" for message, chance in errors]
