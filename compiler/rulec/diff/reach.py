"""What each definition uses, and so which rules and tables a change reaches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rulec.diff.findings import Affected, Changed
from rulec.model.call_graph import entry_used
from rulec.model.expressions import Assign, Const, Expr, Var, statements_in, within
from rulec.model.pack import Pack, Rule, Table
from rulec.model.types import Choice, Field, Numeric, Record, Type, innermost

# A section and a name. The section `members` stands for just the names of a table's rows, and their order.
Name = tuple[str, str]


class Uses:
    """The definitions that each definition of a pack calls, reads or is declared with."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._known: dict[Name, list[Name]] = {}

    def of(self, name: Name) -> list[Name]:
        if name not in self._known:
            self._known[name] = [each for each in dict.fromkeys(self._direct(*name)) if each != name]
        return self._known[name]

    def name_of(self, entry: str) -> Name:
        return "rules" if entry in self._pack.rules else "tables", entry

    def in_formulas(self, formulas: Iterable[Expr]) -> Iterator[Name]:
        types: dict[Type, None] = {}
        for expr in within(*formulas):
            types[expr.type] = None
            if entry := entry_used(expr):
                yield self.name_of(entry)
            elif isinstance(expr, Var) and expr.kind == "option":
                yield "options", expr.name
            elif isinstance(expr, Const) and expr.text in self._pack.types:
                yield "types", expr.text
        for type_ in types:
            yield from self._in_type(type_)

    def _direct(self, section: str, name: str) -> Iterator[Name]:
        pack = self._pack
        if section == "options":
            yield from self._in_fields([pack.options[name].field])
        elif section == "types":
            named = pack.types[name]
            yield from self._in_fields([named.field, *(named.type.fields if isinstance(named.type, Record) else ())])
        elif section != "members":
            yield from self._in_entry(pack.entries[name])

    def _in_entry(self, entry: Table | Rule) -> Iterator[Name]:
        yield from self.in_formulas(entry.formulas())
        if isinstance(entry, Table):
            yield from self._in_fields((*entry.keys, *entry.roll_inputs, *entry.fields))
            return
        record = entry.result_type
        yield from self._in_fields((*entry.inputs, *(record.fields if isinstance(record, Record) else ())))
        for step in statements_in(entry.body):
            if isinstance(step, Assign):
                yield from self._declared(step.declared)

    def _in_fields(self, fields: Iterable[Field]) -> Iterator[Name]:
        for field in fields:
            yield from self._declared(field.declared)
            yield from self._in_type(field.type)

    def _declared(self, names: Sequence[str]) -> Iterator[Name]:
        yield from (("types", name) for name in names[:1] if name in self._pack.types)

    def _in_type(self, type_: Type) -> Iterator[Name]:
        item = innermost(type_)
        if isinstance(item, Choice) and item.table_names:
            yield from (("members", name) for name in item.table_names)
        elif isinstance(item, Numeric) and item.measure:
            yield "types", item.measure.name
        elif isinstance(item, (Choice, Record)):
            named = self._pack.types.get(item.name)
            if named and innermost(named.type) is item:
                yield "types", item.name


def roots_of(changes: Sequence[Changed], old: Pack, new: Pack) -> list[Name]:
    """Return the changes that can alter what something else does."""
    roots = [(each.section, each.name) for each in changes if each.alters_play]
    return roots + [("members", name) for name in new.tables if _members(old, name) != _members(new, name)]


def affected_by(changes: Sequence[Changed], old: Pack, new: Pack) -> list[Affected]:
    """Nearest to the changes first. What is changed itself is listed too, if it also uses another change."""
    uses, users = Uses(new), defaultdict[Name, list[Name]](list)
    for section in ("options", "types", "tables", "rules"):
        for name in getattr(new, section):
            for used in uses.of((section, name)):
                users[used].append((section, name))
    reached = roots_of(changes, old, new)
    through: dict[Name, dict[str, None]] = {}
    seen = set(reached)
    for used in reached:
        for user in users[used]:
            is_old_entry = user[0] in ("tables", "rules") and user[1] in old.entries
            if is_old_entry and (user[1] != used[1] or used[0] == "options"):
                through.setdefault(user, {})[used[1]] = None
            if user not in seen:
                seen.add(user)
                reached.append(user)
    return [Affected(*user, list(names)) for user, names in through.items()]


def _members(pack: Pack, name: str) -> tuple[str, ...]:
    return table.choice.members if (table := pack.tables.get(name)) and table.choice else ()
