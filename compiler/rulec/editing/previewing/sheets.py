"""Which sheets a pack has, and where the entries of one are written."""

from collections.abc import Iterator

from rulec.diagnostics import Report
from rulec.editing.outline import Place, place_of
from rulec.editing.problems import Problem, problem_from
from rulec.execute.program import Program
from rulec.immutable import immutable
from rulec.model.pack import Pack
from rulec.model.pruning import Name, definitions_of
from rulec.model.sheets import SheetPlan, Shown
from rulec.sheets.view.compose import compose, gets_changes_sheet, plans_of
from rulec.sheets.view.parts import Sheet


@immutable
class SheetChoice:
    """`shows` is None for a sheet that lists nothing, and so holds all that its readers may see."""

    name: str
    title: str
    shows: frozenset[Name] | None = frozenset()
    for_players: bool = False


@immutable
class Origin:
    """What the entry or heading at `anchor` prints. With no `definitions`, it is the sheet's own, at `place`."""

    anchor: str
    title: str
    definitions: tuple[Name, ...]
    place: Place


@immutable
class Preview:
    """What every kind of preview tells. `sheet` is the one of `choices` that it is of."""

    choices: tuple[SheetChoice, ...]
    sheet: str
    problems: tuple[Problem, ...] = ()
    origins: tuple[Origin, ...] = ()


def choices_of(pack: Pack) -> tuple[SheetChoice, ...]:
    choices = [SheetChoice(each.info.name, each.info.title, _shows(each), each.for_players) for each in plans_of(pack)]
    return (*choices, SheetChoice("changes", "Changes")) if gets_changes_sheet(pack) else tuple(choices)


def chosen(pack: Pack, wanted: str) -> str:
    """Return the name of the wanted sheet, or of the first if there is no such sheet."""
    names = [each.name for each in choices_of(pack)]
    return wanted if wanted in names else names[0]


def composed(program: Program, name: str, report: Report) -> Sheet | None:
    """Return one sheet, or None if `report` says why it is not made."""
    with report.recovering():
        sheets = compose(program, None, report, only=name)
        return sheets[0] if sheets and not report.errors else None
    return None


def problems_in(report: Report) -> tuple[Problem, ...]:
    """Return the messages, with the errors first."""
    return tuple(map(problem_from, sorted(report.in_order(), key=lambda each: each.severity != "error")))


def origins_of(sheet: Sheet) -> Iterator[Origin]:
    pack = sheet.pack
    # Cards, options and types are told by where they are written, since their entries have no name.
    written = {each.info.span: name for name, each in definitions_of(pack).items() if name[0] != "sheets"}
    if plan := pack.sheets.get(sheet.name):
        written |= {item.info.span: (item.section, item.name) for item in _shown_items(plan)}
    for section in sheet.sections:
        if section.anchor and section.span:
            yield Origin(section.anchor, section.title, (), place_of(section.span))
        for entry in section.entries:
            names = [("tables" if name in pack.tables else "rules", name) for name in entry.names]
            spans = [entry.span, *(place.span for place in (entry.table.places if entry.table else ()))]
            names = names or [written[span] for span in spans if span in written]
            yield Origin(entry.anchor, entry.title, tuple(dict.fromkeys(names)), place_of(entry.span))


def _shown_items(plan: SheetPlan) -> list[Shown]:
    return [item for panel in plan.panels for item in panel.items if isinstance(item, Shown)]


def _shows(plan: SheetPlan) -> frozenset[Name] | None:
    return frozenset((item.section, item.name) for item in _shown_items(plan)) if plan.panels else None
