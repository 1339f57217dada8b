"""Takes definitions out of a pack, with all that depends on them, so that what is left refers to nothing missing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from rulec.model.call_graph import entry_used
from rulec.model.expressions import Assign, Call, Expr, Var, statements_in, within
from rulec.model.pack import Example, Info, NamedType, Option, Pack, Rule, Table
from rulec.model.prose import Filled, options_in, pieces_of, prose_of
from rulec.model.secrets import record_owner
from rulec.model.sheets import Chart, Grid, SheetPlan, Shown
from rulec.model.types import Choice, Field, Numeric, Record, RowOf, Type, innermost

# A definition is known by its section and its name.
Name = tuple[str, str]
Defined = NamedType | Option | Table | Rule | SheetPlan
_Defined = TypeVar("_Defined", bound=Defined)
_Entry = TypeVar("_Entry", Table, Rule)
_SECTIONS = ("types", "options", "tables", "rules", "sheets")


def definitions_of(pack: Pack) -> dict[Name, Defined]:
    return {(section, name): each for section in _SECTIONS for name, each in getattr(pack, section).items()}


def without(pack: Pack, unwanted: Collection[Name]) -> Pack:
    """Return the pack without these definitions. Of an example that depends on one, only the example goes."""
    if not unwanted:
        return pack
    needs = _Needs(pack)
    users: defaultdict[Name, list[Name]] = defaultdict(list)
    for name, defined in definitions_of(pack).items():
        for needed in set(needs.of(defined)):
            users[needed].append(name)
    gone, waiting = set(unwanted), list(unwanted)
    while waiting:
        further = [user for user in users[waiting.pop()] if user not in gone]
        gone.update(further)
        waiting += further

    def kept(section: str, definitions: Mapping[str, _Defined]) -> dict[str, _Defined]:
        return {name: each for name, each in definitions.items() if (section, name) not in gone}

    def with_sound_examples(entry: _Entry) -> _Entry:
        return replace(entry, examples=tuple(each for each in entry.examples if gone.isdisjoint(needs.example(each))))

    def unfilled(text: str) -> str:
        return prose_of(
            f"$({piece.formula}){piece.taken}"
            if isinstance(piece, Filled) and any(("options", name) in gone for name in piece.options)
            else piece
            for piece in pieces_of(text)
        )

    return replace(
        pack,
        info=replace(pack.info, about=unfilled(pack.info.about), notes=tuple(map(unfilled, pack.info.notes))),
        types=kept("types", pack.types),
        options=kept("options", pack.options),
        tables={name: with_sound_examples(each) for name, each in kept("tables", pack.tables).items()},
        rules={name: with_sound_examples(each) for name, each in kept("rules", pack.rules).items()},
        sheets=kept("sheets", pack.sheets),
        changes=tuple(each for each in pack.changes if (each.section, each.name) not in gone),
        omitted=pack.omitted | gone,
    )


def needed_by(pack: Pack, rule: Rule) -> Pack:
    """Return the pack with only the rules and tables that this rule uses, however indirectly."""
    waiting = list(_Needs(pack).rule(rule))
    if any(isinstance(innermost(field.type), Record) for field in rule.inputs):
        # A record may be given as the name of a row, whose formula columns are then worked out.
        waiting += [("tables", name) for name, each in pack.tables.items() if len(each.stored) < len(each.columns)]
    return _reached(pack, {("rules", rule.name)}, waiting)


def needed_for(pack: Pack, names: Collection[str]) -> Pack:
    """Return the pack with only these rules and tables, what they use, and the rows that may be given to them."""
    waiting = [("rules" if name in pack.rules else "tables", name) for name in names]
    inputs = (field for name in names if name in pack.rules for field in pack.rules[name].inputs)
    owners = set(map(record_owner, _records_in(inputs)))
    waiting += [("tables", name) for name, each in pack.tables.items() if not owners.isdisjoint(each.stands_for)]
    return _reached(pack, set(), waiting)


def _records_in(fields: Iterable[Field]) -> set[Record]:
    found: set[Record] = set()
    waiting = list(fields)
    while waiting:
        if isinstance(record := innermost(waiting.pop().type), Record) and record not in found:
            found.add(record)
            waiting += record.fields
    return found


def _reached(pack: Pack, found: set[Name], waiting: list[Name]) -> Pack:
    """Keep what is `found`, what is `waiting`, every type and option, and all that the last three use."""
    needs = _Needs(pack)
    waiting += [name for name in definitions_of(pack) if name[0] in ("types", "options")]
    while waiting:
        section, name = each = waiting.pop()
        if each not in found and name in getattr(pack, section):
            found.add(each)
            waiting += needs.of(getattr(pack, section)[name])
    tables = {name: each for name, each in pack.tables.items() if ("tables", name) in found}
    return replace(
        pack, tables=tables, rules={name: each for name, each in pack.rules.items() if ("rules", name) in found}
    )


class _Needs:
    """Each method yields the definitions that one part of a pack refers to directly."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def of(self, defined: Defined) -> Iterator[Name]:
        yield from self.info(defined.info)
        match defined:
            case NamedType():
                yield from self.fields([defined.field])
                yield from self.fields(defined.type.fields if isinstance(defined.type, Record) else ())
            case Option():
                yield from self.fields([defined.field])
            case Table():
                yield from self.fields((*defined.keys, *defined.fields, *defined.roll_inputs))
                yield from self.formulas(defined.formulas())
            case Rule():
                yield from self.rule(defined)
            case SheetPlan():
                yield from self.sheet(defined)

    def rule(self, rule: Rule) -> Iterator[Name]:
        yield from self.fields(rule.inputs)
        yield from self.formulas(rule.formulas())
        if isinstance(rule.result_type, Record):
            yield from self.fields(rule.result_type.fields)
        for step in statements_in((*rule.body, rule.result)):
            if isinstance(step, Assign):
                field = Field(step.var.name, step.var.type, step.span, about=step.about, declared=step.declared)
                yield from self.fields([field])

    def sheet(self, sheet: SheetPlan) -> Iterator[Name]:
        for panel in sheet.panels:
            yield from self.info(panel.info)
            plans = [item.cards for item in panel.items if isinstance(item, Shown)]
            yield from self.formulas(question.formula for plan in plans for question in plan.row_questions)
            for item in (*panel.items, *(part.item for plan in plans for part in plan.parts)):
                yield from self.info(item.info)
                if isinstance(item, Shown):
                    yield item.section, item.name
                    yield from self.info(item.together) if item.together else ()
                elif isinstance(item, (Grid, Chart)):
                    yield from ((section, item.info.name) for section in ("tables", "rules"))
                    yield from self.formulas(question.formula for question in item.questions)

    def example(self, example: Example) -> Iterator[Name]:
        yield from (("options", name) for name in example.options)
        if example.odds:
            yield from self.formulas([example.odds.question.formula])

    def info(self, info: Info) -> Iterator[Name]:
        yield from (("options", name) for name in options_in(info.about, *info.notes))

    def fields(self, fields: Iterable[Field]) -> Iterator[Name]:
        for field in fields:
            yield from self.type(field.type)
            yield from (("options", name) for name in options_in(field.about))
            yield from ((section, name) for name in field.declared for section in ("types", "rules"))

    def formulas(self, formulas: Iterable[Expr]) -> Iterator[Name]:
        for expr in within(*formulas):
            yield from self.type(expr.type)
            if isinstance(expr, Var) and expr.kind == "option":
                yield "options", expr.name
            elif name := entry_used(expr):
                yield "rules" if isinstance(expr, Call) and expr.kind == "rule" else "tables", name

    def type(self, type_: Type) -> Iterator[Name]:
        item = innermost(type_)
        match item:
            case Numeric() if item.measure:
                yield "types", item.measure.name
            case RowOf():
                yield "tables", item.table
            case Choice() if item.table_names:
                yield from (("tables", name) for name in item.table_names)
            case Choice() if item.name in self._pack.types and self._pack.types[item.name].type is item:
                yield "types", item.name
            case Record(origin="type"):
                yield "types", item.name
            case Record(origin="row"):
                yield "tables", item.name
            case Record(origin="rule"):
                yield "rules", item.name
