"""`NAME input=value…` on the command line. Values are written as in a pack."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from rulec.check.questions import check_complete, input_named, subject
from rulec.check.rules.rule import CheckedRule
from rulec.check.types.literals import read_value
from rulec.diagnostics import CompileError, Diagnostic, Fault, Report, Source, Span, did_you_mean, quoted
from rulec.execute.program import Program
from rulec.model.pack import Rule
from rulec.model.types import TEXT, Field, Type, Value, without_none
from rulec.syntax.yaml.nodes import Node, Scalar
from rulec.syntax.yaml.reader import read_yaml


@dataclass(frozen=True)
class Request:
    """An input given as a range is in `ranges`, and not in `given`."""

    asked: CheckedRule
    given: dict[str, Value]
    ranges: dict[Field, Sequence[Value]]


RangeReader = Callable[[Scalar, Field], Sequence[Value] | None]


def read_request(
    program: Program, name: str, arguments: Sequence[str], read_range: RangeReader | None = None
) -> Request:
    """Raises CompileError with every fault, each marked on the command line."""
    words = [word.encode(errors="replace").decode() for word in (name, *arguments)]
    line = Source("command line", " ".join(words))
    named, *pieces = _placed(line, words)
    if name not in program.pack.entries:
        message = f"`{program.pack.name}` has no rule or table called {quoted(named.text)}"
        raise Fault("unknown-name", message, named.span, did_you_mean(name, program.pack.entries))
    report = Report()
    pairs = _pairs(pieces, f"rulec list {program.pack.name} {name}", report)
    asked = subject(program.catalog, name, pairs, named.span)
    given, ranges = {}, {}
    for key, value in pairs.values():
        with report.recovering():
            field = input_named(key, asked.rule)
            if read_range and (values := read_range(value, field)):
                ranges[field] = values
            else:
                given[field.name] = read_value(_as_node(value, field.type, report), field.type, field.name)
    # A misspelt name would be reported again as a missing one.
    if len(pairs) == len(pieces) and _all_known(asked.rule, list(pairs)):
        with report.recovering():
            check_complete(asked.rule, pairs, named.span, "{}=…")
    if report.errors:
        raise CompileError(_on_line(each, line) for each in report.in_order())
    return Request(asked, given, ranges)


def _placed(line: Source, words: Sequence[str]) -> Iterator[Scalar]:
    start = 0
    for word in words:
        yield Scalar(line, start, start + len(word), word)
        start += len(word) + 1


def _pairs(pieces: Sequence[Scalar], listing: str, report: Report) -> dict[str, tuple[Scalar, Scalar]]:
    pairs: dict[str, tuple[Scalar, Scalar]] = {}
    for piece in pieces:
        before, equals, after = piece.text.partition("=")
        key = Scalar(piece.source, piece.start, piece.start + len(before), before.strip())
        if not equals or not key.text:
            hint = 'Put no space around `=`, and put a value that holds spaces in quotes: `height="30 ft"`.'
            if not any("=" in each.text for each in pieces):
                hint = f"Put the input's name and `=` before each value. `{listing}` shows the names."
            report.error("arguments", f"{quoted(piece.text)} is not written as `input=value`", piece.span, hint)
        elif key.text in pairs:
            report.error("duplicate", f"{quoted(key.text)} is given twice", key.span, "Remove one.")
        else:
            pairs[key.text] = key, Scalar(piece.source, key.end + 1, piece.end, after)
    return pairs


def _all_known(rule: Rule, names: Sequence[str]) -> bool:
    return {field.name for field in rule.inputs}.issuperset(names)


def _as_node(value: Scalar, type_: Type, report: Report) -> Node:
    """Only brackets and quotes are YAML's business: in anything else, `#`, `:` and `-` are plain text."""
    if without_none(type_) == TEXT or not value.text.lstrip().startswith(("[", "{", "'", '"')):
        return value
    # The padding keeps each part at its place on the line.
    return read_yaml(Source(value.source.path, " " * value.start + value.text), report)


def _on_line(diagnostic: Diagnostic, line: Source) -> Diagnostic:
    def moved(span: Span) -> Span:
        return replace(span, source=line) if span.source.path == line.path else span

    marks = tuple(replace(mark, span=moved(mark.span)) for mark in diagnostic.marks)
    return replace(diagnostic, span=diagnostic.span and moved(diagnostic.span), marks=marks)
