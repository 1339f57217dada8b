"""Prose that remembers which of its words were filled in from options."""

from collections.abc import Iterable

from rulec.immutable import immutable
from rulec.syntax.markup import Form
from rulec.syntax.rich import Rich, lines_of


@immutable
class Filled:
    """One `$(…)` of some prose: the words that it gives, its formula, and every option that the formula reads.

    `taken` is the typed text after it that `words` also stand for, as "twice" stands for `$(factor) times`.
    """

    words: str
    formula: str
    options: frozenset[str]
    taken: str = ""


class Prose(str):
    """Text with its options filled in. It prints and compares like any other string."""

    pieces: tuple[str | Filled, ...]
    form: Form | None = None


class RichProse(Rich, Prose):
    """Prose with emphasis or lists."""


def prose_of(pieces: Iterable[str | Filled], form: Form | None = None) -> Prose:
    kept = tuple(pieces)
    words = [piece if isinstance(piece, str) else piece.words for piece in kept]
    prose = RichProse(lines_of(form.filled(words))) if form else Prose("".join(words).strip())
    prose.pieces, prose.form = kept, form
    return prose


def pieces_of(text: str) -> tuple[str | Filled, ...]:
    return text.pieces if isinstance(text, Prose) else (text,)


def options_in(*texts: str) -> list[str]:
    """Return the names of the options that the texts read, in order of first use."""
    filled = (piece for text in texts for piece in pieces_of(text) if isinstance(piece, Filled))
    return list(dict.fromkeys(name for piece in filled for name in sorted(piece.options)))


def unfilled(text: str) -> str:
    """Return the text on one line with its formulas in place, so that it stays the same when an option changes."""
    parts = (piece if isinstance(piece, str) else f"$({piece.formula}){piece.taken}" for piece in pieces_of(text))
    return " ".join("".join(parts).split())
