"""Puts the findings about one definition into the words of a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field, replace

from rulec.diagnostics.wording import capital
from rulec.diff.findings import Changed, Defined, Edit
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.expressions import Assign, Require, Walk
from rulec.model.pack import NamedType, Option, Pack, Row, Rule, Table
from rulec.model.types import Field, in_words
from rulec.sheets.view.house_rules.rows import OTHER_WORKING, RowChanges, row_changes
from rulec.sheets.view.house_rules.tables import already_shown, mark_lines, setting_line
from rulec.sheets.view.parts import Line
from rulec.sheets.view.rules import WITHHELD, input_line, rule_steps, statement_lines, type_words
from rulec.syntax.rich import Rich
from rulec.wording.formulas import Wording
from rulec.wording.idioms import each_of
from rulec.wording.values import member_words, value_words


@immutable
class Account:
    """`summary` is an option's old and new value, or what a new option or type is. `lines` tell all but the rows."""

    summary: str = ""
    lines: tuple[Line, ...] = ()
    rows: RowChanges = field(default_factory=RowChanges)
    is_reworded: bool = False


def why_lines(whys: Iterable[str]) -> tuple[Line, ...]:
    return tuple(Line("Why:", why if isinstance(why, Rich) else " ".join(why.split())) for why in dict.fromkeys(whys))


def account_of(changed: Changed, old: Program, new: Program, is_partly_secret: bool) -> Account:
    before, after = changed.before, changed.after
    assert after
    if before is None:
        words = setting_words(new.pack, after)
        return Account(f"{words} (new)" if words and changed.action == "added" else words)
    lines: list[Line] = []
    summary, is_reworded = "", False
    shown, marks = set[str](), dict[str, Line]()
    if isinstance(before, Table) and isinstance(after, Table):
        shown, marks = already_shown(changed.edits, before, after), mark_lines(changed.edits, before, after)
    for edit in changed.edits:
        if edit.part == "prose" and (edit.key in shown or edit.key in marks):
            lines += [] if edit.key in shown else [marks[edit.key]]
        elif edit.part == "setting" and isinstance(before, Table) and isinstance(after, Table):
            # A modifier comes and goes with the roll, which has a line of its own.
            if edit.key != "modifier" or before.roll and after.roll:
                lines.append(setting_line(edit, (old.pack, before), (new.pack, after)))
        elif edit.part == "value":
            was, now = setting_words(old.pack, before), setting_words(new.pack, after)
            summary = _arrow(was, now, edit)
        elif edit.part == "prose" and edit.key in ("about", "notes"):
            is_reworded = True
        elif not isinstance(edit.before or edit.after, Row):
            lines += _lines(edit, old.pack, new.pack, after)
    if is_partly_secret and isinstance(after, Rule):
        lines += [WITHHELD] if after.is_withheld else _under("Now:", rule_steps(new.pack, after))
    rows = RowChanges()
    if isinstance(before, Table) and isinstance(after, Table):
        rows = row_changes(changed.edits, old, before, new, after)
    return Account(summary, tuple(lines), rows, is_reworded)


def setting_words(pack: Pack, defined: Defined) -> str:
    """Return an option's value or what a type may be, and nothing for a table or rule."""
    if isinstance(defined, Option):
        return value_words(defined.value.value, defined.var.type, pack, defined.value.text)
    return type_words(defined.type, pack) if isinstance(defined, NamedType) else ""


def _arrow(was: str, now: str, edit: Edit) -> str:
    """Where a sheet's words for the two are the same, the finding's own tell them apart."""
    return f"{was} → {now}" if was != now else f"{edit.old} → {edit.new}"


def _lines(edit: Edit, old: Pack, new: Pack, defined: Defined) -> Sequence[Line]:
    if edit.part == "prose":
        return [_prose(edit)]
    if edit.part == "order":
        return [_order(edit, defined)]
    if edit.part == "unit":
        return [Line(f"{edit.key}:", _coming_or_going(edit))]
    if isinstance(edit.before, Field) and isinstance(edit.after, Field):
        return [_facet(edit, (old, edit.before), (new, edit.after))]
    was, now = _piece(edit, edit.before, old), _piece(edit, edit.after, new)
    if was == now and isinstance(edit.before, Assign) and isinstance(edit.after, Assign):
        limits = type_words(edit.before.var.type, old), type_words(edit.after.var.type, new)
        return [Line(f"{edit.after.var.label} may be:", _arrow(*limits, edit))]
    if was and now:
        return [*_under("Was:", was), *_under("Now:", now)]
    return list(_under("New:", now) if now else _under("Removed:", was))


def _piece(edit: Edit, piece: object, pack: Pack) -> Sequence[Line]:
    if isinstance(piece, Field):
        facts = input_line(pack, piece).text or "a number"
        return [Line(piece.label, f"is asked for ({facts})" if edit.part == "input" else f"is a {edit.part} ({facts})")]
    if isinstance(piece, Walk):
        wording = Wording(pack)
        if piece.condition and edit.key.endswith(": while"):
            return [Line(piece.label, f"goes on while {wording.words(piece.condition)}")]
        return [Line(piece.label, f"goes through each {each_of(piece.item, piece.source, wording.words)}")]
    if isinstance(piece, (Assign, Require)):
        return statement_lines(pack, piece, is_update=": next " in edit.key)
    return []


def _facet(edit: Edit, old: tuple[Pack, Field], new: tuple[Pack, Field]) -> Line:
    label = f"{new[1].label}:" if edit.key else ""
    if edit.column == "default":
        was, now = (
            value_words(each.default.value, each.type, pack, each.default.text) if each.default else "(none)"
            for pack, each in (old, new)
        )
        return Line(label, f"default {_arrow(was, now, edit)}")
    return Line(label or "May be:", _arrow(type_words(old[1].type, old[0]), type_words(new[1].type, new[0]), edit))


def _order(edit: Edit, defined: Defined) -> Line:
    if edit.key == "rows" and isinstance(defined, Table):
        return Line("New order:", ", ".join(member_words(row.label) for row in defined.rows))
    return Line(f"New order of {edit.key.replace('_', ' ')}:", ", ".join(map(in_words, (edit.new or "").split(", "))))


def _prose(edit: Edit) -> Line:
    if edit.key == "title":
        return Line("Was called:", edit.old or "")
    if edit.key == "secret":
        return Line("GM only:", _coming_or_going(edit))
    what, _, name = edit.key.partition(" of ")
    if what == "printed key":
        return Line(f"{capital(edit.key)}:", _coming_or_going(edit))
    if what == "label":
        return Line(f"{edit.new or in_words(name)}:", f"was called {edit.old or in_words(name)}")
    if isinstance(edit.before, Field) and isinstance(edit.after, Field) and edit.before.about == edit.after.about:
        return Line(f"About {edit.after.label}:", f"{edit.after.about} {OTHER_WORKING}")
    return Line(f"About {in_words(name)}:" if name else f"{capital(what)}:", _coming_or_going(edit))


def _coming_or_going(edit: Edit) -> str:
    if edit.old is None:
        return f"{edit.new} (new)"
    return f"{edit.old} → {'(removed)' if edit.new is None else edit.new}"


def _under(label: str, lines: Sequence[Line]) -> Iterator[Line]:
    first, *rest = lines
    yield Line(label, f"{first.label} {first.text}".strip())
    yield from (replace(line, depth=max(line.depth, 1)) for line in rest)
