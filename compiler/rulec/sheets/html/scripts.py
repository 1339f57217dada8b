"""Joins ES modules into one classic script, which a page can hold and a worker can run from a `file://` address.

Each module becomes a function that runs once and returns its exports, so its private names stay its own. Imports must
be named, and must not form a loop. An exported `let` is read once, when its module has run.

The worker's files also import from the runtime of generated modules. The pack's module lends them its own copy, so
that both have the same classes and the page holds each definition once.
"""

import posixpath
import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

_PLAY = "sheets/html/play"
_RUNTIME = "codegen/js/runtime/"
_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORTED = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const|let) \*?([^\s(={;]+))", re.MULTILINE)
_EXPORT_LIST = re.compile(r"^export \{([^}]*)\};$", re.MULTILINE)
_COMMENT = re.compile(r"^ *(?:/\*(?:[^*]++|\*(?!/))*+\*/|//.*)\n", re.MULTILINE)
_MARGIN = re.compile(r"^\s+", re.MULTILINE)


class Joined(NamedTuple):
    """An expression whose value is a file's exports. It reads the names in `borrowed` from `game._runtime`."""

    code: str
    borrowed: tuple[str, ...]


@cache
def joined_script(main: str) -> Joined:
    """Return a script that runs one file of `play/`, after everything that it imports."""
    done: dict[str, str] = {}
    borrowed: set[str] = set()

    def add(path: str, importers: tuple[str, ...]) -> str:
        assert path not in importers, f"{path} imports itself, through {importers[-1]}"

        def imported(found: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            if target.startswith(_RUNTIME):
                borrowed.update(inside for inside, _ in _names(found[1]))
            module = "game._runtime" if target.startswith(_RUNTIME) else add(target, (*importers, path))
            return f"const {{{found[1].replace(' as ', ': ')}}} = {module};" if found[1] else ""

        if path not in done:
            source = (files("rulec") / path).read_text("utf-8")
            done[path] = as_expression(_IMPORT.sub(imported, source))
        return _variable(path)

    last = add(f"{_PLAY}/{main}", ())
    modules = "".join(f"const {_variable(path)} = {expression};\n" for path, expression in done.items())
    return Joined(f"(() => {{\n{modules}return {last};\n}})()", tuple(sorted(borrowed)))


def as_expression(module: str) -> str:
    """Turn a module that imports nothing into an expression whose value is its exports.

    Lines of comment and indentation are left out, to keep the page small.
    """
    module = _COMMENT.sub("", module)
    exports = _EXPORTED.findall(module)
    exports += [f"{name}: {inside}" for listed in _EXPORT_LIST.findall(module) for inside, name in _names(listed)]
    body = _MARGIN.sub("", _EXPORT_LIST.sub("", _EXPORTED.sub("", module)))
    return f'(() => {{\n"use strict";\n{body}return {{{", ".join(exports)}}};\n}})()'


def _names(listed: str) -> list[tuple[str, str]]:
    """Read `a, b as c` as the pairs (a, a) and (b, c)."""
    return [(words[0], words[-1]) for each in listed.split(",") if (words := each.split())]


def _variable(path: str) -> str:
    return "$" + re.sub(r"\W", "_", "/".join(path.removesuffix(".js").split("/")[-2:]))
