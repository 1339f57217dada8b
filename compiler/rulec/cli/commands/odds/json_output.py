"""Writes odds as JSON. Every outcome is listed separately, and only margins of error are rounded."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from rulec.cli.commands.odds.inquiry import Inquiry
from rulec.cli.commands.odds.statistics import Figures
from rulec.odds.questions import cut_off


def single(inquiry: Inquiry) -> dict[str, Any]:
    figures = inquiry.whole()
    return _outcomes(inquiry, figures) | _standing(inquiry, [figures])


def table(inquiry: Inquiry) -> dict[str, Any]:
    names, cells = [field.name for field in inquiry.request.ranges], inquiry.cells()
    listed = [{"inputs": dict(zip(names, key, strict=True))} | _outcomes(inquiry, each) for key, each in cells.items()]
    return {"cells": listed} | _standing(inquiry, cells.values())


def _outcomes(inquiry: Inquiry, figures: Figures) -> dict[str, Any]:
    def chance_of(chance: Fraction) -> dict[str, Any]:
        margin = figures.margin(chance)
        return {"chance": chance} if margin is None else {"chance": chance, "margin": round(margin, 7)}

    outcomes, errors = figures.odds.outcomes.items(), figures.odds.errors.items()
    answer = {"outcomes": [{"value": inquiry.value(each, figures.type)} | chance_of(odds) for each, odds in outcomes]}
    if errors:
        answer["errors"] = [{"message": message} | chance_of(chance) for message, chance in errors]
    return answer


def _standing(inquiry: Inquiry, answers: Iterable[Figures]) -> dict[str, Any]:
    if inquiry.samples:
        return {"exact": False, "estimate": {"samples": inquiry.samples, "confidence": 0.95}}
    cut = [each.odds for each in answers if each.is_cut]
    standing: dict[str, Any] = {"exact": not cut} | ({"depth": inquiry.depth} if cut_off(cut) else {})
    left_over = max((odds.left_over or 0 for odds in cut), default=0)
    return standing | ({"left_over": left_over} if left_over else {})
