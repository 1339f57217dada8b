"""A rule as a function: a statement for each step, under its formula as a comment.

A rule that other rules call is split in two. Its public function checks the inputs, and a private one does the work.
If the rule gives a record, the private one gives a tuple, which is several times quicker to make.
"""

from collections.abc import Iterable, Sequence

from rulec.codegen.plan import nodes
from rulec.codegen.plan.nodes import Checked, Invoke, Limit, Loop, PlannedWalk
from rulec.codegen.python.documentation import documentation, echo
from rulec.codegen.python.expressions import Emitter
from rulec.codegen.python.inputs import check_inputs, signature
from rulec.codegen.python.literals import annotation, class_of
from rulec.codegen.python.names import attribute
from rulec.codegen.python.operations import extreme_of_two, negation, record_parts, two_to_compare
from rulec.codegen.python.source import WIDTH, Code, Function, bracketed, comment, indented
from rulec.codegen.python.unit import Unit
from rulec.model.expressions import Assign, Const, Expr, Require, Statement, Var, When, is_op, statements_in
from rulec.model.operators import Op
from rulec.model.pack import Rule
from rulec.model.types import BOOL, NOTHING, Choice, Record, innermost, is_whole

_LONGEST_LINE = 116  # A choice between two values stays on one line if it fits in 120 columns.


def rule_functions(unit: Unit, function: nodes.Function) -> list[Function]:
    rule = function.rule
    emitter = Emitter(unit, rule.inputs, rule.formulas(), function.is_metered)
    read = set(rule.expressions)
    is_passed_on = rule.name in unit.trusted or unit.traced
    unread = () if is_passed_on else [var.name for var in rule.variables if var not in read]
    checks, held = check_inputs(emitter, rule.inputs, unread)
    head = signature(unit.top, unit.names.function(rule.name), rule.inputs, rule.result_type)
    doc = documentation(unit.pack, rule.info, rule.inputs)
    if rule.name not in unit.trusted:
        emitter.locals.update(zip(rule.variables, held, strict=True))
        opening = [*checks, f"dice = {emitter.own_dice()}"] if function.takes_dice else checks
        opening += emitter.trace("call", rule.name, *held)
        body = _BodyWriter(emitter, rule, gives_tuple=False).lines()
        return [Function(head, doc, [*opening, "", *body] if checks else [*opening, *body])]
    record, name = unit.tuple_of_rule(rule), unit.private_function(rule.name)
    passed = [*held, emitter.own_dice().text] if function.takes_dice else held
    start, end = (f"return {class_of(emitter, record)}(*{name}(", "))") if record else (f"return {name}(", ")")
    return [
        Function(head, doc, [*checks, *bracketed(start, passed, end, packed=True)]),
        _private(unit, function, record),
    ]


def _private(unit: Unit, function: nodes.Function, record: Record | None) -> Function:
    rule, top = function.rule, unit.top
    emitter = Emitter(unit, rule.inputs, rule.formulas(), function.is_metered)
    emitter.locals.update((var, attribute(var.name)) for var in rule.variables)
    parameters = [f"{attribute(field.name)}: {annotation(top, field.type)}" for field in rule.inputs]
    if function.takes_dice:
        parameters.append(f"dice: {top.helper('_Meter' if function.is_metered else 'Dice')}")
    gives = annotation(top, rule.result_type)
    if record:
        gives = f"{top.outside('tuple')}[{', '.join(annotation(top, field.type) for field in record.fields)}]"
    head = bracketed(f"def {unit.private_function(rule.name)}(", parameters, f") -> {gives}:")
    body = _BodyWriter(emitter, rule, gives_tuple=bool(record)).lines()
    return Function(head, (), ["dice.spend(1)", *body] if function.counts_calls else body)


class _BodyWriter:
    def __init__(self, emitter: Emitter, rule: Rule, gives_tuple: bool) -> None:
        self.emitter, self.rule, self.gives_tuple = emitter, rule, gives_tuple
        self.places = {each: place for place, each in enumerate(statements_in((*rule.body, rule.result)))}
        self.inside = rule.expressions
        self.read = {expr for expr in self.inside if isinstance(expr, Var)}

    def lines(self) -> list[str]:
        return [*self.block(self.rule.body), *self.result()]

    def trace(self, event: str, statement: Statement, value: object) -> list[str]:
        return self.emitter.trace(event, self.rule.name, self.places[statement], value)

    def block(self, statements: Iterable[Statement], carried: Sequence[Var] = ()) -> list[str]:
        lines = []
        for each in statements:
            if isinstance(each, Assign):
                varies = each.var in carried
                lines += [*echo(each), *((not varies and self.unpacked(each)) or self.step(each, varies))]
            elif isinstance(each, Require):
                lines += self.require(each)
            else:
                assert isinstance(each, PlannedWalk)
                lines += self.open_walk(each) if each.is_open else self.walk(each)
        return lines

    def unpacked(self, step: Assign) -> list[str]:
        """Give each field its own local, if the step calls a rule that gives a tuple and is only read by its fields."""
        emitter, var = self.emitter, step.var
        if not (isinstance(step.value, Invoke) and (record := emitter.unit.tuple_result(step.value))):
            return []
        read = [expr.name for expr in self.inside if is_op(expr, Op.FIELD) and expr.args[0] is var]
        if len(read) < sum(expr is var for expr in self.inside):
            return []
        for name in dict.fromkeys(read):
            emitter.fields[var, name] = emitter.local(f"{var.name}_{name}")
        targets = [emitter.fields.get((var, field.name), "_") for field in record.fields]
        return [f"{', '.join(targets) if len(targets) > 1 else f'({targets[0]},)'} = {emitter.invoke(step.value)}"]

    def step(self, step: Assign, varies: bool = False) -> list[str]:
        emitter, type_ = self.emitter, step.var.type
        # A linter expects a name that is never read to start with an underscore.
        is_read = step.var in self.read or emitter.unit.traced
        name = emitter.local(step.var.name) if is_read else emitter.local(f"_unused_{step.var.name}")
        emitter.locals[step.var] = name
        lines = self.giving(name, step)
        is_evident = type_ == step.value.type and not isinstance(step.value, Const) and innermost(type_) != NOTHING
        is_simple = type_ == BOOL or isinstance(type_, Choice) or is_whole(type_)
        if lines[0].startswith("if ") and not is_simple:
            lines.insert(0, f"{name}: {annotation(emitter, type_)}")
        elif not is_simple and (varies or not is_evident):
            lines[0] = f"{name}: {annotation(emitter, type_)}{lines[0].removeprefix(name)}"
        return [*lines, *self.trace("step", step, name)]

    def giving(self, name: str, step: Assign) -> list[str]:
        """Return statements that put the step's value in the local `name`, or with no name return it."""
        value = step.value
        if not isinstance(value, When):
            return self.statements(name, value)
        if len(value.args) == 3 and not self.emitter.unit.traced and not any(map(_takes_statements, value.args[1:])):
            line = _giving(name, self.emitter.code(value))
            if len(line) <= _LONGEST_LINE:
                return [line]
        lines = []
        for place, (condition, then) in enumerate([*value.branches, (None, value.args[-1])]):
            lines.append(f"{'elif' if place else 'if'} {self.emitter.code(condition)}:" if condition else "else:")
            lines += indented([*self.trace("branch", step, place), *self.statements(name, then)])
        return lines

    def statements(self, name: str, value: Expr) -> list[str]:
        """A whole number that is checked, or compared with another, is first given a name, which saves a call."""
        emitter = self.emitter
        if is_op(value, Op.RECORD):
            if self.gives_tuple and not name:
                return bracketed("return (", [emitter.code(arg).text for arg in value.args], ")")
            kind, parts = record_parts(emitter, value)
            return bracketed(_giving(name, f"{kind}("), parts, ")")
        if _is_checked_sum(value):
            held = name or emitter.local("result")
            # CPython compares numbers of this size quickest, so only larger ones are held against the limit.
            check = [f"if {held} > 999_999_999 or {held} < -999_999_999:"]
            check += indented([f"{emitter.run('_sized', held)}"])
            return [*self.statements(held, value.args[0]), *check, *([] if name else [f"return {held}"])]
        if _takes_statements(value) and (pair := two_to_compare(value)):
            amount = Var(pair[0].type, (), "amount", "", "step")
            emitter.locals[amount] = emitter.local("amount")
            lines = self.statements(emitter.locals[amount], pair[0])
            emitter.release(emitter.locals[amount])
            return [*lines, _giving(name, extreme_of_two(emitter, value, amount, pair[1]))]
        return [_giving(name, emitter.code(value))]

    def result(self) -> list[str]:
        result, emitter = self.rule.result, self.emitter
        if emitter.unit.traced:
            lines = self.step(result)
            name = emitter.locals[result.var]
            return [*lines, *emitter.trace("return", self.rule.name, name), f"return {name}"]
        if isinstance(result.value, Const) and result.value.value is None:
            emitter.unit.style.silence("PLR1711", "RET501")
        is_plain = len(result.written) == 1 and result.written[0].isidentifier()
        return [*([] if is_plain else echo(result)), *self.giving("", result)]

    def require(self, require: Require) -> list[str]:
        refusal = self.emitter.run("RuleError", self.emitter.code(require.message))
        head, test = comment(f"require {require.written}"), require.condition
        loop = test.args[0] if is_op(test, Op.ALL) else None
        if not (isinstance(loop, Loop) and loop.may_stop_early and len(loop.args) == 2):
            return [head, f"if {negation(self.emitter, test)}:", f"    raise {refusal}"]
        source = self.emitter.iterable(loop.args[0])
        item = self.emitter.locals[loop.item] = self.emitter.local(loop.item.name)
        body = [f"if {negation(self.emitter, loop.args[1])}:", f"    raise {refusal}"]
        return [head, f"for {item} in {source}:", *indented(body)]

    def walk(self, walk: PlannedWalk) -> list[str]:
        emitter = self.emitter
        lines, source = [], emitter.iterable(walk.source)
        if walk.source_first:
            name = emitter.local(f"{walk.name}_items")
            lines, source = [f"{name} = {source}"], Code(name)
        lines += self.block(walk.start, walk.carried)
        is_read = walk.item in self.read or emitter.unit.traced
        item = emitter.locals[walk.item] = emitter.local(walk.item.name if is_read else f"_unused_{walk.item.name}")
        body = []
        if walk.condition:
            body += [comment(f"while {walk.written_condition}"), f"if {negation(emitter, walk.condition)}:"]
            body += indented([*self.trace("stop", walk, item), "break"])
        body += [*self.trace("pass", walk, item), *self.block(walk.body), *self.updates(walk.updates)]
        if walk.condition:
            body.append("dice.spend(1)")
        head = comment(f"{walk.name}: for {walk.written}")
        return [*lines, head, f"for {item} in {source}:", *indented(body or ["pass"])]

    def open_walk(self, walk: PlannedWalk) -> list[str]:
        emitter = self.emitter
        assert walk.condition
        lines = [*self.block(walk.start, walk.carried), comment(f"{walk.name}: while {walk.written_condition}")]
        loop = [f"while {emitter.code(walk.condition)}:"]
        body = [*self.trace("pass", walk, None), *self.block(walk.body), *self.updates(walk.updates), "dice.spend(1)"]
        error = emitter.local("error")
        refusal = emitter.run("_unended", "dice", f'"{walk.name}"', error)
        lines += ["try:", *indented([*loop, *indented(body)])]
        lines += [f"except {emitter.helper('RuleError')} as {error}:", f"    raise {refusal} from None"]
        return [*lines, *self.trace("stop", walk, None)]

    def updates(self, updates: Sequence[Assign]) -> list[str]:
        """The tallies change in one assignment, so that every formula reads the old values."""
        if not updates:
            return []
        names = [self.emitter.locals[step.var] for step in updates]
        values = [self.emitter.code(step.value).text for step in updates]
        lines = [line for step in updates for line in echo(step, f"next {step.var.name}")]
        whole = f"{', '.join(names)} = {', '.join(values)}"
        is_short = len(updates) == 1 or len(whole) < WIDTH - 8
        lines += [whole] if is_short else [f"{', '.join(names)} = (", *indented(f"{each}," for each in values), ")"]
        traces = (line for step, name in zip(updates, names, strict=True) for line in self.trace("step", step, name))
        return [*lines, *traces]


def _giving(name: str, code: object) -> str:
    return f"{name} = {code}" if name else f"return {code}"


def _is_checked_sum(expr: Expr) -> bool:
    is_checked = isinstance(expr, Checked) and expr.limit is Limit.DIGITS
    return is_checked and is_whole(expr.type) and not isinstance(expr.args[0], Var)


def _takes_statements(expr: Expr) -> bool:
    pair = two_to_compare(expr)
    return _is_checked_sum(expr) or pair is not None and not isinstance(pair[0], (Var, Const))
