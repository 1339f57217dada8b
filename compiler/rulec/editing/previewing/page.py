"""The playable page of one sheet, just as a build writes it."""

from rulec.diagnostics import Report
from rulec.editing.previewing.sheets import Preview, choices_of, chosen, composed, origins_of, problems_in
from rulec.editing.snapshot import Snapshot
from rulec.immutable import immutable
from rulec.project.isolation import isolated
from rulec.sheets.render import files_of


@immutable
class PagePreview(Preview):
    html: str | None = None  # None if the sheet could not be made.


def preview_page(snapshot: Snapshot, wanted: str) -> PagePreview:
    """The pack must have passed its checks."""
    program, report = snapshot.compiled.program, Report()
    choices, name = choices_of(program.pack), chosen(program.pack, wanted)
    if sheet := composed(program, name, report):
        with report.recovering():
            [html] = files_of(sheet, "html", isolated).values()
            assert isinstance(html, str)
            return PagePreview(choices, name, problems_in(report), tuple(origins_of(sheet)), html)
    return PagePreview(choices, name, problems_in(report))
