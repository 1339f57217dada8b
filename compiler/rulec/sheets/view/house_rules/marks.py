"""Marks what house rules changed on the entries of one sheet."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from rulec.diff.reach import Name
from rulec.model.cards import CardPart
from rulec.model.pack import Info, Rule, Table
from rulec.model.sheets import Chart, Grid
from rulec.sheets.view.house_rules.changes import Account, why_lines
from rulec.sheets.view.house_rules.rows import RowChange
from rulec.sheets.view.house_rules.rules import CHANGED, HouseRules
from rulec.sheets.view.long_rules import shortened
from rulec.sheets.view.parts import MARK, Entry, Line
from rulec.sheets.view.rules import WITHHELD, rule_entry, rule_steps
from rulec.sheets.view.tables import table_entry
from rulec.syntax.rich import joined, joined_by

# More changed rows than this are only counted, under a table that was replaced or under something that reads it.
_MOST_ROWS = 12
# An old cell longer than this has a line to itself, which starts by saying where it stood.
_LONGEST_IN_A_RUN = 80


class Marker:
    """`printed` names all that is on the sheet. A change to anything else is told under the entries that it reaches.

    `rolled` names the tables that the reader will roll by hand.
    """

    def __init__(self, house: HouseRules, printed: Collection[Name], rolled: Collection[str] = ()) -> None:
        self.house, self._printed, self._rolled = house, printed, rolled

    def entry(self, each: Table | Rule, columns: Sequence[str] = (), rows: Sequence[int] = ()) -> Entry:
        """Return the marked entry for a table or rule, which may carry the sheet's own prose in place of the pack's."""
        house, name = self.house, self.house.uses.name_of(each.name)
        kind = house.kind(name) if name in house.changes else ""
        account = house.account(name) if kind else Account()
        if isinstance(each, Table):
            entry = table_entry(house.program, each, account.rows.marked, columns, rows, each.name in self._rolled)
        else:
            entry = rule_entry(house.pack, each)
            if kind not in ("", CHANGED):
                entry = replace(entry, steps=rule_steps(house.pack, each))
            else:
                entry = shortened(entry, house.pack, each)
        lines = [line for line in account.lines if line != WITHHELD or line not in entry.steps]
        chosen = set(rows)
        told = [found for row in account.rows.changes if (found := row.within(columns, chosen))]
        lines += _row_lines(told, is_brief=kind != CHANGED)
        if account.rows.changes and not told:
            lines.append(Line("", "The rows or columns that changed are not printed here."))
        own = house.info(name)
        if account.is_reworded and (own.about, own.notes) == (each.info.about, each.info.notes):
            lines.append(Line("", "The wording above is the house’s own."))
        fields = each.inputs if isinstance(each, Rule) else (*each.keys, *each.fields)
        return self._marked(entry, name, each.info, lines, [field.about for field in fields])

    def untouched_rows(self, table: Table) -> set[int]:
        """Return the rows that no house rule can have altered, though one may have altered others in their table."""
        house, name = self.house, self.house.uses.name_of(table.name)
        account = house.account(name) if name in house.changes else Account()
        reached = [each for each in house.reached(house.uses.of(name), self._printed) if each != name]
        is_whole = name in house.changes and house.kind(name) != CHANGED or account.lines or account.is_reworded
        has_formulas = len(table.stored) < len(table.columns)
        in_notes = house.reached(house.mentioned(*table.info.notes), self._printed)
        if is_whole or in_notes or reached and has_formulas or any(section == "types" for section, _ in reached):
            return set()
        marked = {place for place, _ in account.rows.marked}
        return {place for place, row in enumerate(table.rows) if place not in marked and not (reached and row.live)}

    def setting(self, entry: Entry, name: Name, info: Info) -> Entry:
        """Mark an option or type that is printed by itself."""
        lines = list(setting_lines("", self.house.account(name))) if name in self.house.changes else []
        return self._marked(entry, name, info, lines)

    def words(self, entry: Entry, info: Info) -> Entry:
        """Mark a sheet's own prose."""
        reached = self.house.reached(self.house.mentioned(info.about, *info.notes), self._printed)
        return _with_mark(entry, CHANGED, self._beneath(reached)) if reached else entry

    def figure(self, entry: Entry, item: Grid | Chart) -> Entry:
        """Mark a grid or chart if a house rule touched anything behind its figures."""
        house = self.house
        used = [house.uses.name_of(item.info.name), *house.uses.in_formulas(each.formula for each in item.questions)]
        if not house.reached(used):
            return self.words(entry, item.info)
        unprinted = [name for name in house.reached(used, self._printed) if name not in self._printed]
        return _with_mark(entry, CHANGED, self._beneath(unprinted))

    def card_part(self, entry: Entry, part: CardPart) -> Entry:
        """Mark what was worked out for a row's card, if a house rule touched anything that went into it."""
        house, item = self.house, part.item
        used = house.mentioned(item.info.about, *item.info.notes)
        for question in part.row_questions:
            # A row's own name is the same whichever other rows come or go.
            own_names = ("members", question.rule.info.name)
            used += [each for each in house.uses.in_formulas([question.formula]) if each != own_names]
        if isinstance(item, (Grid, Chart)):
            used += [
                house.uses.name_of(item.info.name),
                *house.uses.in_formulas(each.formula for each in item.questions),
            ]
        entry = replace(entry, marks=())
        if not house.reached(used):
            return entry
        unprinted = [name for name in house.reached(used, self._printed) if name not in self._printed]
        return _with_mark(entry, CHANGED, self._beneath(unprinted))

    def _marked(self, entry: Entry, name: Name, info: Info, lines: list[Line], prose: Sequence[str] = ()) -> Entry:
        house, changed = self.house, self.house.changes.get(name)
        reached: list[Name] = []
        if not house.is_added(name):
            used = [*house.uses.of(name), *house.mentioned(info.about, *info.notes, *prose)]
            reached = [each for each in house.reached(used, self._printed) if each != name]
        if not (changed or reached):
            return entry
        whys = changed.why if changed else []
        beneath = self._beneath(
            [each for each in reached if not (changed and house.is_added(each) and each in self._printed)], whys
        )
        return _with_mark(entry, house.kind(name) if changed else CHANGED, [*lines, *why_lines(whys), *beneath])

    def _beneath(self, reached: Sequence[Name], given: Collection[str] = ()) -> Iterator[Line]:
        """Tell the changes that an entry follows. A table or rule on the same sheet is only pointed to."""
        house = self.house
        pointed = [name for name in reached if name[0] in ("tables", "rules") and name in self._printed]
        for name in (name for name in reached if name not in pointed):
            account, changed, label = house.account(name), house.changes[name], f"{house.info(name).title}:"
            if name[0] in ("options", "types"):
                yield from setting_lines(label, replace(account, is_reworded=False))
            else:
                yield Line(
                    label, "is new, and is used here." if house.is_added(name) else "has changed, and is used here."
                )
                details = [*account.lines, *_row_lines(account.rows.changes, is_brief=True, with_new=True)]
                if house.is_added(name) and isinstance(changed.after, Rule):
                    details = list(rule_steps(house.pack, changed.after))
                yield from (replace(line, depth=line.depth + 1) for line in details)
            yield from why_lines(why for why in changed.why if why not in given)
        if pointed:
            yield Line("Changed by:", ", ".join(house.info(name).title for name in pointed))


def setting_lines(label: str, account: Account) -> Iterator[Line]:
    """Tell how an option or type changed, each line under `label`."""
    if account.summary:
        yield Line(label, account.summary)
    for line in account.lines:
        yield Line(label, f"{line.label} {line.text}".strip(), line.depth) if label else line
    if account.is_reworded:
        yield Line(label, "The wording is the house’s own.")


def _with_mark(entry: Entry, kind: str, lines: Iterable[Line]) -> Entry:
    return replace(entry, marks=(*entry.marks, f"{MARK} {kind}"), changes=tuple(lines))


def _row_lines(every: Sequence[RowChange], is_brief: bool, with_new: bool = False) -> Iterator[Line]:
    """Describe the changed rows. `with_new` gives the new cells too, for a table that is not printed."""
    rows = [row.in_words() for row in (every[:_MOST_ROWS] if is_brief else every)]
    changed = [row for row in rows if None not in (row.old, row.new)]
    if with_new:
        yield from (Line(f"{row.label}:", joined(row.old or "", " → ", row.new or "")) for row in changed)
    else:
        if short := [joined(row.old or "blank", f" ({row.label})") for row in changed if not _is_long(row.old)]:
            yield Line("Was:", joined_by("; ", short))
        yield from (Line(f"Was ({row.label}):", row.old or "") for row in changed if _is_long(row.old))
    if added := [_with_cells(row.label, row.new if with_new else "") for row in rows if row.old is None]:
        yield Line("Added:", joined_by("; ", added))
    if removed := [_with_cells(row.label, row.old) for row in rows if row.new is None]:
        yield Line("Removed:", joined_by("; ", removed))
    if len(rows) < len(every):
        yield Line("", f"And {len(every) - len(rows):,} more in its rows.")


def _is_long(cell: str | None) -> bool:
    return cell is not None and (len(cell) > _LONGEST_IN_A_RUN or "\n" in cell.strip())


def _with_cells(label: str, cells: str | None) -> str:
    return joined(label, " (", cells, ")") if cells else label
