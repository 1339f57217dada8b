"""Pieces of Python source. A designer's text reaches a module only through `string`, `comment` and `docstring`."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from enum import IntEnum

from rulec.codegen.wrapping import item_lines
from rulec.immutable import immutable

WIDTH = 100
INDENT = "    "
_FIGURES = re.compile(r"[-–+0-9]+")
_DIRECTIVE = re.compile(r"#\s*(?=(type|mypy|ruff|fmt|isort|flake8|pyright|pragma)\s*:|noqa)", re.IGNORECASE)


class Level(IntEnum):
    """How tightly an expression binds."""

    CHOICE, OR, AND, NOT, COMPARE, SUM, PRODUCT, SIGN, ATOM = range(9)


@immutable(slots=True)
class Code:
    text: str
    level: int = Level.ATOM

    def __str__(self) -> str:
        return self.text

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


@immutable
class Function:
    """Every line is unindented Python."""

    signature: Sequence[str]
    doc: Sequence[str]
    body: Sequence[str]


@immutable
class Class:
    name: str
    decorator: str
    doc: Sequence[str]
    fields: Sequence[str]
    properties: list[Function]


def infix(left: Code, operator: str, right: Code, level: int) -> Code:
    return Code(f"{left.at(level + 1 if level == Level.COMPARE else level)} {operator} {right.at(level + 1)}", level)


def conditional(condition: Code, then: Code, otherwise: Code) -> Code:
    return Code(f"{then.at(Level.OR)} if {condition.at(Level.OR)} else {otherwise}", Level.CHOICE)


def call(function: str, *args: object) -> Code:
    return Code(f"{function}({', '.join(map(str, args))})")


def tuple_of(items: Iterable[object]) -> str:
    texts = list(map(str, items))
    return f"({', '.join(texts)}{',' if len(texts) == 1 else ''})"


def _escaped(text: str) -> str:
    return text if text.isprintable() else "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def string(text: str) -> str:
    return '"' + _escaped(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def comment(text: str) -> str:
    if _FIGURES.fullmatch(text):  # Most comments of a large module are the keys of rows.
        return f"# {text}"
    return _DIRECTIVE.sub("# · ", f"# {_escaped(' '.join(text.split()))}").rstrip()


def _in_docstring(line: str) -> str:
    """mypy would read a leading `#` as an instruction, even here."""
    return re.sub("^#", r"\\x23", re.sub('"(?="|$)', r'\\"', _escaped(line.replace("\\", "\\\\"))))


def _wrapped(line: str, first: str = "", rest: str = "") -> list[str]:
    parts = textwrap.wrap(line, WIDTH - 8 - len(rest), break_long_words=False, break_on_hyphens=False)
    return [(rest if place else first) + _in_docstring(part.strip()) for place, part in enumerate(parts)]


def docstring(*paragraphs: str, listed: str = "") -> list[str]:
    """Wrap each line of each paragraph. `listed` is a last paragraph, whose items stand indented under its heading."""
    lines: list[str] = []
    for paragraph in filter(str.strip, paragraphs):
        lines += [""] if lines else []
        lines += [each for line in paragraph.strip().split("\n") for each in _wrapped(line)]
    if listed:
        heading, *items = listed.split("\n")
        lines += ["", heading, *(each for item in items for each in _wrapped(item, INDENT, 2 * INDENT))]
    if len(lines) < 2:
        return [f'"""{line}"""' for line in lines]
    return [f'"""{lines[0]}', *lines[1:], '"""']


def indented(lines: Iterable[str]) -> list[str]:
    return [line and INDENT + line for line in lines]


def bracketed(start: str, items: Sequence[str], end: str, packed: bool = False) -> list[str]:
    """Put the items on one line if they fit. Otherwise each gets a line, or if `packed` as many as fit share one."""
    lone = len(items) == 1 and start.endswith(" (")
    if len(line := f"{start}{', '.join(items)}{',' if lone else ''}{end}") <= WIDTH - len(INDENT):
        return [line]
    return [start, *item_lines(items, INDENT, WIDTH, packed), end]
