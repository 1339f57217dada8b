"""Simplifies names and weights so that any tool accepts them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from math import gcd

from rulec.diagnostics import Report
from rulec.formats.export.flat import FlatTable
from rulec.model.pack import Pack

MOST_SIDES = 1_000_000
_LONGEST_NAME = 60


def plain_name(wish: str, filler: str) -> str:
    """Reduce a name to ASCII letters, digits and single hyphens, or return `filler` if nothing is left."""
    letters = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", wish))
    return "-".join(re.findall(r"[A-Za-z0-9]+", letters))[:_LONGEST_NAME].rstrip("-") or filler


def plain_names(wishes: Iterable[str]) -> list[str]:
    """Return a plain name for each, numbered where needed so that they are unique even if case is ignored."""
    repeats: dict[str, int] = {}
    names = []
    for wish in wishes:
        name = stem = plain_name(wish, "table")
        while name.lower() in repeats:
            repeats[stem.lower()] += 1
            name = f"{stem}-{repeats[stem.lower()]}"
        repeats[name.lower()] = 1
        names.append(name)
    return names


def lowest_weights(
    weights: Sequence[int], flat: FlatTable, target: str, report: Report, most: int = MOST_SIDES
) -> list[int]:
    """Reduce weights to their lowest terms. If their sum is still over `most`, round them and warn."""
    shared = gcd(*weights)
    total = sum(weights) // shared
    if total <= most:
        return [weight // shared for weight in weights]
    rounded = [max(1, weight // shared * most // total) for weight in weights]
    if sum(rounded) > most > len(weights):
        rounded = [1 + weight // shared * (most - len(weights)) // total for weight in weights]
    message = f"the odds of `{flat.table.name}` are rounded: they are too fine for {target}"
    hint = f"Each row's chance is now a number of parts in {sum(rounded):,}, and no row has less than one."
    report.warn("lost", message, flat.table.info.span, hint)
    return rounded


def credit_lines(pack: Pack) -> list[str]:
    parts = {"Source": pack.info.source, "Credit": pack.credit, "Licence": pack.license}
    return [f"{label}: {' '.join(text.split())}" for label, text in parts.items() if text]
