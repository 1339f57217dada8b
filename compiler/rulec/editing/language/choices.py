"""Asks the checker which names may stand at a spot.

The checker meets the marker, knows no such name, and looks for the nearest of those that would do. That list is the
answer, so completion offers just what the checker accepts.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from rulec.diagnostics import NOWHERE, CompileError, Report
from rulec.diagnostics.wording import overhearing
from rulec.editing.edits import Refused
from rulec.editing.language.spots import MARKER, Spot, closers
from rulec.editing.snapshot import Snapshot
from rulec.editing.splicing.document import Document
from rulec.pipeline import compile_pack
from rulec.syntax.formula.parser import parse_formula, parse_loop, parse_text
from rulec.syntax.yaml.nodes import Map, Scalar

_ENDINGS = ("", " else 0", " then 0 else 0")
_DOTTED = re.compile(r"(?:\w+(?:\([^()]*\))?\.)*$")


class _Answered(Exception):
    """Ends the check as soon as it has reached the marker."""


def choices_at(snapshot: Snapshot, spot: Spot) -> list[str]:
    found: list[str] = []

    def hear(word: str, known: list[str]) -> None:
        if word == MARKER:
            found.extend(name for name in known if MARKER not in name)
            raise _Answered

    with suppress(_Answered, CompileError, Refused), overhearing(hear):
        texts = {**snapshot.texts, spot.place.path: _finished(spot)}
        compile_pack(Snapshot(snapshot.place, texts).files, Report())
    return found


def _finished(spot: Spot) -> str:
    """Return the file with whatever the checker needs before it looks at a name, and the designer has yet to type."""
    scalar, path = spot.scalar, spot.place.path
    text = scalar.source.text
    if not spot.is_formula:
        return text
    end = scalar.start + len(scalar.span.text.rstrip())
    text = text[: scalar.start] + json.dumps(_whole_formula(spot), ensure_ascii=False) + text[end:]
    for depth, node in enumerate(spot.trail):
        route, lacking = spot.route[:depth], ""
        if isinstance(node, Map) and route[-1:] == ("when",) and "otherwise" not in node:
            lacking = "otherwise"
        elif isinstance(node, Map) and route[:-1] == ("rules",) and "returns" not in node and "formula" not in node:
            lacking = "returns"
        if lacking:
            edits = Document(path, text).set((*route, lacking), "0")
            text = Snapshot(path, {path: text}).after(edits).text(path)
    return text


def _whole_formula(spot: Spot) -> str:
    parse: Callable[[Scalar], object] = parse_loop if spot.route[-1] == "for" else parse_formula
    parse = parse_text if spot.is_in_blank else parse
    for text in _endings(spot):
        with suppress(CompileError):
            parse(Scalar(NOWHERE.source, 0, 0, text))
            return text
    return spot.scalar.text


def _endings(spot: Spot) -> Iterator[str]:
    for typed in (spot.scalar.text, spot.before + MARKER):
        for ending in _ENDINGS:
            yield typed + closers(typed) + ending
            yield typed + ending + closers(typed)
    dotted = _DOTTED.search(spot.before[-200:])
    alone = f"{dotted[0] if dotted else ''}{MARKER}"
    yield f"$({alone})" if spot.is_in_blank else alone
