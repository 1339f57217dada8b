"""Joins ES modules into one classic script, which a page can hold and a worker can run from a `file://` address.

Each module becomes a function that runs once and returns its exports, so its private names stay its own. Imports must
be named, and must not form a loop. An exported `let` is read once, when its module has run.
"""

import posixpath
import re
from functools import cache
from importlib.resources import files

_PLAY = "sheets/html/play"
_IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORTED = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const|let) \*?([^\s(={;]+))", re.MULTILINE)
_EXPORT_LIST = re.compile(r"^export \{([^}]*)\};$", re.MULTILINE)
_COMMENT = re.compile(r"^ *(?:/\*(?:[^*]|\*(?!/))*\*/|//.*)\n", re.MULTILINE)
_MARGIN = re.compile(r"^\s+", re.MULTILINE)


@cache
def joined_script(main: str) -> str:
    """Return a script that runs one file of `play/`, after everything that it imports, and has its exports as value."""
    done: dict[str, str] = {}

    def add(path: str, importers: tuple[str, ...]) -> str:
        assert path not in importers, f"{path} imports itself, through {importers[-1]}"

        def imported(found: re.Match[str]) -> str:
            module = add(posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2])), (*importers, path))
            return f"const {{{found[1].replace(' as ', ': ')}}} = {module};" if found[1] else ""

        if path not in done:
            source = _COMMENT.sub("", (files("rulec") / path).read_text("utf-8"))
            done[path] = as_expression(_MARGIN.sub("", _IMPORT.sub(imported, source)))
        return _variable(path)

    last = add(f"{_PLAY}/{main}", ())
    modules = "".join(f"const {_variable(path)} = {expression};\n" for path, expression in done.items())
    return f"(() => {{\n{modules}return {last};\n}})()"


def as_expression(module: str) -> str:
    """Turn a module that imports nothing into an expression whose value is its exports."""
    exports = [f"{name}: {name}" for name in _EXPORTED.findall(module)]
    for listed in _EXPORT_LIST.findall(module):
        pairs = (each.split() for each in listed.split(","))
        exports += [f"{words[-1]}: {words[0]}" for words in pairs if words]
    body = _EXPORT_LIST.sub("", _EXPORTED.sub("", module))
    return f'(() => {{\n"use strict";\n{body}return {{{", ".join(exports)}}};\n}})()'


def _variable(path: str) -> str:
    return "$" + re.sub(r"\W", "_", "/".join(path.removesuffix(".js").split("/")[-2:]))
