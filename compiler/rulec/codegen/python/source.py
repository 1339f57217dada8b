"""Pieces of Python source. A designer's text reaches a module only through `string`, `comment` and `docstring`."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

WIDTH = 100
INDENT = "    "
_DIRECTIVE = re.compile(r"#\s*(?=(type|mypy|ruff|fmt|isort|flake8|pyright|pragma)\s*:|noqa)", re.IGNORECASE)


class Level(IntEnum):
    """How tightly an expression binds."""

    CHOICE, OR, AND, NOT, COMPARE, SUM, PRODUCT, SIGN, ATOM = range(9)


@dataclass(slots=True, unsafe_hash=True)  # Never changed, but a frozen one is slow to make.
class Code:
    text: str
    level: int = Level.ATOM

    def __str__(self) -> str:
        return self.text

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


@dataclass(frozen=True)
class Function:
    """Every line is unindented Python."""

    signature: Sequence[str]
    doc: Sequence[str]
    body: Sequence[str]


@dataclass(frozen=True)
class Class:
    name: str
    decorator: str
    doc: Sequence[str]
    fields: Sequence[str]
    properties: list[Function]


def infix(left: Code, operator: str, right: Code, level: int) -> Code:
    return Code(f"{left.at(level + (level == Level.COMPARE))} {operator} {right.at(level + 1)}", level)


def conditional(condition: Code, then: Code, otherwise: Code) -> Code:
    return Code(f"{then.at(Level.OR)} if {condition.at(Level.OR)} else {otherwise}", Level.CHOICE)


def call(function: str, *args: object) -> Code:
    return Code(f"{function}({', '.join(map(str, args))})")


def tuple_of(items: Iterable[object]) -> str:
    texts = list(map(str, items))
    return f"({', '.join(texts)}{',' * (len(texts) == 1)})"


def _escaped(text: str) -> str:
    return text if text.isprintable() else "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def string(text: str) -> str:
    return '"' + _escaped(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def comment(text: str) -> str:
    return _DIRECTIVE.sub("# · ", f"# {_escaped(' '.join(text.split()))}").rstrip()


def _in_docstring(line: str) -> str:
    """mypy would read a leading `#` as an instruction, even here."""
    return re.sub("^#", r"\\x23", re.sub('"(?="|$)', r'\\"', _escaped(line.replace("\\", "\\\\"))))


def docstring(*paragraphs: str) -> list[str]:
    """A paragraph keeps its line breaks, and each line is wrapped."""
    lines: list[str] = []
    for paragraph in filter(str.strip, paragraphs):
        lines += [""] * bool(lines)
        for line in paragraph.strip().split("\n"):
            wrapped = textwrap.wrap(line, WIDTH - 8, break_long_words=False, break_on_hyphens=False)
            lines += [_in_docstring(each.strip()) for each in wrapped]
    if len(lines) < 2:
        return [f'"""{line}"""' for line in lines]
    return [f'"""{lines[0]}', *lines[1:], '"""']


def indented(lines: Iterable[str]) -> list[str]:
    return [line and INDENT + line for line in lines]


def bracketed(start: str, items: Sequence[str], end: str, packed: bool = False) -> list[str]:
    """On one line if that fits; otherwise an item a line, or if `packed` as many as fit."""
    lone = len(items) == 1 and start.endswith(" (")
    if len(line := f"{start}{', '.join(items)}{',' * lone}{end}") <= WIDTH - len(INDENT):
        return [line]
    lines: list[str] = []
    for item in items:
        if packed and lines and len(lines[-1]) + len(item) + 2 <= WIDTH:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{INDENT}{item},")
    return [start, *lines, end]
