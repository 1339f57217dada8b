"""Joins the lines of a row, without the hyphens and page numbers that the page put among them."""

import re
import unicodedata
from collections.abc import Container, Sequence

from rulec.syntax.yaml.nodes import Scalar

_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:page|pg?\.?|seite) ?)?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–—\]) ]*"
    r"|\d{1,4} +[|•·] +\D{3,60}|.{3,60} [|•·] +\d{1,4}"
    r"|\(?(?:table )?continue[ds]\b.{0,30}|.{0,60}\(cont(?:\.|inued|'d)\)",
    re.IGNORECASE,
)
_LIGATURE = re.compile("[ﬀ-ﬆ]")
# A hyphen after one of these words, or after a number, is seldom the typesetter's.
_KEEPS_HYPHEN = re.compile(r"\d+|one|two|three|four|five|six|half|self|well|non|long|many", re.IGNORECASE)


def is_page_number(text: str) -> bool:
    return len(text) < 200 and bool(_PAGE_NUMBER.fullmatch(text.strip()))


def is_ended(text: str) -> bool:
    return text.rstrip().rstrip("\"'”’)*").endswith((".", "!", "?", "…"))


def hyphenated_words(lines: Sequence[Scalar]) -> set[str]:
    return {word.lower() for line in lines for word in re.findall(r"\b\w++-\w+", line.text)}


def joined(parts: Sequence[Scalar], hyphenated: Container[str]) -> Scalar:
    """Make one cell of wrapped lines. A word keeps its hyphen if it is among those `hyphenated` elsewhere."""
    texts: list[str] = []
    for text in filter(None, (" ".join(part.text.split()) for part in parts)):
        broken = re.search(r"(\w+)[-‐\xad]$", texts[-1][-40:]) if texts else None
        if broken:
            word = "-".join([broken[1], re.split(r"\W", text, maxsplit=1)[0]]).lower()
            is_meant = word in hyphenated or _KEEPS_HYPHEN.fullmatch(broken[1]) or not text[0].islower()
            texts[-1] = texts[-1] if is_meant else texts[-1][:-1]
        texts.append(text if broken or not texts else f" {text}")
    whole = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), "".join(texts)).replace("\xad", "")
    return Scalar(parts[0].source, parts[0].start, max(parts[0].end, parts[-1].end), whole)
