"""Odds for a Python caller, who gives inputs as to the generated module and gets that module's objects back."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from types import ModuleType
from typing import Any

from rulec.check.questions import check_complete, input_named, read_question, subject
from rulec.check.rules.rule import CheckedRule
from rulec.check.types.literals import read_value
from rulec.codegen.python.names import attribute
from rulec.diagnostics import Fault, Report, Source, did_you_mean, quoted
from rulec.execute.program import Program
from rulec.model.pack import Question
from rulec.model.types import Field, Numeric, Record, RowOf, innermost, without_none
from rulec.odds.questions import Asker, Odds
from rulec.syntax.yaml.nodes import Scalar

MOST_DEPTH = 1000


def _written(where: str, text: str) -> Scalar:
    return Scalar(Source(where, text), 0, len(text), text)


def question_about(program: Program, asked: CheckedRule, of: str | None, where: str = "of") -> Question:
    """Raises CompileError, marked in the formula."""
    with program.catalog.reporting_to(Report()) as report, report.recovering():
        question = read_question(program.catalog, asked, _written(where, "result" if of is None else of))
    report.raise_errors()
    whole = asked.rule.result.var  # In a formula, a field called `result` would hide it.
    return replace(question, formula=whole) if of is None and isinstance(whole.type, Record) else question


def odds_of(program: Program, name: str, inputs: Mapping[str, object], of: str | None, depth: int) -> Odds:
    if not 0 <= depth <= MOST_DEPTH:
        raise Fault("limit", f"`depth` must be from 0 to the limit of {MOST_DEPTH:,}", None, "The usual depth is 9.")
    if name not in program.pack.entries:
        message = f"`{program.pack.name}` has no rule or table called {quoted(name)}"
        raise Fault("unknown-name", message, None, did_you_mean(name, program.pack.entries))
    span = _written("name", name).span
    asked = subject(program.catalog, name, inputs, span)
    spellings = {attribute(field.name): field.name for field in asked.rule.inputs}
    given = {}
    for key, value in inputs.items():
        field = input_named(_written("inputs", spellings.get(key, key)), asked.rule)
        given[field.name] = _as_passed(value, field)
    check_complete(asked.rule, given, span, '"{}": …')
    asker = Asker(program, depth)
    asker.check_inputs(asked.rule, given)
    question = question_about(program, asked, of)
    odds = asker.odds(question, given, as_typed=of is None)
    if not isinstance(innermost(question.formula.type), (Record, RowOf)):
        return odds
    return replace(odds, outcomes={_moved(value, program.module): chance for value, chance in odds.outcomes.items()})


def _as_passed(value: object, field: Field) -> object:
    """An amount may also be written as in a pack: `"30 ft"`."""
    if isinstance(value, str) and isinstance(without_none(field.type), Numeric):
        return read_value(_written(field.name, value), field.type, field.name)
    return value


def _moved(value: Any, module: ModuleType) -> Any:
    """Make a record or row again from the classes of the caller's own module."""
    if is_dataclass(value):
        parts = {part.name: _moved(getattr(value, part.name), module) for part in fields(value)}
        return getattr(module, type(value).__name__)(**parts)
    return tuple(_moved(item, module) for item in value) if isinstance(value, tuple) else value
