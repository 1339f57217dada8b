"""Pieces of JavaScript source. A designer's text reaches a module only through `string`, `comment` and `docstring`."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from enum import IntEnum

from rulec.codegen.wrapping import item_lines
from rulec.immutable import immutable

WIDTH = 100
INDENT = "  "
# Tools would read these as instructions, and a page would read `</script` or `<!--` as markup.
_DIRECTIVE = re.compile(r"^(?=[@#/]|eslint|globals?\b|exported\b|prettier-)")
_MARKUP = re.compile(r"<(?=[/!]|script)", re.IGNORECASE)


class Level(IntEnum):
    """How tightly an expression binds."""

    CHOICE, OR, AND, EQUAL, COMPARE, SUM, PRODUCT, SIGN, ATOM = range(9)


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
    """Every line is unindented JavaScript. The signature ends with `{`, and the template adds the closing brace."""

    signature: Sequence[str]
    doc: Sequence[str]
    body: Sequence[str]


def infix(left: Code, operator: str, right: Code, level: int) -> Code:
    if level in (Level.EQUAL, Level.COMPARE):
        return Code(f"{left.at(Level.SUM)} {operator} {right.at(Level.SUM)}", level)
    return Code(f"{left.at(level)} {operator} {right.at(level + 1)}", level)


def conditional(condition: Code, then: Code, otherwise: Code) -> Code:
    return Code(f"{condition.at(Level.OR)} ? {then.at(Level.OR)} : {otherwise}", Level.CHOICE)


def call(function: str, *args: object) -> Code:
    return Code(f"{function}({', '.join(map(str, args))})")


def method(owner: Code, name: str, *args: object) -> Code:
    return call(f"{owner.at(Level.ATOM)}.{name}", *args)


def arrow(parameters: str, body: object) -> Code:
    text = str(body)
    return Code(f"({parameters}) => {f'({text})' if text.startswith('{') else text}", Level.CHOICE)


def array(items: Iterable[object]) -> Code:
    return Code(f"[{', '.join(map(str, items))}]")


def entry(name: str, value: object) -> str:
    """Return one property of an object literal."""
    key = name if name.isidentifier() else string(name)
    return key if key == str(value) and key == name else f"{key}: {value}"


def object_of(entries: Iterable[tuple[str, object]]) -> Code:
    inside = ", ".join(entry(name, value) for name, value in entries)
    return Code(f"{{ {inside} }}" if inside else "{}")


def member(owner: Code, name: str) -> Code:
    """Return code that reads a property."""
    return Code(owner.at(Level.ATOM) + (f".{name}" if name.isidentifier() else f"[{string(name)}]"))


def _escape(char: str) -> str:
    return {"\n": "\\n", "\t": "\\t"}.get(char) or f"\\u{{{ord(char):x}}}"


def _escaped(text: str) -> str:
    text = text if text.isprintable() else "".join(char if char.isprintable() else _escape(char) for char in text)
    return _MARKUP.sub(r"\\x3c", text) if "<" in text else text


def string(text: str) -> str:
    return '"' + _escaped(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def in_template(text: str) -> str:
    """Return the text as it is written between backticks."""
    return _escaped(text.replace("\\", "\\\\").replace("`", "\\`").replace("${", "\\${"))


def comment(text: str) -> str:
    return f"// {_DIRECTIVE.sub('· ', _escaped(' '.join(text.split())))}".rstrip()


def _wrapped(line: str, rest: str = "") -> list[str]:
    line = _escaped(" ".join(line.split())).replace("*/", "*\\/")
    if len(line) <= WIDTH - 7:
        return [line]
    return textwrap.wrap(line, WIDTH - 7, subsequent_indent=rest, break_long_words=False, break_on_hyphens=False)


def docstring(*paragraphs: str, tags: Sequence[str] = ()) -> list[str]:
    """Return a JSDoc comment. Each of the `tags` is a line such as `@param inputs.size How big it is.`"""
    lines: list[str] = []
    for paragraph in filter(str.strip, paragraphs):
        lines += [""] if lines else []
        lines += [each for line in paragraph.replace("@", "\\@").strip().split("\n") for each in _wrapped(line)]
    lines += [""] if lines and tags else []
    lines += [each for tag in tags for each in _wrapped(tag[0] + tag[1:].replace("@", "\\@"), INDENT)]
    if len(lines) < 2:
        return [f"/** {line} */" for line in lines]
    return ["/**", *(f" * {line}".rstrip() for line in lines), " */"]


def indented(lines: Iterable[str]) -> list[str]:
    return [line and INDENT + line for line in lines]


def block(head: str, body: Iterable[str]) -> list[str]:
    return [f"{head} {{", *indented(body), "}"]


def guarded(condition: object, statement: str) -> list[str]:
    """Return an `if` with one statement, on one line if it fits."""
    line = f"if ({condition}) {statement}"
    return [line] if len(line) <= WIDTH - len(INDENT) else block(f"if ({condition})", [statement])


def bracketed(start: str, items: Sequence[str], end: str, packed: bool = False) -> list[str]:
    """Put the items on one line if they fit. Otherwise each gets a line, or if `packed` as many as fit share one."""
    gap = " " if items and start.endswith("{") else ""
    if len(line := f"{start}{gap}{', '.join(items)}{gap}{end}") <= WIDTH - len(INDENT):
        return [line]
    return [start, *item_lines(items, INDENT, WIDTH, packed), end]
