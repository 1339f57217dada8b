"""The `changes` handout: what differs and why. It is made from the players' view of a house rule."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rulec.diff.reach import Name
from rulec.model.pack import Rule, Table
from rulec.model.table_dice import rolled_tables
from rulec.sheets.view.entries import Anchors, entry_of, paragraphs
from rulec.sheets.view.house_rules.changes import why_lines
from rulec.sheets.view.house_rules.marks import setting_lines
from rulec.sheets.view.house_rules.rows import RowChange
from rulec.sheets.view.house_rules.rules import CHANGED, NEW, HouseRules
from rulec.sheets.view.parts import Entry, Line, Section, Sheet, TableView
from rulec.sheets.view.rules import WITHHELD, rule_entry, rule_steps
from rulec.sheets.view.tables import table_entry
from rulec.syntax.rich import joined_by


def changes_sheet(house: HouseRules, game_title: str) -> Sheet:
    pack = house.pack
    head, anchors = replace(entry_of(pack.info), source=""), Anchors()
    anchors.claim(head.title)
    names = [(section, name) for section in ("options", "types", "tables", "rules") for name in getattr(pack, section)]
    rolled = rolled_tables(pack)
    found = (_entry(house, name, rolled) for name in names if name in house.changes)
    entries = tuple(replace(each, anchor=anchors.claim(each.title)) for each in found)
    lead = f"We play {game_title} {'with these changes' if entries else 'with no changes to tell you of'}."
    head = replace(head, about=(*head.about, lead))
    sections = (Section("", "", entries),)
    return Sheet("changes", "House rules", head, sections, paragraphs(pack.credits), pack, has_contents=False)


def _entry(house: HouseRules, name: Name, rolled: Collection[str]) -> Entry:
    changed, account, kind = house.changes[name], house.account(name), house.kind(name)
    defined, entry = changed.after, replace(entry_of(house.info(name)), source="")
    lines, rows = list(account.lines), account.rows.changes
    if not isinstance(defined, (Table, Rule)):
        lines = [Line(account.summary, "")] if account.summary else []
        lines += setting_lines("", replace(account, summary=""))
        entry = entry if account.is_reworded else replace(entry, notes=())
    elif kind == CHANGED and changed.before and not _gains_column(changed.before, defined):
        entry = entry if account.is_reworded else replace(entry, about=(), notes=())
        entry = replace(entry, table=_rows_table(rows), name="" if WITHHELD in lines else defined.name)
    elif isinstance(defined, Table):
        whole = table_entry(house.program, defined, account.rows.marked, by_hand=defined.name in rolled)
        entry = replace(whole, marks=(kind,), source="", name=defined.name)
        earlier = (row.in_words() for row in rows if row.old is not None)
        lines += [Line(f"{row.label}:", joined_by(" → ", _old_and_new(row))) for row in earlier]
    else:
        whole = replace(rule_entry(house.pack, defined), steps=rule_steps(house.pack, defined))
        entry = replace(whole, marks=(kind,), source="", name="" if defined.is_withheld else defined.name)
        lines = [line for line in lines if line != WITHHELD]
    if kind != NEW and (users := house.affected(name)):
        lines.append(Line("Affects:", ", ".join(users)))
    return replace(entry, changes=(*lines, *why_lines(changed.why)))


def _gains_column(before: object, after: Table | Rule) -> bool:
    """A new column touches every row, so the whole table is printed."""
    if not (isinstance(before, Table) and isinstance(after, Table)):
        return False
    return not set(after.column_names) <= set(before.column_names)


def _old_and_new(row: RowChange) -> tuple[str, str]:
    return "(new row)" if row.old is None else row.old, "(removed)" if row.new is None else row.new


def _rows_table(changes: Sequence[RowChange]) -> TableView | None:
    rows = tuple((row.label, old, "→", new) for row in changes for old, new in [_old_and_new(row)])
    return TableView(("Row", "Was", "", "Now"), rows, ("left",) * 4) if rows else None
