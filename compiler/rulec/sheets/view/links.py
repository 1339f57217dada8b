"""Which entries of a sheet each entry uses, and where its words name them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field, replace

from rulec.diagnostics import Span
from rulec.immutable import immutable
from rulec.model.expressions import Call, Expr, is_op, within
from rulec.model.operators import Op
from rulec.model.pack import Pack, Rule, Table
from rulec.model.sheets import Chart, Grid
from rulec.model.types import Choice, ListOf, Maybe, RowOf, Type
from rulec.sheets.view.parts import MARK, Entry, Sheet
from rulec.wording.formulas import Wording


@immutable
class Target:
    """The entry that a link leads to. It holds only what is printed, since a pack's own template can read it."""

    title: str
    anchor: str


Piece = tuple[str, Target | None]


@immutable
class Links:
    """`named` is by the title that formulas print. A title with no entry is used, but is not on the sheet.

    `cells` are those whose formulas name something; any other cell is the designer's own words.
    """

    uses: tuple[Target, ...] = ()
    named: Mapping[str, Target | None] = field(default_factory=dict)
    cells: frozenset[str] = frozenset()

    def in_cell(self, text: str) -> list[Piece]:
        return self.in_words(text) if text.removeprefix(MARK).strip() in self.cells else [(text, None)]

    def in_words(self, text: str) -> list[Piece]:
        if not self.named:
            return [(text, None)]
        titles = "|".join(map(re.escape, sorted(self.named, key=len, reverse=True)))
        parts = re.split(rf"(?<!\w)({titles})(?!\w)", text)
        return [(part, self.named[part] if at % 2 else None) for at, part in enumerate(parts) if part]


def links_of(sheet: Sheet, pack: Pack) -> dict[str, Links]:
    """Return each entry's links, by its anchor. A link to a table that is dealt as cards leads to its first card."""
    subjects = _subjects(sheet, pack)
    shown: dict[str, Target] = {}
    for entry in sheet.entries:
        for name in (subjects.get(entry.span, ""),) if entry.kicker else entry.names:
            if name in pack.entries and entry.title:
                title = pack.entries[name].info.title if entry.members else entry.kicker or entry.title
                shown.setdefault(name, Target(title, entry.anchor))
    direct = {name: used_by(each, pack) for name, each in pack.entries.items()}
    cells = {name: _naming_cells(table, pack) for name, table in pack.tables.items()}
    links = {}
    for entry in sheet.entries:
        about = entry.names or (subjects.get(entry.span, ""),)
        if about[0] not in direct:
            continue
        own = about if entry.names or entry.kicker else ()
        used = [name for each in own for name in direct[each]] if own else list(about)
        found = Links(
            tuple(shown[name] for name in _nearest(own, used, direct, shown)),
            {title: shown.get(name) for name in used if (title := pack.entries[name].info.title)},
            frozenset(_pointing_cells(entry)).union(*(cells.get(name, ()) for name in own)),
        )
        if entry.kicker:  # One row uses only what its own cells name.
            lines = (*(entry.card.stats if entry.card else ()), *entry.steps)
            targets = (target for line in lines for _, target in found.in_cell(line.text) if target)
            found = replace(found, uses=tuple(dict.fromkeys(targets)))
        links[entry.anchor] = found
    return links


def _pointing_cells(entry: Entry) -> Iterator[str]:
    """Yield the cells that also say under which heading their tables are."""
    if entry.table and entry.table.pointers:
        rows = entry.table.rows_with_headings
        yield from (rows[each.row][each.column].removeprefix(MARK).strip() for each in entry.table.pointers)


def _subjects(sheet: Sheet, pack: Pack) -> dict[Span, str]:
    """Cards, grids and charts have no name, so their table or rule is told by where they were written."""
    subjects = {table.info.span: name for name, table in pack.tables.items()}
    panels = pack.sheets[sheet.name].panels if sheet.name in pack.sheets else ()
    for item in (item for panel in panels for item in panel.items):
        if isinstance(item, (Grid, Chart)):
            subjects[item.info.span] = (item if isinstance(item, Chart) else item.figures[0]).question.rule.name
    return subjects


def _nearest(
    own: Iterable[str], used: list[str], direct: Mapping[str, list[str]], shown: Mapping[str, Target]
) -> Iterator[str]:
    """Find the entries that are used, following whatever is not on the sheet to the things that it uses."""
    seen, waiting = set(own), used[::-1]
    while waiting:
        if (name := waiting.pop()) in seen:
            continue
        seen.add(name)
        if name in shown:
            yield name
        else:
            waiting += reversed(direct[name])


def used_by(each: Table | Rule, pack: Pack) -> list[str]:
    fields = each.inputs if isinstance(each, Rule) else (*each.keys, *each.stored)
    names = (*_named_in(each.formulas()), *(_table_of(one.type) for one in fields))
    return [name for name in dict.fromkeys(names) if name in pack.entries and name != each.name]


def _named_in(formulas: Iterable[Expr]) -> Iterator[str]:
    for expr in within(*formulas):
        if isinstance(expr, Call):
            yield expr.target
        elif is_op(expr, Op.ROWS):
            yield expr.name
        elif is_op(expr, Op.CELL):
            yield _table_of(expr.args[0].type)


def _table_of(type_: Type) -> str:
    match type_:
        case Maybe() | ListOf():
            return _table_of(type_.item)
        case Choice(table=True, name=name) | RowOf(table=name):
            return name
    return ""


def _naming_cells(table: Table, pack: Pack) -> frozenset[str]:
    return frozenset(Wording(pack).sentence(formula) for formula in table.formulas() if any(_named_in([formula])))
