"""A rule as a function: a statement for each step, under its formula as a comment."""

from collections.abc import Iterable, Sequence

from rulec.codegen.python.expressions import Emitter
from rulec.codegen.python.inputs import check_inputs, signature
from rulec.codegen.python.literals import annotation
from rulec.codegen.python.names import attribute
from rulec.codegen.python.operations import extreme_of_two, record_parts
from rulec.codegen.python.source import WIDTH, Code, Function, Level, bracketed, comment, docstring, indented
from rulec.codegen.python.unit import Unit
from rulec.model.effects import can_double
from rulec.model.expressions import (
    Apply,
    Assign,
    Call,
    Const,
    Expr,
    Require,
    Statement,
    Var,
    Walk,
    When,
    is_op,
    statements_in,
    within,
)
from rulec.model.operators import Op
from rulec.model.pack import Info, Rule
from rulec.model.types import BOOL, NOTHING, Choice, Field, Numeric, RowOf, innermost, is_whole, spell, without_none

_GROWING = (Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.TEXT, Op.SUM)


def documentation(info: Info, inputs: Iterable[Field] = (), lead: str = "") -> list[str]:
    described = [
        f"{attribute(field.name)}: {spell(field.type)}{_base_unit(field)}. {field.about}".strip() for field in inputs
    ]
    title = f"{lead}{info.title}".rstrip(".") + "."
    return docstring(title, info.about, "\n".join(described), *info.notes, info.source and f"Source: {info.source}")


def _base_unit(field: Field) -> str:
    type_ = innermost(field.type)
    return f", in {type_.measure.base}" if isinstance(type_, Numeric) and type_.measure else ""


def echo(step: Assign, name: str = "") -> list[str]:
    """The step as the designer wrote it."""
    name = name or step.var.name
    about = [comment(step.about)] if step.about else []
    if len(step.written) == 1:
        return [*about, comment(f"{name} = {step.written[0]}")]
    return (
        [*about, comment(f"{name} ="), *(f"#  {comment(line)[1:]}" for line in step.written)] if step.written else about
    )


def rule_function(unit: Unit, rule: Rule, metered: bool = False) -> Function:
    emitter = Emitter(unit, rule.inputs, rule.formulas(), metered or unit.effects.rule_is_metered(rule))
    checks, held = check_inputs(emitter, rule.inputs)
    emitter.locals.update(zip(rule.variables, held, strict=True))
    writer = _BodyWriter(emitter, rule)
    opening = [*checks, *emitter.prepare_dice(), *emitter.trace("call", rule.name, *held)]
    body = [*opening, *[""] * bool(checks), *writer.block(rule.body), *writer.result()]
    head = signature(unit.top, unit.names.function(rule.name), rule.inputs, rule.result_type)
    return Function(head, documentation(rule.info, rule.inputs), body)


class _BodyWriter:
    def __init__(self, emitter: Emitter, rule: Rule) -> None:
        self.emitter, self.rule = emitter, rule
        self.places = {each: place for place, each in enumerate(statements_in((*rule.body, rule.result)))}

    def trace(self, event: str, statement: Statement, value: object) -> list[str]:
        return self.emitter.trace(event, self.rule.name, self.places[statement], value)

    def block(self, statements: Iterable[Statement], carried: Sequence[Var] = ()) -> list[str]:
        lines = []
        for each in statements:
            if isinstance(each, Assign):
                lines += [*echo(each), *self.step(each, varies=each.var in carried)]
            else:
                lines += self.require(each) if isinstance(each, Require) else self.walk(each)
        return lines

    def step(self, step: Assign, varies: bool = False) -> list[str]:
        emitter = self.emitter
        name = emitter.locals[step.var] = emitter.local(step.var.name)
        lines = self.giving(f"{name} = ", step)
        type_ = step.var.type
        is_evident = type_ == step.value.type and not isinstance(step.value, Const) and innermost(type_) != NOTHING
        is_simple = type_ == BOOL or isinstance(type_, Choice) or is_whole(type_)
        if lines[0].startswith("if ") and not is_simple:
            lines.insert(0, f"{name}: {annotation(emitter, type_)}")
        elif not is_simple and (varies or not is_evident):
            lines[0] = f"{name}: {annotation(emitter, type_)}{lines[0].removeprefix(name)}"
        return [*lines, *self.trace("step", step, name)]

    def giving(self, start: str, step: Assign) -> list[str]:
        """Statements that begin with `start` and end with the step's value."""
        value = step.value
        lines = self.spread(start, value)
        if (
            not isinstance(value, When)
            or len(value.args) == 3
            and len(lines[0]) < WIDTH
            and not self.emitter.unit.traced
        ):
            return lines
        lines = []
        for place, (condition, then) in enumerate([*value.branches, (None, value.args[-1])]):
            lines.append(f"{'elif' if place else 'if'} {self.emitter.code(condition)}:" if condition else "else:")
            lines += indented([*self.trace("branch", step, place), *self.spread(start, then)])
        return lines

    def spread(self, start: str, value: Expr) -> list[str]:
        if is_op(value, Op.RECORD) and not can_double(value):
            name, parts = record_parts(self.emitter, value)
            return bracketed(f"{start}{name}(", parts, ")")
        return [f"{start}{extreme_of_two(self.emitter, value, may_assign=True) or self.emitter.code(value)}"]

    def result(self) -> list[str]:
        result, emitter = self.rule.result, self.emitter
        if emitter.unit.traced:
            lines = self.step(result)
            name = emitter.locals[result.var]
            return [*lines, *emitter.trace("return", self.rule.name, name), f"return {name}"]
        is_plain = isinstance(result.value, Var) and result.written == (result.value.name,)
        return [*([] if is_plain else echo(result)), *self.giving("return ", result)]

    def unless(self, condition: Expr) -> str:
        if is_op(condition, Op.NOT):
            return f"if {self.emitter.code(condition.args[0])}:"
        return f"if not {self.emitter.code(condition).at(Level.COMPARE)}:"

    def require(self, require: Require) -> list[str]:
        refusal = self.emitter.run("RuleError", self.emitter.code(require.message))
        return [comment(f"require {require.written}"), self.unless(require.condition), f"    raise {refusal}"]

    def walk(self, walk: Walk) -> list[str]:
        emitter = self.emitter
        source = emitter.counted(walk.source, lazily=bool(walk.condition))
        lines = []
        # The list is written before `start`, so its dice are rolled first.
        if emitter.unit.effects.rolls(walk.source):
            name = emitter.local(f"{walk.name}_items")
            lines, source = [f"{name} = {source}"], Code(name)
        lines += self.block(walk.start, walk.carried)
        item = emitter.locals[walk.item] = emitter.local(walk.item.name)
        body = []
        with emitter.looping():
            if walk.condition:
                body += [comment(f"while {walk.written_condition}"), self.unless(walk.condition)]
                body += indented([*self.trace("stop", walk, item), "break"])
            body += [*self.trace("pass", walk, item), *self.block(walk.body), *self.updates(walk.updates)]
        head = comment(f"{walk.name}: for {walk.written}")
        return [*lines, head, f"for {item} in {source}:", *indented(body or ["pass"])]

    def updates(self, updates: Sequence[Assign]) -> list[str]:
        """One assignment, so that every formula reads the old values."""
        if not updates:
            return []
        names = [self.emitter.locals[step.var] for step in updates]
        values = [self.kept_small(step.value) for step in updates]
        lines = [line for step in updates for line in echo(step, f"next {step.var.name}")]
        whole = f"{', '.join(names)} = {', '.join(values)}"
        is_short = len(updates) == 1 or len(whole) < WIDTH - 8
        lines += [whole] if is_short else [f"{', '.join(names)} = (", *indented(f"{each}," for each in values), ")"]
        return lines + [
            line for step, name in zip(updates, names, strict=True) for line in self.trace("step", step, name)
        ]

    def kept_small(self, value: Expr) -> str:
        code, type_ = self.emitter.code(value), without_none(value.type)
        grows = any(isinstance(expr, Call) or isinstance(expr, Apply) and expr.op in _GROWING for expr in within(value))
        is_fixed = not grows or type_ == BOOL or isinstance(type_, (Choice, RowOf))
        return code.text if is_fixed or code.text.startswith("_sized(") else self.emitter.run("sized", code).text
