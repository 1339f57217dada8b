"""Asking something of a rule or table: the values given to it, and an `of` formula over what comes back."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rulec.check.formulas.checker import Checker
from rulec.check.formulas.references import mentions
from rulec.check.formulas.scope import Binding
from rulec.check.namespace import Namespace, TableSignature
from rulec.check.rules.drafts import read_term
from rulec.check.rules.rule import CheckedRule, input_scope, with_scope
from rulec.check.types.coercion import by_name, converted
from rulec.check.types.literals import read_written
from rulec.check.types.row_names import RowNames
from rulec.diagnostics import AlreadyReported, Fault, Span, did_you_mean, listing, quoted
from rulec.model.expressions import Apply, Assign, Call, Expr, Var, located, within
from rulec.model.operators import Op
from rulec.model.pack import Info, Question, Rule
from rulec.model.shorthands import Shorthand
from rulec.model.types import INT, UNKNOWN, Choice, Field, Record, RowOf, Written
from rulec.syntax.yaml.nodes import Node, Scalar


def subject(namespace: Namespace, name: str, given: Collection[str], span: Span) -> CheckedRule:
    """Return the rule of that name, or the table of that name as a rule."""
    if name in namespace.rules:
        return namespace.rule(name, span)
    return with_scope(table_as_rule(namespace.table(name, span), given, span))


def table_as_rule(table: TableSignature, given: Collection[str], span: Span) -> Rule:
    """Return a rule of one step that looks the table up if its first key is given, and otherwise rolls on it."""
    rolled = bool(table.roll or table.choice) and table.keys[0].name not in given
    keys = table.keys[1:] if rolled else table.keys
    inputs = (*keys, table.roll.modifier) if table.roll else keys
    variables, _ = input_scope(inputs)
    args: tuple[Expr, ...] = variables
    if table.roll and not rolled:
        args = (Apply(INT, (variables[0], variables[-1]), Op.ADD, span=span), *variables[1:-1])
    names = tuple(field.name for field in (inputs if rolled else keys))
    call = Call(table.result_type, args, "roll" if rolled else "lookup", table.name, names, span=span)
    result = Assign(Var(table.result_type, (), "result", "Result", "step", span=span), call, (), span)
    return Rule(Info(table.name, span, table.name), inputs, variables, (), result)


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


def read_given(namespace: Namespace, rule: Rule, pairs: Sequence[tuple[Scalar, Node]]) -> dict[str, Written]:
    """Read the values given to a rule. It goes on past a faulty one, so that each reports its own fault."""
    given = {}
    for key, node in pairs:
        with namespace.report.recovering():
            field = input_named(key, rule)
            namespace.uses.name(key, "input", field.span)
            namespace.uses.value(node, field.type)
            given[key.text] = read_written(node, field.type, key.text, RowNames(namespace, is_passed=True))
    if len(given) < len(pairs):
        raise AlreadyReported
    return given


def read_question(namespace: Namespace, asked: CheckedRule, of: Scalar) -> Question:
    result = asked.rule.result.var
    asked.known_result()
    term = read_term(of, None, namespace)
    names = {"result": Binding(result, of.span, None)}
    holder = (
        RowOf(result.type.name, result.type) if isinstance(result.type, Choice) and result.type.table else result.type
    )
    if isinstance(holder, (Record, RowOf)):
        fields = namespace.field_names(holder, of.span)
        for name in (use.name for use in mentions(term, namespace) if use.name in fields):
            if isinstance(result.type, Choice) and asked.scope.find(name):
                continue
            read = Apply(
                namespace.field(holder, name, of.span).type,
                (result,),
                Op.FIELD if holder is result.type else Op.CELL,
                name,
            )
            symbol = namespace.field_symbol(holder, name, of.span)
            value = result if name == "name" and holder is not result.type else read
            names[name] = Binding(value, symbol.span, symbol.kind)
        scope = replace(asked.scope.inside(names), later=tuple(fields))
    else:
        scope = asked.scope.inside(names)
    formula = Checker(namespace, scope).check(term)
    for each in within(formula):
        is_copy = isinstance(each, Shorthand) and isinstance(each.type, Record) and each.type.origin == "row"
        if isinstance(each, Shorthand) and is_copy and each.form == "with" and each.parts[0].type is not each.type:
            hint = "Make the copy in a step of the rule, and ask about that step."
            raise Fault("type", "a question cannot make a changed copy of a row", each.span, hint)
    return Question(asked.rule, located(converted(formula, by_name(formula.type)), term.span), of.text.strip())
