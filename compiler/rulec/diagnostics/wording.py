"""Small pieces of English that many messages share."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 12
_MOST_QUOTED = 60
# Comparing spellings is slow, and a hint is not worth a long wait.
_MOST_COMPARED = 2000


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"`{line}`" if len(line) <= _MOST_QUOTED else f"`{line[:_MOST_QUOTED]}…`"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def small(label: str) -> str:
    """Put a label in small letters for the middle of a sentence. One such as `HP` stays as it is."""
    return label.lower() if label[1:].islower() else label


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listing(words: Iterable[str], last: str = "and", *, quote: bool = True) -> str:
    items = list(words)
    shown = [quoted(item) if quote else item for item in items[:_MOST_LISTED]]
    if len(items) > _MOST_LISTED:
        shown.append(f"{len(items) - _MOST_LISTED:,} more")
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def closest(word: str, known: Iterable[str]) -> str | None:
    by_folded = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold()[:_MOST_QUOTED], list(by_folded)[:_MOST_COMPARED], n=1, cutoff=0.7)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """Return a hint that offers the nearest known name. If none is near, it is `otherwise` or a list of them."""
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean `{match}`?"
    return otherwise or (f"Choose from {listing(names, 'or')}." if names else "There is none to choose from.")
