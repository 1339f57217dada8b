"""From what a pack asks to have printed to what each sheet says."""

from dataclasses import replace
from functools import cache

from rulec.analysis.styling import read_theme
from rulec.diagnostics import Report
from rulec.model.pack import Info, Rule, Table
from rulec.model.plans import Chart, Grid, Item, Panel, SheetPlan, Shown, Words, Worked
from rulec.model.secrets import depends_on_secret, entries_reached, secrets_of
from rulec.running.allowance import ODDS_WORK, Allowance
from rulec.running.program import Program
from rulec.sheets.cards import as_cards
from rulec.sheets.entries import GM_ONLY, Anchors, entry_of, paragraphs
from rulec.sheets.figures import Figures
from rulec.sheets.house.differences import CHANGED, Differences
from rulec.sheets.house.handout import changes_sheet
from rulec.sheets.house.marking import marked_entry
from rulec.sheets.players import gives_away, veiled, workings, workings_of
from rulec.sheets.reference import every_section, glossary_of, with_shared_source
from rulec.sheets.rules import rule_steps
from rulec.sheets.view import MARK, Entry, Line, Section, Sheet
from rulec.sheets.worked import worked_lines
from rulec.syntax.paper import Paper, read_paper


def compose(program: Program, paper: Paper | None, report: Report) -> list[Sheet]:
    """Every sheet of the pack. `paper` overrides each sheet's own."""
    pack, sheets = program.pack, []
    house = Differences(program)
    seen_with = cache(lambda secrets: Differences(veiled(program, secrets)) if secrets else house)
    theme = read_theme([program.catalog.definitions.head], program.catalog)
    plans = list(pack.sheets.values()) or [SheetPlan(Info("reference", pack.info.span, "Reference"), theme=theme)]
    errors, allowance = report.errors, Allowance("working out the grids, charts and examples", ODDS_WORK)
    for plan in plans:
        seen = seen_with(secrets_of(pack)) if plan.for_players else house
        with report.recovering():
            sheet = _Composer(seen, seen.pack.sheets.get(plan.info.name, plan), report, allowance).sheet()
            if sheet.entries or not plan.for_players:
                sheets.append(_on_paper(sheet, plan, paper))
            elif report.errors == errors:
                message = f"the sheet `{plan.info.name}` is not made: it is for players, and all of it is secret"
                report.warn(
                    "shape", message, plan.info.span, "Show something that is not secret, or remove `audience`."
                )
    if program.catalog.definitions.base_heads and "changes" not in pack.sheets:
        plan = SheetPlan(pack.info, paper=plans[0].paper if plans[0].layout == "handout" else None, theme=theme)
        sheets.append(_on_paper(changes_sheet(seen_with(secrets_of(pack, house.before))), plan, paper))
    if report.errors == errors:
        _warn_unprinted(house, sheets, report)
    return sheets


def _warn_unprinted(house: Differences, sheets: list[Sheet], report: Report) -> None:
    """A base's sheets were planned before the house rule added anything."""
    printed = {entry.name for sheet in sheets for entry in sheet.entries}
    for name, each in house.pack.entries.items():
        if name not in printed and name not in house.before.entries:
            hint = f"Give it a sheet: `sheets: {{additions: {{show: [{name}]}}}}`."
            report.warn("unused", f"`{name}` is added by a house rule, but no sheet shows it", each.info.span, hint)


def _on_paper(sheet: Sheet, plan: SheetPlan, override: Paper | None) -> Sheet:
    """A screen lies on its side unless told otherwise, or given a size that is written out."""
    paper = override or plan.paper or read_paper("letter")
    orientation = plan.orientation or ("landscape" if plan.layout == "screen" and (override or paper.is_named) else "")
    if orientation and (paper.width > paper.height) != (orientation == "landscape"):
        paper = replace(paper, width=paper.height, height=paper.width)
    return replace(
        sheet, layout=plan.layout, paper=paper, card=plan.card, may_turn=not plan.orientation, theme=plan.theme
    )


class _Composer:
    def __init__(self, house: Differences, plan: SheetPlan, report: Report, allowance: Allowance) -> None:
        self.program, self.pack, self.house, self.plan, self.report = house.program, house.pack, house, plan, report
        self.allowance = allowance

    def sheet(self) -> Sheet:
        pack, plan = self.pack, self.plan
        head = entry_of(pack.info)
        if plan.panels:
            own = entry_of(plan.info)
            head = replace(head, about=own.about, notes=own.notes, source=own.source)
        if any(change.section != "sheets" for change in pack.changes):
            head = replace(
                head, about=(*head.about, f"{MARK} marks a house rule: a change from {self.house.base_title}.")
            )
        sections = [self.section(panel) for panel in plan.panels if self.is_shown(panel.info)]
        sections = sections if plan.panels else every_section(self.program, self.house, self.is_shown)
        if plan.layout == "cards":
            sections = [as_cards(section, pack) for section in sections]
        anchors = Anchors()
        anchors.claim(head.title)
        anchors.claim("Contents")
        placed = []
        for section in filter(lambda section: section.entries, sections):
            anchor = anchors.claim(section.title) if section.title else ""
            entries = tuple(self.placed(each, anchors.claim(each.title)) for each in section.entries)
            whole = replace(section, anchor=anchor, entries=entries)
            placed.append(whole if plan.layout == "cards" else with_shared_source(whole))
        return Sheet(plan.info.name, plan.info.title, head, tuple(placed), paragraphs(pack.credits))

    def placed(self, entry: Entry, anchor: str) -> Entry:
        """All that is on a screen is for the GM only, so there it goes without saying."""
        marks = tuple(mark for mark in entry.marks if mark != GM_ONLY or self.plan.layout != "screen")
        return replace(entry, anchor=anchor, marks=marks)

    def is_shown(self, info: Info) -> bool:
        return not (self.plan.for_players and (info.secret or self.plan.info.secret))

    def section(self, panel: Panel) -> Section:
        entries = []
        for item in panel.items:
            with self.report.recovering():
                entries += [self.entry(item)] if self.is_shown(item.info) and not gives_away(self.pack, item) else []
        own = entry_of(panel.info)
        return Section(own.title, "", tuple(entries), about=own.about, columns=panel.columns, span=panel.info.span)

    def entry(self, item: Item) -> Entry:
        match item:
            case Words():
                return entry_of(item.info)
            case Grid() | Chart():
                return self.figure(item)
        info = _without_hidden(item)
        if item.section in ("options", "types"):
            return glossary_of(self.house, replace(item, info=info))
        each = self.pack.entries[item.name]
        each = replace(each, info=replace(info, span=each.info.span))
        if isinstance(each, Table) and item.chances is not None:
            each = replace(each, chances=item.chances)
        entry = marked_entry(self.house, each, item.columns)
        if item.steps and isinstance(each, Rule):
            entry = replace(entry, steps=rule_steps(self.pack, each))
        if item.example:
            entry = replace(entry, example=self.example(item.name, item.example))
        return replace(entry, name=item.name, inputs=() if "inputs" in item.hidden else entry.inputs)

    def example(self, name: str, worked: Worked) -> tuple[Line, ...]:
        rule, pack = self.program.subject(name, worked.given), self.pack
        if depends_on_secret(pack, *workings_of(rule)):
            return ()
        own = (each.span.source for each in pack.changes if (each.pack, each.section) == (pack.info.title, "sheets"))
        is_inherited = bool(self.program.catalog.definitions.base_heads) and worked.span.source not in own
        with self.report.recovering(), self.allowance.spending(worked.span):
            return worked_lines(self.program, rule, worked, is_inherited)
        return ()

    def figure(self, item: Grid | Chart) -> Entry:
        """It is marked if a house rule touched anything behind its figures."""
        figures, house = Figures(self.program), self.house
        with self.allowance.spending(item.info.span):
            entry = figures.grid(item) if isinstance(item, Grid) else figures.chart(item)
        behind = {item.info.name, *(each.name for each in entries_reached(self.pack, workings(item)))}
        return replace(entry, marks=(*entry.marks, f"{MARK} {CHANGED}")) if behind & house.entries.keys() else entry


def _without_hidden(item: Shown) -> Info:
    info, hidden = item.info, item.hidden
    return replace(
        info,
        about="" if "about" in hidden else info.about,
        notes=() if "notes" in hidden else info.notes,
        source="" if "source" in hidden else info.source,
    )
