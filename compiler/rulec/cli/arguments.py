"""`NAME input=value…` on the command line. Values are written as in a pack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulec.check.queries import check_given, input_named, read_input, read_input_range, subject
from rulec.diagnostics import CompileError, Diagnostic, Fault, Report, Source, Span, did_you_mean, quoted
from rulec.execute.program import Program
from rulec.model.pack import Rule
from rulec.model.types import Field, Value


@dataclass(frozen=True)
class Request:
    """An input given as a range is in `ranges`, and not in `given`."""

    rule: Rule
    given: dict[str, Value]
    ranges: dict[Field, Sequence[Value]]


def read_request(program: Program, name: str, arguments: Sequence[str], allow_ranges: bool = False) -> Request:
    """Read a call from the command line. Raises CompileError with every fault, each marked on the command line."""
    words = [word.encode(errors="replace").decode() for word in (name, *arguments)]
    line = Source("command line", " ".join(words))
    named, *pieces = _placed(line, words)
    if name not in program.pack.entries:
        message = f"`{program.pack.name}` has no rule or table called {quoted(named.text)}"
        raise Fault("unknown-name", message, named, did_you_mean(name, program.pack.entries))
    report = Report()
    pairs = _pairs(pieces, f"rulec list {program.pack.name} {name}", report)
    rule = subject(program.pack, name, pairs, named)
    given, ranges = {}, {}
    for key, value in pairs.values():
        with report.recovering():
            field = input_named(rule, key)
            if allow_ranges and (values := read_input_range(value, field)):
                ranges[field] = values
            else:
                given[field.name] = read_input(value, field, report, program.pack)
    # A misspelt name would be reported again as a missing one.
    if len(pairs) == len(pieces) and _all_known(rule, list(pairs)):
        with report.recovering():
            check_given(rule, pairs, named, "{}=…")
    if report.errors:
        raise CompileError(_on_line(each, line) for each in report.in_order())
    return Request(rule, given, ranges)


def _placed(line: Source, words: Sequence[str]) -> Iterator[Span]:
    start = 0
    for word in words:
        yield Span(line, start, start + len(word))
        start += len(word) + 1


def _pairs(pieces: Sequence[Span], listing: str, report: Report) -> dict[str, tuple[Span, Span]]:
    pairs: dict[str, tuple[Span, Span]] = {}
    for piece in pieces:
        before, equals, _ = piece.text.partition("=")
        key, name = Span(piece.source, piece.start, piece.start + len(before)), before.strip()
        if not equals or not name:
            hint = 'Put no space around `=`, and put a value that holds spaces in quotes: `height="30 ft"`.'
            if not any("=" in each.text for each in pieces):
                hint = f"Put the input's name and `=` before each value. `{listing}` shows the names."
            report.error("arguments", f"{quoted(piece.text)} is not written as `input=value`", piece, hint)
        elif name in pairs:
            report.error("duplicate", f"{quoted(name)} is given twice", key, "Remove one.")
        else:
            pairs[name] = key, Span(piece.source, key.end + 1, piece.end)
    return pairs


def _all_known(rule: Rule, names: Sequence[str]) -> bool:
    return {field.name for field in rule.inputs}.issuperset(names)


def _on_line(diagnostic: Diagnostic, line: Source) -> Diagnostic:
    def moved(span: Span) -> Span:
        return replace(span, source=line) if span.source.path == line.path else span

    marks = tuple(replace(mark, span=moved(mark.span)) for mark in diagnostic.marks)
    return replace(diagnostic, span=diagnostic.span and moved(diagnostic.span), marks=marks)
