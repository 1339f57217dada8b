"""Asks what a new column is, or how one should change."""

from collections.abc import Awaitable, Callable

from nicegui import ui

from rulec.editing.house_rules.requests import AddColumn, Request
from rulec.editing.tables.columns import ChangeColumn
from rulec.editing.tables.model import Grid, GridColumn
from rulec.studio import widgets

_TYPES = {"text": "Text", "int": "A whole number", "number": "Any number", "dice": "Dice", "bool": "Yes or no"}
_WORKED_OUT = "="


def ask_for_column(grid: Grid, column: GridColumn | None, submit: Callable[[Request], Awaitable[bool]]) -> None:
    """The dialog stays open until `submit` accepts its request, so nothing that was typed is lost to a refusal."""
    is_formula = column is not None and column.kind == "formula"
    kinds = _TYPES | {name: name for name in grid.types if name not in _TYPES}
    if column is None:
        kinds[_WORKED_OUT] = "Worked out from other columns"
    elif not is_formula:
        kinds.setdefault(column.declared, column.declared or "One of its own list")

    def request() -> Request:
        name, is_worked_out = heading.value.strip(), is_formula or holds.value == _WORKED_OUT
        if column is None:
            text = formula.value.strip() if is_worked_out else ""
            return AddColumn(grid.name, name, "text" if is_worked_out else holds.value, start.value.strip(), text)
        declared = formula.value.strip() if is_worked_out else holds.value
        return ChangeColumn(
            grid.name,
            column.name,
            "" if name == column.label else name,
            "" if declared == column.declared else declared,
        )

    async def save() -> None:
        if not heading.value.strip():
            heading.props["error"], heading.props["error-message"] = True, "Give the column a heading."
        elif formula.visible and not formula.value.strip():
            formula.props["error"], formula.props["error-message"] = True, "Give a formula, such as weight * 2."
        elif done.enabled:
            done.disable()
            if await submit(request()):
                dialog.close()
            done.enable()

    def show_fields() -> None:
        is_worked_out = is_formula or holds.value == _WORKED_OUT
        holds.set_visibility(not grid.is_across and not is_formula)
        formula.set_visibility(is_worked_out)
        start.set_visibility(column is None and not grid.is_across and not is_worked_out)

    with widgets.dialog("Change column" if column else "New column") as dialog:
        heading = widgets.field("Key along the top" if grid.is_across else "Heading", column.label if column else "")
        heading.props("autofocus")
        held = column.declared if column and not is_formula else "text"
        holds = ui.select(kinds, label="It holds", value=held, on_change=show_fields).props(
            "outlined dense options-dense"
        )
        formula = widgets.field("Formula", column.declared if column and is_formula else "")
        start = widgets.field("Every cell starts as (optional)")
        for field in (heading, formula, start):
            field.on("keydown.enter", save)
        with widgets.dialog_buttons():
            widgets.button("Cancel", dialog.close)
            done = widgets.button("Change" if column else "Add", save, main=True)
    show_fields()
