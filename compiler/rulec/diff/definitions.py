"""Compares the options, types, tables and rules of two packs, part by part."""

from collections.abc import Iterable, Iterator, Sequence

from rulec.diff.findings import Changed, Defined, Edit
from rulec.diff.meaning import MayRoll, edits_between, may_roll_in, reordering
from rulec.diff.parts import parts_of, returned_fields
from rulec.diff.rows import row_edits
from rulec.execute.program import Program
from rulec.model.changes import Change
from rulec.model.effects import Effects
from rulec.model.expressions import Assign, Require, Statement, Walk, formulas_in
from rulec.model.pack import NamedType, Pack, Rule, Table
from rulec.model.types import Field, Record

_WORKING = ("step", "require", "result")


def compare_definitions(old: Program, new: Program) -> list[Changed]:
    inherited = set(map(_identity, old.pack.changes))
    reasons = [each for each in new.pack.changes if each.why and _identity(each) not in inherited]
    may_roll, found = may_roll_in(old.pack, new.pack), []
    touched = {(each.section, each.name) for each in new.pack.changes}
    for section in ("options", "types", "tables", "rules"):
        olds, news = getattr(old.pack, section), getattr(new.pack, section)
        for name, defined in {**olds, **news}.items():
            why = list(dict.fromkeys(each.why for each in reasons if (each.section, each.name) == (section, name)))
            title, before, after = defined.info.title, olds.get(name), news.get(name)
            if (section, name) in old.pack.omitted:
                # The old one was too faulty to read, so only the record of changes can tell whether it differs.
                if (section, name) in touched:
                    found.append(Changed(section, name, title, "changed", why, [], None, after))
            elif before is None:
                found.append(
                    Changed(section, name, title, "added", why, _outline(new.pack, defined, may_roll), None, after)
                )
            elif after is None:
                found.append(Changed(section, name, title, "removed", why, [], before, None))
            elif edits := _edits(old, before, new, after, may_roll):
                found.append(Changed(section, name, title, "changed", why, edits, before, after))
    return found


def _identity(change: Change) -> tuple[str, ...]:
    return change.section, change.name, change.part, change.key, change.column, change.new, change.why


def _outline(pack: Pack, defined: Defined, may_roll: MayRoll) -> list[Edit]:
    """Return enough of something new to tell what it is."""
    parts = parts_of(pack, defined, may_roll)
    edits = edits_between({}, {key: parts[key] for key in parts if key[0] in ("value", "type") or key[1] == "about"})
    return [*edits, Edit("setting", "rows", None, f"{len(defined.rows):,}")] if isinstance(defined, Table) else edits


def _edits(old: Program, before: Defined, new: Program, after: Defined, may_roll: MayRoll) -> list[Edit]:
    edits = edits_between(parts_of(old.pack, before, may_roll), parts_of(new.pack, after, may_roll))
    if isinstance(before, Table) and isinstance(after, Table):
        edits += row_edits(old, before, new, after, may_roll)
        edits += _order("keys", before.keys, after.keys) + _order("columns", before.fields, after.fields)
    elif isinstance(before, Rule) and isinstance(after, Rule):
        edits += _order("inputs", before.inputs, after.inputs)
        if before.is_withheld or after.is_withheld:
            edits = [edit for edit in edits if edit.part not in _WORKING and not _is_about_a_step(edit)]
        else:
            results = ([step.var.name for step in returned_fields(rule)] for rule in (before, after))
            edits += reordering("results", *results)
            edits += _roll_order(Effects(old.pack), before.body, Effects(new.pack), after.body, "")
    elif isinstance(before, NamedType) and isinstance(after, NamedType):
        edits += _order("fields", _own_fields(before), _own_fields(after))
    return sorted(edits, key=lambda edit: edit.part == "prose")


def _is_about_a_step(edit: Edit) -> bool:
    return isinstance(edit.before, (Assign, Walk)) or isinstance(edit.after, (Assign, Walk))


def _own_fields(named: NamedType) -> Sequence[Field]:
    return named.type.fields if isinstance(named.type, Record) and not named.field.declared else ()


def _order(what: str, old: Iterable[Field], new: Iterable[Field]) -> list[Edit]:
    return reordering(what, (field.name for field in old), (field.name for field in new))


def _roll_order(
    old: Effects, before: Sequence[Statement], new: Effects, after: Sequence[Statement], place: str
) -> Iterator[Edit]:
    """The same faces give other results once the steps that roll them have changed places."""
    yield from reordering(f"rolls in {place}" if place else "rolls", _rolling(old, before), _rolling(new, after))
    walks = {each.name: each for each in before if isinstance(each, Walk)}
    for walk in after:
        if isinstance(walk, Walk) and (was := walks.get(walk.name)):
            name = f"{place}: {walk.name}" if place else walk.name
            yield from _roll_order(old, was.start, new, walk.start, f"{name}: start")
            yield from _roll_order(old, was.body, new, walk.body, name)
            yield from _roll_order(old, was.updates, new, walk.updates, f"{name}: next")


def _rolling(effects: Effects, block: Sequence[Statement]) -> list[str]:
    steps = (each for each in block if not isinstance(each, Require) and effects.rolls(*formulas_in([each])))
    return [step.var.name if isinstance(step, Assign) else step.name for step in steps]
