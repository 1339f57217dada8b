"""Copies the definitions that a module uses out of `rulec.runtime`, under private names."""

import ast
import builtins
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rulec.codegen.python.names import FIXED
from rulec.runtime import arithmetic, dice, errors, inputs, limits, lists, meter, notation, pools, tables, text

# Each file uses only those before it.
_FILES = (errors, text, limits, dice, meter, pools, notation, arithmetic, lists, tables, inputs)


class _Definition(NamedTuple):
    node: ast.stmt
    file: Sequence[bytes]


class Runtime(NamedTuple):
    """`origins` gives the module of each imported name; that of a whole module is empty."""

    definitions: dict[str, _Definition]
    origins: dict[str, str]


@cache
def runtime() -> Runtime:
    sources = [Path(str(module.__file__)).read_bytes() for module in _FILES]
    found: dict[str, _Definition] = {}
    origins: dict[str, str] = {}
    for source in sources:
        lines = source.splitlines()
        for node in ast.parse(source).body:
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                origin = getattr(node, "module", "")
                origins |= {alias.name: origin for alias in node.names if not origin.startswith("rulec")}
            elif not isinstance(node, ast.Expr):
                name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else vars(node)["name"]
                found[name] = _Definition(node, lines)
    return Runtime(found, origins)


@cache
def _excerpt(name: str) -> tuple[Sequence[bytes], Sequence[tuple[int, int, str]]]:
    """A definition's lines; and the line, byte offset and name of each global that it mentions, last first."""
    definitions, origins = runtime()
    node, lines = definitions[name]
    known = {*definitions, *origins, *vars(builtins)}
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    uses = {
        (each.lineno - first, each.col_offset, each.id)
        for each in ast.walk(node)
        if isinstance(each, ast.Name) and each.id in known
    }
    uses.add((node.lineno - first, lines[node.lineno - 1].index(name.encode()), name))
    return lines[first - 1 : node.end_lineno], sorted(uses, reverse=True)


def private(name: str) -> str:
    return name if name in FIXED else f"_{name}"


def runtime_object(name: str) -> object:
    return next(vars(module)[name] for module in _FILES if name in vars(module))


def support_code(wanted: Iterable[str], spell: Callable[[str], str]) -> str:
    """The wanted definitions and all that they use. `spell` names what is built in or imported."""
    definitions = runtime().definitions
    needed, waiting = set(), list(wanted)
    while waiting:
        if (name := waiting.pop()) in definitions and name not in needed:
            needed.add(name)
            waiting += [use for _, _, use in _excerpt(name)[1]]
    code = ""
    was_short = False
    for name in definitions:
        if name in needed:
            original, uses = _excerpt(name)
            lines = list(original)
            for line, start, use in uses:
                spelled = private(use) if use in definitions else spell(use)
                lines[line] = lines[line][:start] + spelled.encode() + lines[line][start + len(use) :]
            copied = re.sub(r'(?<=\(")(?=[A-Z]")', "_", b"\n".join(lines).decode())  # A TypeVar repeats its name.
            code += ("\n" if was_short and len(lines) == 1 else "\n\n\n") + copied
            was_short = len(lines) == 1
    return code.lstrip()
