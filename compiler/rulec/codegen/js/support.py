"""Copies the definitions that a module uses out of the files in `runtime/`.

Those files are ES modules. Each top-level name is used once among them, and no local has the name of a top-level one.
"""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from textwrap import fill

from rulec.runtime import lexicon

_FOLDER = Path(__file__).with_name("runtime")
# Each file uses only those before it.
_FILES = (
    "errors",
    "fraction",
    "strings",
    "text",
    "limits",
    "arithmetic",
    "sha512",
    "twister",
    "dice",
    "meter",
    "decks",
    "pools",
    "notation",
    "lists",
    "picking",
    "lexicon",
    "nouns",
    "words",
    "creatures",
    "tables",
    "bands",
    "rows",
    "inputs",
    "measures",
    "baskets",
    "calls",
    "loops",
)
# A definition is its comment, its first line, and the lines after it up to the next one that starts something else.
_DEFINITION = re.compile(
    r"^(?P<comment>(?:(?:/\*\*(?! @import)| \*|//).*\n)*)(?:export )?"
    r"(?P<code>(?:function\*?|class|const) (?P<name>\w+).*\n(?:\n*[ )\]}].*\n)*)",
    re.MULTILINE,
)
_NOT_CODE = re.compile(
    r"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
    r"|(?<=[ (!])/(?! )(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\\n])+/"  # A regular expression.
    r"|`(?P<template>(?:\\.|[^`\\])*)`"
)


@cache
def runtime() -> dict[str, str]:
    """Return the source of every definition by its name. A module must give none of these names to anything else."""
    found: dict[str, str] = {}
    for file in _FILES:
        if file == "lexicon":
            found.update(_word_lists())
        else:
            source = (_FOLDER / f"{file}.js").read_text(encoding="utf-8")
            found |= {each["name"]: each["comment"] + each["code"].rstrip() for each in _DEFINITION.finditer(source)}
    return found


def _word_lists() -> Iterator[tuple[str, str]]:
    """Spell the lists of `rulec.runtime.lexicon`, which is their one home."""
    for name, words in vars(lexicon).items():
        if name.isupper():
            is_pairs = isinstance(words, dict)
            items = [f"{one}:{other}" for one, other in words.items()] if is_pairs else sorted(words)
            text = json.dumps(" ".join(items))[1:-1]
            lines = fill(text, 116, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
            yield name[1:], f"const {name[1:]} = {'wordPairs' if is_pairs else 'wordSet'}(`\n{lines}\n`);"


@cache
def _uses(name: str) -> frozenset[str]:
    def blanks_only(found: re.Match[str]) -> str:
        return " ".join(["", *re.findall(r"\$\{(.*?)\}", found["template"] or ""), ""])

    code = _NOT_CODE.sub(blanks_only, runtime()[name])
    return frozenset(runtime().keys() & re.findall(r"(?:(?<![\w.])|(?<=\.\.\.))\w+", code))


def support_code(wanted: Iterable[str]) -> str:
    """Return the wanted definitions and all that they use, with none of them exported."""
    needed, waiting = set(), list(wanted)
    while waiting:
        if (name := waiting.pop()) in runtime() and name not in needed:
            needed.add(name)
            waiting += _uses(name)
    code, was_short = "", False
    for name, source in runtime().items():
        if name in needed:
            is_short = "\n" not in source
            code += ("\n" if was_short and is_short else "\n\n") + source
            was_short = is_short
    return code.lstrip()
