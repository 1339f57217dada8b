"""A few lines about the key or name under the pointer."""

from collections.abc import Iterator

from rulec.diagnostics import Span, listing, plural, quoted
from rulec.diagnostics.wording import capital
from rulec.editing.language.built_ins import built_ins
from rulec.editing.language.spots import spot_at
from rulec.editing.language.symbols import entry_at, symbol_at
from rulec.editing.snapshot import Snapshot
from rulec.immutable import immutable
from rulec.model.expressions import Assign, Var, statements_in
from rulec.model.pack import Pack, Rule, Table
from rulec.model.types import Field, Record, Type, describe, spell
from rulec.model.uses import Symbol
from rulec.syntax.yaml.nodes import Map, Scalar


@immutable
class Help:
    """`heading` is code. The `lines` are sentences, which quote code in backticks as messages do."""

    heading: str
    kind: str
    lines: tuple[str, ...]


def help_at(snapshot: Snapshot, path: str, offset: int) -> Help | None:
    symbol = symbol_at(snapshot, path, offset)
    if symbol:
        return _about_symbol(snapshot, symbol)
    spot = spot_at(snapshot, path, offset, is_head=snapshot.is_head(path))
    if spot is None:
        return None
    if spot.is_key and spot.word in spot.shape.keys and not (spot.before or spot.after):
        shape = spot.shape.child(spot.word)
        choices = f"One of {listing(shape.words, 'or')}." if "enum" in shape.parts and shape.words[1:] else ""
        return Help(spot.word, "key", tuple(filter(None, (shape.description, choices))))
    if spot.is_formula and spot.after.lstrip().startswith("(") and spot.word in built_ins():
        call, about = built_ins()[spot.word]
        return Help(call, "built-in", (about,))
    return None


def _about_symbol(snapshot: Snapshot, symbol: Symbol) -> Help:
    pack, name = snapshot.compiled.program.pack, symbol.name.lstrip("_")
    heading, facts = name, list[str]()
    entry = pack.entries.get(name) if symbol.kind in ("table", "rule") else None
    found = None if symbol.is_implicit else entry_at(snapshot.root(symbol.span.source.path), symbol.span.saved.start)
    route, _, node = found or ((), None, None)
    prose = [node.text(part) for part in ("title", "label", "about")] if isinstance(node, Map) else []
    if entry:
        heading, facts, prose = _call(entry), list(_about_entry(entry)), [entry.info.title, entry.info.about]
    elif symbol.kind == "option" and name in pack.options:
        option = pack.options[name]
        facts = [f"{capital(describe(option.field.type))}. It is now {quoted(option.value.text)}."]
    elif symbol.kind == "type" and name in pack.types:
        facts = [f"{capital(describe(pack.types[name].type))}."]
    elif symbol.kind == "member":
        owners = [step for step in route if isinstance(step, str) and step not in ("one_of", "rows")]
        facts = [f"One of `{owners[-1]}`."] if owners else []
    elif type_ := next((type_ for span, each, type_ in _typed(pack) if each == name and _is_at(span, symbol)), None):
        heading, facts = f"{name}: {spell(type_)}", [f"{capital(describe(type_))}."]
    formula = node.get("formula") if isinstance(node, Map) else node if symbol.kind == "step" else None
    if isinstance(formula, Scalar) and not entry:
        facts.append(f"Worked out as {quoted(formula.text)}.")
    return Help(heading, symbol.kind, tuple(" ".join(str(line).split()) for line in (*prose, *facts) if line))


def _call(entry: Rule | Table) -> str:
    fields = entry.inputs if isinstance(entry, Rule) else entry.keys
    return f"{entry.name}({', '.join(map(_parameter, fields))})"


def _parameter(field: Field) -> str:
    return f"{field.name} = {field.default.text}" if field.default else field.name


def _about_entry(entry: Rule | Table) -> Iterator[str]:
    if isinstance(entry, Table):
        dice = f", rolled with `{entry.roll.text}`" if entry.roll else ""
        yield f"{plural(len(entry.rows), 'row')}{dice}. Each has {listing(entry.column_names) or 'only its name'}."
    elif isinstance(entry.result_type, Record):
        yield f"Gives {listing(field.name for field in entry.result_type.fields)}."
    else:
        yield f"Gives {describe(entry.result_type)}."


def _is_at(span: Span, symbol: Symbol) -> bool:
    return span.source.path == symbol.span.source.path and span.start <= symbol.span.start <= span.end


def _typed(pack: Pack) -> Iterator[tuple[Span, str, Type]]:
    """Yield the place, name and type of every input, column, field, step and loop item."""
    records = [*(each.type for each in pack.types.values()), *(each.result_type for each in pack.rules.values())]
    fields = [field for record in records if isinstance(record, Record) for field in record.fields]
    fields += (field for table in pack.tables.values() for field in (*table.keys, *table.fields))
    fields += (field for rule in pack.rules.values() for field in rule.inputs)
    yield from ((field.span, field.name, field.type) for field in fields)
    for rule in pack.rules.values():
        steps = [each.var for each in statements_in(rule.body) if isinstance(each, Assign)]
        read = [each for each in rule.expressions if isinstance(each, Var)]
        yield from ((var.span, var.name, var.type) for var in (*steps, *read))
