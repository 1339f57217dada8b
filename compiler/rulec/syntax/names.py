"""Decides which words may be names."""

import re

from rulec.diagnostics import Fault, Span, quoted

KEYWORDS = frozenset(
    {"if", "then", "else", "and", "or", "not", "in", "for", "mod", "yes", "no", "true", "false", "none", "otherwise"}
)
# Windows keeps these for devices, so no file can have them in any case or with any ending.
DEVICES = frozenset({"con", "prn", "aux", "nul", *(f"{port}{digit}" for port in ("com", "lpt") for digit in range(10))})
_DICE = re.compile(r"[dD](?:[0-9]+|F)(?:[kd][hl][0-9]*|ro?[0-9]+)*")
_LONGEST = 200


def reads_as_dice(word: str) -> bool:
    return bool(_DICE.fullmatch(word))


def is_name(text: str) -> bool:
    return (
        text.isidentifier()
        and not text.startswith("_")
        and text not in KEYWORDS
        and not reads_as_dice(text)
        and len(text) <= _LONGEST
    )


def name_from(text: str, filler: str = "table") -> str:
    """Return the nearest valid name to some text, adding `filler` if it needs a word more.

    With no `filler`, the result is how a member is spelled after a dot, which need not be a valid name.
    """
    name = "_".join("".join(char if f"a{char}".isidentifier() else " " for char in text).replace("_", " ").split())
    name = name.lower()[:60].rstrip("_")
    if not filler:
        return name
    if not name[:1].isidentifier():
        name = f"{filler}_{name}".rstrip("_")
    return name if is_name(name) else f"{name}_{filler}"


def check_name(text: str, span: Span, kind: str) -> str:
    if is_name(text):
        return text
    if text in KEYWORDS:
        reason = "formulas use that word"
    elif reads_as_dice(text):
        reason = "it reads as dice"
    elif len(text) > _LONGEST:
        reason = f"it is longer than the limit of {_LONGEST} characters"
    else:
        reason = "a name is letters, digits and `_`, and starts with a letter"
    hint = f"Call it `{name_from(text, kind.split()[-1])}`. A `title` or `label` can hold any wording for print."
    raise Fault("name", f"{quoted(text)} cannot be the name of {kind}: {reason}", span, hint)
