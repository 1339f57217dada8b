"""Finds the cells that roll on other tables, so that a sheet can say where those tables are, or that it lacks them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rulec.diagnostics import Report, listing, quoted
from rulec.model.expressions import Call, within
from rulec.model.pack import Pack
from rulec.model.sheets import SheetPlan
from rulec.model.table_dice import tables_rolled_in
from rulec.sheets.view.parts import MARK, Entry, Pointer, Section
from rulec.wording.formulas import Wording, is_generator_call

# A cell's row and column, and the names of the tables that it rolls on and of the rules that write its words.
_Rolling = tuple[int, int, Sequence[str]]


def with_pointers(sections: Sequence[Section], pack: Pack) -> tuple[Section, ...]:
    """Give each table its pointers. A table that is printed twice is looked for first in the same section."""
    homes = [{name: entry for entry in section.entries[::-1] for name in entry.names} for section in sections]
    first = {name: number for number in reversed(range(len(homes))) for name in homes[number]}
    targets: dict[str, int] = {}

    def pointers(entry: Entry, here: int) -> Iterator[Pointer]:
        for row, column, names in _rolling_cells(entry, pack):
            assert entry.table
            wanted = {pack.entries[name].info.title: name for name in names}
            for at, title in _mentions(entry.table.rows[row][column], list(wanted)):
                if (name := wanted[title]) in first and name not in entry.names:
                    number = here if name in homes[here] else first[name]
                    anchor = homes[number][name].anchor
                    heading = sections[number].title if number != here else ""
                    yield Pointer(row, column, at, anchor, targets.setdefault(anchor, len(targets)), heading)

    def pointed(entry: Entry, here: int) -> Entry:
        found = tuple(pointers(entry, here))
        return replace(entry, table=replace(entry.table, pointers=found)) if entry.table and found else entry

    return tuple(
        replace(section, entries=tuple(pointed(entry, here) for entry in section.entries))
        for here, section in enumerate(sections)
    )


def warn_of_missing_tables(plan: SheetPlan, sections: Sequence[Section], pack: Pack, report: Report) -> None:
    """Warn of each table whose printed cells roll on tables that the sheet lacks.

    `pack` is as the sheet's readers see it, so on a sheet for players no cell rolls on a secret table.
    """
    entries = [entry for section in sections for entry in section.entries]
    printed = {name for entry in entries for name in entry.names}
    lines = {item.info.name: item.info.span for panel in plan.panels for item in panel.items}
    for entry in entries:
        rolled = (name for _, _, names in _rolling_cells(entry, pack) for name in names if name in pack.tables)
        if missing := [name for name in dict.fromkeys(rolled) if name not in printed]:
            verb, pronoun = ("is", "it") if len(missing) == 1 else ("are", "them")
            message = f"{quoted(entry.title)} rolls on {listing(missing)}, which {verb} not on the sheet"
            hint = f"Add {pronoun} under `show`, or leave out the cells that need {pronoun} with `columns` or `rows`."
            span = lines[entry.name] if entry.name else entry.span
            report.warn("off-sheet", f"{message} `{plan.info.name}`", span, hint)


def _rolling_cells(entry: Entry, pack: Pack) -> Iterator[_Rolling]:
    """Go by the printed cells, since the sheet may leave out or rearrange rows and columns."""
    rolled = _rolls_by_text(entry, pack)
    for number, row in enumerate(entry.table.rows if entry.table and rolled else ()):
        for column, cell in enumerate(row):
            if names := rolled.get(cell.removeprefix(MARK).strip()):
                yield number, column, names


def _rolls_by_text(entry: Entry, pack: Pack) -> Mapping[str, Sequence[str]]:
    rolled: dict[str, list[str]] = {}
    for formula in (each for name in entry.names if name in pack.tables for each in pack.tables[name].live_formulas):
        generators = [each.target for each in within(formula) if isinstance(each, Call) and is_generator_call(each)]
        if names := [*tables_rolled_in([formula], pack, or_drawn=True), *generators]:
            rolled.setdefault(Wording(pack).sentence(formula), []).extend(names)
    return rolled


def _mentions(text: str, titles: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield where each title ends, and the title. In "Gems: (roll on Gems)" only the second names the table."""
    pattern = "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))
    every = list(re.finditer(rf"(?<!\w)({pattern})(?!\w)", text))
    rolled = [found for found in every if text[: found.start()].endswith((" on ", " from ", "see ", "See "))]
    chosen = {found[1]: found.end() for found in (*every[::-1], *rolled[::-1])}
    yield from sorted((at, title) for title, at in chosen.items())
