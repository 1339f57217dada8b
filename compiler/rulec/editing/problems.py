"""The compiler's messages, as an editor shows them."""

from rulec.diagnostics import CompileError, Diagnostic
from rulec.editing.edits import Edit, Refused
from rulec.editing.fixes import Fix, fixes_for
from rulec.editing.outline import Place, place_of
from rulec.editing.snapshot import Snapshot
from rulec.immutable import immutable


@immutable
class Problem:
    """`label` says what is at `place`, and `related` holds further places, each with its own label."""

    severity: str
    code: str
    message: str
    hint: str
    place: Place | None
    line: int
    label: str = ""
    related: tuple[tuple[Place, str], ...] = ()
    fixes: tuple[Fix, ...] = ()


def problem_from(diagnostic: Diagnostic) -> Problem:
    span = diagnostic.span
    return Problem(
        diagnostic.severity,
        diagnostic.code,
        diagnostic.message,
        diagnostic.hint,
        place_of(span) if span else None,
        span.line if span else 0,
        diagnostic.label,
        tuple((place_of(mark.span), mark.label) for mark in diagnostic.marks),
        fixes_for(diagnostic),
    )


def problems_in(snapshot: Snapshot) -> tuple[Problem, ...]:
    try:
        return tuple(map(problem_from, snapshot.compiled.diagnostics))
    except CompileError as error:
        return tuple(map(problem_from, error.diagnostics))


def mend(snapshot: Snapshot, chosen: Problem, text: str) -> list[Edit]:
    """Return the edits of the fix that writes `text`. The problem is found anew, since typing may have moved it."""
    path = chosen.place and chosen.place.path
    alike = [each for each in problems_in(snapshot) if each.message == chosen.message]
    alike = [each for each in alike if each.place and each.place.path == path]
    for problem in sorted(alike, key=lambda problem: abs(problem.line - chosen.line)):
        for fix in problem.fixes:
            if fix.text == text:
                return list(fix.edits)
    raise Refused("That problem is no longer there.")
