"""Checks a rule: its inputs, its steps and what it returns."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.check.definitions import Definition
from rulec.check.formulas.checker import Checker
from rulec.check.formulas.references import mentions
from rulec.check.formulas.scope import Binding, Scope
from rulec.check.rules.drafts import Draft, read_draft, read_drafts, read_term, refuse_walk
from rulec.check.rules.steps import RequireDraft, check_block, check_step, walk_binding
from rulec.check.types.coercion import by_name, converted
from rulec.check.types.declarations import check_one_of, read_fields
from rulec.diagnostics import AlreadyReported, Fault, Mark, quoted
from rulec.immutable import immutable
from rulec.model.expressions import Apply, Assign, Require, Var, located
from rulec.model.operators import Op
from rulec.model.pack import Rule
from rulec.model.types import UNKNOWN, Field, Record, Type, unbounded
from rulec.syntax.names import is_name
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq

if TYPE_CHECKING:
    from rulec.check.catalog import Catalog


@immutable
class CheckedRule:
    """`scope` holds the steps, and its outer scope the inputs."""

    rule: Rule
    scope: Scope

    def known_result(self) -> Type:
        if self.rule.result_type == UNKNOWN:
            raise AlreadyReported
        return self.rule.result_type


def input_scope(inputs: tuple[Field, ...]) -> tuple[tuple[Var, ...], Scope]:
    variables = tuple(Var(field.type, (), field.name, field.label, "input", span=field.span) for field in inputs)
    return variables, _scope_of_inputs(variables)


def _scope_of_inputs(variables: tuple[Var, ...]) -> Scope:
    return Scope({var.name: Binding(var, var.span, "input") for var in variables})


def with_scope(rule: Rule) -> CheckedRule:
    """Rebuild, from a finished rule, the scope that its result saw: inputs, steps, and what `require` has shown."""
    names: dict[str, Binding] = {}
    scope = _scope_of_inputs(rule.variables).inside(names)
    for statement in rule.body:
        if isinstance(statement, Assign):
            names[statement.var.name] = Binding(statement.var, statement.span, "step")
        elif isinstance(statement, Require):
            scope = scope.assuming(statement.condition, True)
        else:
            names[statement.name] = walk_binding(statement)
    return CheckedRule(rule, scope)


def read_rule(definition: Definition, catalog: "Catalog") -> CheckedRule:
    key, parts = definition.key, definition.parts
    ending = check_one_of(parts, ("formula", "returns"), key)
    if ending is None or ending == "formula" and "steps" in parts:
        steps = [name.text for name, _ in parts.entries("steps")]
        hint = (
            f"Add `returns: {steps[-1]}`, or list several names." if steps else "Add `formula: …`, such as `2d6 + 1`."
        )
        if "returns" in steps:
            place = next(name.span for name, _ in parts.entries("steps") if name.text == "returns")
            raise Fault("shape", "`returns` is indented as if it were a step", place, "Line it up with `steps`.")
        message = "has `steps`, so it needs `returns` and no `formula`" if steps else "does not say what it gives"
        raise Fault("shape", f"the rule `{key.text}` {message}", key.span, hint)
    inputs = read_fields(parts.entries("inputs"), "an input", catalog)
    variables, scope = input_scope(inputs)
    drafts = [draft for draft in read_drafts(parts.entries("steps"), catalog) if _is_new(draft, scope, catalog)]
    requires = [_read_require(condition, message, catalog) for condition, message in parts.entries("require")]
    body, checker = check_block(Checker(catalog, scope), drafts, requires)
    node = parts.get(ending)
    assert node is not None
    if ending == "returns" and isinstance(node, Scalar) and re.fullmatch(r"\w+(, *[^\W\d]\w*)+", node.text):
        raise Fault("shape", "several results go in square brackets", node.span, f"Write `returns: [{node.text}]`.")
    if ending == "returns" and not isinstance(node, Scalar):
        result = _check_record(checker, definition, node, catalog)
    else:
        result = _check_result(checker, read_draft(parts.key(ending).saying("result"), node, catalog))
    info = catalog.info(key.text, key.span, parts)
    return CheckedRule(Rule(info, inputs, variables, tuple(body), result), checker.scope)


def _is_new(draft: Draft, inputs: Scope, catalog: "Catalog") -> bool:
    if clash := inputs.find(draft.name):
        hint = f"Rename the step. To return it under this name, write `returns: {{{draft.name}: new_name}}`."
        message = f"`{draft.name}` is both an input and a step"
        catalog.report.error("duplicate", message, draft.key.span, hint, marks=[Mark(clash.span, "the input")])
    return not clash


def _read_require(condition: Scalar, message: Node, catalog: "Catalog") -> RequireDraft:
    terms = (read_term(condition, None, catalog), read_term(message, None, catalog, as_text=True))
    return RequireDraft(*terms, frozenset(name.name for term in terms for name in mentions(term, catalog)))


def _check_result(checker: Checker, draft: Draft) -> Assign:
    """Check a value that a rule returns. A named row is returned as its name, like any other member."""
    refuse_walk(draft)
    step = check_step(checker, draft)
    type_ = by_name(step.var.type if draft.declared else unbounded(step.var.type))
    label = step.value.label if isinstance(step.value, Var) and step.value.name == draft.name else step.var.label
    value = located(converted(step.value, type_), draft.term.span)
    return replace(step, var=replace(step.var, type=type_, label=label), value=value)


def _check_record(checker: Checker, definition: Definition, node: Seq | Map, catalog: "Catalog") -> Assign:
    pairs = node.pairs if isinstance(node, Map) else [(item, item) for item in node.items if isinstance(item, Scalar)]
    seen: set[str] = set()
    for name, _ in pairs:
        if name.text in seen:
            raise Fault("duplicate", f"{quoted(name.text)} is returned twice", name.span, "Remove one.")
        if isinstance(node, Seq) and not is_name(name.text):
            hint = f"To return a formula, give it a name: `returns: {{some_name: {name.text}}}`."
            raise Fault("name", f"{quoted(name.text)} is not the name of a step or input", name.span, hint)
        seen.add(name.text)
    steps = [_check_result(checker, draft) for draft in read_drafts(pairs, catalog)]
    fields = tuple(
        Field(step.var.name, step.var.type, step.span, None, step.var.label, step.about, step.declared)
        for step in steps
    )
    record = Record(definition.name, fields, "rule", definition.key.span)
    value = Apply(
        record,
        tuple(step.value for step in steps),
        Op.RECORD,
        names=tuple(field.name for field in fields),
        span=node.span,
    )
    written = tuple(
        f"{step.var.name}: {line}" for step in steps for line in step.written if step.written != (step.var.name,)
    )
    return Assign(Var(record, (), "result", "Result", "step", span=node.span), value, written, node.span)
