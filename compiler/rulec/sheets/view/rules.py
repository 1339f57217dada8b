"""A rule as it is printed: its prose and inputs, and its working if it has no prose."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulec.diagnostics.wording import small
from rulec.model.expressions import Assign, Expr, Logic, Require, Statement, Var, Walk, When, bare, is_op, reads
from rulec.model.operators import COMPARISONS, Op
from rulec.model.pack import Pack, Rule
from rulec.model.redaction import ASK_YOUR_GM
from rulec.model.types import (
    BOOL,
    DICE,
    Choice,
    Field,
    ListOf,
    Maybe,
    Numeric,
    Record,
    RowOf,
    Type,
    show_amount,
    show_low_end,
    without_none,
)
from rulec.sheets.view.entries import entry_of
from rulec.sheets.view.parts import Entry, Line
from rulec.syntax.rich import joined
from rulec.wording.formulas import Wording
from rulec.wording.idioms import each_of
from rulec.wording.values import list_words, member_words, number_words, range_words, value_words

_MOST_MEMBERS = 8
_ONE_LINE = 45
_CLAIMS = (*COMPARISONS, Op.IN, Op.BETWEEN, Op.NOT, Op.ANY, Op.ALL)
_ANY_NUMBER = "a number"
WITHHELD = Line("", ASK_YOUR_GM)


def rule_entry(pack: Pack, rule: Rule) -> Entry:
    inputs = tuple(input_line(pack, field, brief=True) for field in rule.inputs)
    return replace(entry_of(rule.info), inputs=inputs, steps=() if rule.info.about else rule_steps(pack, rule))


def rule_steps(pack: Pack, rule: Rule) -> tuple[Line, ...]:
    if rule.is_withheld:
        return (WITHHELD,)
    wording = Wording(pack)
    return (*_statements(wording, rule.body, 0), *_result(wording, pack, rule))


def statement_lines(pack: Pack, statement: Statement, is_update: bool = False) -> tuple[Line, ...]:
    """Put one step, requirement or walk into words. An update is a step under a walk's `next`."""
    if is_update and isinstance(statement, Assign):
        return tuple(_step(Wording(pack), statement.var.label, statement.value, 0, statement.about, "becomes"))
    return tuple(_statements(Wording(pack), [statement], 0))


def gives_line(pack: Pack, rule: Rule) -> Line:
    """Name the rule's results, or say what its one result may be."""
    if isinstance(type_ := rule.result_type, Record):
        return Line("Gives:", list_words([field.label for field in type_.fields]))
    kind, value = type_words(type_, pack), bare(rule.result.value)
    return Line("Gives:", f"{value.label} ({kind})" if isinstance(value, Var) else kind)


def input_line(pack: Pack, field: Field, brief: bool = False) -> Line:
    """A brief one leaves out what the label or the tables already say, so that it does not crowd the prose."""
    optional = field.default is not None and field.default.value is None
    kind = type_words(without_none(field.type) if optional else field.type, pack)
    facts = [] if kind == _ANY_NUMBER or brief and not _is_telling(without_none(field.type)) else [kind]
    if field.default and field.default.value in ((), ""):
        facts.append("optional")
    elif field.default and field.default.value != 0:  # That a bonus is 0 or a switch off goes without saying.
        default = value_words(field.default.value, field.type, pack, field.default.text)
        facts.append("optional" if optional else f"default {default}")
    known = "; ".join(facts)
    return Line(field.label, joined(f"{known}. ", field.about) if known and field.about else known or field.about)


def _is_telling(type_: Type) -> bool:
    if isinstance(type_, Numeric):
        return type_.high is not None or type_.low not in (None, 0, 1)
    return isinstance(type_, Choice) and not type_.table_names


def type_words(type_: Type, pack: Pack) -> str:
    """Describe the values that this type allows."""
    match type_:
        case Maybe():
            return f"{type_words(type_.item, pack)}, or none"
        case ListOf():
            return f"a list, each {type_words(type_.item, pack)}"
        case Numeric():
            return _bounds(type_)
        case Choice(table=True, name=name) | RowOf(table=name):
            return f"from {pack.tables[name].info.title}"
        case Choice() if type_.tables:
            return f"from {' or '.join(pack.tables[name].info.title for name in type_.table_names)}"
        case Choice():
            *others, last = map(member_words, type_.members)
            if len(others) >= _MOST_MEMBERS:
                return f"{others[0]} to {last}"
            return f"{', '.join(others)} or {last}" if others else last
        case Record():
            return f"with {', '.join(field.label for field in type_.fields)}"
    return "yes or no" if type_ == BOOL else "dice" if type_ == DICE else "text"


def _bounds(type_: Numeric) -> str:
    if type_.low is not None and type_.high is not None:
        return range_words(
            ("+" if type_.signed and type_.low > 0 else "") + show_low_end(type_.low, type_),
            show_amount(type_.high, type_),
        )
    if type_.low is not None:
        return f"{number_words(show_amount(type_.low, type_))} or more"
    if type_.high is not None:
        return f"{number_words(show_amount(type_.high, type_))} or less"
    if type_.measure and type_.measure.mixed:
        return f"in {', '.join(type_.measure.mixed)}"
    return f"in {type_.measure.base}" if type_.measure else _ANY_NUMBER


def _statements(wording: Wording, block: Iterable[Statement], depth: int) -> Iterator[Line]:
    for statement in block:
        if isinstance(statement, Assign):
            label, verb = ("The result", "is") if statement.var.name == "result" else (statement.var.label, "")
            yield from _step(wording, label, statement.value, depth, statement.about, verb)
        elif isinstance(statement, Require):
            condition, message = wording.words(statement.condition), wording.sentence(statement.message)
            yield Line("Only if", f"{condition}; otherwise “{message}”", depth)
        else:
            yield from _walk(wording, statement, depth)


def _step(wording: Wording, label: str, value: Expr, depth: int, about: str, verb: str = "") -> Iterator[Line]:
    cases = wording.cases(value) if type(value) is When else []
    if verb and cases[-1:] == [f"otherwise {label}"]:
        cases[-1] = "otherwise it stays as it is"
    if len(cases) > 2 or sum(map(len, cases)) > _ONE_LINE:
        yield Line(label, f"{verb or 'is'}{' the first that fits' if len(cases) > 2 else ''}:", depth)
        yield from (Line("", case, depth + 1) for case in cases)
    elif isinstance(value, Logic) or is_op(value, *_CLAIMS):
        yield Line(label, f"{verb or 'is'} yes if {wording.words(value)}; otherwise no", depth)
    else:
        yield Line(label, f"{verb or '='} {'; '.join(cases) or wording.words(value)}", depth)
    if about:
        yield Line("", about, depth + 1)


def _walk(wording: Wording, walk: Walk, depth: int) -> Iterator[Line]:
    yield Line(walk.label, "starts with:", depth)
    yield from _statements(wording, walk.start, depth + 1)
    condition = f", while {wording.words(walk.condition)}" if walk.condition else ""
    head = "Again and again" if walk.is_open else f"For each {each_of(walk.item, walk.source, wording.words)}"
    yield Line("", f"{head}{condition}:", depth)
    yield from _statements(wording, walk.body, depth + 1)
    if len(walk.updates) > 1:
        yield Line("", "Then, all at once:", depth + 1)
    for update in walk.updates:
        yield from _step(wording, update.var.label, update.value, depth + 1, update.about, "becomes")


def _result(wording: Wording, pack: Pack, rule: Rule) -> Iterator[Line]:
    value, type_ = rule.result.value, rule.result_type
    if not (is_op(value, Op.RECORD) and isinstance(type_, Record) and type_.name == rule.name):
        yield from _statements(wording, [rule.result], 0)
        return
    for field, part in zip(type_.fields, value.args, strict=True):
        if not (isinstance(part, Var) and part.label == field.label):
            # "Speed = Speed × 2" would give one name to two things.
            is_taken = any(var.label == field.label for var in reads(value))
            label = f"Resulting {small(field.label)}" if is_taken else field.label
            yield from _step(wording, label, part, 0, field.about)
    yield gives_line(pack, rule)
