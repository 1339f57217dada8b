"""Asking something of a rule or table: the values given to it, and an `of` formula over what comes back."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.check.formulas.checker import Checker
from rulec.check.formulas.references import mentions
from rulec.check.formulas.scope import Binding
from rulec.check.rules.drafts import read_term
from rulec.check.rules.rule import CheckedRule, input_scope
from rulec.check.types.coercion import by_name, converted
from rulec.check.types.literals import read_written
from rulec.diagnostics import AlreadyReported, Fault, Span, did_you_mean, listing, quoted
from rulec.model.expressions import Apply, Assign, Call, Expr, Var
from rulec.model.operators import Op
from rulec.model.pack import Info, Question, Rule
from rulec.model.types import INT, UNKNOWN, Choice, Field, Record, RowOf, Written
from rulec.syntax.yaml.nodes import Node, Scalar

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog


def subject(catalog: "Catalog", name: str, given: Collection[str], span: Span) -> CheckedRule:
    """The rule itself, or a table as a rule: it is looked up if its first key is given, and otherwise rolled."""
    if name in catalog.rules:
        return catalog.rule(name, span)
    head = catalog.table(name, span)
    rolled = bool(head.roll or head.choice) and head.keys[0].name not in given
    keys = head.keys[rolled:]
    inputs = (*keys, head.roll.modifier) if head.roll else keys
    variables, scope = input_scope(inputs)
    args: tuple[Expr, ...] = variables
    if head.roll and not rolled:
        args = (Apply(INT, (variables[0], variables[-1]), Op.ADD), *variables[1:-1])
    names = tuple(field.name for field in (inputs if rolled else keys))
    call = Call(head.result_type, args, "roll" if rolled else "lookup", name, names, span)
    result = Assign(Var(head.result_type, (), "result", "Result", "step"), call, (), span)
    return CheckedRule(Rule(Info(name, span, name), inputs, variables, (), result), scope.inside({}))


def input_named(key: Scalar, rule: Rule) -> Field:
    inputs = {field.name: field for field in rule.inputs}
    if key.text not in inputs:
        hint = did_you_mean(key.text, inputs, f"It takes {listing(inputs) or 'no inputs'}.")
        raise Fault("unknown-name", f"`{rule.name}` has no input {quoted(key.text)}", key.span, hint)
    return inputs[key.text]


def check_complete(rule: Rule, given: Collection[str], span: Span, form: str) -> None:
    if missing := [field for field in rule.inputs if field.name not in given and not field.default]:
        if any(field.type == UNKNOWN for field in missing):
            raise AlreadyReported
        message = f"`{rule.name}` also needs {listing(field.name for field in missing)}"
        raise Fault("arguments", message, span, f"Add {listing(form.format(field.name) for field in missing)}.")


def read_given(catalog: "Catalog", rule: Rule, pairs: Sequence[tuple[Scalar, Node]]) -> dict[str, Written]:
    """Every value is read, so that each reports its own fault."""
    given = {}
    for key, node in pairs:
        with catalog.report.recovering():
            given[key.text] = read_written(node, input_named(key, rule).type, key.text)
    if len(given) < len(pairs):
        raise AlreadyReported
    return given


def read_question(catalog: "Catalog", asked: CheckedRule, of: Scalar) -> Question:
    result = asked.rule.result.var
    asked.known_result()
    term = read_term(of, None, catalog)
    names = {"result": Binding(result, of.span)}
    holder = (
        RowOf(result.type.name, result.type) if isinstance(result.type, Choice) and result.type.table else result.type
    )
    if isinstance(holder, (Record, RowOf)):
        fields = catalog.field_names(holder, of.span)
        for name in (use.name for use in mentions(term, catalog) if use.name in fields):
            if isinstance(result.type, Choice) and asked.scope.find(name):
                continue
            read = Apply(
                catalog.field(holder, name, of.span).type,
                (result,),
                Op.FIELD if holder is result.type else Op.CELL,
                name,
            )
            names[name] = Binding(result if name == "name" and holder is not result.type else read, of.span)
        scope = replace(asked.scope.inside(names), later=tuple(fields))
    else:
        scope = asked.scope.inside(names)
    formula = Checker(catalog, scope).check(term)
    return Question(asked.rule, converted(formula, by_name(formula.type)), of.text.strip())
