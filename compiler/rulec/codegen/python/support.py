"""Copies the definitions that a module uses out of `rulec.runtime`."""

import ast
import builtins
import re
from collections.abc import Callable, Iterable
from functools import cache
from inspect import getsource
from typing import NamedTuple

from rulec.runtime import (
    arithmetic,
    baskets,
    creatures,
    decks,
    dice,
    errors,
    inputs,
    lexicon,
    limits,
    lists,
    measures,
    meter,
    notation,
    nouns,
    picking,
    pools,
    tables,
    text,
    words,
)

# Each file uses only those before it.
_FILES = (
    errors,
    text,
    limits,
    dice,
    meter,
    decks,
    pools,
    notation,
    arithmetic,
    lists,
    picking,
    lexicon,
    nouns,
    words,
    creatures,
    tables,
    inputs,
    measures,
    baskets,
)
# A module needs few of the definitions, so they are found by their layout, and parsed only if they are used.
_DEFINITION = re.compile(r'^(?:@.*\n)*(?:def |class |(?=\w+ =))(?P<name>\w+).*(?:\n+[ )\]}"].*)*', re.MULTILINE)
_IMPORT = re.compile(r"^(?:from (?!rulec)(\S+) )?import (.*)", re.MULTILINE)


class Runtime(NamedTuple):
    """`origins` gives the module of each imported name. That of a whole module is empty."""

    definitions: dict[str, str]
    origins: dict[str, str]


@cache
def runtime() -> Runtime:
    found: dict[str, str] = {}
    origins: dict[str, str] = {}
    for source in map(getsource, _FILES):
        found |= {each["name"]: each[0] for each in _DEFINITION.finditer(source)}
        for origin, names in _IMPORT.findall(source):
            origins |= dict.fromkeys(names.split(", "), origin)
    return Runtime(found, origins)


def runtime_object(name: str) -> object:
    return next(vars(module)[name] for module in _FILES if name in vars(module))


@cache
def _uses(source: str) -> frozenset[str]:
    return frozenset(each.id for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Name))


def support_code(wanted: Iterable[str], spell: Callable[[str], str]) -> str:
    """Return the wanted definitions and all that they use. `spell` names what is built in or imported."""
    definitions, origins = runtime()
    needed, waiting = set(), list(wanted)
    while waiting:
        if (name := waiting.pop()) in definitions and name not in needed:
            needed.add(name)
            waiting += _uses(definitions[name])
    code, was_short = "", False
    for name, source in definitions.items():
        if name in needed:
            outside = {use: spell(use) for use in sorted(_uses(source)) if use in origins or use in vars(builtins)}
            is_short = "\n" not in source
            code += ("\n" if was_short and is_short else "\n\n\n") + _respelled(source, outside)
            was_short = is_short
    return code.lstrip()


def _respelled(source: str, spellings: dict[str, str]) -> str:
    """A pack may have a rule called `range` or `floor`. The support code then knows Python's by another name."""
    if all(name == spelled for name, spelled in spellings.items()):
        return source
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = spellings.get(node.id, node.id)
    return ast.unparse(tree)
