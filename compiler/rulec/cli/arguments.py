"""`NAME [value…] [input=value…]` on the command line. Values are written as in a pack."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product, takewhile
from math import prod

from rulec.check.queries import check_given, input_named, read_input, read_input_range, subject
from rulec.diagnostics import CompileError, Diagnostic, Fault, Report, Source, Span, did_you_mean, listing, quoted
from rulec.execute.program import Program
from rulec.model.pack import Rule, Table
from rulec.model.types import Field, Numeric, Value, without_none
from rulec.odds.comparison import check_sides
from rulec.odds.inquiry import Request

_NAMED = re.compile(r"[\w\s-]*=")
_SPACES_HINT = 'Put no space around `=`, and put a value that holds spaces in quotes: `height="30 ft"`.'
# For each input, where it is named and where its value is, each time that it is given.
_Pairs = dict[str, list[tuple[Span | None, Span]]]


def read_requests(program: Program, name: str, arguments: Sequence[str], comparing: bool = False) -> list[Request]:
    """Read a call from the command line. Raises CompileError with every fault, each marked on the command line.

    When `comparing`, an input may be a range, or be given several times, which makes a request for each value.
    """
    words = [word.encode(errors="replace").decode() for word in (name, *arguments)]
    line = Source("command line", " ".join(words))
    named, *pieces = _placed(line, words)
    if name not in program.pack.entries:
        message = f"`{program.pack.name}` has no rule or table called {quoted(named.text)}"
        raise Fault("unknown-name", message, named, did_you_mean(name, program.pack.entries))
    report = Report()
    pairs = _pairs(program.pack.entries[name], pieces, report)
    is_well_formed = not report.errors
    rule = subject(program.pack, name, pairs, named)
    fields = {field.name: field for field in rule.inputs}
    given: dict[str, list[Value]] = {}
    ranges: dict[Field, Sequence[Value]] = {}
    for input_name, uses in pairs.items():
        with report.recovering():
            field = input_named(rule, uses[0][0]) if uses[0][0] else fields[input_name]
            spans = [value for _, value in uses]
            found = [read_input_range(span, field) for span in spans] if comparing else []
            if uses[1:] and (not comparing or any(found)):
                hint = "Give it one range, or several single values." if comparing else "Remove one."
                raise Fault("duplicate", f"{quoted(input_name)} is given twice", uses[1][0], hint)
            if found and found[0]:
                ranges[field] = found[0]
            else:
                given[field.name] = [read_input(span, field, report, program.pack) for span in spans]
    # A misspelt name would be reported again as a missing one.
    if is_well_formed and fields.keys() >= pairs.keys():
        with report.recovering():
            check_given(rule, pairs, named, "{}=…")
    if report.errors:
        raise CompileError(_on_line(each, line) for each in report.in_order())
    check_sides(prod(map(len, given.values())))
    return [Request(program, rule, dict(zip(given, each, strict=True)), ranges) for each in product(*given.values())]


def inputs_in_order(entry: Rule | Table) -> Sequence[Field]:
    return (*entry.keys, *entry.roll_inputs) if isinstance(entry, Table) else entry.inputs


def _placed(line: Source, words: Sequence[str]) -> Iterator[Span]:
    start = 0
    for word in words:
        yield Span(line, start, start + len(word))
        start += len(word) + 1


def _pairs(entry: Rule | Table, pieces: Sequence[Span], report: Report) -> _Pairs:
    unnamed = list(takewhile(lambda piece: not _NAMED.match(piece.text), pieces))
    pairs: _Pairs = {}
    for piece in pieces[len(unnamed) :]:
        before, equals, _ = piece.text.partition("=")
        key, name = Span(piece.source, piece.start, piece.start + len(before)), before.strip()
        if equals and name:
            pairs.setdefault(name, []).append((key, Span(piece.source, key.end + 1, piece.end)))
        else:
            hint = _SPACES_HINT + ("" if equals else " Values without names go first.")
            report.error("arguments", f"{quoted(piece.text)} is not written as `input=value`", piece, hint)
            if equals:
                return {}
    with report.recovering():
        for field, piece in _in_order(entry, unnamed):
            pairs.setdefault(field.name, []).insert(0, (None, piece))
    return dict(sorted(pairs.items(), key=lambda pair: pair[1][0][1].start))


def _in_order(entry: Rule | Table, values: Sequence[Span]) -> list[tuple[Field, Span]]:
    fields = inputs_in_order(entry)
    for field, value, after in zip(fields, values, values[1:], strict=False):
        type_ = without_none(field.type)
        if isinstance(type_, Numeric) and type_.measure and after.text in type_.measure.units:
            hint = f'Put the two in quotes: `"{value.text} {after.text}"`.'
            raise Fault("arguments", f"the unit {quoted(after.text)} stands apart from its number", after, hint)
    if len(values) > len(fields):
        takes = f"only {listing(field.name for field in fields)}" if fields else "no inputs"
        hint = 'Put a value that holds spaces in quotes: `"Giant Rat"`.' if fields else "Remove it."
        extra = values[len(fields)]
        raise Fault("arguments", f"{quoted(extra.text)} is left over: `{entry.info.name}` takes {takes}", extra, hint)
    return list(zip(fields, values, strict=False))


def _on_line(diagnostic: Diagnostic, line: Source) -> Diagnostic:
    def moved(span: Span) -> Span:
        return replace(span, source=line) if span.source.path == line.path else span

    marks = tuple(replace(mark, span=moved(mark.span)) for mark in diagnostic.marks)
    return replace(diagnostic, span=diagnostic.span and moved(diagnostic.span), marks=marks)
