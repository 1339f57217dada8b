"""The compiler's messages, as an editor shows them."""

from dataclasses import dataclass

from rulec.diagnostics import Diagnostic
from rulec.editing.outline import Place


@dataclass(frozen=True)
class Problem:
    severity: str
    code: str
    message: str
    hint: str
    place: Place | None
    line: int


def problem_from(diagnostic: Diagnostic) -> Problem:
    span = diagnostic.span
    place = Place(span.source.path, span.saved.start, span.saved.end) if span else None
    line = span.line if span else 0
    return Problem(diagnostic.severity, diagnostic.code, diagnostic.message, diagnostic.hint, place, line)
