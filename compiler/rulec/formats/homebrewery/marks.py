"""Reads the marks that Homebrewery adds to Markdown: spanned cells, variables, icons and raised text."""

import re
from collections.abc import Sequence

from rulec.syntax.yaml.nodes import Scalar

ICON = re.compile(r":(?:df|ei|gi|fa[srb]?)_([\w-]+):")
VARIABLE = re.compile(r"\$\[([^\[\]\n]+)\](?:\(([^()\n]*)\))?")
RAISED = re.compile(r"(\^\^?)([^\s^\[\]](?:[^^\n\[\]]{0,40}[^\s^])?)\1(?!\^)")
STYLE = re.compile(r"""\{\{(?:"[^"\n]*"|[^\s{}"])*+ ?""")
# This styles whatever stands before it, as in `**Gem**{color:red}`.
INJECTED = re.compile(r"""\{(?:[.#][a-zA-Z]|[a-z-]+[:=][^\s{}])[^{}\n]*\}""")
_SIGNS = re.compile(r"^(?:\\page|\\column|```metadata|\{\{|#{5} )|\s\^\||\{\{\w+[:,]|:df_d\d", re.MULTILINE)
_DEFINITION = re.compile(r"^\$?\[([^\[\]\n]+)\]: *(\S.*)", re.MULTILINE)
_LONGEST_VALUE = 1000
_PLAIN = "0123456789+-−=()"
_HIGH, _LOW = str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾"), str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")


def is_brew(text: str) -> bool:
    """Return whether the text has Homebrewery's marks. Elsewhere, `||` is an empty cell."""
    return bool(_SIGNS.search(text))


def variables_in(text: str) -> dict[str, str]:
    """Return the variables that have one short value throughout."""
    values: dict[str, set[str]] = {}
    for name, value in (*_DEFINITION.findall(text), *VARIABLE.findall(text)):
        if 0 < len(value) <= _LONGEST_VALUE:
            values.setdefault(name.strip(), set()).add(value.strip())
    return {name: each.pop() for name, each in values.items() if len(each) == 1}


def shifted(text: str, is_low: bool) -> str:
    """Write a superscript or subscript so that its digits cannot join the number before it."""
    return text.translate(_LOW if is_low else _HIGH)


def icon_words(name: str, is_alone: bool) -> str:
    """Return what an icon says, or "" if it only adorns the words beside it."""
    if re.fullmatch(r"d\d+", name):
        return name
    face = re.fullmatch(r"(?:\w+_)?d\d+_(\d+)", name)
    return "" if not is_alone else face[1] if face else name.replace("_", " ")


def without_caret(markdown: str, in_brew: bool) -> str | None:
    """Return the rest of a cell that ends in the `^` that joins it to the cell above, or None for any other cell."""
    text = markdown.strip()
    if text in ("^", "^^"):
        return ""
    is_joined = in_brew and text.endswith("^") and not text.endswith("\\^") and RAISED.sub("x", text).endswith("^")
    return text[:-1].strip() if is_joined else None


def with_spans(lines: Sequence[Sequence[Scalar]], joined_up: set[int]) -> list[list[Scalar]]:
    """Put a cell in every place that it spans. `joined_up` has the `id` of each that continues the one above."""
    firsts: list[list[Scalar]] = []
    parts: dict[int, dict[int, str]] = {}
    for line in lines:
        above, row = firsts[-1] if firsts else [], []
        for at, cell in enumerate(line):
            row.append(above[at] if id(cell) in joined_up and at < len(above) else cell)
            if row[-1] is not cell and cell.text:
                parts.setdefault(id(row[-1]), {})[id(cell)] = cell.text
        firsts.append(row)
    cells = {id(cell): cell for row in firsts for cell in row if id(cell) in parts}
    whole = {key: cell.saying(" ".join([cell.text, *parts[key].values()]).strip()) for key, cell in cells.items()}
    return [[whole.get(id(cell), cell) for cell in row] for row in firsts]
