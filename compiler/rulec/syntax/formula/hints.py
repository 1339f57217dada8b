"""What a designer probably meant, where a formula stops making sense."""

import re

from rulec.diagnostics import Fault, quoted
from rulec.syntax.formula.other_rollers import hint_around
from rulec.syntax.names import KEYWORDS, reads_as_dice
from rulec.syntax.yaml.nodes import Scalar

_TOKEN = re.compile(r"\w+|=[<>]|<>|&&|\|\||\*\*|//|\$\(|\S")
_OTHER_QUOTES = re.compile("[“”„‘’'«»]")
_REPLACEMENTS = {
    "=": ("==", "To compare"),
    "=>": (">=", "For “at least”"),
    "=<": ("<=", "For “at most”"),
    "<>": ("!=", "For “is not”"),
    "is": ("==", "To compare"),
    "equals": ("==", "To compare"),
    "&&": ("and", "To join conditions"),
    "&": ("and", "To join conditions"),
    "||": ("or", "To offer conditions"),
    "|": ("or", "To offer conditions"),
    "!": ("not ", "For the opposite"),
    "**": ("^", "For a power"),
    "x": ("*", "To multiply"),
    "times": ("*", "To multiply"),
    "·": ("*", "To multiply"),
    "plus": ("+", "To add"),
    "minus": ("-", "To subtract"),
    "—": ("-", "To subtract"),
    ";": (",", "To part values"),
    "elif": ("else if", "For a further test"),
    "otherwise": ("else", "Inside a formula"),
    "to": ("..", "For a range"),
}
_HINTS = {
    "//": "To divide and round down, write `floor(a / b)`.",
    "%": "For a share write `50 / 100`; for a remainder write `a mod b`.",
    "$(": "`$(…)` is for text. In a formula, write what is inside it; for a sentence, make the step `text: …`.",
    "?": "Write `if … then … else …`.",
    '"': "Add the closing quotation mark.",
    "for": "`… for x in …` goes inside `sum()`, `count()`, `list()` or the like.",
}


def unexpected(scalar: Scalar, at: int, wanted: str) -> Fault:
    text = scalar.text
    found = _TOKEN.match(text, at)
    if not found:
        return _cut_short(scalar, wanted)
    token, before = found[0], text[:at].rstrip()
    start = at
    if re.search(r"\d ?(x|times|to)$", before):  # The word was taken for a unit.
        token = re.split(r"[\d ]", before)[-1]
        start = len(before) - len(token)
    end = start + len(token)
    message = f"found {quoted(token)} where this formula needs {wanted}"
    if _OTHER_QUOTES.match(token):
        message = f"formulas do not read {quoted(token)} as a quotation mark"
    elif token in _REPLACEMENTS:
        message = f"formulas do not use {quoted(token)} in this way"
    hint = hint_around(text, start) or _hint(token, text[:start], text[end:], wanted)
    return Fault("syntax", message, scalar.part(start, end), hint)


def _hint(token: str, before: str, after: str, wanted: str) -> str:
    last = re.findall(r"\w+|\S", before)[-1:]
    if _OTHER_QUOTES.match(token):
        straight = _OTHER_QUOTES.sub('"', before + token + after)
        return f"Text takes straight double quotes: `{straight.strip()}`"
    if token == "=" and not last:
        return f"Leave out the `=`: `{after.strip()}`"
    if token in _REPLACEMENTS:
        right, purpose = _REPLACEMENTS[token]
        return f"{purpose}, write `{right.strip()}`: `{(before + right + after).strip()}`"
    if token in _HINTS:
        return _HINTS[token]
    for word in (token, *re.findall(r"\w+", before)):
        if word not in KEYWORDS and word.lower() in KEYWORDS:
            return f"Write `{word.lower()}` in small letters."
    if reads_as_dice(token) and last:
        count = last[0] if last[0].isdigit() else f"({last[0]})" if last[0] != ")" else "(…)"
        return f"Join the number of dice to the die: `{count}{token}`."
    if wanted in ("`then`", "`else`"):
        return "A choice reads `if … then … else …`, with all three words."
    if token == ",":
        return "Write decimals with a point and large numbers without commas; put a list in `[ ]`."
    if token in ")]" and "operator" in wanted:
        return "This bracket was never opened. Remove it, or add its partner."
    if wanted == "a value":
        return "Put a number, a name or dice here."
    if token == "(":
        return "To multiply, write `*` before the bracket."
    return "Join the words of a name with `_`. If this is a sentence, write it as `text: …`."


def _cut_short(scalar: Scalar, wanted: str) -> Fault:
    end = len(scalar.text.rstrip())
    if not end:
        return Fault("syntax", "this formula is empty", scalar.span, "Write a formula here, such as `2d6 + 1`.")
    hints = {
        "`else`": "Say what happens otherwise, such as `else 0` or `else none`.",
        "`then`": "A choice reads `if … then … else …`, with all three words.",
        "a value": "Finish the formula, or remove its last symbol.",
    }
    hint = hints.get(wanted, "Add the closing bracket.")
    return Fault("syntax", f"this formula ends where it needs {wanted}", scalar.part(end - 1, end), hint)
