"""Finds where a rule's odds differ from what an example claims."""

from decimal import Context
from fractions import Fraction

from rulec.diagnostics import quoted
from rulec.model.pack import OddsClaim
from rulec.odds.questions import DEPTH, Odds, cut_off, mean_of

_DIGITS = Context(prec=7)
_LONGEST_DENOMINATOR = 10**24


def mismatch(claim: OddsClaim, odds: Odds) -> tuple[str, str] | None:
    """Return what is wrong and some advice, or None. A refusal counts against a chance, and leaves no mean."""
    subject = f"the {claim.measure} of {quoted(claim.question.text)}"
    refused = _refusals(odds)
    if not odds.outcomes or (refused and claim.measure == "mean"):
        return f"{subject} is undefined, since {refused}", "Give inputs that are never refused, or mend the rule."
    actual = mean_of(odds)
    if abs(actual - claim.value) <= claim.within:
        return None
    margin = f" within {_decimal(claim.within)}" if claim.within else ""
    message = f"{subject} should be {_figure(claim.value)}{margin}, but is {_figure(actual)}"
    message += f"; {refused}" if refused else ""
    message += f"; {cut} were cut off after {DEPTH} more rolls" if (cut := cut_off([odds])) else ""
    message += "; a tally that can grow without end was cut off" if odds.left_over else ""
    advice = "Mend the rule, or the example."
    if not claim.within and abs(actual - claim.value) < Fraction(1, 100):
        advice += " A figure must be exact, unless `within: 0.01` or the like allows for rounding."
    return message, advice


def _refusals(odds: Odds) -> str:
    if not odds.errors:
        return ""
    message, chance = max(odds.errors.items(), key=lambda pair: pair[1])
    how_often = "every time" if chance == 1 else f"with a chance of {_figure(chance)}"
    return f'it is refused with "{message}" {how_often}'


def _figure(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value)
    return f"{value} ({_decimal(value)})" if value.denominator < _LONGEST_DENOMINATOR else f"about {_decimal(value)}"


def _decimal(value: Fraction) -> str:
    return f"{_DIGITS.divide(value.numerator, value.denominator):g}"
