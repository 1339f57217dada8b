"""Gives deeply nested formulas the stack that they need, and refuses those that Python could not compile."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Lock

from rulec.diagnostics import Fault, Span
from rulec.execute.program import Program

_DEEP_STACK = 20_000
# Under its usual recursion limit, Python compiles a syntax tree 3,000 deep, less three for each call in progress.
_DEEPEST_TREE = 2700
# The pattern starts with fixed text rather than `^`, which makes searching a large module many times as quick.
_FUNCTION = re.compile(r"def (?<!.def )\w+\(.*\n(?:[ )].*\n|\n)*")


class _DeepStack:
    """Python has one recursion limit for all threads. The first request to come raises it, and the last restores it."""

    def __init__(self) -> None:
        self._lock, self._users, self._before = Lock(), 0, 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._before = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._before, _DEEP_STACK))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._before)


_deep_stack = _DeepStack()


def recursion_limit() -> AbstractContextManager[None]:
    """Passes recurse over formulas, and the deepest that the language allows need more than Python's usual limit."""
    return _deep_stack


def start_module(program: Program) -> None:
    """Generate the module and load it, refusing one that is too deep for Python."""
    with within_depth(program.pack.info.span), _as_on_import(program):
        _ = program.loaded


def module_text(program: Program) -> str:
    """Return the module's source, refusing one that is too deep for Python."""
    # Only functions can nest too deeply, so the rows of a large table need not be compiled to find out.
    functions = "".join(_FUNCTION.findall(program.source))
    with _as_on_import(program):
        compile(functions, program.names.module, "exec")
    return program.source


@contextmanager
def within_depth(pack: Span) -> Iterator[None]:
    try:
        with recursion_limit():
            yield
    except RecursionError:
        raise _too_deep(pack) from None


@contextmanager
def _as_on_import(program: Program) -> Iterator[None]:
    """Refuse a module that its user's Python could not compile, whatever the recursion limit is here."""
    source = program.source
    try:
        # Each level of a tree takes at least two characters, so few functions are long enough to need a look.
        long = (each for each in _FUNCTION.findall(source) if len(each) > 2 * _DEEPEST_TREE)
        if any(_depth(ast.parse(each)) > _DEEPEST_TREE for each in long):
            raise _too_deep(program.pack.info.span)
        yield
    except (RecursionError, MemoryError):  # The second is how Python's parser says that its stack is full.
        raise _too_deep(program.pack.info.span) from None
    except SyntaxError as error:
        if not error.msg.startswith("too many"):
            raise
        raise _too_deep(program.pack.info.span) from None


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = depth + 1, [child for node in level for child in ast.iter_child_nodes(node)]
    return depth


def _too_deep(pack: Span) -> Fault:
    hint = "Move the innermost loops, conditions or brackets into a rule of their own, or a long `when` into a table."
    return Fault("limit", "this pack's steps or formulas are nested too deeply to be run", pack, hint)
