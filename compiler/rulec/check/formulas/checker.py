"""Resolves the names in a formula and gives every part a type."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from rulec.check.formulas import calls, creatures, operators, references
from rulec.check.formulas.amounts import amount_with_units, with_amounts_spread
from rulec.check.formulas.row_records import as_record, joint_type
from rulec.check.formulas.scope import Binding, Scope
from rulec.check.namespace import Namespace
from rulec.check.types.coercion import (
    accepts,
    by_name,
    converted,
    cure,
    fit,
    is_wider,
    item_of,
    mismatch,
    shown,
)
from rulec.check.types.literals import check_dice, dice_hint
from rulec.diagnostics import AlreadyReported, Fault, Mark, Span, did_you_mean, quoted
from rulec.immutable import immutable
from rulec.model.expressions import Apply, Const, Each, Expr, Pool, Spelling, Var, When, constant, located
from rulec.model.operators import Op
from rulec.model.types import (
    BOOL,
    DICE,
    INT,
    NONE,
    NOTHING,
    TEXT,
    UNKNOWN,
    Choice,
    ListOf,
    Numeric,
    Type,
    describe,
    in_words,
    innermost,
    without_none,
)
from rulec.model.uses import Symbol
from rulec.runtime import RuleError, parse_dice
from rulec.syntax.formula import tree
from rulec.syntax.formula.other_rollers import hint_around
from rulec.syntax.formula.tree import Term

_T = TypeVar("_T")
_LITERALS = (tree.Amount, tree.Dice, tree.Keyword, tree.Quote, tree.Unary)


@immutable
class Checker:
    """Checks formulas in one scope.

    An `expected` type only guides what a bare member or a literal means. To insist on a type, call `typed`.
    """

    namespace: Namespace
    scope: Scope
    is_trial: bool = False  # A trial only asks whether a reading works, so the names in it do not count as used.

    def within(self, scope: Scope) -> "Checker":
        return Checker(self.namespace, scope, self.is_trial)

    def note(self, span: Span, symbol: Symbol) -> None:
        """Record that the name at `span` means this symbol."""
        if not self.is_trial:
            self.namespace.uses.add(span, symbol)

    def member(self, span: Span, choice: Choice, member: str) -> Const:
        """Return a member of a choice as a value, and record its use."""
        if not self.is_trial:
            self.namespace.uses.member(span, choice, member)
        return constant(choice, member)

    def attempt(self, work: Callable[[], _T]) -> _T | None:
        with self.namespace.report.recovering():
            return work()
        return None

    def all_of(self, works: Iterable[Callable[[], Expr]]) -> tuple[Expr, ...]:
        """Do every piece of work, so that each reports its own fault."""
        return sound([self.attempt(work) for work in works])

    def typed(self, term: Term, wanted: Type, name: str) -> Expr:
        if wanted == UNKNOWN:
            raise AlreadyReported
        return fit(self.check(term, wanted), wanted, name, term.span, term.text)

    def needing(self, term: Term, wanted: Type, need: str) -> Expr:
        expr = self.check(term)
        if not accepts(wanted, expr.type):
            raise mismatch(need, expr.type, wanted, term.span, term.text)
        return expr

    def condition(self, term: Term) -> Expr:
        return self.needing(term, BOOL, "a condition must be yes or no")

    def whole(self, term: Term, role: str) -> Expr:
        return self.needing(term, INT, f"{role} must be a whole number")

    def check(self, term: Term, expected: Type | None = None) -> Expr:
        expr = _literal_as(self, term, without_none(expected)) if expected else None
        expr = expr or creatures.row_by_name(self, term, expected) or self._dispatch(term, expected)
        expr = as_record(self.namespace, expr, expected, term.span) if expected else expr
        if innermost(expr.type) == UNKNOWN:
            raise AlreadyReported
        if expected and is_wider(innermost(expected), innermost(by_name(expr.type))):
            expr = converted(expr, expected)
        return located(expr, term.block if isinstance(term, tree.Cases) and term.block else term.span)

    def _dispatch(self, term: Term, expected: Type | None) -> Expr:
        match term:
            case tree.Amount():
                return self._amount(term, expected)
            case tree.Quote():
                return constant(TEXT, term.words)
            case tree.Keyword():
                return constant(NONE if term.value is None else BOOL, term.value)
            case tree.Name():
                return references.check_name(self, term, expected)
            case tree.Dot():
                return references.check_dot(self, term)
            case tree.Dice():
                return Apply(INT, (self.pool(term),), Op.SUM)
            case tree.Items():
                return self.items(
                    with_amounts_spread(term.items, item_of(expected)), item_of(expected), "the items of a list"
                )
            case tree.Unary():
                return operators.check_unary(self, term, expected)
            case tree.Binary():
                return operators.check_binary(self, term, expected)
            case tree.Index():
                return self._index(term)
            case tree.Cases():
                return self._cases(term, expected)
            case tree.Call():
                return calls.check_call(self, term, expected)
            case tree.Each():
                return self._each(term, item_of(expected))
            case tree.Sentence():
                return self._sentence(term)
        raise AlreadyReported

    def _index(self, term: tree.Index) -> Expr:
        """A list has numbered items, and a row or record has columns that a choice can pick."""
        binding = self.scope.find(term.items.text)
        is_row = binding and creatures.has_columns(binding.value.type)
        items = not is_row and references.listed_by_name(self, term.items) or self.check(term.items)
        if creatures.has_columns(items.type):
            return creatures.check_column(self, term, items)
        if not isinstance(items.type, ListOf):
            raise mismatch("a list is needed here", items.type, ListOf(NOTHING), term.items.span, term.items.text)
        return Apply(items.type.item, (items, self.whole(term.place, "a place")), Op.INDEX)

    def _amount(self, term: tree.Amount, expected: Type | None) -> Expr:
        if not term.unit:
            return constant(Numeric(isinstance(term.value, int)), term.value, term.text)
        if (
            typo := hint_around(term.scalar.text, term.start) or dice_hint(term.text)
        ) and not self.namespace.measures_with(term.unit):
            raise Fault("syntax", f"{quoted(term.text)} cannot be read as dice", term.span, typo)
        return amount_with_units(self.namespace, term, expected)

    def pool(self, term: tree.Dice) -> Pool:
        special = term.die if isinstance(term.die, str) else ""
        sides = tree.Amount(term.scalar, term.start, term.end, 6, "") if isinstance(term.die, str) else term.die
        parts = [(term.count, "a number of dice"), (sides, "a number of sides")]
        parts += [(keep.many, "a number of dice") for keep in term.keep]
        args = self.all_of(partial(self.whole, *part) for part in parts)
        count, faces = (
            arg.value if isinstance(arg, Const) and isinstance(arg.value, int) else None for arg in args[:2]
        )
        known_die = special or faces
        check_dice(count or 0, 10**6 if known_die is None else known_die, term.explode, term.reroll, term.span)
        keep = tuple(keep.how for keep in term.keep)
        rerolls = tuple(term.reroll), tuple(term.reroll_once)
        return Pool(ListOf(INT), args, special, keep, term.explode, *rerolls, span=term.span)

    def peers(
        self, terms: Sequence[tuple["Checker", Term]], expected: Type | None, what: str
    ) -> tuple[list[Expr], Type]:
        """Check terms that must share a type. The plainest go first, so that their type explains a bare member."""
        found: dict[int, Expr] = {}
        shared: Type = NOTHING
        failed, setter = False, terms[0][1] if terms else None
        for place in sorted(range(len(terms)), key=lambda place: references.vagueness(*terms[place])):
            checker, term = terms[place]
            if failed and not found and references.vagueness(checker, term) >= references.BARE:
                continue
            context = shared if isinstance(innermost(by_name(shared)), Choice) else expected or shared
            expr = checker.attempt(partial(checker.check, term, by_name(context)))
            joint = expr and joint_type(shared, expr.type)
            if expr and joint is None and setter:
                message = f"{what} do not go together: this is {describe(expr.type)}, and the other {describe(shared)}"
                marks = [Mark(setter.span, describe(shared))] if setter.span.line != term.span.line else []
                hint = (
                    cure(shared, expr.type, setter.text) if _is_wrapped(shared) else cure(expr.type, shared, term.text)
                )
                self.namespace.report.error("type", message, term.span, hint, marks=marks)
            if expr and joint:
                setter = term if shared in (NOTHING, NONE) else setter
                found[place], shared = expr, joint
            else:
                failed = True
        if failed:
            raise AlreadyReported
        exprs = (as_record(self.namespace, found[place], shared, term.span) for place, (_, term) in enumerate(terms))
        return [converted(expr, shared) for expr in exprs], shared

    def items(self, terms: Sequence[Term], expected: Type | None, what: str) -> Apply:
        exprs, shared = self.peers([(self, term) for term in terms], expected, what)
        return Apply(ListOf(shared), tuple(exprs), Op.ITEMS)

    def source(self, term: Term, expected: Type | None = None) -> Expr:
        """Check something that a loop goes through: a list, or the name of a table or a choice."""
        expr = references.listed_by_name(self, term) or self.check(term, expected)
        if not isinstance(expr.type, ListOf):
            raise mismatch("a list is needed here", expr.type, ListOf(NOTHING), term.span, term.text)
        return expr

    def _cases(self, term: tree.Cases, expected: Type | None) -> Expr:
        conditions, results, rest = [], [], self
        for condition_term, result in zip(term.conditions, term.results, strict=False):
            condition = rest.attempt(partial(rest.condition, condition_term))
            conditions.append(condition)
            results.append((self.within(rest.scope.assuming(condition, True)), result))
            rest = self.within(rest.scope.assuming(condition, False))
        values, shared = self.peers([*results, (rest, term.results[-1])], expected, "these results")
        paired = [expr for pair in zip(sound(conditions), values, strict=False) for expr in pair]
        return When(shared, (*paired, values[-1]))

    def _each(self, term: tree.Each, expected: Type | None) -> Expr:
        source = self.attempt(partial(self.source, term.source))
        type_ = source and item_of(source.type) or UNKNOWN
        item = Var(type_, (), term.name, in_words(term.name), "item", span=term.name_span)
        inner = self.within(self.scope.inside({term.name: Binding(item, term.name_span, "item")}))
        tests = [inner.attempt(partial(inner.condition, term.condition))] if term.condition else []
        inner = self.within(inner.scope.assuming(tests[0], True)) if tests else inner
        args = sound([source, inner.attempt(partial(inner.check, term.body, expected)), *tests])
        return Each(ListOf(args[1].type), args, item)

    def _sentence(self, term: tree.Sentence) -> Expr:
        def part(piece: str | Term) -> Expr:
            return constant(TEXT, piece) if isinstance(piece, str) else shown(self.check(piece))

        parts = self.all_of(partial(part, piece) for piece in term.parts)
        if all(isinstance(piece, str) for piece in term.parts):
            return constant(TEXT, "".join(map(str, term.parts)))
        return Apply(TEXT, parts, Op.TEXT, spellings=tuple(map(self._spelling, term.parts)))

    def _spelling(self, piece: str | Term) -> Spelling:
        if isinstance(piece, str):
            return Spelling(piece.replace("$(", "$$("))
        return Spelling(f"$({piece.text})", frozenset(each.name for each in references.mentions(piece, self.namespace)))


def sound(exprs: Iterable[Expr | None]) -> tuple[Expr, ...]:
    checked = tuple(exprs)
    if None in checked:
        raise AlreadyReported
    return tuple(expr for expr in checked if expr)


def _is_wrapped(type_: Type) -> bool:
    """Return whether the type holds other values, as a list or row does, so that a hint should say to pick one."""
    return not isinstance(without_none(type_), Numeric) and type_ not in (BOOL, TEXT)


def _literal_as(checker: Checker, term: Term, expected: Type) -> Expr | None:
    """`d8`, `3`, `yes` and `"Big"` are members where a member is expected, and `2d6+1` is not rolled where dice are."""
    words = term.words if isinstance(term, tree.Quote) else term.text
    if isinstance(expected, Choice) and isinstance(term, _LITERALS):
        if (member := expected.find(words)) is not None:
            is_quoted = term.text.startswith('"') and term.text != words
            span = term.scalar.part(term.start + 1, term.end - 1) if is_quoted else term.span
            return checker.member(span, expected, member)
        if isinstance(term, tree.Quote):
            message = f"`{expected.name}` has no member {quoted(words)}"
            raise Fault("unknown-name", message, term.span, did_you_mean(words, expected.members))
    if expected == DICE and isinstance(term, (tree.Binary, *_LITERALS)):
        try:
            parse_dice(words)
        except RuleError:
            return None
        return constant(DICE, words)
    return None
