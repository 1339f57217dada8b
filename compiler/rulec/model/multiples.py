"""Words an option that prose uses as a multiplier: `$(share) times their Might` reads "half their Might"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulec.model.prose import Filled

_TIMES = " times"
_FRACTIONS = {
    **dict.fromkeys(("1/2", "½", "0.5"), "half"),
    **dict.fromkeys(("1/3", "⅓"), "a third"),
    **dict.fromkeys(("1/4", "¼", "0.25"), "a quarter"),
}
_OF_SOMETHING = re.compile(r" (?:their|his|her|its|your|the|that)\b")
_COMPARING = re.compile(r" as\b")
_HOW_OFTEN = re.compile(r" (?:a|an|per|each|every)\b|[.,;:!?)]|\s*$")
# After these the number counts occasions ("the first 2 times"), or is only part of an amount ("1 or 2 times").
_NOT_ALONE = re.compile(
    r"(?:\b(?:first|last|next|other|same|further|extra|additional|the|these|those|all) "
    r"|\d (?:or |to |and )?|[-+−–×*/] |[^\s(])\Z",
    re.IGNORECASE,
)
_OPENING_EMPHASIS = re.compile(r"(?<!\S)[*_]+\Z")
_NEW_SENTENCE = re.compile(r"(?:\A|[.!?]\s|\n)\s*\Z")


def with_multiples(pieces: Sequence[str | Filled]) -> list[str | Filled]:
    """Let each `$(…)` take in the "times" after it. It does so whatever its value, which may be a secret."""
    kept, before = list(pieces), ""
    for at, piece in enumerate(kept):
        after = kept[at + 1] if at + 1 < len(kept) else ""
        if isinstance(piece, Filled) and isinstance(after, str) and re.match(rf"{_TIMES}\b", after):
            kept[at + 1] = rest = after.removeprefix(_TIMES)
            # Another `$(…)` straight after may say anything, so it does not count as the end of the text.
            ahead = rest.lstrip("*_") + ("…" if at + 2 < len(kept) else "")
            behind = _OPENING_EMPHASIS.sub("", before)
            words = "" if _NOT_ALONE.search(behind) else _multiple(piece.words, ahead)
            words = words.capitalize() if _NEW_SENTENCE.search(behind) else words
            kept[at] = piece = replace(piece, words=words or piece.words + _TIMES, taken=_TIMES)
        before = (before + (piece if isinstance(piece, str) else piece.words))[-40:]
    return kept


def _multiple(number: str, ahead: str) -> str:
    """Return the words for the number and "times", or "" if they read well as they are."""
    is_of, is_comparing, is_often = (bool(each.match(ahead)) for each in (_OF_SOMETHING, _COMPARING, _HOW_OFTEN))
    if number == "2" and (is_of or is_comparing or is_often):
        return "twice"
    if number == "1" and is_often:
        return "once"
    if (share := _FRACTIONS.get(number)) and (is_of or is_comparing):
        return f"{share} of" if is_of and share != "half" else share
    return ""
