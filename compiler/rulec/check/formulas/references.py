"""What a bare name, or a name after a dot, refers to."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rulec.check.formulas.scope import path_of
from rulec.check.namespace import Namespace
from rulec.check.types.coercion import by_name, cure
from rulec.check.types.literals import dice_hint, flag_from
from rulec.diagnostics import AlreadyReported, Fault, Report, Span, closest, did_you_mean, listing
from rulec.model.expressions import Apply, Const, Expr, constant
from rulec.model.operators import Op
from rulec.model.types import (
    BOOL,
    UNKNOWN,
    Choice,
    ListOf,
    Maybe,
    Record,
    RowOf,
    Type,
    describe,
    innermost,
    without_none,
)
from rulec.model.uses import Symbol
from rulec.syntax.formula import tree
from rulec.syntax.formula.other_rollers import hint_around
from rulec.syntax.formula.tree import Term
from rulec.syntax.names import KEYWORDS, is_name, name_from

if TYPE_CHECKING:
    from rulec.check.formulas.checker import Checker

# How much a term needs its neighbours to say what it means.
PLAIN, LITERAL, BARE, BARE_MEMBER = range(4)
# Built-ins that give a member when given members.
_KEEP_CHOICE = ("min", "max", "clamp", "shift", "first", "default")


def mentions(term: Term, namespace: Namespace, bound: frozenset[str] = frozenset()) -> Iterator[tree.Name]:
    """Yield the bare names in a formula that may be steps. `bound` holds the items of the loops around it."""
    if isinstance(term, tree.Name) and term.name not in bound:
        yield term
    for place, child in enumerate(term.children()):
        rolled = isinstance(term, tree.Call) and term.name in ("roll", "rolls") and not place
        if not (rolled and child.text in namespace.tables):
            binds = [term.name] if isinstance(term, tree.Each) and child is not term.source else []
            yield from mentions(child, namespace, bound.union(binds))


def vagueness(checker: "Checker", term: Term) -> int:
    if isinstance(term, tree.Name) and not _is_value(checker, term.name):
        return BARE_MEMBER if _choices_with(checker, term.name) else BARE
    if isinstance(term, (tree.Items, tree.Cases)):
        parts = term.items if isinstance(term, tree.Items) else term.results
        return min((vagueness(checker, part) for part in parts if part.text != "none"), default=LITERAL)
    if isinstance(term, tree.Call) and term.name in _KEEP_CHOICE and not checker.namespace.kind_of(term.name):
        members = term.arguments[:1] if term.name == "shift" else term.arguments
        if members and all(vagueness(checker, each.value) == BARE_MEMBER for each in members):
            return BARE_MEMBER
    return LITERAL if isinstance(term, (tree.Amount, tree.Dice, tree.Keyword, tree.Quote, tree.Unary)) else PLAIN


def _is_value(checker: "Checker", name: str) -> bool:
    return bool(checker.scope.find(name)) or name in checker.namespace.options


def _choices_with(checker: "Checker", name: str) -> list[Choice]:
    nearby = (innermost(by_name(binding.value.type)) for _, binding in checker.scope.visible())
    choices = [*checker.namespace.choices(), *(type_ for type_ in nearby if isinstance(type_, Choice))]
    return [choice for choice in choices if choice.find(name)]


def narrowed(checker: "Checker", expr: Expr) -> Expr:
    if isinstance(expr.type, Maybe) and path_of(expr) in checker.scope.present:
        return Apply(expr.type.item, (expr,), Op.KNOWN)
    return expr


def check_name(checker: "Checker", term: tree.Name, expected: Type | None) -> Expr:
    namespace, name = checker.namespace, term.name
    choice = without_none(expected) if expected else None
    member = choice.find(name) if isinstance(choice, Choice) else None
    if binding := checker.scope.find(name):
        binding.used = True
        value = binding.value
        if binding.kind:
            checker.note(term.span, Symbol(binding.kind, name, binding.span))
    elif name in namespace.options:
        namespace.used_options.add(name)
        checker.note(term.span, namespace.symbol(name, "options"))
        value = namespace.option(name, term.span)[0]
    elif isinstance(choice, Choice) and member is not None:
        return checker.member(term.span, choice, member)
    elif (flag := flag_from(name)) is not None and name == term.scalar.text.strip() and not isinstance(choice, Choice):
        # Alone on its line, `Yes` is a value, and reads as it does in a cell.
        return constant(BOOL, flag)
    else:
        raise _unknown(checker, term, choice)
    if isinstance(choice, Choice) and member is not None and value.type != UNKNOWN:
        spelled = f"{choice.name}.{name}" if namespace.kind_of(choice.name) else f'"{member}"'
        message = f"`{name}` is read here as the {'step or input' if binding else 'option'}, which hides the member"
        hint = f"For the member, write `{spelled}`. Renaming `{name}` would settle it."
        if not isinstance(innermost(by_name(value.type)), Choice):
            raise Fault("type", message, term.span, hint)
        namespace.report.warn("hidden", message, term.span, hint)
    return narrowed(checker, value)


def _unknown(checker: "Checker", term: tree.Name, choice: Type | None) -> Exception:
    namespace, name = checker.namespace, term.name
    if name == checker.scope.step:
        hint = "A step is worked out once, from other steps and inputs. Give the new value a name of its own."
        return Fault("cycle", f"the step `{name}` uses itself", term.span, hint)
    values = [*(each for each, _ in checker.scope.visible()), *checker.scope.later, *namespace.options]
    if any(not is_name(each) and name_from(each) == name.lower() for each in values):
        return AlreadyReported()
    members = [name_from(member, "") for member in choice.members] if isinstance(choice, Choice) else []
    kind, owners = namespace.kind_of(name), [each for each in _choices_with(checker, name) if each is not choice]
    if typo := hint_around(term.scalar.text, term.start) or dice_hint(name):
        hint = typo
    elif name.lower() in KEYWORDS:
        hint = f"Write `{name.lower()}` in small letters."
    elif owners and not members and namespace.kind_of(owners[0].name):
        hint = f"Say which choice it belongs to: `{owners[0].name}.{name}`."
    elif kind in ("a table", "a rule"):
        hint = f"`{name}` is {kind}: write `{name}(…)`" + (f" or `roll({name})`." if kind == "a table" else ".")
    elif meant := closest(name, [*values, *members]):
        hint = f"Did you mean `{meant}`?"
    elif isinstance(choice, Choice):
        hint = f"Choose from {listing(choice.members, 'or')}."
    elif checker.scope.in_table:
        hint = "A row sees its own written cells and the options. To use anything else, work it out in a rule."
    else:
        hint = f"Add it as an input or a step. If it is an outcome, give the step `one_of: [{name}, …]`; "
        hint += f'if it is text, write `"{name}"`.'
    return namespace.unknown(f"nothing here is called `{name}`", term.span, hint)


def named_choice(checker: "Checker", term: Term) -> Choice | None:
    """Return the choice that this term names, if it is the name of one."""
    namespace = checker.namespace
    if not isinstance(term, tree.Name):
        return None
    if term.name in namespace.tables:
        return namespace.table_choice(term.name, term.span)
    type_ = namespace.named_type(term.name, term.span).type if term.name in namespace.types else None
    return type_ if isinstance(type_, Choice) else None


def listed_by_name(checker: "Checker", term: Term) -> Expr | None:
    """Read a name as all the rows of a table or members of a choice, unless a list in scope has that name."""
    if not isinstance(term, tree.Name):
        return None
    binding = checker.scope.find(term.name)
    if binding and (isinstance(without_none(binding.value.type), ListOf) or binding.value.type == UNKNOWN):
        return None
    if term.name in checker.namespace.tables:
        choice = checker.namespace.table(term.name, term.span).choice
        listed: Expr = Apply(ListOf(choice or RowOf(term.name)), (), Op.ROWS, term.name, span=term.span)
    elif choice := named_choice(checker, term):
        listed = Const(ListOf(choice), (), choice.members, term.name, span=term.span)
    else:
        return None
    checker.note(term.span, checker.namespace.symbol(term.name))
    return listed


def check_dot(checker: "Checker", term: tree.Dot) -> Expr:
    owner = term.owner
    if isinstance(owner, tree.Name):
        binding = checker.scope.find(owner.name)
        if binding and term.name in binding.parts:
            binding.used = True
            checker.note(owner.span, Symbol("step", owner.name, binding.span))
            checker.note(_after_dot(term), Symbol("step", term.name, binding.parts[term.name].span))
            return narrowed(checker, binding.parts[term.name])
        if choice := named_choice(checker, owner):
            member = choice.find(term.name)
            if not _is_value(checker, owner.name) or member is not None and not _has_field(checker, term):
                if member is None:
                    hint = did_you_mean(term.name, (name_from(each, "") for each in choice.members))
                    raise Fault("unknown-name", f"`{owner.name}` has no member `{term.name}`", _after_dot(term), hint)
                checker.note(owner.span, checker.namespace.symbol(owner.name))
                return checker.member(_after_dot(term), choice, member)
    return narrowed(checker, _read_field(checker, term))


def _has_field(checker: "Checker", term: tree.Dot) -> bool:
    with checker.namespace.reporting_to(Report()):
        return checker.attempt(lambda: _read_field(replace(checker, is_trial=True), term)) is not None


def _read_field(checker: "Checker", term: tree.Dot) -> Expr:
    owner = checker.check(term.owner)
    holder = owner.type
    if isinstance(holder, Choice) and holder.table:
        if term.name == "name":
            return owner
        holder = RowOf(holder.name, holder)
    if not isinstance(holder, (Record, RowOf)):
        raise _has_no_fields(term, holder)
    names = checker.namespace.field_names(holder, term.span)
    if term.name not in names:
        noun, name = ("field", holder.name) if isinstance(holder, Record) else ("column", holder.table)
        raise Fault(
            "unknown-name", f"`{name}` has no {noun} `{term.name}`", _after_dot(term), did_you_mean(term.name, names)
        )
    type_ = checker.namespace.field(holder, term.name, term.span).type
    checker.note(_after_dot(term), checker.namespace.field_symbol(holder, term.name, term.span))
    if type_ == UNKNOWN:
        raise AlreadyReported
    return Apply(type_, (owner,), Op.CELL if isinstance(owner.type, Choice) else Op.FIELD, term.name)


def _has_no_fields(term: tree.Dot, type_: Type) -> Fault:
    owner = term.owner.text
    if isinstance(type_, Maybe):
        hint = cure(type_, type_.item, owner)
        return Fault("type", f"this may be none, which has no `{term.name}`", term.owner.span, hint)
    hint = f"Remove `.{term.name}`."
    if isinstance(type_, ListOf):
        hint = f"Read it from each item: `list(each.{term.name} for each in {owner})`."
    return Fault("type", f"this is {describe(type_)}, which has no `{term.name}`", term.owner.span, hint)


def _after_dot(term: tree.Dot) -> Span:
    return term.scalar.part(term.end - len(term.name), term.end)
