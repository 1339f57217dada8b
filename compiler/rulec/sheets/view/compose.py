"""Turns the sheets that a pack asks for into their contents, once for all formats."""

from dataclasses import replace
from itertools import groupby

from rulec.diagnostics import Report
from rulec.diff.reach import Name
from rulec.execute.allowance import ODDS_WORK, Allowance
from rulec.execute.players import for_players
from rulec.execute.program import Program
from rulec.model.pack import Info, Pack, Rule, Table
from rulec.model.sheets import Chart, Grid, Item, Panel, SheetPlan, Shown, Words, Worked
from rulec.model.table_dice import rolled_tables
from rulec.sheets.view.answers import Answers, Known
from rulec.sheets.view.card_parts import RowWorker
from rulec.sheets.view.cards import table_cards
from rulec.sheets.view.entries import GM_ONLY, Anchors, entry_of, paragraphs, with_picture
from rulec.sheets.view.grids_and_charts import Figures
from rulec.sheets.view.house_rules.handout import changes_sheet
from rulec.sheets.view.house_rules.marks import Marker
from rulec.sheets.view.house_rules.rules import HouseRules
from rulec.sheets.view.long_rules import tell_of_long_rules
from rulec.sheets.view.parts import MARK, Entry, Line, Section, Sheet
from rulec.sheets.view.pointers import warn_of_missing_tables, with_pointers
from rulec.sheets.view.reference import every_section, glossary_of, with_shared_source
from rulec.sheets.view.rules import rule_steps
from rulec.sheets.view.ties import with_rules_by_tables, with_ties
from rulec.sheets.view.together import together_entries
from rulec.syntax.paper import Paper, read_paper


def plans_of(pack: Pack) -> list[SheetPlan]:
    """Return the sheets that a pack asks for, or the one that it gets if it asks for none."""
    return list(pack.sheets.values()) or [SheetPlan(Info("reference", pack.info.span, "Reference"), theme=pack.theme)]


def gets_changes_sheet(pack: Pack) -> bool:
    return bool(pack.lineage) and "changes" not in pack.sheets


def compose(
    program: Program, paper: Paper | None, report: Report, known: Known | None = None, only: str | None = None
) -> list[Sheet]:
    """Return every sheet of the pack, or `only` the one of that name.

    `paper` overrides each sheet's own, and `known` shares work between packs.
    """
    pack, sheets = program.pack, []
    house = players = HouseRules(program)
    plans = plans_of(pack)
    wanted = [plan for plan in plans if only in (None, plan.info.name)]
    if (pack.lineage or any(plan.for_players for plan in wanted)) and (view := for_players(program)) is not program:
        players = HouseRules(view, house)
    known = known or Known()
    answers = {each: Answers(each, house, known) for each in (house, players)}
    errors, allowance = report.errors, Allowance("working out the grids, charts and examples", ODDS_WORK)
    for plan in wanted:
        with report.recovering():
            seen = players if plan.for_players else house
            seen_plan = seen.pack.sheets.get(plan.info.name) if plan.for_players else plan
            sheet = seen_plan and _Composer(seen, answers[seen], seen_plan, report, allowance).sheet()
            if sheet and (sheet.entries or not plan.for_players):
                sheets.append(_on_paper(sheet, plan, paper))
            elif report.errors == errors:
                message = f"the sheet `{plan.info.name}` is not made: it is for players, and all of it is secret"
                report.warn(
                    "shape", message, plan.info.span, "Show something that is not secret, or remove `audience`."
                )
    if pack.lineage and gets_changes_sheet(pack) and only in (None, "changes"):
        plan = SheetPlan(pack.info, paper=plans[0].paper if plans[0].layout == "handout" else None, theme=pack.theme)
        plan = replace(plan, plays=any(each.plays for each in plans))
        sheets.append(_on_paper(changes_sheet(players, pack.lineage.title), plan, paper))
    if report.errors == errors:
        if only is None:
            _warn_unprinted(house, sheets, report)
        tell_of_long_rules(sheets, report)
    # The `changes` handout may quote a base's text that the house rule replaced.
    stack = (pack, pack.lineage.base, pack.lineage.game) if pack.lineage else (pack,)
    return [replace(sheet, has_markup=any(each and each.has_markup for each in stack)) for sheet in sheets]


def _warn_unprinted(house: HouseRules, sheets: list[Sheet], report: Report) -> None:
    """Warn of anything that a house rule added and no sheet shows, as happens when the sheets are its base's."""
    printed = {name for sheet in sheets for entry in sheet.entries for name in entry.names}
    for name, each in house.pack.entries.items():
        if name not in printed and house.is_added(house.uses.name_of(name)):
            hint = f"Give it a sheet: `sheets: {{additions: {{show: [{name}]}}}}`."
            report.warn("unused", f"`{name}` is added by a house rule, but no sheet shows it", each.info.span, hint)


def _on_paper(sheet: Sheet, plan: SheetPlan, override: Paper | None) -> Sheet:
    """Give a sheet its paper. A screen is landscape, unless it has an orientation or a size in figures."""
    paper = override or plan.paper or read_paper("letter")
    if plan.card and plan.bleed and not (override or plan.paper):
        # A print shop wants each card on a page of its own.
        paper, plan = plan.card, replace(plan, orientation="")
    orientation = plan.orientation or ("landscape" if plan.layout == "screen" and (override or paper.is_named) else "")
    if orientation and (paper.width > paper.height) != (orientation == "landscape"):
        paper = replace(paper, width=paper.height, height=paper.width)
    sheet = replace(sheet, shares_out=plan.layout == "screen" and not plan.panels, bleed=plan.bleed, plays=plan.plays)
    return replace(
        sheet, layout=plan.layout, paper=paper, card=plan.card, may_turn=not plan.orientation, theme=plan.theme
    )


def _printed(pack: Pack, plan: SheetPlan) -> set[Name]:
    if plan.panels:
        return {(item.section, item.name) for panel in plan.panels for item in panel.items if isinstance(item, Shown)}
    return {(section, name) for section in ("tables", "rules") for name in getattr(pack, section)}


def _rolled(pack: Pack, plan: SheetPlan) -> set[str]:
    """Return the tables that the reader of this sheet rolls by hand. Cards are dealt instead."""
    shown = [item for panel in plan.panels for item in panel.items if isinstance(item, Shown)]
    asked = {item.name for item in shown if item.together or item.chances and not pack.tables[item.name].deck}
    return set() if plan.layout == "cards" else rolled_tables(pack) | asked


class _Composer:
    def __init__(
        self, house: HouseRules, answers: Answers, plan: SheetPlan, report: Report, allowance: Allowance
    ) -> None:
        self.answers, self.figures = answers, Figures(answers)
        self.program, self.pack, self.house, self.plan, self.report = house.program, house.pack, house, plan, report
        self._dealt: list[Entry] = []  # The tables that were made into cards.
        self.allowance, self.marker = allowance, Marker(house, _printed(self.pack, plan), _rolled(self.pack, plan))

    def sheet(self) -> Sheet:
        pack, plan = self.pack, self.plan
        head = entry_of(pack.info)
        if plan.panels:
            own = entry_of(plan.info)
            head = replace(head, about=own.about, notes=own.notes, source=own.source)
        if pack.lineage and self.house.changes:
            head = replace(head, about=(*head.about, f"{MARK} marks a house rule: a change from {pack.lineage.title}."))
        sections = [self.section(panel) for panel in plan.panels] if plan.panels else every_section(self.marker)
        if plan.layout == "cards" and not plan.panels:
            sections = [self.dealt(section) for section in sections]
        if plan.panels:
            warn_of_missing_tables(plan, [*sections, Section("", "", tuple(self._dealt))], pack, self.report)
        if plan.layout == "screen":
            if not plan.panels:
                sections = [replace(with_rules_by_tables(each, pack), columns=plan.columns) for each in sections]
            sections = [with_ties(each, pack) for each in sections]
        anchors = Anchors()
        anchors.claim(head.title)
        anchors.claim("Contents")
        placed = []
        for section in filter(lambda section: section.entries, sections):
            anchor = anchors.claim(section.title) if section.title else ""
            entries = tuple(self.placed(each, anchors.claim(each.title)) for each in section.entries)
            whole = replace(section, anchor=anchor, entries=entries)
            placed.append(whole if plan.layout == "cards" else with_shared_source(whole))
        placed = placed if plan.layout == "cards" else list(with_pointers(placed, pack))
        return Sheet(
            plan.info.name, plan.info.title, head, tuple(placed), paragraphs(pack.credits), pack, back=plan.back
        )

    def placed(self, entry: Entry, anchor: str) -> Entry:
        """Give an entry its anchor. A screen is for the GM anyway, so there the mark "GM only" is dropped."""
        marks = tuple(mark for mark in entry.marks if mark != GM_ONLY or self.plan.layout != "screen")
        return replace(entry, anchor=anchor, marks=marks)

    def section(self, panel: Panel) -> Section:
        entries = []
        for together, items in groupby(
            panel.items, key=lambda item: item.together if isinstance(item, Shown) else None
        ):
            made: list[Entry] = []
            for item in items:
                with self.report.recovering():
                    made += self.cards(item) if self.plan.layout == "cards" else [self.entry(item)]
            if together and made and self.plan.layout != "cards":
                made = together_entries(together, [(self.pack.tables[each.name], each) for each in made])
            entries += made
        own = entry_of(panel.info)
        return Section(own.title, "", tuple(entries), about=own.about, columns=panel.columns, span=panel.info.span)

    def dealt(self, section: Section) -> Section:
        """Make cards of the tables in a section that the sheet does not list for itself."""
        cards: list[Entry] = []
        for entry in section.entries:
            table = self.pack.tables.get(entry.name) if entry.table else None
            cards += self.cards(Shown("tables", table.name, table.info)) if table else [entry]
        return replace(section, entries=tuple(cards))

    def cards(self, item: Item) -> list[Entry]:
        """A table is a card for each row, and anything else is one card."""
        if not (isinstance(item, Shown) and item.section == "tables"):
            return [self.entry(item)]
        table = self.pack.tables[item.name]
        self._dealt.append(entry := self.entry(item))
        worker = RowWorker(table, self.figures, self.marker, self.allowance)
        is_marked = any(mark.startswith(MARK) for mark in entry.marks)
        return table_cards(entry, table, item, worker, self.marker.untouched_rows(table) if is_marked else ())

    def entry(self, item: Item) -> Entry:
        match item:
            case Words():
                return self.marker.words(with_picture(entry_of(item.info), item.picture), item.info)
            case Grid() | Chart():
                return self.figure(item)
        info = _without_hidden(item)
        if item.section in ("options", "types"):
            return glossary_of(self.marker, replace(item, info=info))
        each = self.pack.entries[item.name]
        each = replace(each, info=replace(info, span=each.info.span))
        if isinstance(each, Table) and self.plan.layout == "cards":
            # Rows that share a line of the table each have their own card.
            each = replace(each, rows=tuple(replace(row, joined=False) for row in each.rows))
        if isinstance(each, Table) and item.chances is not None:
            each = replace(each, chances=item.chances)
        entry = self.marker.entry(each, item.columns, item.rows)
        if item.steps and isinstance(each, Rule):
            entry = replace(entry, steps=rule_steps(self.pack, each))
        if item.example:
            entry = replace(entry, example=self.example(item.example))
        return replace(entry, name=item.name, inputs=() if "inputs" in item.hidden else entry.inputs)

    def example(self, worked: Worked) -> tuple[Line, ...]:
        base = self.pack.lineage.base if self.pack.lineage else None
        is_inherited = bool(self.pack.lineage) and (base is None or _place(worked) in _examples_of(base))
        with self.report.recovering(), self.allowance.spending(worked.span):
            return self.answers.example(worked, is_inherited)
        return ()

    def figure(self, item: Grid | Chart) -> Entry:
        with self.allowance.spending(item.info.span):
            entry = self.figures.grid(item) if isinstance(item, Grid) else self.figures.chart(item)
        return self.marker.figure(entry, item)


def _place(worked: Worked) -> tuple[str, int]:
    return worked.span.source.path, worked.span.start


def _examples_of(pack: Pack) -> set[tuple[str, int]]:
    items = (item for plan in pack.sheets.values() for panel in plan.panels for item in panel.items)
    return {_place(item.example) for item in items if isinstance(item, Shown) and item.example}


def _without_hidden(item: Shown) -> Info:
    info, hidden = item.info, item.hidden
    return replace(
        info,
        about="" if "about" in hidden else info.about,
        notes=() if "notes" in hidden else info.notes,
        source="" if "source" in hidden else info.source,
    )
