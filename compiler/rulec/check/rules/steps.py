"""Checks a block of steps, with its walks and requirements, and gives each step a type."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rulec.check.formulas.checker import Checker
from rulec.check.formulas.row_records import joint_type
from rulec.check.formulas.scope import Binding, warn_unused
from rulec.check.rules.drafts import Draft, WalkDraft, in_running_order
from rulec.check.types.coercion import by_name, fit, held_to_bounds, item_of
from rulec.diagnostics import AlreadyReported, Fault, Mark, Report, did_you_mean
from rulec.immutable import immutable
from rulec.model.expressions import Apply, Assign, Expr, Require, Statement, Var, Walk, constant, located
from rulec.model.operators import Op
from rulec.model.types import INT, UNKNOWN, Field, ListOf, Record, Type, in_words, unbounded
from rulec.runtime import MOST_PASSES
from rulec.syntax.formula.tree import Term

_FAULTY = constant(UNKNOWN, None)
_MOST_WIDENINGS = 3


@immutable(eq=False)
class RequireDraft:
    condition: Term
    message: Term
    needs: frozenset[str]


def check_block(
    checker: Checker,
    drafts: Sequence[Draft],
    requires: Sequence[RequireDraft] = (),
    widened: Mapping[str, Type] | None = None,
) -> tuple[list[Statement], Checker]:
    """Return the statements in running order, and a checker that sees their names.

    `widened` is given only for a walk's `start`. It holds the types that later turns of the walk proved to need.
    """
    names: dict[str, Binding] = {}
    checker = checker.within(replace(checker.scope.inside(names), later=tuple(draft.name for draft in drafts)))
    statements: list[Statement] = []
    waiting, pending = list(requires), {draft.name for draft in drafts}
    for draft in [*in_running_order(drafts, checker.namespace), None]:
        for require in [each for each in waiting if not each.needs & pending]:
            waiting.remove(require)
            condition = checker.attempt(partial(checker.condition, require.condition))
            failing = checker.within(checker.scope.assuming(condition, False))
            message = failing.attempt(partial(failing.check, require.message))
            statements.append(Require(condition or _FAULTY, message or _FAULTY, require.condition.scalar.text))
            checker = checker.within(checker.scope.assuming(condition, True))
        if draft is None:
            break
        own = checker.within(replace(checker.scope, step=draft.name))
        if draft.walk:
            walk = _check_walk(own, draft, draft.walk)
            statements.append(walk)
            names[draft.name] = walk_binding(walk)
        else:
            step = check_step(own, draft, widened and widened.get(draft.name) or None, carried=widened is not None)
            statements.append(step)
            names[draft.name] = Binding(step.var, draft.key.span, "step")
        pending.discard(draft.name)
    return statements, checker


def check_step(checker: Checker, draft: Draft, widened: Type | None = None, carried: bool = False) -> Assign:
    wanted = draft.declared or widened
    if wanted:
        value = checker.attempt(partial(checker.typed, draft.term, wanted, draft.name))
        value = value and held_to_bounds(value, wanted, draft.name)
    else:
        value = checker.attempt(partial(checker.check, draft.term))
    value = located(value, draft.term.span) if value else _FAULTY
    type_ = wanted or (unbounded(value.type) if carried else value.type)
    var = Var(type_, (), draft.name, draft.label, "step", span=draft.key.span)
    return Assign(var, value, draft.written, draft.key.span, draft.about, draft.type_names)


def walk_binding(walk: Walk) -> Binding:
    """Return what a walk's name stands for: a record of the values that it carries."""
    names = tuple(var.name for var in walk.carried)
    record = Apply(walk.record, walk.carried, Op.RECORD, names=names)
    return Binding(record, walk.record.span, "step", dict(zip(names, walk.carried, strict=True)))


def _check_walk(checker: Checker, draft: Draft, walk: WalkDraft) -> Walk:
    """`total: 0` may later hold a fraction, and `found: []` items, so the types are widened until they hold."""
    source = checker.attempt(partial(checker.source, draft.term)) if walk.item else _every_pass(draft.term)
    source = source or _FAULTY
    widened: dict[str, Type] = {}
    for tries_left in range(_MOST_WIDENINGS, -1, -1):
        before = dict(widened)
        with checker.namespace.reporting_to(Report()) as trial:
            checked = _try_walk(checker, draft, walk, source, widened if tries_left else None, before)
        if widened == before:
            break
    checker.namespace.report.add(trial.diagnostics)
    checker.namespace.report.skipped += trial.skipped
    return checked


def _every_pass(place: Term) -> Expr:
    """Return what a walk without `for` goes through: numbers enough to run into the limit on passes."""
    return located(Apply(ListOf(INT), (constant(INT, 1), constant(INT, MOST_PASSES + 1)), Op.RANGE), place.span)


def _try_walk(
    checker: Checker,
    draft: Draft,
    walk: WalkDraft,
    source: Expr,
    wider: dict[str, Type] | None,
    widened: Mapping[str, Type],
) -> Walk:
    report = checker.namespace.report
    start, started = check_block(checker, walk.start, widened=widened)
    carried = {each.name: var for each in walk.start if isinstance(var := started.scope.names[each.name].value, Var)}
    name, span = (walk.item.name, walk.item.span) if walk.item else ("round", draft.key.span)
    item = Var(item_of(source.type) or UNKNOWN, (), name, in_words(name), "item", span=span)
    named = {name: Binding(item, span, "item")} if walk.item else {}
    inner = checker.within(started.scope.inside(dict(named)))
    for each in (*walk.start, *walk.steps):
        if each.name in named or each in walk.steps and each.name in carried:
            hint = "Give it another name. To change what the walk keeps track of, use `next`."
            first = span if each.name in named else started.scope.names[each.name].span
            marks = [Mark(first, "first named here")]
            report.error("duplicate", f"this walk already has a `{each.name}`", each.key.span, hint, marks=marks)
    condition = inner.attempt(partial(inner.condition, walk.condition)) if walk.condition else None
    body, inner = check_block(inner.within(inner.scope.assuming(condition, True)), walk.steps)
    declared = {each.name for each in walk.start if each.declared}
    updates = []
    for each in walk.updates:
        with report.recovering():
            may_widen = None if each.name in declared else wider
            updates.append(_check_update(inner, each, carried, may_widen))
    warn_unused(inner.scope.names, report)
    written = (draft.written[0], walk.condition.scalar.text if walk.condition else "")
    values = tuple(carried.values())
    fields = tuple(Field(var.name, var.type, var.span, given_label=var.label) for var in values)
    record = Record(draft.name, fields, "walk", draft.key.span)
    return Walk(
        draft.name,
        draft.label,
        item,
        source,
        tuple(start),
        values,
        condition,
        tuple(body),
        tuple(updates),
        *written,
        record,
        is_open=not walk.item,
    )


def _check_update(checker: Checker, draft: Draft, carried: Mapping[str, Var], wider: dict[str, Type] | None) -> Assign:
    var = carried.get(draft.name)
    if var is None:
        hint = did_you_mean(draft.name, carried, "Give it a first value under `start`.")
        raise Fault("unknown-name", f"`{draft.name}` is not under `start`", draft.key.span, hint)
    checker.namespace.uses.name(draft.key, "step", var.span)
    if var.type == UNKNOWN:
        raise AlreadyReported
    value = check_step(checker, draft).value if draft.declared else checker.check(draft.term, by_name(var.type))
    joint = joint_type(var.type, value.type)
    if wider is not None and joint and joint != var.type and value is not _FAULTY:
        wider[var.name] = joint
    else:
        value = held_to_bounds(fit(value, var.type, var.name, draft.term.span, draft.term.text), var.type, var.name)
    return Assign(var, located(value, draft.term.span), draft.written, draft.key.span, draft.about, draft.type_names)
