"""Takes a definition apart into the pieces that are compared one by one."""

from collections.abc import Hashable, Iterable, Sequence

from rulec.diff.findings import Defined, Piece
from rulec.diff.meaning import MayRoll, Parts, Stated, of_formula, of_step, of_type, of_value, spelled_text
from rulec.model.expressions import Assign, Require, Statement, Var, is_op
from rulec.model.operators import Op
from rulec.model.pack import Info, NamedType, Option, Pack, Rule, Table
from rulec.model.prose import unfilled
from rulec.model.spelling import show_value
from rulec.model.types import (
    INT,
    Choice,
    Field,
    Numeric,
    Record,
    Type,
    in_words,
    innermost,
    show_amount,
    spell,
    with_innermost,
)


def parts_of(pack: Pack, defined: Defined, may_roll: MayRoll) -> Parts:
    parts: Parts
    match defined:
        case Option(var=var, value=value, field=field):
            fuller = show_value(value.value, var.type, pack)
            stated = Stated(of_value(value.value, var.type), value.text, fuller, field, _default_origin(pack, field))
            parts = {("value", "", ""): stated, ("type", "", ""): _type(pack, field)}
        case NamedType():
            parts = _named_type(pack, defined)
        case Table():
            parts = _table(pack, defined, may_roll)
        case Rule():
            parts = (
                _fields(pack, "input", defined.inputs) | _steps(defined.body, may_roll) | _results(defined, may_roll)
            )
    return parts | _prose(defined.info)


def returned_fields(rule: Rule) -> list[Assign]:
    """Return a step for each field that the rule lists under `returns`, or none if it gives one value."""
    record, value = rule.result_type, rule.result.value
    is_listed = isinstance(record, Record) and record.origin == "rule"
    if not (is_listed and isinstance(record, Record) and is_op(value, Op.RECORD)):
        return []
    steps = []
    for field, part in zip(record.fields, value.args, strict=True):
        lead = f"{field.name}: "
        lines = tuple(line.removeprefix(lead) for line in rule.result.written if line.startswith(lead))
        var = Var(field.type, (), field.name, field.label, "step")
        steps.append(Assign(var, part, lines or (field.name,), field.span, field.about))
    return steps


def _prose(info: Info) -> Parts:
    """Prose is compared before options are filled in, or one option would be listed wherever it is mentioned."""
    texts = {"title": [info.title], "about": [info.about], "source": [info.source], "notes": list(info.notes)}
    parts: Parts = {}
    for name, lines in texts.items():
        if meaning := " ".join(map(unfilled, lines)):
            parts["prose", name, ""] = Stated(meaning, " ".join(" ".join(lines).split()), meaning)
    parts["prose", "secret", ""] = Stated(info.secret, "yes" if info.secret else "no")
    return parts


def _wording(name: str, label: str, about: str, piece: Piece) -> Parts:
    parts: Parts = {}
    if label != in_words(name):
        parts["prose", f"label of {name}", ""] = Stated(label, label, piece=piece)
    if meaning := unfilled(about):
        parts["prose", f"about of {name}", ""] = Stated(meaning, " ".join(about.split()), meaning, piece)
    return parts


def _named_type(pack: Pack, named: NamedType) -> Parts:
    field, type_ = named.field, named.type
    parts = {("type", "", ""): _type(pack, field), ("type", "", "default"): _default(pack, field)}
    if isinstance(type_, Choice) and not type_.table and not field.declared:
        parts["type", "", ""] = Stated(of_type(type_), ", ".join(type_.members), piece=field)
    if isinstance(type_, Numeric) and type_.measure and type_.measure.name == named.info.name:
        amount = Numeric(False, type_.measure)
        parts["setting", "base unit", ""] = Stated(type_.measure.base, type_.measure.base)
        for unit, worth in type_.measure.units.items():
            parts["unit", unit, ""] = Stated(worth, show_amount(worth, amount))
    if isinstance(type_, Record) and not field.declared:
        parts |= _fields(pack, "field", type_.fields)
    return parts


def _type(pack: Pack, field: Field) -> Stated:
    named, origin = pack.types.get(field.declared[0]) if field.declared else None, ""
    if named and innermost(named.type) == innermost(field.type):
        wrapping = spell(with_innermost(field.type, lambda _: INT))
        origin = f"{named.info.name} as {wrapping}"
    return Stated(of_type(field.type), spell(field.type), _in_full(field.type), field, origin)


def _default(pack: Pack, field: Field) -> Stated:
    if not field.default:
        return Stated(None, "(none)", "", field, _default_origin(pack, field))
    value = field.default.value
    fuller = show_value(value, field.type, pack)
    return Stated((of_value(value, field.type),), field.default.text, fuller, field, _default_origin(pack, field))


def _default_origin(pack: Pack, field: Field) -> str:
    named = pack.types.get(field.declared[0]) if field.declared else None
    return named.info.name if named and named.field.default is field.default else ""


def _in_full(type_: Type) -> str:
    item, facts = innermost(type_), [spell(type_)]
    if isinstance(item, Numeric):
        facts += [word for word, holds in (("whole", item.whole), ("signed", item.signed)) if holds]
    if isinstance(item, Choice):
        facts.append(f"one of {', '.join(item.members)}")
    return ", ".join(facts)


def _fields(pack: Pack, part: str, fields: Iterable[Field]) -> Parts:
    parts: Parts = {}
    for field in fields:
        whole = f"{spell(field.type)}, default {field.default.text}" if field.default else spell(field.type)
        # The whole is listed only when it comes or goes. While it stays, its facets speak for it.
        parts[part, field.name, ""] = Stated(None, whole, piece=field)
        parts[part, field.name, "type"] = _type(pack, field)
        parts[part, field.name, "default"] = _default(pack, field)
        parts |= _wording(field.name, field.label, field.about, field)
    return parts


def _table(pack: Pack, table: Table, may_roll: MayRoll) -> Parts:
    settings = {"match": table.match, "outside": "clamp" if table.clamp else "error", "weight": table.weight}
    parts = {("setting", name, ""): Stated(text, text) for name, text in settings.items() if text}
    if roll := table.roll:
        parts["setting", "roll", ""] = Stated(roll.terms, roll.text)
        parts["setting", "modifier", ""] = Stated(of_type(roll.modifier.type), spell(roll.modifier.type))
    if table.choice:
        parts |= _wording("name", table.keys[0].label, "", table.keys[0])
    parts |= _fields(pack, "input", table.keys[table.rollable :]) | _fields(pack, "column", table.stored)
    for column in table.columns:
        if column.formula:
            parts["column", column.field.name, ""] = _step(column.formula, may_roll)
            parts |= _wording(column.field.name, column.field.label, column.field.about, column.field)
    return parts


def _step(step: Assign, may_roll: MayRoll) -> Stated:
    text = "; ".join(" ".join(line.split()) for line in step.written)
    return Stated(of_step(step, may_roll), text, f"{text} ({spell(step.var.type)})", step)


def _steps(block: Sequence[Statement], may_roll: MayRoll, prefix: str = "") -> Parts:
    parts: Parts = {}
    for each in block:
        if isinstance(each, Assign):
            parts["step", prefix + each.var.name, ""] = _step(each, may_roll)
            if not prefix:
                parts |= _wording(each.var.name, each.var.label, each.about, each)
        elif isinstance(each, Require):
            parts["require", _condition(each, may_roll), ""] = Stated(
                of_formula(each.message, may_roll), spelled_text(each.message), "", each
            )
        else:
            name = prefix + each.name
            if not each.is_open:
                parts["step", f"{name}: for", ""] = Stated(of_formula(each.source, may_roll), each.written, "", each)
            if each.condition:
                parts["step", f"{name}: while", ""] = Stated(
                    of_formula(each.condition, may_roll), each.written_condition, "", each
                )
            for stage, steps in (("start ", each.start), ("", each.body), ("next ", each.updates)):
                parts |= _steps(steps, may_roll, f"{name}: {stage}")
    return parts


class _Condition(str):
    """A requirement has no name: it reads as its condition, and equals any other of the same meaning."""

    meaning: Hashable

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Condition) and self.meaning == other.meaning

    def __hash__(self) -> int:
        return hash(self.meaning)


def _condition(require: Require, may_roll: MayRoll) -> _Condition:
    condition = _Condition(require.written)
    condition.meaning = of_formula(require.condition, may_roll)
    return condition


def _results(rule: Rule, may_roll: MayRoll) -> Parts:
    if steps := returned_fields(rule):
        return {("result", step.var.name, ""): _step(step, may_roll) for step in steps}
    return {("result", "", ""): _step(rule.result, may_roll)}
