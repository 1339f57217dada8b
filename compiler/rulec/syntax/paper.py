"""Paper sizes, by name or as `7 x 5 in`, and the bleed around them."""

import re
from dataclasses import field

from rulec.immutable import immutable

_POINTS = {"in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4}
_NAMED = {"letter": "8.5x11in", "a4": "210x297mm", "a5": "148x210mm", "poker": "2.5x3.5in", "index": "5x3in"}
_SIZE = re.compile(r"(\d+(?:\.\d+)?)(in|cm|mm)?[x×](\d+(?:\.\d+)?)(in|cm|mm)")
_LEAST_INCHES, _MOST_INCHES = 2, 50
_BLEED = re.compile(r"([0-9]{0,4}\.?[0-9]{1,9})(?: ?/ ?([1-9][0-9]?))? ?(in|cm|mm|pt)")
_LEAST_BLEED, _MOST_BLEED = 1, 72  # Points.


@immutable
class Paper:
    """A size of paper or card, in points."""

    width: float
    height: float
    is_named: bool = field(default=False, compare=False)


def read_paper(text: str) -> Paper:
    squeezed = "".join(text.lower().split())
    found = _SIZE.fullmatch(_NAMED.get(squeezed, squeezed))
    if not found:
        raise ValueError(f"`{text}` is not a paper size. Write {', '.join(_NAMED)}, or a size such as `7 x 5 in`.")
    sides = float(found[1]) * _POINTS[found[2] or found[4]], float(found[3]) * _POINTS[found[4]]
    if not all(_LEAST_INCHES * 72 <= side <= _MOST_INCHES * 72 for side in sides):
        raise ValueError(f"Each side of the paper must be from {_LEAST_INCHES} to {_MOST_INCHES} in, unlike `{text}`.")
    return Paper(round(sides[0], 2), round(sides[1], 2), squeezed in _NAMED)


def read_bleed(text: str) -> float:
    """Return in points a length such as `3 mm` or `1/8 in`. A bare `0` or `no` turns off an inherited bleed."""
    tidied = " ".join(text.lower().split())
    if tidied in ("0", "no", "false", "none"):
        return 0
    if not (found := _BLEED.fullmatch(tidied)):
        raise ValueError("Write a length in mm, cm, in or pt, such as `3 mm`, `0.125 in` or `1/8 in`.")
    points = float(found[1]) / int(found[2] or 1) * {**_POINTS, "pt": 1}[found[3]]
    if points and not _LEAST_BLEED <= points <= _MOST_BLEED:
        raise ValueError("Bleed must be from 1 pt to 1 in. Most print shops ask for `3 mm` or `1/8 in`.")
    return round(points, 2)
