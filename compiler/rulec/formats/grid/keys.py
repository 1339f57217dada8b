"""Parses the numbers and ranges in a grid's key column, however they were typed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

from rulec.syntax.keys import Stretch, parse_key
from rulec.syntax.numbers import split_number
from rulec.syntax.typed_text import DASHES

# A run is an inclusive range of integers, in which None means that there is no bound.
Run = tuple[int | None, int | None]

_MONTH = (
    "(?:jan(?:uary|v)?|feb(?:ruary)?|f[eé]vr?|mar(?:ch|s)?|m[aä]r|mrz|apr(?:il)?|a[bv]r|ma[yi]|june?|juin|july?|juil"
    "|aug(?:ust)?|ao[uû]t|ago|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|d[eé][cz](?:ember)?|ene|dic)"
)
_DATE = re.compile(
    rf"\d+[-. /]+{_MONTH}\.?([-., /]+\d+)?|{_MONTH}[-. /]+\d+(,? \d+)?|\d+([-/.])\d+\3\d+([ T][\d:]+( ?[AP]M)?)?"
    r"|\d+月\d+日|\d\d?\.\d\d?\.",
    re.IGNORECASE,
)


_FOREIGN = {
    r"\1 or less": r"(.*\d.*) (?:oder weniger|ou moins|et moins|o menos|ou menos|o meno|lub mniej|i mniej|или меньше"
    r"|и меньше|или менее|eller mindre|eller lägre)",
    r"\1 or more": r"(.*\d.*) (?:oder mehr|oder höher|ou plus|et plus|o más|ou mais|o più|lub więcej|i więcej"
    r"|или больше|и больше|или более|и выше|eller mer|eller högre)",
    r"\1 or fewer": r"(\d+) ?以下",
    r"\1+": r"(\d+) ?以上",
    r"up to \1": r"(?:bis(?: zu)?|jusqu['’]à|hasta|do|до|upp till) (\d.*)",
    r"over \1": r"(?:über|mehr als|plus de|más de|ponad|powyżej|более|över) (\d.*)",
    r"\1 or above": r"ab (\d.*)",
    r"\1-\2": r"(\d+) (?:bis|à|a|al|do|до|till) (\d.*)",
}
_FOREIGN_KEYS = [(re.compile(pattern, re.IGNORECASE), english) for english, pattern in _FOREIGN.items()]


def half_width(text: str) -> str:
    """Respell the wide digits, letters and signs that Japanese and Chinese books use, as in `２Ｄ６` and `２～６`."""
    return re.sub("[！-～]", lambda found: normalize("NFKC", found[0]), text).replace("〜", "~")


def in_english(key: str) -> str:
    """Translate the words in a key such as `2 bis 6` or `10 ou plus`."""
    for pattern, english in _FOREIGN_KEYS if (" " in key or "以" in key) and len(key) < 40 else ():
        if found := pattern.fullmatch(key):
            return found.expand(english)
    return key


def is_absent(text: str) -> bool:
    """Return whether a cell is blank, or says with dashes that it has nothing."""
    return len(text) < 4 and (all(char in DASHES for char in text) or text.lower() == "n/a")


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def _whole(text: str) -> int | None:
    found = split_number(text)
    return found[0] if found and not found[1] and isinstance(found[0], int) and "/" not in text else None


@lru_cache(maxsize=4096)
def runs_of(text: str) -> tuple[Run, ...]:
    """Return the ranges that a key covers, or () if the text is not a key. A closing `00` is 100, as in `96-00`."""
    if len(text) > 2000 or not re.search(r"\d", text) or is_date(text):
        return ()
    if text.isascii() and text.isdigit() and len(text) < 10:
        return ((int(text), int(text)),)
    text = re.sub(r"(?<=\d)[.):]$", "", in_english(half_width(text)))
    text = re.sub(r"^([-−]\d+)--(?=\d)", r"\1 to -", text)
    text = re.sub(r"(?<=\d)(?:-{2,3}|\s*[~﹣]\s*)(?=\d)", "-", text)
    text = re.sub(r"(?<=\d)(?:,(?!\d{3})|;|,? or |,? and | & ) ?(?=\d)", ", ", text)
    parsed = parse_key(text, _whole)
    return tuple(map(_run, parsed[0])) if parsed and not parsed[1] else ()


def _run(stretch: Stretch) -> Run:
    low = None if stretch.low is None else int(stretch.low) + stretch.low_open
    high = None if stretch.high is None else int(stretch.high) - stretch.high_open
    return (low, 10 ** len(str(low))) if high == 0 and low and low > 0 else (low, high)


def is_key(text: str) -> bool:
    return bool(runs_of(text)) or is_date(text)


def is_key_column(texts: Iterable[str]) -> bool:
    """Return whether most of the cells are keys, so that one typing mistake does not change the kind of table."""
    filled = [text for text in texts if not is_absent(text) and text.lower() != "otherwise"]
    return 2 * sum(map(is_key, filled)) > len(filled)


def read_keys(texts: Sequence[str], top: int | None = None) -> list[tuple[Run, ...]]:
    """Parse the keys, reading `0` or `00` as the highest face if it comes last or if `top` is 10, 100 or 1,000."""
    keys = [runs_of(text) for text in texts]
    highest = max(ends(keys), default=0)
    last = next((key for key in reversed(keys) if key), ())
    if top is None and last[-1:] == ((0, 0),) and ends(keys)[0] > 0 and ends(keys)[0] < highest:
        top = 10 ** len(str(highest))
    if top not in (10, 100, 1000) or highest >= top or min(ends(keys), default=0) < 0:
        return keys
    return [tuple(part for run in key for part in _zero_on_top(run, top)) for key in keys]


def _zero_on_top(run: Run, top: int) -> list[Run]:
    low, high = run
    if low != 0 or high is None:
        return [run]
    return [(1, high), (top, top)] if high > 0 else [(top, top)]


def ends(keys: Iterable[Sequence[Run]]) -> list[int]:
    return [end for key in keys for run in key for end in run if end is not None]


def rises(texts: Sequence[str], unbroken: bool = False) -> bool:
    """Return whether the texts are keys in rising order. `unbroken` also forbids gaps, except those of a d66."""
    keys = [ends([key]) for key in read_keys(texts)]
    if not all(keys):
        return False
    steps = [(max(one), min(other)) for one, other in pairwise(keys)]
    return all(b == a + 1 or (a % 10, b - a) == (6, 5) if unbroken else b > a for a, b in steps)


def spelled(key: Sequence[Run]) -> str:
    return ", ".join(map(_spelled, key))


def _spelled(run: Run) -> str:
    low, high = run
    if low is None:
        return f"{high} or less"
    if high is None:
        return f"{low}+"
    return str(low) if low == high else f"{low} to {high}" if low < 0 else f"{low}-{high}"


def as_written(text: str) -> str:
    """Tidy the spaces and dashes of a key that could not be parsed, and leave it for the checker to judge."""
    if text and is_absent(text):
        return "-"
    return "otherwise" if text.lower() == "otherwise" else re.sub(r" ?[-‐‑‒–—―−] ?", "-", " ".join(text.split()))
