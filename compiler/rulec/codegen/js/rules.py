"""A rule as a function: a statement for each step, under its formula as a comment.

A rule that other rules call is split in two. Its public function checks the inputs, and a private one does the work.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulec.codegen.js import loops
from rulec.codegen.js.calls import record_entries
from rulec.codegen.js.comparisons import is_path, negation
from rulec.codegen.js.documentation import documentation, echo
from rulec.codegen.js.expressions import Emitter
from rulec.codegen.js.inputs import check_inputs, signature
from rulec.codegen.js.source import WIDTH, Code, Function, Level, block, bracketed, comment, guarded, indented, string
from rulec.codegen.js.unit import Unit
from rulec.codegen.plan import nodes
from rulec.codegen.plan.nodes import Loop, PlannedWalk
from rulec.model.expressions import Apply, Assign, Expr, Require, Statement, Var, When, is_op, statements_in, within
from rulec.model.operators import Op
from rulec.model.pack import Rule


def rule_functions(unit: Unit, function: nodes.Function) -> list[Function]:
    rule = function.rule
    emitter = Emitter(unit, rule.inputs, rule.formulas(), function.is_metered)
    checks, held = check_inputs(emitter, rule.inputs, rule.name)
    emitter.locals.update(zip(rule.variables, held, strict=True))
    head = signature(unit.top, unit.names.function(rule.name), rule.inputs, function.takes_dice)
    doc = documentation(unit.pack, rule.info, rule.inputs)
    if rule.name not in unit.trusted:
        opening = [*checks, f"const dice = {emitter.own_dice()};"] if function.takes_dice else checks
        opening += emitter.trace("call", rule.name, *held)
        return [Function(head, doc, [*opening, "", *_BodyWriter(emitter, rule).lines()])]
    name = unit.private_function(rule.name)
    passed = [*held, emitter.own_dice().text] if function.takes_dice else held
    taken = bracketed(f"function {name}(", [*held, "dice"] if function.takes_dice else held, ") {", packed=True)
    body = _BodyWriter(emitter, rule).lines()
    return [
        Function(head, doc, [*checks, *bracketed(f"return {name}(", passed, ");", packed=True)]),
        Function(taken, (), ["dice.spend(1);", *body] if function.counts_calls else body),
    ]


class _BodyWriter:
    def __init__(self, emitter: Emitter, rule: Rule) -> None:
        self.emitter, self.rule, self.is_traced = emitter, rule, emitter.unit.traced
        self.places = {each: place for place, each in enumerate(statements_in((*rule.body, rule.result)))}

    def lines(self) -> list[str]:
        body, result = self.rule.body, self.rule.result
        last = body[-1] if body else None
        if isinstance(last, Assign) and result.value is last.var and not self.is_traced:
            return [*self.block(body[:-1]), *echo(last), *self.returning(last)]
        is_plain = len(result.written) == 1 and result.written[0].isidentifier()
        return [*self.block(body), *([] if is_plain else echo(result)), *self.returning(result)]

    def trace(self, event: str, statement: Statement, value: object) -> list[str]:
        return self.emitter.trace(event, self.rule.name, self.places[statement], value)

    def block(self, statements: Iterable[Statement], carried: Sequence[Var] = ()) -> list[str]:
        lines = []
        for each in statements:
            if isinstance(each, Assign):
                lines += [*echo(each), *self.step(each, varies=each.var in carried)]
            elif isinstance(each, Require):
                lines += self.require(each)
            else:
                assert isinstance(each, PlannedWalk)
                lines += self.open_walk(each) if each.is_open else self.walk(each)
        return lines

    def step(self, step: Assign, varies: bool = False) -> list[str]:
        emitter = self.emitter
        name = emitter.local(step.var.name)
        if is_op(step.value, Op.SUM, Op.COUNT) and isinstance(loop := step.value.args[0], Loop):
            lines = self.summing(name, step.value, loop)
        elif isinstance(step.value, When) and not self.is_one_line(name, step.value):
            lines = [f"let {name};", *self.cases(f"{name} = ", step, step.value)]
        else:
            lines = self.giving(f"{'let' if varies else 'const'} {name} = ", step.value)
        emitter.locals[step.var] = name
        if not varies:
            emitter.ranges.note(step.var, emitter.ranges.of(step.value))
        return [*lines, *self.trace("step", step, name)]

    def is_one_line(self, name: str, value: When) -> bool:
        return len(value.args) == 3 and not self.is_traced and len(f"{name}{self.emitter.code(value)}") < WIDTH - 12

    def cases(self, start: str, step: Assign, value: When) -> list[str]:
        lines = []
        for place, (condition, then) in enumerate([*value.branches, (None, value.args[-1])]):
            test = f"if ({self.emitter.code(condition)}) " if condition else ""
            lines.append(f"{'} else ' if place else ''}{test}{{")
            lines += indented([*self.trace("branch", step, place), *self.giving(start, then)])
        return [*lines, "}"]

    def giving(self, start: str, value: Expr) -> list[str]:
        """Return the statement that has the value after `start`. A long record has a line for each field."""
        if is_op(value, Op.RECORD) and (entries := record_entries(self.emitter, value)):
            return bracketed(f"{start}{{", entries, "};")
        return [f"{start}{self.emitter.code(value)};"]

    def summing(self, name: str, fold: Apply, loop: Loop) -> list[str]:
        """A step that adds up a loop is written as one, which needs no array of the items."""
        emitter = self.emitter
        source = self.source(loop.args[0])
        with loops.item_of(emitter, loop) as item:
            body, *tests = map(emitter.code, loop.args[1:])
        more = loops.added(emitter, fold, Code(name), body).text
        adding = f"{name} += {body};" if more == f"{name} + {body.at(Level.PRODUCT)}" else f"{name} = {more};"
        return [f"let {name} = 0;", *source.loop(item, guarded(tests[0], adding) if tests else [adding])]

    def source(self, items: Expr, wish: str = "") -> "_Source":
        """Prepare to loop over a list. With a `wish` for its name, the list is worked out ahead of the loop."""
        emitter = self.emitter
        if not (numbers := loops.numbers_in(items)):
            if not wish:
                return _Source([], emitter.borrowed(items).text)
            name = emitter.local(wish)
            return _Source([f"const {name} = {emitter.borrowed(items)};"], name)
        lines, ends = [], []
        for end, word in zip(numbers.args, ("first", "last"), strict=True):
            # A tally may change during the loop, but the range that it gave does not.
            is_fixed = is_path(end) and not any(part in self.tallies for part in within(end))
            ends.append(emitter.code(end).text if is_fixed else emitter.local(word))
            lines += [] if is_fixed else [f"const {ends[-1]} = {emitter.code(end)};"]
        lines += [f"{emitter.run('countRange', 'dice', *ends)};"] if loops.is_counted(items) else []
        return _Source(lines, *ends)

    @property
    def tallies(self) -> set[Expr]:
        return {var for each in self.places if isinstance(each, PlannedWalk) for var in each.carried}

    def returning(self, result: Assign) -> list[str]:
        value = result.value
        if self.is_traced or is_op(value, Op.SUM, Op.COUNT) and isinstance(value.args[0], Loop):
            lines = self.step(result)
            name = self.emitter.locals[result.var]
            return [*lines, *self.emitter.trace("return", self.rule.name, name), f"return {name};"]
        lines = []
        if isinstance(value, When) and not self.is_one_line("", value):
            for condition, then in value.branches:
                test, given = self.emitter.code(condition), self.giving("return ", then)
                lines += guarded(test, given[0]) if len(given) == 1 else block(f"if ({test})", given)
            value = value.args[-1]
        return [*lines, *self.giving("return ", value)]

    def require(self, require: Require) -> list[str]:
        emitter = self.emitter
        refusal = f"throw new {emitter.run('RuleError', emitter.code(require.message))};"
        return [comment(f"require {require.written}"), *guarded(negation(emitter, require.condition), refusal)]

    def walk(self, walk: PlannedWalk) -> list[str]:
        emitter, lines = self.emitter, []
        source = self.source(walk.source, f"{walk.name}_items" if walk.source_first else "")
        if walk.source_first:
            lines, source.before = source.before, []
        lines += self.block(walk.start, walk.carried)
        emitter.ranges.note_items(walk.item, walk.source)
        item = emitter.locals[walk.item] = emitter.local(walk.item.name)
        body = []
        if walk.condition:
            stop, test = self.trace("stop", walk, item), negation(emitter, walk.condition)
            body += [comment(f"while {walk.written_condition}")]
            body += block(f"if ({test})", [*stop, "break;"]) if stop else guarded(test, "break;")
        body += [*self.trace("pass", walk, item), *self.block(walk.body), *self.updates(walk.updates)]
        if walk.condition:
            body.append("dice.spend(1);")
        return [*lines, comment(f"{walk.name}: for {walk.written}"), *source.loop(item, body)]

    def open_walk(self, walk: PlannedWalk) -> list[str]:
        emitter = self.emitter
        assert walk.condition
        lines = [*self.block(walk.start, walk.carried), comment(f"{walk.name}: while {walk.written_condition}")]
        head = f"while ({emitter.code(walk.condition)})"
        body = [*self.trace("pass", walk, "null"), *self.block(walk.body), *self.updates(walk.updates)]
        lines += ["try {", *indented(block(head, [*body, "dice.spend(1);"]))]
        refusal = emitter.run("unended", "dice", string(walk.name), "error")
        return [*lines, *block("} catch (error)", [f"throw {refusal};"]), *self.trace("stop", walk, "null")]

    def updates(self, updates: Sequence[Assign]) -> list[str]:
        """Every formula reads the old values, so a tally that a later one reads waits under another name."""
        emitter = self.emitter
        lines, waiting = [], []
        for place, step in enumerate(updates):
            name = emitter.locals[step.var]
            lines += echo(step, f"next {step.var.name}")
            if step.var in within(*(later.value for later in updates[place + 1 :])):
                held = emitter.local(f"next_{step.var.name}")
                lines += self.giving(f"const {held} = ", step.value)
                waiting.append(f"{name} = {held};")
            else:
                lines += self.giving(f"{name} = ", step.value)
        traces = (line for step in updates for line in self.trace("step", step, emitter.locals[step.var]))
        return [*lines, *waiting, *traces]


@dataclass
class _Source:
    """What a loop goes through: the array `items`, or if there is a `last` the numbers from `items` up to that."""

    before: list[str]
    items: str
    last: str = ""

    def loop(self, item: str, body: Iterable[str]) -> list[str]:
        counting = f"let {item} = {self.items}; {item} <= {self.last}; {item}++"
        return [*self.before, *block(f"for ({counting if self.last else f'const {item} of {self.items}'})", body)]
