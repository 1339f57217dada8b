"""Small pieces of English that many messages share."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches

from rulec.runtime import names_with

_MOST_LISTED = 12
_MOST_OFFERED = 3
_MOST_QUOTED = 60
# Comparing spellings is slow, and a hint is not worth a long wait.
_MOST_COMPARED = 2000
_listener: ContextVar[Callable[[str, list[str]], None] | None] = ContextVar("listener", default=None)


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


@contextmanager
def overhearing(listener: Callable[[str, list[str]], None]) -> Iterator[None]:
    """Tell `listener` each unknown word in the block, with the names that would have done. An editor offers those."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def closest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(_nearest(word, known)), None)


def _nearest(word: str, known: Iterable[str]) -> list[str]:
    """Names that hold the typed words come before a similar spelling, and that before names that only start alike."""
    by_folded = {name.casefold(): name for name in known}
    if listener := _listener.get():
        listener(word, list(by_folded.values()))
    matches = get_close_matches(word.casefold()[:_MOST_QUOTED], list(by_folded)[:_MOST_COMPARED], n=1, cutoff=0.7)
    similar = [by_folded[match] for match in matches]
    if similar and _letters(similar[0]) == _letters(word):
        return similar
    names = by_folded.values()
    return names_with(word, names, True) or similar or names_with(word, names, False)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """Return a hint that offers the nearest known name. If none is near, it is `otherwise` or a list of them."""
    names = list(known)
    if matches := _nearest(word, names)[:_MOST_OFFERED]:
        return f"Did you mean {listing((f'`{match}`' for match in matches), 'or', quote=False)}?"
    return otherwise or (f"Choose from {listing(names, 'or')}." if names else "There is none to choose from.")
