"""Writes odds as JSON. Every outcome is listed separately, and only margins of error and deviations are rounded."""

import json
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import Any

from rulec.odds.comparison import Comparison
from rulec.odds.inquiry import Inquiry
from rulec.odds.nearest import Candidate, Search
from rulec.odds.questions import cut_off
from rulec.odds.statistics import Figures


def document(comparison: Comparison, searches: Sequence[Search]) -> str:
    answers = [table(inquiry) if inquiry.request.ranges else single(inquiry) for inquiry in comparison.sides]
    for answer, inquiry, found in zip(answers, comparison.sides, searches, strict=False):
        answer |= {"want": found.wanted, "nearest": [_candidate(inquiry, found, each) for each in found.best]}
    if len(answers) == 1:
        return json.dumps(answers[0], default=_as_text)
    sides = [
        {"label": label} | _origin(inquiry) | answer
        for label, inquiry, answer in zip(comparison.labels, comparison.sides, answers, strict=True)
    ]
    return json.dumps({"sides": sides, "exact": all(answer["exact"] for answer in answers)}, default=_as_text)


def single(inquiry: Inquiry) -> dict[str, Any]:
    figures = inquiry.whole
    return _outcomes(inquiry, figures) | _standing(inquiry, [figures])


def table(inquiry: Inquiry) -> dict[str, Any]:
    names, cells = [field.name for field in inquiry.request.ranges], inquiry.cells
    listed = [{"inputs": dict(zip(names, key, strict=True))} | _outcomes(inquiry, each) for key, each in cells.items()]
    return {"cells": listed} | _standing(inquiry, cells.values())


def _outcomes(inquiry: Inquiry, figures: Figures) -> dict[str, Any]:
    def chance_of(chance: Fraction) -> dict[str, Any]:
        margin = figures.margin(chance)
        return {"chance": chance} if margin is None else {"chance": chance, "margin": round(margin, 7)}

    outcomes, errors = figures.odds.outcomes.items(), figures.odds.errors.items()
    listed = [{"value": inquiry.value(each, figures.type)} | chance_of(odds) for each, odds in outcomes]
    answer: dict[str, Any] = {"outcomes": listed}
    if (deviation := figures.deviation) is not None:
        answer |= {"mean": figures.mean, "deviation": float(deviation) if isfinite(deviation) else str(deviation)}
    if errors:
        answer["errors"] = [{"message": message} | chance_of(chance) for message, chance in errors]
    return answer


def _origin(inquiry: Inquiry) -> dict[str, Any]:
    request = inquiry.request
    origin = {"formula": request.formula} if request.formula else {"pack": request.program.pack.name}
    return {**origin, "inputs": request.given}


def _candidate(inquiry: Inquiry, found: Search, candidate: Candidate) -> dict[str, Any]:
    names = [field.name for field in inquiry.request.ranges]
    figure = {"chance" if found.is_chance else "mean": candidate.figure}
    if names:
        return {"inputs": dict(zip(names, candidate.values, strict=True)), **figure}
    return {"at_least": candidate.values[0], **figure}


def _as_text(value: object) -> str:
    if not isinstance(value, Fraction):
        return str(value)
    # The chances of thousands of dice have more digits than Python will write for an int. A Decimal has no such limit.
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")


def _standing(inquiry: Inquiry, answers: Iterable[Figures]) -> dict[str, Any]:
    if inquiry.samples:
        return {"exact": False, "estimate": {"samples": inquiry.samples, "confidence": 0.95}}
    cut = [each.odds for each in answers if each.is_cut]
    standing: dict[str, Any] = {"exact": not cut} | ({"depth": inquiry.depth} if cut_off(cut) else {})
    left_over = max((odds.left_over or 0 for odds in cut), default=0)
    return standing | ({"left_over": left_over} if left_over else {})
