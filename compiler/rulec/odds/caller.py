"""Odds for a Python caller, who gives inputs as to the generated module and gets that module's objects back."""

from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass, replace
from itertools import starmap
from operator import attrgetter
from types import ModuleType
from typing import Any

from rulec.check.queries import check_given, given_text, input_named, read_input, read_question, subject
from rulec.codegen.python.names import attribute
from rulec.diagnostics import Fault, Report, did_you_mean, quoted
from rulec.execute.program import Program
from rulec.model.pack import Question, Rule
from rulec.model.types import Choice, Field, Numeric, Record, RowOf, innermost, without_none
from rulec.odds.questions import Asker, Odds

MOST_DEPTH = 1000


def question_about(program: Program, rule: Rule, of: str | None, where: str = "of") -> Question:
    """Check the formula `of`, or ask about the whole result if there is none. Raises CompileError."""
    whole = rule.result.var
    # The whole result needs no reading, unless it is to be asked by its name, as a table's row is.
    if of is None and isinstance(whole.type, (Record, Numeric)):
        return Question(rule, whole, "result")
    return read_question(program.pack, rule, given_text(where, "result" if of is None else of))


def odds_of(program: Program, name: str, inputs: Mapping[str, object], of: str | None, depth: int) -> Odds:
    if not 0 <= depth <= MOST_DEPTH:
        raise Fault("limit", f"`depth` must be from 0 to the limit of {MOST_DEPTH:,}", None, "The usual depth is 9.")
    if name not in program.pack.entries:
        message = f"`{program.pack.name}` has no rule or table called {quoted(name)}"
        raise Fault("unknown-name", message, None, did_you_mean(name, program.pack.entries))
    rule = program.pack.rules.get(name) or subject(program.pack, name, inputs, given_text("name", name))
    fields = {attribute(field.name): field for field in rule.inputs}
    given = {}
    for key, value in inputs.items():
        field = fields.get(key) or input_named(rule, given_text("inputs", key))
        given[field.name] = _as_passed(value, field)
    if len(given) < len(fields):
        check_given(rule, given, given_text("name", name), '"{}": …')
    asker = Asker(program, depth)
    asker.check_inputs(rule, given)
    question = question_about(program, rule, of)
    odds = asker.odds(question, given, as_typed=of is None)
    if not isinstance(innermost(question.formula.type), (Record, RowOf)):
        return odds
    return replace(odds, outcomes=dict(zip(_all_moved(odds, question, program), odds.outcomes.values(), strict=True)))


def _as_passed(value: object, field: Field) -> object:
    """An amount may also be written as in a pack: `"30 ft"`."""
    if isinstance(value, str) and isinstance(without_none(field.type), Numeric):
        report = Report()
        value = read_input(given_text(field.name, value), field, report)
        report.raise_errors()
    return value


def _all_moved(odds: Odds, question: Question, program: Program) -> Iterable[Any]:
    record = question.formula.type
    parts = record.fields if isinstance(record, Record) and odds.outcomes else ()
    if len(parts) < 2 or any(isinstance(innermost(part.type), (Record, RowOf, Choice)) for part in parts):
        return [_moved(value, program.module) for value in odds.outcomes]
    # Records that hold no others can be copied field for field.
    made = getattr(program.module, type(next(iter(odds.outcomes))).__name__)
    return starmap(made, map(attrgetter(*made.__match_args__), odds.outcomes))


def _moved(value: Any, module: ModuleType) -> Any:
    """Make a record or row again from the classes of the caller's own module."""
    if is_dataclass(value):
        parts = {name: _moved(getattr(value, name), module) for name in value.__dataclass_fields__}
        return getattr(module, type(value).__name__)(**parts)
    return tuple(_moved(item, module) for item in value) if isinstance(value, tuple) else value
