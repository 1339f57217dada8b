"""Reads the examples of a rule or table."""

from collections.abc import Mapping
from fractions import Fraction

from rulec.check.definitions import Definition
from rulec.check.namespace import Namespace
from rulec.check.questions import check_complete, input_named, read_given, read_question, subject
from rulec.check.rules.rule import CheckedRule
from rulec.check.types.coercion import mismatch
from rulec.check.types.declarations import check_one_of
from rulec.check.types.literals import amount_from, read_items, read_value, read_written, says_none
from rulec.check.types.row_names import RowNames, find_row
from rulec.check.use_log import name_span
from rulec.diagnostics import Fault, Report, did_you_mean, quoted
from rulec.model.pack import Example, OddsClaim, TypedExample
from rulec.model.types import (
    BOOL,
    NONE,
    NOTHING,
    NUMBER,
    TEXT,
    Choice,
    ListOf,
    Maybe,
    Numeric,
    Record,
    RowOf,
    Type,
    Value,
    Written,
    unbounded,
    without_none,
)
from rulec.syntax.numbers import Number
from rulec.syntax.yaml.nodes import Map, Node, Scalar, Seq, typed_text, written


def read_examples(definition: Definition, namespace: Namespace) -> tuple[Example, ...]:
    examples = []
    for number, node in enumerate(definition.parts.items("examples"), 1):
        assert isinstance(node, Map)
        with namespace.report.recovering():
            examples.append(read_example(definition.name, node, node.text("name", f"example {number}"), namespace))
    return tuple(examples)


def read_example(entry: str, node: Map, name: str, namespace: Namespace) -> Example:
    pairs = node.entries("given")
    asked = subject(namespace, entry, [key.text for key, _ in pairs], node.span)
    kind = check_one_of(node, ("expect", "error", "chance", "mean"), Scalar(node.source, node.start, node.end, name))
    if kind is None:
        hint = "Add `expect` with the result, `error` with part of the refusal, or `of` with `chance` or `mean`."
        raise Fault("shape", "this example tests nothing", node.span, hint)
    for stray in ("dice",) if kind in ("chance", "mean") else ("of", "within"):
        if stray in node:
            raise Fault(
                "shape", f"`{stray}` does not go with `{kind}`", node.key(stray).span, "Make two examples of it."
            )
    if kind == "error":
        namespace.uses.fields(node.holding(pairs), asked.rule.inputs, "input")
        given = {key.text: _read_doubtful(value, input_named(key, asked.rule).type) for key, value in pairs}
    else:
        given = read_given(namespace, asked.rule, pairs)
    check_complete(asked.rule, given, node.span, "{}: …")
    dice = tuple(map(written, node.items("dice"))) if "dice" in node else None
    stated = node.get("expect")
    expect = None
    if stated:
        expect = Written(_read_expected(stated, asked.known_result(), "expect", namespace), written(stated))
    odds = _read_claim(node, asked, namespace) if kind in ("chance", "mean") else None
    error = node.text("error") if kind == "error" else None
    return Example(name, node.span, given, _read_options(node, namespace), dice, expect, error, odds, as_typed(node))


def as_typed(example: Map) -> TypedExample:
    return TypedExample(example.span, {key.text: typed_text(value) for key, value in example})


def _read_doubtful(node: Node, type_: Type) -> Written:
    """An example of a refusal may give a value that does not fit. It goes to the generated code as it is."""
    with Report().recovering():
        return read_written(node, unbounded(type_), "")
    inner = without_none(type_)
    if isinstance(node, Seq) and isinstance(inner, ListOf):
        return Written(tuple(_read_doubtful(item, inner.item).value for item in node.items), written(node))
    if not isinstance(node, Scalar) and isinstance(inner, Record):
        types = {field.name: field.type for field in inner.fields}
        parts = (
            [(key.text, part) for key, part in node] if isinstance(node, Map) else zip(types, node.items, strict=False)
        )
        return Written({name: _read_doubtful(part, types.get(name, TEXT)).value for name, part in parts}, written(node))
    number = amount_from(written(node), NUMBER)
    return Written(None if says_none(node) else written(node) if number is None else number, written(node))


def _read_options(node: Map, namespace: Namespace) -> Mapping[str, Written]:
    options = {}
    for key, value in node.entries("options"):
        if key.text not in namespace.options:
            raise namespace.unknown(
                f"there is no option {quoted(key.text)}", key.span, did_you_mean(key.text, namespace.options)
            )
        namespace.uses.name(key, "option", namespace.defined_at("options", key.text))
        type_ = namespace.option(key.text, key.span)[0].type
        namespace.uses.value(value, type_)
        options[key.text] = read_written(value, type_, key.text, RowNames(namespace))
    return options


def _read_expected(node: Node, type_: Type, name: str, namespace: Namespace) -> Value:
    if isinstance(type_, Maybe) or type_ in (NONE, NOTHING):
        return (
            None
            if says_none(node)
            else _read_expected(node, type_.item if isinstance(type_, Maybe) else TEXT, name, namespace)
        )
    if isinstance(type_, ListOf):
        return tuple(_read_expected(item, type_.item, name, namespace) for item in read_items(node, name))
    if isinstance(type_, Choice) and type_.table and isinstance(node, Map):
        type_ = RowOf(type_.name, type_)
    if not isinstance(type_, (Record, RowOf)):
        namespace.uses.value(node, type_)
        return read_value(node, Numeric(False, type_.measure) if isinstance(type_, Numeric) else type_, name)
    if (
        isinstance(type_, Record)
        and isinstance(node, Scalar)
        and find_row(namespace, node.text.strip(), type_, node.span)
    ):
        return RowNames(namespace)(node, type_)
    names = namespace.field_names(type_, node.span)
    named = isinstance(type_, RowOf) and type_.choice
    pairs: list[tuple[str, Node, Node]]
    if isinstance(node, Map):
        pairs = [(key.text, part, key) for key, part in node]
    elif isinstance(node, Seq) and len(node.items) <= len(names):
        order = names[1:] if named and len(node.items) < len(names) else names
        pairs = [(field, part, part) for field, part in zip(order, node.items, strict=False)]
    elif isinstance(type_, RowOf) and isinstance(node, Scalar) and names:
        by_cell = type_.choice and not type_.choice.find(node.text) and len(names) > 1
        pairs = [(names[1] if by_cell else names[0], node, node)]
    else:
        pairs = []
    if not pairs:
        hint = f"Name the fields to test, as in `{{{names[0] if names else 'field'}: …}}`."
        raise Fault("shape", f"`{name}` does not say which fields it tests", node.span, hint)
    for field, _, place in pairs:
        if field not in names:
            raise Fault(
                "unknown-name", f"the result has no field {quoted(field)}", place.span, did_you_mean(field, names)
            )
        if isinstance(node, Map):
            namespace.uses.add(name_span(node.key(field)), namespace.field_symbol(type_, field, place.span))
    return {
        field: _read_expected(part, namespace.field(type_, field, part.span).type, field, namespace)
        for field, part, _ in pairs
    }


def _read_claim(node: Map, asked: CheckedRule, namespace: Namespace) -> OddsClaim:
    is_chance = "chance" in node
    key = node.key("chance" if is_chance else "mean")
    of = node.scalar("of") or key.saying("result")
    question = read_question(namespace, asked, of)
    type_ = question.formula.type
    if type_ != BOOL if is_chance else not isinstance(type_, Numeric):
        need = "`chance` needs `of` to be yes or no" if is_chance else "`mean` needs `of` to be a number"
        raise mismatch(need, type_, BOOL if is_chance else NUMBER, of.span, of.text)

    def figure(name: str) -> Fraction:
        stated = node.scalar(name) or key.saying("0")
        percent = is_chance and stated.text.strip().endswith("%")
        amount = Numeric(False, type_.measure if isinstance(type_, Numeric) else None)
        value = read_value(stated.saying(stated.text.rstrip("% ")) if percent else stated, amount, name)
        assert isinstance(value, Number)
        return Fraction(value, 100 if percent else 1)

    return OddsClaim(question, "chance" if is_chance else "mean", figure(key.text), figure("within"))
