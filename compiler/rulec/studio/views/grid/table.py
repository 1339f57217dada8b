"""Shows the selected table in the browser's grid, and carries out the gestures that come back from it."""

import asyncio
import json
from dataclasses import asdict
from functools import partial
from importlib import import_module
from typing import Any

from nicegui import events, ui
from pydantic import TypeAdapter

from rulec.diagnostics import CompileError
from rulec.editing.edits import Refused
from rulec.editing.house_rules.requests import RemoveColumn, Request, SetSetting
from rulec.editing.tables.columns import MoveColumn
from rulec.editing.tables.gestures import Gesture, base_request, own_edits
from rulec.editing.tables.model import Grid, GridColumn, grid_of
from rulec.studio import widgets
from rulec.studio.session import Session
from rulec.studio.views.grid.column_dialog import ask_for_column
from rulec.studio.views.grid.refusals import words_for
from rulec.studio.views.house import change_base
from rulec.studio.workers import WorkerLost

import_module("nicegui.elements.aggrid")  # This lets the page import NiceGUI's copy of AG Grid.

# All calls wait on one promise, which keeps them in order. Separate imports of a module can finish in any order.
_SCRIPT = '(window.gridScript ??= import("/static/grid/main.js"))'
_GESTURE = TypeAdapter(Gesture)
_LABELS = {
    "put": "Edit cells of",
    "paste": "Paste into",
    "insert": "Add a row to",
    "duplicate": "Copy rows of",
    "remove": "Remove rows of",
    "move": "Move a row of",
}
# Each group of the menu, with each command's name in the script, its label and its keys.
_MENU = (
    (
        ("insertAbove", "Insert row above", "Ctrl+Shift+Enter"),
        ("insertBelow", "Insert row below", "Ctrl+Enter"),
        ("duplicate", "Duplicate row", ""),
        ("moveUp", "Move row up", "Alt+↑"),
        ("moveDown", "Move row down", "Alt+↓"),
        ("remove", "Remove row", "Ctrl+Delete"),
    ),
    (
        ("editColumn", "Change column…", ""),
        ("moveLeft", "Move column left", "Alt+←"),
        ("moveRight", "Move column right", "Alt+→"),
        ("removeColumn", "Remove column", ""),
    ),
    (("fillDown", "Fill down", "Ctrl+D"), ("source", "Show in the text", "")),
)
_BASE = "This table is the base game's. What you change becomes a house rule."


class TableView:
    """The browser numbers its gestures. Each grid says how many it includes, so an older one is ignored."""

    def __init__(self, session: Session) -> None:
        self._session, self._turn, self._done = session, asyncio.Lock(), 0
        self._grid: Grid | None = None
        self._settings: dict[str, ui.input] = {}
        with ui.element("div").classes("grid-pane") as self.pane:
            self._fault = ui.element("div").classes("empty")
            with ui.element("div").classes("grid-pane") as self._body:
                self._toolbar()
                self._banner = ui.label(_BASE).classes("banner")
                with ui.element("div").classes("grid-frame"):
                    self._host = ui.element("div").classes("grid-host")
                    with ui.context_menu().props("no-refocus"):
                        self._menu()
        self._host.on("gesture", self._receive, js_handler="(event) => emit(event.detail)")
        self._show_fault("")
        self._body.set_visibility(False)
        self._follower = session.follow(self._refresh, "grid")
        session.on("trial", self._mark_matched)

    def _toolbar(self) -> None:
        with ui.element("div").classes("toolbar"):
            for name, label in (("title", "Title"), ("roll", "Roll")):
                field = self._settings[name] = ui.input().props("dense borderless").classes(f"grid-{name}")
                field.props["aria-label"] = label
                field.on("change", partial(self._set, name), js_handler="(value) => emit(value)")
            with self._settings["roll"].add_slot("prepend"):
                ui.label("Roll").classes("muted")
            widgets.button("Row", partial(self._act, "insertBelow"), icon="add").props('aria-label="Add a row"')
            widgets.button("Column", self._add_column, icon="add").props('aria-label="Add a column"')
            with widgets.icon_button("Rows and columns", icon="more_horiz"), ui.menu().props("no-refocus"):
                self._menu()

    def _menu(self) -> None:
        for number, group in enumerate(_MENU):
            if number:
                ui.separator()
            for command, label, keys in group:
                with (
                    ui.menu_item(label, partial(self._act, command))
                    .props("dense role=menuitem")
                    .classes("grid-command")
                ):
                    ui.label(keys).classes("muted")

    def _call(self, function: str, *data: object) -> None:
        arguments = json.dumps([self._host.html_id, *data])
        self._session.client.run_javascript(f"{_SCRIPT}.then((grid) => grid.{function}(...{arguments}))")

    def _act(self, command: str) -> None:
        self._call("act", command)

    async def _refresh(self) -> None:
        item, done = self._session.selection, self._done
        if item is None or item.section != "tables":
            return
        try:
            grid = await self._session.run(grid_of, self._session.snapshot(), item.name)
        except (Refused, CompileError) as error:
            self._show_fault(words_for(error))
            return
        before, self._grid = self._grid, grid
        self._show_fault("")
        self._banner.set_visibility(not grid.is_own)
        for name, field in self._settings.items():
            field.set_visibility(name in grid.settings)
            if before is None or (before.name, before.settings.get(name)) != (grid.name, grid.settings.get(name)):
                field.value = grid.settings.get(name, "")
        self._call("show", _as_data(grid), done)
        self._mark_matched()

    def _show_fault(self, message: str) -> None:
        self._body.set_visibility(not message)
        self._fault.set_visibility(bool(message))
        self._fault.clear()
        if message:
            with self._fault:
                with ui.element("p"):
                    widgets.message(message)
                widgets.button("Show in the text", partial(self._reveal, -1), main=True)

    def _mark_matched(self) -> None:
        if self._grid:
            self._call("match", self._grid.rows_at(self._session.matched_rows))

    def _reveal(self, row: int) -> None:
        if self._grid and 0 <= row < len(self._grid.rows):
            self._session.reveal(self._grid.rows[row].places[0])
        elif item := self._session.selection:
            self._session.reveal(item.change or item.place)

    async def _receive(self, event: events.GenericEventArguments) -> None:
        sent = event.args
        async with self._turn:
            try:
                await self._carry_out(str(sent["table"]), sent)
            finally:
                self._done = int(sent["number"])
                self._catch_up()

    def _catch_up(self) -> None:
        """If no text has changed, no check will follow, yet the browser may be showing what it hoped for."""
        if self._session.is_checked:
            self._follower.again()

    async def _carry_out(self, name: str, sent: dict[str, Any]) -> None:
        match action := sent["action"]:
            case "undo" | "redo":
                await self._session.undo(redo=action == "redo")
            case "source":
                self._reveal(int(sent["row"]))
            case "editColumn" | "removeColumn" | "moveLeft" | "moveRight":
                await self._change_column(name, action, GridColumn(sent["kind"], str(sent["name"]), ""))
            case _:
                await self._make(f"{_LABELS[action]} {name}", name, _GESTURE.validate_python(sent))

    async def _change_column(self, name: str, action: str, wanted: GridColumn) -> None:
        grid = self._grid
        columns = grid.columns if grid and grid.name == name else []
        column = next((each for each in columns if (each.kind, each.name) == (wanted.kind, wanted.name)), None)
        if grid is None or column is None or column.kind not in ("cell", "formula"):
            self._session.tell("First choose a cell in one of the table's own columns, beside its keys.")
        elif action == "removeColumn":
            await self._make(f"Remove a column of {name}", name, RemoveColumn(name, column.name))
        elif action == "editColumn":
            ask_for_column(grid, column, partial(self._submit, f"Change a column of {name}"))
        else:
            move = MoveColumn(name, column.name, -1 if action == "moveLeft" else 1)
            await self._make(f"Move a column of {name}", name, move)

    def _add_column(self) -> None:
        if self._grid:
            ask_for_column(self._grid, None, partial(self._submit, f"Add a column to {self._grid.name}"))

    async def _set(self, setting: str, event: events.GenericEventArguments) -> None:
        if (grid := self._grid) and (text := str(event.args).strip()) != grid.settings.get(setting):
            request = SetSetting(grid.name, setting, text)
            if not await self._submit(f"Change the {setting} of {grid.name}", request) and self._grid:
                self._settings[setting].value = self._grid.settings.get(setting, "")

    async def _submit(self, label: str, request: Request) -> bool:
        async with self._turn:
            return await self._make(label, request.name, request)

    async def _make(self, label: str, name: str, wish: Gesture | Request) -> bool:
        session = self._session
        if not any(
            item.name == name and item.section == "tables" and not item.is_own for item in session.analysis.outline
        ):
            return await session.edit(label, own_edits, name, wish)
        try:
            request = await session.run(base_request, session.snapshot(), name, wish)
        except (Refused, CompileError, WorkerLost) as error:
            session.tell(words_for(error))
            return False
        return request is None or await change_base(session, request, wish if isinstance(wish, Gesture) else None)


def _as_data(grid: Grid) -> dict[str, object]:
    """The rows' places stay here. `asdict` would copy every cell of a large table, so rows are listed by hand."""
    rows = [
        vars(row) | {"places": None, "remarks": {at: vars(remark) for at, remark in row.remarks.items()}}
        for row in grid.rows
    ]
    lists = {name: list(map(asdict, getattr(grid, name))) for name in ("columns", "notes", "remarks")}
    return {"name": grid.name, "is_own": grid.is_own, "rows": rows, **lists}
