"""The Grid tab: the selected table as a spreadsheet, the options as a form, or a rule's formulas."""

from nicegui import ui

from rulec.studio.session import Session
from rulec.studio.views.grid.options import OptionsForm
from rulec.studio.views.grid.table import TableView
from rulec.studio.views.house import mount_formulas

_CHOOSE = "Choose a table, an option or a rule in the outline to edit it here."
_MEND = "The text has a fault that hides this pack's tables. Mend it in the Text tab, and they come back."


def mount(session: Session) -> None:
    empty = ui.label(_CHOOSE).classes("empty")
    table, options = TableView(session), OptionsForm(session)
    mount_formulas(session)

    def show_part() -> None:
        section = session.selection.section if session.selection else ""
        is_hidden = not session.analysis.outline and not session.analysis.is_sound
        empty.text = _MEND if is_hidden else _CHOOSE
        empty.set_visibility(section not in ("tables", "options", "rules"))
        table.pane.set_visibility(section == "tables")
        options.pane.set_visibility(section == "options")

    def start_at_first_table() -> None:
        is_ready = session.shown["middle"] == "grid" and session.is_checked and session.analysis.is_sound
        first = next((item for item in session.analysis.outline if item.section == "tables"), None)
        if is_ready and first and not session.selection:
            session.select(first.section, first.name)

    show_part()
    session.on("shown", start_at_first_table)
    session.on("analysis", start_at_first_table)
    session.on("pack", show_part)
    session.on("analysis", show_part)
    session.on("selection", show_part)
